import assert from "node:assert/strict";
import {test} from "node:test";
import {judge, play, sconce, setUp} from "./trials.js";

/** @type {Record<string, import("./trials.js").Expected>} */
const DRIVERS = {
  GLES2: {
    passes: ["correct", "flat", "bright", "tiles", "in-a-viewport"],
    bugs: {
      "stale-lights": "light-offset",
      "green-up": "flipped-normals",
      "wrong-mask": "missing-light",
      "flipped-viewport": "flip-y",
      "fade-left-on": "wrong-gain",
      "gamma-twice": "srgb",
    },
    masked: {
      "custom-shader": /Slab has a custom shader/,
      "light-mask": /Slab is outside a light's range or masks/,
      "mixed-light": /Window has a blend mode/,
      "hud": /CanvasLayer/,
      "clear-colour": /clear colour/,
      "translucent": /translucent/,
      "clamped": /Torch has an energy above 1/,
    },
    refused: {"mask-mode": /Window has the mode Mask/, "glow": /WorldEnvironment/},
  },
  GLES3: {
    passes: ["correct", "flat", "bright", "tiles", "clamped"],
    bugs: {"stale-lights": "light-offset", "green-up": "flipped-normals", "wrong-mask": "missing-light"},
    masked: {"light-mask": /Slab is outside/, "hud": /CanvasLayer/},
    refused: {},
  },
};

for (const [driver, expected] of Object.entries(DRIVERS))
  test(`Godot with ${driver}`, async (suite) => {
    const {game, frames} = setUp("godot", driver);
    const {passes, bugs, masked, refused} = expected;
    const trials = [...passes, ...Object.keys({...bugs, ...masked, ...refused})];
    const log = play(["godot3", "--path", game, "--video-driver", driver, "--audio-driver", "Dummy",
      "-s", "trials.gd", frames, ...trials]);
    assert.doesNotMatch(log, /SCRIPT ERROR|SHADER ERROR/);
    await judge(suite, frames, log, expected);
  });

test("Godot runs the exporter as a script", () => {
  const {game, frames} = setUp("godot", "script");
  play(["godot3", "--path", game, "--audio-driver", "Dummy", "-s", "sconce.gd", "--wait=0.1", `--folder=${frames}`]);
  const verdict = sconce("verify", frames, "--strict");
  assert.equal(verdict.status, 0, verdict.log);
});
