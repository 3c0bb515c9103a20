// Builds the raylib example against the library, and verifies the frames that it saves.
import assert from "node:assert/strict";
import {existsSync, mkdirSync, readdirSync, rmSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {BINARY_DIR, SOURCE_DIR} from "../pages/browser.js";
import {play, run, sconce, todaysEngines} from "./trials.js";

const folder = join(BINARY_DIR, "engines/raylib"), example = join(folder, "example");
const engines = todaysEngines(), installed = join(engines, "../root/usr");

function build() {
  rmSync(folder, {recursive: true, force: true});
  mkdirSync(folder, {recursive: true});
  const raylib = readdirSync(join(installed, "lib")).map((name) => join(installed, "lib", name, "libraylib.so")).find(existsSync);
  const libraries = run(["pkg-config", "--libs", "jansson", "libdeflate", "expat", "libzstd"]).stdout.trim().split(" ");
  // raylib's own libraries are newer than the system's, and are found when the example is run.
  const built = run(["cc", "-std=c11", "-Wall", "-Wextra", "-Wconversion", "-Werror", "-o", example,
    join(SOURCE_DIR, "tests/engines/raylib/main.c"), "-I", join(SOURCE_DIR, "include"), "-idirafter", join(installed, "include"),
    join(BINARY_DIR, "src/libsconce.a"), ...libraries, "-lb64", "-lm", String(raylib), "-Wl,--allow-shlib-undefined"]);
  assert.equal(built.status, 0, built.log);
}

/** @param {string[]} words */
function verdictOn(...words) {
  play([join(engines, "in-testing"), example, join(folder, "frame"), ...words]);
  return JSON.parse(sconce("verify", join(folder, "frame"), "--json", "--report", join(folder, "report.html")).stdout);
}

test("raylib", async (suite) => {
  build();
  await suite.test("a light texture that is upside down is named", () => assert.equal(verdictOn("upside-down").cause, "light-flip-y"));
  await suite.test("the correct frame replaces it, and passes", () => {
    const {pass, judged_percent, lights_not_judged} = verdictOn();
    assert.deepEqual([pass, judged_percent, lights_not_judged], [true, 100, []]);
  });
  await suite.test("probe names its lights", () => assert.match(sconce("probe", join(folder, "frame"), "66", "55").stdout, /torch/));
});
