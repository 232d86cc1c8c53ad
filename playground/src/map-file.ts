// Edits to a map file's text. Its comments and its layout stay as they were written.

import { parse, patch, stringify } from "@decimalturn/toml-patch";
import type { Cell } from "../../crates/runepath-draw/page/src/layout.ts";

export type Value = string | number | bigint | boolean | Value[] | Table;
export interface Table {
  [key: string]: Value | undefined;
}

/** The tiles that need no entry in `[tiles]`. */
const BUILT_IN: Record<string, Table> = {
  ".": {},
  "#": { wall: true },
  S: { start: true },
  G: { goal: true },
  E: { goal: true },
  ...Object.fromEntries(Array.from({ length: 10 }, (_, cost) => [cost, { cost }])),
};

/** A value as one line of TOML. */
export function inline(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value === "object") return `{ ${keysOf(value)} }`;
  if (typeof value === "string") return JSON.stringify(value);
  return String(value).replace("Infinity", "inf");
}

/** A table's keys as they stand between braces. */
export function keysOf(table: Table): string {
  const name = (key: string) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));
  const given = Object.entries(table).flatMap(([key, value]) =>
    value === undefined ? [] : [`${name(key)} = ${inline(value)}`],
  );
  return given.sort().join(", ");
}

export function parseValue(text: string): Value {
  try {
    return (parse(`value = ${text}`) as { value: Value }).value;
  } catch {
    throw new Error(`${text} is not a value as a map file writes it, such as 2, inf or [1, 2]`);
  }
}

/** Each edit returns the new text. */
export class MapFile {
  private constructor(
    readonly text: string,
    private table: Table & { grid: string },
  ) {}

  /** The map file that `text` is, or null. */
  static read(text: string): MapFile | null {
    try {
      const table = parse(text) as Table;
      return typeof table.grid === "string"
        ? new MapFile(text, { ...table, grid: table.grid })
        : null;
    } catch {
      return null;
    }
  }

  /** The file's own tiles. */
  get tiles(): Record<string, Table> {
    return (this.table.tiles ?? {}) as Record<string, Table>;
  }

  /** The value of a key such as `run.max`. */
  get(key: string): Value | undefined {
    const [outer, inner] = key.split(".");
    return inner ? (this.table[outer] as Table | undefined)?.[inner] : this.table[outer];
  }

  /** Sets a key, or given no value removes it. */
  set(key: string, value: Value | undefined): string {
    const [outer, inner] = key.split(".");
    if (!inner) return this.#with({ [outer]: value });
    // An empty `[bridge]` would still allow bridges.
    const table = without({ ...(this.table[outer] as Table), [inner]: value });
    return this.#with({ [outer]: Object.keys(table).length > 0 ? table : undefined });
  }

  isGround([x, y]: Cell): boolean {
    const [lines, first] = this.#lines();
    const tile = this.#legend()[[...(lines[first + y] ?? "")][x]] as Table | undefined;
    return !tile?.wall && !tile?.blank;
  }

  paint(cells: Cell[], tile: Table): string {
    const [legend, wanted] = [this.#legend(), keysOf(tile)];
    const known = Object.keys(legend).find((symbol) => keysOf(legend[symbol]) === wanted);
    const symbol = known ?? this.#freeSymbol();
    const grid = this.#gridWith(cells, symbol);
    if (!known) return this.#with({ grid, tiles: { ...this.tiles, [symbol]: tile } });
    // A stroke cannot wait for a large file to be patched, and seldom has to.
    const around = this.text.split(this.table.grid);
    return around.length === 2 && !/["'\\]/.test(symbol) ? around.join(grid) : this.#with({ grid });
  }

  /** Gives the map these starts or goals, in place of any that its grid marks. */
  setEnds(role: "start" | "goal", cells: Cell[]): string {
    const isBuiltIn = (symbol: string) => !(symbol in this.tiles);
    const letters = [...(role === "start" ? "S" : "GE")].filter(isBuiltIn);
    const plain = (symbol: string) => (letters.includes(symbol) && isBuiltIn(".") ? "." : symbol);
    const ends = cells.map((cell) => [...cell]);
    return this.#with({
      grid: this.table.grid.replace(/[SGE]/g, plain),
      [role]: ends.length === 1 ? ends[0] : ends,
    });
  }

  addLink(from: Cell, to: Cell): string {
    const link = { from: [...from], to: [...to] };
    if (Array.isArray(this.table.link)) return this.#with({ link: [...this.table.link, link] });
    return `${this.text.trimEnd()}\n\n[[link]]\n${stringify(link)}`;
  }

  #with(keys: Table): string {
    return patch(this.text, without({ ...this.table, ...keys }));
  }

  #legend(): Record<string, Table> {
    return { ...BUILT_IN, ...this.tiles };
  }

  #freeSymbol(): string {
    const legend = this.#legend();
    for (let code = "a".charCodeAt(0); ; code++) {
      const symbol = String.fromCodePoint(code);
      if (/\p{L}/u.test(symbol) && !(symbol in legend)) return symbol;
    }
  }

  /** The grid's lines, and the place of the first that is a row. */
  #lines(): [string[], number] {
    const lines = this.table.grid.split("\n");
    return [lines, lines.findIndex((line) => line.trim() !== "")];
  }

  #gridWith(cells: Cell[], symbol: string): string {
    const [lines, first] = this.#lines();
    for (const [x, y] of cells) {
      const row = [...(lines[first + y] ?? "")];
      while (row.length < x) row.push(" ");
      row[x] = symbol;
      lines[first + y] = row.join("");
    }
    return lines.join("\n");
  }
}

/** `table` without its keys that have no value. */
function without(table: Table): Table {
  return Object.fromEntries(Object.entries(table).filter(([, value]) => value !== undefined));
}
