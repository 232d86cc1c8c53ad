// The WebAssembly module: loading it, calling it, and living on after it traps.

import type * as Glue from "../wasm/engine.js";

export type Native = typeof Glue;
export type { Builder, Field, Map, Question } from "../wasm/engine.js";

/** The module in use. */
export let native: Native;

/** Grows whenever the module's memory is replaced, which loses all that was made in it. */
export let generation = 0;

let memory: WebAssembly.Memory;
let words = new Uint32Array();

export async function load(glue: Pick<Native, "default">, url: URL): Promise<void> {
  await glue.default({ module_or_path: url.protocol === "file:" ? await readFile(url) : url });
}

async function readFile(url: URL): Promise<Uint8Array> {
  // Bundlers for the web must not follow this import.
  const name = "node:fs/promises";
  const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
    readFile(url: URL): Promise<Uint8Array>;
  };
  return files.readFile(url);
}

/** Makes a loaded module the one in use. */
export function use(glue: Native): void {
  native = glue;
  memory = glue.memory_of_routes() as WebAssembly.Memory;
  words = new Uint32Array();
  generation += 1;
}

/** The module's memory, until the next call into it. */
export function memoryWords(): Uint32Array {
  // Growing empties the views of the old buffer.
  if (words.length === 0) words = new Uint32Array(memory.buffer);
  return words;
}

/** What to throw for what a call into the module threw. After a trap, the module starts afresh. */
export function recovered(error: unknown): unknown {
  if (!(error instanceof WebAssembly.RuntimeError)) return error;
  native.__wbg_reset_state();
  use(native);
  return new Error("the engine ran out of memory, or has a bug", { cause: error });
}

export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw recovered(error);
  }
}
