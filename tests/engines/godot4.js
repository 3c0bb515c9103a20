import assert from "node:assert/strict";
import {appendFileSync, existsSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {SOURCE_DIR} from "../pages/browser.js";
import {assertVerifyRefuses, judgeFolders} from "./folders.js";
import {play, run, sconce, setUp} from "./trials.js";

const GODOT = join(run([join(SOURCE_DIR, "scripts/engines")]).stdout.trim(), "godot4");

/** Each passes with at least 95% judged, and fails once its lights are 10% stronger. */
const PASSES = ["correct", "transformed", "stretched-items", "stretched-viewport", "pixel-art", "in-a-viewport", "hdr",
  "layers", "parallax", "suns", "mixed-in-order", "many-mixed", "two-ambients", "tiles", "mirrored", "normals",
  "fog-over-normals", "specular", "light-only", "added-and-shaded", "overbright", "grouped", "rain", "interpolated"];

/** The cause that verify must name. */
const BUGS = {"stale-lights": "light-offset", "stale-occluder": "shadow-offset", "green-down": "flipped-normals",
  "over-the-cap": "missing-light"};

/** Each passes with nothing masked, and says all of this. @type {Record<string, RegExp[]>} */
const SWITCHED_OFF = {
  "post-effects": [/Panel has a shader that reads the screen/, /WorldEnvironment has a post effect/],
  "odd-lights": [/Negative has a negative colour/, /Torch has a shadow colour/, /Pillar is open/,
    /Window meets other occluders/, /Idle reaches no item/],
  "sun-and-torch": [/Pillar is open, or culls different sides for two lights/],
  "normals-in-another-canvas": [/Ground has a normal map under a light of another canvas/],
  "veiled": [/has something translucent over light-only items/],
  "viewport-as-light": [/Beam has a viewport for its picture/],
};

const REFUSED = {"no-light": /no Light2D is on/, "never-cleared": /not cleared/};

/** @type {Record<string, {passes: string[], bugs: Record<string, string>, switchedOff: Record<string, RegExp[]>}>} */
const RENDERERS = {
  gl_compatibility: {passes: [...PASSES, "cut-texture"], bugs: BUGS, switchedOff: SWITCHED_OFF},
  forward_plus: {passes: PASSES, bugs: {"over-the-cap": "missing-light"},
    switchedOff: {...SWITCHED_OFF, "cut-texture": [/Torch has a texture whose edge Godot may cut off/]}},
  mobile: {passes: ["pixel-art", "hdr"], bugs: {}, switchedOff: {}},
};

/** @param {string} game @param {string[]} words */
const godot = (game, ...words) => [GODOT, "--path", game, "--audio-driver", "Dummy", "--fixed-fps", "60", ...words];

/** @param {string[]} words */
function verify(...words) {
  const {status, stdout, log} = sconce("verify", ...words, "--json");
  assert.ok(status === 0 || status === 1, log);
  const verdict = JSON.parse(stdout);
  return {...verdict, log: JSON.stringify(verdict)};
}

/** @param {string} folder */
const sceneIn = (folder) => JSON.parse(readFileSync(join(folder, "scene.json"), "utf8"));

for (const [renderer, {passes, bugs, switchedOff}] of Object.entries(RENDERERS))
  test(`Godot 4 with ${renderer}`, async (suite) => {
    const {game, frames} = setUp("godot4", renderer);
    const trials = godot(game, "--rendering-method", renderer, "-s", "trials.gd", "--");
    const log = play(["env", "SAVES_STRONGER=1", ...trials, frames, ...passes, "own-lighting",
      ...Object.keys({...bugs, ...switchedOff, ...REFUSED})]);
    assert.doesNotMatch(log, /ERROR/);
    assert.equal(sceneIn(join(frames, passes[0])).meta.renderer, renderer, "Godot fell back to another renderer");
    // Whether Godot cuts a texture depends on how it last packed its atlas.
    await suite.test("the game is left as it was found", () => assert.doesNotMatch(log, /^disturbed (?!cut-texture)/m));

    for (const name of passes)
      await suite.test(`${name} passes, and not with stronger lights`, () => {
        const folder = join(frames, name), verdict = verify(folder);
        assert.ok(verdict.pass && verdict.judged_percent > 95, verdict.log);
        assert.doesNotMatch(sceneIn(folder).meta.warnings.join(), /for the capture/);
        assert.ok(verify(join(folder, "scene.json"), join(folder, "stronger.png")).pixels_outside > 0);
      });
    for (const [name, cause] of Object.entries(bugs))
      await suite.test(`${name} is ${cause}`, () => {
        const verdict = verify(join(frames, name));
        assert.ok(!verdict.pass && verdict.cause === cause, verdict.log);
        if (name !== "over-the-cap") return;
        assert.match(verdict.log, /Crypt\/Ground is under 18 lights/);
        assert.deepEqual(sceneIn(join(frames, name)).meta.light_cap, {most: 15, items: [{name: "Crypt/Ground", lights: 18}]});
      });
    for (const [name, remarks] of Object.entries(switchedOff))
      await suite.test(`${name} passes, and says what was switched off`, () => {
        const verdict = verify(join(frames, name));
        assert.ok(verdict.pass && !verdict.ignored_pixels && verdict.judged_percent > 95, verdict.log);
        for (const remark of remarks) assert.match(verdict.unchecked.join("\n"), remark);
      });
    await suite.test("an item with its own light() is masked, and counts against the share that was judged", () => {
      const verdict = verify(join(frames, "own-lighting")), slab = (0.6 * 64) ** 2;
      assert.ok(verdict.pass && verdict.judged_percent < 95, verdict.log);
      assert.ok(Math.abs(verdict.ignored_pixels - slab) < slab / 10, verdict.log);
      assert.match(verdict.unchecked.join("\n"), /Slab has a shader that does its own lighting/);
    });
    for (const [name, reason] of Object.entries(REFUSED))
      await suite.test(`${name} is refused`, () => assertVerifyRefuses(join(frames, name), reason));
    if (renderer === "gl_compatibility")
      await judgeFolders(suite, "godot4", frames,
        {passes, bugs: Object.fromEntries(passes.slice(1).map((name) => [name, ""])), masked: {}, refused: REFUSED},
        (parent, names) => play([...trials, parent, ...names]));
  });

/** Replaces the game's main scene with the crypt under a script of these lines.
 * @param {string} game @param {string[]} lines */
function extendGame(game, ...lines) {
  writeFileSync(join(game, "extended.gd"), ['extends "res://crypt.gd"', ...lines, ""].join("\n"));
  writeFileSync(join(game, "crypt.tscn"), readFileSync(join(game, "crypt.tscn"), "utf8").replace("crypt.gd", "extended.gd"));
}

const OPENGL = ["--rendering-method", "gl_compatibility"];

test("Godot 4 runs the exporter as a script, to the same frame each time", () => {
  const {game, frames} = setUp("godot4", "script");
  const [first, second] = ["first", "second"].map((name) => {
    play(godot(game, ...OPENGL, "-s", "sconce.gd", "--", `--folder=${join(frames, name)}`, "--frame=7"));
    return sceneIn(join(frames, name));
  });
  assert.deepEqual(first, second);
  assert.deepEqual([first.meta.frame, first.meta.main, first.meta.view], [7, "Crypt/Ground", [1, 0, 0, 1, 0, 0]]);
  assert.deepEqual(first.lights.map((/** @type {{name: string}} */ light) => light.name), ["Crypt/Torch", "Crypt/Window"]);
  assert.equal(sconce("verify", frames, "--strict").status, 0);
  assert.ok(existsSync(join(frames, "first/.gdignore")));

  const headless = run(godot(game, "--headless", "-s", "sconce.gd", "--", `--folder=${join(frames, "first")}`));
  assert.equal(headless.status, 1);
  assertVerifyRefuses(join(frames, "first"), /use a display/);
});

test("sconce capture waits until a fade has ended, in a project that makes optional warnings errors", () => {
  const {game, frames} = setUp("godot4", "fade");
  extendGame(game, "func _process(_delta: float) -> void:",
    "\tmodulate = Color.WHITE * clampf(Engine.get_process_frames() / 30.0 - 1, 0, 1)");
  writeFileSync(join(game, "sconce.gd"), "static func save_on_key(_a: Viewport, _b: Key, _c: String) -> void:\n\tpass\n");
  appendFileSync(join(game, "project.godot"), "[debug]\ngdscript/warnings/unsafe_method_access=2\n");
  const captured = sconce("capture", game, "-o", frames, "--with", GODOT);
  assert.equal(captured.status, 0, captured.log);
  assert.ok(sceneIn(frames).meta.frame >= 60);
  assert.ok(verify(frames, "--strict").pass);
});

test("a key saves a frame, from the game and from the script", () => {
  const {game, frames} = setUp("godot4", "key");
  extendGame(game, "func _process(_delta: float) -> void:", "\tvar key := InputEventKey.new()",
    "\tkey.keycode = KEY_F12 if Engine.get_process_frames() == 4 else KEY_A", "\tkey.pressed = true",
    "\tInput.parse_input_event(key)");
  play(godot(game, ...OPENGL, "--quit-after", "99", "-s", "sconce.gd", "--", `--folder=${frames}`, "--key=F12"));
  for (const folder of [frames, join(game, "frame")]) {
    assert.ok(verify(folder, "--strict").pass);
    assert.ok(sceneIn(folder).meta.frame > 4);
  }
});

test("the exporter names a version of Godot that it does not know", () => {
  const {game} = setUp("godot4", "version");
  extendGame(game, "func _process(_delta: float) -> void:", "\tvar frame := Sconce.Frame.new(get_viewport(), {})",
    '\tprint(frame.draw({"hex": 0x40201, "string": "4.2.1"}))',
    '\tprint(frame.draw({"hex": 0x40900, "string": "4.9"}), frame.warnings)');
  const log = play(godot(game, ...OPENGL, "--quit-after", "1"));
  assert.match(log, /this is Godot 4.2.1, and the exporter needs 4.4/);
  assert.match(log, /Godot 4.9 is not known to this exporter/);
});
