// Small helps with the page. Users' text reaches it only as text nodes.
import {Overtaken} from "./engine.js";

export const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

/** Leaves a field alone while the user types in it. @param {HTMLInputElement} field @param {unknown} value */
export function fill(field, value) {
  if (field !== document.activeElement || field.type === "range") field.value = String(value);
}

/** Shows a message, or with none takes it away. @param {"note" | "bad"} [kind] */
export function tell(text = "", kind = "note") {
  element("message-text").textContent = text;
  Object.assign(element("message"), {hidden: !text, className: kind});
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Overtaken)) tell(error instanceof Error ? error.message : String(error), "bad");
}

/** @param {string} name @param {(Uint8Array | string)[]} parts */
export function download(name, ...parts) {
  const href = URL.createObjectURL(new Blob(/** @type {BlobPart[]} */ (parts)));
  make("a", {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const baseName = (/** @type {string} */ path) => path.replace(/^.*[/\\]/, "");
export const stemOf = (/** @type {string} */ path) => baseName(path).replace(/\.[^.]*$/, "");
