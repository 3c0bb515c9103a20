// The page of one verdict, and the index of a folder run.
import assert from "node:assert/strict";
import {readFileSync, writeFileSync} from "node:fs";
import {inEachBrowser} from "./browser.js";

/** @typedef {import("./browser.js").User} User */

// A light of 1 at the centre of (20, 10) stores 64, and lights 200 as 201.
const LIGHTS = [{position: [4, 4], radius: 4}, {position: [20.5, 10.5], radius: 9, name: "</script><b>x"}];
const SCENE = {size: [40, 20], background: "#c8c8c8", lights: LIGHTS};

/** Saves the scene, right.png, and wrong.png, which lacks a light. @param {User} user */
function prepare(user) {
  writeFileSync(user.path("a.json"), JSON.stringify(SCENE));
  writeFileSync(user.path("b.json"), JSON.stringify({...SCENE, lights: LIGHTS.slice(0, 1)}));
  user.run("sconce render a.json -o right.png && sconce render b.json -o wrong.png");
}

/** @param {User} user */
async function openMissingLight(user) {
  prepare(user);
  user.run("sconce verify a.json wrong.png --report r.html", 1);
  await user.open("r.html");
  await user.sees("#where", "Pixel (20, 10)");
}

/** Saves a flat grey a.json, and b.png, which is brighter in a dot or a line.
 * @param {User} user @param {number[]} size @param {number[]} position */
function saveWithDot(user, size, position, scale = [1, 1]) {
  const plain = {size, background: "#808080", ambient: [1, 1, 1]};
  writeFileSync(user.path("dot.json"), JSON.stringify({...plain, size: [1, 1], background: "#a0a0a0"}));
  writeFileSync(user.path("a.json"), JSON.stringify(plain));
  writeFileSync(user.path("b.json"), JSON.stringify({...plain, diffuse: [{type: "sprite", image: "dot.png", position, scale}]}));
  user.run("sconce render dot.json -o dot.png && sconce render b.json -o b.png");
}

/** @param {User} user @param {string} selector */
async function boxOf(user, selector) {
  const box = await user.page.locator(selector).first().boundingBox();
  assert.ok(box, `${selector} does not show`);
  return box;
}

/** @param {User} user @param {string} selector */
async function assertInView(user, selector) {
  const box = await boxOf(user, selector);
  assert.ok(box.y >= 0 && box.y + box.height <= Number(user.page.viewportSize()?.height) + 1, `${selector} is out of view`);
}

/** How many of the pixels that the screen shows of an element have a colour.
 * @param {User} user @param {string} selector @param {number[]} color */
async function countOnScreen(user, selector, color) {
  const png = await user.page.locator(selector).screenshot({scale: "css"});
  return user.page.evaluate(async ({bytes, wanted}) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(image.width, image.height).getContext("2d"));
    context.drawImage(image, 0, 0);
    const {data} = context.getImageData(0, 0, image.width, image.height);
    return data.filter((_, i) => i % 4 === 0 && wanted.every((value, c) => data[i + c] === value)).length;
  }, {bytes: [...png], wanted: color});
}

inEachBrowser("verify's pages", (pageTest) => {
  pageTest("names the layer whose stage was judged", async (user) => {
    user.run("s=\"$SOURCE/tests/gpu/scenes/layers.json\"; sconce render \"$s\" --stage light --layer blue -o a.png && " +
      "sconce verify \"$s\" a.png --stage light --layer blue --report r.html");
    await user.open("r.html");
    await user.sees("#facts", "the light stage of the layer blue");
  }, ["desktop"]);

  pageTest("marks a sun among the lights that it names", async (user) => {
    prepare(user);
    writeFileSync(user.path("sun.json"), JSON.stringify({...SCENE, lights: [...LIGHTS, {direction: [1, 2], intensity: 0.3, name: "dusk"}]}));
    user.run("sconce verify sun.json right.png --report r.html", 1);
    await user.open("r.html");
    await user.sees("#facts", "lights[2] dusk, a sun with the direction (1, 2)");
  }, ["desktop"]);

  pageTest("the page gives the verdict and keeps names as text", async (user) => {
    await openMissingLight(user);
    await user.sees("h1", "Fail: missing-light");
    await user.sees("#facts", "lights[1] </script><b>x at (20.5, 10.5)");
    await user.sees("#values tr", "Reference201201201");
    await user.sees("#values .bad", /^0$/);
    await user.seesItFit("verify");
  });

  pageTest("the page has every line of the terminal's, the time and the flags", async (user) => {
    prepare(user);
    user.run("cp wrong.png 'a@1.5.png' && sconce render a.json --stage diffuse -o art.png");
    /** @type {[string, number][]} */
    const runs = [["--captured-diffuse --ignore 0,0,2,2 a.json right.png", 0], ["--flip-y --diffuse art.png a.json right.png", 1],
      ["--shadow-margin 2 a.json a@1.5.png", 1]];
    for (const [words, status] of runs) {
      const lines = user.run(`sconce verify --report r.html ${words} 2>&1`, status).trim().split("\n");
      await user.open("r.html");
      for (const line of lines) await user.sees("#facts", line.replace(/^(sconce: warning:|pass|FAIL| *[a-zA-Z ]+[:,])? */, ""));
      await user.sees("#typed", `sconce verify --report r.html ${words}`);
    }
    await user.sees("#facts", "by up to 197 at (20, 10)");
    await user.sees("#facts", "a.json, at the time 1.5");
  }, ["desktop"]);

  pageTest("at any width, the three pictures go to the same worst pixel, and its values fit", async (user) => {
    saveWithDot(user, [600, 400], [450, 300]);
    user.run("sconce verify a.json b.png --report r.html", 1);
    await user.open("r.html");
    await user.sees("#where", "Pixel (450, 300)");
    await user.resize(1);
    for (const width of [800, 700, 960, 360]) {
      await user.resize(width);
      await user.press("#to-worst");
      // The views follow each other's scroll events, which come with the next frame.
      await user.resize(width);
      for (const view of ["#reference", "#capture", "#outside"]) {
        const [whole, mark] = [await boxOf(user, view), await boxOf(user, `${view} .mark`)];
        assert.ok(Math.abs(mark.x + mark.width / 2 - whole.x - whole.width / 2) < 12, `${view} at ${width}`);
      }
      await user.sees("#values tr", /^Range(12\d\D+12\d){3}$/);
      await user.seesNoSidewaysScroll();
    }
  }, ["desktop"]);

  pageTest("a frame larger than a 4K screen makes a small page, in which the worst pixel is exact", async (user) => {
    saveWithDot(user, [8192, 1160], [7001, 1003]);
    user.run("sconce verify a.json b.png --report r.html", 1);
    assert.ok(readFileSync(user.path("r.html")).length < 500000);
    await user.open("r.html");
    await user.sees("#where", "Pixel (7001, 1003)");
    await user.sees("#part", "(5977, 0) to (8024, 1159)");
    await user.sees("#values tr", "Reference129129129");
    await user.sees("#values tr", "Capture162162162");
    await user.screenshot("large", true);
    await user.press("#to-worst");
    await user.page.keyboard.press("ArrowLeft");
    await user.sees("#values tr", "Rangefitsfitsfits");
    await user.page.selectOption("#zoom", "0");
    await user.press("#capture .sheet", {x: 5, y: 5});
    await user.sees("#not-kept", "outside the exact pixels");
  }, ["desktop"]);

  pageTest("a click or a tap pins a pixel, whose values stay in view", async (user) => {
    await openMissingLight(user);
    await assertInView(user, "#values");
    const zoom = (await boxOf(user, "#capture canvas")).width / 40;
    await user.press("#capture .sheet", {x: 35.5 * zoom, y: 3.5 * zoom});
    await user.sees("#where", "Pixel (35, 3)");
    await user.sees("#values .good", /^0$/);
    await assertInView(user, "#values");
    await user.page.locator("#reference .sheet").hover({position: {x: 1, y: 1}});
    await user.sees("#where", "Pixel (35, 3)");
    await user.press("#unpin");
    await user.page.locator("#reference .sheet").hover({position: {x: 2.5 * zoom, y: 1}});
    await user.sees("#where", "Pixel (2, 0)");
  });

  pageTest("the keyboard alone moves the pin, and stops at the edge", async (user) => {
    await openMissingLight(user);
    for (const key of ["Tab", "Tab", "Tab", "ArrowRight", "ArrowUp"]) await user.page.keyboard.press(key);
    await user.sees("#where", "Pixel (21, 9)");
    for (const key of ["Shift+ArrowLeft", "Shift+ArrowUp"]) await user.page.keyboard.press(key);
    await user.sees("#where", "Pixel (11, 0)");
    for (const key of ["Shift+Tab", "Enter"]) await user.page.keyboard.press(key);
    await user.sees("#where", "Pixel (20, 10)");
  });

  pageTest("a thin line of errors shows at 1080p, and one press reaches it", async (user) => {
    saveWithDot(user, [1920, 1080], [0, 701], [1920, 1]);
    user.run("sconce verify a.json b.png --report r.html", 1);
    await user.open("r.html");
    await user.sees("#where", "Pixel (0, 701)");
    await user.page.locator("#outside").evaluate((view) => view.scrollIntoView({block: "center"}));
    const red = [255, 48, 48];
    assert.ok(await countOnScreen(user, "#outside", red) >= (await boxOf(user, "#outside")).width);
    await user.screenshot("thin line");
    await user.press("#to-worst");
    await assertInView(user, "#outside .mark");
    assert.equal((await boxOf(user, "#outside .mark")).width, 8);
    await user.seesNoSidewaysScroll();
  });

  pageTest("a pass says how sharp it was and what it ignored, and an empty one is inconclusive", async (user) => {
    prepare(user);
    const {sharpness} = JSON.parse(user.run("sconce verify a.json wrong.png --ignore 10,0,30,20 --min-judged 10 --report r.html --json"));
    await user.open("r.html");
    await user.sees("#facts", `gain ${sharpness.gain}`);
    await user.sees("#facts", "600 pixels, 75% of the capture");
    await user.sees("#where", "Pixel");
    assert.ok(await countOnScreen(user, "#outside", [63, 63, 63]) > 1000, "the hatching");
    await user.screenshot("sharp");
    user.run("sconce verify a.json wrong.png --ignore 0,0,40,20 --report r.html", 1);
    await user.open("r.html");
    await user.sees("h1", "Inconclusive");
    await user.sees("#facts th", "What to change");
  }, ["desktop"]);

  pageTest("two causes are both shown, and a guess is worded as one", async (user) => {
    const lights = [[20, 14, "#ff8040"], [60, 40, "#40ff90"], [75, 15, "#6080ff"]].map(([x, y, color]) => ({position: [x, y], radius: 18, color}));
    const scene = {size: [96, 64], background: "#c8b8a8", ambient: [0.1, 0.1, 0.1], lights};
    const smudge = {type: "sprite", image: "a.png", source: [16, 10, 6, 3], position: [4, 55]};
    writeFileSync(user.path("a.json"), JSON.stringify(scene));
    writeFileSync(user.path("b.json"), JSON.stringify({...scene, lights: lights.slice(1)}));
    writeFileSync(user.path("c.json"), JSON.stringify({...scene, diffuse: [smudge]}));
    user.run("for name in a b c; do sconce render $name.json -o $name.png || exit; done");
    user.run("sconce verify a.json b.png --flip-y --report r.html", 1);
    await user.open("r.html");
    await user.sees("h1", /(flip-y and missing-light|missing-light and flip-y)/);
    await user.sees("#facts th", "Second cause");
    await user.screenshot("two causes");
    user.run("sconce verify a.json c.png --flip-y --report r.html", 1);
    await user.open("r.html");
    await user.sees("h1", "Fail: unknown");
    await user.sees("#facts tr", /Only a guess, which accounts for about \d+% of the error: flip-y/);
  }, ["desktop"]);

  pageTest("every run replaces the page", async (user) => {
    prepare(user);
    user.run("sed 's/40,20/80,40/' a.json >big.json && sconce render big.json -o big.png");
    user.run("head -c 100 right.png >cut.png && echo '{' >broken.json");
    /** @type {[string, number, string, string][]} */
    const runs = [
      ["a.json cut.png", 2, "Not judged", "cut.png: "],
      ["a.json none.png", 2, "Not judged", "No such file"],
      ["broken.json right.png", 2, "Not judged", "broken.json:"],
      ["a.json right.png --crop 0,0,50,50", 2, "Not judged", "--crop"],
      ["a.json big.png", 1, "Fail: wrong-size", "--capture-scale 2"],
    ];
    for (const [operands, status, headline, why] of runs) {
      user.run("sconce verify a.json right.png --report r.html");
      user.run(`sconce verify ${operands} --report r.html`, status);
      await user.open("r.html");
      await user.sees("h1", headline);
      await user.sees("#facts td", why);
    }
    assert.equal((await boxOf(user, "#alone img")).width, 80);

    const image = readFileSync(user.path("right.png"));
    user.run("sconce verify broken.json wrong.png --report right.png", 2);
    assert.deepEqual(readFileSync(user.path("right.png")), image, "it may be the broken scene's own");
  }, ["desktop"]);

  pageTest("the index puts failures first, and leads to their pages", async (user) => {
    prepare(user);
    user.run("mkdir scenes shots && for name in a 'b #<i>' c d; do cp a.json \"scenes/$name.json\"; done && " +
      "cp right.png shots/a.final.png && cp wrong.png 'shots/b #<i>.final.png' && " +
      "head -c 100 right.png >shots/c.final.png && echo '{' >scenes/e.json");
    user.run("sconce verify scenes shots --report pages", 2);
    await user.open("pages/index.html");
    await user.sees("h1", "Fail: 1 of 3 captures pass");
    assert.deepEqual(await user.page.locator("h2").allTextContents(),
      ["Failures (2)", "Errors (1)", "Scenes with no capture (1)", "Passes (1)"]);
    assert.deepEqual(await user.page.locator("strong").allTextContents(), ["missing-light", "not judged", "tight"]);
    await user.sees("li", "scenes/d.json");
    await user.sees("li", "scenes/e.json:");
    assert.ok(await countOnScreen(user, "img[alt='Where it is wrong']", [255, 255, 255]) > 0);
    await user.seesItFit("index");
    await user.press(user.page.getByRole("link", {name: "b #<i>.final.png"}));
    await user.sees("h1", "Fail: missing-light");
    await user.press("#index");
    await user.sees("h1", "1 of 3");
  });

  pageTest("the page and the index say how much was judged, and which lights were not", async (user) => {
    const farAway = Array.from({length: 300}, (_, y) => ({position: [900, y], radius: 9}));
    const verify = {ignore: [[26, 8, 4, 4]], left_out: [{name: "<i>glow", reason: "it mixes", area: [26, 8, 4, 4]}]};
    user.run("mkdir -p frames/a");
    writeFileSync(user.path("frames/a/scene.json"), JSON.stringify({...SCENE, lights: [...LIGHTS, ...farAway], verify}));
    user.run("sconce render frames/a/scene.json -o frames/a/capture.png");
    const [{judged_percent: judged}] = JSON.parse(user.run("sconce verify frames --report pages --json")).captures;
    assert.ok(judged > 90 && judged < 100, `${judged}`);
    await user.open("pages/index.html");
    await user.sees("li", `Judged ${judged}% of the lit pixels; 301 lights were not judged`);
    await user.open("pages/a.html");
    await user.sees("#facts td", `${judged}% of the lit pixels`);
    await user.sees("#facts td", "left-out light <i>glow: it mixes");
    await user.sees("#facts div", /^lights\[2\], .* and 2\d\d more: /);
    await user.seesNoSidewaysScroll();
  });

  pageTest("a page repeats the exporter's warnings, and is no pass if --strict fails on them", async (user) => {
    prepare(user);
    user.run("mkdir -p frames/a frames/b && cp right.png frames/a/capture.png && cp right.png frames/b/capture.png && " +
      "cp a.json frames/b/scene.json");
    const meta = {engine: "phaser", warnings: ["the <b>HUD</b> is masked", "a tint is left out"]};
    writeFileSync(user.path("frames/a/scene.json"), JSON.stringify({...SCENE, meta}));
    user.run("sconce verify frames/a --report r.html");
    await user.open("r.html");
    await user.sees("h1.good", "Pass");
    for (const warning of meta.warnings) await user.sees("#facts td", warning);
    user.run("sconce verify frames/a --report r.html --strict", 1);
    await user.open("r.html");
    await user.sees("h1.bad", "Fail: --strict");
    await user.screenshot("strict");
    user.run("sconce verify frames --report pages --strict", 1);
    await user.open("pages/index.html");
    await user.sees("h1 .bad", "Fail: 1 of 2");
    await user.screenshot("strict index");
    assert.deepEqual(await user.page.locator("strong").allTextContents(), ["fails --strict", "tight"]);
    await user.press(user.page.getByRole("link", {name: "a/capture.png"}));
    await user.sees("h1.bad", "Fail: --strict");
    user.run("rm -r frames/a && sconce verify frames --report pages --strict");
    await user.open("pages/a.html");
    await user.sees("#facts td", "deleted or renamed");
  });

  pageTest("a folder run replaces the pages of captures that are gone", async (user) => {
    prepare(user);
    user.run("mkdir scenes shots pages && cp a.json scenes && cp a.json scenes/index.json && " +
      "cp right.png shots/a.final.png && cp right.png shots/index.png && echo mine >pages/a.html");
    user.run("sconce verify scenes shots --report pages");
    await user.open("pages/index.all.html");
    await user.sees("h1", "Pass: 2 of 2");
    user.run("rm shots/a.final.png && sconce verify scenes shots --report pages", 1);
    await user.open("pages/a.final.html");
    await user.sees("h1", "Not judged");
    assert.equal(readFileSync(user.path("pages/a.html"), "utf8"), "mine\n");
    user.run("rm -r shots && sconce verify scenes shots --report pages", 2);
    await user.open("pages/index.html");
    await user.sees("h1", "Fail: 0 of 0");
    await user.sees("li", "shots: ");
  }, ["desktop"]);
});
