/** Fetches the parts that Python is made of. */
import type { Packs } from "../core/packs";
import { type Files, filesIn } from "./archives";
import { compileAhead, requireWebAssembly, withholdUnsoundGc } from "./engine";
import { download, imported, root, unpackedOnce } from "./files";
import { compileLibraries, type Program } from "./snapshot";

/** Written by pocketnash/site/assets.py. */
export interface Runtime {
  python: string;
  core: string;
  data: Record<string, string>;
  packs: Packs;
}

export async function readRuntime(): Promise<Runtime> {
  requireWebAssembly();
  withholdUnsoundGc();
  return (await download(new URL("runtime.json", import.meta.url))).json();
}

/** `use` gets Pyodide, not yet started, and the files of NumPy and the core. */
export function withParts<Result>(
  runtime: Runtime,
  use: (program: Program, files: Files) => Promise<Result>,
): Promise<Result> {
  const indexURL = new URL(`${runtime.python}/`, root).href;
  return new Promise((resolve, reject) => {
    // Pyodide fetches its own files, only logs a failure to load them, and then waits for ever.
    const fail = (error: Error) => {
      reject(error);
      return new Promise<never>(() => {});
    };
    const library = unpackedOnce(`${runtime.python}/stdlib.pack`).catch(fail);
    const program = `${indexURL}pyodide.asm.wasm`;
    compileAhead(download(new URL(program)).catch(fail), fail);
    self.fetch = async (url) => {
      if (String(url) === program) return new Response();
      if (String(url).endsWith("/python_stdlib.zip")) return new Response(await library);
      return download(new URL(String(url))).catch(fail);
    };
    const numpy = unpackedOnce(`${runtime.python}/numpy.pack`).then(filesIn);
    Promise.all([
      imported(`${indexURL}pyodide.mjs`),
      imported(`${indexURL}pyodide.asm.mjs`),
      numpy.then(compileLibraries),
      numpy,
      unpackedOnce(runtime.core).then(filesIn),
    ])
      .then(([{ loadPyodide: load }, { default: create }, libraries, numpy, core]) =>
        use({ indexURL, load, create, libraries }, { ...numpy, ...core }),
      )
      .then(resolve, reject);
  });
}
