// Plays an example in Chromium, and saves its trials as the other engines' examples do themselves.
import assert from "node:assert/strict";
import {cpSync, mkdirSync, renameSync, rmSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {pathToFileURL} from "node:url";
import {launchChromium, SOURCE_DIR} from "../pages/browser.js";
import {assertVerifyRefuses, judgeFolders} from "./folders.js";
import {judge, run, sceneIn, sconce, setUp, verify} from "./trials.js";

const ORIGIN = "http://127.0.0.1"; // never reached: the test answers each request itself

/** Runs in the page. */
async function runTrials() {
  const game = await Reflect.get(window, "playing");
  const {TRIALS, runTrial} = await import(new URL("trials.js", location.href).href);
  /** @type {Record<string, {files: Record<string, string>, warnings: string[]} | {refusal: string}>} */
  const saved = {};
  const log = [];
  for (const name of Object.keys(TRIALS)) {
    const trial = runTrial(game, name), before = trial.observe();
    try {
      saved[name] = trial.save();
    } catch (error) {
      saved[name] = {refusal: `${error}`};
      log.push(`refused ${name}: ${error}`);
    }
    if (trial.observe() !== before) log.push(`disturbed ${name}`);
  }
  return {saved, log: log.join("\n")};
}

/** Unpacks the tar that a click on the game downloads, which must fare as its folder does.
 * @param {import("playwright-core").Page} page @param {string} parent */
async function saveByClick(page, parent) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("canvas")]);
  assert.equal(download.suggestedFilename(), "frame.tar");
  const archive = join(parent, "frame (1).tar");
  await download.saveAs(archive);
  const unpacked = run(["tar", "-xf", archive, "-C", parent]);
  assert.equal(unpacked.status, 0, unpacked.log);
  assert.equal(sconce("verify", archive).status, sconce("verify", join(parent, "frame")).status);
  return join(parent, "frame");
}

/** Unpacks a frame, a refusal and a frame again in one place, and keeps the last as "clicked".
 * @param {import("playwright-core").Page} page @param {string} frames */
async function checkDownloads(page, frames) {
  const downloads = `${frames}-downloaded`;
  mkdirSync(downloads);
  await page.evaluate(() => Reflect.get(window, "playing").then(() => {}));
  await saveByClick(page, downloads);

  const working = await page.evaluateHandle(() => HTMLCanvasElement.prototype.toDataURL);
  await page.evaluate(() => {
    HTMLCanvasElement.prototype.toDataURL = () => {
      throw new Error("a planted failure");
    };
  });
  assertVerifyRefuses(await saveByClick(page, downloads), /a planted failure/);
  await page.evaluate((original) => void (HTMLCanvasElement.prototype.toDataURL = original), working);
  renameSync(await saveByClick(page, downloads), join(frames, "clicked"));
}

/** A pass must rest on the lights. So the capture fails a scene whose lights are a tenth weaker, and
 * one that has a light more. @param {string} folder */
function assertPassIsSharp(folder) {
  const scene = sceneIn(folder), edited = join(folder, "edited.json");
  /** @type {{intensity?: number, opacity?: number, position: number[]}[]} */
  const lights = scene.lights;
  const weaker = lights.map((light) => ({...light, ...(light.opacity ? {opacity: light.opacity / 1.1} : {intensity: (light.intensity ?? 1) / 1.1})}));
  for (const wrong of [weaker, [...lights, {...lights[1], position: [128, 60]}]]) {
    writeFileSync(edited, JSON.stringify({...scene, lights: wrong}));
    const verdict = verify(edited, join(folder, "capture.png"));
    rmSync(edited);
    assert.ok(!verdict.pass && !verdict.inconclusive, verdict.log);
  }
}

/** Returns the folder of the frames.
 * @param {import("node:test").TestContext} suite @param {string} engine @param {string} library its file in node_modules
 * @param {import("./trials.js").Expected & {sharp: string[]}} expected `sharp` has passes whose lights are then made wrong */
export async function judgeInBrowser(suite, engine, library, expected) {
  const {game, frames} = setUp(engine, library.split("/")[0]);
  cpSync(join(SOURCE_DIR, "tests/node_modules", library), join(game, "engine.js"));
  const browser = await launchChromium();
  let result;
  try {
    const page = await browser.newPage({viewport: {width: 320, height: 240}});
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => error.message.includes("planted") || console.error(error));
    await page.context().route(`${ORIGIN}/**`, (route) =>
      route.fulfill({path: join(game, new URL(route.request().url()).pathname)}));
    await page.goto(`${ORIGIN}/index.html`);
    await checkDownloads(page, frames);
    result = await page.evaluate(runTrials);
  } finally {
    await browser.close();
  }
  assert.equal(sconce("engine", "node", "-o", game).status, 0);
  /** @type {typeof import("../../src/engines/sconce-node.mjs")} */
  const {saveExport} = await import(pathToFileURL(join(game, "sconce-node.mjs")).href);
  const {saved, log} = result;
  /** @param {string} parent @param {string[]} trials */
  const save = (parent, trials) => Promise.allSettled(trials.map((trial) => saveExport(join(parent, trial), async () => {
    const outcome = saved[trial];
    if ("refusal" in outcome) throw new Error(outcome.refusal);
    return outcome;
  })));
  await save(frames, Object.keys(saved));
  await judge(suite, frames, log, {...expected, passes: ["clicked", ...expected.passes]});
  await suite.test("the view leads from the game's world to the frame", () => assert.deepEqual(
    sceneIn(join(frames, "correct")).meta.view.map((/** @type {number} */ part) => part + 0), [1.25, 0, 0, 1.25, -59.5, -57.5]));
  for (const name of expected.sharp) await suite.test(`${name} fails with other lights`, () => assertPassIsSharp(join(frames, name)));
  await judgeFolders(suite, engine, frames, expected, save);
  await suite.test("an export that hangs leaves no frame to pass", () => {
    const folder = `${frames}-hung`;
    cpSync(join(frames, "correct"), folder, {recursive: true});
    saveExport(folder, () => new Promise(() => {}));
    assertVerifyRefuses(folder, /it did not finish/);
  });
  return frames;
}
