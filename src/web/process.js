// One run of the WebAssembly build. Like a process, it starts with fresh memory and files, so a
// failure leaves nothing behind.
import instantiate from "./emscripten.cjs";

/** The folder in memory in which a process starts. */
export const HOME = "/dev/shm";

/** @typedef {{width: number, height: number, data: Uint8Array | Uint8ClampedArray}} Pixels */
/** @typedef {{stdout?: (byte: number) => void, stderr?: (byte: number) => void}} Streams */
/** @typedef {Awaited<ReturnType<typeof startProcess>>} Process */

class Exit extends Error {
  /** @param {number} status */
  constructor(status) {
    super();
    this.status = status;
  }
}

/** @param {WebAssembly.Module} module @param {Streams} streams take what it prints, in place of `output` */
export async function startProcess(module, streams = {}) {
  /** @type {{stdout: number[], stderr: number[]}} */
  const printed = {stdout: [], stderr: []};
  const runtime = await new Promise((/** @type {(ready: import("./emscripten.cjs").Runtime) => void} */ resolve, reject) => {
    instantiate({
      instantiateWasm: (imports, take) => WebAssembly.instantiate(module, imports).then(take).catch(reject),
      stdin: () => null,
      stdout: streams.stdout ?? ((byte) => printed.stdout.push(byte)),
      stderr: streams.stderr ?? ((byte) => printed.stderr.push(byte)),
      quit: (status) => {
        throw new Exit(status);
      },
    }).then(resolve, reject);
  });
  const files = runtime.FS;
  files.chdir(HOME);

  /** @param {Uint8Array | Uint8ClampedArray} bytes */
  function copyIn(bytes) {
    const at = runtime._malloc(bytes.length);
    if (!at) throw new RangeError("out of memory");
    runtime.HEAPU8.set(bytes, at);
    return at;
  }

  return {
    files,

    /** Pixels become a PNG. False if they cannot, and then `output` says why.
     * @param {string} name @param {Uint8Array | string | Pixels} content */
    write(name, content) {
      files.mkdirTree(`${HOME}/${name}`.replace(/\/[^/]*$/, ""));
      if (typeof content === "string" || content instanceof Uint8Array) {
        files.writeFile(name, content);
        return true;
      }
      const {width, height, data} = content;
      return Boolean(runtime._sconce_web_save(runtime.allocateUTF8(name), copyIn(data), width, height));
    },

    /** Call it once. @param {"_main" | "_sconce_web_draw"} entry @param {string[]} words
     * @returns {number} the exit status */
    run(entry, words) {
      const pointers = Uint32Array.from([...["sconce", ...words].map((word) => runtime.allocateUTF8(word)), 0]);
      try {
        return runtime[entry](words.length + 1, copyIn(new Uint8Array(pointers.buffer)));
      } catch (thrown) {
        if (thrown instanceof Exit) return thrown.status;
        throw thrown;
      }
    },

    /** @param {"stdout" | "stderr"} stream */
    output: (stream) => new TextDecoder().decode(Uint8Array.from(printed[stream])),
  };
}
