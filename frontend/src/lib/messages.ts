/** Rewrites the server's error messages, which also serve programs and the command line, for a page. */

import type { Schemas } from "@/api/client";
import { formatIdentifier } from "./format";

type FieldError = Schemas["FieldError"];

const MAX_FIELD_ERRORS = 5;

// Quoted text is the user's own, and is captured so that it stays.
const COMMAND_LINE_HINT =
  / Set “\w+” in the reading \(on the command line: [^)]*\)\.|(“[^”]*”)| \(--[a-z-]+\)/g;

/** Remove command-line flags from a message. Stored readings contain such messages too. */
export const removeCommandLineHints = (message: string) => message.replace(COMMAND_LINE_HINT, "$1");

/** Return the label of the control whose `name` is the dotted `path` or a segment of it, deepest first. */
function findLabel(path: string) {
  const segments = path.split(".").filter((segment) => !/^\d+$/.test(segment));
  const scope = document.querySelector("dialog[open]") ?? document;
  const control = [path, ...segments.toReversed()]
    .map((name) =>
      scope.querySelector<HTMLInputElement>(`:is(input, select, textarea)[name="${CSS.escape(name)}"]`),
    )
    .find(Boolean);
  return control?.ariaLabel ?? control?.labels?.[0]?.textContent ?? formatIdentifier(segments.at(-1) ?? path);
}

function describeConstraint({ type, limits }: FieldError) {
  const limit = Object.values(limits)[0]?.toLocaleString("en");
  switch (type) {
    case "greater_than_equal":
      return `must be at least ${limit}`;
    case "greater_than":
      return `must be more than ${limit}`;
    case "less_than_equal":
      return `must be at most ${limit}`;
    case "less_than":
      return `must be less than ${limit}`;
    case "missing":
    case "string_too_short":
    case "too_short":
      if (!limit || limit === "1") return "cannot be empty";
      return `must have at least ${limit} ${type === "too_short" ? "entries" : "characters"}`;
    case "string_too_long":
      return `can have at most ${limit} characters`;
    case "too_long":
      return `can have at most ${limit} entries`;
    case "string_pattern_mismatch":
    case "string_unicode":
      return "has a character that cannot be used, such as a tab";
    case "int_from_float":
    case "int_parsing":
    case "int_type":
      return "must be a whole number";
    case "int_parsing_size":
      return "is too large";
    case "finite_number":
    case "float_parsing":
    case "float_type":
      return "must be a number";
    default:
      return "has a value that cannot be used";
  }
}

function describeFieldError(error: FieldError) {
  // A `value_error` comes from one of Ogive's validators, whose messages are written for users.
  if (error.type === "value_error") return error.message;
  if (!error.field) return "The form has a value that cannot be used.";
  return `“${findLabel(error.field)}” ${describeConstraint(error)}.`;
}

/** Return the display text of an error response. Invalid fields are named by their labels. */
export function formatProblem({ detail, errors }: Schemas["Problem"]) {
  if (!errors?.length) return removeCommandLineHints(detail);
  return [...new Set(errors.map(describeFieldError))].slice(0, MAX_FIELD_ERRORS).join(" ");
}
