// The player, the tooltip and the keys. Users' names reach the page only through `textContent`.

import { amount, cellName, loadCells, loadRoute } from "./data.js";
import { View } from "./view.js";

/** A route plays at this many moves a second, or faster if it would take too long. */
const PACE = 4;
const LONGEST_PLAY_SECONDS = 20;
/** The trail behind the walker is at most this many moves long. */
const TRAIL = 3000;

const byId = (id) => document.getElementById(id);

/** Steps through a route, keeping the board, the slider and the bill in agreement. */
class Player {
  constructor(route, view, data) {
    Object.assign(this, { route, view, data, move: 0, frame: null });
    this.rows = [...byId("bill").querySelectorAll("tbody tr")];
    this.#drawWalker();
    byId("player").hidden = false;
    byId("bill").hidden = false;
    byId("slider").max = route.length;
    byId("slider").addEventListener("input", (event) => this.seek(event.target.valueAsNumber));
    for (const row of this.rows)
      row.addEventListener("click", () => this.seek(Number(row.dataset.moves)));
    this.#show(0);
  }

  seek(move) {
    this.#pause();
    this.#show(move);
  }

  toggle() {
    if (this.frame !== null) return this.#pause();
    const from = this.move === this.route.length ? 0 : this.move;
    const pace = Math.max(PACE, this.route.length / LONGEST_PLAY_SECONDS);
    const began = performance.now();
    const tick = () => {
      const move = from + Math.floor(((performance.now() - began) / 1000) * pace);
      if (move !== this.move) this.#show(move);
      if (this.move === this.route.length) this.#pause();
      else this.frame = requestAnimationFrame(tick);
    };
    byId("play").textContent = "Pause";
    tick();
  }

  #pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    byId("play").textContent = "Play";
  }

  #drawWalker() {
    const { view } = this;
    const radius = Math.max(view.cellSize * 0.41, 12);
    this.trail = view.draw("path", {
      id: "trail",
      style: `--pen: ${Math.max(view.cellSize * 0.09, 2)}px`,
    });
    view.svg.insertBefore(this.trail, view.svg.querySelector(".pin"));
    this.walker = view.draw("g", { id: "walker" });
    for (const width of [0.34, 0.2])
      view.draw("circle", { r: radius, "stroke-width": radius * width }, this.walker);
  }

  #show(wanted) {
    const { route, view } = this;
    const move = Math.min(Math.max(wanted, 0), route.length);
    const centre = view.centreOf(route.cell(move));
    this.move = move;
    this.walker.setAttribute("transform", `translate(${centre})`);
    view.follow(centre);

    const first = Math.max(0, move - TRAIL);
    let path = "";
    for (let past = first; past <= move; past++) {
      path += (past === first || route.jumps[past] ? "M" : "L") + view.centreOf(route.cell(past));
    }
    this.trail.setAttribute("d", path);

    byId("slider").value = move;
    byId("place").textContent =
      `Move ${move} of ${route.length}, at ${cellName(this.data, route.cell(move))}`;
    byId("total").textContent = amount(route.totals[move]);
    this.#markLine(move > 0 ? this.rows.find((row) => Number(row.dataset.moves) >= move) : null);
  }

  #markLine(row) {
    const bill = byId("bill");
    bill.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row?.setAttribute("aria-current", "step");
    byId("line").textContent = row?.cells[1].textContent ?? "Starting costs nothing";
    // Not scrollIntoView, which on a phone would scroll the board off the screen.
    bill.scrollTop = (row?.offsetTop ?? 0) - bill.clientHeight / 2;
  }
}

/** The lines of the tooltip for a cell's record. */
function describe(record, data) {
  const name = cellName(data, record.cell);
  const lines = [`${name}: ${[record.color, record.terrain].filter(Boolean).join(" ")}`];
  if (record.terrain === "wall") return lines;
  lines.push(`Costs ${amount(record.cost)} to enter`);
  if (record.portal) lines.push(`${record.portal}, toll ${amount(record.toll)}`);
  for (const link of data.links) {
    const ends = link.ends.map((end) => cellName(data, end));
    const end = ends.indexOf(name);
    if (end < 0) continue;
    const way = end === 0 || link.twoWay ? "to" : "from";
    lines.push(
      `${link.forced ? "Forced link" : "Link"} ${way} ${ends[1 - end]}, cost ${link.cost}`,
    );
  }
  if (data.hasCosts) {
    lines.push(
      record.cheapest === undefined ? "Out of reach" : `Cheapest cost ${amount(record.cheapest)}`,
    );
  }
  return lines;
}

function addTooltip(recordAt, view, data) {
  const tip = byId("tip");
  const [width, height] = data.cell;
  const cursor = view.draw("rect", { id: "cursor", width, height, visibility: "hidden" });
  const show = (cell, event) => {
    tip.hidden = !cell;
    cursor.setAttribute("visibility", cell ? "visible" : "hidden");
    if (!cell) return;
    const record = recordAt(cell);
    const lines = describe(record, data);
    if (String(record.cell) !== String(cell)) lines.push("The nearest cell that this page holds");
    tip.replaceChildren(
      ...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })),
    );
    const [x, y] = view.centreOf(record.cell);
    cursor.setAttribute("transform", `translate(${x - width / 2} ${y - height / 2})`);

    const stage = byId("stage").getBoundingClientRect();
    const beside = (at, size, room) =>
      `${Math.max(0, at + 16 + size > room ? at - 16 - size : at + 16)}px`;
    tip.style.left = beside(event.clientX - stage.left, tip.offsetWidth, stage.width);
    tip.style.top = beside(event.clientY - stage.top, tip.offsetHeight, stage.height);
  };
  for (const type of ["pointermove", "pointerdown"]) {
    view.svg.addEventListener(type, (event) => show(view.cellAt(event), event));
  }
  // A finger leaves as soon as it lifts, but its tooltip should stay to be read.
  view.svg.addEventListener("pointerleave", (event) => event.pointerType === "touch" || show(null));
}

/** Runs `action` on a click of the button, or on any of the keys. */
function bind(button, keys, action) {
  byId(button).addEventListener("click", action);
  document.addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (
      !keys.includes(event.key) ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      pressesButton
    )
      return;
    event.preventDefault();
    action();
  });
}

async function start() {
  const data = JSON.parse(byId("data").textContent);
  const view = new View(byId("stage").querySelector("svg"), data);
  bind("zoom-in", ["+", "="], () => view.zoomBy(1.6));
  bind("zoom-out", ["-"], () => view.zoomBy(1 / 1.6));
  bind("zoom-fit", ["0"], () => view.fit());
  if (data.route?.length) {
    const player = new Player(await loadRoute(data), view, data);
    bind("first", ["Home"], () => player.seek(0));
    bind("back", ["ArrowLeft"], () => player.seek(player.move - 1));
    bind("play", [" "], () => player.toggle());
    bind("next", ["ArrowRight"], () => player.seek(player.move + 1));
    bind("last", ["End"], () => player.seek(data.route.length));
  }
  addTooltip(await loadCells(data), view, data);
  document.body.dataset.ready = "";
}

await start();
