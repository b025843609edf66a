// Unpacks the main module. It is deflated, so that its script is a third as long.

import { inflateSync } from "fflate";

/** `size` is the length of the result. */
export function unpack(base64: string, size: number): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return inflateSync(bytes, { out: new Uint8Array(size) });
}
