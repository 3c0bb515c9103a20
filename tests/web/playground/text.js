// The scene's text, among the other ways to edit.
import assert from "node:assert/strict";
import {assertShows, checked, drop, heroOf, openFromMenu, savedScene, settled, start, verdictOf, warnsOfLeaving} from "./steps.js";

/** Changes a part of the text, and does not apply it. @param {import("../../pages/browser.js").User} user
 * @param {string | RegExp} part @param {string} replacement */
async function retype(user, part, replacement) {
  await checked(user);
  if (!await user.page.isVisible("#text")) await user.press("#text-panel summary");
  const typed = (await user.page.inputValue("#text")).replace(part, replacement);
  await user.page.fill("#text", typed);
  return typed;
}

/** @param {import("../../pages/browser.js").PageTest} pageTest */
export function testText(pageTest) {
  // Each half acts within one task, as a quick user on a busy machine may.
  pageTest("the scene's text is there once it shows, and what is typed during an apply stays", async (user) => {
    await start(user);
    const shown = await user.page.locator("#text").evaluate(async (box) => {
      box.closest("details")?.querySelector("summary")?.click();
      await Promise.resolve();
      return /** @type {HTMLTextAreaElement} */ (box).value;
    });
    assert.match(shown, /"hero"/);

    await user.page.fill("#text", "{\"size\": [8, 8]}");
    await user.page.locator("#text").evaluate((box) => {
      box.ownerDocument.getElementById("apply")?.click();
      Object.assign(box, {value: "{\"size\": [9, 9]}"}).dispatchEvent(new Event("input"));
    });
    await user.sees("#title", "8 × 8");
    assert.equal(await user.page.inputValue("#text"), "{\"size\": [9, 9]}");
    await user.press("#apply");
    await user.sees("#title", "9 × 9");
  }, ["desktop"]);

  pageTest("typed text and an edit by a button both count", async (user) => {
    await start(user);
    await retype(user, "\"hero\"", "\"heroine\"");
    await user.press("#add-lights");
    await settled(user);
    await user.press("#apply");
    const {lights} = await savedScene(user);
    assert.deepEqual([lights.length, lights[7].name], [28, "heroine"]);
  });

  pageTest("typed text is saved, and a field edits the light that was chosen before it", async (user) => {
    await start(user);
    await retype(user, "\"hero\"", "\"heroine\"");
    assert.equal((await savedScene(user)).lights[7].name, "heroine");
    await retype(user, /.*"guard room torch".*\n/, "");
    await user.page.fill("#lights-radius", "77");
    const {lights} = await savedScene(user);
    assert.deepEqual([lights.length, lights[6].name, lights[6].radius], [26, "heroine", 77]);
  }, ["desktop"]);

  pageTest("typed text stays with its scene", async (user) => {
    await start(user);
    const typed = await retype(user, "\"hero\"", "oops");
    await openFromMenu(user, "window");
    assert.doesNotMatch(await user.page.inputValue("#text"), /oops/);
    assert.ok(await warnsOfLeaving(user));
    await openFromMenu(user, "dungeon.json (edited)");
    assert.equal(await user.page.inputValue("#text"), typed);
    await user.press("#revert");
    assert.match(await user.page.inputValue("#text"), /"hero"/);
    assert.ok(!await warnsOfLeaving(user));
    await user.press("#undo");
    assert.equal(await user.page.inputValue("#text"), typed);
  }, ["desktop"]);

  pageTest("text with a mistake stops an edit and a save, and stays", async (user) => {
    await start(user);
    const typed = await retype(user, "\"hero\"", "oops");
    let downloads = 0;
    user.page.on("download", () => downloads++);
    for (const button of ["#add-lights", "#save-scene", "#save-all"]) {
      await checked(user);
      await user.press(button);
      await user.sees("#message.bad", /First mend the scene's text.*line \d+/);
      await user.press("#dismiss");
    }
    assert.deepEqual([await user.page.inputValue("#text"), downloads], [typed, 0]);
    await assertShows(user, "scenes/dungeon.json");
  });

  pageTest("a picture that typed text names can be dropped for it", async (user) => {
    await start(user);
    user.run("cp scenes/art/window-light.png scenes/glow.png");
    await retype(user, "\"hero\"", "\"hero\", \"image\": \"glow.png\"");
    await user.press("#apply");
    await user.sees("#text-message", "glow.png");
    await drop(user, "scenes/glow.png");
    assert.equal(await verdictOf(user), "");
    assert.equal(heroOf(await savedScene(user)).image, "glow.png");
    await assertShows(user, "scenes/saved.json");
  }, ["desktop"]);
}
