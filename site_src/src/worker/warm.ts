/**
 * A worker that runs once for each release. It imports the whole core, and keeps that memory for later starts.
 * As a download, such a snapshot would hold the core a second time, and each edit would make a new one.
 */
import { keepUnpacked, keepWarm, unpackedOnce } from "./files";
import { readRuntime, withParts } from "./runtime";
import { snapshotAfter } from "./snapshot";

async function warm(): Promise<void> {
  const runtime = await readRuntime();
  const snapshot = await withParts(runtime, async (program, files) => {
    const base = await unpackedOnce(`${runtime.python}/memory.pack`);
    return snapshotAfter(program, files, "import bridge; bridge.import_all()", base);
  });
  await keepUnpacked();
  await keepWarm(snapshot);
}

// Without it, a start only takes longer.
warm().catch(console.warn).finally(close);
