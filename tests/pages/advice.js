// The pages of a frame's lights, and of the bands in its capture.
import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {inEachBrowser} from "./browser.js";

const NAME = "<b>Level/a_light_with_a_very_long_name_that_has_nowhere_to_break_at_all</b>";

/** @param {import("./browser.js").User} user */
function writeFrame(user) {
  const lights = [{position: [60, 60], radius: 60, intensity: 0.5, name: NAME}, {position: [110, 60], radius: 20}, {position: [900, 0], radius: 5}];
  const scene = {meta: {engine: "LÖVE 11.5"}, size: [200, 120], background: "#ffffff", light_buffer: {format: "rgb4", scale: 1}, lights};
  writeFileSync(user.path("scene.json"), JSON.stringify(scene));
  user.run("sconce render scene.json -o capture.png");
}

inEachBrowser("the pages of advice", (pageTest) => {
  pageTest("map the overdraw, and outline a light", async (user) => {
    writeFrame(user);
    user.run("sconce lights . --report r.html");
    await user.open("r.html");
    await user.sees("#advice", "lights[2]: no effect in this frame (out of view)");
    await user.sees("#rows", NAME);
    await user.sees("#typed", "sconce lights --report r.html .");
    await user.seesItFit("lights");
    await user.page.locator("#rows tr").nth(1).focus();
    assert.equal(await user.page.locator("#quad").getAttribute("points"), "90,40 130,40 130,80 90,80");
    await user.page.locator("#map[width='200']").waitFor();
    const [none, one, two] = await user.page.locator("#map").evaluate((/** @type {HTMLCanvasElement} */ map) =>
      [190, 10, 100].map((x) => map.getContext("2d")?.getImageData(x, 60, 1, 1).data.join()));
    assert.equal(none, "0,0,0,0");
    assert.equal(new Set([none, one, two]).size, 3);
  });

  pageTest("say that a capture's step is past --max-step", async (user) => {
    writeFrame(user);
    const [, failure] = user.run("sconce banding . --max-step 1 --report r.html", 1).split("FAIL: ");
    await user.open("r.html");
    await user.sees("#outcome .bad", failure.trim());
  }, ["desktop"]);

  for (const [flags, words] of [["", "love.graphics.newCanvas"], ["capture.png --as-scene", "light-buffer"]])
    pageTest(`show the bands of a capture, with "${words}"`, async (user) => {
      writeFrame(user);
      user.run(`sconce banding . ${flags} --report r.html`);
      await user.open("r.html");
      await user.sees("#advice", words);
      await user.seesItFit(`bands ${flags}`);
      const pictures = await user.page.locator("img").evaluateAll((/** @type {HTMLImageElement[]} */ all) => all.map(({src}) => src));
      assert.equal(new Set(pictures.filter(Boolean)).size, 3);
    });
});
