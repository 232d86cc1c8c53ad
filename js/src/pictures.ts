// The package's larger entry point: all that the main one has, and pictures.

import * as glue from "../wasm/pictures.js";
import * as check from "./checks.js";
import { guarded, load, use } from "./engine.js";
import type { Field } from "./field.js";
import type { GridMap } from "./map.js";
import { asking, askNothing } from "./question.js";
import type { Route } from "./route.js";

await load(glue, new URL("../wasm/pictures_bg.wasm", import.meta.url));
use(glue);

export * from "./api.js";

export interface PictureOptions {
  /** An SVG file (the default), the interactive page, or what the command prints. */
  format?: "svg" | "html" | "text";
  title?: string;
  /** A route on this map, with its bill. `null` shows why its own starts reach none of its goals. */
  route?: Route | null;
  /** A field of this map, as a heat map. */
  field?: Field;
}

/** The picture that the command draws. */
export function picture(map: GridMap, options: PictureOptions = {}): string {
  check.knownOptions(options, ["format", "title", "route", "field"]);
  return draw(map, check.text("format", options.format ?? "svg"), options);
}

/** What the page holds, for a viewer that is already on screen. This is the playground's own. */
export function viewerJson(map: GridMap, options: Omit<PictureOptions, "format">): string {
  return draw(map, "viewer", options);
}

/** The map, with its edits, as the text of a map file. */
export function mapFile(map: GridMap): string {
  return guarded(() => glue.map_file(map.board.native));
}

function draw(map: GridMap, format: string, { title = "", route, field }: PictureOptions): string {
  if ([route?.origin.board, field?.board].some((board) => board && board !== map.board)) {
    throw new Error("this route or field belongs to another map");
  }
  const [starts, goals] = [map.starts, map.goals].map((ends) => check.cells("the ends", ends, map));
  const own = field && route === undefined ? askNothing : asking(map, {}, [], starts, goals);
  const [ask, heading] = [route?.origin.ask ?? own, check.text("title", title)];
  const words = route === null ? new Uint32Array() : route?.words;
  const subject = () => new glue.Picture(format, heading, words, ask());
  if (field) return field.withNative((field, map) => subject().on_field(map, field));
  return guarded(() => subject().on_map(map.board.native));
}
