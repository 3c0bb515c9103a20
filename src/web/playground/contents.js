// A first look into files, to tell what each is for. Whether one is right is for the library to say.
import {baseName, folderOf, FRAME_SCENE, nameOfPath} from "./names.js";

/** @typedef {import("./types.js").Files} Files */

const DOCUMENT = /\.(json|tmx|tmj|tsx|tsj|tx|tj|xml)$/i;
export const PICTURE = /\.(png|jpe?g)$/i;
const RAW_PIXELS = /\.(raw|bin)$/i;
const KEYS_WITHOUT_FILES = ["$schema", "meta", "name", "editorsettings"];

export const isForScenes = (/** @type {string} */ name) => [DOCUMENT, PICTURE, RAW_PIXELS].some((kind) => kind.test(name));

const textIn = (/** @type {Uint8Array} */ bytes) => new TextDecoder().decode(bytes);

/** Undefined if it is not JSON. @param {Uint8Array} bytes @param {Parameters<typeof JSON.parse>[1]} [reviver] */
export function parse(bytes, reviver) {
  try {
    return JSON.parse(textIn(bytes), reviver);
  } catch {
    return undefined;
  }
}

/** Exported frames, other scenes, maps, and then what is too broken to tell. @param {Files} files */
export function scenesAmong(files) {
  const names = Object.keys(files).filter((name) => /\.(json|tmx|tmj)$/i.test(name) && !/\.schema\.json$/.test(name)).sort();
  const rank = (/** @type {string} */ name) => {
    const json = /\.json$/i.test(name) ? parse(files[name]) : {layers: []};
    return [baseName(name) === FRAME_SCENE, json?.size, json?.layers, json === undefined].findIndex(Boolean);
  };
  const ranked = names.map((name) => ({name, rank: rank(name)})).filter((one) => one.rank >= 0);
  return ranked.sort((a, b) => a.rank - b.rank).map(({name}) => name);
}

/** The paths in a scene, a map, a tileset or a template, as it spells them. @param {Uint8Array} bytes */
function pathsIn(bytes) {
  /** @type {string[]} */
  const paths = [];
  const json = parse(bytes, (key, value) => (KEYS_WITHOUT_FILES.includes(key) ? undefined : value));
  JSON.stringify(json, (_, value) => (typeof value === "string" ? void paths.push(value) : value));
  if (json === undefined) {
    const xml = new DOMParser().parseFromString(textIn(bytes), "text/xml");
    for (const tag of xml.querySelectorAll("[source], [template], property[type=file]")) {
      paths.push(tag.getAttribute("source") ?? tag.getAttribute("template") ?? tag.getAttribute("value") ?? "");
    }
  }
  return paths.filter(isForScenes);
}

/** The files that a document names, and those that they name. The library stops at the first that is
 * missing, and this does not. @param {string} name @param {Files} files */
export function filesNamedBy(name, files) {
  const byBaseName = new Map(Object.entries(files).map(([file, bytes]) => [baseName(file), bytes]));
  const found = new Set([name]), read = new Set();
  for (const file of found) {
    const bytes = files[file] ?? byBaseName.get(baseName(file));
    if (!bytes || read.has(bytes) || !DOCUMENT.test(file)) continue;
    read.add(bytes);
    for (const path of pathsIn(bytes)) found.add(nameOfPath(folderOf(file) + path) || path);
  }
  return [...found].slice(1);
}

/** As its header says, if it is a PNG. @param {Uint8Array} bytes @returns {import("../sconce.js").Point | undefined} */
export function sizeOfPng(bytes) {
  if (bytes.length < 24 || textIn(bytes.subarray(12, 16)) !== "IHDR") return undefined;
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  return [header.getUint32(16), header.getUint32(20)];
}
