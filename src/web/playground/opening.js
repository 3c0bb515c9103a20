// From files to work. Nothing here touches the session, so a bad file leaves it as it was.
import {baseName, stemOf} from "./dom.js";
import {Engine, Refusal} from "./engine.js";
import {HOME} from "../process.js";

/** @typedef {import("./types.js").Files} Files */
/** @typedef {import("./types.js").Work} Work */
/** @typedef {{name: string, files: Files, scene?: import("./types.js").SceneFile}} Source */

const MOST_LEVELS_UP = 8;
const engine = new Engine();

/** A path that a process used, as a name among the files. It is "" if it leads out of them.
 * @param {string} path */
export function nameOfPath(path) {
  /** @type {string[]} */
  const parts = [];
  for (const part of (path.startsWith("/") ? path : `${HOME}/${path}`).split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  const whole = `/${parts.join("/")}`;
  return whole.startsWith(`${HOME}/`) ? whole.slice(HOME.length + 1) : "";
}

/** Files that are picked one by one lose their folders. So a missing file is looked for by its name
 * alone, and then by its whole path among the spares.
 * @param {Source} source @param {string[]} missing @param {Files} spares @param {string[]} notes
 * @returns {Source | undefined} */
function mend({name, files}, missing, spares, notes) {
  for (const path of [...missing].reverse()) {
    const wanted = nameOfPath(path);
    const namesakes = new Set(Object.keys(files).filter((file) => baseName(file) === baseName(path)).map((file) => files[file]));
    if (Object.hasOwn(files, wanted)) continue;
    if (namesakes.size === 1 && wanted) return {name, files: {...files, [wanted]: [...namesakes][0]}};
    if (namesakes.size === 1 && name.split("/").length <= MOST_LEVELS_UP) {
      return {name: `scene/${name}`, files: Object.fromEntries(Object.entries(files).map(([file, bytes]) => [`scene/${file}`, bytes]))};
    }
    if (!namesakes.size && Object.hasOwn(spares, wanted)) {
      notes.push(`${wanted} was not among the files, so the one that was open is used.`);
      return {name, files: {...files, [wanted]: spares[wanted]}};
    }
  }
}

/** A scene with the same picture at that time, whose lights and occluders are all its own.
 * @param {Source} source @param {number} time @returns {Promise<Work>} */
export async function flatten(source, time) {
  const folder = source.name.slice(0, -baseName(source.name).length), stem = stemOf(source.name);
  const {frame, pngs} = await engine.run("draw", source, {time, flatten: `${stem}-flat-`});
  const scene = {...frame, ...(source.scene?.verify ? {verify: source.scene.verify} : {})};
  const images = Object.entries(pngs).map(([png, bytes]) => [folder + png, bytes]);
  return {name: `${folder}${stem}-flat.json`, files: {...source.files, ...Object.fromEntries(images)}, scene};
}

/** @param {Uint8Array} bytes */
function parse(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined; // the library says what is wrong with it, if anything is
  }
}

/** The scenes and maps among some files, the likeliest first. @param {Files} files */
export function scenesAmong(files) {
  const names = Object.keys(files).filter((name) => /\.(json|tmx|tmj)$/i.test(name) && !/\.schema\.json$/.test(name)).sort();
  const rank = (/** @type {string} */ name) => {
    const json = /\.json$/i.test(name) ? parse(files[name]) : {layers: []};
    return json?.size ? 0 : json?.layers ? 1 : json === undefined ? 2 : 3;
  };
  const ranked = names.map((name) => ({name, rank: rank(name)})).sort((a, b) => a.rank - b.rank);
  return ranked.filter((one, i) => one.rank < 3 || i === 0).map(({name}) => name);
}

/** @param {Source} source @param {Files} spares
 * @returns {Promise<{work: Work, used: string[], notes: string[]}>} */
export async function open(source, spares) {
  /** @type {string[]} */
  const notes = [];
  for (;;) {
    try {
      const {files} = await engine.run("draw", source, {time: 0});
      const scene = parse(source.files[source.name]);
      if (scene?.size) return {work: {...source, scene}, used: files, notes};
      notes.push(`${baseName(source.name)} is now a scene of its lights and occluders, over a picture of its tiles.`);
      return {work: await flatten(source, 0), used: files, notes};
    } catch (error) {
      const mended = error instanceof Refusal && mend(source, error.missing, spares, notes);
      if (!mended) throw error;
      source = mended;
    }
  }
}
