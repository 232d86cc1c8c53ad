// Steps through a route, keeping the board, the slider and the bill in agreement.

import { Bill } from "./bill.ts";
import type { Camera } from "./camera.ts";
import { type Data, type Route, amount, cellName } from "./data.ts";
import { byId, clamp, shape } from "./dom.ts";
import { type Point, centreOf } from "./layout.ts";

/** A route plays at this many moves a second, or faster if it would take too long. */
const PACE = 4;
const LONGEST_PLAY_SECONDS = 20;
/** The trail behind the walker is at most this many moves long. */
const TRAIL = 3000;

/** `pays 4: step (1) + bridge (3)`, as the bill has it. */
export function payment(route: Route, move: number): string {
  const charges = route.charges(move);
  return `pays ${amount(route.cost(move))}${charges ? `: ${charges}` : ""}`;
}

export class Player {
  move = 0;
  #route: Route | null = null;
  #data!: Data;
  #frame: number | null = null;
  #bill = new Bill((move) => this.seek(move));
  #slider = byId<HTMLInputElement>("slider");
  #trail = shape("g", { id: "trail" });
  #walker = shape("g", { id: "walker" });

  constructor(private camera: Camera) {
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
  }

  /** Where the walker is in the picture, if there is one. */
  get position(): Point | null {
    return this.#route && centreOf(this.camera.layout, this.#route.cell(this.move));
  }

  /** Puts the walker at the start of a new route, on the camera's picture. */
  attach(route: Route | null, data: Data): void {
    this.#pause();
    [this.#route, this.#data] = [route, data];
    byId("player").hidden = !route;
    this.#bill.attach(route !== null);
    if (!route) return;
    const { svg, layout } = this.camera;
    // Each is a dark shape under a bright one, so that it shows on any paint.
    const [pen, r] = [Math.max(layout.side * 0.1, 2.2), Math.max(layout.side * 0.41, 12)];
    this.#trail.replaceChildren(
      ...[pen * 1.5 + 1.5, pen].map((width) => shape("path", { style: `--pen: ${width}px` })),
    );
    this.#walker.replaceChildren(
      ...[0.34, 0.2].map((width) => shape("circle", { r, "stroke-width": r * width })),
    );
    svg.insertBefore(this.#trail, svg.querySelector(":scope > .pin"));
    svg.append(this.#walker);
    this.#slider.max = String(route.length);
    this.#draw(route, 0);
  }

  seek(move: number): void {
    this.#pause();
    this.#go(move);
  }

  toggle(): void {
    if (this.#frame !== null || !this.#route) return this.#pause();
    const { length } = this.#route;
    const from = this.move === length ? 0 : this.move;
    const pace = Math.max(PACE, length / LONGEST_PLAY_SECONDS);
    const began = performance.now();
    const tick = () => {
      const move = from + Math.floor(((performance.now() - began) / 1000) * pace);
      if (move !== this.move) this.#go(move);
      if (this.move === length) this.#pause();
      else this.#frame = requestAnimationFrame(tick);
    };
    byId("play").textContent = "Pause";
    tick();
  }

  #pause(): void {
    if (this.#frame !== null) cancelAnimationFrame(this.#frame);
    this.#frame = null;
    byId("play").textContent = "Play";
  }

  #go(move: number): void {
    if (!this.#route) return;
    this.camera.follow(this.#draw(this.#route, clamp(move, 0, this.#route.length)));
  }

  #draw(route: Route, move: number): Point {
    const centre = (move: number) => centreOf(this.camera.layout, route.cell(move));
    this.move = move;
    this.#walker.setAttribute("transform", `translate(${String(centre(move))})`);
    const first = Math.max(0, move - TRAIL);
    let path = "";
    for (let past = first; past <= move; past++) {
      path += (past === first || route.isBreak(past) ? "M" : "L") + String(centre(past));
    }
    for (const line of this.#trail.children) line.setAttribute("d", path);

    this.#bill.mark(move);
    this.#slider.valueAsNumber = move;
    byId("place").textContent =
      `Move ${move} of ${route.length}, at ${cellName(this.#data, route.cell(move))}`;
    byId("total").textContent = amount(route.total(move));
    byId("line").textContent = move ? `This move ${payment(route, move)}` : "Starting is free";
    return centre(move);
  }
}
