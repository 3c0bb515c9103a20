import {test} from "node:test";
import {judgeInBrowser} from "./in_browser.js";

test("PixiJS", (suite) => judgeInBrowser(suite, "pixi", "pixi.js/dist/pixi.min.mjs", {
  passes: ["correct", "half-size", "mirrored", "backdrop"],
  bugs: {
    "stale-camera": "light-offset",
    "stale-texture": "missing-light",
    "flipped-overlay": "light-flip-y",
    "max-for-add": "wrong-blend",
    "cleared-to-black": "missing-ambient",
    "tint-left-on": "wrong-gain",
  },
  masked: {
    "filter": /window has a filter/,
    "filtered-group": /a container has a filter/,
    "blend-mode": /window has the blend mode "multiply"/,
    "graphics": /is no sprite/,
    "hud": /health is drawn over the lights/,
  },
  inconclusive: ["all-left-out"],
  leftOut: ["filter", "filtered-group", "blend-mode", "graphics"],
  refused: {"no-overlay": /overlay does not show/},
}));
