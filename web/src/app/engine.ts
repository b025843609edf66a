// Hands one job at a time to a worker. A new job takes the place of the one before it.

import type { Job, News } from "../worker/protocol";

/** Starting a new worker takes about this long, so a shorter job is left to end by itself. */
const PATIENCE_MS = 400;

interface Task {
  job: Job;
  hear: (news: News) => void;
}

export class Engine {
  private worker: Worker | null = null;
  private running: Task | null = null;
  /** The only task that anyone still waits for. */
  private wanted: Task | null = null;
  private isSlow = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  run(job: Job, hear: Task["hear"]): void {
    this.wanted = { job, hear };
    this.advance();
  }

  cancel(): void {
    this.wanted = null;
    this.advance();
  }

  /** A search cannot be asked to stop, so its worker is ended. */
  close(): void {
    this.worker?.terminate();
    this.worker = null;
    this.endTask();
  }

  private advance(): void {
    if (this.running && this.running !== this.wanted && this.isSlow) this.close();
    if (this.running || !this.wanted) return;
    this.running = this.wanted;
    this.worker ??= this.startWorker();
    this.worker.postMessage(this.running.job);
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
    const receive = (news: News) => worker === this.worker && this.receive(news);
    worker.onmessage = ({ data }: MessageEvent<News>) => receive(data);
    worker.onerror = () => receive({ type: "failed", why: "the checker could not be started" });
    return worker;
  }

  private receive(news: News): void {
    const task = this.running;
    if (task === this.wanted) task?.hear(news);
    if (news.type === "started") {
      this.timer = setTimeout(() => {
        this.isSlow = true;
        this.advance();
      }, PATIENCE_MS);
    }
    if (news.type !== "ended" && news.type !== "failed") return;
    // WebAssembly that has failed may be in any state.
    if (news.type === "failed") this.close();
    else this.endTask();
    if (task === this.wanted) this.wanted = null;
    this.advance();
  }

  private endTask(): void {
    clearTimeout(this.timer);
    [this.running, this.isSlow] = [null, false];
  }
}
