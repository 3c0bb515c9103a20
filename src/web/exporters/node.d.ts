import type {ExportedFrame} from "../sconce.js";

/** Saves a frame as a folder, and gives its warnings. It replaces only what an exporter wrote there. */
export function saveExport(folder: string, exporting: () => Promise<ExportedFrame>): Promise<string[]>;
