import type {Banding, Format, Point, Rect, Stage, Stages, Verdict, VerifyOptions} from "../sconce.js";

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

/** A scene or a map, among the files that it may name. */
export interface Source {
  name: string;
  files: Files;
  /** In place of the file of that name. */
  scene?: SceneFile;
}

/** What one drop or one picker gave. */
export interface Delivery {
  files: Files;
  /** The names of all that lay in no folder, whether it was read or not. */
  loose: string[];
}

/** An engine's picture, and how to read it. */
export interface Capture {
  name: string;
  /** None if the scene's `verify.capture` describes it. */
  bytes?: Uint8Array;
  stage: Stage;
  scale: number;
  flipY: boolean;
}

/** All that the user has given, made and set. It is never changed, so the history is a list of them. */
export interface Work extends Source {
  scene: SceneFile;
  /** What was opened, with the scene that it gave. All the states that come of one opening share this object. */
  origin: Source;
  /** In seconds. */
  time: number;
  /** Whose diffuse and light stages are wanted. */
  layer: string;
  /** The scene's text, if it has been changed and not yet applied. */
  typed?: string;
  capture?: Capture;
  /** What this was flattened from, the files that that used, and the pictures that were made of them. */
  flattened?: {name: string; scene?: SceneFile; time: number; used: string[]; made: string[]};
  /** Changes with the same one are undone together. */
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
  /** By the names of their stages. */
  drawPngs(options: {time: number; layer?: string}): Files;
  readPicture(options: object): void;
  banding(options: {time: number; map?: boolean; report?: boolean; asScene?: boolean}): Banding;
  verify(options: VerifyOptions & {capture: {name: string; bytes?: Uint8Array}}): Verdict;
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
