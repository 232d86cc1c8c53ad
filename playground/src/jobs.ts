// What the page asks of the worker, and what it gets back.

import type { Data } from "../../crates/runepath-draw/page/src/data.ts";
import type { Cell } from "../../crates/runepath-draw/page/src/layout.ts";
import type { Parts } from "../../crates/runepath-draw/page/src/viewer.ts";

/** The route alone, or over the costs from its starts or to its goals. */
export type Show = "route" | "from" | "to";

export interface Job {
  source: { name: string; text: string | Uint8Array };
  show: Show;
  output: keyof Outputs;
}

export interface Outputs {
  /** The map is only read. */
  check: true;
  scene: { parts: Parts; data: Data; starts: Cell[]; goals: Cell[]; notes: string[] };
  svg: string;
  html: string;
  /** The map as a map file, whatever format it came in. */
  toml: string;
}

export type Answer = { output: Outputs[keyof Outputs] } | { fault: string };
