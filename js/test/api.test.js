import assert from "node:assert/strict";
import { test } from "node:test";

import { GridMap, solve } from "runepath";

import { ones, read } from "./common.js";

const open = (width, height, options) =>
  GridMap.fromCosts(width, height, ones(width * height), options);

test("the manual's examples hold", async () => {
  const blocks = [...read("docs/javascript.md").matchAll(/```js\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
  const code = blocks.join("").replace(/^(.+?); +\/\/ => (.+)$/gm, "assert.deepEqual($1, $2);");
  assert.ok(code.split("assert.deepEqual").length > 10);
  const source = `import assert from "node:assert/strict";\n${code}`;
  const resolved = source.replaceAll(
    /(?<=from )"(runepath.*?)"/g,
    (_, name) => `"${import.meta.resolve(name)}"`,
  );
  await import(`data:text/javascript,${encodeURIComponent(resolved)}`);
});

test("costs come in any array, and a 0 needs `walls`", () => {
  for (const Type of [Array, Uint8Array, Int16Array, Uint32Array, Float32Array, Float64Array]) {
    assert.equal(GridMap.fromCosts(3, 1, Type.from([1, 5, 2])).cost([0, 0], [2, 0]), 7);
    assert.throws(() => GridMap.fromCosts(3, 1, Type.from([1, 0, 2])), /\[1, 0\] is 0.*walls/);
  }
  const across = (costs, options) => GridMap.fromCosts(3, 1, costs, options).cost([0, 0], [2, 0]);
  assert.equal(across([1, 0, 2], { walls: false }), 2);
  assert.equal(across([1, NaN, 2], { walls: [0, 1, 0] }), null);
  assert.equal(across([true, false, true]), null);
  assert.equal(across([true, true, true], { step: 4 }), 8);
  const narrow = GridMap.fromCosts(6, 1, new Float32Array(6).fill(1.2));
  assert.notEqual(narrow.cost([0, 0], [5, 0], { budget: 6 }), null);
});

test("a whole cost past 2^53 is a bigint", () => {
  const big = 2n ** 53n;
  const map = GridMap.fromCosts(4, 1, [1, big, 1, Infinity]);
  assert.equal(map.route([0, 0], [1, 0]).cost, 2 ** 53);
  assert.equal(map.route([0, 0], [2, 0]).cost, big + 1n);
  map.setCost([1, 0], big + 3n);
  assert.equal(map.route([0, 0], [2, 0]).moves[0].cost, big + 3n);
  const field = map.field({ from: [0, 0] });
  assert.deepEqual(
    [0, 2, 3].map((x) => field.get([x, 0])),
    [0, big + 4n, null],
  );
  assert.throws(() => field.cost, /past 2\^53/);
  assert.equal(GridMap.fromCosts(3, 1, [1, big + 1n, Infinity]).cost([0, 0], [1, 0]), big + 1n);
});

test("a field keeps its costs after an edit, but not its routes", () => {
  for (const map of [open(3, 3), open(300, 300)]) {
    const field = map.field({ from: [0, 0], budget: 1 });
    map.setWall([1, 0], true);
    assert.deepEqual(field.cells, [
      [0, 0],
      [1, 0],
      [0, 1],
    ]);
    assert.deepEqual([field.get([1, 0]), field.get([1, 1])], [1, null]);
    assert.deepEqual([...field.cost.subarray(0, 3)], [0, 1, Infinity]);
    assert.throws(() => field.route([1, 0]), /edited since/);
  }
});

test("batches, links, copies and larger walkers", () => {
  const map = GridMap.parse("S....\n.....\n..#..\n....G").prepare();
  const goals = [
    [4, 0],
    [2, 2],
    [0, 0],
  ];
  assert.deepEqual(map.costs([0, 0], goals), [4, null, 0]);
  assert.deepEqual(
    map
      .routes(
        goals.map(() => [0, 1]),
        goals,
      )
      .map((route) => route?.cells),
    goals.map((goal) => map.route([0, 1], goal)?.cells),
  );
  assert.deepEqual([map.routes([], []), map.route([], [0, 0])], [[], null]);
  const copy = map.copy();
  map.addLink([0, 0], [4, 3], 2, { twoWay: true });
  assert.deepEqual([map.cost(), map.cost([4, 3], [0, 0]), copy.cost()], [2, 2, 7]);
  assert.ok(map.removeLink([0, 0], [4, 3]) > 0);
  assert.equal(map.cost(), 7);
  assert.deepEqual([...map.forSize(2).walls.subarray(5, 10)], [0, 1, 1, 0, 1]);
  assert.deepEqual([...map.inflated(1).walls.subarray(10, 15)], [0, 1, 1, 1, 0]);
  assert.equal(map.route([0, 0], [2, 2], { closest: true }).reached, false);
});

test("bad input throws an Error that names the cause, and all goes on working", () => {
  const map = open(3, 2);
  const endless = {};
  endless.up = endless;
  for (const [call, words] of [
    [() => GridMap.fromCosts(2, 2, [1, 1, 1]), /costs: found \[1, 1, 1\], expected 4 values/],
    [() => GridMap.fromCosts(2, 1, [1, "2"]), /costs at \[1, 0\]: found "2"/],
    [() => GridMap.fromCosts(2, 1, [1, -1]), /-1/],
    [() => GridMap.fromCosts(2, 1, [1, NaN]), /NaN/],
    [() => GridMap.fromCosts(1.5, 2, [1, 1, 1]), /width: found 1.5/],
    [() => GridMap.fromCosts(0, 0, []), /at least one|empty|no cells/],
    [() => open(2, 2, { move: 8 }), /unknown option `move`/],
    [() => open(2, 2, { moves: 5 }), /`moves`: found `5`/],
    [() => open(2, 2, { hex: "odd-r", diagonal: 2 }), /hex.*diagonal|diagonal.*hex/],
    [() => open(2, 2, { slope: endless }), /up: found an object/],
    [() => open(2, 1, { colors: [0, 2], colorNames: ["red"] }), /colors at \[1, 0\]: found 2/],
    [() => open(2, 1, { colors: [0, 1], changes: { 0: { bleu: 1 } } }), /found "bleu"/],
    [() => open(2, 1, { fences: { up: [1, 0] } }), /`up` is not a direction/],
    [() => GridMap.parse("S.\n.?"), /line 2, column 2: unknown tile/],
    [() => GridMap.parse(null), /found null/],
    [() => GridMap.parse("<map", { format: "tiled" }), /not valid XML/],
    [() => map.route([0, 0], [3, 0]), /\[3, 0\] is outside the map/],
    [() => map.route([-1, 0], [0, 0]), /outside the map/],
    [() => map.route([0.5, 0], [0, 0]), /whole numbers/],
    [() => map.route({ x: 0, y: 0 }, [0, 0]), /a cell as \[x, y\]/],
    [() => map.route(), /none of its own/],
    [() => map.route([0, 0], [1, 1], { stop_at: [] }), /unknown option `stop_at`/],
    [() => map.route([0, 0], [1, 1], { budget: "3" }), /budget: found "3"/],
    [() => map.route([0, 0], [1, 1], { extra: [[[1, 1], -1]] }), /-1/],
    [() => map.field({ from: [0, 0], to: [0, 0] }), /not both/],
    [() => map.field({ from: [0, 0] }).next([1, 1]), /towards/],
    [
      () =>
        map.costs(
          [
            [0, 0],
            [0, 1],
          ],
          [
            [0, 0],
            [0, 1],
            [1, 1],
          ],
        ),
      /2 starts, but 3 goals/,
    ],
    [() => map.setCost([0, 0], 2n ** 64n), /below 2\^63/],
    [
      () =>
        map.replay([
          [0, 0],
          [2, 0],
        ]),
      /move/,
    ],
    [() => solve("2 2 5\n0 x"), /line 2/],
  ]) {
    assert.throws(call, (error) => error instanceof Error && words.test(error.message), `${call}`);
    assert.equal(map.route([0, 0], [2, 1]).cost, 3);
  }
});
