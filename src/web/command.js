#!/usr/bin/env node
// The sconce command, for npx.
import {writeSync} from "node:fs";
import {onDisk, startOnDisk} from "./disk.js";

const NEWLINE = 10;

/** Writes each line as it ends, since the command keeps the event loop waiting.
 * @param {number} descriptor */
function lineWriter(descriptor) {
  /** @type {number[]} */
  const line = [];
  const flush = () => {
    for (let bytes = Uint8Array.from(line.splice(0)); bytes.length;) {
      try {
        bytes = bytes.subarray(writeSync(descriptor, bytes));
      } catch (error) {
        if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error; // a full pipe
      }
    }
  };
  const put = (/** @type {number} */ byte) => {
    line.push(byte);
    if (byte === NEWLINE) flush();
  };
  return {put, flush};
}

const [stdout, stderr] = [1, 2].map(lineWriter);
try {
  const command = await startOnDisk({stdout: stdout.put, stderr: stderr.put});
  command.files.chdir(onDisk("."));
  process.exitCode = command.run("_main", process.argv.slice(2));
  stdout.flush();
} catch (error) {
  console.error(`sconce: ${error}`);
  process.exitCode = 2; // Node's own 1 would read as a check that failed
}
