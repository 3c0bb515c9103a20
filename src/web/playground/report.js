// A report's page, in a dialog.
import {download, element, make} from "./dom.js";

/** Each gets a frame of its own: Chromium can leave one empty if it is used again after its dialog was closed.
 * @param {string} name @param {string} html */
export function showReport(name, html) {
  const dialog = /** @type {HTMLDialogElement} */ (element("report"));
  const page = make("iframe", {id: "report-page", title: "The report", srcdoc: html});
  page.sandbox.add("allow-scripts");
  element("save-report").onclick = () => download(name, html);
  dialog.querySelector("iframe")?.remove();
  dialog.onclose = () => dialog.open || page.remove();
  dialog.showModal();
  dialog.append(page);
}
