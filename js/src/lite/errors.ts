// The ways in which a call of gridcheck/lite fails.

/** A grid that gets no verdict. It spoils only its own item of a batch. */
export class Flaw {
  constructor(readonly why: string) {}

  /** The same flaw as a whole sentence about `subject`. */
  of(subject: string): Flaw {
    return new Flaw(`${subject} ${this.why}`);
  }
}

/** For an option or an input that only the main module takes. */
export function needsMainModule(what: string): TypeError {
  return new TypeError(`gridcheck/lite ${what}; for more, import the main module, "gridcheck"`);
}

/** WebAssembly throws a string for rules that cannot be right. Any other exception passes. */
export function catching<T>(work: () => T): T | Flaw {
  try {
    return work();
  } catch (why) {
    if (typeof why === "string") return new Flaw(why);
    throw why;
  }
}

/** The value, unless its flaw makes the whole call a wrong one. */
export function orThrow<T>(value: T | Flaw, type = RangeError): T {
  if (value instanceof Flaw) throw new type(value.why);
  return value;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
