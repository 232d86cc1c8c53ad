// Where cells lie in the board's picture, for squares and hexes alike.

import { clamp } from "./dom.ts";

export type Cell = readonly [x: number, y: number];
export type Point = readonly [x: number, y: number];

/** A cell's centre is `origin`, plus a vector for each column and row before it and for each parity. */
export interface Layout {
  /** The first cell shown. */
  corner: Cell;
  /** How many columns and rows are shown. */
  size: Point;
  origin: Point;
  across: Point;
  down: Point;
  oddRow: Point;
  oddColumn: Point;
  /** A cell's corners, from its centre. */
  outline: Point[];
  /** The width of a cell where it is narrowest. */
  side: number;
}

export function pair(value: (axis: number) => number): Point {
  return [value(0), value(1)];
}

export function isSame(a: Cell, b: Cell): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

export function centreOf(layout: Layout, [x, y]: Cell): Point {
  const { corner, origin, across, down, oddRow, oddColumn } = layout;
  return pair(
    (axis) =>
      origin[axis] +
      (x - corner[0]) * across[axis] +
      (y - corner[1]) * down[axis] +
      (y & 1) * oddRow[axis] +
      (x & 1) * oddColumn[axis],
  );
}

/** The cell whose centre is nearest a point, even if that is off the board. */
export function cellNear(layout: Layout, point: Point): Cell {
  const { corner, origin, across, down } = layout;
  const row = Math.round((point[1] - origin[1]) / down[1]);
  const column = Math.round((point[0] - origin[0] - row * down[0]) / across[0]);
  const around = [-1, 0, 1].flatMap((dy) =>
    [-1, 0, 1].map((dx): Cell => [corner[0] + column + dx, corner[1] + row + dy]),
  );
  const distance = (cell: Cell) => {
    const [x, y] = centreOf(layout, cell);
    return Math.hypot(x - point[0], y - point[1]);
  };
  return around.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
}

/** `cell`, moved onto the board if it is off it. */
export function onBoard({ corner, size }: Layout, cell: Cell): Cell {
  return pair((axis) => clamp(cell[axis], corner[axis], corner[axis] + size[axis] - 1));
}
