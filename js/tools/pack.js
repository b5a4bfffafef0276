// Lays the package out: node js/tools/pack.js MODULE FOLDER
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Core } from "../src/core.js";
import { declarations } from "./types.js";

const [module, folder] = process.argv.slice(2);
const source = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const write = (name, contents) => writeFileSync(join(folder, name), contents);

/**
 * Hosts do not compress a file of an unknown kind, so it is gzipped here. It is not named `.gz`,
 * which some would serve as an encoding. Its digest is in its name, so that no cache is stale.
 */
function packWeights(file) {
  const bytes = readFileSync(source(`python/nardy/weights/${file}`));
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  const path = `weights/${file.replace(".safetensors", "")}-${sha256.slice(0, 8)}.bin`;
  write(path, gzipSync(bytes, { level: 9 }));
  return `  "${file}": { url: new URL("./${path}", import.meta.url), sha256: "${sha256}" },\n`;
}

function schemaOf(bytes) {
  const core = new Core(new WebAssembly.Module(bytes));
  core.open("schema", "{}");
  core.advance();
  return JSON.parse(core.reply()).result;
}

rmSync(folder, { recursive: true, force: true });
mkdirSync(join(folder, "weights"), { recursive: true });
for (const file of readdirSync(source("js/src")).filter((name) => name.endsWith(".js"))) {
  cpSync(source(`js/src/${file}`), join(folder, file));
}
cpSync(module, join(folder, "nardy.wasm"));
cpSync(source("js/types/index.d.ts"), join(folder, "index.d.ts"));
cpSync(source("docs/javascript.md"), join(folder, "README.md"));
cpSync(source("LICENSE"), join(folder, "LICENSE"));

// No command uses the networks of the first release.
const weights = readdirSync(source("python/nardy/weights")).filter((name) => !name.includes("-v1"));
const schema = schemaOf(readFileSync(module));
const commands = Object.entries(schema.commands).map(([name, { instant, request }]) => {
  const news = ["progress", "partial"].filter((kind) => kind in schema.$defs[request].properties);
  return `  ${name}: ${JSON.stringify({ instant, news })},\n`;
});
write(
  "assets.js",
  `export const MODULE = new URL("./nardy.wasm", import.meta.url);\n` +
    `export const WEIGHTS = {\n${weights.map(packWeights).join("")}};\n` +
    `export const COMMANDS = {\n${commands.join("")}};\n`,
);

const { name, ...rest } = JSON.parse(readFileSync(source("js/package.json")));
write("commands.d.ts", declarations(schema));
write("package.json", `${JSON.stringify({ name, version: schema.release, ...rest }, null, 2)}\n`);
