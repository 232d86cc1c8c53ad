// Brings the markup of `viewer.html` to life. The saved page and the playground both use it.

import { Camera } from "./camera.ts";
import { type Data, loadCells, loadRoute } from "./data.ts";
import { byId } from "./dom.ts";
import { type Grab, addGestures } from "./gestures.ts";
import { Inspector } from "./inspector.ts";
import { type Point, cellNear, centreOf, pair } from "./layout.ts";
import { Player } from "./player.ts";
import { drawRulers } from "./rulers.ts";

/** The markup that fills the viewer's blanks. Rust has escaped the users' text in it. */
export interface Parts {
  heading: string;
  board: string;
  bill: string;
  legend: string;
}

const ZOOM = 1.6;
/** A key pans by this share of the view. */
const PAN = 0.2;
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Whether a key means something to the control that has the focus. */
function isForControl({ key, target }: KeyboardEvent): boolean {
  const control = target as Element;
  if (control.matches("input:not(#slider), textarea, select")) return true;
  return key === " " && control.matches("button, summary");
}

export class Viewer {
  readonly camera = new Camera(byId("stage"));
  readonly inspector = new Inspector(this.camera);
  #player = new Player(this.camera);
  #shortcuts = new Map<string, () => void>();
  #base = 0;

  constructor(grab: Grab = () => null) {
    const [camera, player] = [this.camera, this.#player];
    addGestures(camera, grab);
    camera.addEventListener("change", () => drawRulers(camera, this.#base));
    this.#bind("zoom-in", ["+", "="], () => this.#zoomBy(ZOOM));
    this.#bind("zoom-out", ["-"], () => this.#zoomBy(1 / ZOOM));
    this.#bind("zoom-fit", ["0"], () => camera.fit());
    this.#bind("first", ["Home"], () => player.seek(0));
    this.#bind("back", ["ArrowLeft"], () => player.seek(player.move - 1));
    this.#bind("play", [" "], () => player.toggle());
    this.#bind("next", ["ArrowRight"], () => player.seek(player.move + 1));
    this.#bind("last", ["End"], () => player.seek(Infinity));
    this.#shortcuts.set("Escape", () => this.inspector.choose(null));
    camera.stage.addEventListener("focus", () => this.#inspect([0, 0]));
    camera.stage.addEventListener("blur", () => this.inspector.choose(null));
    document.addEventListener("keydown", (event) => this.#onKey(event));
    // A button that the pointer pressed gives up the focus, or Space would press it again.
    document.addEventListener("click", ({ target, detail }) => {
      if (detail > 0) (target as Element).closest("button")?.blur();
    });
  }

  /** Shows a scene. Without `parts`, its markup is in the page already. */
  async show(data: Data, parts?: Parts): Promise<void> {
    const [route, recordAt] = await Promise.all([loadRoute(data), loadCells(data)]);
    if (parts) {
      const { heading, board, bill: lines, legend } = parts;
      for (const [id, markup] of Object.entries({ heading, board, lines, legend })) {
        byId(id).innerHTML = markup;
      }
    }
    this.#base = data.notation === "rowColumn" ? 1 : 0;
    this.inspector.detach();
    this.camera.attach(byId("board").firstElementChild as SVGSVGElement, data.layout);
    this.#player.attach(route, data);
    this.inspector.attach({ data, route, recordAt });
  }

  #bind(button: string, keys: string[], action: () => void): void {
    byId(button).addEventListener("click", action);
    for (const key of keys) this.#shortcuts.set(key, action);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
    const [arrow, shortcut] = [ARROWS[event.key], this.#shortcuts.get(event.key)];
    if (arrow && event.shiftKey) this.camera.panByViews(pair((axis) => arrow[axis] * PAN));
    else if (arrow && event.target === this.camera.stage) this.#inspect(arrow);
    else if (shortcut) shortcut();
    else return;
    event.preventDefault();
  }

  /** What the reader is looking at: the chosen cell, or else the walker. */
  #focus(): Point | null {
    const { chosen } = this.inspector;
    return chosen ? centreOf(this.camera.layout, chosen) : this.#player.position;
  }

  #zoomBy(factor: number): void {
    const focus = this.#focus();
    this.camera.zoomBy(factor);
    if (focus) this.camera.centreOn(focus);
  }

  #inspect(step: Point): void {
    const { layout, stage } = this.camera;
    const { x, y, width, height } = stage.getBoundingClientRect();
    const from = cellNear(
      layout,
      this.#focus() ?? this.camera.toPicture([x + width / 2, y + height / 2]),
    );
    this.inspector.choose(pair((axis) => from[axis] + step[axis]));
  }
}
