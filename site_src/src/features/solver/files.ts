/** Files in and out. A solve crosses to Python in parts, which keeps a phone's memory low. */
import type { SolverFields } from "../../core/api";
import { fromBase64 } from "../../core/bytes";
import { call } from "../../core/python";
import { download } from "../../ui/download";
import type { Fields } from "../../ui/tool";

const PART_BYTES = 3 * 2 ** 19;

export async function saveSolve(name: string, request: SolverFields): Promise<void> {
  const parts: BlobPart[] = [];
  await call("explorer.save", request, {
    onStep: (step) => {
      if ("part" in step) parts.push(fromBase64(step.part));
    },
  });
  download(name, parts);
}

/** The form that a saved solve or a spot file describes. */
export async function openFile(file: File): Promise<Fields> {
  for (let offset = 0; ; offset += PART_BYTES) {
    const part = await base64(file.slice(offset, offset + PART_BYTES));
    const { fields } = await call("explorer.receive", { size: file.size, offset, part });
    if (fields) return fields;
  }
}

function base64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("The browser could not read it."));
    reader.readAsDataURL(blob);
  });
}
