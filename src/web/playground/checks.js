// The bands and the verdict. Each has a worker of its own, and is redone once the user pauses.
import {complain, download, element, input, make, stemOf} from "./dom.js";
import {Engine, Overtaken} from "./engine.js";
import {session, watch} from "./session.js";
import {showBands} from "./stage.js";

/** @typedef {{name: string, bytes: Uint8Array}} Capture */

const PAUSE_MS = 200;
const MOST_LIGHTS_NAMED = 3;

const [bandsEngine, verdictEngine, reportEngine] = [new Engine(), new Engine(), new Engine()];
/** @type {Capture | undefined} */
let capture;
/** @type {import("./types.js").Drawing | undefined} */
let checked;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let pause;

/** @param {string} name @param {string} html */
function showReport(name, html) {
  element("report-page").setAttribute("srcdoc", html);
  element("save-report").onclick = () => download(name, html);
  /** @type {HTMLDialogElement} */ (element("report")).showModal();
}

/** Fills a panel with what a job finds, or with why it could not.
 * @param {string} id @param {() => Promise<HTMLElement[]>} find */
async function fillPanel(id, find) {
  element(id).ariaBusy = "true";
  try {
    element(id).replaceChildren(...await find());
  } catch (error) {
    if (error instanceof Overtaken) return;
    element(id).replaceChildren(make("p", {className: "bad"}, /** @type {Error} */ (error).message));
  }
  element(id).ariaBusy = "false";
}

async function findBands() {
  const bands = await bandsEngine.run("banding", session.work, {time: session.drawnTime, map: true});
  showBands(await createImageBitmap(new Blob([/** @type {BlobPart} */ (bands.map)])));
  /** @param {string} figure @param {string} meaning @param {boolean} isGood */
  const tile = (figure, meaning, isGood) => make("p", {}, make("strong", {className: isGood ? "" : "bad"}, figure), meaning);
  return [
    make("div", {className: "figures"},
      tile(`${bands.max_step}`, "codes a step", bands.unbanded),
      tile(`${bands.banded_percent.toFixed(1)}%`, "in bands", true),
      tile(`${bands.clipped_percent.toFixed(2)}%`, "clipped", bands.unclipped)),
    make("p", {className: "quiet"}, session.work.scene.layers?.length ? `The layer ${bands.layer} fares worst. ` : "", bands.advice),
  ];
}

/** @param {import("../sconce.js").Verdict} verdict */
function describeJudged({judged_percent: percent, lights_not_judged: lights}) {
  const named = lights.slice(0, MOST_LIGHTS_NAMED)
    .map(({index, name, reason}) => `Not judged: ${name ?? (index === null ? "a light" : `light ${index}`)}, since ${reason}.`);
  const others = lights.length - named.length;
  return [`${percent}% of the lit pixels were judged.`, ...named, ...(others ? [`The report has ${others} more.`] : [])];
}

/** @param {Capture} given */
async function findVerdict(given) {
  const stage = /** @type {import("../sconce.js").Stage} */ (input("capture-stage").value);
  const verdict = await verdictEngine.run("verify", session.work, {
    capture: given, stage, layer: stage === "final" ? undefined : session.drawnLayer, time: session.drawnTime,
    flipY: input("capture-flip").checked, captureScale: Number(input("capture-scale").value), report: true,
  });
  const headline = verdict.pass ? `Pass: ${verdict.profile}`
    : verdict.inconclusive ? "Inconclusive" : `Fail: ${verdict.causes.join(" and ")}`;
  const remarks = [...verdict.findings.map(({detail}) => detail), ...describeJudged(verdict), ...verdict.unchecked];
  if (verdict.guess) remarks.push(`Only a guess, ${verdict.guess.cause}: ${verdict.guess.detail}`);
  return [
    make("p", {}, make("strong", {className: verdict.pass ? "good" : "bad"}, headline), " ", make("span", {className: "quiet"}, given.name)),
    ...remarks.map((remark) => make("p", {}, remark)),
    make("button", {id: "verdict-report", onclick: () => showReport(`${stemOf(given.name)}.html`, `${verdict.report}`)}, "Open the report"),
  ];
}

function judge() {
  const given = capture;
  element("capture-fields").hidden = !given;
  if (given) return fillPanel("verdict", () => findVerdict(given));
  verdictEngine.stop();
  element("verdict").replaceChildren();
}

/** Its name may give its stage, as NAME.light.png does. @param {Capture | undefined} given */
export async function takeCapture(given) {
  capture = given;
  input("capture-stage").value = given?.name.match(/(?:^|\.)(light|diffuse)\.png$/)?.[1] ?? "final";
  if (!given) return judge();
  element("verdict").replaceChildren(make("p", {}, "Judging…"));
  await judge();
  element("capture-panel").scrollIntoView({block: "nearest"});
}

export function startChecks() {
  element("capture-fields").onchange = judge;
  element("bands-report").onclick = () => reportEngine.run("banding", session.work, {time: session.drawnTime, report: true})
    .then(({report}) => showReport(`${stemOf(session.work.name)}.banding.html`, `${report}`), complain);
  watch(() => {
    if (checked === session.drawing) return;
    checked = session.drawing;
    bandsEngine.stop();
    verdictEngine.stop();
    element("bands").ariaBusy = element("verdict").ariaBusy = "true";
    clearTimeout(pause);
    pause = setTimeout(() => {
      fillPanel("bands", findBands);
      judge();
    }, PAUSE_MS);
  });
}
