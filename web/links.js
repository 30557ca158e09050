// Links to a position, a battle or a conquest. All is in the address's fragment, which no server sees.
// The format is in `docs/playing/browser.md`.

/** The game's limit on any file. */
const MAX_MEGABYTES = 32;
const DAMAGED = "it is damaged, and may have been cut short";

/**
 * @param {{file: string | null, seed: string | null, conquest: string | null}} link
 * @returns {Promise<string>} The fragment.
 */
export async function writeLink({ file, seed, conquest }) {
  const fields = Object.entries({ conquest, seed, file: file && (await pack(file)) });
  return fields.flatMap(([name, value]) => (value ? [`${name}=${value}`] : [])).join("&");
}

/** @param {string} fragment */
export async function readLink(fragment) {
  const fields = new URLSearchParams(fragment);
  const file = fields.get("file");
  return { file: file === null ? null : await unpack(file), seed: fields.get("seed"), conquest: fields.get("conquest") };
}

/** @param {string} text */
async function pack(text) {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} base64 */
async function unpack(base64) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, out) {
      size += chunk.length;
      if (size > MAX_MEGABYTES << 20) out.error();
      else out.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return new Uint8Array(await new Response(text).arrayBuffer());
  } catch {
    throw new Error(size > MAX_MEGABYTES << 20 ? `it is larger than the limit of ${MAX_MEGABYTES} MB` : DAMAGED);
  }
}
