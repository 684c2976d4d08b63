/** The import that is running or has just ended. It goes on while the player is on other pages. */
import type { ImportBatch, SkippedHand, Tournament } from "../../core/api";
import { call } from "../../core/python";
import { asImport } from "../../store/unfinished";
import { analysis } from "./analysis";
import { passOnPrizes } from "./prizes";
import { addHands } from "./store";
import { eventKey, joinSummaries } from "./summaries";

export interface NamedFile {
  name: string;
  blob: Blob;
}

export interface ImportReport {
  phase: "working" | "done" | "stopped" | "failed";
  progress: number;
  added: number;
  duplicates: number;
  skipped: SkippedHand[];
  /** Tournaments' summaries: those read, and those of them that were new or told more. */
  summaries: { read: number; added: number };
  /** The key of the last hand that was read, new or not. */
  last?: string;
  error?: string;
}

class Importer extends EventTarget {
  /** A change fires "change". */
  report?: ImportReport;

  #job?: AbortController;

  get busy(): boolean {
    return this.report?.phase === "working";
  }

  /** Hands are stored a batch at a time, each batch whole or not at all. */
  run(files: NamedFile[]): Promise<ImportReport> {
    return asImport("hands", () => this.#run(files));
  }

  async #run(files: NamedFile[]): Promise<ImportReport> {
    const report: ImportReport = {
      phase: "working",
      progress: 0,
      added: 0,
      duplicates: 0,
      skipped: [],
      summaries: { read: 0, added: 0 },
    };
    const [found, events]: [Tournament[], Set<string>] = [[], new Set()];
    const job = new AbortController();
    [this.report, this.#job] = [report, job];
    this.#tell();
    let saving = Promise.resolve();
    const fail = (error: Error) => {
      if (!job.signal.aborted) report.error = error.message;
      job.abort();
    };
    const onStep = (step: ImportBatch) => {
      found.push(...step.tournaments);
      for (const { row } of step.hands) if (row.event) events.add(eventKey(row));
      saving = saving.then(() => (job.signal.aborted ? undefined : this.#save(step, report))).catch(fail);
      return saving;
    };
    const request = { files: files.map(({ name }) => ({ name })) };
    const blobs = files.map(({ blob }) => blob);
    await call("hands.stream", request, { blobs, onStep, signal: job.signal }).catch(fail);
    await saving;
    const note = (error: Error) => {
      report.error ??= error.message;
    };
    // The player's own prizes come before a summary's.
    const inherited = await passOnPrizes(events).catch(note);
    const joined = await joinSummaries(found, events).catch(note);
    report.summaries = { read: new Set(found.map(({ key }) => key)).size, added: joined?.added ?? 0 };
    report.phase = report.error ? "failed" : report.progress < 1 ? "stopped" : "done";
    if (report.added || inherited || joined?.priced) analysis.wake();
    this.#tell();
    return report;
  }

  stop(): void {
    this.#job?.abort();
  }

  dismiss(): void {
    if (!this.busy) this.report = undefined;
    this.#tell();
  }

  async #save({ progress, hands: found, skipped }: ImportBatch, report: ImportReport): Promise<void> {
    const added = found.length && (await addHands(found));
    report.progress = progress;
    report.last = found.at(-1)?.key ?? report.last;
    report.added += added;
    report.duplicates += found.length - added;
    report.skipped.push(...skipped);
    this.#tell();
  }

  #tell(): void {
    this.dispatchEvent(new Event("change"));
  }
}

export const importer = new Importer();

export const pasted = (text: string, name = "Pasted text"): NamedFile[] => [{ name, blob: new Blob([text]) }];

export const chosenFiles = (files: Iterable<File>): NamedFile[] =>
  [...files].map((blob) => ({ name: blob.webkitRelativePath || blob.name, blob }));

/** Call it during the drop event, after which the browser withdraws the items. */
export async function droppedFiles(transfer: DataTransfer): Promise<NamedFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosenFiles(transfer.files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((take, fail) => (entry as FileSystemFileEntry).file(take, fail));
    return [{ name: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  let files: NamedFile[] = [];
  for (;;) {
    // A folder is listed a hundred entries at a time.
    const entries = await new Promise<FileSystemEntry[]>((take, fail) => reader.readEntries(take, fail));
    if (!entries.length) return files;
    files = files.concat(...(await Promise.all(entries.map(filesUnder))));
  }
}
