// Unpacks the small module. Inflating it would take longer than all the rest of its first call,
// and base64 would make it a third larger after gzip. So each byte is written on its own.
//
// The bytes 0 to 87 are the characters `#` to `z`. A `{` before one adds 88 to it, and a `|` 176.

const FIRST = "#".charCodeAt(0);
const DIGITS = 88;

/** `size` is the length of the result. */
export function unpack(text: string, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  for (let at = 0, next = 0; at < size; at++) {
    const digit = text.charCodeAt(next++) - FIRST;
    const high = digit - DIGITS + 1;
    bytes[at] = high > 0 ? high * DIGITS + text.charCodeAt(next++) - FIRST : digit;
  }
  return bytes;
}
