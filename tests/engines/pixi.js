import assert from "node:assert/strict";
import {join} from "node:path";
import {test} from "node:test";
import {judgeInBrowser} from "./in_browser.js";
import {verify} from "./trials.js";

const EXPECTED = {
  passes: ["correct", "half-size", "mirrored", "backdrop", "hidden-between-draws", "sheared", "atlas", "trimmed-and-turned", "round-pixels",
    "each-its-blend", "holes", "graphics", "render-group", "render-layer", "generated", "hud"],
  sharp: ["correct", "graphics", "holes", "hud", "drawn-shapes"],
  bugs: {
    "stale-camera": "light-offset",
    "stale-texture": "missing-light",
    "flipped-overlay": "light-flip-y",
    "max-for-add": "wrong-blend",
    "cleared-to-black": "missing-ambient",
    "tint-left-on": "wrong-gain",
  },
  masked: {},
  others: ["drawn-shapes", "multisampled"],
  switchedOff: {
    "filter": /window was switched off .* it has a filter/,
    "filtered-group": /window was switched off .* its container has a filter/,
    "blend-mode": /window was switched off .* the blend mode "multiply"/,
    "drawn-in-this-frame": /window was switched off .* drawn in this frame/,
    "post-effect": /the filter on the stage/,
  },
  inconclusive: ["all-left-out"],
  refused: {"no-overlay": /overlay does not show/, "webgpu": /PixiJS's webgpu renderer/},
};

test("PixiJS", async (suite) => {
  const frames = await judgeInBrowser(suite, "pixi", "pixi.js/dist/pixi.min.mjs", EXPECTED);
  for (const name of EXPECTED.others)
    await suite.test(`${name} passes, with only the edges of its shapes ignored`, () => {
      const verdict = verify(join(frames, name), "--strict");
      assert.ok(verdict.pass && verdict.ignored_pixels > 0 && verdict.judged_percent > 95, verdict.log);
    });
});
