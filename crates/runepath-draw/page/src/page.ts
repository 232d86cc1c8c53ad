// The saved page's script.

import type { Data } from "./data.ts";
import { byId } from "./dom.ts";
import { Viewer } from "./viewer.ts";

await new Viewer().show(JSON.parse(byId("data").textContent) as Data);
document.body.dataset.ready = "";
