// What a press on the board does: paint, move an end of the route, or join two cells.

import { byId, textElement } from "../../crates/runepath-draw/page/src/dom.ts";
import type { Grab } from "../../crates/runepath-draw/page/src/gestures.ts";
import { type Cell, isSame, pair } from "../../crates/runepath-draw/page/src/layout.ts";
import { type MapFile, type Table, keysOf, parseValue } from "./map-file.ts";

const ACTIONS = ["Look", "Start", "Goal", "Link"];
const BRUSHES: Record<string, Table> = {
  Ground: {},
  Wall: { wall: true },
  Mud: { cost: 5 },
  Blank: { blank: true },
  Red: { color: "red" },
  Yellow: { color: "yellow" },
  Portal: { portal: "main", toll: 1 },
  Ice: { ice: true },
  Hill: { height: 1 },
  Key: { key: "gold" },
  Door: { door: "gold" },
  Fence: { fence: ["e"] },
};
/** For a tile's key: the rules that give it an effect, and what to say where a map has none. */
const NEEDS: Record<string, [rules: string[], hint: string]> = {
  blank: [["bridge"], "Only a bridge enters a blank. Set bridge.cost to allow them."],
  color: [["change", "changes"], "A change of colour is free until the rule `change` is set."],
  height: [["slope"], "Heights cost nothing until a slope rule is set."],
};
/** A map with more tiles than this offers only its first as brushes. */
const MOST_OWN = 12;

type Role = "start" | "goal";

export interface Board {
  /** Changes in a row that give the same `gesture` are undone as one. */
  edit: (change: (file: MapFile) => string, gesture?: unknown) => void;
  ends: () => Record<Role, Cell[]>;
  say: (message: string) => void;
}

/** The cells after `from` on a straight line to `to`: a quick stroke leaves no gaps. */
function line(from: Cell, to: Cell): Cell[] {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  return Array.from({ length: steps }, (_, step) =>
    pair((axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * (step + 1)) / steps)),
  );
}

export class Tools {
  /** One of `ACTIONS`, or null for the brush. */
  #action: string | null = "Look";
  #brush = byId<HTMLInputElement>("brush");
  #linkFrom: Cell | null = null;
  #offered = "";
  #file: MapFile | null = null;

  constructor(private board: Board) {
    byId("tools").addEventListener("change", ({ target }) => {
      const { value } = target as HTMLInputElement;
      this.#choose(ACTIONS.includes(value) ? value : null);
      if (!this.#action) this.#brush.value = value;
      const [rules, hint] = NEEDS[value.split(" ")[0]] ?? [[], ""];
      board.say(rules.some((rule) => this.#file?.get(rule) !== undefined) ? "" : hint);
    });
    this.#brush.addEventListener("input", () => this.#choose(null));
  }

  /** Offers a map's own tiles beside the usual ones. */
  show(file: MapFile | null): void {
    this.#file = file;
    const usual = Object.entries(BRUSHES).map(([name, tile]) => [name, keysOf(tile)]);
    const own = Object.entries(file?.tiles ?? {})
      .slice(0, MOST_OWN)
      .map(([symbol, tile]) => [symbol, keysOf(tile)])
      .filter(([, keys]) => !usual.some(([, known]) => known === keys))
      .map(([symbol, keys]) => [keys.replace(/"| = true|= |color = /g, "") || symbol, keys]);
    const offered = [...ACTIONS.map((name) => [name, name]), ...usual, ...own];
    if (JSON.stringify(offered) === this.#offered) return;
    this.#offered = JSON.stringify(offered);
    const labels = offered.map(([name, value]) => {
      const label = textElement("label", name);
      label.prepend(
        Object.assign(document.createElement("input"), { type: "radio", name: "tool", value }),
      );
      return label;
    });
    const actions = labels.splice(0, ACTIONS.length);
    byId("tools").replaceChildren(...actions, textElement("span", "Paint:"), ...labels);
    this.#mark();
  }

  grab: Grab = (cell) => {
    const ends = this.board.ends();
    if (this.#action === "Link") return this.#link(cell);
    for (const role of ["start", "goal"] as const) {
      const others = ends[role].filter((end) => !isSame(end, cell));
      if (others.length < ends[role].length) return this.#drag(role, others, cell);
    }
    if (this.#action === "Look") return null;
    const role = this.#action?.toLowerCase() as Role | undefined;
    const along = role ? this.#drag(role, [], null) : this.#stroke([...ends.start, ...ends.goal]);
    along(cell);
    return along;
  };

  #choose(action: string | null): void {
    [this.#action, this.#linkFrom] = [action, null];
    byId("stage").classList.toggle("painting", action !== "Look");
    if (document.activeElement === this.#brush) this.#mark();
  }

  #mark(): void {
    for (const radio of byId("tools").querySelectorAll("input")) {
      radio.checked = radio.value === (this.#action ?? this.#brush.value);
    }
  }

  #drag(role: Role, others: Cell[], last: Cell | null): (cell: Cell) => void {
    const gesture = {};
    return (cell) => {
      if (last && isSame(last, cell)) return;
      last = cell;
      const moved = (file: MapFile) => file.setEnds(role, [...others, cell]);
      this.board.edit((file) => (file.isGround(cell) ? moved(file) : file.text), gesture);
    };
  }

  /** A stroke passes over the route's `ends`, which a wall would otherwise bury. */
  #stroke(ends: Cell[]): (cell: Cell) => void {
    const [gesture, keys] = [{}, this.#brush.value];
    let last: Cell | null = null;
    return (cell) => {
      const crossed = last ? line(last, cell) : [cell];
      const cells = crossed.filter((cell) => !ends.some((end) => isSame(end, cell)));
      last = cell;
      if (cells.length === 0) return;
      this.board.edit((file) => file.paint(cells, parseValue(`{ ${keys} }`) as Table), gesture);
    };
  }

  #link(cell: Cell): () => void {
    const from = this.#linkFrom;
    this.#linkFrom = from ? null : cell;
    this.board.say(from ? "" : "Now choose the cell that the link leads to.");
    if (from && !isSame(from, cell)) this.board.edit((file) => file.addLink(from, cell));
    return () => {};
  }
}
