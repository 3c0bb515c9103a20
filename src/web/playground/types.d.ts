import type {Banding, Format, Point, Rect, Stages, Verdict, VerifyOptions} from "../sconce.js";

export type Files = Record<string, Uint8Array>;
export type Track<T> = {value?: T; keys?: [number, T][]};

/** A light or an occluder, as the user's scene has it. */
export type Thing = {name?: string; position?: Point | Track<Point>; [key: string]: unknown};
export type Kind = "lights" | "occluders";
export type Choice = {kind: Kind; index: number};

export interface SceneFile extends Partial<Record<Kind, Thing[]>> {
  y_up?: boolean;
  layers?: {name: string; [key: string]: unknown}[];
  light_buffer?: {format?: Format; scale?: number; dither?: boolean};
  [key: string]: unknown;
}

/** All that the user has made. It is never changed, so the history is a list of them. */
export interface Work {
  name: string;
  files: Files;
  /** In place of the file of that name. */
  scene: SceneFile;
  /** Edits with the same one are undone together. */
  gesture?: unknown;
}

export interface FlatLight {
  name?: string;
  /** A lamp has these two, and a sun has a direction. */
  position?: Point;
  radius?: number;
  direction?: Point;
  offset?: Point;
  stretch?: Point;
  matrix?: number[];
  rotation?: number;
  blend?: string;
  /** Those that it reaches, if not all. */
  layers?: string[];
  color?: number[];
  attenuation?: number;
  falloff?: string;
  image?: string;
  cone?: Point;
  height?: number;
  [key: string]: unknown;
}

export interface FlatOccluder {
  name?: string;
  position: Point;
  rotation?: number;
  rect?: Rect;
  polygon?: Point[];
  line?: Point[];
  [key: string]: unknown;
}

/** The scene at one time, with y down; keys that have their defaults may be missing. */
export interface Frame {
  size: Point;
  ambient: number[];
  layers?: {name: string; ambient: number[]}[];
  light_buffer: {format: Format; scale: number; dither: boolean};
  camera: {position: Point; offset: Point; zoom: number; rotation: number};
  lights: FlatLight[];
  occluders: FlatOccluder[];
}

export interface Drawing extends Stages {
  frame: Frame;
  /** Those that the scene is made of. */
  files: string[];
  pngs: Files;
}

export interface Jobs {
  /** `flatten` asks for the images that `frame` names, and starts their names. */
  draw(options: {time: number; layer?: string; flatten?: string}): Drawing;
  drawPngs(options: {time: number; layer: string}): Files;
  banding(options: {time: number; map?: boolean; report?: boolean}): Banding;
  verify(options: VerifyOptions & {capture: {name: string; bytes: Uint8Array}}): Verdict;
}

export interface Order {
  job: keyof Jobs;
  name: string;
  text?: string;
  options: never;
  /** These two are sent only when they change. */
  module?: WebAssembly.Module;
  files?: Files;
}

export type Reply = {result: unknown} | {message: string; missing: string[]};

declare global {
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }

  /** Put in by build.js. The bytes are in base64. */
  const EMBEDDED: {wasm: string; worker: string; files: Record<string, string>; examples: string[]};
}
