// What Rust tells the viewer of a scene. `src/html/pack.rs` describes the packed streams.

import { type Cell, type Layout, type Point, pair } from "./layout.ts";

/** A BigInt on a whole-numbered map, whose costs go up to 2^63 - 1, and a Number on any other. */
export type Cost = bigint | number;

interface Stream {
  packed: string;
  /** The texts that the stream gives by number. */
  phrases: string[];
}

export interface Data {
  notation: "xy" | "rowColumn" | "index";
  whole: boolean;
  layout: Layout;
  /** What to say of a cell that has no cheapest cost, or null if none has one. */
  unreached: string | null;
  /** Remarks on single cells, by `x,y`. */
  remarks: Partial<Record<string, string[]>>;
  route: (Stream & { start: Cell; length: number }) | null;
  cells: Stream & { stride: Point; chunk: number; chunks: number[]; kept: number };
}

/** The route. Its arrays go by the number of moves made, from 0 to `length`. */
export interface Route {
  length: number;
  cell(move: number): Cell;
  /** Whether the move jumps, or crosses an edge, so that no line joins its ends. */
  isBreak(move: number): boolean;
  cost(move: number): Cost;
  total(move: number): Cost;
  /** The bill's words for the move, which a very long route has for its first moves only. */
  charges(move: number): string | undefined;
  movesTo(cell: Cell): number[];
}

export interface CellRecord {
  cell: Cell;
  /** What the cell is, then a line for each thing about it. */
  kind: string;
  isWall: boolean;
  cost?: Cost;
  toll?: Cost;
  height?: number;
  cheapest?: Cost;
  /** Lines on what the query says of it, and on how the cheapest route gets there or goes on. */
  way?: string;
}

const FLAG = { wall: 1, kind: 2, cost: 4, toll: 8, height: 16, cheapest: 32, way: 64 };

/** A cost as the bill writes it. */
export function amount(cost: Cost): string {
  if (typeof cost === "bigint") return String(cost);
  const size = Math.abs(cost);
  if (size === 0 || (size >= 0.01 && size < 1e15)) return cost.toFixed(4).replace(/\.?0+$/, "");
  return cost.toExponential(3).replace("+", "");
}

export function cellName({ notation }: Data, [x, y]: Cell): string {
  return { xy: `${x},${y}`, rowColumn: `r${y + 1}c${x + 1}`, index: `(${y}, ${x})` }[notation];
}

async function inflate(base64: string): Promise<Uint8Array> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Response(bytes).body!.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

class Reader {
  constructor(
    private bytes: Uint8Array,
    private place = 0,
  ) {}

  bits(): bigint {
    let value = 0n;
    for (let shift = 0n; ; shift += 7n) {
      const byte = this.bytes[this.place++];
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  signed(): bigint {
    const value = this.bits();
    return (value >> 1n) ^ -(value & 1n);
  }

  small(): number {
    return Number(this.bits());
  }
}

const scratch = new DataView(new ArrayBuffer(8));

function floatOf(bits: bigint): number {
  scratch.setBigUint64(0, bits);
  return scratch.getFloat64(0);
}

export async function loadRoute({ route, whole }: Data): Promise<Route | null> {
  if (!route?.length) return null;
  const { start, length, phrases } = route;
  const reader = new Reader(await inflate(route.packed));
  const [xs, ys] = start.map((at) => new Int32Array(length + 1).fill(at));
  const heads = new Uint32Array(length + 1);
  const [costs, totals] = [0, 1].map(
    () => new (whole ? BigInt64Array : Float64Array)(length + 1) as Record<number, Cost>,
  );
  for (let move = 1; move <= length; move++) {
    heads[move] = reader.small();
    xs[move] = xs[move - 1] + Number(reader.signed());
    ys[move] = ys[move - 1] + Number(reader.signed());
    const [bits, before] = [reader.bits(), totals[move - 1]];
    costs[move] = whole ? bits : floatOf(bits);
    totals[move] = typeof before === "bigint" ? before + bits : before + floatOf(bits);
  }
  return {
    length,
    cell: (move) => [xs[move], ys[move]],
    isBreak: (move) => heads[move] % 2 === 1,
    cost: (move) => costs[move],
    total: (move) => totals[move],
    charges: (move) => phrases[(heads[move] >> 1) - 1],
    movesTo([x, y]) {
      const moves = [];
      for (let move = xs.indexOf(x, 1); move > 0; move = xs.indexOf(x, move + 1)) {
        if (ys[move] === y) moves.push(move);
      }
      return moves;
    },
  };
}

/** Reads records one after another, from the start of a chunk. */
function records(reader: Reader, { whole, cells: { phrases } }: Data) {
  const costOf = (bits: bigint) => (whole ? bits : floatOf(bits));
  let [kind, cheapest] = ["", 0n];
  return (): Omit<CellRecord, "cell"> => {
    const flags = reader.small();
    if (flags & FLAG.wall) return { kind: "wall", isWall: true };
    const read = <T>(flag: number, value: () => T) => (flags & flag ? value() : undefined);
    kind = read(FLAG.kind, () => phrases[reader.small()]) ?? kind;
    return {
      kind,
      isWall: false,
      cost: read(FLAG.cost, () => costOf(reader.bits())),
      toll: read(FLAG.toll, () => costOf(reader.bits())),
      height: read(FLAG.height, () => floatOf(reader.bits())),
      cheapest: read(FLAG.cheapest, () => {
        cheapest = BigInt.asUintN(64, cheapest + reader.signed());
        return costOf(cheapest);
      }),
      way: read(FLAG.way, () => phrases[reader.small()]),
    };
  };
}

/** A function from a cell to its record or, where a sample left that out, to one near it. */
export async function loadCells(data: Data): Promise<(cell: Cell) => CellRecord> {
  const { stride, chunk, chunks, packed } = data.cells;
  const { corner, size } = data.layout;
  const bytes = await inflate(packed);
  const kept = new Map<string, CellRecord>();
  const reader = new Reader(bytes);
  const nextKept = records(reader, data);
  for (let index = 0; index < data.cells.kept; index++) {
    const cell = pair(() => reader.small());
    kept.set(String(cell), { cell, ...nextKept() });
  }
  const sampled = (wanted: Cell): CellRecord => {
    const block = pair((axis) => Math.floor((wanted[axis] - corner[axis]) / stride[axis]));
    const index = block[1] * Math.ceil(size[0] / stride[0]) + block[0];
    const next = records(new Reader(bytes, chunks[Math.floor(index / chunk)]), data);
    for (let skipped = 0; skipped < index % chunk; skipped++) next();
    return { cell: pair((axis) => corner[axis] + block[axis] * stride[axis]), ...next() };
  };
  return (cell) => kept.get(String(cell)) ?? sampled(cell);
}
