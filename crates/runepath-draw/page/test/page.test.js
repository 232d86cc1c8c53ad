// Drives pages made by the runepath command in headless Chromium. CHROMIUM and RUNEPATH may name
// the two programs; otherwise Chromium is looked for on PATH and the command is run through Cargo.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const executablePath =
  process.env.CHROMIUM ?? ["chromium", "chromium-browser"].flatMap(onPath).find(existsSync);
const [command, ...prefix] = process.env.RUNEPATH
  ? [process.env.RUNEPATH]
  : ["cargo", "run", "--quiet", "--package", "runepath-cli", "--"];

const RUNES = "5 7\n1 1 0\n1 2 0\n2 2 1\n3 3 1\n3 4 0\n4 4 1\n5 5 0\n";
const MARKUP = "</script><img src=x id=made>";

const browserTest = (name, run) => test(name, { skip: !executablePath && "needs Chromium" }, run);

describe("the page", () => {
  let browser;
  let folder;
  before(async () => {
    folder = mkdtempSync(join(tmpdir(), "runepath-page-"));
    if (executablePath) browser = await chromium.launch({ executablePath });
  });
  after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  /** Opens the page for a map, runs `check` on it and the command's JSON, and expects no trouble. */
  async function visit({ name = "map.toml", map, args = ["route"], options }, check) {
    const [input, output] = [join(folder, name), join(folder, "page.html")];
    writeFileSync(input, map);
    const run = spawnSync(command, [...prefix, ...args, input, "--json", "--out", output]);
    assert.ok(run.status <= 1, String(run.stderr));

    const page = await browser.newPage(options);
    const trouble = [];
    page.on("console", (message) => trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on(
      "request",
      (request) => /^(file|data|blob):/.test(request.url()) || trouble.push(request.url()),
    );
    await page.goto(pathToFileURL(output).href);
    await page.waitForSelector("body[data-ready]");
    await check(page, JSON.parse(run.stdout));
    assert.deepEqual(trouble, []);
    await page.close();
  }

  /** Points at a cell, and returns the lines of its tooltip. */
  async function hover(page, cell) {
    const { x, y } = await page.evaluate((cell) => {
      const data = JSON.parse(document.getElementById("data").textContent);
      const centre = cell.map((at, axis) => data.origin[axis] + (at + 0.5) * data.cell[axis]);
      const toScreen = document.querySelector("#stage > svg").getScreenCTM();
      return new DOMPoint(...centre).matrixTransform(toScreen).toJSON();
    }, cell);
    await page.mouse.move(x, y);
    return page.locator("#tip p").allTextContents();
  }

  browserTest("steps through a route with the running total and the bill's line", () =>
    visit({ name: "runes.in", map: RUNES }, async (page, route) => {
      let total = 0;
      for (const move of route.moves) {
        await page.click("#next");
        total += move.cost;
        assert.equal(await page.textContent("#total"), String(total));
        assert.match(await page.textContent("#place"), new RegExp(`r${move.y + 1}c${move.x + 1}$`));
        const line = await page.textContent("[aria-current]");
        assert.equal(line.includes("bridge"), move.kind === "bridge");
      }
      assert.equal(total, 8);
      assert.equal(await page.textContent("tfoot td:last-child"), "8");
    }),
  );

  browserTest("obeys keys, the slider, the bill and the play button", () =>
    visit({ map: "grid = 'S123G'" }, async (page) => {
      const total = () => page.textContent("#total");
      for (const [key, expected] of [
        ["End", "7"],
        ["ArrowLeft", "6"],
        ["Home", "0"],
        ["ArrowRight", "1"],
      ]) {
        await page.keyboard.press(key);
        assert.equal(await total(), expected, key);
      }
      await page.locator("#slider").fill("2");
      assert.equal(await total(), "3");
      await page.click("tbody tr:nth-child(3)");
      assert.equal(await total(), "6");
      await page.click("#play");
      await page.waitForSelector("#total:text-is('7')");
      assert.equal(await page.textContent("#play"), "Play");
    }),
  );

  browserTest("keeps totals exact past 2^53, and writes fractions as the bill does", async () => {
    for (const [step, expected] of [
      ["4503599627370497", "13510798882111491"],
      ["0.1", "0.3"],
    ]) {
      await visit({ map: `grid = 'S..G'\nstep = ${step}` }, async (page) => {
        await page.click("#last");
        assert.equal(await page.textContent("#total"), expected);
        assert.equal(await page.textContent("tfoot td:last-child"), expected);
        assert.equal((await hover(page, [3, 0])).at(-1), `Cheapest cost ${expected}`);
      });
    }
  });

  browserTest("tells what a cell is and its cheapest cost, also after zooming and panning", () =>
    visit({ name: "portals.in", map: "3 3 2\n0 7 -1\n0 -1 0\n4 -1 1\n" }, async (page) => {
      const portal = ["r1c2: ground", "Costs 2 to enter", "portal, toll 7", "Cheapest cost 2"];
      assert.deepEqual(await hover(page, [1, 0]), portal);
      assert.deepEqual(await hover(page, [1, 1]), ["r2c2: wall"]);

      const viewBox = () => page.getAttribute("#stage > svg", "viewBox");
      const whole = await viewBox();
      await page.keyboard.press("+");
      const zoomed = await viewBox();
      await page.mouse.down();
      await page.mouse.move(500, 700);
      await page.mouse.up();
      assert.equal(new Set([whole, zoomed, await viewBox()]).size, 3);
      assert.deepEqual(await hover(page, [1, 0]), portal);
      await page.click("#zoom-fit");
      assert.equal(await viewBox(), whole);
    }),
  );

  browserTest("gives a field's own costs on a board of several chunks", () => {
    const row = (y) => Array.from({ length: 230 }, (_, x) => 1 + ((x * x + y * 7) % 9)).join("");
    const map = `grid = """\n${Array.from({ length: 50 }, (_, y) => row(y)).join("\n")}\n"""`;
    return visit({ map, args: ["field", "--from", "100,20"] }, async (page, field) => {
      for (const [x, y] of [
        [0, 0],
        [186, 17],
        [100, 20],
        [229, 49],
      ]) {
        assert.equal((await hover(page, [x, y])).at(-1), `Cheapest cost ${field.cost[y][x]}`);
      }
      assert.ok(await page.isHidden("#player"));
    });
  });

  browserTest("makes no markup from names", () => {
    const tiles = `r = { color = "${MARKUP}" }\nP = { portal = "${MARKUP}" }\n_ = { blank = true }`;
    const map = `grid = 'Sr_P#PG'\n[tiles]\n${tiles}\n[bridge]\ncost = 1`;
    return visit({ name: "<b id=made>.toml", map }, async (page) => {
      await page.locator("#slider").fill("2");
      assert.ok((await page.textContent("#line")).includes(MARKUP));
      assert.equal((await hover(page, [1, 0]))[0], `1,0: ${MARKUP} ground`);
      assert.equal(await page.textContent("header p"), "<b id=made>.toml");
      assert.equal(await page.locator("#made, img, b").count(), 0);
    });
  });

  browserTest("fits a phone, and turns dark", () => {
    const options = { viewport: { width: 340, height: 640 }, colorScheme: "dark" };
    return visit({ name: "runes.in", map: RUNES, options }, async (page) => {
      const { width, background } = await page.evaluate(() => ({
        width: document.documentElement.scrollWidth,
        background: getComputedStyle(document.body).backgroundColor,
      }));
      assert.equal(width, 340);
      assert.ok(
        background.match(/\d+/g).every((channel) => channel < 64),
        background,
      );
    });
  });
});
