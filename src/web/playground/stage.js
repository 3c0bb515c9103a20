// The handles and outlines that lie over the picture.
import {element, input, make} from "./dom.js";
import {middleOfFrame, onScreen, outlineOf, placeOfSun, reachOf} from "./places.js";
import {choose, session, watch} from "./session.js";
import {editChosen, hasKeys, moveChosen, nameOf, removeChosen, rounded, setKey, shineChosenFrom} from "./things.js";

/** @typedef {import("../sconce.js").Point} Point */
/** @typedef {import("./types.js").Choice} Choice */

const MOST_HANDLES = 300; // of each kind; the menu reaches the others
/** @type {Record<string, Point>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

/** @type {Map<string, HTMLElement>} */
const handles = new Map();
/** Those that the verdict names. @type {Choice[]} */
let blamed = [];
/** @type {HTMLElement | undefined} */
let dragged;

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
  return element("handles").insertBefore(handle, element("reach"));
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

/** An occluder's outline, a lamp's rim or a sun's ray. @param {Choice} choice */
function pathOf(choice) {
  const light = lightOf(choice), occluder = session.drawing.frame.occluders[choice.index];
  if (!light) return `M${outlineOf(occluder).join("L")}${occluder.line ? "" : "Z"}`;
  return light.direction ? `M${placeOfSun(light)}L${middleOfFrame()}` : `M${reachOf(light).rim.join("L")}Z`;
}

function showChosen() {
  const {choice, work} = session;
  const reach = element("reach"), light = lightOf(choice);
  reach.hidden = !choice || !light || Boolean(light.direction) || hasKeys(work.scene.lights?.[choice.index].radius);
  if (light && !reach.hidden && reach !== dragged) place(reach, reachOf(light).rightmost);
  element("chosen-outline").setAttribute("d", choice ? pathOf(choice) : "");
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
      handle.classList.toggle("blamed", blamed.some((one) => one.kind === kind && one.index === index));
      handle.ariaPressed = String(isChosen);
      // Focus chooses a handle, so Tab must pass no other on its way to the chosen one's fields.
      handle.tabIndex = isChosen || (!choice && index === 0 && kind === "lights") ? 0 : -1;
      if (handle !== dragged) place(handle, middleOf({kind, index}));
    });
  }
  for (const [key, handle] of handles) if (unused.has(handle) && handles.delete(key)) handle.remove();
  const own = work.scene.occluders?.slice(0, MOST_HANDLES) ?? [];
  element("overlay").setAttribute("viewBox", `0 0 ${frame.size.join(" ")}`);
  element("outlines").setAttribute("d", own.map((_, index) => pathOf({kind: "occluders", index})).join(""));
  showChosen();
}

/** It also reaches those that have no handle. @param {Choice[]} choices */
export function markBlamed(choices) {
  blamed = choices;
  element("blamed-outlines").setAttribute("d", blamed.slice(0, MOST_HANDLES).map(pathOf).join(""));
  showHandles();
}

export function startStage() {
  watch(showHandles);
  element("picture").onclick = () => choose(undefined);
  input("show-handles").onchange = () => (element("handles").hidden = !input("show-handles").checked);
  makeMovable(element("reach"), (gesture, [dx]) => editChosen(gesture, (light) => {
    const radius = Number(/** @type {{value?: number}} */ (light.radius).value ?? light.radius);
    const {growth} = reachOf(lightOf(session.choice) ?? {});
    if (growth) setKey(light, "radius", Math.max(rounded(radius + dx / growth), 0));
  }));
}
