// What the engines' tests share. One run of an engine saves all of its trials, each as a folder,
// and prints "refused NAME: WHY" or "disturbed NAME" where those apply.
import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import {cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {BINARY_DIR, SOURCE_DIR} from "../pages/browser.js";

/**
 * @typedef {object} Expected
 * @property {string[]} passes with no warning, and no pixel ignored
 * @property {Record<string, string>} bugs the cause that verify must name
 * @property {Record<string, RegExp>} masked the warning; it passes, but only with its mask
 * @property {string[]} [leftOut] those of them in which what is masked is a light
 * @property {Record<string, RegExp>} [switchedOff] the warning; it passes, with no pixel ignored
 * @property {string[]} [others] those that the engine's own test judges
 * @property {string[]} [inconclusive] those in which every light is left out
 * @property {Record<string, RegExp>} refused the message
 */

/** @param {string[]} command */
export function run(command) {
  const result = spawnSync(command[0], command.slice(1), {encoding: "utf8", timeout: 300_000});
  assert.ifError(result.error);
  return {status: result.status, stdout: result.stdout, log: result.stdout + result.stderr};
}

/** @param {string[]} words */
export const sconce = (...words) => run([join(BINARY_DIR, "sconce"), ...words]);

/** The folder of the commands that run today's engines. */
export const todaysEngines = () => run([join(SOURCE_DIR, "scripts/engines")]).stdout.trim();

/** Copies an example into the build, with its art and the exporter. It stays there to be played.
 * @param {string} engine */
export function setUp(engine, variant = "") {
  const root = join(BINARY_DIR, "engines", engine, variant);
  const game = join(root, "game"), frames = join(root, "frames");
  rmSync(root, {recursive: true, force: true});
  mkdirSync(frames, {recursive: true});
  cpSync(join(SOURCE_DIR, "tests/engines", engine), game, {recursive: true});
  for (const name of ["wall.png", "wall-normals.png", "window-light.png"])
    cpSync(join(SOURCE_DIR, "scenes/art", name), join(game, "art", name));
  const written = sconce("engine", engine, "-o", game);
  assert.equal(written.status, 0, written.log);
  return {game, frames};
}

/** Runs an engine on a display of its own. @param {string[]} command */
export function play(command) {
  const result = run(["xvfb-run", "--auto-servernum", ...command]);
  assert.equal(result.status, 0, result.log);
  return result.log;
}

/** @param {string} folder @param {string[]} flags */
export function verify(folder, ...flags) {
  const {status, stdout, log} = sconce("verify", folder, "--json", ...flags);
  assert.ok(status === 0 || status === 1, log);
  const verdict = JSON.parse(stdout);
  const {pass, cause, detail, pixels_outside, outside, worst, ignored_pixels, judged_percent, unchecked} = verdict;
  return {...verdict, log: JSON.stringify({pass, cause, detail, pixels_outside, outside, worst, ignored_pixels, judged_percent, unchecked})};
}

/** @param {string} folder */
export const sceneIn = (folder) => JSON.parse(readFileSync(join(folder, "scene.json"), "utf8"));

/** Whether a frame passes with these rectangles in place of all that its exporter left out.
 * @param {string} folder @param {number[][]} ignore */
function passesIgnoring(folder, ignore) {
  const scene = sceneIn(folder), edited = join(folder, "edited.json");
  writeFileSync(edited, JSON.stringify({...scene, verify: {...scene.verify, ignore, left_out: [], calibration: []}}));
  const {pass} = verify(edited, join(folder, "capture.png"));
  rmSync(edited);
  return pass;
}

/** @param {import("node:test").TestContext} suite @param {string} frames @param {string} log
 * @param {Expected} expected */
export async function judge(suite, frames, log, {passes, bugs, masked, switchedOff = {}, leftOut = [], inconclusive = [], others = [], refused}) {
  await suite.test("each trial has a folder", () => {
    const names = [...passes, ...inconclusive, ...others, ...Object.keys({...bugs, ...masked, ...switchedOff, ...refused})];
    assert.deepEqual(readdirSync(frames).sort(), names.sort(), log);
  });
  await suite.test("the game is left as it was found", () => assert.doesNotMatch(log, /^disturbed /m));
  for (const name of passes)
    await suite.test(`${name} passes`, () => {
      const verdict = verify(join(frames, name), "--strict");
      assert.ok(verdict.pass && !verdict.ignored_pixels && verdict.judged_percent > 95, verdict.log);
    });
  for (const [name, cause] of Object.entries(bugs))
    await suite.test(`${name} is ${cause}`, () => {
      const verdict = verify(join(frames, name));
      assert.ok(!verdict.pass && verdict.cause === cause, verdict.log);
    });
  for (const [name, warning] of Object.entries(masked))
    await suite.test(`${name} is warned of and masked`, () => {
      const verdict = verify(join(frames, name));
      assert.ok(verdict.pass && verdict.ignored_pixels > 0, verdict.log);
      assert.match(verdict.unchecked.join("\n"), warning);
      assert.ok(!passesIgnoring(join(frames, name), []), "it passes with no mask");
      /** @type {{reason: string, area: number[]}[]} */
      const listed = sceneIn(join(frames, name)).verify.left_out;
      assert.equal(listed.length, Number(leftOut.includes(name)));
      if (name === "hud") assert.ok(verdict.judged_percent > 95, verdict.log);
      for (const {reason, area} of listed) {
        assert.ok(verdict.judged_percent < 100, verdict.log);
        assert.ok(verdict.lights_not_judged.some((/** @type {{reason: string}} */ light) => light.reason.includes(reason)));
        assert.match(reason, /^its? \w/);
        assert.ok(passesIgnoring(join(frames, name), [area]), `the light reaches past ${area}`);
        assert.ok(area[2] * area[3] < 2 * verdict.ignored_pixels, `${area} is far more than was masked`);
      }
    });
  for (const [name, warning] of Object.entries(switchedOff))
    await suite.test(`${name} is switched off, and the rest is judged`, () => {
      const verdict = verify(join(frames, name));
      assert.ok(verdict.pass && !verdict.ignored_pixels && verdict.judged_percent > 50, verdict.log);
      assert.match(verdict.unchecked.join("\n"), warning);
    });
  for (const name of inconclusive)
    await suite.test(`${name} is inconclusive`, () => {
      const verdict = verify(join(frames, name));
      assert.deepEqual([verdict.inconclusive, verdict.judged_percent, verdict.lights_not_judged.length], [true, 0, 3], verdict.log);
    });
  for (const [name, message] of Object.entries(refused))
    await suite.test(`${name} is refused`, () => {
      assert.match(log.split("\n").find((line) => line.startsWith(`refused ${name}:`)) ?? "", message);
      assert.ok(!existsSync(join(frames, name, "scene.json")));
      for (const folder of [join(frames, name), frames]) {
        const verified = sconce("verify", folder);
        assert.equal(verified.status, 2);
        assert.match(verified.log, message);
      }
    });
}
