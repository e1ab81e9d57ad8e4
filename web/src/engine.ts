import type { SourceFile, State } from "./state";
import type { Call, Reply } from "./worker";
import EngineWorker from "./worker?worker&inline";

export interface Position {
  file: string;
  line: number;
  column?: number;
}

export interface Finding extends Position {
  rule: string;
  severity: "error" | "warning" | "note";
  message: string;
  help: string;
  labels: { width: number }[];
}

export interface Unread extends Position {
  reason: string;
  remedy: string;
}

export interface Run {
  args: string[];
  command: string;
  result: unknown;
}

export interface Mistake {
  control: string;
  message: string;
}

export interface Render {
  files: string[];
  what: string;
  command: string;
}

export interface Forecast {
  html: string;
  runs: Run[];
  findings: Finding[];
  unread: Unread[];
  renders: Render[];
  mistakes: Mistake[];
  workloads: string[];
  controls: string[];
}

export interface EditedFile extends SourceFile {
  diff: string;
}

export interface Edited {
  files: EditedFile[];
  html: string;
  mistakes: Mistake[];
}

export interface Shareable {
  files: SourceFile[];
  leftOut: string[];
}

/** A forecast that has run this long is abandoned when a newer one is asked for. */
const patience = 4000;

/** The Go engine in a worker. It works on one call at a time, and skips forecasts that are already out of date. */
export class Engine {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private running: { since: number; operation: string; abandon: () => void } | undefined;
  private latest = 0;

  constructor(private readonly packed: string) {
    this.worker = this.spawn(); // it compiles while the page is drawn
  }

  /** Resolves to null if a newer forecast has been asked for meanwhile. */
  async forecast(state: State): Promise<Forecast | null> {
    const turn = ++this.latest;
    const running = this.running;
    if (running?.operation === "forecast") {
      setTimeout(() => { if (this.running === running) running.abandon(); }, running.since + patience - performance.now());
    }
    const value = await this.enqueue(() => (turn === this.latest ? this.call({ operation: "forecast", request: state }) : Promise.resolve(null)));
    return turn === this.latest ? (value as Forecast) : null;
  }

  async shareable(state: State): Promise<Shareable> {
    return (await this.enqueue(() => this.call({ operation: "share", request: state }))) as Shareable;
  }

  async edits(operation: "fix" | "tune", request: object): Promise<Edited> {
    return (await this.enqueue(() => this.call({ operation, request }))) as Edited;
  }

  private enqueue(work: () => Promise<unknown>): Promise<unknown> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => null);
    return done;
  }

  private call(call: Call): Promise<unknown> {
    const worker = (this.worker ??= this.spawn());
    const discard = (): void => {
      worker.terminate();
      this.worker = undefined;
    };
    return new Promise((resolve, reject) => {
      const fail = (message: string): void => {
        discard(); // Go cannot go on after a fault, such as running out of memory
        reject(new Error(message));
      };
      this.running = { since: performance.now(), operation: call.operation, abandon: () => { discard(); resolve(null); } };
      worker.onerror = (event): void => { fail(event.message); };
      worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
        if ("error" in data) fail(data.error);
        else resolve(data.value);
      };
      worker.postMessage(call);
    }).finally(() => (this.running = undefined));
  }

  private spawn(): Worker {
    const worker = new EngineWorker();
    worker.postMessage(this.packed);
    return worker;
  }
}
