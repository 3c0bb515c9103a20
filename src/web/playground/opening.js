// From files to a work. Nothing here touches the session, so a bad file leaves it as it was.
import {filesNamedBy, parse} from "./contents.js";
import {Engine, Refusal} from "./engine.js";
import {baseName, folderOf, listOf, nameOfPath, stemOf} from "./names.js";

/** @typedef {import("./types.js").Files} Files */
/** @typedef {import("./types.js").Source} Source */
/** @typedef {Pick<import("./types.js").Work, "name" | "files" | "scene" | "flattened">} Opened */

const MOST_LEVELS_UP = 8;
/** One for all that comes in, so that the last thing asked for is what shows. */
const engine = new Engine();

/** A scene that would open with more files. Their base names are its `missing`. */
export class Incomplete extends Refusal {}

/** Files that are picked one by one lose their folders. So a missing file is looked for by its name
 * alone, and then by its whole path among the spares.
 * @param {Source} source @param {string[]} missing @param {Files} spares @param {string[]} borrowed
 * @returns {Source | undefined} */
function mend({name, files}, missing, spares, borrowed) {
  for (const path of [...missing].reverse()) {
    const wanted = nameOfPath(path);
    const namesakes = new Set(Object.keys(files).filter((file) => baseName(file) === baseName(path)).map((file) => files[file]));
    if (Object.hasOwn(files, wanted)) continue;
    if (namesakes.size === 1 && wanted) return {name, files: {...files, [wanted]: [...namesakes][0]}};
    if (namesakes.size === 1 && name.split("/").length <= MOST_LEVELS_UP) {
      return {name: `scene/${name}`, files: Object.fromEntries(Object.entries(files).map(([file, bytes]) => [`scene/${file}`, bytes]))};
    }
    if (!namesakes.size && Object.hasOwn(spares, wanted)) {
      borrowed.push(wanted);
      return {name, files: {...files, [wanted]: spares[wanted]}};
    }
  }
}

/** @param {Source} source as it was given @param {Refusal} refusal of the first file that was missing */
function askForFiles({name, files}, refusal) {
  const given = new Set(Object.keys(files).map(baseName));
  const lacking = filesNamedBy(name, files).filter((file) => !given.has(baseName(file)));
  const words = lacking.length ? `${baseName(name)} needs ${listOf(lacking)}` : refusal.message;
  return new Incomplete(`${words}. Add ${lacking.length > 1 ? "those files" : "that file"}, or the whole folder.`,
    [...lacking, ...refusal.missing].map(baseName));
}

/** A scene with the same picture at that time, whose lights and occluders are all its own.
 * @param {Source} source @param {number} time @returns {Promise<Opened>} */
export async function flatten({name, files, scene}, time) {
  const folder = folderOf(name), stem = stemOf(name);
  const {frame, pngs, files: used} = await engine.run("draw", {name, files, scene}, {time, flatten: `${stem}-flat-`});
  const images = Object.fromEntries(Object.entries(pngs).map(([png, bytes]) => [folder + png, bytes]));
  return {
    name: `${folder}${stem}-flat.json`,
    files: {...files, ...images},
    scene: {...frame, ...(scene?.verify ? {verify: scene.verify} : {})},
    flattened: {name, scene, time, used: used.map(nameOfPath), made: Object.keys(images)},
  };
}

/** @param {Source} given @param {Files} spares
 * @returns {Promise<{opened: Opened, drawing: import("./types.js").Drawing, notes: string[]}>} */
export async function open(given, spares) {
  /** @type {string[]} */
  const borrowed = [];
  for (let source = given; ;) {
    try {
      const drawing = await engine.run("draw", source, {time: 0});
      const scene = parse(source.files[source.name]);
      const notes = borrowed.length ? [`For want of your own, it has the last scene's ${listOf(borrowed)}.`] : [];
      if (scene?.size) return {opened: {...source, scene}, drawing, notes};
      notes.unshift(`${baseName(source.name)} is now a scene of its lights and occluders, over a picture of its tiles.`);
      return {opened: await flatten(source, 0), drawing, notes};
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const mended = mend(source, error.missing, spares, borrowed);
      if (!mended) throw error.message.includes("No such file") ? askForFiles(given, error) : error;
      source = mended;
    }
  }
}

/** Each of these rejects, with the library's words, if what it is given cannot be read. */
export const checkScene = (/** @type {Source} */ source, /** @type {number} */ time) => engine.run("draw", source, {time});
export const checkPicture = (/** @type {string} */ name, /** @type {Uint8Array} */ bytes) =>
  engine.run("readPicture", {name, files: {[name]: bytes}}, {});
