// Which of some pictures is the engine's, and how it is to be read.
import {filesNamedBy, PICTURE, scenesAmong, sizeOfPng} from "./contents.js";
import {baseName, folderOf, FRAME_CAPTURE, readPictureName, stemOf} from "./names.js";
import {checkPicture} from "./opening.js";

/** @typedef {import("./types.js").Files} Files */
/** @typedef {import("./types.js").Drawing} Drawing */

const SCALES = [1, 2, 3, 4];

/** How many times the size of its stage a picture is, if it fits.
 * @param {string} name @param {Uint8Array} bytes @param {Drawing} drawing */
function scaleOf(name, bytes, drawing) {
  const size = sizeOfPng(bytes), {width, height} = drawing[readPictureName(name).stage];
  return SCALES.find((scale) => size?.[0] === scale * width && size[1] === scale * height);
}

/** Those that are named as the scene's captures are, or else have its size; the likeliest first.
 * @param {string} scene @param {Files} pictures @param {Drawing} drawing */
export function likelyCaptures(scene, pictures, drawing) {
  const rank = (/** @type {string} */ name) => {
    const {stem, stage} = readPictureName(name), fits = scaleOf(name, pictures[name], drawing), isOwn = stem === stemOf(scene);
    const isNamedForStage = isOwn && stemOf(name) !== stem;
    return [folderOf(name) === folderOf(scene) && stem === stemOf(FRAME_CAPTURE), isOwn && (fits || isNamedForStage) && stage === "final",
      name === `${folderOf(scene)}final.png`, isNamedForStage && stage === "light", fits && stage === "final", fits].findIndex(Boolean);
  };
  const ranked = Object.keys(pictures).sort().map((name) => ({name, rank: rank(name)})).filter((one) => one.rank >= 0);
  return ranked.sort((a, b) => a.rank - b.rank).map(({name}) => name);
}

/** The pictures among a scene's files that are not its art, and belong to no other scene there.
 * @param {import("./types.js").Source} source @param {Drawing} drawing @returns {Files} */
export function sparePictures({name, files}, drawing) {
  const others = scenesAmong(files).filter((scene) => scene !== name);
  const art = new Set([...drawing.files, ...[name, ...others].flatMap((scene) => filesNamedBy(scene, files))].map(baseName));
  const isOfAnother = (/** @type {string} */ picture) => {
    const {stem} = readPictureName(picture), folder = folderOf(picture);
    return others.some((other) => (stem === stemOf(other) && stem !== stemOf(name)) || (folder === folderOf(other) && folder !== folderOf(name)));
  };
  return Object.fromEntries(Object.entries(files).filter(([file]) => PICTURE.test(file) && !art.has(baseName(file)) && !isOfAnother(file)));
}

/** Rejects if it is no picture. Its name may give its stage and its time.
 * @param {string} path @param {Uint8Array} bytes @param {Drawing} drawing
 * @returns {Promise<{capture: import("./types.js").Capture, time?: number}>} */
export async function readCapture(path, bytes, drawing) {
  const name = baseName(path), {stage, time} = readPictureName(name);
  await checkPicture(name, bytes);
  return {capture: {name, bytes, stage, scale: scaleOf(name, bytes, drawing) ?? 1, flipY: false}, ...(time !== undefined && {time})};
}
