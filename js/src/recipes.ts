// How to make a map. A recipe keeps copies of its arguments, so it gives the same map every time.

import * as check from "./checks.js";
import type { Size } from "./checks.js";
import { type Builder, type Map as NativeMap, native } from "./engine.js";
import { finished } from "./pool.js";
import { RULES, ruleKeys } from "./rules.js";
import type { Layer, MapOptions, ParseOptions } from "./types.js";

export type Recipe = () => NativeMap;

type Step = (builder: Builder) => void;

const PARSE_OPTIONS = ["format", "problem", "walls", "floor", "level", ...RULES];
const MAP_OPTIONS = [
  ...["walls", "blanks", "colors", "colorNames", "changes", "portals", "tolls", "networks"],
  ...["networkNames", "links", "heights", "ice", "keys", "doors", "keyNames", "noExit", "noEntry"],
  ...["fences", "floats", ...RULES],
];

export function bytesOf(text: unknown): Uint8Array {
  if (typeof text === "string") return new TextEncoder().encode(text);
  if (!(text instanceof Uint8Array)) throw check.wrong("the text", text, "a string or bytes");
  // The module reads only UTF-8.
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[text.subarray(0, 2).join()];
  return encoding ? bytesOf(new TextDecoder(encoding).decode(text)) : new Uint8Array(text);
}

export function fromText(text: unknown, options: ParseOptions): Recipe {
  check.knownOptions(options, PARSE_OPTIONS);
  const [bytes, rules] = [bytesOf(text), ruleKeys(options)];
  const [format, problem, level] = (["format", "problem", "level"] as const).map((key) =>
    options[key] === undefined ? undefined : check.text(key, options[key]),
  );
  const [walls, floor] = (["walls", "floor"] as const).map((key) =>
    [options[key] ?? []].flat().map((name) => check.text(key, name)),
  );
  return () => native.Map.parse(bytes, format, problem, walls, floor, level, rules);
}

export function fromLayers(size: Size, costs: unknown, options: MapOptions): Recipe {
  check.knownOptions(options, MAP_OPTIONS);
  const [rules, floats] = [ruleKeys(options), check.flag("floats", options.floats)];
  const steps = [
    ...ground(check.layer("costs", costs, size), options.walls, size),
    ...colors(options, size),
    ...portals(options, size),
    ...terrain(options, size),
  ];
  return () => {
    const builder = new native.Builder(size.width, size.height, rules, floats);
    return finished(builder, steps).build();
  };
}

function* ground(costs: Layer, givenWalls: MapOptions["walls"], size: Size): Iterable<Step> {
  const hasWalls = givenWalls !== undefined && givenWalls !== false;
  const walls = hasWalls ? check.mask("walls", givenWalls, size) : new Uint8Array(costs.length);
  const numbers = new Float64Array(costs.length);
  let [isBig, isMask] = [false, true];
  for (let index = 0; index < numbers.length; index++) {
    const own = costs[index];
    numbers[index] = Number(own);
    isBig ||= typeof own === "bigint" && own > 2 ** 53;
    isMask &&= typeof own === "boolean";
    if (own === false || own === Infinity) {
      [walls[index], numbers[index]] = [1, NaN];
    } else if (numbers[index] === 0 && givenWalls === undefined) {
      throw new Error(
        `${check.placed("the cost", index, size)} is 0, which other libraries read as a wall; ` +
          "give a mask as `walls` to make it one, or `walls: false` to make it free",
      );
    }
  }
  yield (builder) => builder.walls(walls);
  if (isBig) {
    const wholes = BigInt64Array.from(numbers, (number, index) => {
      const what = check.placed("the cost", index, size);
      if (Number.isInteger(number)) return check.cost(what, BigInt(costs[index])) as bigint;
      if (walls[index]) return -1n;
      throw check.wrong(what, number, "a whole number, as another cost is past 2^53");
    });
    yield (builder) => builder.big_costs(wholes);
  } else if (!isMask) {
    const precision = costs instanceof Float32Array ? 2 ** -23 : 0;
    yield (builder) => builder.costs(numbers, precision);
  }
}

/** Each cell's position in the names, or -1. Without a list of names, a label is its own name. */
function labelled(what: string, given: unknown, listed: unknown, size: Size) {
  const names = check.list("the names", listed ?? []).map((name) => String(name));
  const positions = new Map(names.map((_, position) => [position, position]));
  const values = given === undefined ? [] : check.numbers(what, given, size);
  const labels = Int32Array.from(values, (label, index) => {
    if (label < 0) return -1;
    if (listed === undefined && Number.isInteger(label) && !positions.has(label)) {
      positions.set(label, names.push(String(label)) - 1);
    }
    const position = positions.get(label);
    if (position !== undefined) return position;
    const expected = listed === undefined ? "a whole number" : `one of the ${names.length} names`;
    throw check.wrong(check.placed(what, index, size), label, expected);
  });
  return { labels, names };
}

function* colors(options: MapOptions, size: Size): Iterable<Step> {
  const { labels, names } = labelled("colors", options.colors, options.colorNames, size);
  yield (builder) => builder.colors(labels, names);
  const named = (key: string) => {
    const name = names.includes(key) || !options.colorNames ? key : names[Number(key)];
    if (names.includes(name)) return name;
    throw check.wrong("changes", key, `one of the colours (${names.slice(0, 20).join(", ")})`);
  };
  for (const [from, row] of check.entries("changes", options.changes ?? {})) {
    for (const [to, value] of check.entries(`changes.${from}`, row)) {
      const what = `changes.${from}.${to}`;
      const [first, second, cost] = [named(from), named(to), check.cost(what, value)];
      if (first === second && Number(cost) !== 0) {
        throw new Error(`${what}: a step between cells of one colour pays no change`);
      }
      yield (builder) => builder.change(first, second, cost);
    }
  }
}

function* portals(options: MapOptions, size: Size): Iterable<Step> {
  const { networks, networkNames, tolls = 0 } = options;
  const tollLayer = check.isList(tolls) ? check.layer("tolls", tolls, size) : undefined;
  const where = options.portals ?? tollLayer;
  if (where === undefined) {
    if (options.tolls === undefined && networks === undefined) return;
    throw new Error("say where the portals are, with `portals`");
  }
  const cells = check.mask("portals", where, size);
  const given = networks ?? new Uint8Array(cells.length);
  const { labels, names } = labelled("networks", given, networkNames, size);
  const paid: unknown[] = [];
  cells.forEach((isPortal, index) => {
    const toll = tollLayer?.[index] ?? tolls;
    if (!isPortal || toll === Infinity) labels[index] = -1;
    if (labels[index] >= 0) paid.push(check.cost("tolls", toll));
  });
  yield (builder) => builder.portals(labels, names, paid);
}

function* terrain(options: MapOptions, size: Size): Iterable<Step> {
  if (options.blanks !== undefined) {
    const blanks = check.mask("blanks", options.blanks, size);
    yield (builder) => builder.blanks(blanks);
  }
  if (options.heights !== undefined) {
    const heights = check.numbers("heights", options.heights, size);
    yield (builder) => builder.heights(heights);
  }
  if (options.ice !== undefined) {
    const ice = check.mask("ice", options.ice, size);
    yield (builder) => builder.ice(ice);
  }
  for (const key of ["keys", "doors"] as const) {
    if (options[key] === undefined) continue;
    const { labels, names } = labelled(key, options[key], options.keyNames, size);
    yield (builder) => builder.keys(labels, names, key === "doors");
  }
  for (const key of ["noExit", "noEntry", "fences"] as const) {
    for (const [side, given] of check.entries(key, options[key] ?? {})) {
      const cells = check.mask(`${key}.${side}`, given, size);
      yield (builder) => builder.close(side, cells, key !== "noEntry", key !== "noExit");
    }
  }
}
