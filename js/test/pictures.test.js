import assert from "node:assert/strict";
import { test } from "node:test";
import { GridMap as PlainMap } from "../dist/index.js";
import { GridMap, mapFile, picture } from "../dist/pictures.js";

test("a route is drawn with the options that it was found under", () => {
  const map = GridMap.parse("S..\n..G\n");
  const route = map.route(undefined, undefined, { avoid: [[1, 0]], extra: [[[1, 1], 2]] });
  assert.match(picture(map, { route, format: "text" }), /^Cost 5 [^]*avoided[^]*extra \(2\)/);
  assert.match(picture(map, { route, title: "<b>" }), /^<svg[^]*&lt;b&gt;/);
  assert.match(picture(map, { route, field: map.field(), format: "html" }), /class="scale"/);
});

test("no route says why, on a map from either entry point", () => {
  const map = PlainMap.parse("S#G\n");
  assert.match(picture(map, { route: map.route(), format: "text" }), /Walls cut the goal off/);
});

test("what does not belong is refused", () => {
  const [map, other] = [GridMap.parse("S.G\n"), GridMap.parse("S.G\n")];
  assert.throws(() => picture(map, { field: other.field() }), /another map/);
  assert.throws(() => picture(map, { format: "gif" }), /expected svg, html or text/);
});

test("a map file holds the edits", () => {
  const map = GridMap.parse("S.G\n...\n", { turn: 2 });
  map.setWall([1, 0]);
  assert.equal(GridMap.parse(mapFile(map)).cost(), 8);
});
