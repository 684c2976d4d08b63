// Starts Python, imports NumPy and the standard modules that the core uses, and saves its memory.
// It is bundled first, and reads numpy.bin and writes memory.bin in the folder:
// node snapshot.mjs PYODIDE_FOLDER
import crypto from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { filesIn } from "../src/worker/archives";
import { APP, compileLibraries, snapshotAfter } from "../src/worker/snapshot";

const MODULES = `base64, collections.abc, contextlib, csv, dataclasses, datetime, functools, hashlib, json,
  numbers, numpy, pathlib, pickle, platform, random, re, statistics, sysconfig, typing, unicodedata, zipfile`;

// With the clocks stopped and no randomness, and without this machine's paths, the same sources give the same site.
process.argv[1] = "python";
Date.now = () => 0;
performance.now = () => 0;
crypto.randomFillSync = (view) => view.fill(1);
globalThis.crypto.getRandomValues = (view) => view.fill(1);

const [folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const { default: create } = await import(pathToFileURL(join(folder, "pyodide.asm.mjs")).href);
const numpy = filesIn(readFileSync(join(folder, "numpy.bin")));
const program = { indexURL: folder, load: loadPyodide, create, libraries: await compileLibraries(numpy) };
const code = `import sys; sys.path.insert(0, "${APP}"); import ${MODULES.replace("\n", "")}`;
const snapshot = await snapshotAfter(program, numpy, code);
writeFileSync(join(folder, "memory.bin"), new Uint8Array(await snapshot.arrayBuffer()));
