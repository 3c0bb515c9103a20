// The page of a game's goldens.
/* global data, byId, make */

/** @typedef {import("../web/sconce.js").GoldenFrame &
 *   {pictures?: {before: string | null, after: string | null, difference: string | null}}} Entry */
/** @typedef {{box: number[], change: number}} Mark */
/** @type {{pass: boolean, frames: Entry[], errors: string[], unchecked: string[]}} */
const goldenRun = data;

/** @param {Entry} entry @param {("before" | "after")[]} sides @returns {Mark[]} */
function marksOf(entry, sides) {
  const marks = entry.changes.flatMap(({subjects}, change) => subjects.flatMap((subject) =>
    sides.flatMap((side) => (subject[side] ? [{box: subject[side] ?? [], change}] : []))));
  const outside = entry.status === "misdrawn" && sides.includes("after") && entry.verdict?.outside;
  return outside ? [...marks, {box: outside, change: entry.changes.length}] : marks;
}

/** Marks of one box share a label. @param {HTMLImageElement} image @param {Mark[]} marks */
function addMarks(image, marks) {
  for (const place of new Set(marks.map(({box}) => `${box}`))) {
    const changes = [...new Set(marks.filter(({box}) => `${box}` === place).map(({change}) => change))];
    const [left, top, width, height] = place.split(",").map((pixels, i) =>
      `${100 * Number(pixels) / (i % 2 ? image.naturalHeight : image.naturalWidth)}%`);
    const mark = make("div", {className: "mark"}, make("b", {}, changes.map((change) => change + 1).join(" ")));
    Object.assign(mark.style, {left, top, width, height});
    mark.dataset.changes = changes.join(" ");
    image.after(mark);
  }
}

/** @param {string | null} src @param {string} alt @param {Mark[]} marks @param {Node | string} caption */
function showPicture(src, alt, marks, caption = alt) {
  if (!src) return [];
  const image = Object.assign(new Image(), {alt, src});
  image.addEventListener("load", () => addMarks(image, marks));
  return [make("figure", {}, make("div", {className: "picture"}, image), make("figcaption", {}, caption))];
}

/** @param {Entry} entry */
function showPictures(entry) {
  if (!entry.pictures) return [];
  const {before, after, difference} = entry.pictures;
  const legend = /** @type {HTMLTemplateElement} */ (byId("legend")).content.cloneNode(true);
  const row = make("div", {className: "trio"},
    ...showPicture(before, "The golden", marksOf(entry, ["before"])),
    ...showPicture(after, "This frame", marksOf(entry, ["after"])),
    ...showPicture(difference, "The difference", marksOf(entry, ["before", "after"]), legend));
  row.addEventListener("click", () => row.classList.toggle("large"));
  return [row];
}

/** Pointing at a reason picks out its marks. @param {Entry} entry @param {HTMLElement} section */
function showReasons(entry, section) {
  const marked = new Set(marksOf(entry, ["before", "after"]).map(({change}) => change));
  const pickOut = (/** @type {number | null} */ change) => {
    for (const mark of section.querySelectorAll("div")) {
      const own = mark.dataset.changes?.split(" ");
      mark.classList.toggle("faded", change !== null && own !== undefined && !own.includes(`${change}`));
    }
  };
  return make("ul", {}, ...entry.reasons.map((reason, i) => (marked.has(i)
    ? make("li", {onmouseenter: () => pickOut(i), onmouseleave: () => pickOut(null)}, make("b", {}, `${i + 1}`), reason)
    : make("li", {}, reason))));
}

/** @param {Entry} entry */
function showFailure(entry) {
  const section = make("section", {});
  section.append(make("h2", {}, `${entry.name} `, make("span", {className: "bad"}, entry.status.replace("-", " "))),
    showReasons(entry, section), ...showPictures(entry), make("p", {className: "quiet"}, entry.judged ?? ""));
  if (entry.accept) section.append("If this is meant, accept it:", make("pre", {}, entry.accept));
  return section;
}

/** @param {string} title @param {string[]} lines */
const showList = (title, lines) => (lines.length
  ? [make("section", {}, make("h2", {}, `${title} (${lines.length})`), make("ul", {}, ...lines.map((line) => make("li", {}, line))))]
  : []);

const holding = goldenRun.frames.filter(({pass}) => pass);
const summary = `${goldenRun.pass ? "Pass" : "Fail"}: ${holding.length} of ${goldenRun.frames.length} frames hold`;
document.title = `${summary} - Sconce goldens`;
byId("headline").append(make("span", {className: goldenRun.pass ? "good" : "bad"}, summary));
document.querySelector("main")?.append(
  ...showList("Errors", goldenRun.errors),
  ...goldenRun.frames.filter(({pass}) => !pass).map(showFailure),
  ...showList("Not checked", goldenRun.unchecked),
  ...showList("Passes", holding.map(({name, judged}) => `${name}: ${judged}`)));
