// Every link in the manual leads somewhere, and so does every mention of the manual in the source.
import assert from "node:assert/strict";
import {existsSync, readdirSync, readFileSync} from "node:fs";
import {dirname, join, relative, resolve} from "node:path";
import {test} from "node:test";
import {fileURLToPath} from "node:url";

const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), "../..");
const SOURCE_FOLDERS = [".ci", "bench", "cmake", "include", "scenes", "scripts", "src", "tests"];

/** @param {string} folder @returns {string[]} */
function filesUnder(folder) {
  return readdirSync(folder, {withFileTypes: true})
    .filter((entry) => entry.name !== "node_modules")
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)]));
}

/** A page without its fenced code, in which brackets and hashes are not Markdown.
 * @param {string} page */
const proseOf = (page) => readFileSync(page, "utf8").replace(/^```[^]*?^```/gm, "");

/** The anchors that GitHub gives to a page's headings.
 * @param {string} page */
function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-"));
}

/** @param {string} page */
function relativeLinksOf(page) {
  const links = [...proseOf(page).replace(/`[^`]*`/g, "").matchAll(/\]\(([^)\s]+)\)/g)];
  return links.map(([, link]) => link).filter((link) => !link.includes("://"));
}

/** @param {string} page @param {string} link */
function follow(page, link) {
  const [path, anchor] = link.split("#");
  return {file: path ? resolve(dirname(page), path) : page, anchor};
}

/** @param {{file: string, anchor?: string}} target */
const exists = ({file, anchor}) => existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));

const manual = filesUnder(join(ROOT, "docs")).filter((file) => file.endsWith(".md"));
const pages = [join(ROOT, "README.md"), join(ROOT, "CHANGELOG.md"), ...manual];

test("every relative link and anchor resolves", () => {
  const links = pages.flatMap((page) => relativeLinksOf(page).map((link) => ({page, link})));
  assert.ok(links.length > pages.length);
  const broken = links.filter(({page, link}) => !exists(follow(page, link)));
  assert.deepEqual(broken.map(({page, link}) => `${relative(ROOT, page)}: ${link}`), []);
});

test("every page can be reached from the README", () => {
  const reached = new Set([pages[0]]);
  for (const page of reached) {
    const files = relativeLinksOf(page).map((link) => follow(page, link).file);
    for (const file of files) if (pages.includes(file)) reached.add(file);
  }
  assert.deepEqual(manual.filter((page) => !reached.has(page)), []);
});

test("every path into the manual that the source mentions exists", () => {
  const mentions = SOURCE_FOLDERS.flatMap((folder) => filesUnder(join(ROOT, folder))).flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/\bdocs\/[\w/.#-]*\w/g)]
      .map(([path]) => ({file, path})));
  assert.ok(mentions.length > 0);
  const broken = mentions.filter(({path}) => !exists(follow(join(ROOT, "README.md"), path)));
  assert.deepEqual(broken.map(({file, path}) => `${relative(ROOT, file)}: ${path}`), []);
});
