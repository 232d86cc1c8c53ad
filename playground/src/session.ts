// Keeps the board, the forms and the text in step with the map being worked on.

import { byId } from "../../crates/runepath-draw/page/src/dom.ts";
import { Viewer } from "../../crates/runepath-draw/page/src/viewer.ts";
import { History, type Source } from "./history.ts";
import type { Job, Outputs, Show } from "./jobs.ts";
import { MapFile } from "./map-file.ts";
import { RulesForm } from "./rules.ts";
import { Searcher } from "./searcher.ts";
import { Tools } from "./tools.ts";

/** A search that takes longer than this is announced, and a wait so long is a pause. */
const QUIET_MS = 250;

export function say(message: string): void {
  byId("notice").textContent = message;
}

export function complain(fault: unknown): void {
  byId("fault").textContent = fault instanceof Error ? fault.message : String(fault);
}

export class Session {
  readonly history: History;
  readonly tools = new Tools({
    edit: (change, gesture) => this.#edit(change, gesture),
    ends: () => ({ start: this.#scene?.starts ?? [], goal: this.#scene?.goals ?? [] }),
    say,
  });
  readonly viewer = new Viewer(this.tools.grab);
  #rules = new RulesForm((change) => this.#edit(change));
  /** The map as a map file. One of another format has none until it has been converted. */
  #file: MapFile | null = null;
  #scene: Outputs["scene"] | null = null;
  #searcher = new Searcher();
  /** Scenes are put on the board one at a time, in order. */
  #drawing = Promise.resolve();
  #searches = 0;
  #billTimer: number | undefined;

  constructor(first: Source) {
    this.history = new History(first, say);
  }

  /** Replaces the map, but only by one that can be read. A file's `bytes` show if it is not text. */
  async open({ name, text }: Source, bytes?: Uint8Array): Promise<void> {
    const source = { name, text: bytes ?? text };
    const isRead = await this.#search({ ...this.#job("check"), source }).catch((fault: Error) => {
      throw new Error(`${name}: ${fault.message}`);
    });
    if (!isRead) return;
    this.history.change({ name, text: text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n") });
    await this.refresh();
  }

  /** The map in another form. That is made apart, so that neither job overtakes the other. */
  async render(output: "svg" | "html" | "toml"): Promise<string | null> {
    const { text } = this.history.current;
    if (output === "toml" && MapFile.read(text)) return text;
    const searcher = new Searcher();
    return searcher.run(this.#job(output)).finally(() => searcher.close());
  }

  /** Shows the current map, or what is wrong with it. */
  async refresh(): Promise<void> {
    const source = this.history.current;
    const search = this.#search(this.#job("scene"));
    this.#showForms(MapFile.read(source.text));
    const isCurrent = () => source === this.history.current;
    try {
      const scene = await search;
      if (!scene) return;
      await (this.#drawing = this.#drawing.then(() => this.#draw(scene)));
      this.#scene = scene;
      byId("viewer").classList.remove("stale");
      complain("");
      say(scene.notes.join("\n"));
      if (!this.#file && isCurrent()) await this.#convert(source);
    } catch (fault) {
      if (!isCurrent()) return;
      byId("viewer").classList.add("stale");
      complain(fault);
    }
  }

  /** A long bill takes longer to lay out than all the rest, so its later lines wait for a pause. */
  async #draw({ data, parts }: Outputs["scene"]): Promise<void> {
    const { classList } = byId("bill");
    clearTimeout(this.#billTimer);
    classList.add("hurried");
    await this.viewer.show(data, parts);
    this.#billTimer = setTimeout(() => classList.remove("hurried"), QUIET_MS);
  }

  #job<K extends keyof Outputs>(output: K): Job & { output: K } {
    const show = byId<HTMLSelectElement>("show").value as Show;
    return { source: this.history.current, show, output };
  }

  async #search<K extends keyof Outputs>(job: Job & { output: K }): Promise<Outputs[K] | null> {
    const timer = setTimeout(() => (byId("busy").hidden = false), QUIET_MS);
    this.#searches++;
    try {
      return await this.#searcher.run(job);
    } finally {
      clearTimeout(timer);
      if (--this.#searches === 0) byId("busy").hidden = true;
    }
  }

  async #convert(source: Source): Promise<void> {
    try {
      const text = await this.#searcher.run(this.#job("toml"));
      if (text && source === this.history.current) this.#showForms(MapFile.read(text));
    } catch (fault) {
      say(`This map can be changed only as text: ${(fault as Error).message}`);
    }
  }

  #showForms(file: MapFile | null): void {
    this.#file = file;
    this.tools.show(file);
    this.#rules.show(file);
    byId<HTMLButtonElement>("undo").disabled = !this.history.canUndo;
    byId<HTMLButtonElement>("redo").disabled = !this.history.canRedo;
    byId("link").hidden = true;
    const editor = byId<HTMLTextAreaElement>("text");
    if (editor.value !== this.history.current.text) editor.value = this.history.current.text;
  }

  #edit(change: (file: MapFile) => string, gesture?: unknown): void {
    try {
      if (!this.#file) throw new Error("this map can be changed only as text");
      const text = change(this.#file);
      if (text === this.#file.text) return;
      this.history.change({ name: renamed(this.history.current, "toml"), text }, gesture);
      void this.refresh();
    } catch (fault) {
      complain(fault);
    }
  }
}

export function renamed({ name }: Source, extension: string): string {
  return `${name.replace(/\.\w+$/, "")}.${extension}`;
}
