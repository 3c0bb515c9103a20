// Saves a frame of Phaser or PixiJS as a folder, from a test in Node.js that drives the browser:
//
//   import {saveExport} from "./sconce-node.mjs";
//   await saveExport("frame", () => page.evaluate(() => exportFrame(scene)));
//
// The folder may hold the user's own files, so only those that an exporter wrote, and that have not
// changed since, are ever replaced or removed. Sconce's docs/reference/exporters.md says more.
import {Buffer} from "node:buffer";
import {createHash} from "node:crypto";
import {existsSync, mkdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {join} from "node:path";

const LIST = "sconce.sha256";
const LIST_HEADER = "# What Sconce's exporter wrote here. It replaces only files that still match.";
const MARKER = "scene.json.refused";
const MARKER_NOTE = "Sconce's exporter removes this file once it has saved a whole frame.";

/** @param {Buffer | string} bytes */
const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex");

class Folder {
  /** Marks the folder at once, so that its last frame cannot pass after a crash.
   * @param {string} path */
  constructor(path) {
    /** @type {string} */
    this.path = path;
    const list = this.textOf(LIST), scene = this.textOf("scene.json");
    const hasList = list.startsWith(LIST_HEADER);
    const unchanged = [...list.matchAll(/\n(\w+) {2}([\w-]+\.\w+)/g)]
      .filter(([, hash, name]) => hashOf(name === "scene.json" ? scene : this.read(name)) === hash);
    /** The names that may be replaced. */
    this.ours = hasList ? [LIST, ...unchanged.map(([, , name]) => name)] : [];
    this.holdsFrame = hasList || (/"engine"\s*:/.test(scene) && /"warnings"\s*:/.test(scene));
    if (this.has(MARKER) && !this.read(MARKER).includes(MARKER_NOTE)) this.refuseToReplace(MARKER);
    if (!this.holdsFrame && this.has("scene.json")) this.refuseToReplace("scene.json");
    mkdirSync(path, {recursive: true});
    this.isMarked = true;
    this.markRefused("it did not finish");
  }

  /** @param {string} name */
  has(name) {
    return existsSync(join(this.path, name));
  }

  /** @param {string} name */
  read(name) {
    return this.has(name) ? readFileSync(join(this.path, name)) : Buffer.alloc(0);
  }

  /** Line ends and a byte order mark are no edit, since git and editors change them unasked.
   * @param {string} name */
  textOf(name) {
    return new TextDecoder().decode(this.read(name)).replaceAll("\r\n", "\n");
  }

  /** @param {string} name */
  refuseToReplace(name) {
    throw new Error(`sconce: ${join(this.path, name)} is not the exporter's, or has changed since it was written; ` +
      "move it, or save to another folder");
  }

  /** Until the frame is saved, `sconce verify` refuses the folder with this reason.
   * @param {string} reason */
  markRefused(reason) {
    if (this.isMarked) writeFileSync(join(this.path, MARKER), `${reason}\n${MARKER_NOTE}\n`);
  }

  unmark() {
    this.isMarked = false;
    rmSync(join(this.path, MARKER));
  }

  /** @param {Record<string, string>} encoded each file's bytes in base64, by its name */
  save(encoded) {
    const files = Object.entries(encoded).map(([name, base64]) => ({name, bytes: Buffer.from(base64, "base64")}));
    const inTheWay = [LIST, ...Object.keys(encoded)].find((name) => this.has(name) && !this.ours.includes(name));
    if (inTheWay) {
      if (!this.holdsFrame) this.unmark();
      this.refuseToReplace(inTheWay);
    }
    for (const name of this.ours) rmSync(join(this.path, name));
    writeFileSync(join(this.path, LIST), `${LIST_HEADER}\n${files.map(({name, bytes}) => `${hashOf(bytes)}  ${name}\n`).join("")}`);
    for (const {name, bytes} of files) writeFileSync(join(this.path, name), bytes);
    this.unmark();
  }
}

/** Saves the frame and returns its warnings, or throws.
 * @param {string} path of the folder, which is made if it is missing
 * @param {() => Promise<{files: Record<string, string>, warnings: string[]}>} exporting gives what
 *   exportFrame returns in the page */
export async function saveExport(path, exporting) {
  const folder = new Folder(path);
  try {
    const {files, warnings} = await exporting();
    folder.save(files);
    return warnings;
  } catch (error) {
    folder.markRefused(`${error}`.split("\n")[0].replace(/^.*?sconce: /, ""));
    throw error;
  }
}
