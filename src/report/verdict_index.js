// The index of a run over folders.
/* global data, byId, make */

/** @typedef {{verdict: import("../web/sconce.js").Verdict, trouble?: string, page: string | null,
 *   unchecked: string[], images: {capture?: string, outside?: string | null}}} Entry */
/** @type {{scenes: string, captures: string, entries: Entry[], without_capture: string[],
 *   complaints: string[] | null, unchecked: string[] | null, strict: boolean}} */
const run = data;

/** @param {Entry["verdict"]} verdict */
function describeWhatWasJudged({judged_percent: judged, lights_not_judged: {length}, stage}) {
  return `Judged ${judged}% of the ${stage === "light" || stage === "final" ? "lit " : ""}pixels` +
    (length ? `; ${length} light${length === 1 ? " was" : "s were"} not judged` : "");
}

const passes = (/** @type {Entry} */ entry) => entry.verdict.pass && !(run.strict && entry.unchecked.length);

/** @param {Entry} entry */
function showEntry(entry) {
  const {verdict, trouble, page, images} = entry;
  const link = page ? {href: encodeURIComponent(page)} : {};
  const thumbnails = [[images.capture, "The capture"], [images.outside, "Where it is wrong"]]
    .filter(([src]) => src).map(([src, alt]) => make("img", {src, alt}));
  const finding = trouble ? "not judged"
    : passes(entry) ? verdict.profile : verdict.pass ? "fails --strict" : verdict.causes.join(" and ");
  const className = passes(entry) ? "good" : verdict.inconclusive ? "unsure" : "bad";
  const details = trouble ? [trouble] : verdict.findings.map(({detail}) => detail);
  if (verdict.guess) details.push(`Only a guess: ${verdict.guess.cause}`);
  if (!trouble) details.push(describeWhatWasJudged(verdict));
  return [
    make("div", {},
      make("p", {}, make("a", link, verdict.capture.slice(run.captures.length).replace(/^\//, "")), " ",
        make("strong", {className}, `${finding}`)),
      ...details.map((detail) => make("p", {className: "quiet"}, detail))),
    make("a", {...link, className: "thumbnails", tabIndex: -1}, ...thumbnails),
  ];
}

/** @param {string} title @param {(Node | string)[][]} items */
function addList(title, items) {
  if (!items.length) return;
  document.querySelector("main")?.append(make("h2", {}, `${title} (${items.length})`),
    make("ul", {}, ...items.map((item) => make("li", {}, ...item))));
}

const failed = run.entries.filter((entry) => !passes(entry));
const passed = run.entries.filter(passes);
const errors = (run.complaints || []).filter((line) => !failed.some((entry) => entry.trouble === line));
const unchecked = run.unchecked || [];
const but = errors.length ? "the run had errors"
  : run.without_capture.length ? "not every scene has one"
    : run.strict && unchecked.length ? "--strict fails on what was not checked" : "";
const pass = !failed.length && !but;
const headline = `${pass ? "Pass" : "Fail"}: ${passed.length} of ${run.entries.length} captures pass`;

document.title = `${headline} - Sconce verify`;
byId("headline").append(make("span", {className: pass ? "good" : "bad"},
  headline + (but && `, ${failed.length || !passed.length ? "and" : "but"} ${but}`)));
byId("folders").append(run.scenes === run.captures
  ? `The scenes and captures in ${run.scenes}`
  : `The scenes in ${run.scenes}, against the captures in ${run.captures}`);
addList("Failures", failed.map(showEntry));
addList("Errors", errors.map((line) => [line]));
addList("Scenes with no capture", run.without_capture.map((scene) => [scene]));
addList("Not checked", unchecked.map((line) => [line]));
addList("Passes", passed.map(showEntry));
