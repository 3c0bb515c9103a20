// The figures of the bands, their map and their report.
import {element, make} from "./dom.js";
import {Engine} from "./engine.js";
import {complain} from "./messages.js";
import {folderOf, FRAME_CAPTURE, stemOf} from "./names.js";
import {Panel} from "./panel.js";
import {showReport} from "./report.js";
import {session, watch} from "./session.js";
import {paintPng} from "./views.js";

const reportEngine = new Engine();

/** @param {Engine} engine */
async function findBands(engine) {
  const {work} = session;
  const bands = await engine.run("banding", work, {time: work.time, map: true});
  await paintPng("bands", bands.map);
  /** @param {string} figure @param {string} meaning @param {boolean} isGood */
  const tile = (figure, meaning, isGood) => make("p", {}, make("strong", {className: isGood ? "" : "bad"}, figure), meaning);
  return [
    make("div", {className: "figures"},
      tile(`${bands.max_step}`, "codes a step", bands.unbanded),
      tile(`${bands.banded_percent.toFixed(1)}%`, "in bands", true),
      tile(`${bands.clipped_percent.toFixed(2)}%`, "clipped", bands.unclipped)),
    make("p", {className: "quiet"}, work.scene.layers?.length ? `The layer ${bands.layer} fares worst. ` : "", bands.advice),
  ];
}

/** A game's frame is advised in its engine's own settings, as long as it is what the engine drew. */
async function openReport() {
  const {work} = session;
  const asScene = work.scene !== work.origin.scene || !Object.hasOwn(work.files, folderOf(work.name) + FRAME_CAPTURE);
  element("bands-report").ariaBusy = "true";
  const {report} = await reportEngine.run("banding", work, {time: work.time, report: true, asScene})
    .finally(() => (element("bands-report").ariaBusy = "false"));
  showReport(`${stemOf(work.name)}.banding.html`, `${report}`);
}

export function startBands() {
  const panel = new Panel("bands", findBands);
  element("bands-report").onclick = () => openReport().catch(complain);
  watch(() => panel.update(session.drawing));
}
