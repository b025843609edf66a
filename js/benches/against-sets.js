// Times gridcheck beside the usual check with a Set for each row and column. Run `npm run bench`.

import { cpus } from "node:os";
import { checkBatch, isValid } from "gridcheck";
import * as lite from "gridcheck/lite";
import { COUNT, sudoku, time } from "./timing.js";

function withSets(grid, hasBoxes) {
  const order = grid.length;
  for (let line = 0; line < order; line++) {
    const [row, column] = [new Set(), new Set()];
    for (let at = 0; at < order; at++) {
      const cell = grid[line][at];
      if (cell < 1 || cell > order) return false;
      row.add(cell);
      column.add(grid[at][line]);
    }
    if (row.size !== order || column.size !== order) return false;
  }
  for (let box = 0; hasBoxes && box < 9; box++) {
    const seen = new Set();
    for (let at = 0; at < 9; at++) {
      seen.add(grid[box - (box % 3) + Math.floor(at / 3)][(box % 3) * 3 + (at % 3)]);
    }
    if (seen.size !== 9) return false;
  }
  return true;
}

const grids = Array.from({ length: COUNT }, (_, seed) => sudoku(seed));
const cells = Uint8Array.from(grids.flat(2));
const each = (check) => () => grids.reduce((passed, grid) => passed + check(grid), 0);
const all = (batch, options) => () => checkBatch(batch, options).reduce((sum, one) => sum + one, 0);
const latin = time(each((grid) => withSets(grid, false)));
const boxes = time(each((grid) => withSets(grid, true)));
const rows = [
  ["isValid, nested 9x9", latin, each((grid) => isValid(grid))],
  ["isValid, nested 9x9, sudoku", boxes, each((grid) => isValid(grid, { sudoku: true }))],
  ["checkBatch, nested 9x9, sudoku", boxes, all(grids, { sudoku: true })],
  ["checkBatch, Uint8Array, sudoku", boxes, all(cells, { sudoku: true, order: 9 })],
  [
    "lite: isValid, nested 9x9, sudoku",
    boxes,
    each((grid) => lite.isValid(grid, { sudoku: true })),
  ],
];

console.log(`${cpus()[0]?.model}, Node.js ${process.version}`);
for (const [name, peer, work] of rows) {
  const own = time(work);
  const lead = (peer / own).toFixed(1);
  console.log(
    `${name}: ${own.toFixed(0)} ns, ${lead} times as fast as Sets (${peer.toFixed(0)} ns)`,
  );
}
