// The npm package. sconce.d.ts describes it.
import {onDisk, startOnDisk} from "./disk.js";
import {Call} from "./library.js";

export {SconceError} from "./library.js";

/** @param {import("./sconce.js").SceneOptions} options */
const callWith = async (options) => new Call(await startOnDisk(), options.files, onDisk);

/** @type {typeof import("./sconce.js").render} */
export async function render(scene, options = {}) {
  const {diffuse, light, final, warnings} = (await callWith(options)).draw(scene, options);
  return {diffuse, light, final, warnings};
}

/** @type {typeof import("./sconce.js").verify} */
export async function verify(scene, capture, options = {}) {
  return (await callWith(options)).verify(scene, capture, options);
}

/** @type {typeof import("./sconce.js").banding} */
export async function banding(scene, options = {}) {
  return (await callWith(options)).banding(scene, options);
}

/** @type {typeof import("./sconce.js").encodePng} */
export async function encodePng(pixels) {
  return (await callWith({files: {"pixels.png": pixels}})).process.files.readFile("pixels.png");
}
