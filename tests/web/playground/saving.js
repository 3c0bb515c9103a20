// What is saved, and the warning about what is not.
import assert from "node:assert/strict";
import {assertShows, dragHandle, drop, heroOf, openFromMenu, save, savedScene, start, verdictOf, warnsOfLeaving} from "./steps.js";

/** @param {import("../../pages/browser.js").PageTest} pageTest */
export function testSaving(pageTest) {
  pageTest("a map's scene is saved with the pictures that it needs", async (user) => {
    await start(user);
    await drop(user, "scenes/crypt.tmx", "scenes/art");
    await user.page.locator(".handle.lights").first().focus();
    await user.page.keyboard.press("Shift+ArrowDown");
    assert.equal(await save(user, "#save-scene", "saved"), "crypt-flat.zip");
    user.run("python3 -m zipfile --extract saved out");
    await assertShows(user, "out/crypt-flat.json");
    user.run("sconce render scenes/crypt.tmx -o unmoved.png && sconce compare unmoved.png shown.png", 1);
  }, ["desktop"]);

  pageTest("the pictures are saved with their time, and open at it again", async (user) => {
    await start(user);
    await openFromMenu(user, "lantern");
    await user.page.fill("#time", "1.5");
    await save(user, "#save-all", "all.zip");
    user.run("python3 -m zipfile --extract all.zip all && sconce verify all/lantern.json all/pictures/*.final.png");
    assert.equal(await save(user, "#save-picture", "final.png"), "lantern@1.5.final.png");
    user.run("sconce render all/lantern.json --time 1.5 -o again.png && cmp again.png final.png && cmp again.png all/pictures/lantern@1.5.final.png");
    await openFromMenu(user, "window");
    await user.press("#undo");
    await assertShows(user, "scenes/lantern.json --time 1.5");
    await drop(user, "all");
    assert.match(await verdictOf(user), /Pass/);
    assert.equal(await user.page.inputValue("#time"), "1.5");
  }, ["desktop"]);

  pageTest("a zip has the capture where the command looks for it", async (user) => {
    await start(user);
    user.run("mkdir frame && cp -r scenes/art frame && cp scenes/flips.json frame/scene.json && sconce render frame -o shot.png");
    await drop(user, "frame", "shot.png");
    await save(user, "#save-all", "all.zip");
    user.run("python3 -m zipfile --extract all.zip all && sconce verify all/frame");
  }, ["desktop"]);

  pageTest("leaving is warned of while any scene has edits that are not saved", async (user) => {
    await start(user);
    assert.ok(!await warnsOfLeaving(user));
    await dragHandle(user, "hero", 20, 0);
    await openFromMenu(user, "window");
    await savedScene(user);
    await user.press("#undo");
    await user.sees("#title", "dungeon.json");
    assert.ok(await warnsOfLeaving(user));
    await user.press("#redo");
    await user.sees("#title", "window.json");
    assert.ok(await warnsOfLeaving(user));
    await openFromMenu(user, "dungeon.json (edited)");
    assert.deepEqual(heroOf(await savedScene(user)).position, [218, 86]);
    await user.sees("#message", "also needs art/tiles.png");
    assert.ok(!await warnsOfLeaving(user));
  }, ["desktop"]);
}
