// Headless Chromium for tests. CHROMIUM may name it; otherwise it is looked for on PATH.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const executablePath =
  process.env.CHROMIUM ?? ["chromium", "chromium-browser"].flatMap(onPath).find(existsSync);
const browser = executablePath && (await chromium.launch({ executablePath }));
after(() => browser?.close());

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export const browserTest = (name, run) => test(name, { skip: !browser && "needs Chromium" }, run);

/** Runs a test at desktop width and at phone width. */
export function onBothScreens(name, run) {
  browserTest(`${name}, on a desktop`, () => run(DESKTOP));
  browserTest(`${name}, on a phone`, () => run(PHONE));
}

/** Runs `check` on a page, which must log nothing and ask for nothing from elsewhere. */
export async function open(url, screen, check) {
  const context = await browser.newContext(screen);
  const trouble = [];
  context.on("console", (message) => trouble.push(message.text()));
  context.on("weberror", (failure) => trouble.push(failure.error().message));
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) trouble.push(request.url());
  });
  try {
    const page = await context.newPage();
    await page.goto(url);
    await page.waitForSelector("body[data-ready]");
    await check(page);
    assert.deepEqual(trouble, []);
  } finally {
    await context.close();
  }
}

export const tipOf = (page) => page.locator("#tip:visible p").allTextContents();

/** Where a point of the board's picture is in the window. */
export function inWindow(page, point) {
  return page.evaluate((point) => {
    const toWindow = document.querySelector("#board > svg").getScreenCTM();
    const { x, y } = new DOMPoint(...point).matrixTransform(toWindow);
    return [x, y];
  }, point);
}

/** Whether all of an element shows: inside the window and `frame`, with none of its text cut. */
export function isInView(page, selector, frame = "html") {
  return page.locator(selector).evaluate((element, frame) => {
    const box = element.getBoundingClientRect();
    const window = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const holds = ({ left, top, right, bottom }) =>
      box.left >= left - 1 &&
      box.top >= top - 1 &&
      box.right <= right + 1 &&
      box.bottom <= bottom + 1;
    const isCut = element instanceof HTMLElement && element.scrollWidth > element.clientWidth + 1;
    return holds(window) && holds(document.querySelector(frame).getBoundingClientRect()) && !isCut;
  }, frame);
}
