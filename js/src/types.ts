// The types of arguments and results.

/** `[x, y]`, counted from 0 at the top left. */
export type Cell = [x: number, y: number];

/** A cell as an argument. */
export type CellLike = ArrayLike<number>;

/** One cell, or any number of them. */
export type Cells = CellLike | Iterable<CellLike>;

/** A `bigint` only where it is whole and past 2^53. */
export type Cost = number | bigint;

/** A value for each cell, row by row, in any typed or plain array. */
export type Layer = ArrayLike<number | bigint | boolean>;

/** `n` is up. */
export type Side = "n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw";

/** The keys of a map file. A limit may be `Infinity` or `null`. */
export interface Rules {
  step?: Cost;
  /** 4, 8, or a list of `[dx, dy]`. */
  moves?: number | readonly (readonly number[])[];
  hex?: "odd-r" | "even-r" | "odd-q" | "even-q" | "axial";
  wrap?: "x" | "y" | "both";
  diagonal?: Cost;
  corners?: "never" | "one" | "always";
  pricing?: "enter" | "mean";
  /** A number, or `[width, height]`. */
  cellSize?: number | readonly number[];
  change?: Cost;
  /** The price of every turn, or of each angle from the gentlest to the U-turn. */
  turn?: Cost | readonly Cost[];
  facing?: Side;
  /** `[min, max]` steps in a row in one direction. */
  run?: readonly (number | null)[] | { min?: number; max?: number | null };
  slope?: { up?: Cost; down?: Cost; maxUp?: number | null; maxDown?: number | null };
  /** A number is the bridge's `cost`. */
  bridge?: Cost | { cost?: Cost; span?: number | null; charges?: number | null };
  collect?: boolean;
}

export interface LinkOptions {
  /** Adds the reverse too. */
  twoWay?: boolean;
  /** It is taken at once on stepping onto its start, and at no other time. */
  forced?: boolean;
}

/** A jump from one ground cell to another. */
export interface Link extends LinkOptions {
  start: CellLike;
  end: CellLike;
  cost?: Cost;
}

/**
 * In a mask, a cell counts if its value is true or not 0. In a layer of labels, a negative one means
 * none; any other is a position in the list of names or, without a list, its own name.
 */
export interface MapOptions extends Rules {
  /** A mask, or `false` to say that a cost of 0 is free ground. */
  walls?: Layer | false;
  /** A mask of the cells that only a bridge enters. */
  blanks?: Layer;
  /** Labels. */
  colors?: Layer;
  colorNames?: readonly string[];
  /** As `{ red: { blue: 5 } }`, from red to blue. `Infinity` forbids. */
  changes?: Record<string, Record<string, Cost>>;
  /** A mask. By default, the cells whose toll is not 0. */
  portals?: Layer;
  tolls?: Layer | Cost;
  /** Labels. By default all portals are one network. */
  networks?: Layer;
  networkNames?: readonly string[];
  links?: Iterable<Link>;
  heights?: Layer;
  /** A mask. */
  ice?: Layer;
  /** Labels. */
  keys?: Layer;
  /** Labels, as those of the keys that open them. */
  doors?: Layer;
  keyNames?: readonly string[];
  /** For each side, a mask of the cells that cannot be left through it. */
  noExit?: Partial<Record<Side, Layer>>;
  /** The same for entering. */
  noEntry?: Partial<Record<Side, Layer>>;
  /** The same for both. */
  fences?: Partial<Record<Side, Layer>>;
  /** Answers in floats even if every cost is whole. */
  floats?: boolean;
}

/** Rules given here are laid over the file's. */
export interface ParseOptions extends Rules {
  /** `toml`, `grid`, `contest`, `movingai`, `tiled` or `ldtk`. The first three are detected. */
  format?: string;
  /** The contest problem, if it is not to be detected. */
  problem?: string;
  /** In Tiled and LDtk, the names that mark walls, or `none`. */
  walls?: string | readonly string[];
  /** The names that mark ground. All other cells are walls. */
  floor?: string | readonly string[];
  /** The level of an LDtk project. */
  level?: string;
}

/** For one query only. */
export interface WalkOptions {
  /** Never entered. */
  avoid?: Cells;
  /** A route that enters one ends there. */
  stopAt?: Cells;
  /** Crossed, but no route ends there. */
  noEnd?: Cells;
  /** Added to each step into a cell: `[cell, cost]` pairs, or a layer. */
  extra?: Iterable<readonly [CellLike, Cost]> | ArrayLike<number>;
  /** The heading at the start. */
  facing?: Side;
}

export interface QueryOptions extends WalkOptions {
  /** A dearer route counts as none. */
  budget?: Cost;
}

export interface RouteOptions extends QueryOptions {
  /** If no goal can be reached, goes as near to one as possible. */
  closest?: boolean;
}

/** It has `from` or `to`. With neither, it is from the map's own starts. */
export interface FieldOptions extends QueryOptions {
  from?: Cells;
  to?: Cells;
  /** What each source or target adds of its own. */
  initial?: Cost | ArrayLike<Cost>;
}

/** One move of a route, as `runepath route --json` prints it. */
export interface Move {
  kind: "step" | "bridge" | "portal" | "link";
  x: number;
  y: number;
  cost: Cost;
  /** The colour that a bridged blank takes. */
  color?: string;
}

/** A move, and the parts of its cost. */
export interface Item extends Move {
  entry: Cost;
  change: Cost;
  turn: Cost;
  slope: Cost;
  extra: Cost;
  bridge: Cost;
  jump: Cost;
  /** The key that it picks up. */
  key?: string;
  /** Whether ice forced it. */
  slid: boolean;
}
