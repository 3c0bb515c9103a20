// The user's work and the picture of it. A change counts only once it has been drawn, so a bad one
// costs nothing. The rest of the page shows the work, and keeps no copy of any part of it.
import {element} from "./dom.js";
import {Engine, Overtaken} from "./engine.js";
import {agreeIn, earlier, later, record} from "./history.js";
import {complain, tell} from "./messages.js";

/** @typedef {import("./types.js").Work} Work */

const PATIENCE_MS = 1000; // with a drawing that is already out of date

export const MAIN_LAYER = "main";

const engine = new Engine();
/** @type {(() => void)[]} */
const watchers = [];
let startedAt = 0, isDrawing = false, isStale = false, hasComplained = false;
let drawings = Promise.resolve();

export const session = {
  /** The newest, and the newest that has been drawn. */
  draft: /** @type {Work} */ ({}),
  work: /** @type {Work} */ ({}),
  drawing: /** @type {import("./types.js").Drawing} */ ({}),
  choice: /** @type {import("./types.js").Choice | undefined} */ (undefined),
  isOpen: () => "scene" in session.work,
  isPending: () => session.draft !== session.work,
};

/** Their names. @param {import("./types.js").SceneFile} scene */
export const layersOf = (scene) => [MAIN_LAYER, ...(scene.layers ?? []).map(({name}) => name)];

/** An edit may have removed the one that was asked for. @param {Work} work */
export const shownLayer = ({scene, layer} = session.work) => (layersOf(scene).includes(layer) ? layer : MAIN_LAYER);

/** @param {() => void} watcher is called after each change, each refusal of one, and each choice */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {import("./types.js").Choice | undefined} choice */
export function choose(choice) {
  if (!session.isOpen()) return;
  session.choice = choice && session.work.scene[choice.kind]?.[choice.index] && choice;
  watchers.forEach((watcher) => watcher());
}

/** @param {Work} work @param {import("./types.js").Drawing} drawing */
function accept(work, drawing) {
  if (session.isOpen()) record(session.work, work);
  if (hasComplained) tell();
  hasComplained = false;
  const choice = work.origin === session.work.origin ? session.choice : undefined;
  Object.assign(session, {work, drawing});
  choose(choice);
}

/** Text that was typed while the refused change was being drawn stays. @param {unknown} error */
function refuse(error) {
  const {work, draft: {typed, origin}} = session;
  const hasNewText = origin === work.origin && typed !== undefined && typed !== work.typed;
  session.draft = hasNewText ? {...work, typed, gesture: work.scene} : work;
  accept(session.draft, session.drawing);
  hasComplained = true;
  complain(error);
}

/** Draws the draft, and skips those that come and go meanwhile. */
async function drawWhileStale() {
  isDrawing = true;
  element("stage").ariaBusy = "true";
  while (isStale) {
    const {draft, work, drawing} = session;
    [isStale, startedAt] = [false, performance.now()];
    const patience = setTimeout(() => isStale && engine.stop(), PATIENCE_MS);
    try {
      const looksTheSame = agreeIn(draft, work, ["scene", "files", "time", "layer"]);
      accept(draft, looksTheSame ? drawing : await engine.run("draw", draft, {time: draft.time, layer: shownLayer(draft)}));
    } catch (error) {
      if (!(error instanceof Overtaken || isStale)) refuse(error);
    } finally {
      clearTimeout(patience);
    }
  }
  isDrawing = false;
  element("stage").ariaBusy = "false";
}

/** @param {Work} work @returns {Promise<void>} for when there is nothing left to draw */
export function propose(work) {
  session.draft = work;
  isStale = true;
  if (!isDrawing) drawings = drawWhileStale();
  else if (performance.now() - startedAt > PATIENCE_MS) engine.stop();
  return drawings;
}

/** @param {Partial<Work>} parts */
export const change = (parts) => propose({...session.draft, gesture: undefined, ...parts});

/** @param {{time: number} | {layer: string}} view */
export const lookAt = (view) => propose({...session.draft, ...view});

export const whenDrawn = () => drawings;

/** Undo first gives up a change that is still being drawn. */
export function undo() {
  const givesUp = session.isPending() && session.draft !== earlier();
  propose(givesUp ? session.work : earlier() ?? session.work);
}

export function redo() {
  propose(later() ?? session.draft);
}
