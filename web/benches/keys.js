// What one key in a cell costs the page's thread, from the key to the next verdict.
// Build the page first. Then: node web/benches/keys.js

import { cell, paste, startSite, verdict } from "../tests/site.js";

const ORDERS = [9, 36];
const KEYS = 10;
const PARTS = {
  all: "TaskDuration",
  script: "ScriptDuration",
  styles: "RecalcStyleDuration",
  layout: "LayoutDuration",
};

/** A Latin square with a blank first row. */
function puzzle(order) {
  const line = (text) => Array.from({ length: order }, (_, at) => text(at));
  return line((row) => line((column) => (row ? ((row + column) % order) + 1 : ".")).join(" ")).join(
    "\n",
  );
}

async function measure(page, order) {
  await paste(page, puzzle(order));
  await verdict(page);
  await cell(page, 1, 1).click();
  const press = async (key) => {
    await page.keyboard.press(key);
    await page.evaluate(async () => {
      const frame = () => new Promise(requestAnimationFrame);
      do await frame();
      while (document.getElementById("page").dataset.state !== "done");
      await frame();
    });
  };
  await press("5");
  const session = await page.context().newCDPSession(page);
  // The thread's own time does not count what other programs take.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const seconds = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  };
  const before = await seconds();
  for (let key = 0; key < KEYS; key++) await press(String(4 + (key % 5)));
  const after = await seconds();
  const perKey = ([part, name]) =>
    `${part} ${((1000 * (after[name] - before[name])) / KEYS).toFixed(1)}`;
  console.log(`${order}×${order}, ms a key: ${Object.entries(PARTS).map(perKey).join(", ")}`);
}

const site = await startSite();
for (const order of ORDERS) await site.visit((page) => measure(page, order));
await site.stop();
