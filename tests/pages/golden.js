// The page of a game's goldens.
import assert from "node:assert/strict";
import {mkdirSync, writeFileSync} from "node:fs";
import {inEachBrowser} from "./browser.js";

const NAME = "<b>a_light_with_a_very_long_name_that_has_nowhere_to_break_at_all</b>";

/** @param {import("./browser.js").User} user @param {string} name @param {number} x */
function saveFrame(user, name, x) {
  mkdirSync(user.path(`frames/${name}`), {recursive: true});
  const lights = [{name: NAME, position: [x, 50], radius: 30}];
  writeFileSync(user.path(`frames/${name}/scene.json`), JSON.stringify({size: [200, 100], background: "#c0b0a0", lights}));
  user.run(`sconce render frames/${name}/scene.json -o frames/${name}/capture.png`);
}

inEachBrowser("the page of goldens", (pageTest) => {
  pageTest("marks what changed, and gives the command that accepts it", async (user) => {
    for (const name of ["cave", "hall"]) saveFrame(user, name, 50);
    user.run("sconce golden update frames goldens");
    saveFrame(user, "cave", 150);
    user.run("sconce golden check frames goldens --report r.html", 1);
    await user.open("r.html");
    await user.sees("h1", "Fail: 1 of 2 frames hold");
    await user.sees("li", `${NAME} moved by (100, 0)`);
    await user.sees("li", "hall: 100% of the lit pixels");
    await user.sees("pre", "sconce golden update frames/cave goldens/cave");
    await user.sees("#typed", "sconce golden --report r.html check frames goldens");
    await user.page.locator(".mark").nth(3).waitFor();
    await user.seesItFit("golden");
    const middles = await user.page.locator(".mark").evaluateAll((marks) => marks.map((mark) => {
      const box = mark.getBoundingClientRect(), whole = mark.parentElement?.getBoundingClientRect() ?? box;
      return Math.round(4 * (box.x + box.width / 2 - whole.x) / whole.width);
    }));
    assert.deepEqual(middles.sort(), [1, 1, 3, 3]);
    if (user.device === "desktop") await user.resize(800);
    const widths = await user.page.locator("img").evaluateAll((all) => all.map((image) => image.getBoundingClientRect().width));
    assert.ok(Math.max(...widths) - Math.min(...widths) < 1, `${widths}`);
  });
});
