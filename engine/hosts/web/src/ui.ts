import { UiElement } from "./element.js";
import { EVENT_KINDS, type EventKind, takeEvents, type UiEvent } from "./events.js";
import { QuoinStats } from "./header.js";
import { compile, download, type Json, Native, QuoinError, type Runtime } from "./native.js";

export type Bytes = ArrayBuffer | ArrayBufferView;
/** A file: its URL, or its contents. */
export type FileSource = string | URL | Blob | Bytes;

export interface Contents {
  name: string;
  referenceSize: [number, number];
  screens: string[];
  locales: string[];
  themes: string[];
  fontGroups: string[];
}

export interface Stats {
  drawCalls: number;
  quads: number;
  /** What the atlas pages take on the GPU. */
  poolBytes: number;
}

type Listener = (event: UiEvent) => void;

async function read(source: FileSource): Promise<ArrayBufferView> {
  if (ArrayBuffer.isView(source)) return source;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
  if (typeof source === "string" || source instanceof URL)
    return new Uint8Array(await (await download(source)).arrayBuffer());
  throw new QuoinError(`expected a file's URL, a Blob or bytes, and got ${String(source)}`);
}

/** Puts a file's name before what is wrong with it. */
function naming<T>(source: FileSource, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const name =
      source instanceof File ? source.name : typeof source === "string" || source instanceof URL ? source : "";
    throw error instanceof QuoinError && name ? new QuoinError(`${String(name)}: ${error.message}`) : error;
  }
}

/** A running bundle: its screens, data and events. It touches no page, so it also runs in a worker. */
export class Ui {
  /** @internal */
  readonly native: Native;
  /** @internal */
  readonly pointer: number;
  /** @internal How often a bundle has been reloaded, added or removed. */
  bundleChanges = 0;
  readonly #listeners = new Map<EventKind, Set<Listener>>();

  /** Answers a script's `game.call(name, ...)`. It must not use this UI, which is waiting for it. */
  onCall: ((name: string, parameters: Json[]) => unknown) | undefined;

  private constructor(native: Native, pointer: number) {
    this.native = native;
    this.pointer = pointer;
    native.check(native.c.quoin_web_answer_calls(pointer));
    native.onCall = (name, parameters) => {
      try {
        const answer = this.onCall?.(name, JSON.parse(parameters) as Json[]);
        return answer instanceof Promise ? null : answer;
      } catch (error) {
        reportError(error);
        return null;
      }
    };
  }

  /** Loads a `.quoin` file. No screen is open yet. */
  static async load(bundle: FileSource, runtime: Runtime = "full"): Promise<Ui> {
    const [native, bytes] = await Promise.all([compile(runtime).then((module) => Native.start(module)), read(bundle)]);
    return new Ui(
      native,
      naming(bundle, () => native.check(native.c.quoin_load(native.array(bytes), bytes.byteLength))),
    );
  }

  /** Calls a function that takes the UI and a file, after some names. */
  async #withFile(source: FileSource, names: string[], call: (...parameters: number[]) => number): Promise<void> {
    const bytes = await read(source);
    const native = this.native;
    const texts = names.map((name) => native.text(name));
    naming(source, () => native.check(call(this.pointer, ...texts, native.array(bytes), bytes.byteLength)));
  }

  /** Calls a function that takes the UI and some names. */
  #withNames<T>(call: (...parameters: number[]) => T, ...names: string[]): T {
    return this.native.check(call(this.pointer, ...names.map((name) => this.native.text(name))));
  }

  #path(path: string): number {
    return this.#withNames(this.native.c.quoin_path, path);
  }

  #element(handle: bigint): UiElement {
    return new UiElement(this.native, this.pointer, handle);
  }

  /** Goes on with a new export, keeping the screens, the data, the focus and scrolling. If it fails, nothing has changed. */
  async reload(bundle: FileSource): Promise<void> {
    await this.#withFile(bundle, [], this.native.c.quoin_reload);
    this.bundleChanges++;
  }

  get contents(): Contents {
    const native = this.native;
    const listed = native.parsed(native.c.quoin_contents(this.pointer)) as Record<string, Json>;
    const { reference_size: referenceSize, font_groups: fontGroups, ...rest } = listed;
    return { ...rest, referenceSize, fontGroups } as Contents;
  }

  /** Shows a screen in place of all that are open. */
  open(screen: string): void {
    this.#withNames(this.native.c.quoin_open, screen);
  }

  /** Shows a screen over those that are open. */
  push(screen: string): void {
    this.#withNames(this.native.c.quoin_push, screen);
  }

  /** Closes the top screen. */
  close(): void {
    this.#withNames(this.native.c.quoin_close);
  }

  /** The name of the top screen, or "". */
  get screen(): string {
    return this.native.string(this.#withNames(this.native.c.quoin_screen));
  }

  get locale(): string {
    return this.native.string(this.#withNames(this.native.c.quoin_locale));
  }

  /** Switches to the bundle's locale that is nearest to a tag such as "de-DE". It throws if none is near. */
  set locale(tag: string) {
    this.#withNames(this.native.c.quoin_set_locale, tag);
  }

  /** Sets the data at a path such as "ship.hull", or a setting such as "@theme". The value goes through `JSON.stringify`. */
  set(path: string, value: unknown): void {
    const native = this.native;
    native.check(
      typeof value === "number"
        ? native.c.quoin_set_number(this.pointer, native.text(path), value)
        : native.c.quoin_set_data(this.pointer, native.text(path), native.json(value)),
    );
  }

  /** A copy of the data at a path, or `undefined` if there is none. */
  get(path: string): Json | undefined {
    const native = this.native;
    const found = native.c.quoin_data(this.pointer, native.text(path));
    if (found !== 0) return native.parsed(found);
    native.release();
    return undefined;
  }

  /** Adds an item to the end of a list in the data. Only its row is made. */
  pushItem(list: string, item: unknown): void {
    this.native.check(this.native.c.quoin_list_push(this.pointer, this.#path(list), this.native.json(item)));
  }

  insertItem(list: string, index: number, item: unknown): void {
    this.native.check(this.native.c.quoin_list_insert(this.pointer, this.#path(list), index, this.native.json(item)));
  }

  removeItem(list: string, index: number): void {
    this.native.check(this.native.c.quoin_list_remove(this.pointer, this.#path(list), index));
  }

  moveItem(list: string, from: number, to: number): void {
    this.native.check(this.native.c.quoin_list_move(this.pointer, this.#path(list), from, to));
  }

  /** Sets one field, such as "health", in each item of a list. */
  setItemNumbers(list: string, field: string, values: Float64Array): void {
    const native = this.native;
    const path = this.#path(list);
    native.check(
      native.c.quoin_list_set_numbers(this.pointer, path, native.text(field), native.array(values), values.length),
    );
  }

  /** The element with a name, on the top screen that has one. */
  find(name: string): UiElement {
    return this.#element(this.#withNames(this.native.c.quoin_find, name));
  }

  /** What a click on a pixel would reach. With `undefined`, that pixel is the game's. */
  hitTest(x: number, y: number): UiElement | undefined {
    const handle = this.native.check(this.native.c.quoin_hit_test(this.pointer, x, y));
    return handle === 0n ? undefined : this.#element(handle);
  }

  get focused(): UiElement | undefined {
    const handle = this.#withNames(this.native.c.quoin_focused);
    return handle === 0n ? undefined : this.#element(handle);
  }

  /** Sets how many pixels at each side lie outside the safe area. */
  setSafeArea(top: number, right: number, bottom: number, left: number): void {
    this.native.check(this.native.c.quoin_set_safe_area(this.pointer, top, right, bottom, left));
  }

  /** Hands a value to each `game.on(event, ...)` of the bundle's scripts, at the next update. */
  send(event: string, value: unknown = null): void {
    this.native.check(this.native.c.quoin_send(this.pointer, this.native.text(event), this.native.json(value)));
  }

  /** Adds a PNG, a JPEG, or an SVG whose name ends in ".svg", under a name that elements and the data can give. */
  addImage(name: string, file: FileSource): Promise<void> {
    return this.#withFile(file, [name], this.native.c.quoin_add_image);
  }

  /** The same from a canvas's pixels. */
  addPixels(name: string, { data, width, height }: ImageData): void {
    const native = this.native;
    native.check(
      native.c.quoin_add_pixels(this.pointer, native.text(name), native.array(data), width, height, 4 * width),
    );
  }

  removeImage(name: string): void {
    this.#withNames(this.native.c.quoin_remove_image, name);
  }

  /** Adds a font to the end of a font group, where it draws the characters that the others lack. */
  addFont(group: string, name: string, file: FileSource): Promise<void> {
    return this.#withFile(file, [group, name], this.native.c.quoin_add_font);
  }

  removeFont(name: string): void {
    this.#withNames(this.native.c.quoin_remove_font, name);
  }

  /** Lays a mod or an expansion over the bundle. */
  async addBundle(name: string, file: FileSource): Promise<void> {
    await this.#withFile(file, [name], this.native.c.quoin_add_bundle);
    this.bundleChanges++;
  }

  removeBundle(name: string): void {
    this.#withNames(this.native.c.quoin_remove_bundle, name);
    this.bundleChanges++;
  }

  /** Loads a screen's images and glyphs over the next updates, a little in each. */
  preload(screen: string): void {
    this.#withNames(this.native.c.quoin_preload_gradually, screen);
  }

  /** A copy of a sound's WAV or Ogg file, or `undefined` if it has none. */
  sound(name: string): ArrayBuffer | undefined {
    const native = this.native;
    const size = native.room(4);
    const start = native.c.quoin_sound(this.pointer, native.text(name), size);
    const file = start === 0 ? undefined : native.bytes.slice(start, start + native.view.getUint32(size, true)).buffer;
    native.release();
    return file;
  }

  /** What is wrong with the open screens, such as a binding to a path that the data lacks. */
  get problems(): string[] {
    return this.native.string(this.#withNames(this.native.c.quoin_problems)).split("\n").filter(Boolean);
  }

  get stats(): Stats {
    const address = this.#withNames(this.native.c.quoin_stats);
    const stats = QuoinStats.read(this.native.view, address);
    return { drawCalls: stats.draw_calls, quads: stats.quads, poolBytes: Number(stats.pool_bytes) };
  }

  /** Whether time would change anything. A game that draws only on demand must go on while this holds. */
  get isAnimating(): boolean {
    return this.#withNames(this.native.c.quoin_is_animating) !== 0;
  }

  /** Listens to one kind of event, until the function that this returns is called. */
  on(kind: EventKind, listener: (event: UiEvent) => void): () => void {
    if (!EVENT_KINDS.includes(kind))
      throw new QuoinError(`there is no event "${kind}"; choose from ${EVENT_KINDS.join(", ")}`);
    const listeners = this.#listeners.get(kind) ?? new Set();
    this.#listeners.set(kind, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** Moves the clock, runs the scripts, lays the screens out for a size in pixels, and calls the listeners. A `View` does this. */
  update(seconds: number, width: number, height: number): void {
    this.native.check(this.native.c.quoin_update(this.pointer, seconds, width, height));
    for (const event of takeEvents(this.native, this.pointer)) {
      const listeners = [...(this.#listeners.get(event.kind) ?? [])];
      if (event.kind === "log" && listeners.length === 0) console.log(event.text);
      for (const listener of listeners) {
        try {
          listener(event);
        } catch (error) {
          reportError(error);
        }
      }
    }
  }
}
