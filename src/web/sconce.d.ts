export type Bytes = Uint8Array | ArrayBuffer;

/** Four bytes a pixel, RGBA, from the top row down, as in an ImageData. */
export interface Pixels {
  width: number;
  height: number;
  data: Bytes | Uint8ClampedArray;
}

/** Pixels, the bytes of a PNG or a JPEG, or the name of one in `files` or on disk. */
export type Picture = Pixels | Bytes | string;

/** What an exporter gives. It is plain data, so a page can hand it to a test. */
export interface ExportedFrame {
  /** Each file's bytes in base64, by its name. */
  files: Record<string, string>;
  /** What was switched off, or could not be expressed. */
  warnings: string[];
}

/** A scene file's contents, an exported frame, or the name of a scene or a Tiled map in `files` or on
 * disk. The name of a frame's folder or archive serves too. */
export type Scene = object | string;

export type Stage = "diffuse" | "light" | "final";
export type Format = "rgb8" | "rgb4" | "rgb565" | "rgb10" | "rgb16f" | "ideal";
export type Profile =
  "tight" | "coarse" | "mediump" | "loose-store" | "round-once" | "byte-blend" | "software" |
  "round-batches" | "tiler" | "phone" | "spec" | "forward" | "forward-filtered" | "forward-10-bit" |
  "forward-10-bit-cut" | "forward-phone";
export type Point = [x: number, y: number];
export type Rect = [x: number, y: number, width: number, height: number];

/** Each option but `files` is the command's flag of that name. */
export interface SceneOptions {
  /** Files in memory, by the relative names that the scene uses. A string is a file's text. */
  files?: Record<string, Pixels | Bytes | string>;
  /** In seconds. */
  time?: number;
  lightScale?: number;
  lightFormat?: Format;
  /** An engine's own diffuse buffer, in place of the scene's. */
  diffuse?: Picture;
  /** The plain kernel or the vector one, which is the default. They give the same bytes. */
  isa?: "auto" | "scalar" | "sse2";
  unlimitedWork?: boolean;
}

export interface RenderOptions extends SceneOptions {
  /** The name of the layer whose diffuse and light stages are meant; "main" by default. */
  layer?: string;
}

/** How a capture differs from the frame. They apply in this order. */
export interface CaptureOptions {
  crop?: Rect;
  captureScale?: number;
  /** It is upside down, as readPixels gives it. */
  flipY?: boolean;
}

export interface VerifyOptions extends RenderOptions, CaptureOptions {
  /** "normals" checks an engine's normal buffer against the maps of the scene's sprites. */
  stage?: Stage | "normals";
  profile?: Profile;
  byteColor?: boolean;
  shadowMargin?: number;
  /** Rectangles, or a mask that is not black where nothing counts. */
  ignore?: Rect[] | Picture;
  noSeams?: boolean;
  /** The percentage of the lit pixels that a pass must have judged; 50 unless the scene says. */
  minJudged?: number;
  /** Applies the capture's options to `diffuse` too. */
  adjustDiffuse?: boolean;
  /** Fails if anything was left unchecked. */
  strict?: boolean;
  /** Asks for the page, as `report` in the result. */
  report?: boolean;
}

export interface BandingOptions extends SceneOptions, CaptureOptions {
  /** Measures the layer of this name alone. By default the one that fares worst is reported. */
  layer?: string;
  /** A limit that is given is also a check, which `pass` reports. */
  maxStep?: number;
  maxClipped?: number;
  /** Measures a game's frame as any other scene. */
  asScene?: boolean;
  /** Measures an engine's own picture. */
  capture?: Picture;
  /** These ask for `report` and `map` in the result. */
  report?: boolean;
  map?: boolean;
}

export interface Stages extends Record<Stage, Pixels & {data: Uint8ClampedArray}> {
  warnings: string[];
}

export interface Finding {
  cause: string;
  detail: string;
  fix: string | null;
}

/** What `sconce verify --json` prints. */
export interface Verdict {
  pass: boolean;
  /** Every pixel is in range, but that proves too little. It is no pass. */
  inconclusive: boolean;
  /** The tightest that the capture fits. */
  profile: Profile | null;
  /** The first of `causes`, with its words. */
  cause: string | null;
  detail: string | null;
  fix: string | null;
  causes: string[];
  findings: Finding[];
  /** Where the cause is unknown, a mistake that explains many pixels, and what share of the error. */
  guess: (Finding & {explains: number}) | null;
  /** The search for a mistake named none, and left some untried at its limit of work. */
  stopped_early: boolean;
  /** Where the cause is unknown, how the capture differs, and which lights that follows. */
  difference: {
    tone: "brighter" | "darker" | "mixed" | "blank";
    place: "shadows" | "lit" | "unlit" | "anywhere";
    lights: number[];
    light_names: (string | null)[];
  } | null;
  lights: number[];
  light_names: (string | null)[];
  occluders: number[];
  occluder_names: (string | null)[];
  offset: Point | null;
  factor: number | null;
  measured_by: Profile | null;
  pixels_outside: number;
  outside: Rect | null;
  worst: number;
  worst_at: Point | null;
  seam_pixels: number;
  seam_at: Point | null;
  ignored_pixels: number;
  /** On a pass, about the smallest mistakes that would have been caught. */
  sharpness: {shift: number | null; gain: number | null; light: number | null} | null;
  /** The narrower model that a pass rests on, where the ranges are wide. */
  rests_on: string | null;
  dithered: boolean;
  /** It fits only with half a code of noise, such as is added to hide bands. */
  debanded: boolean;
  /** The share of the lit pixels that were judged, from 0 to 100. */
  judged_percent: number;
  /** `index` is null for a light that an exporter left out. */
  lights_not_judged: {index: number | null; name: string | null; reason: string}[];
  ring_pixels: number;
  ring_at: Point | null;
  scene: string;
  capture: string;
  stage: Stage | "normals";
  unchecked: string[];
  warnings: string[];
  /** One self-contained HTML page. */
  report?: string;
}

/** How the frame fares in one light buffer. Steps and errors are in output codes. */
export interface Trial {
  format: Format;
  scale: number;
  dither: boolean;
  max_step: number;
  largest_step: number;
  clipped_pixels: number;
  clipped_percent: number;
  max_error: number;
  rms_error: number;
  psnr: number | null;
  size: [number, number];
  /** What is wrong besides the steps. A buffer with a fault is never `unbanded`. */
  fault: "none" | "too-coarse" | "loses-light" | "saturated" | "too-small";
  unbanded: boolean;
  unclipped: boolean;
}

/** What `sconce banding --json` prints. A capture or a game's frame has `cause` in place of the figures of a buffer. */
export interface Banding extends Trial {
  pass: boolean;
  advice: string;
  /** The name of the layer that the figures are of. */
  layer: string;
  cause?: string;
  /** Of a game's frame: each cause of its bands, with what to change in its engine. */
  findings?: {cause: string; step: number; step_after: number | null; light: number | null; advice: string}[];
  recommended: Trial;
  better: (Trial & {banded_percent: number}) | null;
  sweep: Trial[];
  levels: number;
  banded_percent: number;
  median_band_width: number;
  widest_band: number;
  min_scale_unclipped: number | null;
  max_scale_unbanded: number | null;
  warnings: string[];
  /** One self-contained HTML page. */
  report?: string;
  /** A PNG of the bands' edges and of clipping. */
  map?: Uint8Array;
  [figure: string]: unknown;
}

export interface GoldenOptions {
  /** The percentage of the lit pixels that must be judged, in either way; 50 unless the frame says. */
  minJudged?: number;
  /** Fails if anything was left unchecked. */
  strict?: boolean;
  /** Such as "2/4". */
  shard?: string;
  /** For a check: asks for the page, as `report` in the result. */
  report?: boolean;
  /** For an update: accepts a frame that fails verify. */
  unverified?: boolean;
}

export interface Change {
  /** "gone", "new", "moved", "color", "ambient", "reach", "shadows" and so on. */
  kind: string;
  text: string;
  /** The lights or occluders that it is about, with their pixels in each frame. */
  subjects: {name: string; before: Rect | null; after: Rect | null}[];
}

/** How one frame fared. The optional keys are there if it was judged. */
export interface GoldenFrame {
  name: string;
  pass: boolean;
  status: "pass" | "changed" | "misdrawn" | "inconclusive" | "no-golden" | "no-frame" | "error";
  /** Why it fails, a line each. The changes' texts come first. */
  reasons: string[];
  changes: Change[];
  frame: string;
  golden: string;
  /** The command that accepts it, if one would. */
  accept: string | null;
  judged?: string;
  modelled_percent?: number;
  held_percent?: number;
  verdict?: Omit<Verdict, "unchecked" | "warnings" | "report">;
  /** In an update, whether any file of its golden had to change. */
  written?: boolean;
}

/** What `sconce golden --json` prints for a game's frames. */
export interface GoldenResult {
  pass: boolean;
  frames: GoldenFrame[];
  unchecked: string[];
  warnings: string[];
  /** One self-contained HTML page. */
  report?: string;
}

export interface LightsOptions extends SceneOptions {
  /** Asks for the page, as `report` in the result. */
  report?: boolean;
}

/** What `sconce lights --json` prints. */
export interface LightCosts {
  /** The dearest first. */
  lights: {
    index: number;
    name: string | null;
    cost_percent: number;
    covered: number;
    changed: number;
    edges: number;
    effect: "shows" | "unknown" | "off" | "out-of-view" | "no-layer" | "shadowed" | "drowned" | "faint";
    [figure: string]: unknown;
  }[];
  mean_overdraw: number;
  most_overdraw: number;
  light_cap: number | null;
  crowded: {name: string; lights: number}[];
  advice: string[];
  warnings: string[];
  /** One self-contained HTML page. */
  report?: string;
  [figure: string]: unknown;
}

/** Bad input, with the message that the command would print. A capture that fails is no error. */
export class SconceError extends Error {}

/** Draws the three stages. */
export function render(scene: Scene, options?: RenderOptions): Promise<Stages>;

/** Judges a GPU's picture, and says what is wrong with it. */
export function verify(scene: Scene, capture: Picture, options?: VerifyOptions): Promise<Verdict>;

/** Judges the capture that an exported frame holds. A string is the path of its folder or archive. */
export function verify(frame: ExportedFrame | string, options?: VerifyOptions): Promise<Verdict>;

/** Whether frames are lit as their goldens are, and if not, what changed. For a frame in memory,
 * `goldens` is the folder of its own golden. */
export function checkGolden(frames: ExportedFrame | string, goldens: string, options?: GoldenOptions): Promise<GoldenResult>;

/** Makes those goldens, or accepts a change. */
export function updateGolden(frames: ExportedFrame | string, goldens: string, options?: GoldenOptions): Promise<GoldenResult>;

/** Measures bands and clipping, and says what to change. */
export function banding(scene: Scene, options?: BandingOptions): Promise<Banding>;

/** Lists what each light costs, and what it gives. */
export function lights(scene: Scene, options?: LightsOptions): Promise<LightCosts>;

export function encodePng(pixels: Pixels): Promise<Uint8Array>;
