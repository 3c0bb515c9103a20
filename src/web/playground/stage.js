// The picture, its thumbnails, and the handles that lie over it.
import {element, input, make} from "./dom.js";
import {middleOfFrame, onScreen, outlineOf, placeOfSun, reachOf} from "./places.js";
import {choose, session, watch} from "./session.js";
import {editChosen, hasKeys, moveChosen, nameOf, removeChosen, rounded, setKey, shineChosenFrom} from "./things.js";

/** @typedef {import("../sconce.js").Point} Point */
/** @typedef {import("./types.js").Choice} Choice */

const STAGES = /** @type {const} */ (["diffuse", "light", "final"]);
const MOST_HANDLES = 300; // of each kind; the menu reaches the others
/** @type {Record<string, Point>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

const canvasOf = (/** @type {string} */ id) => /** @type {HTMLCanvasElement} */ (element(id));
/** @type {Map<string, HTMLElement>} */
const handles = new Map();
/** @type {import("./types.js").Drawing | undefined} */
let painted;
/** @type {HTMLElement | undefined} */
let dragged;

export const shownView = () => String(new FormData(/** @type {HTMLFormElement} */ (element("views"))).get("view"));

/** @param {string} id @param {ImageData | ImageBitmap | HTMLCanvasElement} picture */
function paint(id, picture) {
  const context = Object.assign(canvasOf(id), {width: picture.width, height: picture.height}).getContext("2d");
  if (picture instanceof ImageData) context?.putImageData(picture, 0, 0);
  else context?.drawImage(picture, 0, 0);
}

const showView = () => paint("picture", canvasOf(`view-${shownView()}`));

/** @param {ImageBitmap} map */
export function showBands(map) {
  paint("view-bands", map);
  showView();
}

/** @param {HTMLElement} handle @param {Point} point */
function place(handle, [x, y]) {
  const [width, height] = session.drawing.frame.size;
  const percent = (/** @type {number} */ share) => `${100 * Math.min(Math.max(share, 0), 1)}%`;
  Object.assign(handle.style, {left: percent(x / width), top: percent(y / height)});
}

/** @param {HTMLElement} handle @returns {Point} */
function placeOf({style}) {
  const [width, height] = session.drawing.frame.size;
  return [parseFloat(style.left) * width / 100, parseFloat(style.top) * height / 100];
}

/** The handle follows the pointer at once, and the picture as soon as it can.
 * @param {HTMLElement} handle @param {(gesture: unknown, step: Point) => void} move */
function makeMovable(handle, move) {
  handle.onpointerdown = (start) => {
    handle.focus({preventScroll: true});
    handle.setPointerCapture(start.pointerId);
    dragged = handle;
    const scale = session.drawing.frame.size[0] / element("picture").getBoundingClientRect().width;
    const from = placeOf(handle);
    let done = [0, 0];
    handle.onpointermove = (event) => {
      const now = [event.pageX - start.pageX, event.pageY - start.pageY].map((way) => Math.round(way * scale));
      if (now[0] === done[0] && now[1] === done[1]) return;
      move(start, [now[0] - done[0], now[1] - done[1]]);
      place(handle, [from[0] + now[0], from[1] + now[1]]);
      done = now;
    };
  };
  handle.onlostpointercapture = () => {
    handle.onpointermove = null;
    dragged = undefined;
    showHandles();
  };
  handle.onkeydown = (event) => {
    const way = ARROWS[event.key], by = event.shiftKey ? 10 : 1;
    if (way) move(handle, [way[0] * by, way[1] * by]);
    else if (event.key === "Delete" || event.key === "Backspace") removeChosen();
    else return;
    event.preventDefault();
  };
}

/** @param {Choice | undefined} choice */
const lightOf = (choice) => choice?.kind === "lights" ? session.drawing.frame.lights[choice.index] : undefined;

/** @param {Choice} choice */
function addHandle(choice) {
  const handle = make("button", {className: `handle ${choice.kind}`, onfocus: () => choose(choice)});
  makeMovable(handle, (gesture, step) => {
    session.choice = choice;
    const light = lightOf(choice), [x, y] = placeOf(handle);
    if (light?.direction) shineChosenFrom(gesture, light, [x + step[0], y + step[1]]);
    else moveChosen(gesture, step);
  });
  return element("handles").appendChild(handle);
}

/** @param {Choice} choice */
function handleOf(choice) {
  const key = `${choice.kind} ${choice.index}`, handle = handles.get(key) ?? addHandle(choice);
  handles.set(key, handle);
  return handle;
}

/** @param {Choice} choice @returns {Point} */
function middleOf(choice) {
  const light = lightOf(choice);
  if (light) return light.position && !light.direction ? onScreen(light.position) : placeOfSun(light);
  const points = outlineOf(session.drawing.frame.occluders[choice.index]);
  const mean = (/** @type {number} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** @param {import("./types.js").FlatOccluder} occluder */
const pathOf = (occluder) => `M${outlineOf(occluder).join("L")}${occluder.line ? "" : "Z"}`;

function showChosen() {
  const {choice, drawing: {frame}, work} = session;
  const reach = element("reach");
  const light = lightOf(choice);
  reach.hidden = !choice || !light || Boolean(light.direction) || hasKeys(work.scene.lights?.[choice.index].radius);
  let outline = choice?.kind === "occluders" ? pathOf(frame.occluders[choice.index]) : "";
  if (light?.direction) {
    outline = `M${placeOfSun(light)}L${middleOfFrame()}`;
  } else if (light) {
    const {rim, rightmost} = reachOf(light);
    outline = `M${rim.join("L")}Z`;
    if (reach !== dragged) place(reach, rightmost);
  }
  element("chosen-outline").setAttribute("d", outline);
}

function showHandles() {
  const {work, choice, drawing: {frame}} = session;
  const unused = new Set(handles.values());
  for (const kind of /** @type {const} */ (["occluders", "lights"])) {
    work.scene[kind]?.forEach((_, index) => {
      const isChosen = choice?.kind === kind && choice.index === index;
      if (index >= MOST_HANDLES && !isChosen) return;
      const handle = handleOf({kind, index});
      unused.delete(handle);
      handle.title = handle.ariaLabel = nameOf({kind, index});
      handle.classList.toggle("sun", Boolean(lightOf({kind, index})?.direction));
      handle.ariaPressed = String(isChosen);
      if (handle !== dragged) place(handle, middleOf({kind, index}));
    });
  }
  for (const [key, handle] of handles) if (unused.has(handle) && handles.delete(key)) handle.remove();
  const own = frame.occluders.slice(0, Math.min(work.scene.occluders?.length ?? 0, MOST_HANDLES));
  element("outlines").setAttribute("d", own.map(pathOf).join(""));
  showChosen();
}

function show() {
  const {drawing} = session;
  if (drawing !== painted) {
    painted = drawing;
    for (const stage of STAGES) {
      const {data, width, height} = drawing[stage];
      paint(`view-${stage}`, new ImageData(/** @type {ImageDataArray} */ (data), width, height));
    }
    document.body.style.setProperty("--shape", String(drawing.final.width / drawing.final.height));
    element("overlay").setAttribute("viewBox", `0 0 ${drawing.frame.size.join(" ")}`);
    showView();
  }
  showHandles();
}

export function startStage() {
  watch(show);
  element("views").onchange = showView;
  element("picture").onclick = () => choose(undefined);
  input("show-handles").onchange = () => (element("handles").hidden = !input("show-handles").checked);
  makeMovable(element("reach"), (gesture, [dx]) => editChosen(gesture, (light) => {
    const radius = Number(/** @type {{value?: number}} */ (light.radius).value ?? light.radius);
    const {growth} = reachOf(lightOf(session.choice) ?? {});
    if (growth) setKey(light, "radius", Math.max(rounded(radius + dx / growth), 0));
  }));
}
