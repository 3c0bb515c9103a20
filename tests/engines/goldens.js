// The commits that people make, in each engine, against a golden of the game before them. An engine
// starts twice: for the golden and the harmful commits, and on another driver for the harmless ones.
import assert from "node:assert/strict";
import {copyFileSync, cpSync, mkdirSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {chromium} from "playwright-core";
import {launchOptions, SOURCE_DIR} from "../pages/browser.js";
import {play, sceneIn, sconce, setUp, todaysEngines} from "./trials.js";

const HARMLESS = ["unchanged", "repainted", "renamed"];

/** @typedef {(game: string, folder: string, commits: string[], isSecond: boolean) => unknown} Player */

/** @param {string} frame @param {string} golden @returns {import("../../src/web/sconce.js").GoldenFrame} */
function check(frame, golden) {
  const {status, stdout, log} = sconce("golden", "check", frame, golden, "--json");
  assert.ok(status === 0 || status === 1, log);
  return JSON.parse(stdout).frames[0];
}

/** @param {import("node:test").TestContext} suite @param {string} engine @param {Player} save
 * @param {Record<string, string | RegExp>} harmful all that the check says of each */
async function judgeCommits(suite, engine, save, harmful) {
  const {game, frames} = setUp(engine, `../goldens/${engine}`);
  const [first, second, golden] = ["first", "second", "golden"].map((name) => join(frames, name));
  for (const folder of [first, second]) mkdirSync(folder);
  await save(game, first, ["unchanged", ...Object.keys(harmful)], false);
  await save(game, second, HARMLESS, true);
  const updated = sconce("golden", "update", join(first, "unchanged"), golden);
  assert.equal(updated.status, 0, updated.log);

  for (const name of HARMLESS)
    await suite.test(`${name} passes on another driver`, () => {
      const {pass, reasons, modelled_percent: modelled = 0} = check(join(second, name), join(golden, "unchanged"));
      assert.ok(pass && modelled > 85, `${reasons} ${modelled}`);
    });
  for (const [name, words] of Object.entries(harmful))
    await suite.test(`${name} fails with the right words`, () => {
      const {status, reasons} = check(join(first, name), join(golden, "unchanged"));
      const said = reasons.join("\n");
      if (typeof words === "string") assert.equal(said, words);
      else assert.match(said, words);
      assert.equal(status, said.includes("did not draw") ? "misdrawn" : "changed");
    });
}

const BLUE = "changed colour from #ffcc80 to #4080ff", DARKER = "the ambient went from #29334d to #151a29";

/** Godot numbers its frames, and these come from one run. The number is no part of the commit.
 * @param {string} folder @param {string[]} commits */
function forgetFrameNumbers(folder, commits) {
  for (const commit of commits) {
    const scene = sceneIn(join(folder, commit));
    writeFileSync(join(folder, commit, "scene.json"), JSON.stringify({...scene, meta: {...scene.meta, frame: undefined}}));
  }
}

const IN_GODOT = {
  "deleted": "Level/Torch2 is gone",
  "moved": "Level/Lamp moved by (-16, 0)",
  "recoloured": `Level/Torch1 ${BLUE}`,
  "all-recoloured": `Level/Lamp and 2 other lights ${BLUE}`,
  "ambient": DARKER,
  "light-mask": "Level/Lamp no longer reaches Level/Floor",
  "tile-mask": "no light reaches Level/Floor any more",
  "no-shadows": "Level/Torch1 no longer casts shadows",
};

test("Godot 4, from OpenGL to Vulkan", (suite) => judgeCommits(suite, "godot4", (game, folder, commits, isSecond) => {
  play([join(todaysEngines(), "godot4"), "--path", game, "--audio-driver", "Dummy", "--rendering-method",
    isSecond ? "forward_plus" : "gl_compatibility", "-s", "commits.gd", "--", folder, ...commits]);
  forgetFrameNumbers(folder, commits);
}, {...IN_GODOT, "own-shader": /^\d+ pixels that no model covers are darker/}));

test("Godot 3, from 3.2 to 3.6 on a newer Mesa", (suite) => judgeCommits(suite, "godot", (game, folder, commits, isSecond) => {
  play([isSecond ? join(todaysEngines(), "godot3.6") : "godot3", "--path", game, "--audio-driver", "Dummy", "-s", "commits.gd",
    folder, ...commits]);
  forgetFrameNumbers(folder, commits);
}, IN_GODOT));

test("LÖVE, from llvmpipe to softpipe", (suite) => judgeCommits(suite, "love", (game, folder, commits, isSecond) => {
  copyFileSync(join(game, "commits.lua"), join(game, "main.lua"));
  play(["env", `GALLIUM_DRIVER=${isSecond ? "softpipe" : "llvmpipe"}`, "love", game, folder, ...commits]);
}, {
  "deleted": "game.lua/image 1 is gone",
  "moved": "game.lua/image 2 moved by (-20, 0)", // LÖVE has no camera of its own, so these are pixels
  "recoloured": `game.lua/image 1 ${BLUE}`,
  "all-recoloured": `game.lua/image 1 and 2 other lights ${BLUE}`,
  "ambient": DARKER,
  "no-shadows": /^the engine did not draw what the game means.*\ncause: missing-shadows: no light casts a shadow/,
}));

/** @param {string} game @param {string} folder @param {string[]} commits @param {boolean} isSecond */
async function saveInPhaser(game, folder, commits, isSecond) {
  cpSync(join(SOURCE_DIR, "tests/node_modules/phaser4/dist/phaser.min.js"), join(game, "engine.js"));
  const onMesa = {args: ["--disable-quic", "--use-angle=gl-egl", "--ignore-gpu-blocklist"]};
  const browser = await chromium.launch({...launchOptions(), ...(isSecond && onMesa)});
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.route("**", (route) => route.fulfill({path: join(game, new URL(route.request().url()).pathname)}));
    await page.goto("http://127.0.0.1/index.html"); // never reached: the test answers each request itself
    assert.match(await page.evaluate(() => {
      const gl = document.createElement("canvas").getContext("webgl");
      return `${gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? 0)}`;
    }), isSecond ? /Mesa|llvmpipe/ : /SwiftShader/);
    for (const commit of commits) {
      const {files} = await page.evaluate(async (name) => {
        const {exportCommit} = await import(new URL("commits.js", location.href).href);
        return exportCommit(await Reflect.get(window, "playing"), name);
      }, commit);
      mkdirSync(join(folder, commit));
      for (const [name, base64] of Object.entries(files)) writeFileSync(join(folder, commit, name), base64, "base64");
    }
  } finally {
    await browser.close();
  }
}

test("Phaser 4, from SwiftShader to llvmpipe", (suite) => judgeCommits(suite, "phaser", saveInPhaser, {
  "deleted": "light-1 is gone",
  "moved": "light-2 moved by (-16, 0)",
  "recoloured": `light-0 ${BLUE}`,
  "all-recoloured": `light-0 and 2 other lights ${BLUE}`,
  "ambient": DARKER,
  "tile-mask": "no light reaches some of the art any more, nor does the ambient",
}));
