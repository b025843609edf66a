// What is being checked: the input and the command's flags. It is all that a link has to hold.

/** Flags without their dashes. A switch has the empty value. */
export type Flags = Readonly<Record<string, string>>;

export interface Work {
  readonly input: string | File;
  readonly flags: Flags;
  /** The map of jigsaw regions, which counts while the flag `regions-file` is set. */
  readonly map: string;
}

export function without(flags: Flags, names: readonly string[]): Flags {
  return Object.fromEntries(Object.entries(flags).filter(([name]) => !names.includes(name)));
}

/** The flags as the command takes them. */
export function toArguments(flags: Flags): string[] {
  return Object.entries(flags).flatMap(([name, value]) => {
    const values = name === "blank" ? value.split(" ").filter(Boolean) : [value];
    return values.flatMap((each) => {
      if (each === "") return [`--${name}`];
      return /^-./.test(each) ? [`--${name}=${each}`] : [`--${name}`, each];
    });
  });
}
