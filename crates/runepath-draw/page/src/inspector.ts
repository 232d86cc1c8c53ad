// The tooltip: what a cell is and what it costs, for the pointer and for the keyboard.
// Every price in it was worked out by the engine; the page adds up no rule of its own.

import type { Camera } from "./camera.ts";
import { type CellRecord, type Data, type Route, amount, cellName } from "./data.ts";
import { byId, clamp, shape, textElement } from "./dom.ts";
import { pointOf } from "./gestures.ts";
import { type Cell, type Point, centreOf, isSame, onBoard, pair } from "./layout.ts";
import { payment } from "./player.ts";

/** The tooltip lists this many of the route's visits to a cell. */
const MOST_VISITS = 3;
/** The pixels between a cell and its tooltip. */
const GAP = 8;

export interface Subject {
  data: Data;
  route: Route | null;
  recordAt: (cell: Cell) => CellRecord;
}

function describe({ data, route, recordAt }: Subject, cell: Cell): string[] {
  const record = recordAt(cell);
  const moves = route?.movesTo(cell) ?? [];
  const visits = route
    ? moves.slice(0, MOST_VISITS).map((move) => `Move ${move} ${payment(route, move)}`)
    : [];
  const isExact = isSame(record.cell, cell);
  if (route && !isExact && moves.length > 0) {
    const total = `Total so far ${amount(route.total(moves[0]))}`;
    return [`${cellName(data, cell)}: on the route`, ...visits, total];
  }
  const lines = `${cellName(data, record.cell)}: ${record.kind}`.split("\n");
  const numbers = { "Own cost": record.cost, Toll: record.toll, Height: record.height };
  for (const [label, number] of Object.entries(numbers)) {
    if (number !== undefined) lines.push(`${label} ${amount(number)}`);
  }
  lines.push(
    ...(data.remarks[String(record.cell)] ?? []),
    ...(record.way?.split("\n") ?? []),
    ...visits,
  );
  if (data.unreached !== null && !record.isWall) {
    const cheapest = record.cheapest === undefined ? null : amount(record.cheapest);
    // A route may pass where none can end, or where ending costs more: on ice, or a forced link.
    const passes = route && moves.length > 0 && amount(route.total(moves[0])) !== cheapest;
    if (cheapest === null) lines.push(passes ? "No route ends here" : data.unreached);
    else lines.push(`Cheapest cost ${passes ? "to end here " : ""}${cheapest}`);
  }
  if (!isExact) lines.push("The nearest cell that this page holds");
  return lines;
}

export class Inspector {
  /** The cell that the keyboard or a finger chose. The mouse chooses none: it only points. */
  chosen: Cell | null = null;
  #mouse: Point | null = null;
  #subject: Subject | null = null;
  #tip = byId("tip");
  #cursor = shape("g", { id: "cursor" });

  constructor(private camera: Camera) {
    const { stage } = camera;
    const point = (event: PointerEvent) => {
      const isFinger = event.pointerType === "touch";
      // A finger leaves as soon as it lifts, but its tooltip should stay to be read.
      if (isFinger && event.type !== "pointerdown") return;
      this.chosen = isFinger ? camera.cellAt(pointOf(event)) : null;
      this.#mouse = isFinger || event.type === "pointerleave" ? null : pointOf(event);
      this.#refresh();
    };
    for (const type of ["pointermove", "pointerdown", "pointerleave"] as const) {
      stage.addEventListener(type, point);
    }
    stage.addEventListener("pointercancel", () => this.choose(null));
    camera.addEventListener("change", () => this.#refresh());
  }

  /** Forgets the last scene, until `attach` brings the next. */
  detach(): void {
    this.#subject = null;
  }

  attach(subject: Subject): void {
    const { svg, layout } = this.camera;
    this.#subject = subject;
    this.chosen &&= onBoard(layout, this.chosen);
    const points = layout.outline.join(" ");
    this.#cursor.replaceChildren(shape("polygon", { points }), shape("polygon", { points }));
    svg.append(this.#cursor);
    this.#refresh();
  }

  /** Inspects the board's cell nearest `cell`, and keeps it in view; or, given null, none. */
  choose(cell: Cell | null): void {
    const { camera } = this;
    this.#mouse = null;
    this.chosen = cell && onBoard(camera.layout, cell);
    if (this.chosen) camera.follow(centreOf(camera.layout, this.chosen));
    this.#refresh();
  }

  #refresh(): void {
    if (!this.#subject) return;
    const { camera } = this;
    const cell = this.#mouse ? camera.cellAt(this.#mouse) : this.chosen;
    const centre = cell && centreOf(camera.layout, cell);
    const at = centre && camera.toStage(centre);
    const room = [camera.stage.clientWidth, camera.stage.clientHeight];
    const isShown = at?.every((place, axis) => place >= 0 && place <= room[axis]) ?? false;
    this.#tip.hidden = !isShown;
    this.#cursor.setAttribute("visibility", isShown ? "visible" : "hidden");
    if (!cell || !centre || !at || !isShown) return;

    this.#cursor.setAttribute("transform", `translate(${String(centre)})`);
    this.#tip.replaceChildren(
      ...describe(this.#subject, cell).map((line) => textElement("p", line)),
    );
    const size = [this.#tip.offsetWidth, this.#tip.offsetHeight];
    const gap = camera.toStage([centre[0] + camera.layout.side / 2, 0])[0] - at[0] + GAP;
    const [left, top] = pair((axis) => {
      const isAfter = at[axis] + gap + size[axis] <= room[axis] || at[axis] < room[axis] / 2;
      const place = isAfter ? at[axis] + gap : at[axis] - gap - size[axis];
      return clamp(place, 0, Math.max(room[axis] - size[axis], 0));
    });
    this.#tip.style.translate = `${left}px ${top}px`;
  }
}
