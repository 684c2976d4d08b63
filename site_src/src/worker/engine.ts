/** What Python needs of the browser's WebAssembly, and where Pyodide must not be left alone with it. */

/** A module whose one function has a local of type v128. */
const SIMD_MODULE = Uint8Array.from(
  "\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0\x0a\x06\x01\x04\x01\x01\x7b\x0b",
  (byte) => byte.charCodeAt(0),
);
const WASM_TYPE = "application/wasm";
/** The exports of Pyodide's two small modules that use wasm-GC. */
const GC_EXPORTS = /trampoline_call|JsvError_Check/;
const LARGEST_GC_MODULE = 4096;
const FIRST_SAFARI_WITH_SOUND_GC = 26;

/** Written in by the build, from pocketnash/site/browsers.py. */
declare const BROWSER_REQUIREMENT: string;

export function requireWebAssembly(): void {
  if (typeof WebAssembly === "undefined")
    throw new Error(
      "WebAssembly is switched off. Lockdown Mode and strict security settings do that: exempt this site",
    );
  if (!WebAssembly.validate(SIMD_MODULE))
    throw new Error(`this browser or processor lacks WebAssembly SIMD. ${BROWSER_REQUIREMENT}`);
}

/**
 * Safari 18 accepts wasm-GC, and then crashes the tab on it (WebKit bug 293113). Every browser on iOS has
 * Safari's engine. A worker cannot tell an iPad from a Mac, so Macs count too.
 */
function crashesOnGc(agent: string): boolean {
  const versions = [...agent.matchAll(/(?:Version\/|(?:iPhone|CPU) OS )(\d+)/g)].map((match) =>
    Number(match[1]),
  );
  return agent.includes("AppleWebKit/605") && Math.max(...versions) < FIRST_SAFARI_WITH_SOUND_GC;
}

/**
 * Pyodide does without wasm-GC where its modules do not compile, and since 314.0.8 that is its only test.
 * Call this before importing it.
 */
export function withholdUnsoundGc(): void {
  if (!crashesOnGc(navigator.userAgent)) return;
  const { compile, Module } = WebAssembly;
  const vetted = <Code extends AllowSharedBufferSource>(code: Code) => {
    if (code.byteLength <= LARGEST_GC_MODULE && GC_EXPORTS.test(new TextDecoder().decode(code)))
      throw new WebAssembly.CompileError("wasm-GC is withheld");
    return code;
  };
  WebAssembly.compile = async (code) => compile(vetted(code));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [code]) => new Module(vetted(code)) });
}

/**
 * Compiles Pyodide's program while its other parts load, for Pyodide to find when it asks. Pyodide only logs a
 * failure to compile itself, and then waits for ever, so `fail` is told.
 *
 * Browsers refuse a file that the host sent under another type, and the offline copy would keep that type
 * even once the host was mended. A response with the right one is left alone: its compiled code is cached.
 */
export function compileAhead(source: Promise<Response>, fail: (error: Error) => Promise<never>): void {
  const explain = (error: unknown) => {
    console.error(error);
    const cause =
      error instanceof WebAssembly.CompileError
        ? `its program arrived damaged, or this browser is too old. ${BROWSER_REQUIREMENT}`
        : error instanceof RangeError
          ? "there is too little memory. Close other tabs"
          : "its program could not be loaded";
    return fail(new Error(cause));
  };
  const compiled = source.then((response) => {
    const isTyped = response.headers.get("Content-Type") === WASM_TYPE;
    const typed = isTyped
      ? response
      : new Response(response.body, { headers: { "Content-Type": WASM_TYPE } });
    return WebAssembly.compileStreaming(typed).catch(explain);
  });
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(explain) };
  };
}
