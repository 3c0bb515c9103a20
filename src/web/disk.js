// Processes under Node.js, which see the host's files.
import {readFileSync, readlinkSync} from "node:fs";
import {parse, relative, resolve, sep} from "node:path";
import {startProcess} from "./process.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

const diskRoot = () => parse(process.cwd()).root;

/** Where a process sees a path of the host's. @param {string} path */
export function onDisk(path) {
  return `/${relative(diskRoot(), resolve(path)).split(sep).join("/")}`;
}

/** Its root is the host's, but for /dev, which stays in memory.
 * @param {import("./process.js").Streams} [streams] */
export async function startOnDisk(streams) {
  compiled ??= WebAssembly.compile(readFileSync(new URL("sconce.wasm", import.meta.url)));
  const started = await startProcess(await compiled, streams);
  const {files} = started;
  const host = files.filesystems.NODEFS;
  // Emscripten's own makes a link's target relative to the mount.
  const {readlink} = host.node_ops;
  host.node_ops.readlink = (node) => (files.isLink(node.mode) ? readlinkSync(host.realPath(node)) : readlink(node));
  const devices = files.lookupPath("/dev").node;
  files.root = null;
  const root = files.mount(host, {root: diskRoot()}, "/");
  const {lookup} = root.node_ops;
  root.node_ops = {...root.node_ops, lookup: (parent, name) => (name === "dev" ? devices : lookup(parent, name))};
  return started;
}
