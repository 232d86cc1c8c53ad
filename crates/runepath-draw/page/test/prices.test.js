// What the page says of cells and of their prices.

import assert from "node:assert/strict";
import { browserTest, onBothScreens, tipOf } from "./browser.js";
import { RUNES, gridOf, inspect, visit } from "./saved.js";

const BLANKS = "grid = '''\nS_.G\n_###\n'''\n[tiles]\n_ = { blank = true }\n";

onBothScreens("a blank costs what the bill charges, on the route and off it", (screen) =>
  visit({ map: `${BLANKS}[bridge]\ncost = 3`, screen }, async (page) => {
    assert.deepEqual(await inspect(page, [1, 0]), [
      "1,0: blank",
      "Move 1 pays 4: step (1) + bridge (3)",
      "Cheapest cost 4",
    ]);
    assert.deepEqual(await inspect(page, [0, 1]), [
      "0,1: blank",
      "From 0,0 it pays 4: step (1) + bridge (3)",
      "Cheapest cost 4",
    ]);
  }),
);

onBothScreens("without bridges a blank has no price, and is why there is no route", (screen) =>
  visit({ map: BLANKS, screen }, async (page) => {
    const tip = ["1,0: blank", "This map has no bridges", "Out of reach"];
    assert.deepEqual(await inspect(page, [1, 0]), tip);
    assert.match(await page.textContent("#heading"), /No route.*step from 0,0 to 1,0 .*blank/);
  }),
);

onBothScreens("a forced link's tooltip agrees with the route", (screen) => {
  const map = "grid = 'S.#.G'\n[[link]]\nfrom = [1, 0]\nto = [3, 0]\ncost = 7\nforced = true";
  return visit({ map, screen }, async (page) => {
    assert.deepEqual((await inspect(page, [1, 0])).slice(2), [
      "A step here forces the link to 3,0, cost 7",
      "Move 1 pays 1: step",
      "No route ends here",
    ]);
    assert.deepEqual((await inspect(page, [3, 0])).slice(2), [
      "Forced link from 1,0, cost 7",
      "Move 2 pays 7: forced link",
      "Cheapest cost 8",
    ]);
  });
});

onBothScreens("a portal is headed as one", (screen) => {
  const map = "3 3 2\n0 7 -1\n0 -1 0\n4 -1 1\n";
  return visit({ name: "portals.in", map, screen }, async (page) => {
    assert.deepEqual(await inspect(page, [1, 0]), [
      "r1c2: portal",
      "Own cost 2",
      "Toll 7",
      "From r1c1 it pays 2: step",
      "Cheapest cost 2",
    ]);
    assert.deepEqual(await inspect(page, [1, 1]), ["r2c2: wall"]);
  });
});

onBothScreens("a field names its budget", (screen) =>
  visit({ map: "grid = 'S....'", args: ["field", "--budget", "2"], screen }, async (page) => {
    assert.match(await page.textContent("h1"), /within a budget of 2/);
    assert.equal((await inspect(page, [4, 0])).at(-1), "Not within the budget of 2");
    assert.doesNotMatch(await page.textContent("#legend"), /out of reach/);
  }),
);

onBothScreens("each move shows the price and the total that the command gives", (screen) =>
  visit({ name: "runes.in", map: RUNES, screen }, async (page, route) => {
    let total = 0;
    for (const move of route.moves) {
      await page.keyboard.press("ArrowRight");
      total += move.cost;
      assert.equal(await page.textContent("#total"), String(total));
      assert.match(await page.textContent("#place"), new RegExp(`r${move.y + 1}c${move.x + 1}$`));
      assert.match(await page.textContent("#line"), new RegExp(`pays ${move.cost}:`));
      const line = await page.textContent("[aria-current]");
      assert.equal(line.includes("bridge"), move.kind === "bridge");
    }
    assert.equal(total, 8);
    assert.equal(await page.textContent("tfoot td:last-child"), "8");
  }),
);

browserTest("totals are exact past 2^53, and fractions are as the bill writes them", async () => {
  for (const [step, expected] of [
    ["4503599627370497", "13510798882111491"],
    ["0.1", "0.3"],
  ]) {
    await visit({ map: `grid = 'S..G'\nstep = ${step}` }, async (page) => {
      await page.click("#last");
      assert.equal(await page.textContent("#total"), expected);
      assert.equal(await page.textContent("tfoot td:last-child"), expected);
      assert.equal((await inspect(page, [3, 0])).at(-1), `Cheapest cost ${expected}`);
    });
  }
});

browserTest("a field's costs are its own on a board of several chunks", () => {
  const map = gridOf(230, 50, (x, y) => 1 + ((x * x + y * 7) % 9));
  return visit({ map, args: ["field", "--from", "100,20"] }, async (page, field) => {
    for (const [x, y] of [
      [0, 0],
      [186, 17],
      [100, 20],
      [229, 49],
    ]) {
      assert.equal((await inspect(page, [x, y])).at(-1), `Cheapest cost ${field.cost[y][x]}`);
    }
    assert.ok(await page.isHidden("#player"));
  });
});

browserTest("a sampled board keeps its goal and its route", () => {
  // Random tolls do not compress. The portals keep clear of the corners, so the route has steps.
  let seed = 1;
  const toll = (x, y) => (x + y < 9 || x + y > 1590 ? 0 : (seed = (seed * 48271) % 999999937));
  const rows = Array.from({ length: 800 }, (_, y) =>
    Array.from({ length: 800 }, (_, x) => toll(x, y)).join(" "),
  );
  const map = `800 800 100000000\n${rows.join("\n")}\n`;
  return visit({ name: "portals.in", map }, async (page, route) => {
    assert.ok(JSON.parse(await page.textContent("#data")).cells.stride[0] > 1);
    await page.keyboard.press("End");
    for (const { x, y } of route.moves.slice(-3).reverse()) {
      await page.focus("#stage");
      const tip = await tipOf(page);
      assert.equal(tip[0], `r${y + 1}c${x + 1}: ground`);
      assert.equal(tip.at(-1), `Cheapest cost ${await page.textContent("#total")}`);
      await page.click("#back");
    }
  });
});

onBothScreens("every layout of hexes tells its cells apart", async (screen) => {
  for (const hex of ["odd-r", "even-r", "odd-q", "even-q", "axial"]) {
    const map = `hex = "${hex}"\n${gridOf(4, 4, (x, y) => ["S...", ".5..", "..#.", "...G"][y][x])}`;
    await visit({ map, screen }, async (page) => {
      assert.deepEqual((await inspect(page, [1, 1])).slice(0, 2), ["1,1: ground", "Own cost 5"]);
      assert.deepEqual(await inspect(page, [2, 2]), ["2,2: wall"]);
      await page.keyboard.press("End");
      const middles = await page
        .locator("#walker, #board .pin:has(:text-is('G'))")
        .evaluateAll((shapes) =>
          shapes.map((shape) => Math.round(shape.getCTM().e) + "," + Math.round(shape.getCTM().f)),
        );
      assert.equal(middles[0], middles[1], hex);
    });
  }
});

onBothScreens("the tooltip tells of keys, ice, heights, sides and a query's cells", (screen) => {
  const tiles = `k = { key = "red" }\nD = { door = "red", no_exit = ["w"] }\ni = { ice = true }
h = { height = 2 }`;
  const map = `grid = "SkDihG."\n[tiles]\n${tiles}\n[slope]\nup = 3`;
  const args = ["route", "--extra", "4,0=0.5", "--avoid", "6,0"];
  return visit({ map, args, screen }, async (page) => {
    const tip = async (x) => (await inspect(page, [x, 0])).join("; ");
    assert.match(await tip(1), /^1,0: key "red"; .*pays 1: step, takes key "red"/);
    assert.match(await tip(2), /^2,0: door "red"; No exit by w;/);
    assert.match(await tip(3), /^3,0: ice; .*No route ends here$/);
    assert.match(await tip(4), /Height 2; Extra cost 0.5; Move 4 pays 7.5: slide .*climb of 2 .6./);
    assert.match(await tip(6), /Avoided; No route ends here$/);
  });
});

browserTest("names make no markup", () => {
  const markup = "</script><img src=x id=made>";
  const tiles = `r = { color = "${markup}" }\nP = { portal = "${markup}" }\n_ = { blank = true }`;
  const map = `grid = 'Sr_P#PG'\n[tiles]\n${tiles}\n[bridge]\ncost = 1`;
  return visit({ name: "<b id=made>.toml", map }, async (page) => {
    await page.locator("#slider").fill("2");
    assert.ok((await page.textContent("#line")).includes(markup));
    assert.equal((await inspect(page, [1, 0]))[0], `1,0: ${markup} ground`);
    assert.equal(await page.textContent("header p"), "<b id=made>.toml");
    assert.equal(await page.locator("#made, img, b").count(), 0);
  });
});
