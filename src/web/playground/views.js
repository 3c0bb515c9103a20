// The picture, and the thumbnails that choose what it shows.
import {element} from "./dom.js";
import {complain} from "./messages.js";
import {session, watch} from "./session.js";

const STAGES = /** @type {const} */ (["diffuse", "light", "final"]);

const canvasOf = (/** @type {string} */ id) => /** @type {HTMLCanvasElement} */ (element(id));
const buttons = () => /** @type {RadioNodeList} */ (/** @type {HTMLFormElement} */ (element("views")).elements.namedItem("view"));
/** @type {{drawing?: import("./types.js").Drawing, capture?: import("./types.js").Capture}} */
const painted = {};
/** The newest for each view, since an older one may end later. @type {Record<string, Promise<ImageBitmap>>} */
const decodings = {};

export const shownView = () => buttons().value;

/** @param {string} id @param {ImageData | ImageBitmap | HTMLCanvasElement} picture */
function paint(id, picture) {
  const context = Object.assign(canvasOf(id), {width: picture.width, height: picture.height}).getContext("2d");
  if (picture instanceof ImageData) context?.putImageData(picture, 0, 0);
  else context?.drawImage(picture, 0, 0);
}

export function showView(view = shownView()) {
  buttons().value = view;
  paint("picture", canvasOf(`view-${view}`));
  element("legend").textContent = element(`view-${view}`).closest("label")?.title ?? "";
}

/** @param {"bands" | "capture"} view @param {Uint8Array | undefined} png */
export async function paintPng(view, png, flipY = false) {
  /** @type {ImageBitmapOptions} */
  const options = {colorSpaceConversion: "none", imageOrientation: flipY ? "flipY" : undefined};
  const decoding = (decodings[view] = createImageBitmap(new Blob([/** @type {BlobPart} */ (png)]), options));
  const picture = await decoding;
  if (decodings[view] !== decoding) return;
  paint(`view-${view}`, picture);
  showView();
}

function show() {
  const {drawing, work: {capture}} = session;
  if (drawing === painted.drawing && capture === painted.capture) return;
  if (capture?.bytes && capture !== painted.capture) paintPng("capture", capture.bytes, capture.flipY).catch(complain);
  // A change to the scene would not show in the capture.
  const leavesCapture = shownView() === "capture" && (!capture?.bytes || drawing !== painted.drawing);
  Object.assign(painted, {drawing, capture});
  for (const stage of STAGES) {
    const {data, width, height} = drawing[stage];
    paint(`view-${stage}`, new ImageData(/** @type {ImageDataArray} */ (data), width, height));
  }
  document.body.style.setProperty("--shape", String(drawing.final.width / drawing.final.height));
  element("capture-view").hidden = !capture?.bytes;
  showView(leavesCapture ? "final" : undefined);
}

export function startViews() {
  element("views").onchange = () => showView();
  watch(show);
}
