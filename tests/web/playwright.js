// The Playwright test of docs/guide/ci.md, as it stands, on games that are bundled with the package's exporters.
import assert from "node:assert/strict";
import {execFile, execFileSync} from "node:child_process";
import {once} from "node:events";
import {cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync} from "node:fs";
import {createServer} from "node:http";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {test} from "node:test";
import {promisify} from "node:util";
import {launchOptions, SOURCE_DIR} from "../pages/browser.js";

assert.ok(process.env.SCONCE_PACKAGE, "set SCONCE_PACKAGE to what scripts/npm-package prints");
const folder = mkdtempSync(join(tmpdir(), "sconce-playwright-"));
process.chdir(folder);
process.on("exit", () => rmSync(folder, {recursive: true}));

writeFileSync("package.json", '{"type": "module"}');
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", process.env.SCONCE_PACKAGE]);
for (const name of ["@playwright", "pixi.js", "phaser"]) symlinkSync(join(SOURCE_DIR, "tests/node_modules", name), join("node_modules", name));
cpSync(join(SOURCE_DIR, "scenes/art"), "art", {recursive: true});
cpSync(join(SOURCE_DIR, "tests/node_modules/phaser4/dist/phaser.min.js"), "phaser.js");

const guide = readFileSync(join(SOURCE_DIR, "docs/guide/ci.md"), "utf8").split("## Phaser and PixiJS")[1];
const [inGame, spec, saving] = [...guide.matchAll(/```js\n([^]*?)```/g)].map((match) => match[1].trim().split("\n"));
const [importing, handing] = [inGame[0], inGame[inGame.length - 1]];
writeFileSync("lights.spec.js", `${spec.join("\n")}
  ${saving[0]}
  test("the frame is saved", async ({page}) => {
    await page.goto("/");
    await page.waitForFunction("window.exportLights");
    ${saving[1]}
  });`);

/** Plays an example of tests/engines, and gives what Playwright says of it.
 * @param {string} engine @param {string} main the game's first module @param {string} only the title of one test */
async function runPlaywright(engine, main, only) {
  const game = readFileSync(join(SOURCE_DIR, "tests/engines", engine, "game.js"), "utf8");
  writeFileSync("game.js", game.replace(`./sconce-${engine}.js`, `sconce/${engine}`));
  execFileSync("esbuild", ["--bundle", "--format=esm", "--outfile=bundle.js", "--log-level=error"], {input: main});
  writeFileSync("index.html", `${engine === "phaser" ? '<script src="phaser.js"></script>' : ""}<script type="module" src="bundle.js"></script>`);
  const server = createServer(({url = "/"}, response) => {
    const file = url === "/" ? "index.html" : url.slice(1);
    if (file.endsWith(".js")) response.setHeader("Content-Type", "text/javascript");
    response.writeHead(existsSync(file) ? 200 : 404).end(existsSync(file) ? readFileSync(file) : "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const {port} = /** @type {import("node:net").AddressInfo} */ (server.address());
  const config = {timeout: 300_000, use: {baseURL: `http://127.0.0.1:${port}`, launchOptions: launchOptions()}};
  writeFileSync("playwright.config.js", `export default ${JSON.stringify(config)};`);
  const ended = await promisify(execFile)("node", ["node_modules/@playwright/test/cli.js", "test", "--grep", only]).catch((error) => error);
  server.close();
  return `${ended.stdout}${ended.stderr}`;
}

/** @param {string} change to the scene */
const phaserGame = (change) => `${importing}
  import {play} from "./game.js";
  play().then((scene) => function () { ${change}; ${handing} }.call(scene));`;

test("it passes a right game in Phaser, whose frame can be saved too", async () => {
  assert.match(await runPlaywright("phaser", phaserGame(""), "the"), /\b2 passed/);
  assert.match(execFileSync("node_modules/.bin/sconce", ["verify", "frame"], {encoding: "utf8"}), /^pass /);
});

test("it fails a wrong one, with the cause", async () =>
  assert.match(await runPlaywright("phaser", phaserGame("this.lights.maxLights = 2"), "are right"), /missing-light[^]*1 failed/));

test("it passes a right game in PixiJS", async () => assert.match(await runPlaywright("pixi", `
  import {exportFrame} from "sconce/pixi";
  import {Courtyard, play} from "./game.js";
  play().then((app) => {
    const game = new Courtyard(app);
    game.drawLights();
    window.exportLights = () => exportFrame(app, game);
  });`, "are right"), /\b1 passed/));

test("the exporters' types accept a right call and refuse a wrong one", () => {
  writeFileSync("typed.ts", `import "phaser";
    import {Application, Container, Sprite} from "pixi.js";
    import {verify} from "sconce";
    import {saveExport} from "sconce/node";
    import * as forPhaser from "sconce/phaser";
    import * as forPixi from "sconce/pixi";
    const lighting = {lights: new Container(), overlay: new Sprite(), ambient: 0};
    await verify(forPhaser.exportFrame(new Phaser.Scene(), {greenDown: true}), {strict: true});
    await saveExport("frame", async () => forPixi.exportFrame(new Application(), lighting));
    // @ts-expect-error
    forPhaser.exportFrame(new Application());
    // @ts-expect-error
    forPixi.saveFrame(new Application(), {...lighting, blend: "mix"});`);
  execFileSync(join(SOURCE_DIR, "tests/node_modules/.bin/tsc"),
    ["--noEmit", "--strict", "--skipLibCheck", "--module", "esnext", "--moduleResolution", "bundler", "--target", "es2022", "typed.ts"], {stdio: "inherit"});
});
