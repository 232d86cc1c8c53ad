// Routes. Each keeps the words that the module wrote (see `record.rs`), and reads them when asked.

import type { Board } from "./board.js";
import * as check from "./checks.js";
import { guarded, memoryWords } from "./engine.js";
import type { Ask } from "./question.js";
import type { Cell, Cost, Item, Move } from "./types.js";

const WORDS = 6;
const [X, Y, FLAGS, LOW, HIGH, MOVES] = [0, 1, 2, 3, 4, 5];
const [IS_FLOAT, ENDS, KIND_SHIFT, COUNT_SHIFT] = [1, 2, 2, 4];
const NO_ROUTE = 0xffffffff;
const KINDS = ["step", "bridge", "portal", "link"] as const;
const CHARGES = ["entry", "change", "turn", "slope", "extra", "bridge", "jump"] as const;

/** Routes share slabs, as a buffer for each would take longer to make than a short route to find. */
const SLAB_WORDS = 1 << 14;
let slab = new Uint32Array();
let used = 0;

const float = new Float64Array(1);
const floatHalves = new Uint32Array(float.buffer);

/** A start and the moves from it. */
export class Route {
  /** What all the moves pay. */
  readonly cost: Cost;
  /** Whether it ends on a goal. Only `closest` and `within` give routes that do not. */
  readonly reached: boolean;
  readonly #words: Uint32Array;
  readonly #at: number;
  readonly #board: Board;
  readonly #revision: number;
  readonly #ask: Ask;
  #cells: Cell[] | undefined;
  #moves: Move[] | undefined;

  private constructor(words: Uint32Array, at: number, board: Board, revision: number, ask: Ask) {
    this.cost = costAt(words, at);
    this.reached = (words[at + FLAGS] & ENDS) !== 0;
    this.#words = words;
    this.#at = at;
    this.#board = board;
    this.#revision = revision;
    this.#ask = ask;
  }

  /**
   * Copies the route at an address of the module's memory.
   * @internal
   */
  static read(address: number, board: Board, ask: Ask, revision = board.revision): Route | null {
    const memory = memoryWords();
    const from = address >>> 2;
    if (memory[from + FLAGS] === NO_ROUTE) return null;
    const length = lengthAt(memory, from);
    if (used + length > slab.length) {
      slab = new Uint32Array(Math.max(length, SLAB_WORDS));
      used = 0;
    }
    slab.set(memory.subarray(from, from + length), used);
    used += length;
    return new Route(slab, used - length, board, revision, ask);
  }

  /** @internal */
  static readMany(address: number, count: number, board: Board, ask: Ask): (Route | null)[] {
    return Array.from({ length: count }, () => {
      const route = Route.read(address, board, ask);
      address += 4 * (route ? route.#length : WORDS);
      return route;
    });
  }

  get #length(): number {
    return lengthAt(this.#words, this.#at);
  }

  /** @internal */
  get words(): Uint32Array {
    return this.#words.subarray(this.#at, this.#at + this.#length);
  }

  /**
   * Its map, and the question that it answers, as long as the map is unchanged.
   * @internal
   */
  get origin(): { board: Board; ask: Ask } {
    this.#board.checkFresh("route", this.#revision);
    return { board: this.#board, ask: this.#ask };
  }

  get start(): Cell {
    return [this.#words[this.#at + X], this.#words[this.#at + Y]];
  }

  get end(): Cell {
    // Not from `cells`, which a walker may have used up with `shift`.
    return this.#walk().at(-1)!;
  }

  /** Its cells in order, with both ends. */
  get cells(): Cell[] {
    return (this.#cells ??= this.#walk());
  }

  #walk(): Cell[] {
    const words = this.#words;
    const end = this.#at + this.#length;
    const cells = new Array<Cell>(words[this.#at + MOVES] + 1);
    let x = words[this.#at + X] | 0;
    let y = words[this.#at + Y] | 0;
    let index = 0;
    cells[index++] = [x, y];
    for (let at = this.#at + WORDS; at < end; at += WORDS) {
      const dx = words[at + X] | 0;
      const dy = words[at + Y] | 0;
      for (let left = words[at + MOVES]; left > 0; left--) cells[index++] = [(x += dx), (y += dy)];
    }
    return cells;
  }

  /** Its moves in order. A step onto a forced link and the jump that follows are two. */
  get moves(): Move[] {
    if (this.#moves) return this.#moves;
    const [words, cells] = [this.words, this.#walk()];
    const moves: Move[] = [];
    for (let at = WORDS; at < words.length; at += WORDS) {
      const [kind, cost] = [KINDS[(words[at + FLAGS] >>> KIND_SHIFT) & 3], costAt(words, at)];
      const color = words[at + FLAGS] >>> COUNT_SHIFT;
      for (let left = words[at + MOVES]; left > 0; left--) {
        const [x, y] = cells[moves.length + 1];
        const move: Move = { kind, x, y, cost };
        if (color > 0) move.color = this.#board.colorNames[color - 1];
        moves.push(move);
      }
    }
    return (this.#moves = moves);
  }

  /** The longest first part that costs no more than `budget` and may end where it does. */
  within(budget: Cost): Route {
    const most = check.cost("budget", budget);
    const address = guarded(() => this.#board.native.within(this.words, most));
    return Route.read(address, this.#board, this.#ask, this.#revision)!;
  }

  /** Its moves, each with the parts of its cost. The map must be as it was. */
  bill(): Item[] {
    const { board, ask } = this.origin;
    const values = guarded((): unknown[] => board.native.bill(ask(), this.words));
    let at = 0;
    return this.moves.map((move) => {
      const charges = Object.fromEntries(CHARGES.map((name) => [name, values[at++]]));
      const [key, slid] = [values[at++], values[at++]];
      return { ...move, ...charges, ...(typeof key === "string" && { key }), slid } as Item;
    });
  }

  /** As `runepath route --json` prints it. */
  toJSON(): { cost: Cost; reached: boolean; start: { x: number; y: number }; moves: Move[] } {
    const [x, y] = this.start;
    return { cost: this.cost, reached: this.reached, start: { x, y }, moves: this.moves };
  }
}

/** The words of the route that begins at `at`. */
function lengthAt(words: Uint32Array, at: number): number {
  return WORDS * ((words[at + FLAGS] >>> COUNT_SHIFT) + 1);
}

function costAt(words: Uint32Array, at: number): Cost {
  const low = words[at + LOW];
  const high = words[at + HIGH];
  if (words[at + FLAGS] & IS_FLOAT) {
    floatHalves[0] = low;
    floatHalves[1] = high;
    return float[0];
  }
  if (high < 2 ** 21 || (high === 2 ** 21 && low === 0)) return high * 2 ** 32 + low;
  return (BigInt(high) << 32n) | BigInt(low);
}
