// The page's side of a worker.
import {bytesOf} from "../base64.js";

/** @typedef {import("./types.js").Jobs} Jobs */

const compiled = WebAssembly.compile(bytesOf(EMBEDDED.wasm));
const workerUrl = URL.createObjectURL(new Blob([EMBEDDED.worker], {type: "text/javascript"}));

export class Refusal extends Error {
  /** @param {string} message @param {string[]} missing the paths that were looked for in vain */
  constructor(message, missing = []) {
    super(message);
    this.missing = missing;
  }
}

/** How a job ends that a newer one has overtaken. */
export class Overtaken extends Error {}

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {import("./types.js").Files | undefined} */
  #sentFiles;
  /** @type {((reason: Error) => void) | undefined} */
  #abandon;

  stop() {
    if (!this.#abandon) return;
    this.#abandon(new Overtaken());
    this.#worker?.terminate();
    this.#worker = this.#sentFiles = this.#abandon = undefined;
  }

  /** Stops the job in hand, if there is one. With no `scene` or `text`, the file is read as it stands.
   * @template {keyof Jobs} Job
   * @param {Job} job
   * @param {import("./types.js").Source & {text?: string}} source
   * @param {Parameters<Jobs[Job]>[0]} options
   * @returns {Promise<ReturnType<Jobs[Job]>>} */
  async run(job, {name, files, scene, text = scene && JSON.stringify(scene)}, options) {
    const module = await compiled;
    this.stop();
    const order = {job, name, options, text,
      module: this.#worker ? undefined : module, files: files === this.#sentFiles ? undefined : files};
    const worker = (this.#worker ??= new Worker(workerUrl));
    this.#sentFiles = files;
    return new Promise((resolve, reject) => {
      this.#abandon = reject;
      worker.onerror = (event) => reject(new Refusal(event.message || "This browser could not start a worker."));
      worker.onmessage = (/** @type {MessageEvent<import("./types.js").Reply>} */ {data: reply}) => {
        this.#abandon = undefined;
        if ("result" in reply) resolve(/** @type {ReturnType<Jobs[Job]>} */ (reply.result));
        else reject(new Refusal(reply.message, reply.missing));
      };
      worker.postMessage(order);
    });
  }
}
