// The packed package, installed outside the checkout, as its users meet it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer as createFileServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";
import { build, createServer } from "vite";

import { repository } from "./common.js";

const root = mkdtempSync(join(tmpdir(), "runepath-"));
const run = (program, args, cwd = root) => execFileSync(program, args, { cwd, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(root, name), text);
const ANSWER = 'GridMap.parse("S#G\\n.3.").route().cost';
const page = (from) => `<!doctype html><script type="module">
  import { GridMap } from "${from}"; document.title = "cost " + ${ANSWER};</script>`;

let browser;

before(async () => {
  const packed = run(
    "npm",
    ["pack", "--silent", "--ignore-scripts", "--pack-destination", root],
    `${repository}js`,
  );
  write("package.json", '{ "type": "module" }');
  run("npm", ["install", "--silent", "--offline", "--no-audit", `./${packed.trim()}`]);
  write("index.html", page("runepath"));
  write("plain.html", page("./node_modules/runepath/dist/index.js"));
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  rmSync(root, { recursive: true });
});

async function assertAnswers(url) {
  const tab = await browser.newPage();
  const failure = new Promise((_, reject) => tab.on("pageerror", reject));
  await Promise.race([
    failure,
    tab.goto(url).then(() => tab.waitForFunction(() => document.title)),
  ]);
  assert.equal(await tab.title(), "cost 6");
  await tab.close();
}

async function assertServes(folder, path) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createFileServer(({ url }, response) => {
    const file = join(folder, url);
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(file)] }).end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  await assertAnswers(`http://127.0.0.1:${server.address().port}/${path}`).finally(() =>
    server.close(),
  );
}

test("in Node, from a strict TypeScript program", () => {
  write(
    "main.ts",
    `import { type Cell, type Cost, GridMap, solve } from "runepath";
    declare const console: { log(...values: unknown[]): void };
    const map = GridMap.fromCosts(2, 1, new Float32Array([1, 2]), { moves: [[1, 0]], run: [1, null] });
    const cells: Cell[] = map.route([0, 0], [1, 0], { avoid: [], extra: [[[1, 0], 2]] })?.cells ?? [];
    const costs: Float64Array = map.field({ from: cells }).cost;
    const answer: Cost = solve("2 2 5\\n0 1\\n-1 0\\n");
    // @ts-expect-error: there is no such layout.
    void (() => GridMap.parse("", { hex: "odd" }));
    console.log(${ANSWER.replace("route()", "route()?")}, costs.length, answer);`,
  );
  const options = ["--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022"];
  run(process.execPath, [`${repository}js/node_modules/typescript/bin/tsc`, ...options, "main.ts"]);
  assert.equal(run(process.execPath, ["main.js"]), "6 2 10\n");
});

test("from a plain module script", () => assertServes(root, "plain.html"));

test("in a Vite app, built", async () => {
  await build({ root, logLevel: "error" });
  await assertServes(join(root, "dist"), "index.html");
});

test("in a Vite app, from its development server", async () => {
  const server = await createServer({
    root,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  await server.listen();
  await assertAnswers(server.resolvedUrls.local[0]).finally(() => server.close());
});
