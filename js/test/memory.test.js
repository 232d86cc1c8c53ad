// Nothing is freed by hand, and no test here lets the event loop turn.

import assert from "node:assert/strict";
import { test } from "node:test";

import { GridMap } from "runepath";

import { memoryWords, recovered } from "../dist/engine.js";
import { ones } from "./common.js";

function assertFlat(times, work) {
  for (let index = 0; index < times / 5; index++) work(index);
  const before = memoryWords().byteLength;
  for (let index = 0; index < times; index++) work(index);
  const growth = memoryWords().byteLength - before;
  assert.ok(growth < 1 << 20, `the module's memory grew by ${growth} bytes`);
}

const open = () => GridMap.fromCosts(64, 64, ones(64 * 64));

test("loops of routes, fields, maps and errors stay flat", () => {
  const map = open();
  assertFlat(1e6, (index) => map.route([0, 0], [index % 4, 1]));
  assertFlat(1e5, () => map.route([0, 0], [3, 1], { avoid: [[1, 0]] }));
  assertFlat(1e4, (index) => map.field({ from: [index % 64, 0] }));
  assertFlat(5e3, () => open().route([0, 0], [63, 63]));
  assertFlat(5e3, () => assert.throws(() => GridMap.fromCosts(64, 64, Array(4096).fill(-1))));
});

test("maps and fields outlive their native halves", () => {
  const costs = ones(64 * 64);
  const map = GridMap.fromCosts(64, 64, costs);
  costs.fill(9);
  map.addLink([0, 0], [60, 0], 2);
  map.setWall(
    [
      [0, 0],
      [61, 0],
    ],
    true,
  );
  map.setWall([0, 0], false);
  map.setCost([63, 0], 7);
  const field = map.prepare().field({ from: [0, 0] });
  const expected = map.route([0, 0], [63, 0]).toJSON();
  assert.equal(expected.cost, 13);
  const crowdOut = () => Array.from({ length: 1000 }, () => open().field({ from: [0, 0] }));
  const trap = () => recovered(new WebAssembly.RuntimeError("unreachable"));
  for (const lose of [crowdOut, trap]) {
    lose();
    assert.equal(field.route([63, 0]).cost, 13);
    assert.deepEqual(map.route([0, 0], [63, 0]).toJSON(), expected);
  }
});
