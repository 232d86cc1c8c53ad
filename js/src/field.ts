// Fields. The costs are copied out at once, so they outlive edits and the native field.

import type { Board } from "./board.js";
import * as check from "./checks.js";
import { type Field as NativeField, guarded, type Map as NativeMap, native } from "./engine.js";
import { Pool, Resident } from "./pool.js";
import type { Ask } from "./question.js";
import { Route } from "./route.js";
import type { Cell, CellLike, Cost } from "./types.js";

const pool = new Pool(8 << 20);

const BYTES_PER_COST = 24;
const BYTES_PER_FIELD = 8 << 10;

/** A field that reaches at most this share of the map keeps only the cells that it reaches. */
const SPARSE_SHARE = 1 / 16;

/** For every cell, the cheapest cost from the nearest source, or to the nearest target. */
export class Field {
  readonly width: number;
  readonly height: number;
  readonly #board: Board;
  readonly #revision: number;
  readonly #ask: Ask;
  readonly #resident: Resident<NativeField>;
  /** The native map that the native field was found on, which alone can read it. */
  #searched: NativeMap | undefined;
  /** The costs of the cells whose indices are `#reached` or, with none, of all cells. */
  readonly #costs: Float64Array;
  readonly #reached: Uint32Array | undefined;
  /** The costs that `#costs` rounds, by index. */
  #big: Map<number, bigint> | undefined;
  #cost: Float64Array | undefined;
  #nearest: Int32Array | undefined;
  #flow: Int32Array | undefined;

  /** @internal */
  constructor(board: Board, ask: Ask, towards: boolean) {
    [this.width, this.height] = [board.width, board.height];
    [this.#board, this.#revision, this.#ask] = [board, board.revision, ask];
    const search = () => new native.Field((this.#searched = board.native), ask(), towards);
    const field = search();
    this.#reached = field.reached(SPARSE_SHARE * this.width * this.height);
    const count = this.#reached?.length ?? this.width * this.height;
    this.#resident = new Resident(pool, field, BYTES_PER_FIELD + BYTES_PER_COST * count, search);
    this.#costs = this.#reached ? field.reached_costs() : field.costs();
    const big = mayBeRounded(this.#costs) ? field.big_costs() : [];
    for (let at = 0; at < big.length; at += 2) {
      (this.#big ??= new Map()).set(Number(big[at]), big[at + 1]);
    }
  }

  /** A cell's cost, or `null` where there is no route. */
  get(cell: CellLike): Cost | null {
    const [x, y] = check.cell("the cell", cell, this);
    const index = y * this.width + x;
    const at = this.#reached ? positionOf(index, this.#reached) : index;
    if (at < 0 || this.#costs[at] === Infinity) return null;
    return this.#big?.get(index) ?? this.#costs[at];
  }

  /**
   * Every cell's cost, row by row, with `Infinity` where there is no route.
   * @throws If a whole cost is past 2^53. `get` gives such costs exactly.
   */
  get cost(): Float64Array {
    if (this.#big) {
      throw new RangeError("a cost is past 2^53, and a Float64Array would round it; use `get`");
    }
    if (!this.#reached) return this.#costs;
    if (this.#cost) return this.#cost;
    const all = new Float64Array(this.width * this.height).fill(Infinity);
    this.#reached.forEach((index, at) => (all[index] = this.#costs[at]));
    return (this.#cost = all);
  }

  /** The cells that have a cost, in reading order. */
  get cells(): Cell[] {
    const reached =
      this.#reached ?? [...this.#costs.keys()].filter((at) => this.#costs[at] < Infinity);
    return Array.from(reached, (index) => check.cellAt(index, this));
  }

  /** The route from a source to a cell, or from the cell to a target. The map must be as it was. */
  route(cell: CellLike): Route | null {
    const [x, y] = check.cell("the cell", cell, this);
    const address = this.withNative((field, map) => field.route(map, x, y));
    return Route.read(address, this.#board, this.#ask);
  }

  /** For each cell, the index of a source or target that gives its cost, or -1. */
  get nearest(): Int32Array {
    return (this.#nearest ??= this.withNative((field, map) => field.nearest(map)));
  }

  /** Towards targets: where to move next, or `null` where the route ends or there is none. */
  next(cell: CellLike): Cell | null {
    const [x, y] = check.cell("the cell", cell, this);
    return check.unpaired(this.withNative((field, map) => field.next(map, x, y))).at(0) ?? null;
  }

  /** `next` for all cells, row by row: an `x` and a `y` for each, or -1 twice. */
  get flow(): Int32Array {
    if (this.#flow) return this.#flow;
    const indices = this.withNative((field, map) => field.flow(map));
    const pairs = new Int32Array(2 * indices.length).fill(-1);
    indices.forEach((next, at) => {
      if (next < 0) return;
      pairs[2 * at] = next % this.width;
      pairs[2 * at + 1] = next / this.width;
    });
    return (this.#flow = pairs);
  }

  /** @internal */
  get board(): Board {
    return this.#board;
  }

  /** @internal */
  withNative<T>(call: (field: NativeField, map: NativeMap) => T): T {
    this.#board.checkFresh("field", this.#revision);
    return guarded(() => {
      const map = this.#board.native;
      if (map !== this.#searched) this.#resident.release();
      return call(this.#resident.get(), map);
    });
  }
}

function mayBeRounded(costs: Float64Array): boolean {
  for (let at = 0; at < costs.length; at++) {
    if (costs[at] > Number.MAX_SAFE_INTEGER && costs[at] < Infinity) return true;
  }
  return false;
}

/** Where `value` stands among sorted values, or -1. */
function positionOf(value: number, sorted: Uint32Array): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value ? low : -1;
}
