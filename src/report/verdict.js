// The words of a verdict's page. verdict_viewer.js shows its pictures.
/* global data, byId, make, addRow */

/** A page with `trouble` has no rows, and one that has been withdrawn has nothing else.
 * @type {{verdict: import("../web/sconce.js").Verdict, trouble?: string, rows?: [string | null, string][],
 *   unchecked?: string[], warnings?: string[], hint?: string | null, time?: number | null,
 *   strict?: boolean, index?: string | null, layer?: string | null}} */
const {verdict, trouble, rows = [], unchecked = [], warnings = [], hint, time, strict, index, layer} = data;

let lastLabel = "";

/** Lines with one label share a row. @param {string | null} label @param {string | null} [line] */
function addFact(label, line) {
  if (!line) return;
  if (label && label !== lastLabel) addRow("facts", (lastLabel = label), "");
  byId("facts").lastElementChild?.lastElementChild?.append(make("div", {}, line));
}

function chooseHeadline() {
  if (trouble) return ["Not judged", "bad"];
  if (verdict.inconclusive) return ["Inconclusive: this is no pass", "unsure"];
  if (!verdict.pass) return [`Fail: ${verdict.causes.join(" and ")}`, "bad"];
  if (strict && unchecked.length) return ["Fail: --strict fails on what was not checked", "bad"];
  return [`Pass: ${verdict.profile}`, "good"];
}

const [headline, className] = chooseHeadline();
Object.assign(byId("headline"), {textContent: headline, className});
document.title = `${headline} - ${document.title}`;
if (index) byId("headline").before(make("p", {}, make("a", {id: "index", href: index}, "All captures")));
addFact("Why", trouble);
for (const [label, text] of rows) addFact(label, text);
for (const warning of unchecked) addFact("Not checked", warning);
for (const warning of [...warnings, !verdict.pass && hint]) addFact("Warning", warning || null);
addFact("Scene", verdict.scene && verdict.scene + (typeof time === "number" ? `, at the time ${Number(time.toPrecision(7))}` : ""));
addFact("Capture", trouble ? verdict.capture : `${verdict.capture} (the ${verdict.stage} stage${layer ? ` of the layer ${layer}` : ""})`);
