import assert from "node:assert/strict";
import {existsSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {SOURCE_DIR} from "../pages/browser.js";
import {assertVerifyRefuses, judgeFolders} from "./folders.js";
import {judge, play, run, sconce, setUp} from "./trials.js";

const GODOT_3_6 = join(run([join(SOURCE_DIR, "scripts/engines")]).stdout.trim(), "godot3.6");

/** `simplified` has the warning of each trial that passes, with little masked, once something is taken
 * out of it for the capture. Those in `sharp` must fail if their lights are 10% off, or one is missing.
 * @typedef {import("./trials.js").Expected & {simplified: Record<string, RegExp>, sharp: string[]}} Expected
 * @type {{name: string, program: string, driver: string, expected: Expected}[]} */
const RUNS = [
  {name: "3.2", program: "godot3", driver: "GLES2", expected: {
    passes: ["correct", "flat", "tiles", "on-an-edge", "in-a-viewport", "sheared", "isometric-tiles", "overlapping-tiles",
      "tile-shader", "unshaded", "shaded-shader", "added-sprite", "light-mask", "hud", "following-layer", "clear-colour",
      "translucent", "gradient-texture", "mixing", "subtracting", "past-white-and-black", "light-only", "light-only-mixed",
      "only-light-only", "stretched", "custom-tiles", "moved-and-multiplied", "shadow-colour"],
    bugs: {
      "stale-lights": "light-offset",
      "green-up": "flipped-normals",
      "wrong-mask": "missing-light",
      "flipped-viewport": "flip-y",
      "fade-left-on": "wrong-gain",
      "gamma-twice": "srgb",
    },
    simplified: {
      "bright": /Torch has an energy of 1.60/,
      "bright-text": /Torch has an energy of 1.10/,
      "mipmaps": /Window has a texture that is mipmapped/,
      "shadow-gradient": /Torch has a shadow gradient/,
      "soft-shadow-colour": /Wisp has a coloured shadow with a filter/,
      "own-occluders": /Occluder stops only some of the lights/,
      "translucent-night": /Night is translucent/,
      "batched-normals": /batches get such normals wrong/,
      "glow": /WorldEnvironment works on the canvas/,
      "screen-shader": /Sprite#\d+ reads the screen/,
      "negative-light": /Window has a negative colour/,
    },
    masked: {
      "translucent-normals": /normals that are translucent/,
      "translucent-mixed": /Torch darkens twice/,
      "mask-mode": /Window has the mode Mask/,
      "bright-spot": /Torch is so bright in places/,
      "light-only-past-white": /is brighter than white/,
      "button": /overlaps itself/,
    },
    sharp: ["correct", "mixing", "light-only-mixed", "bright-text"],
    inconclusive: ["all-left-out"],
    refused: {"no-light": /no Light2D is on/, "never-cleared": /not cleared/},
  }},
  {name: "3.2", program: "godot3", driver: "GLES3", expected: {
    passes: ["correct", "flat", "bright", "tiles", "ten-bits", "eight-bits", "on-an-edge", "clamped", "flickering", "light-mask",
      "light-in-a-hud", "mixing"],
    bugs: {"stale-lights": "light-offset", "green-up": "flipped-normals", "wrong-mask": "missing-light"},
    simplified: {}, masked: {}, sharp: ["clamped"], refused: {},
  }},
  {name: "3.6", program: GODOT_3_6, driver: "GLES2", expected: {
    passes: ["correct", "overlapping-tiles", "light-only-mixed"],
    bugs: {}, simplified: {"clamped": /Torch has an energy of 1.80/, "batched-normals": /batches get such normals wrong/},
    masked: {}, sharp: [], refused: {},
  }},
  {name: "3.6", program: GODOT_3_6, driver: "GLES3", expected: {
    passes: ["correct", "thirty-two-bits", "isometric-tiles", "subtracting", "shadow-colour"],
    bugs: {}, simplified: {}, masked: {"mask-mode": /Window has the mode Mask/}, sharp: [], refused: {},
  }},
];

/** @param {string[]} words */
function verify(...words) {
  const {stdout, log} = sconce("verify", ...words, "--json");
  return {...JSON.parse(stdout), log};
}

/** The verdict on a frame's capture, against a scene with other lights.
 * @param {string} folder @param {(lights: {name: string, intensity: number}[]) => object[]} change */
function verifyWithLights(folder, change) {
  const scene = JSON.parse(readFileSync(join(folder, "scene.json"), "utf8")), edited = join(folder, "edited.json");
  writeFileSync(edited, JSON.stringify({...scene, lights: change(scene.lights)}));
  return verify(edited, join(folder, "capture.png"));
}

/** @param {import("node:test").TestContext} suite @param {string} frames @param {Expected} expected */
async function judgeSimplified(suite, frames, {simplified}) {
  for (const [name, warning] of Object.entries(simplified))
    await suite.test(`${name} passes, and says what was taken out`, () => {
      const verdict = verify(join(frames, name)), lacksALight = name === "negative-light";
      assert.ok(verdict.pass && verdict.ignored_pixels < 100, verdict.log);
      assert.equal(verdict.judged_percent > 95, !lacksALight, verdict.log);
      assert.equal(verdict.lights_not_judged.length, Number(lacksALight), verdict.log);
      assert.match(verdict.unchecked.join("\n"), warning);
    });
}

/** @param {import("node:test").TestContext} suite @param {string} folder */
const assertSharp = (suite, folder) => suite.test(`${folder} fails with stronger lights, or without one`, () => {
  const weaker = verifyWithLights(folder, (lights) => lights.map((light) => ({...light, intensity: light.intensity / 1.1})));
  const fewer = verifyWithLights(folder, (lights) => lights.filter(({name}) => name !== "Courtyard/Wisp"));
  assert.ok(weaker.pixels_outside > 0 && fewer.pixels_outside > 0, weaker.log + fewer.log);
});

for (const {name, program, driver, expected} of RUNS)
  test(`Godot ${name} with ${driver}`, async (suite) => {
    const {game, frames} = setUp("godot", `${name}-${driver}`);
    const {passes, bugs, masked, simplified, sharp, inconclusive = [], refused} = expected;
    /** @param {string} parent @param {string[]} trials */
    const save = (parent, trials) => trials.length === 0 ? "" : play([program, "--path", game, "--video-driver", driver,
      "--audio-driver", "Dummy", "-s", "trials.gd", parent, ...trials]);
    const log = save(frames, [...passes, ...inconclusive, ...Object.keys({...bugs, ...masked, ...refused})]) +
      save(`${frames}-simplified`, Object.keys(simplified));
    assert.doesNotMatch(log, /SCRIPT ERROR|SHADER ERROR|leaked/);
    await judge(suite, frames, log, expected);
    await judgeSimplified(suite, `${frames}-simplified`, expected);
    for (const trial of sharp) await assertSharp(suite, join(trial in simplified ? `${frames}-simplified` : frames, trial));
    if (expected === RUNS[0].expected) await judgeFolders(suite, "godot", frames, expected, save);
  });

test("an item with its own light() is masked, and counts against the share that was judged", () => {
  const {game, frames} = setUp("godot", "own-lighting");
  play(["godot3", "--path", game, "--audio-driver", "Dummy", "-s", "trials.gd", frames, "own-lighting"]);
  const verdict = verify(join(frames, "own-lighting")), slab = (64 * 0.5 / 0.8) ** 2;
  assert.ok(verdict.pass && verdict.judged_percent < 95 && Math.abs(verdict.ignored_pixels - slab) < slab / 10, verdict.log);
  assert.match(verdict.unchecked.join(), /Slab has a shader with lighting/);
});

test("Godot runs the exporter as a script, and a game that ends early leaves no frame to pass", () => {
  const {game, frames} = setUp("godot", "script");
  const command = ["godot3", "--path", game, "--audio-driver", "Dummy", "-s", "sconce.gd", `--folder=${frames}`];
  const assertPasses = () => {
    play([...command, "--wait=0.1"]);
    const verdict = sconce("verify", frames, "--strict");
    assert.equal(verdict.status, 0, verdict.log);
  };
  assertPasses();
  assert.ok(existsSync(join(frames, ".gdignore")));

  writeFileSync(join(game, "ends.gd"), "extends Node\nfunc _ready() -> void:\n\tget_tree().quit()\n");
  writeFileSync(join(game, "ends.tscn"), `[gd_scene format=2]
    [ext_resource path="res://ends.gd" type="Script" id=1]
    [node name="Ends" type="Node"]
    script = ExtResource(1)\n`);
  play([...command, "--scene=res://ends.tscn", "--wait=3600"]);
  assertVerifyRefuses(frames, /it did not finish/);
  assertPasses();
});

test("Godot saves a frame when F12 is pressed", () => {
  const {game, frames} = setUp("godot", "key");
  writeFileSync(join(game, "presses.gd"), ['extends "res://courtyard.gd"', "func _process(_delta: float) -> void:",
    "\tset_process_unhandled_key_input(false)", "\tvar press := InputEventKey.new()", "\tpress.scancode = KEY_F12",
    "\tpress.pressed = Engine.get_frames_drawn() == 5", "\tInput.parse_input_event(press)", ""].join("\n"));
  writeFileSync(join(game, "courtyard.tscn"), readFileSync(join(game, "courtyard.tscn"), "utf8").replace("courtyard.gd", "presses.gd"));
  play(["godot3", "--path", game, "--audio-driver", "Dummy", "-s", "sconce.gd", `--folder=${frames}`, "--key"]);
  assert.equal(sconce("verify", frames, "--strict").status, 0);
});
