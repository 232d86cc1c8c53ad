// The bill's table: marks the line that the walker has reached, and lets one be chosen.

import { byId, clamp } from "./dom.ts";

const movesOf = (row: HTMLElement) => Number(row.dataset.moves);

export class Bill {
  #panel = byId("bill");
  #rows: HTMLElement[] = [];

  /** `seek` is given the number of moves made by the end of a chosen line. */
  constructor(seek: (move: number) => void) {
    const rowOf = ({ target }: Event) => (target as Element).closest<HTMLElement>("tbody tr");
    this.#panel.addEventListener("click", (event) => {
      const row = rowOf(event);
      if (row) seek(movesOf(row));
    });
    this.#panel.addEventListener("keydown", (event) => {
      const row = rowOf(event);
      const step = { ArrowUp: -1, ArrowDown: 1, Enter: 0 }[event.key];
      if (!row || step === undefined || event.shiftKey) return;
      event.preventDefault();
      const chosen = this.#rows[clamp(this.#rows.indexOf(row) + step, 0, this.#rows.length - 1)];
      seek(movesOf(chosen));
    });
  }

  /** Takes up the lines that the table now holds. */
  attach(isShown: boolean): void {
    this.#panel.hidden = !isShown;
    this.#rows = [...this.#panel.querySelectorAll<HTMLElement>("tbody tr")];
  }

  /** Marks the line that covers a move. */
  mark(move: number): void {
    const current = move > 0 ? this.#rows.find((row) => movesOf(row) >= move) : undefined;
    const hadFocus = this.#panel.contains(document.activeElement);
    this.#panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    // One line alone is a stop for Tab, so that a long bill is one press to pass.
    const stop = current ?? this.#rows[0];
    for (const row of this.#panel.querySelectorAll("[tabindex]")) {
      if (row !== stop) row.removeAttribute("tabindex");
    }
    stop.tabIndex = 0;
    if (hadFocus) stop.focus({ preventScroll: true });
    if (current) this.#reveal(current);
    else this.#panel.scrollTop = 0;
  }

  /** Scrolls the bill, and never the page, by the least that shows a line. */
  #reveal(row: HTMLElement): void {
    const panel = this.#panel;
    const edges = (element: Element | null) => (element ?? panel).getBoundingClientRect();
    const line = edges(row);
    const top = edges(panel.querySelector("thead")).bottom;
    const foot = Math.min(edges(panel.querySelector("tfoot")).top, edges(panel).bottom);
    const bottom = innerHeight - top > line.height ? Math.min(foot, innerHeight) : foot;
    panel.scrollTop += Math.min(Math.ceil(Math.max(line.bottom - bottom, 0)), line.top - top);
  }
}
