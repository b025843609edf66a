// Does each job off the page's thread. Only this side loads the WebAssembly.

import { checkBoard } from "gridcheck/unstable";
import { withAnswer } from "../model/edits";
import { examine } from "./examine";
import type { Job, News } from "./protocol";
import { write } from "./write";

const tell = (news: News): void => postMessage(news);

// The first call starts the module, and that time must not count as a slow check.
checkBoard({}, { cells: [], puzzle: null, labels: [[], []] });

addEventListener("message", async ({ data: job }: MessageEvent<Job>) => {
  tell({ type: "started" });
  try {
    await run(job);
    tell({ type: "ended" });
  } catch (error) {
    tell({ type: "failed", why: (error as Error).message });
  }
});

async function run(job: Job): Promise<void> {
  if ("write" in job) return tell({ type: "written", written: write(job.write, job.settings) });
  const outcome = await examine(job.check, tell);
  tell({ type: "outcome", outcome });
  if (!outcome.otherKind) return;
  const other = withAnswer(job.check, { kind: outcome.otherKind });
  tell({ type: "other", outcome: await examine(other, () => {}) });
}
