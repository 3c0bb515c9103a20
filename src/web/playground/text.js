// The scene as text, and the box in which it is edited.
import {element, input} from "./dom.js";
import {applyText, revertText, typeText} from "./editing.js";
import {tell} from "./messages.js";
import {session, watch} from "./session.js";

const WIDEST_LINE = 140;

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

/** @param {import("./types.js").SceneFile} scene */
export const textOf = (scene) => `${layOut(scene)}\n`;

function show() {
  const {typed, scene} = session.draft;
  input("revert").disabled = element("not-applied").hidden = typed === undefined;
  if (typed === undefined) element("text-message").textContent = "";
  if (!element("text-panel").hasAttribute("open")) return;
  const text = typed ?? textOf(scene);
  if (input("text").value !== text) input("text").value = text;
}

export function startText() {
  // The toggle event comes late enough for the user to have begun in an empty box.
  new MutationObserver(show).observe(element("text-panel"), {attributeFilter: ["open"]});
  element("text").onfocus = show;
  element("text").oninput = () => typeText(input("text").value);
  element("revert").onclick = () => revertText().then(() => tell());
  element("apply").onclick = () => applyText().then(() => tell(), () => element("text-message").scrollIntoView({block: "nearest"}));
  watch(show);
}
