// Starts Python, imports the standard modules that the core and NumPy use, and saves its memory as
// memory.pack. NumPy itself cannot be in it: a snapshot holds no shared library.
// node snapshot.mjs PYODIDE_FOLDER
import crypto from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

const MODULES = `base64, collections.abc, contextlib, csv, dataclasses, datetime, functools, hashlib, json,
  numbers, pathlib, pickle, platform, random, re, statistics, sysconfig, typing, unicodedata, zipfile`;

// With the clocks stopped and no randomness, and without this machine's paths, the same sources give the same site.
process.argv[1] = "python";
Date.now = () => 0;
performance.now = () => 0;
crypto.randomFillSync = (view) => view.fill(1);
globalThis.crypto.getRandomValues = (view) => view.fill(1);

const [folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: folder, _makeSnapshot: true, env: { PYTHONHASHSEED: "0" } });
pyodide.runPython(`import ${MODULES.replace("\n", "")}`);
// A newer Node makes a trampoline for calls to C that an older browser lacks. The worker puts in its own.
const { HEAP32, __PyRuntime, __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET } = pyodide._module;
HEAP32[(__PyRuntime + HEAP32[__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4] = 0;
writeFileSync(join(folder, "memory.pack"), gzipSync(pyodide.makeMemorySnapshot(), { level: 9 }));
