// What becomes of the files that come in. Each is used or is named as unused, and a bad one changes nothing.
import {likelyCaptures, readCapture, sparePictures} from "./captures.js";
import {filesNamedBy, PICTURE, scenesAmong} from "./contents.js";
import {Refusal} from "./engine.js";
import {markSaved, unsavedUpTo} from "./history.js";
import {offer} from "./menu.js";
import {tell} from "./messages.js";
import {baseName, folderOf, FRAME_CAPTURE, listOf, nameOfPath, titleOf} from "./names.js";
import {checkScene, flatten, Incomplete, open} from "./opening.js";
import {change, choose, MAIN_LAYER, propose, session, whenDrawn} from "./session.js";
import {revealVerdict} from "./verdict.js";

/** @typedef {import("./types.js").Delivery} Delivery */
/** @typedef {import("./types.js").Files} Files */
/** @typedef {import("./types.js").Source} Source */
/** @typedef {import("./types.js").Work} Work */

/** A scene that failed for want of files, which may come next. @type {Delivery & {wants: string[]} | undefined} */
let waiting;

/** @param {string[]} names */
const noteUnused = (names) => (names.length ? [`Not used: ${listOf([...new Set(names)])}.`] : []);

/** Shows another scene, with a light chosen. @param {Work} work @param {string[]} notes */
export async function switchTo(work, notes = []) {
  const left = session.work;
  if (session.isOpen() && unsavedUpTo(left).includes(left)) notes.push(`Your edits of ${titleOf(left.name)} are in the menu of scenes.`);
  if (session.isOpen() && session.isPending() && session.draft.origin === left.origin) notes.push("A change that was still being drawn is given up.");
  waiting = undefined;
  await propose({...work, gesture: undefined});
  if (session.work.origin !== work.origin) return;
  choose({kind: "lights", index: Math.max(session.drawing.frame.lights.findIndex(({name, shadow}) => name === "hero" || shadow), 0)});
  tell(notes.join(" "));
  if (work.capture) revealVerdict();
}

/** A capture that lies among its files is judged at once.
 * @param {Source} source @param {string[]} loose what came with it, outside any folder */
export async function openScene(source, loose = []) {
  const {opened, drawing, notes} = await open(source, session.work.files ?? {});
  /** @type {Work} */
  let work = {...opened, origin: {...source, scene: opened.scene}, time: 0, layer: MAIN_LAYER};
  const [capture, ...others] = likelyCaptures(source.name, sparePictures(source, drawing), drawing);
  if (Object(work.scene.verify).capture) {
    work.capture = {name: FRAME_CAPTURE, stage: "final", scale: 1, flipY: false};
  } else if (capture) {
    try {
      work = {...work, ...await readCapture(capture, source.files[capture], drawing)};
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notes.push(`${error.message}.`);
    }
  }
  const used = new Set([...drawing.files, ...scenesAmong(source.files), capture ?? ""].map(baseName));
  markSaved(work);
  await switchTo(work, [...notes, ...noteUnused([...others, ...loose.filter((name) => !used.has(name))])]);
}

/** Opens the first, and offers the others. @param {Delivery} delivery @param {string[]} names */
async function takeScenes({files, loose}, names) {
  const sources = names.map((name) => ({name, files}));
  try {
    await openScene(sources[0], loose);
    offer(sources);
  } catch (error) {
    if (error instanceof Incomplete) waiting = {files, loose, wants: error.missing};
    if (error instanceof Refusal) offer(sources.slice(1));
    throw error;
  }
}

/** The open scene's files that some of these stand for, by their paths or else by their base names. Those of
 * the map that it was flattened from count, and so do those that its typed text names.
 * @param {Files} given @returns {Files} */
function replacementsAmong(given) {
  const {work: {name, files, flattened, typed}, drawing} = session;
  const inText = typed ? filesNamedBy(name, {...files, [name]: new TextEncoder().encode(typed)}) : [];
  const places = [...drawing.files.map(nameOfPath), ...flattened?.used ?? [], ...inText].filter((place) => place !== name);
  return Object.fromEntries(places.flatMap((place) => {
    const namesakes = Object.keys(given).filter((file) => baseName(file) === baseName(place));
    const file = namesakes.find((one) => `/${place}`.endsWith(`/${one}`) || `/${one}`.endsWith(`/${place}`)) ?? namesakes[0];
    return file ? [[place, given[file]]] : [];
  }));
}

/** The work's files with some replaced. Rejects if the scene cannot be drawn with them. @param {Files} replacements */
async function filesWith(replacements) {
  const {name, scene, time, flattened} = session.work;
  let files = {...session.work.files, ...replacements};
  if (flattened?.used.some((file) => Object.hasOwn(replacements, file))) {
    files = (await flatten({name: flattened.name, scene: flattened.scene, files}, flattened.time)).files;
  }
  await checkScene({name, scene, files}, time);
  return files;
}

/** With no scene among them, files replace those of the open scene, and another picture is its capture.
 * @param {Delivery} delivery @param {Files} replacements */
export async function addToScene({files, loose}, replacements = {}) {
  const {work: {name, origin}, drawing} = session;
  const replaced = Object.keys(replacements), isSpare = (/** @type {string} */ file) => !Object.values(replacements).includes(files[file]);
  const pictures = Object.fromEntries(Object.entries(files).filter(([file]) => PICTURE.test(file) && isSpare(file)));
  const likely = likelyCaptures(name, pictures, drawing);
  const capture = likely[0] ?? (replaced.length ? undefined : Object.keys(pictures).find((file) => !folderOf(file)));
  if (!replaced.length && !capture) throw new Refusal("Expected a scene (.json), a Tiled map (.tmx, .tmj), a frame (.tar) or a capture (.png).");
  const parts = {
    ...(replaced.length && {files: await filesWith(replacements)}),
    ...(capture && await readCapture(capture, files[capture], drawing)),
  };
  if (session.draft.origin !== origin) throw new Refusal(`${titleOf(name)} is no longer open, so the files for it are not used.`);
  await change(parts);
  const unused = [...likely, ...loose].filter((file) => file !== capture && isSpare(file));
  tell([...(replaced.length ? [`Replaced ${listOf(replaced)}.`] : []), ...noteUnused(unused)].join(" "));
  if (capture) revealVerdict();
}

/** Only a new scene overtakes what came before it. @param {Delivery} delivery @param {Promise<unknown>} earlier */
export async function take(delivery, earlier) {
  const {files, loose} = delivery, names = Object.keys(files), scenes = scenesAmong(files);
  const isAwaited = (/** @type {string} */ name) => waiting?.wants.includes(baseName(name));
  if (!scenes.every(isAwaited)) return takeScenes(delivery, scenes);
  await earlier;
  if (waiting && names.some(isAwaited)) {
    const all = {...waiting.files, ...files};
    return takeScenes({files: all, loose: [...waiting.loose, ...loose]}, scenesAmong(waiting.files));
  }
  await whenDrawn();
  const replacements = replacementsAmong(files);
  // The library can say why this is no scene.
  if (names.length === 1 && /\.json$/i.test(names[0]) && !Object.keys(replacements).length) return takeScenes(delivery, names);
  return addToScene(delivery, replacements);
}
