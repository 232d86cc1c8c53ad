// Maps: making them, editing them, and asking them.

import { Board } from "./board.js";
import * as check from "./checks.js";
import { guarded, type Map as NativeMap, native, recovered } from "./engine.js";
import { Field } from "./field.js";
import { orFree } from "./pool.js";
import { asking, askNothing, NO_CELLS } from "./question.js";
import { FIELD_OPTIONS, QUERY_OPTIONS, ROUTE_OPTIONS, WALK_OPTIONS } from "./question.js";
import { bytesOf, fromLayers, fromText, type Recipe } from "./recipes.js";
import { Route } from "./route.js";
import type { Cell, CellLike, Cells, Cost, Layer, Link, LinkOptions } from "./types.js";
import type { FieldOptions, MapOptions, ParseOptions } from "./types.js";
import type { QueryOptions, RouteOptions, WalkOptions } from "./types.js";

/** A grid and its rules. Cells are `[x, y]` from the top left. Every answer is the true minimum. */
export class GridMap {
  readonly width: number;
  readonly height: number;
  /** The file's own starts and goals, which queries default to. */
  readonly starts: Cell[];
  readonly goals: Cell[];
  /** What was assumed in reading the file, such as what was taken for walls. */
  readonly notes: string[];
  readonly #board: Board;

  private constructor(recipe: Recipe, parent?: GridMap) {
    this.#board = new Board(recipe);
    [this.width, this.height] = [this.#board.width, this.#board.height];
    const map = this.#board.native;
    this.starts = parent ? structuredClone(parent.starts) : check.unpaired(map.starts());
    this.goals = parent ? structuredClone(parent.goals) : check.unpaired(map.goals());
    this.notes = parent ? [...parent.notes] : map.notes();
  }

  /**
   * From the cost of entering each cell, row by row. `Infinity` or `false` is a wall. A 0 needs
   * `walls`, since other libraries read it as one. The arrays are copied.
   */
  static fromCosts(width: number, height: number, costs: Layer, options: MapOptions = {}): GridMap {
    const size = { width: check.count("width", width), height: check.count("height", height) };
    const map = new GridMap(fromLayers(size, costs, options));
    for (const link of check.list("links", options.links ?? [])) {
      check.knownOptions(link, ["start", "end", "cost", "twoWay", "forced"]);
      const { start, end, cost, ...kind } = link as Link;
      map.addLink(start, end, cost, kind);
    }
    return map;
  }

  /** From a map file, a plain grid or a contest input; with `format`, from an editor's map. */
  static parse(text: string | Uint8Array, options: ParseOptions = {}): GridMap {
    return new GridMap(fromText(text, options));
  }

  /** The cheapest route from any start to any goal, or `null` if there is none. */
  route(start?: Cells, goal?: Cells, options?: RouteOptions): Route | null {
    const board = this.#board;
    try {
      if (options === undefined && check.isCell(start, board) && check.isCell(goal, board)) {
        const address = board.native.route_between(start[0], start[1], goal[0], goal[1]);
        return Route.read(address, board, askNothing);
      }
      const ask = asking(board, options ?? {}, ROUTE_OPTIONS, ...this.#ends(start, goal));
      return Route.read(board.native.route(ask()), board, ask);
    } catch (error) {
      throw recovered(error);
    }
  }

  /** The cost of that route, without the work of listing its moves. */
  cost(start?: Cells, goal?: Cells, options: QueryOptions = {}): Cost | null {
    const ask = asking(this, options, QUERY_OPTIONS, ...this.#ends(start, goal));
    return guarded(() => this.#board.native.cost(ask()) as Cost | null);
  }

  /** Every cell's cost `from` the nearest source, or `to` the nearest target. */
  field(options: FieldOptions = {}): Field {
    check.knownOptions(options, FIELD_OPTIONS);
    const towards = options.to !== undefined;
    if (towards && options.from !== undefined) {
      throw new Error("a field has either `from` or `to`, not both");
    }
    const starts = towards ? NO_CELLS : this.#cellsOr("from", options.from, this.starts);
    const goals = towards ? check.cells("to", options.to, this) : NO_CELLS;
    const ask = asking(this, options, FIELD_OPTIONS, starts, goals);
    return guarded(() => new Field(this.#board, ask, towards));
  }

  /** A route or `null` for each pair. A lone start or goal serves all the pairs. */
  routes(starts: Cells, goals: Cells, options: QueryOptions = {}): (Route | null)[] {
    const [pairs, ask] = [this.#pairs(starts, goals), asking(this, options, QUERY_OPTIONS)];
    const address = guarded(() => this.#board.native.routes(ask(), pairs));
    return Route.readMany(address, pairs.length / 4, this.#board, ask);
  }

  /** The costs of those routes. */
  costs(starts: Cells, goals: Cells, options: QueryOptions = {}): (Cost | null)[] {
    const [pairs, ask] = [this.#pairs(starts, goals), asking(this, options, QUERY_OPTIONS)];
    return guarded(() => this.#board.native.costs(ask(), pairs) as (Cost | null)[]);
  }

  /** The cells at most `radius` steps away on an empty map. As goals: "get within range". */
  around(cell: CellLike, radius: number): Cell[] {
    const [x, y] = check.cell("the cell", cell, this);
    const steps = check.count("radius", radius);
    return check.unpaired(guarded(() => this.#board.native.around(x, y, steps)));
  }

  /** Builds an index that speeds up routes and costs where it can. Answers stay exact. */
  prepare(): this {
    this.#board.prepare();
    return this;
  }

  /** Whether an index is in use. */
  get prepared(): boolean {
    return guarded(() => this.#board.native.is_prepared());
  }

  /** A new map for a walker of `size` by `size` cells, who stands on the top left one. */
  forSize(size: number): GridMap {
    const cells = check.count("size", size);
    return this.#derived((map) => map.for_size(cells));
  }

  /** A new map in which every cell at most `radius` from a wall is a wall. */
  inflated(radius: number): GridMap {
    const distance = Number(check.cost("radius", radius));
    return this.#derived((map) => map.inflated(distance));
  }

  #derived(derive: (map: NativeMap) => NativeMap): GridMap {
    const recipe = this.#board.snapshot();
    return new GridMap(() => {
      const original = recipe();
      const map = orFree(original, derive);
      original.free();
      return map;
    }, this);
  }

  #pairs(starts: Cells, goals: Cells): Uint32Array {
    const from = check.cells("starts", starts, this);
    const to = check.cells("goals", goals, this);
    if (from.length !== to.length && from.length !== 2 && to.length !== 2) {
      throw new Error(`there are ${from.length / 2} starts, but ${to.length / 2} goals`);
    }
    const pairs = new Uint32Array(2 * (from.length === 2 ? to.length : from.length));
    return pairs.map((_, at) => {
      const ends = at & 2 ? to : from;
      return ends[(2 * (at >> 2) + (at & 1)) % ends.length];
    });
  }

  /**
   * Walks a route, or a list of cells, under the rules, and works out its cost afresh.
   * @throws An error that names the first move that breaks a rule.
   */
  replay(route: Route | Iterable<CellLike>, options: WalkOptions = {}): Route {
    const [board, ask] = [this.#board, asking(this, options, WALK_OPTIONS)];
    const cells = route instanceof Route ? undefined : check.cells("the route", route, this);
    const address = guarded(() =>
      cells
        ? board.native.replay_cells(ask(), cells)
        : board.native.replay(ask(), (route as Route).words),
    );
    return Route.read(address, board, ask)!;
  }

  /** A new mask of the walls, row by row. */
  get walls(): Uint8Array {
    return guarded(() => this.#board.native.walls());
  }

  /** Puts a wall on cells, or takes it away, which brings back all that it hid. */
  setWall(cells: Cells, wall = true): void {
    const isWall = check.flag("wall", wall);
    for (const [x, y] of check.unpaired(check.cells("the cell", cells, this))) {
      this.#board.editCell("wall", x, y, (map) => map.set_wall(x, y, isWall));
    }
  }

  /** Changes the cost of entering cells. On a wall, it changes the cost hidden beneath. */
  setCost(cells: Cells, cost: Cost): void {
    const price = check.cost("the cost", cost);
    for (const [x, y] of check.unpaired(check.cells("the cell", cells, this))) {
      this.#board.editCell("cost", x, y, (map) => map.set_cost(x, y, price));
    }
  }

  /** Adds a jump from one ground cell to another. */
  addLink(start: CellLike, end: CellLike, cost: Cost = 0, options: LinkOptions = {}): void {
    check.knownOptions(options, ["twoWay", "forced"]);
    const [ends, price] = [check.cells("a link", [start, end], this), check.cost("cost", cost)];
    const twoWay = check.flag("twoWay", options.twoWay);
    const forced = check.flag("forced", options.forced);
    this.#board.editLinks((map) => map.add_link(ends, price, twoWay, forced));
  }

  /** Removes the links from `start` to `end`, and counts them. */
  removeLink(start: CellLike, end: CellLike): number {
    const ends = check.cells("a link", [start, end], this);
    return this.#board.editLinks((map) => map.remove_link(ends));
  }

  /** A map that can be edited apart from this one. */
  copy(): GridMap {
    return new GridMap(this.#board.snapshot(), this);
  }

  /** @internal */
  get board(): Board {
    return this.#board;
  }

  #ends(start: Cells | undefined, goal: Cells | undefined): [Uint32Array, Uint32Array] {
    return [this.#cellsOr("start", start, this.starts), this.#cellsOr("goal", goal, this.goals)];
  }

  #cellsOr(what: string, given: Cells | undefined, own: Cell[]): Uint32Array {
    if (given === undefined && own.length === 0) {
      throw new Error(`give \`${what}\`: this map has none of its own`);
    }
    return check.cells(what, given === undefined ? own : given, this);
  }
}

/** The answer to a contest input, or -1 if there is no route. The problem is detected by default. */
export function solve(text: string | Uint8Array, problem?: string): Cost {
  const name = problem === undefined ? undefined : check.text("problem", problem);
  return guarded(() => native.solve(bytesOf(text), name) as Cost);
}
