import assert from "node:assert/strict";
import {existsSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {assertVerifyRefuses, judgeFolders} from "./folders.js";
import {judge, play, sconce, setUp} from "./trials.js";

/** @type {Record<string, import("./trials.js").Expected>} */
const DRIVERS = {
  GLES2: {
    passes: ["correct", "flat", "bright", "tiles", "on-an-edge", "in-a-viewport"],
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
    inconclusive: ["all-left-out"],
    leftOut: ["mixed-light"],
    refused: {"mask-mode": /Window has the mode Mask/, "glow": /WorldEnvironment/},
  },
  GLES3: {
    passes: ["correct", "flat", "bright", "tiles", "ten-bits", "on-an-edge", "clamped"],
    bugs: {"stale-lights": "light-offset", "green-up": "flipped-normals", "wrong-mask": "missing-light"},
    masked: {"light-mask": /Slab is outside/, "hud": /CanvasLayer/},
    refused: {},
  },
};

for (const [driver, expected] of Object.entries(DRIVERS))
  test(`Godot with ${driver}`, async (suite) => {
    const {game, frames} = setUp("godot", driver);
    const {passes, bugs, masked, inconclusive = [], refused} = expected;
    /** @param {string} parent @param {string[]} trials */
    const save = (parent, trials) => play(["godot3", "--path", game, "--video-driver", driver,
      "--audio-driver", "Dummy", "-s", "trials.gd", parent, ...trials]);
    const log = save(frames, [...passes, ...inconclusive, ...Object.keys({...bugs, ...masked, ...refused})]);
    assert.doesNotMatch(log, /SCRIPT ERROR|SHADER ERROR/);
    await judge(suite, frames, log, expected);
    if (driver === "GLES2") await judgeFolders(suite, "godot", frames, expected, save);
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
