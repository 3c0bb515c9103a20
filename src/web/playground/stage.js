// The picture, its thumbnails, and the handles that lie over it.
import {element, input, make} from "./dom.js";
import {choose, session, watch} from "./session.js";
import {editChosen, hasKeys, moveChosen, nameOf, onScreen, outlineOf, removeChosen, rounded, setKey} from "./things.js";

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

/** The handle follows the pointer at once, and the picture as soon as it can.
 * @param {HTMLElement} handle @param {(gesture: unknown, step: Point) => void} move */
function makeMovable(handle, move) {
  handle.onpointerdown = (start) => {
    handle.focus({preventScroll: true});
    handle.setPointerCapture(start.pointerId);
    dragged = handle;
    const [width, height] = session.drawing.frame.size;
    const scale = width / element("picture").getBoundingClientRect().width;
    const from = [parseFloat(handle.style.left) * width / 100, parseFloat(handle.style.top) * height / 100];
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

/** @param {Choice} choice */
function handleOf(choice) {
  const key = `${choice.kind} ${choice.index}`;
  let handle = handles.get(key);
  if (!handle) {
    handle = make("button", {className: `handle ${choice.kind}`, onfocus: () => choose(choice)});
    makeMovable(handle, (gesture, step) => {
      session.choice = choice;
      moveChosen(gesture, step);
    });
    handles.set(key, element("handles").appendChild(handle));
  }
  return handle;
}

/** @param {Choice} choice @returns {Point} */
function middleOf({kind, index}) {
  const {lights, occluders} = session.drawing.frame;
  if (kind === "lights") return onScreen(lights[index].position);
  const points = outlineOf(occluders[index]);
  const mean = (/** @type {number} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** @param {import("./types.js").FlatOccluder} occluder */
const pathOf = (occluder) => `M${outlineOf(occluder).join("L")}${occluder.line ? "" : "Z"}`;

function showChosen() {
  const {choice, drawing: {frame}, work} = session;
  const reach = element("reach");
  reach.hidden = choice?.kind !== "lights" || hasKeys(work.scene.lights?.[choice.index].radius);
  let outline = choice?.kind === "occluders" ? pathOf(frame.occluders[choice.index]) : "";
  if (choice?.kind === "lights") {
    const [x, y] = middleOf(choice), r = frame.lights[choice.index].radius * frame.camera.zoom;
    outline = `M${x + r},${y}A${r},${r} 0 0 0 ${x - r},${y}A${r},${r} 0 0 0 ${x + r},${y}`;
    if (reach !== dragged) place(reach, [x + r, y]);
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
    setKey(light, "radius", Math.max(rounded(radius + dx / session.drawing.frame.camera.zoom), 0));
  }));
}
