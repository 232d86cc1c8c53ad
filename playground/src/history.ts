// The map being worked on, what it was before, and their copy in the browser's storage.

export interface Source {
  /** A file's name. Its extension may say what format the text has. */
  name: string;
  text: string;
}

const STORED = "runepath-playground";
/** Older versions are forgotten past this many characters, and stored up to fewer still. */
const MOST_KEPT = 50_000_000;
const MOST_STORED = 1_000_000;
/** Storing waits for a pause, so that it does not slow a stroke. */
const PAUSE_MS = 300;

export function isSource(value: unknown): value is Source {
  const { name, text } = (value ?? {}) as Partial<Source>;
  return typeof name === "string" && typeof text === "string";
}

/** The last of `versions` that fit in `room` characters. */
function latest(versions: Source[], room: number): Source[] {
  return versions.slice(versions.findLastIndex(({ text }) => (room -= text.length) < 0) + 1);
}

function restored(): Source[] {
  try {
    return (JSON.parse(localStorage.getItem(STORED) ?? "[]") as unknown[]).filter(isSource);
  } catch {
    return [];
  }
}

export class History {
  current: Source;
  #past = restored();
  #future: Source[] = [];
  #gesture: unknown;
  #timer: number | undefined;

  /** Starts from what was stored, or else from `first`. */
  constructor(
    first: Source,
    private warn: (message: string) => void,
  ) {
    this.current = this.#past.pop() ?? first;
    addEventListener("pagehide", () => this.#timer && this.#store());
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Changes in a row that give the same `gesture` are undone as one. */
  change(source: Source, gesture: unknown = {}): void {
    if (gesture !== this.#gesture) this.#past = [...latest(this.#past, MOST_KEPT), this.current];
    this.#future = [];
    this.#become(source, gesture);
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Source[], to: Source[]): void {
    const source = from.pop();
    if (!source) return;
    to.push(this.current);
    this.#become(source, undefined);
  }

  #become(source: Source, gesture: unknown): void {
    [this.current, this.#gesture] = [source, gesture];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#store(), PAUSE_MS);
  }

  #store(): void {
    this.#timer = undefined;
    try {
      const versions = [...latest(this.#past, MOST_STORED), this.current];
      localStorage.setItem(STORED, JSON.stringify(versions));
    } catch {
      this.warn("The browser will not store this map. Save it before you leave the page.");
    }
  }
}
