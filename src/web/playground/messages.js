// The message at the foot of the window. Neither it nor the pinned picture may cover the field in use.
import {element} from "./dom.js";
import {Overtaken} from "./engine.js";

/** The style sheet gives each field margins of the height of what could cover it. */
function uncoverField() {
  const field = document.activeElement;
  if (!field?.matches("#panels *, #below *")) return;
  const {top, bottom} = field.getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) field.scrollIntoView({block: "nearest"});
}

function measureMessage() {
  document.body.style.setProperty("--message", `${element("message").offsetHeight}px`);
}

/** Shows a message, or with none takes it away. @param {"note" | "bad"} [kind] */
export function tell(text = "", kind = "note") {
  element("message-text").textContent = text;
  Object.assign(element("message"), {hidden: !text, className: kind});
  measureMessage();
  if (text) uncoverField();
}

export const wordsOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Overtaken)) tell(wordsOf(error), "bad");
}

export function startMessages() {
  element("dismiss").onclick = () => tell();
  // A button that moved while it was pressed would lose its click.
  document.addEventListener("focusin", () => document.activeElement?.matches(":focus-visible") && uncoverField());
  window.onresize = measureMessage;
}
