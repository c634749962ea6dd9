// Generates the committed TypeScript types, field bounds and numeric defaults from the OpenAPI document on
// standard input. With --check it writes nothing, and fails if the committed file is out of date.
import { readFile, writeFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import openapiTS, { astToString } from "openapi-typescript";

const outputPath = new URL("../src/api/schema.gen.ts", import.meta.url);
const document = await json(process.stdin);

/** Return the bounds of a JSON schema as `<input>` attributes. A collection also has its elements' bounds. */
function extractBounds(schema) {
  const children = [...(schema.anyOf ?? []), schema.items, schema.additionalProperties].filter(Boolean);
  const { type, minimum, maximum, exclusiveMaximum, minLength, maxLength, maxItems } = schema;
  const max = type === "integer" && exclusiveMaximum !== undefined ? exclusiveMaximum - 1 : maximum;
  const bounds = Object.entries({ min: minimum, max, minLength, maxLength, maxItems }).filter(
    ([, value]) => value !== undefined,
  );
  const merged = Object.assign({}, ...children.map(extractBounds), Object.fromEntries(bounds));
  return Object.keys(merged).length > 0 ? merged : undefined;
}

const extractDefault = (schema) => (typeof schema.default === "number" ? schema.default : undefined);

// The fields of each schema by its name, and the query parameters of each operation by its ID.
const fieldGroups = [
  ...Object.entries(document.components.schemas)
    .filter(([name]) => !name.endsWith("-Output"))
    .map(([name, schema]) => [name.replace(/-Input$/, ""), Object.entries(schema.properties ?? {})]),
  ...Object.values(document.paths)
    .flatMap(Object.values)
    .map(({ operationId, parameters = [] }) => [
      operationId,
      parameters.filter((parameter) => parameter.in === "query").map(({ name, schema }) => [name, schema]),
    ]),
];

/** Return the declaration of a constant that holds the defined values of `extractValue`, by group and field. */
function declareConstant(name, extractValue) {
  const lines = fieldGroups.flatMap(([group, fields]) => {
    const values = JSON.stringify(
      Object.fromEntries(fields.map(([field, schema]) => [field, extractValue(schema)])),
    );
    return values === "{}" ? [] : `    ${JSON.stringify(group)}: ${values},\n`;
  });
  return `export const ${name} = {\n${lines.join("")}} as const;\n`;
}

// A response's fields are all marked as required already; a request may omit those with a default.
const types = await openapiTS(document, { defaultNonNullable: false });
const source = [
  "// Generated from the OpenAPI document by `npm run types`. Do not edit.\n",
  astToString(types),
  declareConstant("BOUNDS", extractBounds),
  declareConstant("DEFAULTS", extractDefault),
].join("\n");

if (!process.argv.includes("--check")) {
  await writeFile(outputPath, source);
} else if (source !== (await readFile(outputPath, "utf8"))) {
  console.error("The API's types are out of date. Run `npm run types` in frontend/.");
  process.exitCode = 1;
}
