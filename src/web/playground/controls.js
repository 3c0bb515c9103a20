// The fields for the chosen light or occluder, the light buffer and the scene.
import {element, input, make, setEntries} from "./dom.js";
import {edit} from "./editing.js";
import {Engine} from "./engine.js";
import {fill, onInput} from "./fields.js";
import {complain} from "./messages.js";
import {choose, lookAt, session, shownLayer, watch} from "./session.js";
import {addSun, addThing, aimChosen, degreesOf, editChosen, hasKeys, nameOf, removeChosen, rounded, setKey} from "./things.js";

/** @typedef {import("./types.js").FlatLight} FlatLight */
/** @typedef {{key: string, label: string, least?: number, most: number, step: number, initial?: number,
 *   only?: "lamp" | "sun"}} Slider */

/** @type {Slider} */
const ROTATION = {key: "rotation", label: "Rotation", least: -180, most: 180, step: 1};
/** The ends are only the slider's: the number beside it takes any value.
 * @type {Record<import("./types.js").Kind, Slider[]>} */
const SLIDERS = {
  lights: [
    {key: "radius", label: "Radius", most: 400, step: 1, only: "lamp"},
    {key: "direction", label: "Direction", least: -180, most: 180, step: 1, only: "sun"},
    {key: "intensity", label: "Intensity", most: 4, step: 0.05, initial: 1},
    {key: "opacity", label: "Opacity", most: 1, step: 0.05, initial: 1},
    {key: "attenuation", label: "Attenuation, p", least: 0.1, most: 6, step: 0.1, initial: 1, only: "lamp"},
    {key: "shadow", label: "Shadow", most: 1, step: 0.05},
    {key: "shadow_opacity", label: "Shadow opacity", most: 1, step: 0.05},
    {key: "shadow_length", label: "Shadow length", most: 400, step: 1, only: "sun"},
    {key: "shadow_blur", label: "Shadow blur", most: 20, step: 0.5},
    {key: "source_radius", label: "Softness", most: 16, step: 0.5},
    {key: "height", label: "Height", most: 100, step: 1, only: "lamp"},
    {key: "height", label: "Height", most: 4, step: 0.05, only: "sun"},
    {key: "cone", label: "Cone", most: 360, step: 5, initial: 360, only: "lamp"},
    ROTATION,
  ],
  occluders: [ROTATION],
};
const MOST_LISTED = 2000;
const CURVE = {width: 128, top: 2};

const curveEngine = new Engine();
/** @type {(() => void)[]} */
const refreshers = [];
let plotted = "";

/** What identifies one run of edits in one field of one thing. @param {string} field */
const gestureIn = (field) => `${session.choice?.kind} ${session.choice?.index} ${field}`;

/** @param {number[]} color */
const hexOf = (color) => `#${color.map((part) => Math.round(255 * Math.min(part, 1)).toString(16).padStart(2, "0")).join("")}`;

/** @param {string} key @param {number} value */
function setNumber(key, value) {
  if (key === "direction") return aimChosen(gestureIn(key), value);
  editChosen(gestureIn(key), (thing) => {
    if (key !== "cone") return setKey(thing, key, value);
    const [inner, outer] = Array.isArray(thing.cone) && thing.cone[1] ? thing.cone : [2, 3];
    setKey(thing, key, value >= 360 ? undefined : [rounded(value * inner / outer), value]);
  });
}

/** The number that stands for a key of the chosen thing, as the scene's file has it. One that flickers
 * gives its steady value. @param {import("./types.js").Choice} choice @param {Slider} slider */
function numberOf({kind, index}, {key, initial = 0}) {
  const {drawing, work: {scene}} = session;
  const sampled = drawing.frame[kind][index][key] ?? initial;
  const steady = /** @type {{value?: unknown} | undefined} */ (scene[kind]?.[index][key])?.value ?? sampled;
  const sign = ["rotation", "direction"].includes(key) && scene.y_up && steady === sampled ? -1 : 1;
  if (!Array.isArray(steady)) return sign * Number(steady);
  return key === "direction" ? sign * degreesOf([steady[0], steady[1]]) : steady[1];
}

/** @param {import("./types.js").Kind} kind @param {Slider} slider */
function addSlider(kind, slider) {
  const {key, label, least = 0, most, step, only} = slider;
  const range = make("input", {type: "range", min: `${least}`, max: `${most}`, step: `${step}`, ariaLabel: `${label} slider`});
  const number = make("input", {type: "number", step: "any", id: `${only === "sun" ? "sun" : kind}-${key}`});
  const fields = [range, number];
  for (const field of fields) field.oninput = () => field.value && setNumber(key, field.valueAsNumber);
  const row = make("div", {className: only ? `only-${only}` : ""}, make("label", {htmlFor: number.id}, label), range, number);
  element(`${kind}-sliders`).append(row);
  refreshers.push(() => {
    const {choice, work} = session;
    if (choice?.kind !== kind) return;
    for (const field of fields) {
      fill(field, rounded(numberOf(choice, slider)));
      field.disabled = hasKeys(work.scene[kind]?.[choice.index][key]);
      field.title = field.disabled ? "This follows a track; edit it in the scene's text." : "";
    }
  });
}

/** The curve is one row of the light, drawn by the renderer itself. @param {FlatLight} light */
async function plotFalloff({falloff, attenuation, image}) {
  /** @type {import("./types.js").Thing[]} */
  const lights = [{position: [0.5, 0.5], radius: CURVE.width, attenuation, falloff: falloff ?? (image === undefined ? undefined : "1.0")}];
  /** @type {import("./types.js").SceneFile} */
  const scene = {size: [CURVE.width, 1], light_buffer: {format: "ideal", scale: CURVE.top}, lights};
  if (plotted === JSON.stringify(scene)) return;
  plotted = JSON.stringify(scene);
  const {light: {data}} = await curveEngine.run("draw", {name: "curve.json", files: {}, scene}, {time: 0});
  const levels = data.filter((_, i) => i % 4 === 0);
  const peak = Math.max(255 / CURVE.top, ...levels);
  element("curve").setAttribute("d", `M0,1${[...levels].map((level, x) => `L${x},${1 - level / peak}`).join("")}V1`);
}

/** The part of a scene that has the shown layer's ambient. Main's is the scene's own.
 * @template {{name?: unknown}} Layer @template {{layers?: Layer[]}} Whole @param {Whole} scene
 * @returns {Whole | NonNullable<Whole["layers"]>[number]} */
const shownLayerOf = (scene) => scene.layers?.find(({name}) => name === shownLayer()) ?? scene;

/** The entry of the menu of falloffs that the chosen light has, as the scene's file spells it.
 * @param {import("./types.js").Thing | undefined} light */
function presetOf(light) {
  const falloff = light?.falloff ?? "";
  return [...element("presets").querySelectorAll("option")].some(({value}) => value === falloff) ? falloff : "own";
}

function showMenu() {
  const {work: {scene}, choice} = session;
  const options = /** @type {const} */ (["lights", "occluders"]).flatMap((kind) =>
    (scene[kind] ?? []).slice(0, MOST_LISTED).map((_, index) => /** @type {const} */ ([nameOf({kind, index}), `${kind} ${index}`])));
  setEntries("things", [["Choose, or press a handle", ""], ...options]);
  input("things").value = choice ? `${choice.kind} ${choice.index}` : "";
}

function show() {
  const {choice, work: {scene}, drawing: {frame}} = session;
  showMenu();
  element("lights-fields").hidden = choice?.kind !== "lights";
  element("occluders-fields").hidden = choice?.kind !== "occluders";
  input("remove").disabled = !choice;
  refreshers.forEach((refresh) => refresh());
  if (choice?.kind === "lights") {
    const light = frame.lights[choice.index];
    element("lights-fields").className = light.direction ? "sun" : "lamp";
    fill(input("blend"), light.blend ?? "");
    fill(input("color"), hexOf(light.color ?? [1, 1, 1]));
    fill(input("falloff"), light.falloff ?? "");
    fill(input("presets"), presetOf(scene.lights?.[choice.index]));
    input("color").disabled = hasKeys(scene.lights?.[choice.index].color);
    plotFalloff(light).catch(complain);
  } else if (choice) {
    fill(input("faces"), frame.occluders[choice.index].faces ?? "both");
    input("faces").disabled = Boolean(frame.occluders[choice.index].line);
    element("no-shadows").hidden = frame.lights.some((light) => light.shadow);
  }
  fill(input("format"), frame.light_buffer.format);
  fill(input("dither"), frame.light_buffer.dither);
  fill(input("scale"), rounded(frame.light_buffer.scale));
  fill(input("scale-slider"), Math.log2(frame.light_buffer.scale));
  fill(input("ambient"), hexOf(shownLayerOf(frame).ambient));
  input("ambient").disabled = hasKeys(shownLayerOf(scene).ambient);
  for (const id of ["time", "time-slider"]) fill(input(id), session.work.time);
}

/** @param {string} key @param {unknown} value */
const setBuffer = (key, value) => edit(key, (scene) => setKey(scene.light_buffer ??= {}, key, value));

export function startControls() {
  for (const kind of /** @type {const} */ (["lights", "occluders"])) {
    SLIDERS[kind].forEach((slider) => addSlider(kind, slider));
    element(`add-${kind}`).onclick = () => addThing(kind);
  }
  element("add-sun").onclick = addSun;
  element("remove").onclick = removeChosen;
  element("cast-shadows").onclick = () => edit(undefined, (scene) => scene.lights?.forEach((light) => (light.shadow = 1)));
  onInput("things", ({value}) => {
    const [kind, index] = value.split(" ");
    choose(kind === "lights" || kind === "occluders" ? {kind, index: Number(index)} : undefined);
  });
  for (const key of ["color", "blend", "falloff", "faces"]) {
    onInput(key, ({value}) => editChosen(gestureIn(key), (thing) => setKey(thing, key, value.trim() || undefined)));
  }
  onInput("presets", ({value}) => editChosen(undefined, (light) => setKey(light, "falloff", value || undefined)));
  onInput("format", ({value}) => setBuffer("format", value));
  onInput("dither", ({checked}) => setBuffer("dither", checked));
  onInput("scale", ({valueAsNumber}) => setBuffer("scale", valueAsNumber));
  onInput("scale-slider", ({valueAsNumber}) => setBuffer("scale", Number((2 ** valueAsNumber).toPrecision(2))));
  onInput("ambient", ({value}) => edit(`ambient ${shownLayer()}`, (scene) => setKey(shownLayerOf(scene), "ambient", value)));
  for (const id of ["time", "time-slider"]) onInput(id, ({valueAsNumber}) => lookAt({time: valueAsNumber}));
  watch(show);
}
