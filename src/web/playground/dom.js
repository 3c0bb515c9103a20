// Small helps with the page. Users' text reaches it only as text nodes.

export const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

/** Leaves a menu that already has these entries alone, since the user may have it open.
 * @param {string} id @param {(readonly [label: string, value: string])[]} entries */
export function setEntries(id, entries) {
  const menu = /** @type {HTMLSelectElement} */ (element(id));
  const present = [...menu.options].map(({textContent, value}) => [textContent, value]);
  if (JSON.stringify(present) !== JSON.stringify(entries)) menu.replaceChildren(...entries.map((entry) => new Option(...entry)));
}

/** @param {string} name @param {(Uint8Array | string)[]} parts */
export function download(name, ...parts) {
  const href = URL.createObjectURL(new Blob(/** @type {BlobPart[]} */ (parts)));
  make("a", {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
