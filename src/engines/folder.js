/**
 * @typedef {object} SavedFrame
 * @property {Record<string, string>} files each file's bytes in base64, by its name
 * @property {string[]} warnings what could not be expressed
 */

/** @param {string} why @returns {never} */
export function refuse(why) {
  throw new Error(`sconce: ${why}`);
}

/** @param {number} width @param {number} height */
export function newContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), {width, height});
  return canvas.getContext("2d", {willReadFrequently: true}) ?? refuse("there is no 2D canvas");
}

/** @param {Uint8Array | Uint8ClampedArray} rgba @param {number} width @param {number} height
 * @param {boolean} bottomFirst */
export function opaquePicture(rgba, width, height, bottomFirst) {
  const picture = new ImageData(width, height), row = width * 4;
  for (let y = 0; y < height; y++)
    picture.data.set(rgba.subarray(y * row, (y + 1) * row), (bottomFirst ? height - 1 - y : y) * row);
  for (let alpha = 3; alpha < picture.data.length; alpha += 4) picture.data[alpha] = 255;
  return picture;
}

/** Remembers what it sets, to put it back. */
export class Changes {
  constructor() {
    /** @type {(() => void)[]} */
    this.undos = [];
  }

  /** @template T @template {keyof T} K @param {T} object @param {K} key @param {T[K]} value */
  set(object, key, value) {
    const old = object[key];
    this.undos.push(() => (object[key] = old));
    object[key] = value;
  }

  putBack() {
    while (this.undos.length) this.undos.pop()?.();
  }
}

/** The whole pixels of a picture that a box touches, as [x, y, width, height], if there are any.
 * @param {{minX: number, minY: number, maxX: number, maxY: number}} box
 * @param {{width: number, height: number}} picture */
export function pixelsUnder({minX, minY, maxX, maxY}, picture) {
  const x = Math.max(Math.floor(minX), 0), y = Math.max(Math.floor(minY), 0);
  const width = Math.min(Math.ceil(maxX), picture.width) - x, height = Math.min(Math.ceil(maxY), picture.height) - y;
  return width > 0 && height > 0 ? [x, y, width, height] : undefined;
}

/** @param {string} text */
const base64Of = (text) => btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));

/** @param {object} scene @param {Record<string, ImageData>} pictures @param {string} engine
 * @param {Iterable<string>} notes @returns {SavedFrame} */
export function packFrame(scene, pictures, engine, notes) {
  const warnings = [...new Set(notes)];
  /** @type {Record<string, string>} */
  const files = {"scene.json": base64Of(JSON.stringify({meta: {engine, warnings}, ...scene}, null, 1))};
  for (const [name, picture] of Object.entries(pictures)) {
    const context = newContext(picture.width, picture.height);
    context.putImageData(picture, 0, 0);
    files[name] = context.canvas.toDataURL("image/png").split(",")[1];
  }
  for (const warning of warnings) console.warn(`sconce: ${warning}`);
  return {files, warnings};
}

/** A page cannot write a folder, so this downloads frame.tar, which holds one.
 * @param {SavedFrame["files"]} files */
function downloadFolder(files) {
  const blocks = [];
  for (const [name, base64] of Object.entries(files)) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const header = new Uint8Array(512);
    /** @param {number} at @param {string} text */
    const put = (at, text) => header.set(new TextEncoder().encode(text), at);
    /** @param {number} value @param {number} digits */
    const octal = (value, digits) => `${value.toString(8).padStart(digits, "0")}\0`;
    put(0, `frame/${name}`);
    put(100, octal(0o644, 7) + octal(0, 7) + octal(0, 7) + octal(bytes.length, 11));
    put(136, `${octal(Math.floor(Date.now() / 1000), 11)}        0`);
    put(257, "ustar\u000000");
    put(148, octal(header.reduce((sum, byte) => sum + byte), 6));
    blocks.push(header, bytes, new Uint8Array(-bytes.length & 511));
  }
  const href = URL.createObjectURL(new Blob([...blocks, new Uint8Array(1024)]));
  Object.assign(document.createElement("a"), {href, download: "frame.tar"}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** A refusal is downloaded too, so that unpacking the newest download never leaves an earlier frame
 * to pass. It takes the scene's place, since a later tar could not remove a file beside that.
 * @param {() => SavedFrame} exporting */
export function download(exporting) {
  try {
    const frame = exporting();
    downloadFolder(frame.files);
    return frame;
  } catch (error) {
    downloadFolder({"scene.json": base64Of(JSON.stringify({refused: `${error}`.replace(/^Error: sconce: /, "")}))});
    throw error;
  }
}
