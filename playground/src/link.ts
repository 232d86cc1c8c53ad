// A link that holds a map. It does so after the `#`, which a browser sends to no server.

import { type Source, isSource } from "./history.ts";

const PREFIX = "#map=";
/** A short link could otherwise unpack into more than the page can hold. */
const MOST_BYTES = 32 << 20;

export async function linkTo(source: Source): Promise<string> {
  const stream = new Blob([JSON.stringify(source)]).stream();
  const packed = await new Response(stream.pipeThrough(new CompressionStream("deflate"))).bytes();
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_"), location.href).href;
}

/** The map that a link's `hash` holds, or null if it is not that kind of link. */
export async function linkedSource(hash: string): Promise<Source | null> {
  if (!hash.startsWith(PREFIX)) return null;
  let room = MOST_BYTES;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((room -= chunk.length) < 0) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const text = atob(hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(text, (letter) => letter.charCodeAt(0))]).stream();
    const stream = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    const source: unknown = await new Response(stream).json();
    if (isSource(source)) return source;
  } catch {
    // Whichever step failed, the reader can only be told what follows.
  }
  const fault = room < 0 ? `holds over ${MOST_BYTES >> 20} MiB` : "is damaged, or was cut short";
  throw new Error(`this link's map ${fault}`);
}
