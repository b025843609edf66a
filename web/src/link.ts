// A link holds the work after its `#`, which a browser sends to no one.
//
// Version 1 is `v1.` and then gzipped JSON in base64url. Gzip's checksum shows any damage, so a
// link that was cut short cannot lose a rule. Later releases must go on reading it.

import { isOffered } from "./choices";
import type { Flags, Work } from "./work";

const VERSION = 1;
const MOST_LETTERS = 100_000;
const MOST_UNPACKED_BYTES = 8 << 20;

/** The part after the `#`. Throws if the text is too long for a link. */
export async function toFragment(text: string, { flags, map }: Work): Promise<string> {
  const json = new Blob([JSON.stringify({ text, flags, map: "regions-file" in flags ? map : "" })]);
  const tooLong = new Error("This text is too long for a link. Send it as a file instead.");
  if (json.size > MOST_UNPACKED_BYTES) throw tooLong;
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (letters.length > MOST_LETTERS) throw tooLong;
  return `v${VERSION}.${letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Throws an error that says what is wrong with the link. */
export async function fromFragment(fragment: string): Promise<Work> {
  const [, version, letters] = /^v(\d+)\.(.*)$/s.exec(fragment) ?? [];
  if (letters === undefined) throw damaged("it does not start with a version, such as #v1.");
  if (Number(version) !== VERSION) {
    throw new Error(
      `This link has format version ${Number(version)}, and this page reads version ${VERSION}.`,
    );
  }
  const json = await unpack(letters).catch(() => {
    throw damaged("it was cut short or changed on its way.");
  });
  if (json === null) throw damaged("it unpacks to more than 8 MiB.");
  const { text, flags, map } = parse(json);
  if (typeof text !== "string" || typeof map !== "string" || typeof flags !== "object" || !flags) {
    throw damaged("it holds no grid.");
  }
  for (const [flag, value] of Object.entries(flags)) {
    if (typeof value !== "string" || !isOffered(flag, value)) {
      throw damaged(`it asks for a rule that this page lacks: ${`${flag} ${value}`.slice(0, 40)}`);
    }
  }
  return { input: text, flags: flags as Flags, map };
}

/** Null if it is too long. */
async function unpack(letters: string): Promise<string | null> {
  const binary = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= MOST_UNPACKED_BYTES; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(pieces).text();
    pieces.push(value);
    size += value.length;
  }
  return null;
}

function parse(json: string): Record<string, unknown> {
  try {
    return JSON.parse(json) ?? {};
  } catch {
    return {};
  }
}

function damaged(why: string): Error {
  return new Error(`This link is damaged: ${why}`);
}
