// Drives a page in the system's Chromium or Firefox, as a user at a desk or with a phone would.
import assert from "node:assert/strict";
import {spawn, spawnSync} from "node:child_process";
import {once} from "node:events";
import {mkdirSync, mkdtempSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {dirname, delimiter, join, resolve} from "node:path";
import {test} from "node:test";
import {fileURLToPath, pathToFileURL} from "node:url";
import playwright from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */
/** @typedef {keyof typeof DEVICES} Device */
/** @typedef {"Chromium" | "Firefox"} Brand */

export const SOURCE_DIR = resolve(dirname(fileURLToPath(import.meta.url)), "../..");
export const BINARY_DIR = resolve(process.env.SCONCE_BINARY_DIR ?? join(SOURCE_DIR, "build"));

const DEVICES = {
  desktop: {viewport: {width: 1280, height: 800}},
  phone: {viewport: {width: 375, height: 667}, deviceScaleFactor: 2, hasTouch: true, isMobile: true},
};

/** @param {string[]} names of one program */
function findProgram(...names) {
  const found = spawnSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], {encoding: "utf8"});
  assert.equal(found.status, 0, `${names[0]} is not on PATH; scripts/packages test installs it`);
  return found.stdout.trim();
}

/** How to start Chromium, with WebGL in software. Throws if there is none on PATH. */
export const launchOptions = () => ({
  executablePath: findProgram("chromium", "chromium-browser"),
  args: ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});

export const launchChromium = () => playwright.chromium.launch(launchOptions());

/** Playwright's fresh profile switches off most of Firefox's own requests, and these do the rest. With no names
 * resolved, one that a later Firefox adds goes nowhere either. */
const NO_BACKGROUND_NETWORKING = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "dom.push.connection.enabled": false,
  "browser.region.network.url": "",
  "app.normandy.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "security.OCSP.enabled": 0,
};

/** Through WebDriver BiDi, which needs no patched build. Even headless, Firefox has WebGL only on a display. */
async function launchFirefox() {
  const display = spawn(findProgram("Xvfb"), ["-displayfd", "1", "-nolisten", "tcp", "-noreset"], {stdio: ["ignore", "pipe", "ignore"]});
  try {
    const [number] = await Promise.race([once(display.stdout, "data"), once(display, "exit")]);
    assert.ok(Buffer.isBuffer(number), "Xvfb did not start");
    const browser = await playwright._bidiFirefox.launch({
      executablePath: findProgram("firefox-esr", "firefox"),
      // The driver misses a page that Back brings out of memory, so none is kept there.
      firefoxUserPrefs: {...NO_BACKGROUND_NETWORKING, "webgl.force-enabled": true, "browser.sessionhistory.max_total_viewers": 0},
      // Without the second, Firefox ignores services.settings.server.
      env: {...process.env, DISPLAY: `:${parseInt(`${number}`)}`, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1"},
    });
    return browser.on("disconnected", () => display.kill());
  } catch (error) {
    display.kill();
    throw error;
  }
}

/** One test's user: an empty folder, a shell there, and a tab. */
export class User {
  /** @param {Page} page @param {Brand} brand @param {Device} device */
  constructor(page, brand, device) {
    this.page = page;
    this.brand = brand;
    this.device = device;
    this.folder = mkdtempSync(join(tmpdir(), "sconce-page-"));
  }

  /** @param {string} name */
  path(name) {
    return resolve(this.folder, name);
  }

  /** Runs a shell command in the folder, with the build on PATH and the checkout in $SOURCE.
   * @param {string} command @returns {string} its standard output */
  run(command, expectedStatus = 0) {
    const env = {...process.env, PATH: BINARY_DIR + delimiter + process.env.PATH, SOURCE: SOURCE_DIR};
    const result = spawnSync("sh", ["-c", command], {cwd: this.folder, env, encoding: "utf8"});
    assert.equal(result.status, expectedStatus, `${command}\n${result.stdout}${result.stderr}`);
    return result.stdout;
  }

  /** Opens a file from disk. @param {string} name */
  async open(name) {
    await this.page.goto(pathToFileURL(this.path(name)).href);
  }

  /** Clicks, or on a phone taps. @param {string | Locator} target @param {{x: number, y: number}} [position] */
  async press(target, position) {
    const locator = typeof target === "string" ? this.page.locator(target) : target;
    await (this.device === "phone" ? locator.tap({position}) : locator.click({position}));
  }

  /** Drags with the mouse or a finger. @param {{x: number, y: number}} from @param {{x: number, y: number}} to */
  async drag(from, to) {
    if (this.device === "desktop") {
      await this.page.mouse.move(from.x, from.y);
      await this.page.mouse.down();
      await this.page.mouse.move(to.x, to.y, {steps: 4});
      return this.page.mouse.up();
    }
    const screen = await this.page.context().newCDPSession(this.page);
    await screen.send("Input.dispatchTouchEvent", {type: "touchStart", touchPoints: [from]});
    for (const part of [0.25, 0.5, 0.75, 1]) {
      const point = {x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part};
      await screen.send("Input.dispatchTouchEvent", {type: "touchMove", touchPoints: [point]});
    }
    await screen.send("Input.dispatchTouchEvent", {type: "touchEnd", touchPoints: []});
  }

  /** Waits until an element that shows holds the text. @param {string} selector @param {string | RegExp} text */
  async sees(selector, text) {
    const all = this.page.locator(selector);
    await all.filter({hasText: text, visible: true}).first().waitFor().catch(async () => {
      assert.fail(`${selector} should show ${text}, and has ${JSON.stringify(await all.allTextContents())}`);
    });
  }

  async seesNoSidewaysScroll() {
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= Number(this.page.viewportSize()?.width), `the page is ${width} pixels wide`);
  }

  /** Returns once the page has been told. @param {number} width */
  async resize(width) {
    await this.page.setViewportSize({width, height: 800});
    await this.page.waitForFunction((wanted) => innerWidth === wanted, width);
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  }

  /** At a desk, the page must fit a narrow, a middling and a wide window too. @param {string} name for screenshots */
  async seesItFit(name) {
    await this.seesNoSidewaysScroll();
    for (const width of this.device === "desktop" ? [360, 800, 1400] : []) {
      await this.resize(width);
      await this.screenshot(`${name} ${width}`, true);
      await this.seesNoSidewaysScroll();
      assert.ok(await this.page.locator(".scrolls").evaluateAll((boxes) => boxes.every((box) => box.scrollWidth <= box.clientWidth)),
        `a table is cut off at ${width} pixels`);
    }
  }

  /** Saves what the user sees, if $SCONCE_SCREENSHOTS names a folder. @param {string} name */
  async screenshot(name, fullPage = false) {
    const folder = process.env.SCONCE_SCREENSHOTS;
    if (!folder) return;
    mkdirSync(folder, {recursive: true});
    await this.page.screenshot({fullPage, path: join(folder, `${name.replace(/\W+/g, "-")}.${this.device}.${this.brand}.png`)});
  }
}

/** @typedef {(name: string, body: (user: User) => Promise<void>, devices?: Device[]) => void} PageTest */

/** @param {import("playwright-core").Browser} browser @param {Brand} brand @param {Device} device
 * @param {string} name @param {(user: User) => Promise<void>} body */
async function visit(browser, brand, device, name, body) {
  const context = await browser.newContext(DEVICES[device]);
  context.setDefaultTimeout(120000);
  const user = new User(await context.newPage(), brand, device);
  /** @type {string[]} */
  const faults = [];
  user.page.on("pageerror", (error) => faults.push(String(error.stack)));
  await context.route(/^https?:\/\/(?!127\.0\.0\.1[:/])/, (route) => {
    faults.push(`asked for ${route.request().url()}`);
    return route.abort();
  });
  try {
    await body(user);
  } finally {
    await user.screenshot(name);
    await context.close();
    rmSync(user.folder, {recursive: true});
    assert.deepEqual(faults, []);
  }
}

/** Runs the tests that `declare` lists in one browser, each on both devices unless it names some. Firefox's
 * driver has no phone. An uncaught error in a page fails its test, and so does a request to another machine.
 * @param {Brand} brand @param {string} title @param {(pageTest: PageTest) => void} declare */
function inBrowser(brand, title, declare) {
  /** @type {Parameters<PageTest>[]} */
  const declared = [];
  declare((...one) => declared.push(one));
  const visits = declared
    .flatMap(([name, body, devices = /** @type {Device[]} */ (["desktop", "phone"])]) =>
      devices.map((device) => ({name, body, device, label: `${name} (${device}, ${brand})`})))
    .filter(({device, label}) => (brand === "Chromium" || device === "desktop") && label.includes(process.env.SCONCE_ONLY ?? ""));
  test(`${title}, in ${brand}`, {skip: !visits.length}, async (suite) => {
    const browser = await (brand === "Firefox" ? launchFirefox() : launchChromium());
    try {
      for (const {name, body, device, label} of visits) await suite.test(label, () => visit(browser, brand, device, name, body));
    } finally {
      await browser.close();
    }
  });
}

/** @param {string} title @param {(pageTest: PageTest) => void} declare */
export const inChromium = (title, declare) => inBrowser("Chromium", title, declare);

/** @param {string} title @param {(pageTest: PageTest) => void} declare */
export function inEachBrowser(title, declare) {
  inBrowser("Chromium", title, declare);
  inBrowser("Firefox", title, declare);
}
