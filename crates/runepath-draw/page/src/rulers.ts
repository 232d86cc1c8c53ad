// Row and column numbers that stay on the stage's edges while the board is zoomed.

import type { Camera } from "./camera.ts";
import { byId, textElement } from "./dom.ts";
import { type Cell, cellNear, centreOf, onBoard } from "./layout.ts";

/** The pixels that a column's number needs, and a row's. */
const ROOM = [44, 22];

/** The least of 1, 2, 5, 10, 20, 50… that is at least `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** `base` is the number of the first row and of the first column. */
export function drawRulers(camera: Camera, base: number): void {
  const { layout, stage } = camera;
  ["columns", "rows"].forEach((id, axis) => {
    const ruler = byId(id);
    ruler.hidden = camera.zoom === 1;
    if (ruler.hidden) return;
    const { left, top, right, bottom } = stage.getBoundingClientRect();
    const cellAt = (x: number, y: number) =>
      onBoard(layout, cellNear(layout, camera.toPicture([x, y])));
    const [first, last] = [cellAt(left, top), axis ? cellAt(left, bottom) : cellAt(right, top)];
    const place = (at: number) => {
      const cell: Cell = axis ? [first[0], at] : [at, first[1]];
      return camera.toStage(centreOf(layout, cell))[axis];
    };
    const step = roundStep(ROOM[axis] / (place(1) - place(0)));
    const labels = [];
    const least = Math.ceil((first[axis] + base) / step) * step;
    for (let number = least; number <= last[axis] + base; number += step) {
      const label = textElement("span", String(number));
      label.style[axis ? "top" : "left"] = `${place(number - base)}px`;
      labels.push(label);
    }
    ruler.replaceChildren(...labels);
  });
}
