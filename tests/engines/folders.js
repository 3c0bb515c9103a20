// What an exporter does to a folder that already holds something. Each situation is set up in the
// folder of one trial, and the engine then saves its trials again.
import assert from "node:assert/strict";
import {appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {SOURCE_DIR} from "../pages/browser.js";
import {run, sconce} from "./trials.js";

const ART = join(SOURCE_DIR, "scenes/art/wall.png");
const MARKER = "scene.json.refused";

/** @typedef {Record<string, Buffer>} Contents
 * @typedef {{prepare: (folder: string) => void, check: (folder: string, before: Contents) => void}} Situation */

/** @param {string} folder @returns {Contents} */
const contentsOf = (folder) => Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

/** @param {string} folder @param {RegExp} reason */
export function assertVerifyRefuses(folder, reason) {
  const {status, log} = sconce("verify", folder);
  assert.equal(status, 2, log);
  assert.match(log, reason);
}

/** @param {RegExp} reason @returns {Situation["check"]} */
const isOnlyMarked = (reason) => (folder, before) => {
  const {[MARKER]: marker, ...others} = contentsOf(folder);
  assert.ok(marker);
  assert.deepEqual(others, before);
  assertVerifyRefuses(folder, reason);
};

/** @type {Situation["check"]} */
const isUntouched = (folder, before) => assert.deepEqual(contentsOf(folder), before);

/** @param {string} folder */
function isSaved(folder) {
  assert.equal(run(["env", "-C", folder, "sha256sum", "--check", "--strict", "sconce.sha256"]).status, 0);
  const {status, log} = sconce("verify", folder);
  assert.ok(status === 0 || status === 1, log);
}

/** @type {Situation["check"]} */
const isReplaced = (folder, before) => {
  isSaved(folder);
  assert.notDeepEqual(contentsOf(folder)["capture.png"], before["capture.png"]);
};

/** @param {string} engine @param {string} saved a frame that it has saved
 * @returns {Record<string, Situation>} */
function situations(engine, saved) {
  const released = join(SOURCE_DIR, "tests/scene/released/frames", engine);
  /** @param {string} from @param {string} [edited] @returns {Situation["prepare"]} */
  const copyOf = (from, edited) => (folder) => {
    cpSync(from, folder, {recursive: true});
    if (edited) appendFileSync(join(folder, edited), "\n");
  };
  return {
    "art named diffuse.png is spared": {prepare: (folder) => cpSync(ART, join(folder, "diffuse.png")), check: isUntouched},
    "a user's scene is spared": {prepare: (folder) => writeFileSync(join(folder, "scene.json"), '{"size": [1, 1]}'), check: isUntouched},
    "other art stays, and is not hidden from Godot": {
      prepare: (folder) => cpSync(ART, join(folder, "hero.png")),
      check(folder, before) {
        isSaved(folder);
        assert.deepEqual(contentsOf(folder)["hero.png"], before["hero.png"]);
        assert.ok(!existsSync(join(folder, ".gdignore")));
      },
    },
    "its own frame is replaced": {prepare: copyOf(saved), check: isReplaced},
    "its own frame is replaced, though its texts got CRLF and a byte order mark": {
      prepare(folder) {
        copyOf(saved)(folder);
        for (const file of [join(folder, "scene.json"), join(folder, "sconce.sha256")])
          writeFileSync(file, `\uFEFF${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`);
      },
      check: isReplaced,
    },
    "an edited scene is spared": {prepare: copyOf(saved, "scene.json"), check: isOnlyMarked(/scene.json is not the exporter's, or has changed/)},
    "an edited picture is spared": {prepare: copyOf(saved, "diffuse.png"), check: isOnlyMarked(/diffuse.png is not the exporter's/)},
    ...(existsSync(released) && {"an edited frame of release 0.2.0 is spared": {prepare: copyOf(released, "diffuse.png"), check: isOnlyMarked(/is not the exporter's/)}}),
    ...(["godot", "love"].includes(engine) && {"a frame of release 0.2.0 is replaced, and its scene kept": {
      prepare: copyOf(released),
      check(folder, before) {
        isSaved(folder);
        assert.deepEqual(contentsOf(folder)["scene.json.old"], before["scene.json"]);
      },
    }}),
  };
}

/** @param {import("node:test").TestContext} suite @param {string} engine
 * @param {string} frames where its trials have been saved @param {import("./trials.js").Expected} expected
 * @param {(parent: string, trials: string[]) => unknown} saveAgain saves at least those trials there */
export async function judgeFolders(suite, engine, frames, {bugs, masked, switchedOff, refused}, saveAgain) {
  const parent = `${frames}-again`, saved = join(frames, "correct");
  const spareTrials = Object.keys({...bugs, ...masked, ...switchedOff}), [[refusedTrial, reason]] = Object.entries(refused);
  const cases = Object.entries(situations(engine, saved)).map(([title, situation], i) => ({title, trial: spareTrials[i], ...situation}));
  cases.push({title: "the last frame does not outlive a refusal", trial: refusedTrial,
    prepare: (folder) => cpSync(saved, folder, {recursive: true}), check: isOnlyMarked(reason)});
  const before = cases.map(({trial, prepare}) => {
    mkdirSync(join(parent, trial), {recursive: true});
    prepare(join(parent, trial));
    return contentsOf(join(parent, trial));
  });
  await saveAgain(parent, cases.map(({trial}) => trial));
  for (const [i, {title, trial, check}] of cases.entries()) await suite.test(title, () => check(join(parent, trial), before[i]));
}
