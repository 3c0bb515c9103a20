import {test} from "node:test";
import {judge, play, setUp} from "./trials.js";

test("LÖVE", async (suite) => {
  const {game, frames} = setUp("love");
  await judge(suite, frames, play(["love", game, frames]), {
    passes: ["correct", "half-size", "mirrored", "shader", "lighten", "ambient-rectangle", "combining-shader",
      "one-pass"],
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
    refused: {"never-multiplied": /never drawn/, "lights-drawn-elsewhere": /options.draw/},
  });
});
