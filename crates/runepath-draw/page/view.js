// Pans and zooms the board, and converts between cells, the picture and the screen.

/** Zooming stops when this many cells fill the stage. */
const FEWEST_CELLS = 4;
/** Lines and pins suit cells of this many pixels; on a finer board they shrink as it is zoomed. */
const ROOMY_CELL = 24;

export class View {
  constructor(svg, data) {
    this.svg = svg;
    this.data = data;
    const { width, height } = svg.viewBox.baseVal;
    this.extent = [width, height];
    this.cellSize = Math.min(...data.cell);
    this.fit();
    this.#listen();
  }

  /** Adds a shape to the board, over all that is there or inside `parent`. */
  draw(tag, attributes, parent = this.svg) {
    const shape = parent.appendChild(document.createElementNS(this.svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    return shape;
  }

  centreOf(cell) {
    const { origin, corner, cell: size } = this.data;
    return cell.map((at, axis) => origin[axis] + (at - corner[axis] + 0.5) * size[axis]);
  }

  /** The cell under a pointer, or null. */
  cellAt(event) {
    const { origin, corner, cell, size } = this.data;
    const place = this.#pointAt(event).map((at, axis) =>
      Math.floor((at - origin[axis]) / cell[axis]),
    );
    const isInside = place.every((at, axis) => at >= 0 && at < size[axis]);
    return isInside ? place.map((at, axis) => at + corner[axis]) : null;
  }

  fit() {
    this.#show(1, [0, 0]);
  }

  /** Zooms by `factor`, keeping the picture's point `fixed` where it is on the screen. */
  zoomBy(factor, fixed = this.centre) {
    const most = Math.max(2, Math.max(...this.extent) / this.cellSize / FEWEST_CELLS);
    const zoom = Math.min(Math.max(this.zoom * factor, 1), most);
    this.#show(
      zoom,
      fixed.map((at, axis) => at + ((this.centre[axis] - at) * this.zoom) / zoom),
    );
  }

  /** Pans to a point of the picture if it is near the edge of the stage or beyond. */
  follow(point) {
    const reach = (axis) => (0.4 * this.extent[axis]) / this.zoom;
    if (point.some((at, axis) => Math.abs(at - this.centre[axis]) > reach(axis)))
      this.#show(this.zoom, point);
  }

  #show(zoom, centre) {
    const size = this.extent.map((side) => side / zoom);
    const corner = centre.map((at, axis) =>
      Math.min(Math.max(at - size[axis] / 2, 0), this.extent[axis] - size[axis]),
    );
    this.zoom = zoom;
    this.centre = corner.map((at, axis) => at + size[axis] / 2);
    this.svg.setAttribute("viewBox", [...corner, ...size].join(" "));
    this.svg.style.setProperty(
      "--shrink",
      Math.min(1, Math.max(zoom ** -0.8, this.cellSize / ROOMY_CELL)),
    );
  }

  #pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.svg.getScreenCTM().inverse(),
    );
    return [x, y];
  }

  #listen() {
    const pressed = new Map();
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    this.svg.addEventListener("pointerdown", (event) => {
      this.svg.setPointerCapture(event.pointerId);
      pressed.set(event.pointerId, event);
    });
    this.svg.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
    this.svg.addEventListener("pointermove", (event) => {
      const before = pressed.get(event.pointerId);
      if (!before) return;
      pressed.set(event.pointerId, event);
      const other = [...pressed.values()].find((pointer) => pointer !== event);
      if (other) {
        this.zoomBy(apart(event, other) / apart(before, other), this.#pointAt(other));
      } else {
        const [from, to] = [this.#pointAt(before), this.#pointAt(event)];
        this.#show(
          this.zoom,
          this.centre.map((at, axis) => at + from[axis] - to[axis]),
        );
      }
    });
    const onWheel = (event) => {
      event.preventDefault();
      this.zoomBy(2 ** (-event.deltaY / 300), this.#pointAt(event));
    };
    this.svg.addEventListener("wheel", onWheel, { passive: false });
  }
}
