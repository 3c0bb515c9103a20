// The worked pixel's commands are run as its page shows them, and must print what the page says.
import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import {mkdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {delimiter, join} from "node:path";
import {test} from "node:test";
import {BINARY_DIR, SOURCE_DIR} from "../pages/browser.js";

const page = readFileSync(join(SOURCE_DIR, "docs/reference/one-pixel.md"), "utf8");

/** @param {string} language */
const blocksOf = (language) => [...page.matchAll(new RegExp("```" + language + "\n([^`]*)\n```", "g"))].map((match) => match[1]);

/** How wide a column is padded is not what the page teaches.
 * @param {string} line */
const withoutPadding = (line) => line.trim().replace(/ +/g, " ");

test("the worked pixel shows real output", () => {
  const cwd = join(BINARY_DIR, "manual"), env = {...process.env, PATH: BINARY_DIR + delimiter + process.env.PATH};
  rmSync(cwd, {recursive: true, force: true});
  mkdirSync(cwd);
  writeFileSync(join(cwd, "pixel.json"), blocksOf("json")[0]);

  const sessions = blocksOf("console");
  assert.equal(sessions.length, 2);
  let printed = "";
  for (const line of sessions.flatMap((session) => session.split("\n"))) {
    if (line.startsWith("$ ")) printed = spawnSync(line.slice(2), {shell: true, cwd, env, encoding: "utf8"}).stdout;
    else assert.ok(printed.split("\n").map(withoutPadding).includes(withoutPadding(line)), `${line}\nis not in\n${printed}`);
  }
});
