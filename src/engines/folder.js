// What the exporters for a browser share: a frame's files, and their download.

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

/** @param {number} width @param {number} height */
export const blackPicture = (width, height) => opaquePicture(new Uint8Array(0), width, height, false);

/** @param {ImageData} first @param {ImageData} second of the same size */
export const areSame = (first, second) => first.data.every((byte, i) => byte === second.data[i]);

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

  /** @param {number} kept how many of the earliest changes stay */
  putBack(kept) {
    while (this.undos.length > kept) this.undos.pop()?.();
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

/** In base64. @param {ImageData} picture */
function pngOf(picture) {
  const context = newContext(picture.width, picture.height);
  context.putImageData(picture, 0, 0);
  return context.canvas.toDataURL("image/png").split(",")[1];
}

/** What one export gathers: the files, the warnings, and the changes that it makes to the game. */
export class Frame {
  /** @param {string} engine its name and version */
  constructor(engine) {
    /** @type {Record<string, unknown>} */
    this.meta = {engine};
    this.changes = new Changes();
    /** @type {SavedFrame["files"]} */
    this.files = {};
    /** @type {Set<string>} */
    this.warnings = new Set();
    /** @type {object[]} */
    this.leftOut = [];
  }

  /** Puts back all that the work changes, also if it throws. @template T @param {() => T} work */
  changing(work) {
    const before = this.changes.undos.length;
    try {
      return work();
    } finally {
      this.changes.putBack(before);
    }
  }

  /** @param {string} name @param {ImageData} picture opaque, since a canvas changes any other's colours */
  add(name, picture) {
    this.files[name] = pngOf(picture);
    return name;
  }

  /** @param {string} name @param {ImageData} picture */
  addUnlessBlack(name, picture) {
    return areSame(picture, blackPicture(picture.width, picture.height)) ? undefined : this.add(name, picture);
  }

  /** @param {string} warning */
  warn(warning) {
    this.warnings.add(warning);
  }

  /** @param {string} what */
  saySwitchedOff(what) {
    this.warn(`${what} cannot be expressed, and was switched off for the capture`);
  }

  /** Lists a light that was switched off for the capture.
   * @param {string} name @param {string} reason @param {number[] | undefined} area if it is in view */
  leaveOut(name, reason, area) {
    if (!area) return;
    this.leftOut.push({name, reason, area, switched_off: true});
    this.warn(`${name} was switched off for the capture: ${reason}`);
  }

  /** @param {object} scene @param {number[]} view [xx, xy, yx, yy, x, y], from the game's world to the frame's pixels
   * @returns {SavedFrame} */
  pack(scene, view) {
    const warnings = [...this.warnings];
    for (const warning of warnings) console.warn(`sconce: ${warning}`);
    const text = JSON.stringify({meta: {...this.meta, view, warnings}, ...scene}, null, 1);
    return {files: {"scene.json": base64Of(text), ...this.files}, warnings};
  }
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
