// Handles, fields and the keyboard.
import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {assertShows, dragHandle, drop, heroOf, openFromMenu, openOwn, save, savedScene, settled, start} from "./steps.js";

const LAYERED = {
  size: [64, 64], ambient: [0.2, 0.2, 0.3], buffers: {diffuse: "art/wall.png", emissive: {path: "art/window-light.png", flip_y: true}},
  layers: [{name: "<b>glass", diffuse: "art/wall-normals.png", light_only: true}, {name: "sheen", diffuse: "art/wall.png", shininess: "art/window-light.png"}],
  lights: [{name: "hero", position: [16, 44], radius: 10, matrix: [2, 0, 0, 1], offset: [2, 0], height: 9}, {direction: [1, 0], intensity: 0.4, shadow: 1, layers: ["main"]}],
  occluders: [{rect: [36, 10, 6, 6]}],
};

/** @param {import("../../pages/browser.js").PageTest} pageTest */
export function testEditing(pageTest) {
  pageTest("lights and occluders are dragged, and the scene is saved with its pictures", async (user) => {
    await start(user);
    await dragHandle(user, "hero", 40, -20);
    await dragHandle(user, "Radius of the chosen light", 30, 0);
    await user.press("#add-occluders");
    await user.press("#cast-shadows");
    await dragHandle(user, "occluder 0", 10, -40);
    const scene = await savedScene(user);
    assert.deepEqual([heroOf(scene).position, heroOf(scene).radius, scene.occluders[0].position], [[238, 66], 86, [250, 96]]);
    await assertShows(user, "scenes/saved.json");
    await save(user, "#save-picture", "final.png");
    await save(user, "#save-all", "all.zip");
    user.run("python3 -m zipfile --extract all.zip all && cmp final.png native.png && cmp all/dungeon.json scenes/saved.json && " +
      "sconce render all/dungeon.json --stage all -o again/ && diff -r again all/pictures");
  });

  pageTest("the keyboard moves, removes and undoes, under a turned camera with y up", async (user) => {
    await start(user);
    const lights = [{name: "hero", position: {keys: [[0, [0, 0]], [1, [5, 5]]]}, radius: 9}];
    const camera = {zoom: 2, rotation: 90, offset: [20, 20]};
    writeFileSync(user.path("a.json"), JSON.stringify({size: [40, 40], background: "#ffffff", y_up: true, camera, lights}));
    await user.page.setInputFiles("#files", user.path("a.json"));
    await user.sees("#title", "a.json");
    await settled(user);
    await user.page.getByRole("button", {name: "hero"}).focus();
    for (const key of ["Shift+ArrowRight", "ArrowUp", "Delete", "Control+z"]) {
      await user.page.keyboard.press(key);
      await settled(user);
    }
    assert.deepEqual(heroOf(await savedScene(user)).position.keys, [[0, [-0.5, 5]], [1, [4.5, 10]]]);
    assert.match(`${await user.page.getByRole("button", {name: "hero"}).getAttribute("style")}`, /left: 75%; top: 47.5%/);
    await user.press("#undo");
    await assertShows(user, "a.json");
    await user.press("#redo");
    await assertShows(user, "scenes/saved.json");
  }, ["desktop"]);

  pageTest("Tab leads from a light to its own falloff", async (user) => {
    await start(user);
    await user.page.getByRole("button", {name: "crystal"}).focus();
    for (let i = 0; i < 60 && !await user.page.locator("#falloff:focus").count(); i++) await user.page.keyboard.press("Tab");
    assert.equal(await user.page.locator("#things :checked").textContent(), "crystal");
    await user.page.keyboard.insertText("1.0 - d");
    assert.equal((await savedScene(user)).lights[11].falloff, "1.0 - d");
  }, ["desktop"]);

  pageTest("Down on a closed menu leads to the next entry", async (user) => {
    await start(user);
    /** @param {string} menu @param {number} times all before any is drawn, if the machine is slow */
    async function pressDown(menu, times) {
      await user.page.focus(menu);
      for (let i = 0; i < times; i++) await user.page.keyboard.press("ArrowDown");
      await settled(user);
    }
    const labels = await user.page.locator("#scenes option:not([value=''])").allTextContents();
    await pressDown("#scenes", 1);
    await pressDown("#scenes", 2);
    assert.ok((await user.page.innerText("#title")).startsWith(`${labels[3]}.json`), await user.page.innerText("#title"));
    await openFromMenu(user, "dungeon");
    await pressDown("#presets", 1);
    await pressDown("#presets", 2);
    assert.equal(await user.page.inputValue("#falloff"), "smoothstep(1.0, 0.0, d)");
    await pressDown("#format", 3);
    assert.equal((await savedScene(user)).light_buffer.format, "ideal");
  }, ["desktop"]);

  pageTest("no field keeps a value that was refused, or that another scene had", async (user) => {
    await start(user);
    await user.page.selectOption("#blend", "mix");
    await settled(user);
    await user.page.click("#dither");
    await user.sees("#message.bad", "dither");
    assert.equal(await user.page.isChecked("#dither"), false);
    await user.page.fill("#lights-radius", "77");
    await drop(user, "scenes/lantern.json", "scenes/art");
    assert.equal(await user.page.inputValue("#lights-radius"), "240");
  }, ["desktop"]);

  pageTest("each layer's stages show, and its ambient and its lights are edited", async (user) => {
    await openOwn(user, LAYERED);
    await user.press("#dismiss");
    await assertShows(user, "scenes/own.json");
    await user.page.selectOption("#layer", "<b>glass");
    await user.press("#view-light");
    await user.page.fill("#ambient", "#402010");
    await user.page.selectOption("#things", {label: "hero"});
    await user.page.selectOption("#blend", "mix");
    await user.page.fill("#lights-opacity", "0.5");
    await settled(user);
    await user.press(user.page.getByRole("checkbox", {name: "sheen"}));
    await dragHandle(user, "Radius of the chosen light", 8, 0);
    const hero = {...LAYERED.lights[0], radius: 14, blend: "mix", opacity: 0.5, layers: ["main", "<b>glass"]};
    assert.deepEqual(await savedScene(user),
      {...LAYERED, layers: [{...LAYERED.layers[0], ambient: "#402010"}, LAYERED.layers[1]], lights: [hero, LAYERED.lights[1]]});
    await assertShows(user, "scenes/saved.json --stage light --layer '<b>glass'");
    await save(user, "#save-picture", "light.png");
    await save(user, "#save-all", "all.zip");
    user.run("cmp light.png native.png && python3 -m zipfile --extract all.zip all && " +
      "sconce render all/own.json --stage all -o again/ && diff -r again all/pictures");
    await user.seesNoSidewaysScroll();
    await user.page.locator("#flatten").dispatchEvent("click");
    await user.sees("#title", "own-flat.json");
    await user.press("#view-final");
    await assertShows(user, "scenes/saved.json");
    await user.page.evaluate("scrollTo(0, 0)");
    await user.screenshot("layers");
    await user.press("#undo");
    await user.page.selectOption("#scenes", {label: "window"});
    await user.sees("#title", "window.json");
    assert.ok(await user.page.isHidden("#layer"));
  });

  pageTest("a sun is turned by its handle and by its field, under a turned camera with y up", async (user) => {
    const sun = {direction: [1, 0], rotation: 180, intensity: 0.5, shadow: 1};
    const camera = {rotation: 90, offset: [50, 50]};
    await openOwn(user, {size: [100, 100], background: "#ffffff", y_up: true, camera, lights: [sun], occluders: [{rect: [-5, -5, 10, 10]}]});
    assert.ok(await user.page.isHidden("#reach") && await user.page.isHidden("#lights-radius"));
    const style = () => user.page.getByRole("button", {name: "sun 0"}).getAttribute("style");
    assert.match(`${await style()}`, /left: 50%; top: 92%/);
    await dragHandle(user, "sun 0", -42, -42);
    assert.deepEqual((await savedScene(user)).lights, [{...sun, direction: [0, -1]}]);
    assert.match(`${await style()}`, /left: 8%; top: 50%/);
    assert.equal(await user.page.inputValue("#sun-direction"), "-90");
    await assertShows(user, "scenes/saved.json");
    const red = await user.page.locator("#picture").evaluate((canvas) =>
      [25, 75].map((x) => /** @type {HTMLCanvasElement} */ (canvas).getContext("2d")?.getImageData(x, 50, 1, 1).data[0]));
    assert.deepEqual(red, [128, 0]);
    await user.page.fill("#sun-direction", "30");
    await user.press("#add-sun");
    const {lights} = await savedScene(user);
    assert.deepEqual([lights[0].direction, lights[1].direction], [[0.866, 0.5], [0.8, -0.6]]);
    await assertShows(user, "scenes/saved.json");
  });

  pageTest("a falloff is edited, and a bad one keeps its text and the picture", async (user) => {
    await start(user);
    await user.page.fill("#falloff", "1.0 - d * d");
    assert.equal(heroOf(await savedScene(user)).falloff, "1.0 - d * d");
    await user.page.fill("#falloff", "1.0 - <b>");
    await user.sees("#message", /falloff: .*column 7/);
    assert.equal(await user.page.inputValue("#falloff"), "1.0 - <b>");
    await assertShows(user, "scenes/saved.json");
    await user.screenshot("bad falloff");
    await user.page.fill("#falloff", "1.0 - d");
    await user.page.locator("#message").waitFor({state: "hidden"});
  });

  pageTest("the format and the scale change the bands", async (user) => {
    await start(user);
    await user.page.selectOption("#format", "rgb565");
    await user.page.fill("#scale", "8");
    const flags = "scenes/dungeon.json --light-format rgb565 --light-scale 8";
    await assertShows(user, flags);
    await user.sees("#bands", JSON.parse(user.run(`sconce banding ${flags} --json --map map.png`)).advice);
    await user.press("#view-bands");
    await user.screenshot("bands");
    await save(user, "#save-picture", "bands.png");
    user.run("cmp bands.png map.png");
    await user.press("#bands-report");
    await user.page.frameLocator("#report-page").getByText("rgb565").first().waitFor();
  });

  pageTest("answers while a drawing takes minutes, and can leave it", async (user) => {
    await start(user);
    const lights = Array.from({length: 500}, (_, i) => ({position: [i, 1000], radius: 4000, falloff: "sin(cos(exp(d * angle)))"}));
    writeFileSync(user.path("slow.json"), JSON.stringify({size: [2000, 2000], light_buffer: {format: "ideal"}, lights}));
    await user.page.setInputFiles("#files", user.path("slow.json"));
    await user.page.fill("#lights-radius", "90");
    await user.page.locator("#undo:enabled").waitFor();
    assert.equal(await user.page.getAttribute("#scenes", "aria-busy"), "true");
    await user.page.selectOption("#scenes", {label: "window"});
    await user.sees("#title", "window.json");
  }, ["desktop"]);
}
