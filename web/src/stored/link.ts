// A link holds one input and all its settings after the `#`, which a browser sends to no one.

import * as v from "valibot";
import type { Doc, Source } from "../model/document";
import { REPEAT_KEYS, Settings, without } from "../model/settings";
import { fromVersion1 } from "./link-v1";
import { damaged, pack, unpack } from "./packing";
import { BoardSource, TextSource } from "./schema";

/** Version 3 adds the settings for repeats. */
const VERSION = 3;

const Link = v.strictObject({
  source: v.variant("type", [BoardSource, TextSource]),
  settings: Settings,
});

/** The part after the `#`. Throws if a link cannot hold the source. */
export async function toFragment(source: Source, applied: Settings): Promise<string> {
  if (source.type === "file" || source.type === "missing") {
    throw new Error("A link cannot hold this file. Send the file itself, with the command for it.");
  }
  const settings = applied.kind === "jigsaw" ? applied : without(applied, ["regions"]);
  // A link has the lowest version that holds it, so that an older page can open it too.
  const version = REPEAT_KEYS.some((key) => key in settings) ? VERSION : 2;
  return `v${version}.${await pack({ source: { ...source, name: undefined }, settings })}`;
}

/** Throws an error that says what is wrong with the link. */
export async function fromFragment(fragment: string): Promise<Doc> {
  const [, digits, letters] = /^v(\d+)\.(.*)$/s.exec(fragment) ?? [];
  if (letters === undefined) throw damaged("it does not start with a version, such as #v2.");
  const version = Number(digits);
  if (version < 1 || version > VERSION) {
    throw new Error(
      `This link has format version ${version}, and this page reads versions 1 to ${VERSION}.`,
    );
  }
  const value = await unpack(letters);
  const link = v.safeParse(Link, version === 1 ? fromVersion1(value) : value);
  if (!link.success) throw damaged("it holds no grid, or a rule that this page lacks.");
  return { ...link.output, kept: [], isExact: true };
}
