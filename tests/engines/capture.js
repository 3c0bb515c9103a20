// `sconce capture` on the real engines, with no display. Each game is fullscreen, has art that was never
// imported, and places its light by chance and by the clock.
import assert from "node:assert/strict";
import {cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {BINARY_DIR, SOURCE_DIR} from "../pages/browser.js";
import {assertVerifyRefuses} from "./folders.js";
import {run, sconce} from "./trials.js";

const TODAYS = run([join(SOURCE_DIR, "scripts/engines")]).stdout.trim();

/** @param {string} name @param {Record<string, string>} files */
function makeGame(name, files) {
  const root = join(BINARY_DIR, "engines/capture", name), game = join(root, "a gäme");
  rmSync(root, {recursive: true, force: true});
  mkdirSync(game, {recursive: true});
  for (const art of ["wall.png", "window-light.png"]) cpSync(join(SOURCE_DIR, "scenes/art", art), join(game, art));
  for (const [file, text] of Object.entries(files)) writeFileSync(join(game, file), text);
  return {root, game};
}

/** @param {string[]} words */
const capture = (...words) => run(["env", "-u", "DISPLAY", join(BINARY_DIR, "sconce"), "capture", ...words]);

/** All but the import cache. @param {string} game */
const filesOf = (game) => readdirSync(game).filter((name) => !/^\.(import|godot)$/.test(name))
  .map((name) => [name, statSync(join(game, name)).mtimeMs, readFileSync(join(game, name))]);

/** @param {string} game @param {string} folder @param {string[]} flags */
function assertCaptures(game, folder, ...flags) {
  const saved = capture(game, "-o", folder, ...flags);
  assert.equal(saved.status, 0, saved.log);
  const {stdout, log} = sconce("verify", folder, "--json"), verdict = JSON.parse(stdout);
  assert.ok(verdict.pass && verdict.judged_percent > 95, log);
  return readFileSync(join(folder, "capture.png"));
}

/** @param {number} major */
function godotGame(major) {
  const [sprite, light, clock] = major === 4 ? ["Sprite2D", "PointLight2D", "Time"] : ["Sprite", "Light2D", "OS"];
  /** @param {string} script */
  const scene = (script) => `[gd_scene format=2]\n[ext_resource path="res://${script}" type="Script" id=1]\n` +
    `[node name="Cave" type="Node2D"]\nscript = ExtResource(1)\n`;
  return {
    "project.godot": `config_version=${major + 1}\n[application]\nrun/main_scene="res://cave.tscn"\n[display]\n` +
      (major === 4 ? "window/size/viewport_width=128\nwindow/size/viewport_height=96\nwindow/size/mode=3\n"
        : "window/size/width=128\nwindow/size/height=96\nwindow/size/fullscreen=true\n") +
      `[rendering]\nrenderer/rendering_method="gl_compatibility"\n`,
    "cave.tscn": scene("cave.gd"),
    "menü.tscn": scene("menu.gd"),
    "hunt.tscn": scene("hunt.gd"),
    "hunt.gd": 'extends "res://cave.gd"\nvar enemys_mood := randf()\n',
    "menu.gd": "extends Node2D\n",
    "cave.gd": `extends Node2D
var torch = ${light}.new()
var dice = RandomNumberGenerator.new()
func _ready():
\trandomize()
\tdice.randomize()
\tvar night = CanvasModulate.new()
\tnight.color = Color(0.2, 0.2, 0.3)
\tvar wall = ${sprite}.new()
\twall.texture = preload("res://wall.png")
\twall.scale = Vector2(4, 4)
\ttorch.texture = preload("res://window-light.png")
\ttorch.position = Vector2(50 + 20 * randf(), 40 + 20 * dice.randf())
\tfor node in [night, wall, torch]:
\t\tadd_child(node)
func _process(_delta):
\ttorch.visible = Engine.get_frames_drawn() > 3
\ttorch.rotation = ${clock}.get_ticks_msec() / 300.0 + RandomNumberGenerator.new().randf()
`,
  };
}

/** @type {[string, number, string[]][]} */
const GODOTS = [["3.2", 3, []], ["3.6", 3, ["--with", join(TODAYS, "godot3.6")]], ["4", 4, ["--with", join(TODAYS, "godot4")]]];

for (const [version, major, flags] of GODOTS)
  test(`capture plays Godot ${version}`, () => {
    const {root, game} = makeGame(`godot-${version}`, godotGame(major));
    const before = filesOf(game), frame = join(root, "Höhle 100%25");
    const awaited = assertCaptures(game, frame, ...flags);
    const number = JSON.parse(readFileSync(join(frame, "scene.json"), "utf8")).meta.frame;
    assert.deepEqual(assertCaptures(game, frame, ...flags, "--frame", String(number), "--scene", "hunt.tscn"), awaited,
      "the torch is the same, though another script now draws a random number first");
    assert.notDeepEqual(assertCaptures(game, frame, ...flags, "--frame", "9"), awaited);

    const unlit = capture(game, "-o", frame, "--scene", "res://menü.tscn", ...flags);
    assert.equal(unlit.status, 2, unlit.log);
    assertVerifyRefuses(frame, /no Light2D|no light/);
    assert.deepEqual(filesOf(game), before);

    // The exporter's function that gives its warnings meets an error, and Godot carries on without it.
    const sabotaged = join(root, "sabotaged");
    writeFileSync(sabotaged, `#!/bin/sh
case $9 in */sconce.gd) sed -i -E 's/^\\tfunc (warnings|lines)\\(.*/&\\n\\t\\tprint([].front().x)/' "$9" ;; esac
exec '${flags[1] ?? "godot3"}' "$@"\n`, {mode: 0o755});
    assert.equal(capture(game, "-o", frame, "--frame", "9", "--with", sabotaged).status, 2);
    assertVerifyRefuses(frame, /exporter failed.*sconce.gd:\d+: .*Invalid/);
  });

const LOVE_GAME = {
  "conf.lua": "function love.conf(t) t.window.width, t.window.height, t.window.fullscreen = 128, 96, true end\n",
  "main.lua": `local g = love.graphics
local wall, lamp, lights = g.newImage("wall.png"), g.newImage("window-light.png"), g.newCanvas()
math.randomseed(tostring(os.time()))
local x = 20 * math.random() + 20 * love.math.random()
local save = io.open("save.txt", "w")
if save then save:close() end
function love.draw()
  g.setCanvas(lights)
  g.clear(0.2, 0.2, 0.3)
  g.setBlendMode("add")
  g.draw(lamp, x, 10 + love.timer.getTime())
  g.setCanvas()
  g.setBlendMode("alpha")
  g.draw(wall, 0, 0, 0, 4, 4)
  g.setBlendMode("multiply", "premultiplied")
  g.draw(lights)
  g.setBlendMode("alpha")
end
`,
};

test("capture plays LÖVE, from a folder and from a .love", () => {
  const {root, game} = makeGame("love", LOVE_GAME);
  const before = filesOf(game), frame = join(root, "Höhle 100%25"), packed = join(root, "game.love");
  assert.equal(run(["env", "-C", game, "cmake", "-E", "tar", "cf", packed, "--format=zip", ...readdirSync(game)]).status, 0);
  assert.deepEqual(assertCaptures(packed, frame, "--frame", "20"), assertCaptures(game, frame, "--frame", "20"));
  assert.deepEqual(filesOf(game), before);

  const alone = readFileSync(join(frame, "capture.png"));
  writeFileSync(join(game, "enemy.lua"), "return math.random() + love.math.random()\n");
  writeFileSync(join(game, "main.lua"), LOVE_GAME["main.lua"].replace("local x", 'require("enemy")\nlocal x'));
  assert.deepEqual(assertCaptures(game, frame, "--frame", "20"), alone, "chance in another file moved the light");

  writeFileSync(join(game, "main.lua"), "function love.update() error('the cave fell in') end\n");
  const crashed = capture(game, "-o", frame);
  assert.equal(crashed.status, 2, crashed.log);
  assertVerifyRefuses(frame, /the cave fell in/);

  writeFileSync(join(game, "main.lua"), "while true do end\n");
  assert.match(capture(game, "-o", frame, "--timeout", "1").log, /still playing the game after 1 second/);
});
