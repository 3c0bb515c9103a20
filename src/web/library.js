// The functions of sconce.d.ts. Each runs its command on files in memory, so the package, the
// playground and the native command cannot disagree.
import {bytesOf} from "./base64.js";
import {HOME} from "./process.js";

/** @typedef {import("./process.js").Process} Process */
/** @typedef {import("./sconce.js").Pixels} Pixels */
/** @typedef {import("./sconce.js").Scene} Scene */
/** @typedef {import("./sconce.js").Picture} Picture */
/** @typedef {import("./sconce.js").SceneOptions} SceneOptions */
/** @typedef {import("./sconce.js").RenderOptions} RenderOptions */

const OUT = `${HOME}/.out`;

export class SconceError extends Error {
  name = "SconceError";
}

/** @param {unknown} value @returns {value is Pixels} */
const isPixels = (value) => typeof value === "object" && value !== null && "data" in value;

/** What is no object of options counts, so that it is refused as a picture.
 * @param {unknown} value @returns {value is Picture} */
export const isPicture = (value) => typeNameOf(value) !== "Object" || isPixels(value);

/** No scene file has the key `files`. @param {Scene} scene @returns {scene is import("./sconce.js").ExportedFrame} */
const isFrame = (scene) => typeof Object(scene).files?.["scene.json"] === "string";

/** Such as "Float32Array". Unlike instanceof, it also knows an array from another realm, as in Jest.
 * @param {unknown} value */
const typeNameOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/** Any other numbers would be cut to bytes in silence. @param {unknown} data */
const holdsBytes = (data) => ["Uint8Array", "Uint8ClampedArray"].includes(typeNameOf(data)) ||
  (Array.isArray(data) && data.every((number) => number === (number & 255)));

/** An ArrayBuffer, or a Uint8Array of any realm, as a Uint8Array of this one. All else stays as it is.
 * @template T @param {T | import("./sconce.js").Bytes} value @returns {T | Uint8Array} */
function withOwnBytes(value) {
  const name = typeNameOf(value);
  if (name === "ArrayBuffer") return new Uint8Array(/** @type {ArrayBuffer} */ (value));
  if (name !== "Uint8Array") return /** @type {T} */ (value);
  const {buffer, byteOffset, length} = /** @type {Uint8Array} */ (value);
  return new Uint8Array(buffer, byteOffset, length);
}

/** @param {string} name @param {unknown} pixels */
function checkedPixels(name, pixels) {
  if (!isPixels(pixels)) throw new SconceError(`${name}: expected a path, a file's bytes or {width, height, data}`);
  const {width, height} = pixels;
  const data = withOwnBytes(pixels.data);
  if (!holdsBytes(data)) {
    throw new SconceError(`${name}: expected data of bytes, in a Uint8Array, a Uint8ClampedArray or an ArrayBuffer, ` +
      `got ${typeNameOf(data)}; scale each channel to 0-255 and round it`);
  }
  if (!Number.isInteger(width) || !Number.isInteger(height) || data.length !== 4 * width * height) {
    throw new SconceError(`${name}: expected 4 bytes for each of ${width}x${height} pixels, got ${data.length}`);
  }
  return {width, height, data};
}

/** A process that has been given a call's files. */
export class Call {
  /** @param {Process} process @param {SceneOptions["files"]} files
   * @param {(path: string) => string} onDisk where the process sees a path of the host's */
  constructor(process, files = {}, onDisk = (path) => path) {
    this.process = process;
    this.given = files;
    this.onDisk = onDisk;
    process.files.mkdirTree(OUT);
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  /** @param {string} name @param {Picture} content */
  write(name, content) {
    if (/^\/|(^|\/)\.\.(\/|$)/.test(name)) {
      throw new SconceError(`files: expected a relative name with no "..", got "${name}"`);
    }
    const file = withOwnBytes(content);
    const isFile = typeof file === "string" || file instanceof Uint8Array;
    if (!this.process.write(name, isFile ? file : checkedPixels(name, file))) throw this.failure();
  }

  /** The name under which the command finds an input.
   * @param {string} name for one that has none @param {Picture} input */
  place(name, input) {
    if (typeof input === "string") return Object.hasOwn(this.given, input) ? input : this.onDisk(input);
    while (Object.hasOwn(this.given, name)) name = `_${name}`;
    this.write(name, input);
    return name;
  }

  /** @param {import("./sconce.js").ExportedFrame} frame */
  placeFrame({files}, folder = "frame") {
    while (Object.keys(this.given).some((name) => name.split("/")[0] === folder)) folder = `_${folder}`;
    for (const [name, base64] of Object.entries(files)) this.write(`${folder}/${name}`, bytesOf(base64));
    return folder;
  }

  /** @param {Scene} scene */
  placeScene(scene) {
    if (isFrame(scene)) return this.placeFrame(scene);
    return this.place("scene.json", typeof scene === "string" ? scene : new TextEncoder().encode(JSON.stringify(scene)));
  }

  /** {flipY: true, crop: [0, 0, 8, 8]} is --flip-y --crop=0,0,8,8. @param {object} options */
  flags(options) {
    return Object.entries(options).flatMap(([key, value]) => {
      const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
      if (key === "files" || value === undefined || value === false) return [];
      if (value === true) return [flag];
      if (key === "ignore" && Array.isArray(value)) return value.map((box) => `${flag}=${box}`);
      return [`${flag}=${key === "diffuse" || key === "ignore" ? this.place(`${key}.png`, value) : value}`];
    });
  }

  /** @param {RegExp} start */
  remarks(start) {
    return this.process.output("stderr").split("\n").filter((line) => start.test(line))
      .map((line) => line.replace(start, ""));
  }

  failure() {
    return new SconceError(this.remarks(/^sconce: (?!warning: )/).join("\n"));
  }

  /** Returns the JSON that it printed, with its warnings.
   * @param {Parameters<Process["run"]>} command */
  run(...command) {
    if (this.process.run(...command) > 1) throw this.failure();
    return {...JSON.parse(this.process.output("stdout") || "{}"), warnings: this.remarks(/^sconce: warning: /)};
  }

  /** @param {string} name */
  read(name) {
    return this.process.files.readFile(`${OUT}/${name}`);
  }

  /** The PNGs that it wrote, by name. */
  readPngs() {
    const names = this.process.files.readdir(OUT).filter((name) => name.endsWith(".png"));
    return Object.fromEntries(names.map((name) => [name, this.read(name)]));
  }

  /** @param {Scene} scene @param {RenderOptions & {describe?: boolean, flatten?: string}} options */
  draw(scene, options) {
    /** @type {{size: number[], light_size: number[], files: string[], frame: unknown, warnings: string[]}} */
    const {size, light_size: lightSize, ...rest} =
      this.run("_sconce_web_draw", [...this.flags(options), "--", this.placeScene(scene), OUT]);
    const pixels = (/** @type {string} */ stage, [width, height] = size) =>
      ({width, height, data: new Uint8ClampedArray(this.read(`${stage}.rgba`).buffer)});
    return {diffuse: pixels("diffuse"), light: pixels("light", lightSize), final: pixels("final"), ...rest};
  }

  /** @param {Scene} scene @param {RenderOptions} options */
  drawPngs(scene, options) {
    this.run("_main", ["render", ...this.flags(options), "--stage=all", `--output=${OUT}/`, "--", this.placeScene(scene)]);
    return this.readPngs();
  }

  /** @param {string} command @param {string[]} operands @param {{report?: boolean}} options */
  check(command, operands, {report, ...options}) {
    const flags = this.flags({...options, json: true, report: report && `${OUT}/report.html`});
    const result = this.run("_main", [command, ...flags, "--", ...operands]);
    return report ? {...result, report: new TextDecoder().decode(this.read("report.html"))} : result;
  }

  /** @param {Scene} scene @param {Picture} capture @param {import("./sconce.js").VerifyOptions} options
   * @returns {import("./sconce.js").Verdict} */
  verify(scene, capture, options) {
    return this.check("verify", [this.placeScene(scene), this.place("capture.png", capture)], options);
  }

  /** @param {Scene} frame @param {import("./sconce.js").VerifyOptions} options
   * @returns {import("./sconce.js").Verdict} */
  verifyFrame(frame, options) {
    if (typeof frame !== "string" && !isFrame(frame))
      throw new SconceError("expected what exportFrame returns, or a scene and then its capture");
    return this.check("verify", [this.placeScene(frame)], options);
  }

  /** A frame in memory takes the name of its golden, by which the command knows that folder for the golden
   * itself. No command can accept such a frame later, so none is offered.
   * @param {"check" | "update"} action @param {import("./sconce.js").ExportedFrame | string} frames
   * @param {string} goldens @param {import("./sconce.js").GoldenOptions} options
   * @returns {import("./sconce.js").GoldenResult} */
  golden(action, frames, goldens, options) {
    if (typeof goldens !== "string" || (typeof frames !== "string" && !isFrame(frames)))
      throw new SconceError("expected what exportFrame returns or a folder of frames, and then the folder of the goldens");
    const folder = this.onDisk(goldens);
    const source = typeof frames === "string" ? this.onDisk(frames) : this.placeFrame(frames, `frame/${folder.split("/").pop()}`);
    /** @type {import("./sconce.js").GoldenResult} */
    const result = this.check("golden", [action, source, folder], options);
    return typeof frames === "string" ? result : {...result, frames: result.frames.map((frame) => ({...frame, accept: null}))};
  }

  /** @param {Scene} scene @param {import("./sconce.js").BandingOptions} options
   * @returns {import("./sconce.js").Banding} */
  banding(scene, {map, capture, ...options}) {
    const operands = [this.placeScene(scene), ...(capture ? [this.place("capture.png", capture)] : [])];
    const result = this.check("banding", operands, {...options, ...(map && {map: `${OUT}/map.png`})});
    return map ? {...result, map: this.read("map.png")} : result;
  }

  /** @param {Scene} scene @param {import("./sconce.js").LightsOptions} options
   * @returns {import("./sconce.js").LightCosts} */
  lights(scene, options) {
    return this.check("lights", [this.placeScene(scene)], options);
  }
}
