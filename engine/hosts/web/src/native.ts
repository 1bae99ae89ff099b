// One instance of the WebAssembly runtime: its C functions, its memory, and the strings that pass between the two.

import { type Functions, QuoinRect } from "./header.js";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** In the canvas's own pixels, from its top left corner. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/**
 * Which build runs a bundle. `"small"` has no Lua, SVG or word dictionaries. A URL or a module is one of those two files,
 * served from a place of your own.
 */
export type Runtime = "full" | "small" | URL | WebAssembly.Module;

/** What Quoin throws. Its message names the cause. */
export class QuoinError extends Error {
  override name = "QuoinError";
}

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  quoin_web_allocate: (size: number) => number;
  quoin_web_free: (bytes: number, size: number) => void;
  quoin_web_start: () => void;
  quoin_web_answer_calls: (ui: number) => number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const modules = new Map<string, Promise<WebAssembly.Module>>();

/** @internal */
export async function download(url: string | URL): Promise<Response> {
  const response = await fetch(url).catch((cause: unknown) => {
    throw new QuoinError(`${String(url)}: cannot be fetched; does its server allow this page to read it?`, { cause });
  });
  if (!response.ok) throw new QuoinError(`${String(url)}: the server answered ${String(response.status)}`);
  // Many development servers answer any unknown path with the site's first page.
  if (response.headers.get("content-type")?.startsWith("text/html")) {
    throw new QuoinError(`${String(url)}: the server sent a web page; is the URL right?`);
  }
  return response;
}

/** @internal */
export function compile(runtime: Runtime): Promise<WebAssembly.Module> {
  // Bundlers find the two files by these expressions, so each is spelled out.
  if (runtime === "full") return compileFrom(new URL("./quoin.wasm", import.meta.url));
  if (runtime === "small") return compileFrom(new URL("./quoin-small.wasm", import.meta.url));
  if (runtime instanceof URL) return compileFrom(runtime);
  if (runtime instanceof WebAssembly.Module) return Promise.resolve(runtime);
  throw new QuoinError('a runtime is "full", "small", a URL or a WebAssembly.Module');
}

function compileFrom(runtime: URL): Promise<WebAssembly.Module> {
  let module = modules.get(runtime.href);
  if (!module) {
    module = WebAssembly.compileStreaming(download(runtime));
    modules.set(runtime.href, module);
    module.catch(() => modules.delete(runtime.href));
  }
  return module;
}

/** @internal */
export class Native {
  /** Answers a script's call, whose parameters are JSON. */
  onCall: (name: string, parameters: string) => unknown = () => null;
  #exports!: Exports;
  /** Why the functions cannot be called now. */
  #refusal: string | undefined;
  /** The address and size of each argument of the call that is being made. */
  readonly #arguments: [number, number][] = [];
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);

  static async start(module: WebAssembly.Module): Promise<Native> {
    const native = new Native();
    const instance = await WebAssembly.instantiate(module, native.#imports(module));
    native.#exports = instance.exports as unknown as Exports;
    native.c.quoin_web_start();
    return native;
  }

  #imports(module: WebAssembly.Module): WebAssembly.Imports {
    // Lua's C library asks for a whole system, though the sandbox lets scripts reach none of it but the clock. The zip
    // crate asks for wasm-bindgen's functions, which only encrypting calls. Each of those fails.
    const BAD_FILE = 8;
    const system: WebAssembly.ModuleImports = {};
    const imports: WebAssembly.Imports = { wasi_snapshot_preview1: system };
    for (const wanted of WebAssembly.Module.imports(module)) {
      (imports[wanted.module] ??= {})[wanted.name] = () => BAD_FILE;
    }
    system.clock_time_get = (_clock: number, _precision: bigint, out: number) => {
      this.view.setBigUint64(out, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    };
    system.environ_sizes_get = (count: number, size: number) => {
      for (const out of [count, size]) this.view.setUint32(out, 0, true);
      return 0;
    };
    imports.quoin = {
      answer_call: (name: number, parameters: number) => {
        this.#refusal = "the UI cannot be used while it waits for onCall's answer; do that in queueMicrotask";
        const answer = this.onCall(this.string(name), this.string(parameters));
        this.#refusal = undefined;
        try {
          return this.json(answer);
        } catch (error) {
          // Nothing may be thrown through the script that is waiting.
          reportError(error);
          return 0;
        }
      },
      note_panic: (message: number) => {
        this.#refusal = `Quoin has a bug, and this UI has to be loaded again: ${this.string(message)}`;
        throw new QuoinError(this.#refusal);
      },
    };
    return imports;
  }

  /** The C functions. Pass each result to {@link check}, {@link answer} or {@link string}. */
  get c(): Exports {
    if (this.#refusal !== undefined) throw new QuoinError(this.#refusal);
    return this.#exports;
  }

  /** All of the memory. It lasts until the next call, which may grow that. */
  get bytes(): Uint8Array<ArrayBuffer> {
    this.#followGrowth();
    return this.#bytes;
  }

  get view(): DataView {
    this.#followGrowth();
    return this.#view;
  }

  /** Growing the memory empties each view of the old one. */
  #followGrowth(): void {
    if (this.#bytes.length > 0) return;
    this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    this.#view = new DataView(this.#bytes.buffer);
  }

  /** Makes room for an argument of the next call. */
  room(size: number): number {
    const address = this.c.quoin_web_allocate(size);
    if (address === 0) throw new QuoinError(`there is no room for ${String(size)} more bytes`);
    this.#arguments.push([address, size]);
    return address;
  }

  /** Copies an argument of the next call into the memory. */
  array(values: ArrayBufferView): number {
    const address = this.room(values.byteLength);
    this.bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), address);
    return address;
  }

  /** The same for a string. A zero would end it early. */
  text(text: string): number {
    if (typeof text !== "string") throw new QuoinError(`expected a string, and got ${String(text)}`);
    return this.array(encoder.encode(text.replaceAll("\0", "\ufffd") + "\0"));
  }

  /** The same for a value. */
  json(value: unknown): number {
    // An array turns whatever has no JSON into null.
    return this.text(JSON.stringify([value]).slice(1, -1));
  }

  /** Frees the arguments of the call that has just been made, and throws if that failed. */
  check<T>(result: T): T {
    const { quoin_failed, quoin_error } = this.c;
    this.release();
    if (quoin_failed()) throw new QuoinError(this.string(quoin_error()));
    return result;
  }

  /** The same for a call that answers yes or no. */
  answer(result: number): boolean {
    return this.check(result) !== 0;
  }

  /** Only frees them, for a call whose failure is an answer. */
  release(): void {
    for (const [address, size] of this.#arguments.splice(0)) this.c.quoin_web_free(address, size);
  }

  string(address: number): string {
    return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  /** The JSON that a call has returned. */
  parsed(result: number): Json {
    return JSON.parse(this.string(this.check(result))) as Json;
  }

  /** Makes a call that writes a struct, and reads that unless the call returned false. */
  written<T>(struct: Struct<T>, call: (out: number) => number): T | undefined {
    const out = this.room(struct.size);
    return this.check(call(out) ? struct.read(this.view, out) : undefined);
  }

  rect(call: (out: number) => number): Rect | undefined {
    return this.written(QuoinRect, call);
  }

  structs<T>(struct: Struct<T>, first: number, count: number): T[] {
    const view = this.view;
    return Array.from({ length: count }, (_, index) => struct.read(view, first + index * struct.size));
  }

  /** Makes every later call fail. */
  stop(): void {
    this.#refusal = "this UI has been disposed of";
  }
}

interface Struct<T> {
  size: number;
  read: (view: DataView, at: number) => T;
}
