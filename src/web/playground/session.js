// The user's work, its history, and the picture of it. An edit counts only once it has been drawn,
// so a bad one costs nothing.
import {complain, element, tell} from "./dom.js";
import {Engine, Overtaken} from "./engine.js";

/** @typedef {import("./types.js").Work} Work */

const PATIENCE_MS = 1000; // with a drawing that is already out of date

export const MAIN_LAYER = "main";

const engine = new Engine();
/** @type {(() => void)[]} */
const watchers = [];
/** @type {Work[]} */
const past = [];
/** @type {Work[]} */
const future = [];
let startedAt = 0, isDrawing = false, isStale = false, hasComplained = false;

export const session = {
  /** The newest, and the newest that has been drawn. */
  draft: /** @type {Work} */ ({}),
  work: /** @type {Work} */ ({}),
  drawing: /** @type {import("./types.js").Drawing} */ ({}),
  /** Of the draft and of the drawing, in seconds. */
  time: 0,
  drawnTime: 0,
  /** Whose diffuse and light stages are wanted, and whose the drawing has. */
  layer: MAIN_LAYER,
  drawnLayer: MAIN_LAYER,
  choice: /** @type {import("./types.js").Choice | undefined} */ (undefined),
  /** Whether an edit has been made since the scene was last saved. */
  isUnsaved: false,
  canUndo: () => past.length > 0,
  canRedo: () => future.length > 0,
};

/** Their names. @param {import("./types.js").SceneFile} scene */
export const layersOf = (scene) => [MAIN_LAYER, ...(scene.layers ?? []).map(({name}) => name)];

/** @param {() => void} watcher is called after each drawing and each choice */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {import("./types.js").Choice | undefined} choice */
export function choose(choice) {
  session.choice = choice && session.work.scene[choice.kind]?.[choice.index] && choice;
  watchers.forEach((watcher) => watcher());
}

/** @param {Work} work @param {import("./types.js").Drawing} drawing @param {number} time @param {string} layer */
function accept(work, drawing, time, layer) {
  if (work === past.at(-1)) {
    past.pop();
    future.push(session.work);
  } else if (work === future.at(-1)) {
    future.pop();
    past.push(session.work);
  } else if (work !== session.work && session.work.scene) {
    if (!work.gesture || work.gesture !== session.work.gesture) past.push(session.work);
    future.length = 0;
  }
  if (hasComplained) tell();
  hasComplained = false;
  Object.assign(session, {work, drawing, drawnTime: time, drawnLayer: layer});
  choose(session.choice);
}

/** Draws the draft, and skips those that come and go meanwhile. */
async function redraw() {
  isStale = true;
  if (isDrawing) {
    if (performance.now() - startedAt > PATIENCE_MS) engine.stop();
    return;
  }
  isDrawing = true;
  element("stage").ariaBusy = "true";
  while (isStale) {
    const {draft, time} = session;
    const layer = layersOf(draft.scene).includes(session.layer) ? session.layer : MAIN_LAYER;
    [isStale, startedAt] = [false, performance.now()];
    const patience = setTimeout(() => isStale && engine.stop(), PATIENCE_MS);
    try {
      accept(draft, await engine.run("draw", draft, {time, layer}), time, layer);
    } catch (error) {
      if (error instanceof Overtaken || isStale) continue;
      Object.assign(session, {draft: session.work, time: session.drawnTime});
      hasComplained = true;
      complain(error);
    } finally {
      clearTimeout(patience);
    }
  }
  isDrawing = false;
  element("stage").ariaBusy = "false";
}

/** @param {Work} work */
export function propose(work) {
  session.draft = work;
  return redraw();
}

/** @param {unknown} gesture @param {(scene: import("./types.js").SceneFile) => void} change */
export function edit(gesture, change) {
  const scene = structuredClone(session.draft.scene);
  change(scene);
  session.isUnsaved = true;
  return propose({...session.draft, scene, gesture});
}

/** @param {number} time */
export function seek(time) {
  session.time = time;
  redraw();
}

/** @param {string} name */
export function showLayer(name) {
  session.layer = name;
  redraw();
}

/** Undo first gives up an edit that is still being drawn. */
export function undo() {
  const isPending = session.draft !== session.work && session.draft !== past.at(-1);
  propose(isPending ? session.work : past.at(-1) ?? session.work);
}

export function redo() {
  propose(future.at(-1) ?? session.draft);
}
