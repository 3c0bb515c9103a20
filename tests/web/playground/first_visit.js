// What a new user sees.
import assert from "node:assert/strict";
import {assertShows, start, verdictOf} from "./steps.js";

/** Whether its top and its bottom both show. @param {import("../../pages/browser.js").User} user @param {string} selector */
const isUncovered = (user, selector) => user.page.locator(selector).evaluate((field) => {
  const {left, top, bottom, width} = field.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => field.contains(document.elementFromPoint(left + width / 2, y)));
});

/** @param {import("../../pages/browser.js").PageTest} pageTest */
export function testFirstVisit(pageTest) {
  pageTest("opens on the dungeon, with its stages, and shadows one press away", async (user) => {
    await start(user);
    await assertShows(user, "scenes/dungeon.json");
    await user.sees("#bands", "codes a step");
    assert.ok(await user.page.isHidden("#message"));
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

  pageTest("says what it is for, and explains its views and a falloff's terms", async (user) => {
    await start(user);
    assert.match(await user.page.locator("body").innerText(), /checks your engine's frame[^]*d runs from 0 at the light to 1/);
    for (const view of ["Diffuse", "Light", "Final", "Bands"]) {
      await user.press(`#view-${view.toLowerCase()}`);
      await user.sees("#legend", new RegExp(`^${view}\\b.{20}`));
    }
  }, ["desktop"]);

  pageTest("a failing frame and its cause are one press away", async (user) => {
    await start(user);
    assert.ok(await user.page.isVisible("#failing-example"));
    await user.press("#failing-example");
    assert.match(await verdictOf(user), /Fail: missing-light[^]*Marked in red:\s*crystal/);
    assert.ok(await isUncovered(user, "#verdict strong"));
    user.run("sed '/\"crystal\"/d' scenes/dungeon.json >scenes/port.json");
    await user.page.locator("#view-capture[width='480']").waitFor();
    await assertShows(user, "scenes/port.json");
    await user.seesNoSidewaysScroll();
    await user.page.fill("#lights-radius", "90");
    await user.page.locator("[value=final]:checked").waitFor();
  });

  pageTest("every example opens, and flattens to the same picture", async (user) => {
    await start(user);
    for (const name of await user.page.locator("#scenes option").allTextContents()) {
      await user.page.selectOption("#scenes", {label: name});
      await assertShows(user, `scenes/${name}.*`);
      await user.page.locator("#flatten").dispatchEvent("click");
      await user.sees("#title", "-flat.json");
      await assertShows(user, `scenes/${name}.*`);
    }
  }, ["desktop"]);

  pageTest("neither a message nor the pinned picture covers the field in use", async (user) => {
    await start(user);
    await user.page.locator("#falloff").evaluate((field) => scrollBy(0, field.getBoundingClientRect().bottom - innerHeight + 20));
    await user.page.locator("#falloff").evaluate((field) => field.focus({preventScroll: true}));
    await user.page.keyboard.insertText("1.0 - <");
    await user.sees("#message", "column 7");
    assert.ok(await isUncovered(user, "#falloff"), "the message covers it");

    await user.page.focus("#lights-shadow");
    await user.page.locator("#lights-shadow").evaluate((field) => scrollBy(0, field.getBoundingClientRect().top - 230));
    for (let i = 0; i < 4; i++) {
      await user.page.keyboard.press("Shift+Tab");
      assert.ok(await isUncovered(user, ":focus"), "the picture covers it");
    }

    await user.page.setViewportSize({width: 375, height: 300}); // what a keyboard leaves
    await user.page.waitForFunction(() => innerHeight === 300);
    await user.page.focus("#falloff");
    assert.ok(await isUncovered(user, "#falloff"), "there is no room for it");
  }, ["phone"]);
}
