// The page of a scene's banding.
import assert from "node:assert/strict";
import {readFileSync, writeFileSync} from "node:fs";
import {inEachBrowser} from "./browser.js";

/** @typedef {import("./browser.js").User} User */

const NAME = "a_light_with_a_very_long_name_that_has_nowhere_to_break_at_all";

/** @param {User} user @param {object} [changes] */
async function openSoftLight(user, changes = {}) {
  const lights = [{position: [100, 60], radius: 100, intensity: 0.3, name: NAME}];
  const scene = {size: [200, 120], background: "#ffffff", lights, ...changes};
  writeFileSync(user.path("a.json"), JSON.stringify(scene));
  user.run("sconce banding a.json --report r.html");
  await user.open("r.html");
}

/** The left side has the very pixels that `sconce render` gives with these flags.
 * @param {User} user @param {string} flags @param {string} [side] the other side's id */
async function seesRendered(user, flags, side = "#quantised") {
  user.run(`sconce render a.json ${flags} -o expected.png`);
  const expected = `data:image/png;base64,${readFileSync(user.path("expected.png"), "base64")}`;
  const shown = String(await user.page.locator(side).getAttribute("src"));
  const [a, b] = await user.page.evaluate((urls) => Promise.all(urls.map(async (url) => {
    const image = new Image();
    image.src = url;
    await image.decode();
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [image.width, image.height];
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    return canvas.toDataURL();
  })), [expected, shown]);
  assert.ok(a === b, `it should show the picture of "${flags}"`);
}

inEachBrowser("the banding page", (pageTest) => {
  pageTest("fits the screen", async (user) => {
    await openSoftLight(user);
    await user.sees("#advice", "Use scale 1");
    await user.page.locator("#sweep").scrollIntoViewIfNeeded();
    assert.ok(await user.page.locator(".scrolls").evaluate((box) => box.scrollWidth <= box.clientWidth));
    await user.seesItFit("banding");
  });

  pageTest("has the scene's own buffer, at a scale that the sweep does not try", async (user) => {
    await openSoftLight(user, {light_buffer: {scale: 5}});
    await user.sees("#sweep tr:has(.own) th", "x5");
    await user.sees("#trade text", "x5");
    await user.press(user.page.getByLabel("Show rgb8 at scale 8,"));
    await user.press("#sweep .own button");
    await user.sees("#buffer", "rgb8 at scale 5: step 5");
  }, ["desktop"]);

  pageTest("says whether the limits that were given hold", async (user) => {
    await openSoftLight(user);
    assert.equal(await user.page.locator("#outcome").textContent(), "");
    user.run("sconce banding a.json --max-step 4 --report r.html");
    await user.open("r.html");
    await user.sees("#outcome .good", "Pass");
    const said = user.run("sconce banding a.json --light-scale 0.2 --max-step 0 --max-clipped 0 --report r.html", 1);
    await user.open("r.html");
    const failures = [...said.matchAll(/^FAIL: (.*)$/gm)].map(([, failure]) => `Fail: ${failure}.`);
    assert.match(`${failures}`, /--max-clipped/);
    assert.deepEqual(await user.page.locator("#outcome .bad").allTextContents(), failures);
    user.run("sconce banding a.json --max-step 3 --report r.html", 1);
    await user.open("r.html");
    await user.sees("#outcome .bad", "a step of 4 is past --max-step 3");
    await user.sees("#typed", "--max-step 3");
  }, ["desktop"]);

  pageTest("shows another buffer from its sweep", async (user) => {
    await openSoftLight(user);
    await seesRendered(user, "");
    await user.press(user.page.getByLabel("Show rgb565 at scale 2,"));
    await user.sees("#buffer", "rgb565 at scale 2: step 17");
    await seesRendered(user, "--light-format rgb565 --light-scale 2");
    const box = await user.page.locator("#pair").boundingBox();
    assert.ok(box && box.y >= 0 && box.y < 300, "the picture should be in view");
  });

  pageTest("works by keyboard", async (user) => {
    await openSoftLight(user);
    const {keyboard} = user.page;
    await user.page.getByLabel("Show rgb8 at scale 8,").focus();
    await keyboard.press("Enter");
    await seesRendered(user, "--light-scale 8");
    await keyboard.press("ArrowDown");
    await user.sees("#buffer", "rgb8 at scale 12: step 12");
    await keyboard.press("Home");
    await keyboard.press("Tab");
    await keyboard.press("Space");
    await user.sees("#buffer", "rgb8 at scale 4, dithered");
    for (let i = 0; i < 3; i++) await keyboard.press("Tab");
    await keyboard.press("End");
    await user.sees("#close-up text", /^200$/);
  });

  pageTest("has controls that match the picture after Back", async (user) => {
    await openSoftLight(user);
    const {page} = user;
    await user.press("#dither");
    await page.selectOption("#gain", "4");
    await page.selectOption("#trial", {label: "rgb8 at scale 8"});
    await user.press("#split", {x: 5, y: 5});
    writeFileSync(user.path("other.html"), "<p>elsewhere</p>");
    await user.open("other.html");
    await page.goBack();
    const style = (/** @type {string} */ id) => page.locator(id).getAttribute("style");
    await user.sees("#buffer", await page.locator("#trial option:checked").innerText());
    assert.equal(await style("#pair"), `filter: brightness(${await page.inputValue("#gain")});`);
    assert.equal(await style("#divider"), `left: ${await page.inputValue("#split")}%;`);
  });

  pageTest("shows a buffer that is too small beside light of full size", async (user) => {
    await openSoftLight(user, {light_buffer: {size: [2, 2]}});
    await user.sees("#buffer", "too small");
    const scene = JSON.parse(readFileSync(user.path("a.json"), "utf8"));
    writeFileSync(user.path("a.json"), JSON.stringify({...scene, light_buffer: {format: "ideal"}}));
    await seesRendered(user, "", "#ideal");
  }, ["desktop"]);

  pageTest("names the sun and the layer that it measured", async (user) => {
    user.run("cp \"$SOURCE/scenes/art/wall.png\" .");
    const layers = [{name: "<b>wall", diffuse: "wall.png"}], lights = [{direction: [1, 1], name: "dusk"}];
    await openSoftLight(user, {size: [64, 64], background: "#000000", layers, lights});
    await user.sees("#line", 'under the sun lights[0] "dusk"');
    await user.sees("tr", /layer\s*<b>wall/);
  }, ["desktop"]);

  pageTest("offers a large frame's own scales, and no dithering under max", async (user) => {
    await openSoftLight(user, {size: [800, 300], light_buffer: {blend: "max"}});
    assert.equal(await user.page.locator("#trial option").count(), 8);
    assert.ok(await user.page.isDisabled("#dither"));
  }, ["desktop"]);
});
