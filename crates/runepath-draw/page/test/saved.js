// Pages saved by the runepath command. RUNEPATH may name it; otherwise it is run through Cargo.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, inWindow, open, tipOf } from "./browser.js";

const [command, ...prefix] = process.env.RUNEPATH
  ? [process.env.RUNEPATH]
  : ["cargo", "run", "--quiet", "--package", "runepath-cli", "--"];
const folder = mkdtempSync(join(tmpdir(), "runepath-page-"));
after(() => rmSync(folder, { recursive: true }));

export const RUNES = "5 7\n1 1 0\n1 2 0\n2 2 1\n3 3 1\n3 4 0\n4 4 1\n5 5 0\n";

/** A map file whose tiles are given by a function of x and y. */
export function gridOf(width, height, tile) {
  const row = (_, y) => Array.from({ length: width }, (_, x) => tile(x, y)).join("");
  return `grid = """\n${Array.from({ length: height }, row).join("\n")}\n"""\n`;
}

/** Opens the page for a map, and runs `check` on it and on the command's JSON. */
export function visit({ name = "map.toml", map, args = ["route"], screen = DESKTOP }, check) {
  const [input, output] = [join(folder, name), join(folder, "page.html")];
  writeFileSync(input, map);
  const words = [...prefix, ...args, input, "--json", "--out", output];
  const run = spawnSync(command, words, { maxBuffer: Infinity });
  assert.ok(run.status <= 1, String(run.stderr));
  return open(pathToFileURL(output).href, screen, (page) => check(page, JSON.parse(run.stdout)));
}

/** Where a cell is in the window. */
export async function placeOf(page, [x, y]) {
  const { layout } = JSON.parse(await page.textContent("#data"));
  const { corner, origin, across, down, oddRow, oddColumn } = layout;
  const centre = origin.map(
    (at, axis) =>
      at +
      (x - corner[0]) * across[axis] +
      (y - corner[1]) * down[axis] +
      (y % 2) * oddRow[axis] +
      (x % 2) * oddColumn[axis],
  );
  return inWindow(page, centre);
}

/** Points at a cell, or on a phone taps it, and returns the lines of its tooltip. */
export async function inspect(page, cell) {
  const place = await placeOf(page, cell);
  const hasTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  await (hasTouch ? page.touchscreen.tap(...place) : page.mouse.move(...place));
  return tipOf(page);
}
