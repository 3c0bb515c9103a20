// The layer whose stages are shown, and the layers that the chosen light reaches.
import {element, input, make, setEntries} from "./dom.js";
import {fill, onInput} from "./fields.js";
import {layersOf, lookAt, session, shownLayer, watch} from "./session.js";
import {editChosen, setKey} from "./things.js";

let listed = "";

const boxes = () => [...element("reached").querySelectorAll("input")];

/** A light that reaches every layer names none, so it will reach new ones too. */
function setReached() {
  const names = boxes().filter(({checked}) => checked).map(({value}) => value);
  editChosen(undefined, (light) => setKey(light, "layers", names.length < boxes().length ? names : undefined));
}

function show() {
  const {work: {scene}, drawing: {frame}, choice} = session;
  const names = layersOf(scene);
  if (listed !== JSON.stringify(names)) {
    listed = JSON.stringify(names);
    element("reached").replaceChildren(...names.map((name) => make("label", {}, make("input", {type: "checkbox", value: name}), ` ${name}`)));
  }
  const reached = (choice?.kind === "lights" && frame.lights[choice.index].layers) || names;
  for (const box of boxes()) fill(box, reached.includes(box.value));
  setEntries("layer", names.map((name) => [name, name]));
  fill(input("layer"), shownLayer());
  element("layer-field").hidden = names.length === 1;
  element("reached-fields").hidden = names.length === 1 && reached.length === 1;
  element("ambient-layer").textContent = names.length > 1 ? `of ${shownLayer()}` : "";
}

export function startLayers() {
  onInput("layer", ({value}) => lookAt({layer: value}));
  element("reached").oninput = setReached;
  watch(show);
}
