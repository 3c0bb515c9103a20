// What the playground's tests do again and again.
import assert from "node:assert/strict";
import {readFileSync, writeFileSync} from "node:fs";

/** @typedef {import("../../pages/browser.js").User} User */

export const PAGE = process.env.SCONCE_PLAYGROUND ?? assert.fail("set SCONCE_PLAYGROUND to what scripts/playground prints");

/** @param {User} user */
export const settled = (user) =>
  user.page.locator("body:not(:has(#scenes[aria-busy=true], #text-panel[aria-busy=true])) #stage[aria-busy=false]").waitFor();

/** Waits for the bands and the verdict too. Their words move the buttons below them. @param {User} user */
export async function checked(user) {
  await settled(user);
  await user.page.locator("#panels:has(#bands[aria-busy=false]):not(:has(#verdict[aria-busy=true] *))").waitFor();
}

/** @param {User} user */
export async function start(user) {
  user.run("cp -r \"$SOURCE/scenes\" .");
  await user.open(PAGE);
  await user.sees("#title", "dungeon.json, 480 × 272");
  await settled(user);
}

/** Returns the name that the page gave it. @param {User} user @param {string} button @param {string} name */
export async function save(user, button, name) {
  await checked(user);
  const [download] = await Promise.all([user.page.waitForEvent("download"), user.press(button)]);
  await download.saveAs(user.path(name));
  return download.suggestedFilename();
}

/** @param {User} user */
export async function savedScene(user) {
  await save(user, "#save-scene", "scenes/saved.json");
  return JSON.parse(readFileSync(user.path("scenes/saved.json"), "utf8"));
}

/** @param {User} user @param {string} scene what follows "sconce render" */
export async function assertShows(user, scene) {
  await settled(user);
  const url = await user.page.locator("#picture").evaluate((canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());
  writeFileSync(user.path("shown.png"), url.split(",")[1], "base64");
  user.run(`sconce render ${scene} -o native.png && sconce compare native.png shown.png`);
}

/** Drops files or folders from disk, as the desktop does. @param {User} user @param {string[]} names */
export async function drop(user, ...names) {
  const browser = await user.page.context().newCDPSession(user.page);
  const data = {items: [], files: names.map((name) => user.path(name)), dragOperationsMask: 1};
  const send = (/** @type {"dragEnter" | "dragOver" | "drop"} */ type) => browser.send("Input.dispatchDragEvent", {type, x: 200, y: 200, data});
  await send("dragEnter");
  await send("dragOver");
  await user.page.locator("#drop").waitFor();
  await send("drop");
  await user.page.locator("#drop").waitFor({state: "hidden"});
  await settled(user);
}

/** @param {User} user @param {string} name of the handle @param {number} dx @param {number} dy in the frame's pixels */
export async function dragHandle(user, name, dx, dy) {
  await settled(user);
  const handle = user.page.getByRole("button", {name, exact: true});
  await handle.scrollIntoViewIfNeeded();
  const [box, picture] = [await handle.boundingBox(), await user.page.locator("#picture").boundingBox()];
  assert.ok(box && picture);
  const zoom = picture.width / Number(await user.page.locator("#picture").getAttribute("width"));
  const from = {x: box.x + box.width / 2, y: box.y + box.height / 2};
  await user.drag(from, {x: from.x + dx * zoom, y: from.y + dy * zoom});
}

/** @param {{lights: {name: string}[]}} scene @returns {any} */
export const heroOf = (scene) => scene.lights.find(({name}) => name === "hero");

/** Opens a scene that finds its pictures in scenes/art. @param {User} user @param {object} scene */
export async function openOwn(user, scene) {
  await start(user);
  writeFileSync(user.path("scenes/own.json"), JSON.stringify(scene));
  await user.page.setInputFiles("#files", user.path("scenes/own.json"));
  await user.sees("#title", "own.json");
  await settled(user);
}

/** @param {User} user @param {string} label in the menu of scenes */
export async function openFromMenu(user, label) {
  await settled(user);
  await user.page.selectOption("#scenes", {label});
  await settled(user);
}

/** @param {User} user */
export async function verdictOf(user) {
  await checked(user);
  return user.page.locator("#verdict").innerText();
}

/** @param {User} user */
export const warnsOfLeaving = (user) => user.page.evaluate(() => !dispatchEvent(new Event("beforeunload", {cancelable: true})));
