import assert from "node:assert/strict";
import {readFileSync, rmSync, writeFileSync} from "node:fs";
import {basename, join} from "node:path";
import {test} from "node:test";
import {assertVerifyRefuses, judgeFolders} from "./folders.js";
import {judge, play, sconce, setUp, todaysEngines} from "./trials.js";

/** @type {import("./trials.js").Expected} */
const EXPECTED = {
  passes: ["correct", "rgba16f", "rgb10a2", "half-size", "mirrored", "shader", "lighten", "ambient-rectangle", "combining-shader",
    "one-pass", "on-an-edge", "cleared-again", "found", "circles", "shapes", "sheared-quad", "fan-mesh", "ramp-mesh", "quad-mesh",
    "batch", "baked", "alpha-blended", "premultiplied", "replacing", "screened", "subtracting", "multiplying", "added-ambient",
    "erased-discs", "erased-softly", "blue-darkness", "premultiplied-darkness", "faded-darkness", "glowing-darkness", "overlay",
    "blue-overlay", "holes-in-a-canvas", "letterboxed", "overhanging", "multisampled"],
  bugs: {
    "past-the-cap": "missing-light",
    "flipped-canvas": "light-flip-y",
    "stale-camera": "light-offset",
    "lighten-for-add": "wrong-blend",
    "colour-left-set": "wrong-gain",
    "cleared-to-black": "missing-ambient",
    "other-curve": "wrong-attenuation",
    "no-stencil-test": "missing-shadows",
  },
  masked: {"scissor": /cut by a scissor/, "no-occluders": /no options.occluders/},
  inconclusive: ["all-left-out"],
  leftOut: ["scissor", "no-occluders"],
  refused: {"never-multiplied": /never drawn/, "lights-drawn-elsewhere": /options.draw/},
};

/** These pass with no pixel ignored, and say what was changed for the capture. */
const WARNED = {
  "unknown-shader": /shader that is not in options.shaders; it was switched off/,
  "text": /love.graphics.print; it was switched off/,
  "own-canvas": /may hold its own shadows; it was switched off/,
  "tinted": /colour that is not white, which was switched off/,
  "blurred": /shader that filters the light canvas was switched off/,
  "mipmapped": /mipmaps of a light's picture were switched off/,
  "off-the-grid": /judged at its own size/,
  "glowing": /no light canvas/,
};

/** @param {string} folder */
const verdictOn = (folder) => JSON.parse(sconce("verify", folder, "--json").stdout);

/** @param {import("node:test").TestContext} suite @param {string} frames */
async function judgeWhatIsSaid(suite, frames) {
  for (const [name, warning] of Object.entries(WARNED))
    await suite.test(`${name} is warned of, and the rest is judged`, () => {
      const {pass, ignored_pixels, judged_percent, unchecked} = verdictOn(join(frames, name));
      assert.deepEqual([pass, ignored_pixels, judged_percent > 95], [true, 0, true]);
      assert.match(unchecked.join("\n"), warning);
    });
  await suite.test("a shader that lights the world is named, and the unlit art is kept", () => {
    const {inconclusive, lights_not_judged} = verdictOn(join(frames, "lit-by-a-shader"));
    assert.deepEqual([inconclusive, lights_not_judged[0].name], [true, "the game's shader"]);
    const [kept, unlit] = ["lit-by-a-shader", "overlay"].map((name) => readFileSync(join(frames, name, "diffuse.png")));
    assert.ok(kept.equals(unlit));
  });
}

/** A scene that is wrong by a tenth, or that has a light too many, must not fit the capture.
 * @param {import("node:test").TestContext} suite @param {string} frames */
async function judgeSharpness(suite, frames) {
  for (const name of ["circles", "fan-mesh", "batch", "alpha-blended", "subtracting", "erased-softly", "overlay", "glowing"])
    await suite.test(`${name} would not pass with other lights`, () => {
      const scene = JSON.parse(readFileSync(join(frames, name, "scene.json"), "utf8")), edited = join(frames, name, "edited.json");
      /** @type {{opacity?: number}[]} */
      const lights = scene.lights;
      for (const other of [lights.slice(1), lights.map((light) => ({...light, opacity: (light.opacity ?? 1) / 1.1}))]) {
        writeFileSync(edited, JSON.stringify({...scene, lights: other}));
        assert.equal(sconce("verify", edited, join(frames, name, "capture.png")).status, 1);
      }
      rmSync(edited);
    });
}

for (const love of ["love", join(todaysEngines(), "love11.5")])
  test(basename(love), async (suite) => {
    const {game, frames} = setUp("love", basename(love));
    const others = [...Object.keys(WARNED), "lit-by-a-shader"];
    await judge(suite, frames, play([love, game, frames]), {...EXPECTED, others});
    await judgeWhatIsSaid(suite, frames);
    if (love !== "love") return;
    await judgeSharpness(suite, frames);
    await judgeFolders(suite, "love", frames, EXPECTED, (parent, trials) => play([love, game, parent, ...trials]));
  });

test("a LÖVE game that dies in an export leaves no frame to pass", () => {
  const {game, frames} = setUp("love", "dying");
  play(["love", game, frames, "correct"]);
  writeFileSync(join(game, "main.lua"), `require("sconce").save(arg[2], love.graphics.newCanvas(), {draw = os.exit})`);
  play(["love", game, join(frames, "correct")]);
  assertVerifyRefuses(join(frames, "correct"), /it did not finish/);
});
