// What the benchmarks share.

export const COUNT = 2000;

/** A valid Sudoku, with its symbols shifted by `seed`. */
export function sudoku(seed) {
  const cell = (row, column) => ((row * 3 + Math.floor(row / 3) + column + seed) % 9) + 1;
  const nine = (item) => Array.from({ length: 9 }, (_, at) => item(at));
  return nine((row) => nine((column) => cell(row, column)));
}

/** The best round in two seconds, in nanoseconds a grid. `work` returns how many grids passed. */
export function time(work, count = COUNT) {
  let best = Infinity;
  // The engine optimises WebAssembly in the background, which a few short rounds would not wait for.
  for (const end = performance.now() + 2000; performance.now() < end; ) {
    const start = performance.now();
    if (work() !== count) throw new Error("a valid grid did not pass");
    best = Math.min(best, performance.now() - start);
  }
  return (best * 1e6) / count;
}
