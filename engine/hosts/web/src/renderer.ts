import { Painter, type Pass, readPasses } from "./gl-passes.js";
import { reset, save, type Work } from "./gl-state.js";
import { QuoinFrame } from "./header.js";
import type { Ui } from "./ui.js";

/** Draws one UI into a WebGL2 context, and leaves the context's state as it found it. It outlives a lost context. */
export class Renderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #ui: Ui;
  readonly #restoresState: boolean;
  /** Their GLSL, for compiling them again after a lost context. */
  readonly #materials = new Map<string, string>();
  readonly #listening = new AbortController();
  #painter: Painter | undefined;
  #passes: Pass[] = [];
  #seconds = 0;
  #hasEverything = false;
  #hasChanged = true;

  /** With `restoresState` false it is quicker, and leaves the context's state changed. */
  constructor(gl: WebGL2RenderingContext, ui: Ui, restoresState = true) {
    this.#gl = gl;
    this.#ui = ui;
    this.#restoresState = restoresState;
    const forget = (event: Event): void => {
      // Otherwise the browser never restores it.
      event.preventDefault();
      this.#painter = undefined;
    };
    gl.canvas.addEventListener("webglcontextlost", forget, { signal: this.#listening.signal });
    ui.native.check(ui.native.c.quoin_set_tables(ui.pointer, true));
    // Before the first update, so that compressed images are never decoded.
    this.#borrow("upload", () => undefined);
  }

  /** Does nothing while the context is lost. */
  #borrow(work: Work, steps: (painter: Painter) => void): void {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const restore = this.#restoresState ? save(gl, work) : undefined;
    try {
      reset(gl, work);
      steps((this.#painter ??= this.#newPainter()));
    } finally {
      restore?.();
    }
  }

  #newPainter(): Painter {
    const { native, pointer } = this.#ui;
    const drawsBc7 = this.#gl.getExtension("EXT_texture_compression_bptc") !== null;
    native.check(native.c.quoin_set_bc7(pointer, drawsBc7));
    const painter = new Painter(this.#gl, native, drawsBc7);
    for (const [name, glsl] of this.#materials) painter.addMaterial(name, glsl);
    this.#hasEverything = false;
    return painter;
  }

  /** Gives a material its GLSL, which defines `vec4 material_v1(Surface surface)`. It throws the compiler's message. */
  addMaterial(name: string, glsl: string): void {
    this.#borrow("upload", (painter) => {
      painter.addMaterial(name, glsl);
    });
    this.#materials.set(name, glsl);
    this.#hasChanged = true;
  }

  /** Fills a slot with a texture, premultiplied and with its top row first, or empties it. A lost context empties all. */
  setTexture(slot: string, texture: WebGLTexture | null): void {
    if (!this.#painter) this.#borrow("upload", () => undefined);
    if (texture) this.#painter?.slots.set(slot, texture);
    else this.#painter?.slots.delete(slot);
    this.#hasChanged = true;
  }

  /** Uploads what the last update changed. If an update is passed over, the next upload is of everything. */
  prepare(): void {
    if (!this.#painter) this.#borrow("upload", () => undefined);
    if (!this.#painter || this.#gl.isContextLost()) return;
    const { native, pointer } = this.#ui;
    const address = native.check(native.c.quoin_frame(pointer, !this.#hasEverything));
    const frame = QuoinFrame.read(native.view, address);
    this.#hasEverything = true;
    this.#seconds = frame.seconds;
    if (!frame.is_changed) return;
    this.#passes = readPasses(native, frame);
    this.#hasChanged = true;
    this.#borrow("upload", (painter) => {
      painter.tables.follow(frame);
    });
  }

  /** Whether the picture may differ from the one that was last drawn. */
  get hasChanged(): boolean {
    const isLive = (pass: Pass): boolean =>
      pass.batches.some(
        ({ slot, material }) => this.#painter?.slots.has(slot ?? "") || this.#materials.has(material ?? ""),
      );
    return this.#hasChanged || !this.#painter || this.#passes.some(isLive);
  }

  /** Draws over what the bound framebuffer holds, from its bottom left corner, at the size of the last update. */
  draw(): void {
    this.prepare();
    this.#borrow("draw", (painter) => {
      painter.draw(this.#passes, this.#seconds, this.hasChanged);
      this.#hasChanged = false;
    });
  }

  /** Deletes all that it has made in the context. */
  dispose(): void {
    this.#listening.abort();
    this.#painter?.dispose();
    this.#painter = undefined;
  }
}
