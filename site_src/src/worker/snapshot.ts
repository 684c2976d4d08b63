/**
 * Saves a started Python's memory, and restores it, which is much quicker than starting and importing.
 *
 * The memory points into NumPy's shared libraries and into the table of functions, which are not in it. So the
 * libraries are always linked before any C has run, when the same order gives the same addresses.
 *
 * None of this is public API: Pyodide is pinned, and the tests use all of it.
 */
import type { loadPyodide, PyodideAPI, PyodideConfig } from "pyodide";
import { type Bytes, type Files, filesIn, joined } from "./archives";

interface Internals {
  memory: WebAssembly.Memory;
  wasmTable: WebAssembly.Table;
  HEAP32: Int32Array;
  HEAPU8: Bytes;
  __PyRuntime: number;
  __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: number;
  _malloc(bytes: number): number;
  growMemory(bytes: number): void;
  newDSO(path: string, handle: undefined, exports: object): { global: boolean };
  loadWebAssemblyModule(code: WebAssembly.Module, flags: object, path: string, scope: object): object;
}

type Library = [path: string, code: WebAssembly.Module];

export interface Program {
  indexURL: string;
  load: typeof loadPyodide;
  create: NonNullable<PyodideConfig["createPyodideModule"]>;
  libraries: Library[];
}

export const APP = "/app";
/** Where the libraries' part of the table starts. How much of it Pyodide fills depends on the browser. */
const FIRST_LIBRARY_SLOT = 1 << 14;
/** A snapshot leaves out so many unchanged bytes on end: the programs' constants, the stack and unused heap. */
const LONG_STRETCH = 1 << 16;

export const internalsOf = (pyodide: PyodideAPI) => (pyodide as unknown as { _module: Internals })._module;

/** Where Python keeps the function through which it calls C, as an index into `HEAP32`. */
const trampolineAt = (module: Internals) =>
  (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;

export function writeFiles({ FS }: PyodideAPI, root: string, files: Files): void {
  const folders = new Set<string>();
  for (const [name, content] of Object.entries(files)) {
    const path = `${root}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, content, { canOwn: true });
  }
}

export const compileLibraries = (files: Files): Promise<Library[]> =>
  Promise.all(
    Object.entries(files)
      .filter(([name]) => name.endsWith(".so"))
      .map(async ([name, code]): Promise<Library> => [`${APP}/${name}`, await WebAssembly.compile(code)]),
  );

/** Python's own `dlopen` then finds them loaded. */
function link(module: Internals, libraries: Library[]): void {
  module.wasmTable.grow(FIRST_LIBRARY_SLOT - module.wasmTable.length);
  for (const [path, code] of libraries)
    module.newDSO(path, undefined, module.loadWebAssemblyModule(code, {}, path, {})).global = false;
}

function fillMemory(module: Internals, stretches: Files): void {
  // This browser's own must stay. Without one, each call from Python to C takes a detour through JavaScript.
  const trampoline = module.HEAP32[trampolineAt(module)];
  for (const [address, content] of Object.entries(stretches)) {
    const end = Number(address) + content.length;
    if (end > module.HEAPU8.length) module.growMemory(end);
    module.HEAPU8.set(content, Number(address));
  }
  module.HEAP32[trampolineAt(module)] = trampoline;
}

/** A snapshot is an archive of Pyodide's `header`, and of stretches of memory named by their addresses. */
async function start(
  { indexURL, load, create, libraries }: Program,
  snapshot: Bytes | undefined,
  config: PyodideConfig = {},
  onLinked = (_: Internals) => {},
): Promise<PyodideAPI> {
  const { header, ...stretches }: Files = snapshot ? filesIn(snapshot) : {};
  return load({
    ...config,
    indexURL,
    _loadSnapshot: snapshot && header.slice(),
    createPyodideModule: (settings) =>
      new Promise((resolve, reject) => {
        let module: Internals;
        const preRun = (unstarted: object) => {
          module = unstarted as Internals;
          // Thrown from here, an error would leave Pyodide waiting for ever.
          try {
            link(module, libraries);
            onLinked(module);
          } catch (error) {
            reject(error);
          }
        };
        create({ ...settings, preRun: [preRun, ...settings.preRun] })
          .then((created) => {
            fillMemory(module, stretches);
            resolve(created);
          })
          .catch(reject);
      }),
  });
}

export const restore = (program: Program, snapshot: Bytes) => start(program, snapshot);

function changedStretches(before: Bytes, after: Bytes): Files {
  const spans: [from: number, end: number][] = [[0, 0]];
  for (let at = 0, last = spans[0]; at < after.length; at++) {
    if (after[at] === (at < before.length ? before[at] : 0)) continue;
    if (at - last[1] >= LONG_STRETCH) last = spans[spans.push([at, at]) - 1];
    last[1] = at + 1;
  }
  return Object.fromEntries(spans.map(([from, end]) => [from, after.subarray(from, end)]));
}

/** The snapshot after `code` has run with these files under `APP`, in a new Python or in that of `base`. */
export async function snapshotAfter(program: Program, files: Files, code: string, base?: Bytes) {
  let [unstarted, slots] = [new Uint8Array(), 0];
  const pyodide = await start(
    program,
    base,
    { _makeSnapshot: true, env: { PYTHONHASHSEED: "0" } },
    (linked) => {
      [unstarted, slots] = [linked.HEAPU8.slice(), linked.wasmTable.length];
    },
  );
  const module = internalsOf(pyodide);
  writeFiles(pyodide, APP, files);
  // `dlopen` would copy each file into the memory, although it is loaded.
  for (const [path] of program.libraries) pyodide.FS.truncate(path, 0);
  pyodide.runPython(code);
  for (let slot = slots; slot < module.wasmTable.length; slot++)
    if (module.wasmTable.get(slot)) throw new Error("An import added a function, which no snapshot holds.");
  // Only a newer Node makes one, and the site must not depend on which Node built it.
  module.HEAP32[trampolineAt(module)] = 0;
  const header = pyodide.makeMemorySnapshot().subarray(0, -module.HEAPU8.length) as Bytes;
  return joined({ header, ...changedStretches(unstarted, module.HEAPU8) });
}
