// Plays an example in Chromium, and saves its trials as the other engines' examples do themselves.
import assert from "node:assert/strict";
import {cpSync, mkdirSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {launchChromium, SOURCE_DIR} from "../pages/browser.js";
import {judge, run, setUp} from "./trials.js";

const ORIGIN = "http://127.0.0.1"; // never reached: the test answers each request itself

/** Runs in the page. */
async function runTrials() {
  const game = await Reflect.get(window, "playing");
  const {TRIALS, runTrial} = await import(new URL("trials.js", location.href).href);
  /** @type {Record<string, Record<string, string>>} */
  const saved = {};
  const log = [];
  for (const name of Object.keys(TRIALS)) {
    const trial = runTrial(game, name), before = trial.observe();
    try {
      saved[name] = trial.save().files;
    } catch (error) {
      log.push(`refused ${name}: ${error}`);
    }
    if (trial.observe() !== before) log.push(`disturbed ${name}`);
  }
  return {saved, log: log.join("\n")};
}

/** A click on the game downloads a frame, which is unpacked as "clicked".
 * @param {import("playwright-core").Page} page @param {string} frames */
async function saveByClick(page, frames) {
  await page.evaluate(() => Reflect.get(window, "playing").then(() => {}));
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("canvas")]);
  const unpacked = run(["tar", "-xf", await download.path(), "-C", frames, "--transform", "s/^frame/clicked/"]);
  assert.equal(unpacked.status, 0, unpacked.log);
}

/** @param {import("node:test").TestContext} suite @param {string} engine
 * @param {string} library its file in node_modules @param {import("./trials.js").Expected} expected */
export async function judgeInBrowser(suite, engine, library, expected) {
  const {game, frames} = setUp(engine);
  cpSync(join(SOURCE_DIR, "tests/node_modules", library), join(game, "engine.js"));
  const browser = await launchChromium();
  let result;
  try {
    const page = await browser.newPage({viewport: {width: 320, height: 240}});
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => console.error(error));
    await page.context().route(`${ORIGIN}/**`, (route) =>
      route.fulfill({path: join(game, new URL(route.request().url()).pathname)}));
    await page.goto(`${ORIGIN}/index.html`);
    await saveByClick(page, frames);
    result = await page.evaluate(runTrials);
  } finally {
    await browser.close();
  }
  for (const [trial, files] of Object.entries(result.saved)) {
    mkdirSync(join(frames, trial));
    for (const [name, base64] of Object.entries(files)) writeFileSync(join(frames, trial, name), base64, "base64");
  }
  await judge(suite, frames, result.log, {...expected, passes: ["clicked", ...expected.passes]});
}
