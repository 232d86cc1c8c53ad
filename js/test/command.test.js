// The package against the command, on random maps with random mixes of rules.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { GridMap, solve } from "runepath";

import { command, read, repository } from "./common.js";

let seed = 7;
const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
const pick = (choices) => choices[below(choices.length)];
const maybe = (value) => (below(4) === 0 ? value : {});

const toml = (value) => {
  if (Array.isArray(value)) return `[${value.map(toml)}]`;
  if (typeof value !== "object") return value === Infinity ? "inf" : JSON.stringify(value);
  return `{ ${Object.entries(value).map(line).join(", ")} }`;
};
const line = ([key, value]) =>
  `"${key.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase()}" = ${toml(value)}`;

/** One map, both as a map file and as the arguments of `fromCosts`. */
function randomMap() {
  const [width, height] = [6 + 2 * below(3), 6 + 2 * below(2)];
  const lattice = pick([
    {
      ...maybe({ turn: [1, Infinity] }),
      ...maybe({ facing: "e" }),
      ...maybe({ cellSize: [2, 3] }),
    },
    { moves: 8, corners: pick(["never", "one", "always"]), ...maybe({ diagonal: 2 }) },
    { hex: pick(["odd-r", "even-r", "axial"]), ...maybe({ turn: [0, 2, 5] }) },
    {
      moves: [
        [1, 2],
        [2, -1],
        [-1, 0],
        [0, -1],
      ],
      ...maybe({ turn: 1 }),
    },
  ]);
  const rules = {
    ...lattice,
    ...maybe({ wrap: pick(["x", "y", "both"]) }),
    ...maybe({ pricing: "mean" }),
    ...maybe({ slope: { up: 2, maxDown: 2 } }),
    ...maybe({ run: { min: 1 + below(2), max: 3 } }),
    ...maybe({ bridge: { cost: 1, span: 2 } }),
    ...maybe({ change: 2 }),
    ...maybe({ collect: true }),
  };
  const tiles = {
    ...{ ".": {}, "#": { wall: true }, 3: { cost: 3 }, "~": { blank: true }, i: { ice: true } },
    ...{ r: { color: "red" }, b: { color: "blue" }, p: { portal: "a", toll: 2 }, h: { height: 3 } },
    ...{ k: { key: "gold" }, d: { door: "gold" }, ...maybe({ 3: { cost: 0.25 } }) },
    ...(!Array.isArray(lattice.moves) && {
      f: { fence: ["e"] },
      x: { noExit: ["w"] },
      n: { noEntry: ["e"] },
    }),
  };
  const symbols = [..."........#", ...Object.keys(tiles)];
  const grid = Array.from({ length: width * height }, (_, at) => (at < 2 ? "." : pick(symbols)));
  const layer = (value) => grid.map((symbol) => value(tiles[symbol]));
  const sided = (key, side) => ("f" in tiles ? { [side]: layer((tile) => key in tile) } : {});
  const options = {
    ...rules,
    blanks: layer((tile) => !!tile.blank),
    colors: layer((tile) => ["red", "blue"].indexOf(tile.color)),
    colorNames: ["red", "blue"],
    changes: { red: { blue: 5 } },
    tolls: layer((tile) => tile.toll ?? 0),
    heights: layer((tile) => tile.height ?? 0),
    ice: layer((tile) => !!tile.ice),
    keys: layer((tile) => (tile.key ? 0 : -1)),
    doors: layer((tile) => (tile.door ? 0 : -1)),
    ...{
      fences: sided("fence", "e"),
      noExit: sided("noExit", "w"),
      noEntry: sided("noEntry", "e"),
    },
    links: [{ start: [1, 0], end: [0, 0], cost: 1 }],
  };
  const costs = layer((tile) => (tile.wall ? Infinity : (tile.cost ?? 1)));
  const rows = grid
    .join("")
    .match(new RegExp(`.{${width}}`, "g"))
    .join("\n");
  const link = [{ from: [1, 0], to: [0, 0], cost: 1 }];
  const keys = { grid: rows, ...rules, tiles, changes: options.changes, link };
  const text = Object.entries(keys).map(line).join("\n");
  return { text, built: GridMap.fromCosts(width, height, costs, options) };
}

test("routes and fields are the command's", () => {
  let routes = 0;
  for (let round = 0; round < 100; round++) {
    const { text, built } = randomMap();
    const parsed = GridMap.parse(text);
    const cell = () => [below(built.width), below(built.height)];
    const [goal, avoid, stopAt, noEnd, dear] = [cell(), cell(), cell(), cell(), cell()];
    const options = round % 2 ? { avoid, stopAt: [stopAt], noEnd, extra: [[dear, 4]] } : {};
    const flags =
      round % 2
        ? [`--avoid=${avoid}`, `--stop-at=${stopAt}`, `--no-end=${noEnd}`, `--extra=${dear}=4`]
        : [];

    const expected = command(text, ["route", "--from=0,0", `--to=${goal}`, ...flags]);
    const route = parsed.route([0, 0], goal, round % 2 ? options : undefined);
    assert.deepEqual(route?.toJSON() ?? null, expected.cost === null ? null : expected, text);
    assert.equal(built.cost([0, 0], goal, options), expected.cost, text);
    if (route) {
      routes += 1;
      assert.deepEqual(route.cells, [[0, 0], ...expected.moves.map(({ x, y }) => [x, y])]);
      assert.equal(parsed.replay(route, options).cost, route.cost);
    }

    const way = pick(["from", "to"]);
    const costs = command(text, ["field", `--${way}=1,0`, "--budget=9", ...flags]).cost.flat();
    for (const map of [parsed, built]) {
      const field = map.field({ [way]: [[1, 0]], budget: 9, ...options });
      assert.deepEqual(
        [...field.cost],
        costs.map((cost) => cost ?? Infinity),
        text,
      );
    }
  }
  assert.ok(routes > 30, `only ${routes} maps had a route`);
});

test("each example map gives the command's route", () => {
  const names = readdirSync(`${repository}examples`).filter((name) => name.endsWith(".toml"));
  const maps = names
    .map((name) => read(`examples/${name}`))
    .filter((text) => /^grid =/m.test(text));
  assert.ok(maps.length >= 5);
  for (const text of maps) {
    assert.deepEqual(GridMap.parse(text).route().toJSON(), command(text, ["route"]));
  }
});

test("contest inputs and editors' maps are read", () => {
  for (const problem of ["runes", "portals", "slides"]) {
    const text = read(`examples/${problem}.in`);
    assert.equal(solve(text), GridMap.parse(text).cost());
    assert.equal(solve(Buffer.from(`\ufeff${text}`, "utf16le"), problem), solve(text));
  }
  assert.equal(solve("2 2 5\n0 -1\n-1 0\n"), -1);
  const garden = GridMap.parse(read("examples/garden.tmx"), { format: "tiled" });
  assert.equal(garden.cost([0, 0], [7, 3]), 13);
  assert.match(garden.notes[0], /^walls: 5 cells/);
  const cave = GridMap.parse(read("examples/cave.ldtk"), {
    format: "ldtk",
    walls: "terrain",
    turn: 1,
  });
  assert.equal(cave.cost([0, 0], [4, 0]), 10);
});
