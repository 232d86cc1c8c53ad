// Runs jobs in a worker, so that no search can freeze the page.

import type { Answer, Job, Outputs } from "./jobs.ts";

/** A job that has run this long is ended, if a newer one is waiting. */
const PATIENCE_MS = 1500;

interface Request {
  job: Job;
  /** Null stands for no answer, because a newer job took its place. */
  settle: (answer: Answer | null) => void;
}

/** Only the newest job matters: those that it overtakes are dropped. */
export class Searcher {
  #worker: Worker | null = null;
  #running: (Request & { began: number }) | null = null;
  #waiting: Request | null = null;
  #timer: number | undefined;

  /** Resolves to null if the job was overtaken, and rejects with the engine's message. */
  async run<K extends keyof Outputs>(job: Job & { output: K }): Promise<Outputs[K] | null> {
    const answer = await new Promise<Answer | null>((settle) => {
      this.#waiting?.settle(null);
      this.#waiting = { job, settle };
      this.#advance();
    });
    if (answer && "fault" in answer) throw new Error(answer.fault);
    return answer && (answer.output as Outputs[K]);
  }

  close(): void {
    this.#abandon(null);
  }

  #advance(): void {
    clearTimeout(this.#timer);
    if (!this.#waiting) return;
    if (this.#running) {
      const left = this.#running.began + PATIENCE_MS - performance.now();
      this.#timer = setTimeout(() => this.#abandon(null), left);
      return;
    }
    this.#running = { ...this.#waiting, began: performance.now() };
    this.#waiting = null;
    this.#worker ??= this.#hire();
    this.#worker.postMessage(this.#running.job);
  }

  #hire(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Answer>) => this.#finish(data);
    worker.onerror = ({ message }) =>
      this.#abandon({ fault: message || "the engine did not load" });
    return worker;
  }

  #abandon(answer: Answer | null): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.#finish(answer);
  }

  #finish(answer: Answer | null): void {
    this.#running?.settle(answer);
    this.#running = null;
    this.#advance();
  }
}
