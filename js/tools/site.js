// Lays the site out from web/, js/site/ and the package: node js/tools/site.js PACKAGE FOLDER
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { fileURLToPath } from "node:url";

const [packageFolder, folder] = process.argv.slice(2);
const source = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const read = (path) => readFileSync(join(folder, path), "utf8");

const NOT_SERVED = /\.d\.ts$|^(tsconfig\.json|package\.json|README\.md|node(_worker)?\.js)$/;
const BACKGROUND = JSON.parse(readFileSync(source("js/site/manifest.json"))).background_color;

// The browser itself then refuses any request to another host.
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:";

function copy(from, to) {
  cpSync(from, to, { recursive: true, filter: (path) => !NOT_SERVED.test(basename(path)) });
}

function replaceIn(path, mark, text) {
  if (!read(path).includes(mark)) throw new Error(`${path} has no ${mark}`);
  writeFileSync(
    join(folder, path),
    read(path).replace(mark, () => text),
  );
}

/** All that `entry` imports. Named in the page, they come in one round trip and not in ten. */
function modulesOf(entry) {
  const paths = new Set([entry]);
  for (const path of paths) {
    for (const [, name] of read(path).matchAll(/^(?:import|export|}).* from "(.+)";$/gm)) {
      paths.add(posix.join(posix.dirname(path), name));
    }
  }
  return [...paths];
}

function digests() {
  const isFile = (path) => statSync(join(folder, path)).isFile();
  const entries = readdirSync(folder, { recursive: true })
    .filter((path) => isFile(path) && path !== "service_worker.js")
    .sort()
    .map((path) => {
      const hash = createHash("sha256").update(readFileSync(join(folder, path)));
      return [path === "index.html" ? "" : path, `sha256-${hash.digest("base64")}`];
    });
  return JSON.stringify(Object.fromEntries(entries), null, 2);
}

rmSync(folder, { recursive: true, force: true });
copy(source("web"), folder);
copy(source("js/site"), folder);
copy(packageFolder, join(folder, "engine/nardy"));

// With no transparent corners, since a phone cuts an icon to its own shape.
for (const size of [192, 512]) {
  const [from, to] = [source("web/icon.svg"), join(folder, `icon-${size}.png`)];
  execFileSync("resvg", ["--quiet", "--width", size, "--background", BACKGROUND, from, to]);
}

const head = [
  `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
  `<link rel="manifest" href="manifest.json">`,
  `<link rel="apple-touch-icon" href="icon-192.png">`,
  `<link rel="preload" href="engine/nardy/nardy.wasm" as="fetch" crossorigin>`,
  ...modulesOf("app.js").map((path) => `<link rel="modulepreload" href="${path}">`),
];
replaceIn("index.html", "<title>", `${head.join("\n")}\n<title>`);
replaceIn("service_worker.js", "const FILES = {};", `const FILES = ${digests()};`);
