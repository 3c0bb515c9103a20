// The page that draws an export with WebGL. tests/gpu/page.c has it draw each kind of light.
import {writeFileSync} from "node:fs";
import {inEachBrowser} from "./browser.js";

/** @typedef {import("./browser.js").User} User */

const LIGHTS = [{position: [30, 20], radius: 25}, {position: [45, 25], radius: 20, color: "#ff8040"}];

/** @param {User} user @param {string} name @param {object} buffer */
async function openExport(user, name, buffer) {
  writeFileSync(user.path(name), JSON.stringify({size: [64, 48], background: "#c8b8a8", light_buffer: buffer, lights: LIGHTS}));
  user.run(`sconce export '${name}' -o out`);
  await user.open("out/index.html");
}

/** Saves the final stage under the name that the browser gives it, and runs the page's command. @param {User} user */
async function followThePage(user) {
  await user.sees("#status", "Done.");
  if (user.brand === "Chromium") {
    const [download] = await Promise.all([user.page.waitForEvent("download"), user.press("#final")]);
    await download.saveAs(user.path(download.suggestedFilename()));
  } else { // Firefox's driver does not report downloads
    const [name, url] = await user.page.locator("#final").evaluate((/** @type {HTMLAnchorElement} */ link) => [link.download, link.href]);
    writeFileSync(user.path(name), url.split(",")[1], "base64");
  }
  user.run(await user.page.locator("#command").innerText());
}

inEachBrowser("the WebGL page", (pageTest) => {
  for (const format of ["ideal", "rgb10"]) {
    pageTest(`draws into a buffer of ${format}, and its capture passes`, async (user) => {
      await openExport(user, "a.json", {format});
      await followThePage(user);
    }, ["desktop"]);
  }

  pageTest("names the file that is saved, whatever the scene is called", async (user) => {
    await openExport(user, ".level 1: the *cave*?.json", {});
    await followThePage(user);
    await user.seesItFit("webgl");
  }, ["desktop"]);

  pageTest("does not claim a frame that it could not draw, and says what to do", async (user) => {
    await user.page.addInitScript(() => (WebGL2RenderingContext.prototype.getExtension = () => null));
    await openExport(user, "a.json", {format: "ideal"});
    await user.sees("#status.bad", "it lacks EXT_color_buffer_float");
    await user.sees("p", "--light-format rgb16f");
    await user.page.getByText("This browser drew").waitFor({state: "hidden"});
  }, ["desktop"]);
});
