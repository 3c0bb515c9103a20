// What goes out: the scene, its files and its pictures.
import {download, element} from "./dom.js";
import {finishedWork} from "./editing.js";
import {Engine} from "./engine.js";
import {isExampleArt} from "./examples.js";
import {markSaved, unsavedUpTo} from "./history.js";
import {complain, tell} from "./messages.js";
import {baseName, folderOf, FRAME_CAPTURE, listOf, nameOfPath, pictureName, stemOf} from "./names.js";
import {choose, layersOf, MAIN_LAYER, session, shownLayer} from "./session.js";
import {textOf} from "./text.js";
import {shownView} from "./views.js";
import {zip} from "./zip.js";

/** @typedef {import("./types.js").Work} Work */
/** @typedef {import("./types.js").Files} Files */

const engine = new Engine();

const drawStages = (/** @type {Work} */ work, /** @type {string} */ layer) => engine.run("drawPngs", work, {time: work.time, layer});

/** @param {Work} work */
async function savePicture(work) {
  const view = shownView(), layer = layersOf(work.scene).indexOf(shownLayer(work));
  if (view === "capture") return work.capture?.bytes && download(work.capture.name, work.capture.bytes);
  const png = view === "bands"
    ? (await engine.run("banding", work, {time: work.time, map: true})).map
    : (await drawStages(work, shownLayer(work)))[view];
  const isOfLayer = layer > 0 && ["diffuse", "light"].includes(view);
  if (png) download(pictureName(work.name, work.time, isOfLayer ? `layer-${layer}.${view}` : view), png);
}

/** The scene and those that it names. @param {Work} work which is the one that was drawn last @returns {Files} */
function filesOf(work) {
  const used = session.drawing.files.map(nameOfPath).filter((name) => Object.hasOwn(work.files, name));
  return {...Object.fromEntries(used.map((name) => [name, work.files[name]])), [work.name]: new TextEncoder().encode(textOf(work.scene))};
}

/** @param {Work} work @param {string} note */
function noteSaved(work, note) {
  markSaved(work);
  choose(session.choice); // the menu of scenes tells which are edited
  tell(note);
}

/** The pictures that flattening made are nowhere else, so they go with the scene. @param {Work} work */
function saveScene(work) {
  const files = filesOf(work), names = Object.keys(files);
  const made = names.filter((name) => work.flattened?.made.includes(name)).map(baseName);
  if (made.length) {
    download(`${stemOf(work.name)}.zip`, ...zip(files));
    return noteSaved(work, `The scene needs ${listOf(made)}, so they are saved together, as a zip.`);
  }
  download(baseName(work.name), files[work.name]);
  const borrowed = names.filter((name) => isExampleArt(files[name]));
  noteSaved(work, borrowed.length ? `To be drawn, the scene also needs ${listOf(borrowed)}, which “Save all as a zip” includes.` : "");
}

/** @param {Work} work */
async function saveAll(work) {
  const {name, time, capture} = work;
  const files = filesOf(work);
  if (capture?.bytes) {
    const isPlain = capture.stage === "final" && !time;
    files[folderOf(name) + (isPlain ? FRAME_CAPTURE : pictureName(FRAME_CAPTURE, time, capture.stage))] ??= capture.bytes;
  }
  for (const [stage, png] of Object.entries(await drawStages(work, MAIN_LAYER))) files[`pictures/${pictureName(name, time, stage)}`] = png;
  download(`${stemOf(name)}.zip`, ...zip(files));
  noteSaved(work, time ? `The pictures have their time in their names. To draw them again, give sconce render --time ${time}.` : "");
}

export function startSaving() {
  for (const [id, save] of Object.entries({"save-scene": saveScene, "save-picture": savePicture, "save-all": saveAll})) {
    element(id).onclick = () => finishedWork().then((work) => work && save(work)).catch(complain);
  }
  window.onbeforeunload = (event) => {
    if (session.isOpen() && unsavedUpTo(session.draft).length) event.preventDefault();
  };
}
