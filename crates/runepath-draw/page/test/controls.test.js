// The keys, the pointer and the layout.

import assert from "node:assert/strict";
import { PHONE, browserTest, isInView, onBothScreens, tipOf } from "./browser.js";
import { RUNES, gridOf, inspect, placeOf, visit } from "./saved.js";

/** A route of 98 moves whose costs keep changing, so that its bill is long. */
const LONG = `start = [0, 0]\ngoal = [59, 39]\n${gridOf(60, 40, (x, y) => 1 + ((x + y) % 9))}`;

const viewBox = (page) => page.getAttribute("#board > svg", "viewBox");
const total = (page) => page.textContent("#total");

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

browserTest("the keys, the slider, the bill and the play button all move the walker", () =>
  visit({ map: "grid = 'S123G'" }, async (page) => {
    for (const [key, expected] of Object.entries({
      End: 7,
      ArrowLeft: 6,
      Home: 0,
      ArrowRight: 1,
    })) {
      await press(page, key);
      assert.equal(await total(page), String(expected), key);
    }
    await page.locator("#slider").fill("2");
    assert.equal(await total(page), "3");
    await page.click("tbody tr:nth-child(3)");
    assert.equal(await total(page), "6");
    await page.click("#play");
    await page.waitForSelector("#total:text-is('7')");
    assert.equal(await page.textContent("#play"), "Play");
  }),
);

onBothScreens("the keyboard inspects cells, pans, and chooses lines of the bill", (screen) =>
  visit({ map: LONG, screen }, async (page) => {
    await press(page, "Tab", "Tab", "Tab", "Tab", "ArrowRight", "ArrowRight", "ArrowDown");
    assert.equal((await tipOf(page))[0], "2,1: ground");
    assert.equal(await total(page), "0");

    await press(page, "+", "+");
    const zoomed = await viewBox(page);
    await press(page, "Shift+ArrowRight");
    assert.ok(parseFloat(await viewBox(page)) > parseFloat(zoomed));

    await page.focus("#slider");
    await press(page, "Tab", "Enter");
    assert.equal(await total(page), "2");
    await press(page, "ArrowDown", "ArrowDown", "ArrowUp");
    assert.equal(await total(page), "5");
  }),
);

onBothScreens("Space plays after a click, and presses a button that Tab reached", (screen) =>
  visit({ map: LONG, screen }, async (page) => {
    await page.click("#zoom-in");
    await press(page, "0", " ");
    assert.equal(await page.textContent("#play"), "Pause");
    assert.ok(await page.isHidden("#rows"), "it did not zoom again");
    await press(page, "Home");
    await page.focus("#next");
    await press(page, " ");
    assert.deepEqual([await total(page), await page.textContent("#play")], ["2", "Play"]);
  }),
);

browserTest("the tooltip keeps up when the board moves under the pointer", () =>
  visit({ map: LONG }, async (page) => {
    const place = await placeOf(page, [30, 20]);
    assert.equal((await inspect(page, [30, 20]))[0], "30,20: ground");
    await press(page, "+", "+");
    const [heading] = await tipOf(page);
    assert.notEqual(heading, "30,20: ground");
    await page.mouse.move(0, 0);
    await page.mouse.move(...place);
    assert.equal((await tipOf(page))[0], heading);
  }),
);

browserTest("a drag pans, and Fit shows all again", () =>
  visit({ map: LONG }, async (page) => {
    const whole = await viewBox(page);
    await press(page, "+");
    const zoomed = await viewBox(page);
    await inspect(page, [20, 20]);
    await page.mouse.down();
    await page.mouse.move(100, 200);
    await page.mouse.up();
    assert.equal(new Set([whole, zoomed, await viewBox(page)]).size, 3);
    assert.equal((await inspect(page, [30, 20]))[0], "30,20: ground");
    await page.click("#zoom-fit");
    assert.equal(await viewBox(page), whole);
  }),
);

onBothScreens("zoom goes to the walker, and keeps the rulers", (screen) =>
  visit({ map: LONG, screen }, async (page) => {
    await press(page, "End", "+", "+", "+", "+");
    assert.ok(await isInView(page, "#walker", "#stage"));
    const [x, y] = await placeOf(page, [58, 38]);
    const column = await page.locator("#columns :text-is('58')").boundingBox();
    const row = await page.locator("#rows :text-is('38')").boundingBox();
    assert.ok(Math.abs(column.x + column.width / 2 - x) < 2);
    assert.ok(Math.abs(row.y + row.height / 2 - y) < 2);
  }),
);

onBothScreens("the move's price and its line of the bill stay in view", async (screen) => {
  for (const file of [{ name: "runes.in", map: RUNES }, { map: LONG }]) {
    await visit({ ...file, screen }, async (page) => {
      for (const key of [...Array(8).fill("ArrowRight"), "End"]) {
        await press(page, key);
        assert.ok(await isInView(page, "#line"));
        assert.ok(await isInView(page, "[aria-current]", "#bill"));
      }
    });
  }
});

onBothScreens("a long bill scrolls no more than it must", (screen) =>
  visit({ map: LONG, screen }, async (page) => {
    const scrolled = () => page.locator("#bill").evaluate((bill) => bill.scrollTop);
    await page.locator("#slider").fill("50");
    const before = await scrolled();
    await page.click("tbody tr:nth-child(49)");
    assert.equal(await scrolled(), before);
    await press(page, "ArrowRight", "ArrowRight");
    const { height } = await page.locator("[aria-current]").boundingBox();
    assert.ok(Math.abs((await scrolled()) - before - height) <= 2);
  }),
);

browserTest("a swipe over the board scrolls the page, until the board is zoomed", () => {
  const screen = { ...PHONE, viewport: { width: 360, height: 400 } };
  return visit({ map: LONG, screen }, async (page) => {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const swipe = async () => {
      await touch("touchStart", { x: 180, y: 200 });
      for (const y of [180, 160, 140, 120, 120]) await touch("touchMove", { x: 180, y });
      await touch("touchEnd");
    };
    await press(page, "+");
    const zoomed = await viewBox(page);
    await swipe();
    assert.notEqual(await viewBox(page), zoomed);
    assert.equal(await page.evaluate(() => scrollY), 0);
    await press(page, "0");
    await page.waitForFunction(() => new Promise(requestAnimationFrame));
    await swipe();
    await page.waitForFunction(() => scrollY > 0);
  });
});

browserTest("the trail is a bright line on a dark one, so that it shows on any paint", () =>
  visit({ map: "grid = 'S99G'" }, async (page) => {
    await press(page, "End");
    const [casing, line] = await page.locator("#trail path").evaluateAll((paths) =>
      paths.map(getComputedStyle).map(({ stroke, strokeWidth }) => ({
        green: Number(stroke.match(/\d+/g)[1]),
        width: parseFloat(strokeWidth.match(/[\d.]+/)[0]),
      })),
    );
    assert.ok(casing.green < 50 && line.green > 200 && casing.width > line.width + 2);
  }),
);

browserTest("the page fits a narrow phone, and turns dark", () => {
  const screen = { viewport: { width: 320, height: 640 }, colorScheme: "dark" };
  return visit({ name: "runes.in", map: RUNES, screen }, async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.ok(Math.max(...background.match(/\d+/g)) < 64, background);
  });
});
