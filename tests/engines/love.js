import {writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {assertVerifyRefuses, judgeFolders} from "./folders.js";
import {judge, play, setUp} from "./trials.js";

/** @type {import("./trials.js").Expected} */
const EXPECTED = {
  passes: ["correct", "rgba16f", "rgb10a2", "half-size", "mirrored", "shader", "lighten", "ambient-rectangle", "combining-shader",
    "one-pass", "on-an-edge", "cleared-again"],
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
  masked: {
    "unknown-shader": /shader that is not in options.shaders/,
    "subtracted": /blend mode "subtract"/,
    "circle": /love.graphics.circle/,
  },
  inconclusive: ["all-left-out"],
  leftOut: ["unknown-shader", "subtracted", "circle"],
  refused: {"never-multiplied": /never drawn/, "lights-drawn-elsewhere": /options.draw/},
};

test("LÖVE", async (suite) => {
  const {game, frames} = setUp("love", "trials");
  await judge(suite, frames, play(["love", game, frames]), EXPECTED);
  await judgeFolders(suite, "love", frames, EXPECTED, (parent) => play(["love", game, parent]));
});

test("a LÖVE game that dies in an export leaves no frame to pass", () => {
  const {game, frames} = setUp("love", "dying");
  play(["love", game, frames]);
  writeFileSync(join(game, "main.lua"), `require("sconce").save(arg[2], love.graphics.newCanvas(), {draw = os.exit})`);
  play(["love", game, join(frames, "correct")]);
  assertVerifyRefuses(join(frames, "correct"), /it did not finish/);
});
