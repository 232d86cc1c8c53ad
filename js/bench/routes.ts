// Routes with their cells and 4 moves, beside other libraries and beside the engine as native code.
// Usage: node built/routes.js NATIVE     (the example `native` of crates/runepath-js)

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import EasyStar from "easystarjs";
import l1 from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";
import { GridMap } from "runepath";

type Query = [x1: number, y1: number, x2: number, y2: number];

interface Job {
  name: string;
  width: number;
  height: number;
  walls: Uint8Array;
  queries: Query[];
}

/** Makes ready, untimed, and gives a function from a query to its number of moves, or 0. */
type Library = (job: Job) => (query: Query) => number;

/** Each round begins with a new map, so that nothing is remembered from the same queries. */
const ROUNDS = 5;
const SLOW_ROUND_MS = 300;

const runepath =
  (prepare: boolean): Library =>
  ({ width, height, walls }) => {
    const map = GridMap.fromCosts(width, height, new Uint8Array(walls.length).fill(1), { walls });
    if (prepare) map.prepare();
    return (q) => (map.route([q[0], q[1]], [q[2], q[3]])?.cells.length ?? 1) - 1;
  };

const rows = ({ width, height, walls }: Job) =>
  Array.from({ length: height }, (_, y) => [...walls.subarray(y * width, (y + 1) * width)]);

const easystar: Library = (job) => {
  const finder = new EasyStar.js();
  finder.setGrid(rows(job));
  finder.setAcceptableTiles([0]);
  finder.enableSync();
  return (query) => {
    let moves = 0;
    finder.findPath(...query, (path) => (moves = Math.max(0, (path?.length ?? 0) - 1)));
    finder.calculate();
    return moves;
  };
};

/** A search spoils its grid, so each needs a copy. */
const pathfinding: Library = (job) => {
  const [grid, finder] = [new PF.Grid(rows(job)), new PF.AStarFinder()];
  return (query) => Math.max(0, finder.findPath(...query, grid.clone()).length - 1);
};

/** It gives a route's corners. With `cells`, the cells between them are filled in. */
const l1PathFinder =
  (cells: boolean): Library =>
  ({ width, height, walls }) => {
    const planner = l1(ndarray(walls, [width, height], [1, width]));
    return (q) => {
      const corners: number[] = [];
      const length = planner.search(q[0], q[1], q[2], q[3], corners);
      if (length === Infinity) return 0;
      if (!cells || corners.length === 0) return length;
      let [x, y] = corners;
      const route = [[x, y]];
      for (let at = 2; at < corners.length; at += 2) {
        while (x !== corners[at]) route.push([(x += x < corners[at] ? 1 : -1), y]);
        while (y !== corners[at + 1]) route.push([x, (y += y < corners[at + 1] ? 1 : -1)]);
      }
      return route.length - 1;
    };
  };

/** Microseconds for a route in the best round, and the moves of all routes. */
function time(library: Library, job: Job): [number, number] {
  let [least, moves] = [Infinity, 0];
  for (let round = 0; round < ROUNDS && (round === 0 || least < SLOW_ROUND_MS); round++) {
    const search = library(job);
    const began = performance.now();
    moves = job.queries.reduce((sum, query) => sum + search(query), 0);
    least = Math.min(least, performance.now() - began);
  }
  return [(1000 * least) / job.queries.length, moves];
}

function timeNative(job: Job, prepare: boolean): [number, number] {
  const input = [
    Number(prepare),
    job.width,
    job.height,
    job.walls.join(" "),
    ...job.queries.flat(),
  ];
  const printed = execFileSync(process.argv[2], { input: input.join(" "), encoding: "utf8" });
  return printed.split(" ").map(Number) as [number, number];
}

function* jobs(): Iterable<Job> {
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48271) % 0x7fffffff) % below;
  const walls = Uint8Array.from({ length: 64 * 64 }, () => Number(random(5) === 0));
  const ground = [...walls.keys()].filter((index) => !walls[index]);
  const cell = (index = ground[random(ground.length)]) => [index % 64, index >> 6];
  const queries = Array.from({ length: 1000 }, () => [...cell(), ...cell()] as Query);
  yield { name: "64x64, 20% walls", width: 64, height: 64, walls, queries };

  if (!process.env.RUNEPATH_DATA) return;
  const folder = join(process.env.RUNEPATH_DATA, "movingai");
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".map"))) {
    const map = GridMap.parse(readFileSync(join(folder, file)), { format: "movingai" });
    const lines = readFileSync(join(folder, `${file}.scen`), "utf8")
      .trim()
      .split("\n")
      .slice(1);
    const queries = lines.map((line) => line.split(/\s+/).slice(4, 8).map(Number) as Query);
    yield {
      name: file.slice(0, -4),
      width: map.width,
      height: map.height,
      walls: map.walls,
      queries,
    };
  }
}

function table(prepare: boolean, most: (job: Job) => number, peers: Record<string, Library>): void {
  const heads = ["Map", prepare ? "prepared" : "runepath", "native", ...Object.keys(peers)];
  console.log(`| ${heads.join(" | ")} |\n| --- |${" ---: |".repeat(heads.length - 1)}`);
  const shown = (value: number) =>
    Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString("en");
  for (const whole of jobs()) {
    const stride = Math.ceil(whole.queries.length / most(whole));
    const job = { ...whole, queries: whole.queries.filter((_, index) => index % stride === 0) };
    const [own, moves] = time(runepath(prepare), job);
    const native = timeNative(job, prepare);
    if (native[1] !== moves)
      throw new Error(`${job.name}: ${moves} moves, but ${native[1]} natively`);
    const others = [native, ...Object.values(peers).map((peer) => time(peer, job))];
    const cells = others.map(([micros, theirs]) => {
      if (theirs < moves) throw new Error(`${job.name}: ${moves} moves, but a peer has ${theirs}`);
      return `${shown(micros)} (${shown(micros / own)}x${theirs > moves ? ", longer routes" : ""})`;
    });
    console.log(`| ${[job.name, shown(own), ...cells].join(" | ")} |`);
  }
  console.log();
}

console.log("Microseconds for a route with its cells, and each as a multiple of runepath's.\n");
const few = (job: Job) => (job.walls.length > 64 * 64 ? 20 : 1000);
table(false, few, { easystarjs: easystar, "PathFinding.js": pathfinding });
table(true, () => 1000, {
  "l1-path-finder": l1PathFinder(true),
  "l1-path-finder, corners only": l1PathFinder(false),
});

const modules = new URL("../../wasm/", import.meta.url);
for (const file of readdirSync(modules).filter((name) => name.endsWith(".wasm"))) {
  const size = gzipSync(readFileSync(new URL(file, modules)), { level: 9 }).length;
  console.log(`- ${file}: ${Math.round(size / 1000)} kB gzipped`);
}
