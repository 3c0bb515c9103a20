import {test} from "node:test";
import {judgeInBrowser} from "./in_browser.js";

test("Phaser", (suite) => judgeInBrowser(suite, "phaser", "phaser/dist/phaser.min.js", {
  passes: ["correct", "filtered", "following", "in-a-container"],
  bugs: {
    "past-the-cap": "missing-light",
    "green-down": "flipped-normals",
    "turned-camera": "light-offset",
    "edited-height": "wrong-height",
    "flipped-effect": "flip-y",
    "swapped-effect": "swap-rb",
  },
  masked: {
    "unlit-sprite": /slab is not in the Light2D pipeline/,
    "blend-mode": /slab has a blend mode/,
    "custom-shader": /slab has a custom light shader/,
    "translucent": /translucent/,
    "point-light": /PointLight (is not in|has a blend)/,
  },
  leftOut: ["point-light"],
  refused: {"camera-effect": /camera has a post effect/},
}));
