// Ties a field to the work.
import {input} from "./dom.js";
import {session} from "./session.js";

/** @param {EventTarget | null} target */
export const isForTyping = (target) => target instanceof Element && target.matches("textarea, [type=text], [type=number]");

/** The field in use is left alone while it is ahead of the work: as long as the user types in it, or until
 * its change has been drawn. @param {HTMLInputElement} field @param {unknown} value */
export function fill(field, value) {
  if (field === document.activeElement && (isForTyping(field) || session.isPending())) return;
  if (field.type === "checkbox") field.checked = Boolean(value);
  else field.value = String(value);
}

/** @param {string} id @param {(field: HTMLInputElement) => void} take */
export function onInput(id, take) {
  input(id).oninput = () => (input(id).type !== "number" || input(id).value) && take(input(id));
}
