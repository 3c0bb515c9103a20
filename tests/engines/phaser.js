import assert from "node:assert/strict";
import {join} from "node:path";
import {test} from "node:test";
import {judgeInBrowser} from "./in_browser.js";
import {sceneIn, verify} from "./trials.js";

const FLIPS = ["flipped", "scaled-by-minus-one"];

/** @param {import("node:test").TestContext} suite @param {string} library @param {RegExp} engine
 * @param {Required<Pick<import("./trials.js").Expected, "passes" | "bugs" | "masked" | "switchedOff">>} own */
async function judgePhaser(suite, library, engine, own) {
  const frames = await judgeInBrowser(suite, "phaser", `${library}/dist/phaser.min.js`, {
    passes: ["correct", "filtered", "following", "in-a-container", "viewport", "parallax", "darkening", "tiles", "particles", "unlit-sprite",
      "unlit-veil", "translucent-over-nothing", "painted-flipped", "fixed-normals", ...own.passes],
    sharp: ["correct", "unlit-veil"],
    bugs: {"past-the-cap": "missing-light", "green-down": "flipped-normals", ...Object.fromEntries(FLIPS.map((name) => [name, "unknown"])), ...own.bugs},
    masked: {"blend-mode": /has a blend mode that does not add/, "translucent": /translucent/, ...own.masked},
    switchedOff: {"point-light": /it is a PointLight/, "not-a-number": /light-3 .* is not a number/,
      "camera-effect": /the camera's post effect/, "object-effect": /slab's post effect/, ...own.switchedOff},
    refused: {"not-enabled": /lights are not enabled/},
  });
  await suite.test("the engine is named", () => assert.match(sceneIn(join(frames, "correct")).meta.engine, engine));
  await suite.test("the light past the cap is named", () => {
    assert.match(verify(join(frames, "past-the-cap")).unchecked.join(), /only 4 lights, its maxLights, and drops light-4/);
    assert.deepEqual(sceneIn(join(frames, "past-the-cap")).meta.light_cap, {most: 4, items: [{name: "the camera", lights: 5}]});
  });
  for (const name of FLIPS)
    await suite.test(`${name} means what an artist would have painted`, () => {
      assert.match(verify(join(frames, name)).unchecked.join(), /does not mirror or turn the normals .* such as hero/);
      const verdict = verify(join(frames, name), join(frames, "painted-flipped/capture.png"));
      assert.ok(verdict.pass, verdict.log);
    });
}

test("Phaser 3", (suite) => judgePhaser(suite, "phaser", /^Phaser 3\./, {
  passes: [],
  bugs: {"turned-camera": "light-offset", "edited-height": "wrong-height", "flipped-effect": "flip-y", "swapped-effect": "swap-rb"},
  masked: {"custom-shader": /has a custom light shader/},
  switchedOff: {"bitmap-mask": /slab's bitmap mask/},
}));

test("Phaser 4", (suite) => judgePhaser(suite, "phaser4", /^Phaser 4\./, {
  passes: ["turned-camera", "cones", "heights", "shapes", "gpu-tiles"],
  bugs: {"trusted-effect": "swap-rb"},
  masked: {},
  switchedOff: {"self-shadow": /slab's selfShadow/, "behind": /light-3 .* lies behind the picture/},
}));
