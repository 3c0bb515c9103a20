// The ways in: drops, pickers, the menu of scenes and the buttons that open an example.
import {element, input} from "./dom.js";
import {finishedWork} from "./editing.js";
import {drawFailingFrame, FIRST_EXAMPLE, SHADOWS_EXAMPLE} from "./examples.js";
import {isForTyping} from "./fields.js";
import {showMenu, startMenu} from "./menu.js";
import {complain, tell} from "./messages.js";
import {flatten} from "./opening.js";
import {readDropped, readPicked} from "./reading.js";
import {change, session, watch} from "./session.js";
import {addToScene, openScene, switchTo, take} from "./taking.js";
import {showView} from "./views.js";

/** @typedef {import("./types.js").Delivery} Delivery */

let underWay = 0;
/** @type {Promise<unknown>} */
let newest = Promise.resolve();

/** @param {number} step */
function count(step) {
  underWay += step;
  element("scenes").ariaBusy = `${underWay > 0}`;
  showMenu();
}

/** @param {(earlier: Promise<unknown>) => Promise<unknown>} intake is given the one before it, to wait for */
function begin(intake) {
  const field = /** @type {HTMLElement | null} */ (document.activeElement);
  if (isForTyping(field)) field?.blur(); // or it would keep the value that it has
  count(1);
  newest = intake(newest).catch(complain).finally(() => count(-1));
}

function listenForDrops() {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  document.ondragenter = document.ondragover = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    element("drop").hidden = false;
  };
  element("drop").ondragleave = () => (element("drop").hidden = true);
  document.ondrop = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    element("drop").hidden = true;
    begin(async (earlier) => take(await readDropped([...event.dataTransfer?.items ?? []]), earlier));
  };
}

/** @param {string} id @param {typeof take} use */
function listenToPicker(id, use) {
  const picker = input(id);
  element(`${id}-button`).onclick = () => picker.click();
  picker.onchange = () => {
    const picked = [...picker.files ?? []];
    picker.value = "";
    if (picked.length) begin(async (earlier) => use(await readPicked(picked), earlier));
  };
}

async function openFailingFrame() {
  const png = await drawFailingFrame();
  await openScene(FIRST_EXAMPLE);
  await addToScene({files: {"example.png": png}, loose: []});
  showView("capture");
  tell("This frame lacks a light, and Sconce was not told which. The view Final shows the scene as it should be.");
}

async function flattenWork() {
  const work = await finishedWork();
  if (!work) return;
  const flat = await flatten(work, work.time);
  if (session.draft !== work) throw new Error("The scene changed meanwhile, so it was not flattened.");
  await change(flat);
}

export function startIntake() {
  listenForDrops();
  listenToPicker("files", take);
  listenToPicker("folder", take);
  listenToPicker("capture", (delivery, earlier) => earlier.then(() => addToScene(delivery)));
  startMenu((entry) => begin(() => ("origin" in entry ? switchTo(entry) : openScene(entry))));
  element("failing-example").onclick = () => begin(openFailingFrame);
  element("shadows-example").onclick = () => begin(() => openScene(SHADOWS_EXAMPLE));
  element("flatten").onclick = () => begin(flattenWork);
  watch(() => {
    const {work: {scene}, drawing: {frame}} = session;
    element("of-maps").hidden = frame.lights.length + frame.occluders.length === (scene.lights?.length ?? 0) + (scene.occluders?.length ?? 0);
  });
  begin(() => openScene(FIRST_EXAMPLE));
}
