// Drives the built site in headless Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { gzipSync } from "node:zlib";
import { preview } from "vite";
import {
  DESKTOP,
  browserTest,
  isInView,
  onBothScreens,
  open,
  tipOf,
} from "../../crates/runepath-draw/page/test/browser.js";

const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
const [SITE] = server.resolvedUrls.local;
after(() => server.close());

const CORRIDOR = '# Two lanes.\ngrid = """\nS...G\n.....\n"""\n';
const RUNES = "5 7\n1 1 0\n1 2 0\n2 2 1\n3 3 1\n3 4 0\n4 4 1\n5 5 0\n";

const headline = (page, start) => page.waitForSelector(`h1:text-matches("^${start}")`);
const fault = (page, words) => page.waitForSelector(`#fault:has-text("${words}")`);
const textOf = (page) => page.inputValue("#text");
const use = (page, tool) => page.click(`#tools label:text-is("${tool}")`);

function openFile(page, name, contents) {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(contents) };
  return page.setInputFiles("#file", file);
}

/** Runs `check` on the playground with the corridor open. */
function onCorridor(screen, check) {
  return open(SITE, screen, async (page) => {
    await openFile(page, "corridor.toml", CORRIDOR);
    await headline(page, "Cost 4 ");
    await check(page);
  });
}

/** Drags from one cell to another, which it finds by the numbers of the rulers. */
async function drag(page, from, to = from) {
  await page.locator("#stage").scrollIntoViewIfNeeded();
  const [[x0, y0], [x1, y1]] = await page.evaluate(
    (cells) =>
      cells.map(([x, y]) => {
        const labels = [...document.querySelectorAll("#board .ruler text")];
        const box = (label) => label.getBoundingClientRect();
        const column = box(labels.find((label) => label.textContent === String(x)));
        const row = box(labels.findLast((label) => label.textContent === String(y)));
        return [column.x + column.width / 2, row.y + row.height / 2];
      }),
    [from, to],
  );
  await page.mouse.move(x0, y0);
  await page.mouse.down();
  await page.mouse.move(x1, y1, { steps: 2 });
  await page.mouse.up();
}

async function setRule(page, key, value) {
  await page.fill(`[name="${key}"]`, value);
  await page.keyboard.press("Enter");
}

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
}

onBothScreens("it opens on an example with its route and its bill", (screen) =>
  open(SITE, { ...screen, colorScheme: "dark" }, async (page) => {
    await headline(page, "Cost 24 ");
    assert.equal(await page.textContent("tfoot td:last-child"), "24");
    assert.ok(await isInView(page, "#stage"));
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, screen.viewport.width);
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.ok(Math.max(...background.match(/\d+/g)) < 64, background);
  }),
);

browserTest("every example opens", () =>
  open(SITE, DESKTOP, async (page) => {
    for (const name of (await page.locator("#examples option").allTextContents()).slice(1)) {
      await page.selectOption("#examples", name);
      await page.waitForSelector(`#heading p:text-is("${name}"), #fault:not(:empty)`);
      assert.equal(await page.textContent("#fault"), "", name);
    }
  }),
);

onBothScreens("the route follows a stroke, which one undo takes back", (screen) =>
  onCorridor(screen, async (page) => {
    await use(page, "Wall");
    await drag(page, [1, 0], [4, 0]);
    await headline(page, "Cost 6 ");
    assert.equal(await textOf(page), CORRIDOR.replace("S...G", "S###G"));
    await page.click("#undo");
    await headline(page, "Cost 4 ");
    assert.equal(await textOf(page), CORRIDOR);
    await page.keyboard.press("Control+Shift+Z");
    await headline(page, "Cost 6 ");
  }),
);

onBothScreens("the start and the goal can be dragged, and two cells linked", (screen) =>
  onCorridor(screen, async (page) => {
    await drag(page, [4, 0], [4, 1]);
    await headline(page, "Cost 5 from 0,0 to 4,1");
    await drag(page, [0, 0], [1, 1]);
    await headline(page, "Cost 3 from 1,1 to 4,1");
    await use(page, "Link");
    await drag(page, [1, 1]);
    await drag(page, [4, 0]);
    await headline(page, "Cost 1 ");
  }),
);

browserTest("the keyboard alone paints any tile", () =>
  onCorridor(DESKTOP, async (page) => {
    await page.fill("#brush", "cost = 2.5");
    await page.focus("#stage");
    for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
    await headline(page, "Cost 5.5 ");
    assert.deepEqual((await tipOf(page)).slice(0, 2), ["1,0: ground", "Own cost 2.5"]);
    assert.match(await textOf(page), /^# Two lanes\.\n.*\nSa\.\.G[^]*a = \{ cost = 2\.5 \}/);
  }),
);

browserTest("the form changes rules, and a contradiction gets the command's message", () =>
  onCorridor(DESKTOP, async (page) => {
    await setRule(page, "step", "3");
    await headline(page, "Cost 12 ");
    await setRule(page, "run.max", "3");
    await headline(page, "Cost 18 ");
    await page.selectOption("[name=wrap]", "x");
    await headline(page, "Cost 3 ");
    await page.selectOption("[name=hex]", "odd-r");
    await setRule(page, "diagonal", "2");
    await fault(page, "`diagonal`");
    await setRule(page, "diagonal", "");
    await page.waitForSelector("#fault:empty", { state: "attached" });
    await page.selectOption("#show", "from");
    await page.waitForSelector("#legend .scale");
  }),
);

browserTest("a contest input can be pasted, and then painted", () =>
  open(SITE, DESKTOP, async (page) => {
    await page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, RUNES);
    await headline(page, "Cost 8 from r1c1");
    await page.waitForFunction(() => document.querySelector("[name=change]").value === "1");
    await setRule(page, "bridge.cost", "0");
    await headline(page, "Cost [0-4] from 0,0");
  }),
);

onBothScreens("Paste reads the clipboard, or else offers the text to paste over", (screen) =>
  onCorridor(screen, async (page) => {
    await page.click("#paste");
    await page.waitForSelector("#text:focus");
    await page.keyboard.insertText(RUNES);
    await headline(page, "Cost 8 from r1c1");
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.evaluate(() => navigator.clipboard.writeText("S.G"));
    await page.click("#paste");
    await headline(page, "Cost 2 ");
  }),
);

browserTest("a file can be dropped on the page", () =>
  open(SITE, DESKTOP, async (page) => {
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "corridor.toml"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, CORRIDOR);
    await headline(page, "Cost 4 ");
  }),
);

browserTest("a file saved as UTF-16 with CRLF opens and can be painted", () =>
  open(SITE, DESKTOP, async (page) => {
    const bytes = Buffer.from(`\ufeff${CORRIDOR.replaceAll("\n", "\r\n")}`, "utf16le");
    await openFile(page, "windows.toml", bytes);
    await headline(page, "Cost 4 ");
    await use(page, "Wall");
    await drag(page, [2, 0]);
    await headline(page, "Cost 6 ");
  }),
);

browserTest("the map and its pictures can be saved", () =>
  onCorridor(DESKTOP, async (page) => {
    assert.deepEqual(await download(page, "#save-toml"), ["corridor.toml", CORRIDOR]);
    assert.match((await download(page, "#save-svg")).join(), /^corridor.svg,<svg.*Cost 4/);
    assert.match((await download(page, "#save-html")).join(), /^corridor.html,<!doctype/);
  }),
);

browserTest("work survives a reload, and a link holds the map without losing the work", () =>
  onCorridor(DESKTOP, async (page) => {
    await page.click("#share");
    await page.waitForSelector("#link");
    const link = await page.inputValue("#link");
    await setRule(page, "step", "2");
    await headline(page, "Cost 8 ");
    await page.reload();
    await headline(page, "Cost 8 ");

    await open(link, DESKTOP, async (other) => assert.equal(await textOf(other), CORRIDOR));
    await page.goto(link);
    await headline(page, "Cost 4 ");
    await page.reload();
    await page.waitForSelector("body[data-ready]");
    await page.click("#undo");
    await headline(page, "Cost 8 ");
  }),
);

browserTest("a bad file or link is refused, and loses nothing", () =>
  onCorridor(DESKTOP, async (page) => {
    await openFile(page, "bad.txt", "S.\n?G\n");
    await fault(page, "bad.txt: line 2, column 1: unknown tile '?'");
    await openFile(page, "typo.toml", 'gird = "SG"');
    await fault(page, "typo.toml: line 1, column 1: unknown key");
    await openFile(page, "packed.gz", gzipSync(CORRIDOR));
    await fault(page, "it seems to be a .gz file");
    await page.goto(`${SITE}#map=eJyrVspLzE1VslJKSS`);
    await fault(page, "damaged");
    assert.equal(await textOf(page), CORRIDOR);
    assert.match(await page.textContent("h1"), /^Cost 4 /);
  }),
);

browserTest("text from a map stays text", () =>
  open(SITE, DESKTOP, async (page) => {
    const markup = "<img src=x id=made>";
    const tiles = `[tiles]\nr = { color = "${markup}" }\nk = { key = "${markup}" }`;
    await openFile(page, "<b id=made>.toml", `grid = "SrkG"\n${tiles}`);
    await headline(page, "Cost 3 ");
    assert.ok((await page.textContent("#legend")).includes(markup));
    await openFile(page, "bad.toml", `"${markup}" = 1`);
    await fault(page, "<img");
    assert.equal(await page.locator("#made, img, b").count(), 0);
  }),
);

browserTest("a long search leaves the page in use, and gives way to the next", () =>
  onCorridor(DESKTOP, async (page) => {
    // Sixteen keys to collect on open ground, under a price for turns, make millions of states.
    const keys = [..."abcdefghijklmnop"];
    const tile = (at) => (at % 223 === 7 ? (keys[Math.floor(at / 223)] ?? ".") : ".");
    const row = (_, y) => Array.from({ length: 60 }, (_, x) => tile(60 * y + x)).join("");
    const grid = Array.from({ length: 60 }, row).join("\n");
    const tiles = keys.map((key) => `${key} = { key = "${key}" }`).join("\n");
    const rules = "start = [0, 0]\ngoal = [59, 59]\ncollect = true\nturn = 1\nrun.max = 3";
    await page.click("#source summary");
    await page.fill("#text", `grid = """\n${grid}\n"""\n${rules}\n[tiles]\n${tiles}`);
    await page.waitForSelector("#busy");
    await page.click("#undo");
    await page.waitForSelector("#busy", { state: "hidden" });
    assert.equal(await textOf(page), CORRIDOR);
    await setRule(page, "step", "2");
    await headline(page, "Cost 8 ");
  }),
);
