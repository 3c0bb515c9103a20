// Changes to the scene. Text that the user has typed is applied before any other, so that neither undoes
// the other.
import {element} from "./dom.js";
import {Engine, Refusal} from "./engine.js";
import {complain, wordsOf} from "./messages.js";
import {change, choose, session, whenDrawn} from "./session.js";

const engine = new Engine();
/** @type {Promise<void> | undefined} */
let applying;

/** Typing and the Apply that ends it are one step of the history. @param {string} typed */
export const typeText = (typed) => change({typed, gesture: session.draft.scene});

export const revertText = () => change({typed: undefined});

/** The text may have moved the chosen thing to another place in its list.
 * @param {import("./types.js").Choice} choice @param {string | undefined} name */
function chooseAgain({kind, index}, name) {
  const things = session.work.scene[kind] ?? [];
  const found = things.findIndex((thing) => thing.name === name);
  if (found >= 0 && things[index]?.name !== name) choose({kind, index: found});
}

/** The library reads the text first, since its messages give the line. @param {string} text */
async function readAndApply(text) {
  const {name, files, time, origin} = session.draft;
  await engine.run("draw", {name, files, text}, {time});
  const scene = JSON.parse(text), {draft, choice, work} = session;
  if (!scene.size) throw new Refusal("This is a map, and not a scene. Save it as a file, and drop that.");
  if (draft.origin !== origin || draft.typed === undefined) return;
  await change({scene, typed: draft.typed === text ? undefined : draft.typed, gesture: draft.scene});
  if (choice) chooseAgain(choice, work.scene[choice.kind]?.[choice.index].name);
}

/** Rejects if the text has a mistake, which is then shown under it. */
export function applyText() {
  const {typed} = session.draft;
  if (applying || typed === undefined) return applying ?? Promise.resolve();
  element("text-panel").ariaBusy = "true";
  applying = readAndApply(typed).catch((error) => {
    element("text-message").textContent = wordsOf(error);
    throw new Refusal(`First mend the scene's text, or press Revert under it. ${wordsOf(error)}`);
  }).finally(() => {
    applying = undefined;
    element("text-panel").ariaBusy = "false";
  });
  return applying;
}

const hasText = () => applying || session.draft.typed !== undefined;

/** False if it has a mistake. The user is then led to it. */
async function applyAllText() {
  try {
    while (hasText()) await applyText();
    return true;
  } catch (error) {
    element("text-panel").toggleAttribute("open", true);
    choose(session.choice); // the fields go back to what the scene says
    complain(error);
    element("text-panel").scrollIntoView({block: "end"});
    return false;
  }
}

/** The work once it has all that the user has typed and changed, or none if the text has a mistake. */
export async function finishedWork() {
  if (!await applyAllText()) return undefined;
  await whenDrawn();
  return session.work;
}

/** @param {unknown} gesture @param {(scene: import("./types.js").SceneFile) => void} alter */
export async function edit(gesture, alter) {
  const {origin} = session.draft;
  if ((hasText() && !await applyAllText()) || session.draft.origin !== origin) return;
  const scene = structuredClone(session.draft.scene);
  alter(scene);
  await change({scene, gesture});
}
