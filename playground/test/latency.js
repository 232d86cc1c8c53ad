// The time from painting a cell of a 200 by 200 map to the frame that shows the new route and bill.

import { preview } from "vite";
import { DESKTOP, browserTest, open } from "../../crates/runepath-draw/page/test/browser.js";

const STROKES = 21;

let seed = 1;
const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
const TERRAINS = {
  open: () => ".",
  "20% walls": () => (random(5) ? "." : "#"),
  "costs 1 to 9": () => 1 + random(9),
};

function mapOf(tile) {
  const row = (_, y) =>
    Array.from({ length: 200 }, (_, x) => (y % 199 ? tile(x, y) : ".")).join("");
  const grid = Array.from({ length: 200 }, row).join("\n");
  return `grid = """\n${grid}\n"""\nstart = [0, 0]\ngoal = [199, 199]\n`;
}

/** Runs in the page: paints the next cell along by keyboard, and times the answer. */
async function stroke() {
  const press = (key) =>
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  press("ArrowDown");
  await new Promise((resume) => setTimeout(resume, 60));
  const began = performance.now();
  const drawn = new Promise((resume) =>
    new MutationObserver(resume).observe(document.getElementById("board"), { childList: true }),
  );
  press("Enter");
  await drawn;
  await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  return performance.now() - began;
}

browserTest("milliseconds to follow an edit", async () => {
  const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
  await open(server.resolvedUrls.local[0], DESKTOP, async (page) => {
    console.log("| 200x200 | Shown | Median ms | Worst ms |\n| --- | --- | ---: | ---: |");
    for (const [name, tile] of Object.entries(TERRAINS)) {
      for (const show of ["route", "from"]) {
        const file = { name: `${name} ${show}.toml`, mimeType: "text/plain" };
        await page.selectOption("#show", show);
        await page.setInputFiles("#file", { ...file, buffer: Buffer.from(mapOf(tile)) });
        await page.waitForSelector(`#heading p:text-is("${file.name}")`);
        await page.fill("#brush", "cost = 0");
        await page.focus("#stage");
        const times = [];
        while (times.length < STROKES) times.push(await page.evaluate(stroke));
        times.sort((a, b) => a - b);
        const [median, worst] = [times[STROKES >> 1], times.at(-1)].map(Math.round);
        console.log(
          `| ${name} | ${show === "from" ? "route and field" : show} | ${median} | ${worst} |`,
        );
      }
    }
  }).finally(() => server.close());
});
