// Arguments, checked and put into the forms that the module takes.

import type { Cell, Cost, Layer } from "./types.js";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export function wrong(what: string, found: unknown, expected: string): TypeError {
  return new TypeError(`${what}: found ${shown(found)}, expected ${expected}`);
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value !== "object" || value === null) return String(value);
  if (!isList(value)) return "an object";
  if (value.length > 4) return `${value.length} values`;
  const item = (inner: unknown) => (isList(inner) ? "[...]" : shown(inner));
  return `[${Array.from(value, item).join(", ")}]`;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && "length" in value;
}

export function list(what: string, value: unknown): unknown[] {
  if (typeof value === "object" && value !== null && Symbol.iterator in value) {
    return [...(value as Iterable<unknown>)];
  }
  throw wrong(what, value, "a list");
}

/** Refuses an option that is not `known`, which would otherwise be ignored without a word. */
export function knownOptions(options: unknown, known: readonly string[]): void {
  for (const [key] of entries("the options", options)) {
    if (!known.includes(key)) {
      throw new TypeError(`unknown option \`${key}\`; expected one of ${known.join(", ")}`);
    }
  }
}

export function entries(what: string, value: unknown): [string, unknown][] {
  if (typeof value !== "object" || value === null || Symbol.iterator in value) {
    throw wrong(what, value, "a plain object");
  }
  return Object.entries(value).filter(([, inner]) => inner !== undefined);
}

export function flag(what: string, value: unknown): boolean {
  if (value === undefined || typeof value === "boolean") return value ?? false;
  throw wrong(what, value, "true or false");
}

export function text(what: string, value: unknown): string {
  if (typeof value === "string") return value;
  throw wrong(what, value, "a string");
}

export function count(what: string, value: unknown): number {
  if (typeof value === "number" && value >>> 0 === value) return value;
  throw wrong(what, value, "a whole number from 0 to 2^32 - 1");
}

export function cost(what: string, value: unknown): Cost {
  if (typeof value === "number") return value;
  if (typeof value === "bigint" && BigInt.asIntN(64, value) === value) return value;
  throw wrong(what, value, "a number, or a bigint below 2^63");
}

export function isCell(value: unknown, size: Size): value is Cell {
  if (!isList(value) || value.length !== 2) return false;
  return isBelow(value[0], size.width) && isBelow(value[1], size.height);
}

function isBelow(value: unknown, limit: number): boolean {
  return typeof value === "number" && value >>> 0 === value && value < limit;
}

export function cell(what: string, value: unknown, size: Size): Cell {
  if (isCell(value, size)) return [value[0], value[1]];
  if (isList(value) && value.length === 2 && Array.from(value).every(Number.isInteger)) {
    const last = `[${size.width - 1}, ${size.height - 1}]`;
    throw new RangeError(`${what}: ${shown(value)} is outside the map, which ends at ${last}`);
  }
  throw wrong(what, value, "a cell as [x, y], in whole numbers");
}

/** One cell or many, as `x, y` pairs. */
export function cells(what: string, value: unknown, size: Size): Uint32Array {
  const isOne = isList(value) && value.length > 0 && !isList(value[0]);
  const isMany = !isOne && typeof value === "object" && value !== null && Symbol.iterator in value;
  const all = isMany ? list(what, value) : [value];
  const pairs = new Uint32Array(2 * all.length);
  all.forEach((one, index) => pairs.set(cell(what, one, size), 2 * index));
  return pairs;
}

export function unpaired(pairs: Uint32Array): Cell[] {
  return Array.from({ length: pairs.length / 2 }, (_, at) => [pairs[2 * at], pairs[2 * at + 1]]);
}

export function cellAt(index: number, { width }: Size): Cell {
  return [index % width, Math.floor(index / width)];
}

export function placed(what: string, index: number, size: Size): string {
  return `${what} at ${shown(cellAt(index, size))}`;
}

export function layer(what: string, value: unknown, size: Size): Layer {
  const length = size.width * size.height;
  if (!isList(value) || value.length !== length) {
    throw wrong(what, value, `${length} values, row by row in one flat array`);
  }
  if (!ArrayBuffer.isView(value)) {
    for (let index = 0; index < length; index++) {
      const type = typeof value[index];
      if (type !== "number" && type !== "bigint" && type !== "boolean") {
        throw wrong(placed(what, index, size), value[index], "a number");
      }
    }
  }
  return value as Layer;
}

export function mask(what: string, value: unknown, size: Size): Uint8Array {
  const values = layer(what, value, size);
  const bytes = new Uint8Array(values.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = values[index] ? 1 : 0;
  return bytes;
}

/** A copy of a layer whose values a number holds exactly. */
export function numbers(what: string, value: unknown, size: Size): Float64Array {
  const values = layer(what, value, size);
  const copy = new Float64Array(values.length);
  for (let index = 0; index < copy.length; index++) {
    const own = values[index];
    copy[index] = Number(own);
    if (typeof own === "bigint" && own > 2 ** 53) {
      throw wrong(placed(what, index, size), own, "at most 2^53");
    }
  }
  return copy;
}
