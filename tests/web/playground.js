// The playground, from disk. What it shows and saves is held to the native command.
import assert from "node:assert/strict";
import {readFileSync, writeFileSync} from "node:fs";
import {inChromium} from "../pages/browser.js";

/** @typedef {import("../pages/browser.js").User} User */

const PAGE = process.env.SCONCE_PLAYGROUND ?? assert.fail("set SCONCE_PLAYGROUND to what scripts/playground prints");

/** @param {User} user */
const settled = (user) => user.page.locator("body:not(:has(#scenes[aria-busy=true])) #stage[aria-busy=false]").waitFor();

/** @param {User} user */
async function start(user) {
  user.run("cp -r \"$SOURCE/scenes\" .");
  await user.open(PAGE);
  await user.sees("#title", "dungeon.json, 480 × 272");
  await settled(user);
}

/** @param {User} user @param {string} button @param {string} name */
async function save(user, button, name) {
  await settled(user);
  await user.page.locator("#bands[aria-busy=false]").waitFor(); // their words move the buttons below
  const [download] = await Promise.all([user.page.waitForEvent("download"), user.press(button)]);
  await download.saveAs(user.path(name));
}

/** @param {User} user */
async function savedScene(user) {
  await save(user, "#save-scene", "scenes/saved.json");
  return JSON.parse(readFileSync(user.path("scenes/saved.json"), "utf8"));
}

/** @param {User} user @param {string} scene what follows "sconce render" */
async function assertShows(user, scene) {
  await settled(user);
  const url = await user.page.locator("#picture").evaluate((canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());
  writeFileSync(user.path("shown.png"), url.split(",")[1], "base64");
  user.run(`sconce render ${scene} -o native.png && sconce compare native.png shown.png`);
}

/** Drops files or folders from disk, as the desktop does. @param {User} user @param {string[]} names */
async function drop(user, ...names) {
  const browser = await user.page.context().newCDPSession(user.page);
  const data = {items: [], files: names.map((name) => user.path(name)), dragOperationsMask: 1};
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await browser.send("Input.dispatchDragEvent", {type, x: 200, y: 200, data});
  }
}

/** @param {User} user @param {string} name of the handle @param {number} dx @param {number} dy in the frame's pixels */
async function dragHandle(user, name, dx, dy) {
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
const heroOf = (scene) => scene.lights.find(({name}) => name === "hero");

const LAYERED = {
  size: [64, 64], ambient: [0.2, 0.2, 0.3], buffers: {diffuse: "art/wall.png", emissive: {path: "art/window-light.png", flip_y: true}},
  layers: [{name: "<b>glass", diffuse: "art/wall-normals.png", light_only: true}, {name: "sheen", diffuse: "art/wall.png", shininess: "art/window-light.png"}],
  lights: [{name: "hero", position: [16, 44], radius: 10, matrix: [2, 0, 0, 1], offset: [2, 0], height: 9}, {direction: [1, 0], intensity: 0.4, shadow: 1, layers: ["main"]}],
  occluders: [{rect: [36, 10, 6, 6]}],
};

/** Opens a scene that finds its pictures in scenes/art. @param {User} user @param {object} scene */
async function openOwn(user, scene) {
  await start(user);
  writeFileSync(user.path("scenes/own.json"), JSON.stringify(scene));
  await user.page.setInputFiles("#files", user.path("scenes/own.json"));
  await user.sees("#title", "own.json");
  await settled(user);
}

inChromium("the playground", (pageTest) => {
  pageTest("opens on the dungeon, with its stages, and shadows one press away", async (user) => {
    await start(user);
    await assertShows(user, "scenes/dungeon.json");
    await user.sees("#bands", "codes a step");
    await user.seesNoSidewaysScroll();
    await user.screenshot("opening");
    for (const stage of ["diffuse", "light", "final"]) {
      await user.press(`#view-${stage}`);
      await assertShows(user, `scenes/dungeon.json --stage ${stage}`);
    }
    await user.press("#shadows-example");
    await user.sees("#title", "lantern.json");
    await assertShows(user, "scenes/lantern.json");
  });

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

  pageTest("a capture gets its verdict and report, and is judged again after an edit", async (user) => {
    await start(user);
    user.run("sed '/\"hero\"/d' scenes/dungeon.json >scenes/port.json && sconce render scenes/port.json -o shot.png");
    await user.page.setInputFiles("#capture", user.path("shot.png"));
    await user.sees("#verdict", "Fail: missing-light");
    await user.screenshot("verdict");
    await user.press("#verdict-report");
    await user.page.frameLocator("#report-page").getByText("lights[7] hero").waitFor();
    await user.screenshot("report");
    await save(user, "#save-report", "report.html");
    assert.match(readFileSync(user.path("report.html"), "utf8"), /missing-light/);
    await user.press("#close-report");
    await user.press("#remove");
    await user.sees("#verdict", "Pass: tight");
    await user.sees("#verdict", "% of the lit pixels were judged");
  });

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
    await user.sees("#message", /art\/tiles\.png: .*Add that file/);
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

  pageTest("every example opens, and flattens to the same picture", async (user) => {
    await start(user);
    for (const name of (await user.page.locator("#scenes option").allTextContents()).slice(1)) {
      await user.page.selectOption("#scenes", {label: name});
      await assertShows(user, `scenes/${name}.*`);
      await user.page.locator("#flatten").dispatchEvent("click");
      await user.sees("#title", "-flat.json");
      await assertShows(user, `scenes/${name}.*`);
    }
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
    assert.deepEqual(await savedScene(user), edited);
    await user.page.fill("#text", "{\"size\": [8, 8]}");
    await user.press("#apply");
    await user.sees("#title", "8 × 8");
    await user.press("#undo");
    assert.deepEqual(await savedScene(user), edited);
  });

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
});
