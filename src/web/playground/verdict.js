// The capture's fields and its verdict.
import {element, input, make} from "./dom.js";
import {fill, onInput} from "./fields.js";
import {folderOf, stemOf} from "./names.js";
import {Panel} from "./panel.js";
import {showReport} from "./report.js";
import {change, choose, session, shownLayer, watch} from "./session.js";
import {markBlamed} from "./stage.js";
import {nameOf} from "./things.js";

/** @typedef {import("../sconce.js").Verdict} Verdict */
/** @typedef {import("./types.js").Capture} Capture */
/** @typedef {import("./types.js").Choice} Choice */

const MOST_LIGHTS_NAMED = 3, MOST_BLAMED_NAMED = 8;

/** The one that the panel speaks of. @type {Capture | undefined} */
let described;

/** @param {Verdict} verdict */
function describeJudged({judged_percent: percent, lights_not_judged: lights}) {
  const named = lights.slice(0, MOST_LIGHTS_NAMED)
    .map(({index, name, reason}) => `Not judged: ${name ?? (index === null ? "a light" : `light ${index}`)}, since ${reason}.`);
  const others = lights.length - named.length;
  return [`${percent}% of the lit pixels were judged.`, ...named, ...(others ? [`The report has ${others} more.`] : [])];
}

/** @param {Choice[]} blamed */
function describeBlamed(blamed) {
  const buttons = blamed.slice(0, MOST_BLAMED_NAMED).map((choice) =>
    make("button", {onclick: () => choose(choice), disabled: !session.work.scene[choice.kind]?.[choice.index]}, nameOf(choice)));
  const others = blamed.length - buttons.length;
  return blamed.length ? [make("p", {id: "blamed", className: "line"}, "Marked in red:", ...buttons, others ? `and ${others} more` : "")] : [];
}

/** @param {import("../sconce.js").Finding} finding */
const describeFinding = ({detail, fix}) => make("p", {}, detail, fix ? make("span", {className: "fix quiet"}, fix) : "");

/** @param {import("./engine.js").Engine} engine */
async function findVerdict(engine) {
  const {work} = session;
  if (!work.capture) return [];
  const {name, bytes, stage, scale, flipY} = work.capture;
  const verdict = await engine.run("verify", work, {
    capture: {name: folderOf(work.name) + name, bytes}, stage, layer: stage === "final" ? undefined : shownLayer(work),
    time: work.time, flipY, captureScale: scale, report: true,
  });
  /** @type {Choice[]} */
  const blamed = /** @type {const} */ (["lights", "occluders"]).flatMap((kind) => verdict[kind].map((index) => ({kind, index})));
  const [word, detail, className] = verdict.pass ? ["Pass", verdict.profile, "good"]
    : verdict.inconclusive ? ["Inconclusive", "", "unsure"] : ["Fail", verdict.causes.join(" and "), "bad"];
  const {guess} = verdict;
  markBlamed(blamed);
  element("capture-view").className = className;
  return [
    make("p", {}, make("strong", {className}, word, detail ? `: ${detail}` : ""), " ", make("span", {className: "quiet"}, name)),
    ...verdict.findings.map(describeFinding),
    ...(guess ? [describeFinding({...guess, detail: `Only a guess, ${guess.cause}: ${guess.detail}`})] : []),
    ...describeBlamed(blamed),
    ...[...describeJudged(verdict), ...verdict.unchecked].map((remark) => make("p", {className: "quiet"}, remark)),
    make("button", {id: "verdict-report", onclick: () => showReport(`${stemOf(name)}.html`, `${verdict.report}`)}, "Open the report"),
  ];
}

const panel = new Panel("verdict", findVerdict);

function show() {
  const {work: {capture}, drawing} = session;
  element("capture-fields").hidden = element("remove-capture").hidden = !capture;
  element("capture-hint").hidden = Boolean(capture);
  if (capture) {
    fill(input("capture-stage"), capture.stage);
    fill(input("capture-scale"), capture.scale);
    fill(input("capture-flip"), capture.flipY);
  }
  if (!panel.update(drawing, capture)) return;
  markBlamed([]);
  element("capture-view").className = "";
  if (!capture || !described || capture.bytes !== described.bytes) element("verdict").replaceChildren(capture ? make("p", {}, "Judging…") : "");
  described = capture;
}

/** Scrolls to it now, and again once it has grown, unless the user has turned to something else. */
export function revealVerdict() {
  const reveal = () => element("capture-panel").scrollIntoView({block: "nearest"});
  const interest = new AbortController(), {signal} = interest;
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => interest.abort(), {signal});
  element("verdict").addEventListener("filled", reveal, {signal, once: true});
  reveal();
}

/** @param {Partial<Capture>} settings */
const setCapture = (settings) => change({capture: session.draft.capture && {...session.draft.capture, ...settings}});

export function startVerdict() {
  onInput("capture-stage", ({value}) => setCapture({stage: /** @type {Capture["stage"]} */ (value)}));
  onInput("capture-scale", ({value}) => setCapture({scale: Number(value)}));
  onInput("capture-flip", ({checked}) => setCapture({flipY: checked}));
  element("remove-capture").onclick = () => change({capture: undefined});
  watch(show);
}
