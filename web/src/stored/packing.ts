// JSON as the letters of a link: gzipped, then in base64url. Gzip's checksum shows any damage, so
// a link that was cut short cannot lose a rule.

const MOST_LETTERS = 100_000;
const MOST_UNPACKED_BYTES = 8 << 20;

export function damaged(why: string): Error {
  return new Error(`This link is damaged: ${why}`);
}

export async function pack(value: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(value)]);
  const tooLong = new Error("This text is too long for a link. Send it as a file instead.");
  if (json.size > MOST_UNPACKED_BYTES) throw tooLong;
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (letters.length > MOST_LETTERS) throw tooLong;
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(letters: string): Promise<unknown> {
  const json = await gunzip(letters).catch(() => {
    throw damaged("it was cut short or changed on its way.");
  });
  if (json === null) throw damaged("it unpacks to more than 8 MiB.");
  try {
    return JSON.parse(json);
  } catch {
    throw damaged("it holds no grid.");
  }
}

/** Null if it is too long. */
async function gunzip(letters: string): Promise<string | null> {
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
