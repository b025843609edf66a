// Checks of the arguments that both modules take.

import type { TypedArray } from "./types.js";

const NO_LIMIT = 2 ** 32 - 1;

export function expectOptions(options: unknown): void {
  if (typeof options !== "object" || options === null || Symbol.iterator in options) {
    throw new TypeError("the options must be an object, such as { sudoku: true }");
  }
}

/** The options in a form where `for…in` sees all, since it misses the getters of a class. */
export function enumerable(options: object): object {
  if (options.constructor === Object) return options;
  let owner: object | null = Object.getPrototypeOf(options);
  const getters: PropertyDescriptorMap = {};
  // The last prototype is Object's own, whose `__proto__` is no option.
  for (; owner && Object.getPrototypeOf(owner); owner = Object.getPrototypeOf(owner)) {
    for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (get) getters[name] = { value: Reflect.get(options, name), enumerable: true };
    }
  }
  return Object.create(options, getters);
}

export function asLimit(limit: number): number {
  if (!(Number.isInteger(limit) || limit === Infinity) || limit < 1) {
    throw new TypeError("limit must be a whole number from 1");
  }
  return limit;
}

/** The most violations to return, as a number that WebAssembly takes. */
export function mostViolations(limit: number | undefined): number {
  return Math.min(asLimit(limit ?? NO_LIMIT), NO_LIMIT);
}

/** How many grids there are in an array of grids, or in one typed array of all their cells. */
export function countGrids(batch: unknown, order: number | undefined, name: string): number {
  if (Array.isArray(batch)) return batch.length;
  if (!ArrayBuffer.isView(batch) || batch instanceof DataView) {
    throw new TypeError(`${name} must be an array of grids; put a single grid in [ ]`);
  }
  if (order === undefined) {
    throw new RangeError(`${name} is one typed array; give order to cut it into grids`);
  }
  const { length } = batch as TypedArray;
  if (length % order ** 2 !== 0) {
    throw new RangeError(
      `${name} has ${length} cells, which do not make whole grids of order ${order}`,
    );
  }
  return length / order ** 2;
}

/** One item for each grid of a batch. */
export function items(batch: unknown, order: number | undefined, name = "the batch"): unknown[] {
  const length = countGrids(batch, order, name);
  if (Array.isArray(batch)) return batch;
  const [cells, area] = [batch as Uint8Array, (order ?? 1) ** 2];
  return Array.from({ length }, (_, at) => cells.subarray(at * area, (at + 1) * area));
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
