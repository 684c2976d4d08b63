import { XzReadableStream } from "xz-decompress";
import type { Bytes } from "./archives";

/** The decoder serves one stream at a time, so each is downloaded whole before it takes its turn. */
export async function decompressed(response: Response): Promise<Bytes> {
  const stream = new XzReadableStream(new Blob([await response.arrayBuffer()]).stream());
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
