// A map as a recipe and the edits since, from which its native half can always be made again.

import { guarded, type Map as NativeMap } from "./engine.js";
import { finished, Pool, Resident } from "./pool.js";
import type { Recipe } from "./recipes.js";

type Edit<T = unknown> = (map: NativeMap) => T;

const pool = new Pool(32 << 20);

/** A map's layers, and the memory that its searches keep. */
const BYTES_PER_CELL = 24;
const BYTES_PER_MAP = 16 << 10;

export class Board {
  readonly width: number;
  readonly height: number;
  readonly colorNames: string[];
  /** Grows with each edit that can change an answer. */
  revision = 0;
  readonly #recipe: Recipe;
  readonly #resident: Resident<NativeMap>;
  /** In order. An edit with the key of an earlier one replaces it. */
  readonly #edits = new Map<number | string | symbol, Edit>();
  /** Whether a link can be added depends on the walls, so no edit may pass one. */
  #links = 0;

  constructor(recipe: Recipe) {
    const map = guarded(recipe);
    [this.width, this.height] = map.size();
    this.colorNames = map.color_names();
    this.#recipe = recipe;
    const bytes = BYTES_PER_MAP + BYTES_PER_CELL * this.width * this.height;
    this.#resident = new Resident(pool, map, bytes, () => this.snapshot()());
  }

  /** It stays valid until another map is made or used. */
  get native(): NativeMap {
    return this.#resident.get();
  }

  /** A recipe for the map as it is now. */
  snapshot(): Recipe {
    const [recipe, edits] = [this.#recipe, [...this.#edits.values()]];
    return () => finished(recipe(), edits);
  }

  editCell(part: "cost" | "wall", x: number, y: number, edit: Edit): void {
    const index = (this.#links * this.height + y) * this.width + x;
    this.#apply(2 * index + (part === "wall" ? 1 : 0), edit);
    this.revision += 1;
  }

  editLinks<T>(edit: Edit<T>): T {
    const result = this.#apply(Symbol(), edit);
    this.#links += 1;
    this.revision += 1;
    return result;
  }

  prepare(): void {
    this.#apply("prepare", (map) => map.prepare());
  }

  /** Fails if the map was edited after `revision`. */
  checkFresh(what: string, revision: number): void {
    if (revision !== this.revision) {
      throw new Error(`the map has been edited since this ${what} was found; ask for it again`);
    }
  }

  #apply<T>(key: number | string | symbol, edit: Edit<T>): T {
    const result = guarded(() => edit(this.native));
    this.#edits.delete(key);
    this.#edits.set(key, edit);
    return result;
  }
}
