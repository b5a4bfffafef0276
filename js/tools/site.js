// Builds the site from web/, js/site/ and the package: node js/tools/site.js PACKAGE FOLDER
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [packageFolder, folder] = process.argv.slice(2);
const source = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const copy = (from, to) => fs.cpSync(from, to, { recursive: true });

// The browser itself then refuses any request to another host.
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:";
const HEAD = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon-192.png">
<link rel="preload" href="nardy.wasm" as="fetch" crossorigin>
`;

/** Seventy modules took a phone longer to open than its first analysis, even from its own cache. */
function bundleScripts() {
  const stage = fs.mkdtempSync(join(tmpdir(), "nardy-site-"));
  try {
    copy(source("web"), stage);
    copy(source("js/site/engine"), join(stage, "engine"));
    copy(packageFolder, join(stage, "engine/nardy"));
    const entries = [
      `app=${stage}/app.js`,
      `browser_worker=${stage}/engine/nardy/browser_worker.js`,
    ];
    const options = ["--bundle", "--format=esm", "--minify", "--charset=utf8", "--log-level=error"];
    execFileSync("esbuild", [...entries, ...options, `--outdir=${folder}`]);
  } finally {
    fs.rmSync(stage, { recursive: true });
  }
}

/** With no transparent corners, since a phone cuts an icon to its own shape. */
function drawIcons() {
  const { background_color } = JSON.parse(fs.readFileSync(source("js/site/manifest.json")));
  for (const size of [192, 512]) {
    const files = [source("web/icon.svg"), join(folder, `icon-${size}.png`)];
    execFileSync("resvg", ["--quiet", "--width", size, "--background", background_color, ...files]);
  }
}

/** Of every file so far, by the path that a browser asks for. */
function digests() {
  const entries = fs
    .readdirSync(folder, { recursive: true })
    .filter((path) => fs.statSync(join(folder, path)).isFile())
    .sort()
    .map((path) => {
      const hash = createHash("sha256").update(fs.readFileSync(join(folder, path)));
      return [path === "index.html" ? "" : path, `sha256-${hash.digest("base64")}`];
    });
  return JSON.stringify(Object.fromEntries(entries), null, 2);
}

function copyReplacing(from, name, mark, text) {
  const parts = fs.readFileSync(source(`${from}/${name}`), "utf8").split(mark);
  if (parts.length !== 2) throw new Error(`${from}/${name} should have one ${mark}`);
  fs.writeFileSync(join(folder, name), parts.join(text));
}

fs.rmSync(folder, { recursive: true, force: true });
bundleScripts();
for (const name of ["styles", "icon.svg"]) copy(source(`web/${name}`), join(folder, name));
for (const name of ["nardy.wasm", "weights", "LICENSE"]) {
  copy(join(packageFolder, name), join(folder, name));
}
copy(source("js/site/manifest.json"), join(folder, "manifest.json"));
drawIcons();
copyReplacing("web", "index.html", "<title>", `${HEAD}<title>`);
copyReplacing("js/site", "service_worker.js", "const FILES = {};", `const FILES = ${digests()};`);
