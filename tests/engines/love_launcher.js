// The launcher that `sconce capture` runs, on a LÖVE game that knows nothing of Sconce.
import assert from "node:assert/strict";
import {appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {BINARY_DIR, SOURCE_DIR} from "../pages/browser.js";
import {assertVerifyRefuses} from "./folders.js";
import {play, run, sconce, todaysEngines} from "./trials.js";

const root = join(BINARY_DIR, "engines/love-launcher");
rmSync(root, {recursive: true, force: true});

/** @param {string} name @param {Record<string, string>} [added] text for the ends of its files */
function newGame(name, added = {}) {
  const game = join(root, name);
  cpSync(join(SOURCE_DIR, "tests/engines/love/unmodified"), game, {recursive: true});
  for (const [file, text] of Object.entries(added)) appendFileSync(join(game, file), text);
  return game;
}

/** @param {string} frame */
function passingScene(frame) {
  const verified = sconce("verify", frame, "--min-judged", "90");
  assert.equal(verified.status, 0, verified.log);
  return JSON.parse(readFileSync(join(frame, "scene.json"), "utf8"));
}

/** @param {string} game @param {string[]} flags */
function capture(game, ...flags) {
  const captured = sconce("capture", game, "-o", `${game}-frame`, ...flags);
  assert.equal(captured.status, 0, captured.log);
  return passingScene(`${game}-frame`);
}

/** @param {string} name @param {string} steps @returns {string[]} the flags that play them */
function script(name, steps) {
  writeFileSync(join(root, `${name}.lua`), `local play = ...\n${steps}\n`);
  return ["--scene", join(root, `${name}.lua`)];
}

/** Runs the launcher with no help from `sconce capture`.
 * @param {string} game @param {string} conf what comes first in it @param {string[]} variables */
function launch(game, conf, ...variables) {
  const launcher = `${game}-launcher`;
  assert.equal(sconce("engine", "love", "-o", launcher).status, 0);
  writeFileSync(join(launcher, "conf.lua"), `${conf}\nrequire("sconce").launch()\n`);
  return run(["xvfb-run", "--auto-servernum", "env", `SCONCE_GAME=${game}`, `SCONCE_FOLDER=${game}-frame`, ...variables, "love", launcher]);
}

test("a folder and a .love give the same frame, whatever they seed with", () => {
  const game = newGame("plain"), scene = capture(game);
  assert.equal(run(["cmake", "-E", "chdir", game, "cmake", "-E", "tar", "cf", "../packed.love", "--format=zip", "conf.lua", "main.lua"]).status, 0);
  assert.deepEqual(capture(join(root, "packed.love")), scene);
  assert.deepEqual(scene.size, [128, 96]);
  assert.deepEqual(scene.lights.map((/** @type {{name: string}} */ light) => light.name), ["main.lua/circle 1", "main.lua/circle 2"]);
  assert.equal(scene.verify.left_out[0].switched_off, true);
});

test("frame N comes after N steps of a sixtieth of a second", () => {
  for (const [frame, love] of /** @type {const} */ ([[1, "love"], [30, join(todaysEngines(), "love11.5")]])) {
    const {meta, lights} = capture(newGame(`frame-${frame}`), "--frame", String(frame), "--with", love);
    assert.deepEqual([meta.frame, Math.round(lights[0].position[0])], [frame, 30 + frame]);
  }
});

test("a script leads a game past its menu", () => {
  const game = newGame("menu", {menu: ""});
  assert.match(sconce("capture", game, "-o", `${game}-frame`).log, /no light was drawn in 1200 frames/);
  assert.equal(capture(game, ...script("click", "play.wait(3) play.click(20, 30)")).lights[1].position[0], 20);
});

test("a game that fails or quits ends the run with why", () => {
  const game = newGame("failing");
  for (const [key, why] of /** @type {const} */ ([["x", /main.lua:\d+: the torch broke/], ["escape", /quit before a frame/]])) {
    const {status, log} = sconce("capture", game, "-o", `${game}-frame`, ...script(key, `play.press("${key}")`));
    assert.notEqual(status, 0);
    assert.match(log, why);
    assertVerifyRefuses(`${game}-frame`, why);
  }
});

test("the user's saves are not written", () => {
  const data = join(root, "data");
  mkdirSync(data, {recursive: true});
  assert.equal(launch(newGame("saving"), "", `XDG_DATA_HOME=${data}`).status, 0);
  assert.ok(!existsSync(join(data, "love")));
  assert.ok(existsSync(join(root, "saving-launcher/saves/love/sconce-unmodified/progress")));
});

test("a version that is not known is named", () => {
  const {status, log} = launch(newGame("future"), "function love.getVersion() return 12, 1, 0 end");
  assert.equal(status, 1);
  assert.match(log, /^sconce: this exporter knows LÖVE 11, and this is LÖVE 12.1.0$/m);
});

// The key is pushed in frame 5 and handled in frame 6, so the next one is saved.
test("a key saves a frame, under the launcher and in the game itself", () => {
  const conf = "local configure = love.conf function love.conf(t) configure(t) t.version, t.window.fullscreen = '11.0', false end";
  const main = `local update, frames = love.update, 0
    function love.update(dt)
      frames = frames + 1
      if frames == 5 then love.event.push("keypressed", "f9") elseif frames == 9 then love.event.quit() end
      update(dt)
    end`;
  const launched = newGame("key", {"conf.lua": conf, "main.lua": main});
  assert.equal(launch(launched, "", "SCONCE_KEY=F9").status, 0);
  assert.equal(passingScene(`${launched}-frame`).meta.frame, 7);

  const own = newGame("own-key", {"conf.lua": `${conf} require("sconce")`, "main.lua": `${main} require("sconce").saveOnKey("f9", arg[2])`});
  assert.equal(sconce("engine", "love", "-o", own).status, 0);
  assert.match(play(["env", `XDG_DATA_HOME=${join(root, "own-data")}`, "love", own, `${own}-frame`]), /saved the frame/);
  assert.equal(passingScene(`${own}-frame`).meta.frame, 7);
});
