// The scenes that come with the page.
import {bytesOf} from "../base64.js";
import {parse} from "./contents.js";
import {Engine} from "./engine.js";

const LEFT_OUT = "crystal";

/** @type {import("./types.js").Files} */
const files = Object.fromEntries(Object.entries(EMBEDDED.files).map(([name, base64]) => [name, bytesOf(base64)]));
const engine = new Engine();

/** @type {import("./types.js").Source[]} */
export const EXAMPLES = EMBEDDED.examples.map((name) => ({name, files}));
export const [FIRST_EXAMPLE, SHADOWS_EXAMPLE] = EXAMPLES;

export const isExampleArt = (/** @type {Uint8Array} */ bytes) => Object.values(files).includes(bytes);

/** A PNG of the first example, as an engine that lost one of its lights would draw it. */
export async function drawFailingFrame() {
  /** @type {import("./types.js").SceneFile} */
  const whole = parse(files[FIRST_EXAMPLE.name]);
  const scene = {...whole, lights: whole.lights?.filter(({name}) => name !== LEFT_OUT)};
  return (await engine.run("drawPngs", {...FIRST_EXAMPLE, scene}, {time: 0})).final;
}
