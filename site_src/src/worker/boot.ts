/** Starts Pyodide, NumPy and the core, and gives the core its kernels and data files. */
import type { PyodideAPI } from "pyodide";
import { dropWarm, keepUnpacked, keptWarm, unpacked, unpackedOnce } from "./files";
import { OpenPacks } from "./packs";
import { type Runtime, readRuntime, withParts } from "./runtime";
import { APP, internalsOf, restore, writeFiles } from "./snapshot";

export interface Core {
  start(job: number, endpoint: string, request: string, blobs: Blob[]): void;
  advance(job: number): string;
  finish(job: number): void;
  load(name: string): Promise<void>;
  /** Lets packs that could not be fetched be tried again. */
  retry(): void;
  lacksData(): boolean;
}

const SETTLING_MS = 2000;
const KERNEL_STACK_BYTES = 1 << 20;

/** From this device's own snapshot, or else the site's, or the plain way if that fails. */
function startPyodide(runtime: Runtime): Promise<PyodideAPI> {
  const snapshot = keptWarm().then((warm) => warm ?? unpackedOnce(`${runtime.python}/memory.pack`));
  snapshot.catch(() => {});
  return withParts(runtime, async (program, files) => {
    performance.mark("fetched");
    const pyodide = await snapshot
      .then((memory) => restore(program, memory))
      .catch(() => {
        dropWarm()?.catch(() => {});
        return program.load({ indexURL: program.indexURL });
      });
    performance.mark("restored");
    writeFiles(pyodide, APP, files);
    return pyodide;
  });
}

function kernelLoader(pyodide: PyodideAPI) {
  const { memory, _malloc } = internalsOf(pyodide);
  const stackTop = (_malloc(KERNEL_STACK_BYTES) + KERNEL_STACK_BYTES) & ~15;
  const env = {
    __linear_memory: memory,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, stackTop),
    __indirect_function_table: new WebAssembly.Table({ element: "anyfunc", initial: 0 }),
  };
  return (path: string) => {
    const module = new WebAssembly.Module(pyodide.FS.readFile(path) as Uint8Array<ArrayBuffer>);
    return new WebAssembly.Instance(module, { env }).exports.run;
  };
}

/** What `_Blob` of bridge.py wraps. Null means that the file has gone or changed since it was chosen. */
const readable = (blob: Blob) => ({
  size: blob.size,
  read(start: number, end: number): ArrayBuffer | null {
    try {
      return new FileReaderSync().readAsArrayBuffer(blob.slice(start, end));
    } catch {
      return null;
    }
  },
});

export async function boot(): Promise<Core> {
  const runtime = await readRuntime();
  const pyodide = await startPyodide(runtime);
  // Every reader restores the same memory, the state of `random` included.
  pyodide.runPython(`import random, sys; random.seed(); sys.path[:] = dict.fromkeys(["${APP}", *sys.path])`);
  const bridge = pyodide.pyimport("bridge");
  const packs = new OpenPacks(runtime.packs);
  bridge.install(kernelLoader(pyodide), (name: string) =>
    runtime.data[name] ? "unloaded" : packs.find(name),
  );
  performance.mark("imported");
  setTimeout(keepUnpacked, SETTLING_MS);
  Object.assign(self, { pyodide }); // For the console, the tests and the benchmarks.

  return {
    start: (job, endpoint, request, blobs) =>
      bridge.start(job, endpoint, new TextEncoder().encode(request), blobs.map(readable)),
    advance: bridge.advance,
    finish: bridge.finish,
    async load(name) {
      const address = runtime.data[name];
      if (address) writeFiles(pyodide, "/data", { [name]: await unpacked(address) });
      else await packs.open(name);
    },
    retry: () => packs.retry(),
    lacksData: () => packs.hasEverFailed,
  };
}
