// Captures, their verdicts, and reports.
import assert from "node:assert/strict";
import {readFileSync, writeFileSync} from "node:fs";
import {checked, drop, openFromMenu, save, start, verdictOf} from "./steps.js";

/** @param {import("../../pages/browser.js").PageTest} pageTest */
export function testCaptures(pageTest) {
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

  // A frame that is used again has been seen to stay empty, but not on every machine.
  pageTest("each report shows in a frame of its own, however many came before it", async (user) => {
    await start(user);
    user.run("sconce render scenes/dungeon.json -o shot.png");
    await user.page.setInputFiles("#capture", user.path("shot.png"));
    await checked(user);
    const frames = new Set();
    for (const [button, words] of [["#bands-report", "rgb565"], ["#bands-report", "rgb565"], ["#verdict-report", "shot.png"]]) {
      await user.press(button);
      await user.page.frameLocator("#report-page").getByText(words).filter({visible: true}).first().waitFor();
      frames.add(await (await user.page.locator("#report-page").elementHandle())?.contentFrame());
      await user.press("#close-report");
    }
    assert.equal(frames.size, 3);
  });

  pageTest("a capture and its settings belong to their scene, and are undone and removed", async (user) => {
    await start(user);
    user.run("sconce render scenes/dungeon.json -o first.png && sconce render scenes/window.json -o second.png");
    await drop(user, "first.png");
    await checked(user);
    await user.page.check("#capture-flip");
    assert.match(await verdictOf(user), /Fail: flip-y first.png/);
    await openFromMenu(user, "window");
    assert.equal(await verdictOf(user), "");
    await drop(user, "second.png");
    assert.match(await verdictOf(user), /Pass: tight second.png/);
    for (const verdict of [/^$/, /Fail: flip-y first.png/, /Pass: tight first.png/]) {
      await user.press("#undo");
      assert.match(await verdictOf(user), verdict);
    }
    assert.equal(await user.page.isChecked("#capture-flip"), false);
    await user.press("#view-capture");
    await user.press("#remove-capture");
    assert.equal(await verdictOf(user), "");
    assert.ok(await user.page.isChecked("[value=final]"));
    await user.press("#undo");
    assert.match(await verdictOf(user), /Pass: tight first.png/);
  }, ["desktop"]);

  pageTest("the lights that a verdict names are marked, and can be chosen from it", async (user) => {
    await start(user);
    user.run("sed '/\"wraith\"/d' scenes/dungeon.json >scenes/port.json && sconce render scenes/port.json -o shot.png");
    await drop(user, "shot.png");
    assert.match(await verdictOf(user), /missing-light[^]*wraith/);
    const marked = () => user.page.locator(".handle.blamed").evaluateAll((handles) => handles.map(({ariaLabel}) => ariaLabel));
    assert.deepEqual(await marked(), ["wraith"]);
    await user.press("#blamed button");
    await user.press("#remove");
    assert.match(await verdictOf(user), /Pass/);
    assert.deepEqual(await marked(), []);
  }, ["desktop"]);

  pageTest("a capture of any name is judged with its scene, and art is not", async (user) => {
    await start(user);
    user.run("sconce render scenes/flips.json -o 'Screenshot 3.png' && cp 'Screenshot 3.png' other.png && echo x >notes.txt");
    await drop(user, "scenes/flips.json", "scenes/art/tiles.png", "scenes/art/hall.png", "Screenshot 3.png", "other.png", "notes.txt");
    assert.match(await verdictOf(user), /Pass: tight Screenshot 3.png/);
    await user.sees("#message", "Not used: other.png, hall.png and notes.txt.");
    await drop(user, "scenes/flips.json", "scenes/art/tiles.png", "scenes/art/hall.png");
    assert.equal(await verdictOf(user), "");

    user.run("mkdir -p frames/a frames/b && cp -r scenes/art scenes/flips.json frames/a && cp -r frames/a/* frames/b && cp other.png frames/b");
    await drop(user, "frames");
    assert.equal(await verdictOf(user), "");
    await openFromMenu(user, "frames/b/flips.json");
    assert.match(await verdictOf(user), /Pass: tight other.png/);
  }, ["desktop"]);

  pageTest("a frame's capture is read as its scene describes it", async (user) => {
    await start(user);
    const scene = {size: [48, 48], background: "#ffffff", lights: [{position: [20, 10], radius: 20}]};
    writeFileSync(user.path("flipped.json"), JSON.stringify({...scene, lights: [{position: [20, 38], radius: 20}]}));
    user.run("mkdir frame && sconce render flipped.json -o frame/read-back.png");
    writeFileSync(user.path("frame/scene.json"), JSON.stringify({...scene, verify: {capture: {path: "read-back.png", flip_y: true}}}));
    user.run("sconce verify frame && cp flipped.json frame/a.json");
    await drop(user, "frame");
    await user.sees("#title", "frame/scene.json");
    assert.match(await verdictOf(user), /Pass/);
  }, ["desktop"]);
}
