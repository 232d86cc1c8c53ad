// Why users free nothing: all that lies in the module's memory is a cache.
//
// The garbage collector cannot see into that memory, and finalizers do not run inside a loop. So
// each map and field knows how to make its native half again, and a pool frees those that were
// used least lately. Having to make one again shows that the pool is too small, and it grows.

import { generation } from "./engine.js";

interface Freeable {
  free(): void;
}

const MOST_BYTES = 2 ** 30;

export class Pool {
  /** From the least lately made. */
  readonly #residents = new Set<Resident<Freeable>>();
  #bytes = 0;
  #room: number;

  constructor(room: number) {
    this.#room = room;
  }

  admit(resident: Resident<Freeable>, returns: boolean): void {
    if (returns) this.#room = Math.min(this.#room + 2 * resident.bytes, MOST_BYTES);
    for (const old of this.#residents) {
      if (this.#bytes + resident.bytes <= this.#room) break;
      if (old.wasUsed) {
        // A second chance, at the end of the line.
        old.wasUsed = false;
        this.#residents.delete(old);
        this.#residents.add(old);
      } else {
        old.release();
      }
    }
    this.#residents.add(resident);
    this.#bytes += resident.bytes;
  }

  remove(resident: Resident<Freeable>): void {
    if (this.#residents.delete(resident)) this.#bytes -= resident.bytes;
  }
}

/** A native object, which is made again if its pool has freed it. */
export class Resident<T extends Freeable> {
  wasUsed = false;
  #value: T | undefined;
  #generation = generation;

  /** `bytes` is a guess at the memory that `value` takes. */
  constructor(
    private readonly pool: Pool,
    value: T,
    readonly bytes: number,
    private readonly make: () => T,
  ) {
    this.#value = value;
    pool.admit(this, false);
  }

  /** It stays valid until another of its pool is made. */
  get(): T {
    this.wasUsed = true;
    if (this.#value !== undefined && this.#generation === generation) return this.#value;
    const wasFreed = this.#value === undefined;
    this.release();
    const value = this.make();
    [this.#value, this.#generation] = [value, generation];
    this.pool.admit(this, wasFreed);
    return value;
  }

  release(): void {
    this.pool.remove(this);
    if (this.#generation === generation) this.#value?.free();
    this.#value = undefined;
  }
}

/** Uses a native object that nothing else owns yet, and frees it if that fails. */
export function orFree<T extends Freeable, R>(value: T, use: (value: T) => R): R {
  try {
    return use(value);
  } catch (error) {
    // After a trap, nothing more can be asked of the module.
    if (!(error instanceof WebAssembly.RuntimeError)) value.free();
    throw error;
  }
}

/** Takes a new native object through these steps. */
export function finished<T extends Freeable>(value: T, steps: ((value: T) => unknown)[]): T {
  orFree(value, () => steps.forEach((step) => step(value)));
  return value;
}
