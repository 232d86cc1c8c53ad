// The package's main entry point: the engine and the readers.

import * as glue from "../wasm/engine.js";
import { generation, load, use } from "./engine.js";

await load(glue, new URL("../wasm/engine_bg.wasm", import.meta.url));
// Another entry point's module holds all that this one does, and stays in use if it came first.
if (generation === 0) use(glue);

export * from "./api.js";
