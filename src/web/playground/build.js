// Puts the playground into one file. Usage: node build.js WASM_BUILD_FOLDER OUT.html
import {execFileSync} from "node:child_process";
import {cpSync, readdirSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {fileURLToPath} from "node:url";

const EXAMPLES = ["dungeon.json", "lantern.json", "dusk.json", "flashlight.json", "soft-shadows.json", "window.json",
  "normal-map.json", "fireball.json", "attenuations.json", "crypt.tmx"];

const [build, out] = process.argv.slice(2);
const root = fileURLToPath(new URL("../../..", import.meta.url));
const text = (/** @type {string[]} */ ...path) => readFileSync(join(...path), "utf8");

// The sources expect Emscripten's output beside them.
const sources = join(build, "bundle");
cpSync(join(root, "src/web"), sources, {recursive: true});
cpSync(join(build, "sconce.js"), join(sources, "emscripten.cjs"));

/** @param {string} entry */
const bundle = (entry) => execFileSync("esbuild", [join("playground", entry), "--bundle", "--log-level=warning",
  ...["fs", "path", "crypto"].map((name) => `--external:${name}`)], {cwd: sources, encoding: "utf8", maxBuffer: Infinity});

const art = ["art", "maps"].flatMap((folder) => readdirSync(join(root, "scenes", folder))
  .filter((name) => /\.(png|tsx|tmx)$/.test(name)).map((name) => `${folder}/${name}`));
const embedded = {
  wasm: readFileSync(join(build, "sconce.wasm"), "base64"),
  worker: bundle("worker.js"),
  files: Object.fromEntries([...EXAMPLES, ...art].map((name) => [name, readFileSync(join(root, "scenes", name), "base64")])),
  examples: EXAMPLES,
};

const parts = {
  "/* STYLE */": text(root, "src/report/page.css") + text(sources, "playground/style.css"),
  "<!-- LICENCES -->": text(build, "LICENSE").replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  "/* SCRIPT */": `const EMBEDDED = ${JSON.stringify(embedded).replaceAll("<", "\\u003c")};\n${bundle("main.js")}`,
};
writeFileSync(out, Object.entries(parts).reduce((page, [mark, part]) => page.replace(mark, () => part), text(sources, "playground/index.html")));
