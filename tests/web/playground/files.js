// What is dropped or picked.
import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {assertShows, dragHandle, drop, openFromMenu, PAGE, savedScene, start, verdictOf} from "./steps.js";

/** @param {import("../../pages/browser.js").PageTest} pageTest */
export function testFiles(pageTest) {
  pageTest("takes a folder, loose files, a map, and a capture beside its scene", async (user) => {
    await start(user);
    user.run("mkdir export && cp scenes/art/tiles.png . && sconce render scenes/dungeon.json --stage diffuse -o export/diffuse.png");
    const lights = [{position: [100, 100], radius: 90}];
    writeFileSync(user.path("export/scene.json"), JSON.stringify({size: [480, 272], buffers: {diffuse: "diffuse.png"}, lights}));
    user.run("sconce render export/scene.json -o export/capture.png");
    await drop(user, "export");
    await user.sees("#verdict", "Pass");
    await assertShows(user, "export/scene.json");

    user.run("cp -r export cave && sconce render cave --light-scale 64 -o cave/capture.png && tar -cf frame.tar cave && head -c 3000 frame.tar >cut.tar");
    await drop(user, "frame.tar");
    await user.sees("#verdict", "Fail");
    await assertShows(user, "frame.tar");
    await drop(user, "cut.tar");
    await user.sees("#message", "cut.tar is damaged or cut short");

    user.run("cp -r export refused && echo 'a light is in Mask mode' >refused/scene.json.refused");
    await drop(user, "refused");
    await user.sees("#message", "a light is in Mask mode");

    await drop(user, "scenes/flips.json");
    await user.sees("#message", "flips.json needs art/tiles.png. Add that file");
    await drop(user, "tiles.png");
    await user.sees("#title", "flips.json");
    await assertShows(user, "scenes/flips.json");

    await drop(user, "scenes/maps/dungeon.tmx", "scenes/art/tiles.tsx", "tiles.png");
    await user.sees("#title", "dungeon-flat.json");
    await assertShows(user, "scenes/maps/dungeon.tmx");
    await drop(user, "export/capture.png");
    await user.sees("#verdict", "Fail");
  }, ["desktop"]);

  pageTest("takes a folder in a browser with no file handles, when it is served", async (user) => {
    user.run("cp -r \"$SOURCE/scenes\" .");
    await user.page.route("http://127.0.0.1/", (route) => route.fulfill({path: PAGE}));
    await user.page.addInitScript("delete DataTransferItem.prototype.getAsFileSystemHandle");
    await user.page.goto("http://127.0.0.1/");
    await user.sees("#title", "dungeon.json");
    await drop(user, "scenes");
    await user.sees("#title", "alpha.json");
    await user.page.selectOption("#scenes", {label: "scenes/camera.json"});
    await assertShows(user, "scenes/camera.json");
  }, ["desktop"]);

  pageTest("a map that was dropped alone takes its tiles afterwards, and keeps its edits", async (user) => {
    await start(user);
    user.run("mkdir -p new/art && cp scenes/crypt.tmx new && cp scenes/art/tiles.tsx new/art && cp scenes/art/tiles-normals.png new/art/tiles.png");
    await drop(user, "new/crypt.tmx");
    await user.sees("#title", "crypt-flat.json");
    await assertShows(user, "scenes/crypt.tmx");
    await user.press("#add-occluders");
    await drop(user, "new/art/tiles.png");
    assert.equal(await verdictOf(user), "");
    await assertShows(user, "new/crypt.tmx");
    await user.sees("#things", "occluder 0");
    await user.press("#undo");
    await assertShows(user, "scenes/crypt.tmx");
  }, ["desktop"]);

  pageTest("all the missing files are named at once, and may come in any order", async (user) => {
    await start(user);
    const diffuse = [{type: "sprite", image: "own/a.png", position: [0, 0]}, {type: "tiled", map: "own/level.tmx"}];
    writeFileSync(user.path("own.json"), JSON.stringify({size: [64, 64], meta: "not.png", diffuse, lights: [{position: [9, 9], radius: 30, image: "own/b.png"}]}));
    user.run("mkdir -p own/art && cp scenes/art/hall.png own/a.png && cp scenes/art/window-light.png own/b.png && " +
      "cp scenes/crypt.tmx own/level.tmx && cp scenes/art/tiles.* own/art");
    await drop(user, "own.json");
    assert.match(await user.page.innerText("#message"), /own.json needs own\/a.png, own\/level.tmx and own\/b.png. Add those files/);
    for (const [name, needs] of [["b.png", "own/a.png and own/level.tmx."], ["level.tmx", "own/a.png and own/art/tiles.tsx."],
      ["art/tiles.tsx", "own/a.png and own/art/tiles.png."], ["art/tiles.png", "own/a.png."]]) {
      await drop(user, `own/${name}`);
      await user.sees("#message", `needs ${needs}`);
    }
    await drop(user, "own/a.png");
    await assertShows(user, "own.json");
  }, ["desktop"]);

  pageTest("a file that is cut off, or is no picture, changes nothing", async (user) => {
    await start(user);
    user.run("sconce render scenes/flips.json -o shot.png && head -c 200 scenes/flips.json >cut.json && echo words >text.png && " +
      "head -c 300 shot.png >cut.png && mkdir bad && head -c 300 scenes/art/tiles.png >bad/tiles.png && : >empty.json && echo {} >other.json");
    await drop(user, "scenes/flips.json", "scenes/camera.json", "scenes/art/tiles.png");
    await openFromMenu(user, "flips.json");
    await drop(user, "shot.png");
    const state = async () => [await verdictOf(user), await user.page.innerHTML("#scenes"), await user.page.innerText("#title")];
    const before = await state();
    assert.match(before[0], /Pass/);
    for (const name of ["cut.json", "text.png", "cut.png", "bad/tiles.png", "empty.json", "other.json"]) {
      await drop(user, name);
      assert.deepEqual(await state(), before);
      await user.sees("#message.bad", name.replace("bad/", ""));
    }
    await assertShows(user, "scenes/flips.json");
    await user.press("#undo");
    assert.equal(await verdictOf(user), "");
  }, ["desktop"]);

  pageTest("a bad file shows its message, and the edits stay", async (user) => {
    await start(user);
    await dragHandle(user, "hero", 20, 0);
    const edited = await savedScene(user);
    user.run("echo '{\"size\": [8, 8],\n\"<b>\": 1}' >typo.json && echo '{' >cut.json && echo x >notes.txt && echo x >tiles.png");
    for (const [name, message] of [["typo.json", "<b>"], ["cut.json", "line 2"], ["notes.txt", "Expected a scene"], ["tiles.png", "PNG"]]) {
      await user.page.setInputFiles("#files", user.path(name));
      await user.sees("#message.bad", message);
    }
    await user.seesNoSidewaysScroll();
    await user.press("#dismiss");
    await user.press("#text-panel summary");
    await user.page.fill("#text", "{\"size\": [8, 8],\n oops}");
    await user.press("#apply");
    await user.sees("#text-message", "line 2");
    await assertShows(user, "scenes/saved.json");
    await user.page.fill("#text", "{\"size\": [8, 8]}");
    await user.press("#apply");
    await user.sees("#title", "8 × 8");
    await user.press("#undo");
    assert.deepEqual(await savedScene(user), edited);
  });
}
