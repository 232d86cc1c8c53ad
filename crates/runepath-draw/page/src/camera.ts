// Pans and zooms the board, and converts between cells, the picture and the screen.

import { clamp } from "./dom.ts";
import { type Cell, type Layout, type Point, cellNear, isSame, onBoard, pair } from "./layout.ts";

/** Zooming stops when this many cells fill the stage. */
const FEWEST_CELLS = 4;
/** Lines and pins suit cells of this many pixels; on a finer board they shrink as it is zoomed. */
const ROOMY_CELL = 24;
/** What the camera follows stays within this share of the view from its middle. */
const LEASH = 0.4;

/** Sends `change` whenever the board moves on the screen. */
export class Camera extends EventTarget {
  svg!: SVGSVGElement;
  layout!: Layout;
  zoom = 1;
  #centre: Point = [0, 0];
  #extent: Point = [0, 0];

  constructor(readonly stage: HTMLElement) {
    super();
    new ResizeObserver(() => this.svg && this.#show(this.zoom, this.#centre)).observe(stage);
  }

  /** Looks at a new picture, from the same place if it is the size of the last. */
  attach(svg: SVGSVGElement, layout: Layout): void {
    const { width, height } = svg.viewBox.baseVal;
    const zoom = isSame(this.#extent, [width, height]) ? this.zoom : 1;
    [this.svg, this.layout, this.#extent] = [svg, layout, [width, height]];
    this.#show(zoom, this.#centre);
  }

  /** The point of the picture that is at a point of the window. */
  toPicture([x, y]: Point): Point {
    const point = new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM()?.inverse());
    return [point.x, point.y];
  }

  /** Where a point of the picture is, from the stage's corner. */
  toStage([x, y]: Point): Point {
    const point = new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM() ?? undefined);
    const { left, top } = this.stage.getBoundingClientRect();
    return [point.x - left - this.stage.clientLeft, point.y - top - this.stage.clientTop];
  }

  /** The cell at a point of the window, or null. */
  cellAt(point: Point): Cell | null {
    const cell = cellNear(this.layout, this.toPicture(point));
    return isSame(cell, onBoard(this.layout, cell)) ? cell : null;
  }

  fit(): void {
    this.#show(1, this.#centre);
  }

  /** Zooms by `factor`, keeping the picture's point `fixed` where it is on the screen. */
  zoomBy(factor: number, fixed: Point = this.#centre): void {
    const most = Math.max(2, Math.max(...this.#extent) / this.layout.side / FEWEST_CELLS);
    const zoom = clamp(this.zoom * factor, 1, most);
    const shrink = this.zoom / zoom;
    this.#show(
      zoom,
      pair((axis) => fixed[axis] + (this.#centre[axis] - fixed[axis]) * shrink),
    );
  }

  centreOn(point: Point): void {
    this.#show(this.zoom, point);
  }

  /** Pans by a distance in the picture. */
  panBy(distance: Point): void {
    this.centreOn(pair((axis) => this.#centre[axis] + distance[axis]));
  }

  /** Pans by shares of the view. */
  panByViews(shares: Point): void {
    this.panBy(pair((axis) => (shares[axis] * this.#extent[axis]) / this.zoom));
  }

  /** Pans no more than it takes to keep a point of the picture well in view. */
  follow(point: Point): void {
    const centre = pair((axis) => {
      const leash = (LEASH * this.#extent[axis]) / this.zoom;
      return clamp(this.#centre[axis], point[axis] - leash, point[axis] + leash);
    });
    if (this.zoom > 1 && !isSame(centre, this.#centre)) this.centreOn(centre);
  }

  #show(zoom: number, centre: Point): void {
    const extent = this.#extent;
    const size = pair((axis) => extent[axis] / zoom);
    const corner = pair((axis) =>
      clamp(centre[axis] - size[axis] / 2, 0, extent[axis] - size[axis]),
    );
    this.zoom = zoom;
    this.#centre = pair((axis) => corner[axis] + size[axis] / 2);
    this.svg.setAttribute("viewBox", [...corner, ...size].join(" "));
    const shrink = Math.min(1, Math.max(zoom ** -0.8, this.layout.side / ROOMY_CELL));
    this.svg.style.setProperty("--shrink", String(shrink));
    this.stage.classList.toggle("zoomed", zoom > 1);
    this.dispatchEvent(new Event("change"));
  }
}
