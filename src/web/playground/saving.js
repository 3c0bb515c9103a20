// What goes out: the scene as text, to edit or to keep, and its pictures.
import {baseName, complain, download, element, input, stemOf} from "./dom.js";
import {Engine} from "./engine.js";
import {nameOfPath} from "./opening.js";
import {layersOf, MAIN_LAYER, propose, session, watch} from "./session.js";
import {shownView} from "./stage.js";
import {zip} from "./zip.js";

const WIDEST_LINE = 140;
const [engine, textEngine] = [new Engine(), new Engine()];
let hasOwnText = false; // typed, and not yet applied

/** JSON with a list of numbers, or anything short, on one line. @param {unknown} value @returns {string} */
function layOut(value, indent = "") {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value), inner = `${indent}  `;
  const items = Object.entries(value).map(([key, item]) => (isList ? "" : `${JSON.stringify(key)}: `) + layOut(item, inner));
  const line = isList ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
  if (isList && value.every((item) => typeof item === "number")) return line;
  if (indent && line.length <= WIDEST_LINE && !line.includes("\n")) return line;
  return `${isList ? "[" : "{"}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${isList ? "]" : "}"}`;
}

const sceneText = () => `${layOut(session.work.scene)}\n`;
const drawPngs = (layer = MAIN_LAYER) => engine.run("drawPngs", session.work, {time: session.drawnTime, layer});

async function savePicture() {
  const view = shownView(), layer = layersOf(session.work.scene).indexOf(session.drawnLayer);
  const isOfLayer = layer > 0 && ["diffuse", "light"].includes(view);
  const name = `${stemOf(session.work.name)}.${isOfLayer ? `layer-${layer}.` : ""}${view}.png`;
  const png = view === "bands"
    ? (await engine.run("banding", session.work, {time: session.drawnTime, map: true})).map
    : Object.entries(await drawPngs(session.drawnLayer)).find(([file]) => file.endsWith(`${view}.png`))?.[1];
  if (png) download(name, png);
}

async function saveAll() {
  const {work, drawing} = session;
  const used = drawing.files.map(nameOfPath).filter((name) => Object.hasOwn(work.files, name));
  const files = {...Object.fromEntries(used.map((name) => [name, work.files[name]])), [work.name]: new TextEncoder().encode(sceneText())};
  for (const [name, png] of Object.entries(await drawPngs())) files[`pictures/${name}`] = png;
  download(`${stemOf(work.name)}.zip`, ...zip(files));
  session.isUnsaved = false;
}

/** The library reads the text first, since its messages give the line. */
async function applyText() {
  const {name, files} = session.work, text = input("text").value;
  try {
    await textEngine.run("draw", {name, files: {...files, [name]: new TextEncoder().encode(text)}}, {time: session.time});
    element("text-message").textContent = "";
    hasOwnText &&= input("text").value !== text; // typed meanwhile
    session.isUnsaved = true;
    await propose({name, files, scene: JSON.parse(text)});
  } catch (error) {
    element("text-message").textContent = /** @type {Error} */ (error).message;
  }
}

function showText() {
  input("apply").disabled = input("revert").disabled = !hasOwnText;
  if (!hasOwnText && element("text-panel").hasAttribute("open")) input("text").value = sceneText();
}

/** @param {boolean} isOwn */
function markText(isOwn) {
  hasOwnText = isOwn;
  if (!isOwn) element("text-message").textContent = "";
  showText();
}

export function startSaving() {
  element("save-scene").onclick = () => {
    download(baseName(session.work.name), sceneText());
    session.isUnsaved = false;
  };
  element("save-picture").onclick = () => savePicture().catch(complain);
  element("save-all").onclick = () => saveAll().catch(complain);
  // The toggle event comes late enough for the user to have begun in an empty box.
  new MutationObserver(showText).observe(element("text-panel"), {attributeFilter: ["open"]});
  element("text").oninput = () => markText(true);
  element("revert").onclick = () => markText(false);
  element("apply").onclick = applyText;
  window.onbeforeunload = (event) => {
    if (session.isUnsaved || hasOwnText) event.preventDefault();
  };
  watch(showText);
}
