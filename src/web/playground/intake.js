// What comes in: the examples, and the files and folders that are dropped or picked.
import {bytesOf} from "../base64.js";
import {takeCapture} from "./checks.js";
import {baseName, complain, element, input, stemOf, tell} from "./dom.js";
import {Refusal} from "./engine.js";
import {flatten, nameOfPath, open, scenesAmong} from "./opening.js";
import {readDropped, readPicked} from "./reading.js";
import {choose, MAIN_LAYER, propose, session, watch} from "./session.js";

/** @typedef {import("./types.js").Files} Files */

const PICTURE = /\.(png|jpe?g)$/i;

/** @type {Files} */
const examples = Object.fromEntries(Object.entries(EMBEDDED.files).map(([name, base64]) => [name, bytesOf(base64)]));
/** The menu's entries, in its order. @type {{name: string, files: Files}[]} */
let offered = [];
/** A scene that failed for want of a file, which may come next. @type {{files: Files, wants: string[]} | undefined} */
let waiting;
let openingsUnderWay = 0;

/** @param {Files} files the user's own */
function offer(files) {
  const own = scenesAmong(files).map((name) => ({name, files}));
  offered = [...own, ...EMBEDDED.examples.map((name) => ({name, files: examples}))];
  element("scenes").replaceChildren(new Option("Scenes…", ""),
    ...offered.map(({name}, i) => new Option(i < own.length ? name : stemOf(name), `${i}`)));
}

/** A capture that lies beside its scene is judged at once.
 * @param {string} scene @param {Files} files @param {string[]} used */
function captureAmong(scene, files, used) {
  const unused = Object.keys(files).filter((name) => PICTURE.test(name) && !used.map(baseName).includes(baseName(name)));
  const folder = scene.slice(0, -baseName(scene).length), stem = stemOf(scene);
  const name = [`${stem}.final.png`, `${stem}.light.png`, "capture.png", "final.png"]
    .map((likely) => unused.find((file) => file === folder + likely || (likely.startsWith(`${stem}.`) && baseName(file) === likely)))
    .find(Boolean);
  return name ? {name: baseName(name), bytes: files[name]} : undefined;
}

/** @param {{name: string, files: Files}} source */
async function openScene(source) {
  const {work, used, notes} = await open(source, session.work.files ?? {});
  if (session.isUnsaved) notes.push("Undo brings back the scene that you had edited.");
  session.time = 0;
  session.layer = MAIN_LAYER;
  session.choice = undefined;
  await propose(work);
  choose({kind: "lights", index: Math.max(session.drawing.frame.lights.findIndex(({name, shadow}) => name === "hero" || shadow), 0)});
  tell(notes.join(" "));
  await takeCapture(captureAmong(source.name, source.files, used));
}

/** With no scene among them, files replace those of the open scene that have their names. Any other
 * picture is a capture. @param {Files} files */
async function takeLoose(files) {
  const used = session.drawing.files.map(nameOfPath);
  const names = Object.keys(files);
  const replaced = used.flatMap((file) => names.filter((name) => baseName(name) === baseName(file)).map((name) => [file, files[name]]));
  const capture = names.find((name) => PICTURE.test(name) && !used.map(baseName).includes(baseName(name)));
  if (!replaced.length && !capture) throw new Refusal("Expected a scene (.json), a Tiled map (.tmx, .tmj), a frame (.tar) or a capture (.png).");
  tell(replaced.length ? `Replaced ${replaced.map(([file]) => file).join(", ")}.` : "");
  if (replaced.length) await propose({...session.work, files: {...session.work.files, ...Object.fromEntries(replaced)}, gesture: undefined});
  if (capture) await takeCapture({name: baseName(capture), bytes: files[capture]});
}

/** @param {Files} given */
async function take(given) {
  const isAwaited = !scenesAmong(given).length && Object.keys(given).some((name) => waiting?.wants.includes(baseName(name)));
  const files = isAwaited ? {...waiting?.files, ...given} : given;
  const [name] = scenesAmong(files);
  if (!name) return takeLoose(files);
  waiting = undefined;
  offer(files);
  try {
    await openScene({name, files});
  } catch (error) {
    if (!(error instanceof Refusal) || !error.message.includes("No such file")) throw error;
    waiting = {files, wants: error.missing.map(baseName)};
    throw new Refusal(`${error.message}. Add that file, or the whole folder.`);
  }
}

/** @param {number} change */
function countOpenings(change) {
  openingsUnderWay += change;
  element("scenes").ariaBusy = `${openingsUnderWay > 0}`;
}

/** @param {Promise<unknown>} opening */
function showOpening(opening) {
  countOpenings(1);
  return opening.catch(complain).finally(() => countOpenings(-1));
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
    showOpening(readDropped([...event.dataTransfer?.items ?? []]).then(take));
  };
}

/** @param {string} id @param {(files: Files) => Promise<void>} use */
function listenToPicker(id, use) {
  const picker = input(id);
  element(`${id}-button`).onclick = () => picker.click();
  picker.onchange = () => {
    const picked = [...picker.files ?? []];
    picker.value = "";
    showOpening(readPicked(picked).then(use));
  };
}

export function startIntake() {
  listenForDrops();
  listenToPicker("files", take);
  listenToPicker("folder", take);
  listenToPicker("capture", async (files) => {
    const [name] = Object.keys(files);
    if (!name) throw new Refusal("Expected a capture as a PNG.");
    await takeCapture({name, bytes: files[name]});
  });
  element("scenes").onchange = () => {
    const source = offered[Number(input("scenes").value)];
    input("scenes").value = "";
    showOpening(openScene(source));
  };
  element("shadows-example").onclick = () => showOpening(openScene({name: "lantern.json", files: examples}));
  element("flatten").onclick = () => showOpening(flatten(session.work, session.drawnTime).then(propose));
  watch(() => {
    const {work: {scene, name}, drawing: {frame}} = session;
    element("shadows-example").hidden = name !== EMBEDDED.examples[0];
    element("of-maps").hidden = frame.lights.length + frame.occluders.length === (scene.lights?.length ?? 0) + (scene.occluders?.length ?? 0);
  });
  offer({});
  showOpening(openScene(offered[0]));
}
