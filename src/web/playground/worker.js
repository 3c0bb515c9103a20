// Does one job at a time, away from the page's thread.
import {Call} from "../library.js";
import {startProcess} from "../process.js";
import {baseName, readPictureName} from "./names.js";

/** @type {WebAssembly.Module} */
let module;
/** @type {import("./types.js").Files} */
let files = {};

/** One with no bytes is the one that the scene describes. @param {Call} call @param {{name: string, bytes?: Uint8Array}} capture */
function placeCapture(call, {name, bytes}) {
  const isThere = !bytes || (files[name]?.length === bytes.length && files[name].every((byte, i) => byte === bytes[i]));
  return isThere ? name : call.place(baseName(name), bytes);
}

/** @param {Call} call @param {string} name @returns {import("./types.js").Jobs} */
const jobsOf = (call, name) => ({
  draw(options) {
    const drawn = call.draw(name, {...options, describe: true});
    return {...drawn, frame: /** @type {import("./types.js").Frame} */ (drawn.frame), pngs: call.readPngs()};
  },
  drawPngs: (options) => Object.fromEntries(Object.entries(call.drawPngs(name, options)).map(([file, png]) => [readPictureName(file).stage, png])),
  readPicture: () => void call.check("compare", [name, name], {}),
  banding: (options) => call.banding(name, {asScene: true, ...options}),
  verify: ({capture, ...options}) => call.verify(name, placeCapture(call, capture), options),
});

/** Lists each path that is looked for in vain, but for an exporter's note of a refusal, which is
 * meant to be missing.
 * @param {import("../process.js").Process["files"]} system @param {string[]} missing */
function watchForMissing(system, missing) {
  for (const name of /** @type {const} */ (["open", "stat"])) {
    const original = system[name];
    system[name] = (path, ...rest) => {
      try {
        return original(path, ...rest);
      } catch (error) {
        if (!path.endsWith(".refused")) missing.push(path);
        throw error;
      }
    };
  }
}

self.onmessage = async (/** @type {MessageEvent<import("./types.js").Order>} */ {data: order}) => {
  module = order.module ?? module;
  files = order.files ?? files;
  /** @type {string[]} */
  const missing = [];
  try {
    const call = new Call(await startProcess(module), {...files, ...(order.text !== undefined && {[order.name]: order.text})});
    watchForMissing(call.process.files, missing);
    self.postMessage({result: jobsOf(call, order.name)[order.job](order.options)});
  } catch (error) {
    self.postMessage({message: error instanceof Error ? error.message : String(error), missing});
  }
};
