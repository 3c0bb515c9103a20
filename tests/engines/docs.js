// The recipes in docs/reference/recipes.md, and a folder of exported folders.
import assert from "node:assert/strict";
import {cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {BINARY_DIR, SOURCE_DIR} from "../pages/browser.js";
import {sconce} from "./trials.js";

const frames = join(BINARY_DIR, "engines/recipes");
const page = readFileSync(join(SOURCE_DIR, "docs/reference/recipes.md"), "utf8");
const recipes = [...page.matchAll(/```json\n([^`]*)```/g)].map((match) => JSON.parse(match[1]));

/** Makes a folder as an exporter would, with the reference for its capture.
 * @param {string} name @param {object} scene */
function draw(name, scene) {
  const folder = join(frames, name);
  mkdirSync(folder, {recursive: true});
  cpSync(join(SOURCE_DIR, "scenes/art/window-light.png"), join(folder, "lamp.png"));
  writeFileSync(join(folder, "scene.json"), JSON.stringify(scene));
  const drawn = sconce("render", join(folder, "scene.json"), "-o", join(folder, "capture.png"));
  assert.equal(drawn.status, 0, drawn.log);
  return join(folder, "capture.png");
}

test("each recipe draws its light", () => {
  rmSync(frames, {recursive: true, force: true});
  assert.equal(recipes.length, 6);
  recipes.forEach((recipe, i) => {
    const unlit = readFileSync(draw(`recipe-${i}`, {...recipe, lights: []}));
    assert.ok(!unlit.equals(readFileSync(draw(`recipe-${i}`, recipe))), JSON.stringify(recipe));
  });
});

test("verify judges each folder in a folder", () => {
  assert.match(sconce("verify", frames).stdout, /^6 of 6 frames pass$/m);

  draw("warned", {...recipes[0], meta: {warnings: ["a HUD is ignored"]}});
  const warned = sconce("verify", frames);
  assert.equal(warned.status, 0);
  assert.match(warned.log, /warned\/scene.json: a HUD is ignored/);
  assert.equal(sconce("verify", frames, "--strict").status, 1);

  cpSync(draw("wrong", {...recipes[0], ambient: "#000000"}), join(frames, "warned/capture.png"));
  const failed = sconce("verify", frames, "--json", "--report", join(frames, "reports"));
  assert.equal(failed.status, 1);
  assert.equal(JSON.parse(failed.stdout).captures[6].cause, "missing-ambient");
  assert.ok(existsSync(join(frames, "reports/warned.html")));

  rmSync(join(frames, "warned/capture.png"));
  const lacking = sconce("verify", frames);
  assert.equal(lacking.status, 2);
  assert.match(lacking.stdout, /^7 of 8 frames pass$/m);
});

test("no output replaces a file of a frame", () => {
  const capture = draw("spared/first", recipes[0]), before = readFileSync(capture);
  assert.equal(sconce("verify", join(frames, "spared/first"), "--diff", capture).status, 2);

  cpSync(capture, join(frames, "spared/first.diff.png"));
  draw("spared/second", {...recipes[0], buffers: {diffuse: "../first.diff.png"}});
  const refused = sconce("verify", join(frames, "spared"), "--diff", join(frames, "spared"));
  assert.equal(refused.status, 2);
  assert.match(refused.log, /first.diff.png/);
  for (const file of [capture, join(frames, "spared/first.diff.png")]) assert.ok(before.equals(readFileSync(file)));
});
