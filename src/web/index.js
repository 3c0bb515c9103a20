// The npm package. sconce.d.ts describes it.
import {onDisk, startOnDisk} from "./disk.js";
import {Call, isPicture} from "./library.js";

export {SconceError} from "./library.js";

/** @typedef {import("./sconce.js").VerifyOptions} VerifyOptions */

/** @param {import("./sconce.js").SceneOptions} options */
const callWith = async (options) => new Call(await startOnDisk(), options.files, onDisk);

/** @type {typeof import("./sconce.js").render} */
export async function render(scene, options = {}) {
  const {diffuse, light, final, warnings} = (await callWith(options)).draw(scene, options);
  return {diffuse, light, final, warnings};
}

/** @param {import("./sconce.js").Scene} scene
 * @param {import("./sconce.js").Picture | VerifyOptions} [capture] or the options, after a frame that holds its own
 * @param {VerifyOptions} [options] */
export async function verify(scene, capture, options = {}) {
  if (capture !== undefined && isPicture(capture)) return (await callWith(options)).verify(scene, capture, options);
  return (await callWith(capture ?? options)).verifyFrame(scene, capture ?? options);
}

/** @type {typeof import("./sconce.js").checkGolden} */
export async function checkGolden(frames, goldens, options = {}) {
  return (await callWith({})).golden("check", frames, goldens, options);
}

/** @type {typeof import("./sconce.js").updateGolden} */
export async function updateGolden(frames, goldens, options = {}) {
  return (await callWith({})).golden("update", frames, goldens, options);
}

/** @type {typeof import("./sconce.js").banding} */
export async function banding(scene, options = {}) {
  return (await callWith(options)).banding(scene, options);
}

/** @type {typeof import("./sconce.js").lights} */
export async function lights(scene, options = {}) {
  return (await callWith(options)).lights(scene, options);
}

/** @type {typeof import("./sconce.js").encodePng} */
export async function encodePng(pixels) {
  return (await callWith({files: {"pixels.png": pixels}})).process.files.readFile("pixels.png");
}
