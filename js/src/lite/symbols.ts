// What a cell stands for: a symbol, a blank, or neither. The rules are those of Rust's `Alphabet`.

/** A number, one character of a packed string, or a missing value. */
export type Written = number | bigint | string | null | undefined;

export const MAX_ORDER = 32768;
export const BLANK = 0;
/** The code of a cell that is no symbol at any order. Symbols have their rank from 1. */
export const NO_SYMBOL = 65535;

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export class Symbols {
  readonly first: number;
  /** The user has said neither what the symbols are nor that 0 is a blank. */
  readonly isZeroUnstated: boolean;
  readonly #blanks: (number | string)[];

  constructor(first: number | undefined, blanks: readonly string[]) {
    this.first = first ?? 1;
    this.#blanks = blanks.map((text) => (DECIMAL.test(text) ? Number(text) : text));
    this.isZeroUnstated = first === undefined && !this.#blanks.includes(0);
  }

  code(cell: Written, order: number): number {
    if (isMissing(cell)) return BLANK;
    if (typeof cell !== "string") return this.#ofNumber(Number(cell), order);
    if (this.#blanks.includes(cell)) return BLANK;
    // In a packed string `a` is 10. A letter that is too high for the order is shown as a letter.
    const code = this.#ofNumber(Number.parseInt(cell, 36), order);
    return code > order && /[a-z]/i.test(cell) ? NO_SYMBOL : code;
  }

  /** Whether it is a symbol of this order, or a blank. */
  fits(cell: Written, order: number): boolean {
    return this.code(cell, order) <= order;
  }

  /** The symbol that has this code. */
  value(code: number): number {
    return this.first + code - 1;
  }

  #ofNumber(number: number, order: number): number {
    const code = number - this.first + 1;
    if (this.#blanks.includes(number)) return BLANK;
    // Unless other blanks are named, 0 is one wherever it is no symbol.
    if (number === 0 && this.#blanks.length === 0 && (code < 1 || code > order)) return BLANK;
    return Number.isInteger(number) && code >= 1 && code <= MAX_ORDER ? code : NO_SYMBOL;
  }
}

export function isMissing(cell: Written): boolean {
  return cell == null || Number.isNaN(cell) || cell === "." || cell === "_";
}

export function isZero(cell: Written): boolean {
  return cell === 0 || cell === 0n || cell === "0";
}
