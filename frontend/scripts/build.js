// Builds the app and the single-file report template into the Python package.
// Files are replaced atomically, so a running server or a second build never sees half of one.
import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { build } from "vite";

const rootDirectory = join(import.meta.dirname, "..");
const packageDirectory = join(rootDirectory, "../backend/ogive/web");
const STALE_AFTER_MS = 60_000;

async function buildBundle(options) {
  const { output } = await build({
    root: rootDirectory,
    logLevel: "warn",
    build: { write: false, ...options },
  });
  return new Map(output.map((file) => [file.fileName, file.code ?? file.source]));
}

async function writeAtomically(path, content) {
  const temporary = join(packageDirectory, `.${randomUUID()}`);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(temporary, content);
  await rename(temporary, path);
}

async function buildApp() {
  const files = await buildBundle({ assetsInlineLimit: 0, license: { fileName: "licenses.txt" } });
  const outputDirectory = join(packageDirectory, "app");
  for (const [name, content] of files) {
    if (name !== "index.html") await writeAtomically(join(outputDirectory, name), content);
  }
  await writeAtomically(join(outputDirectory, "index.html"), files.get("index.html"));

  for (const name of await readdir(join(outputDirectory, "assets"))) {
    const path = join(outputDirectory, "assets", name);
    const fileStats = await stat(path).catch(() => null);
    if (fileStats && Date.now() - fileStats.mtimeMs > STALE_AFTER_MS) await rm(path, { force: true });
  }
}

async function buildReport() {
  const files = await buildBundle({
    assetsInlineLimit: () => true,
    cssCodeSplit: false,
    license: { fileName: "licenses.txt" },
    rolldownOptions: {
      input: join(rootDirectory, "src/report/main.tsx"),
      output: { format: "iife", entryFileNames: "report.js", assetFileNames: "report[extname]" },
    },
  });
  const script = files.get("report.js").replace(/<(?=\/script|!--)/gi, "\\x3C");
  // The report is distributed as a single file, so it embeds the licences of its dependencies.
  const licenses = files.get("licenses.txt").replaceAll("--", "–");
  const html = (await readFile(join(rootDirectory, "src/report/template.html"), "utf8"))
    .replace("<!-- style -->", () => `<style>${files.get("report.css")}</style>`)
    .replace("<!-- script -->", () => `<script>${script}</script>\n<!--\n${licenses}-->`);
  await writeAtomically(join(packageDirectory, "report.html"), html);
}

await buildApp();
await buildReport();
