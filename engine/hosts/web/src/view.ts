import { Gamepads } from "./gamepads.js";
import { Keys } from "./keys.js";
import { QuoinError, type Runtime } from "./native.js";
import { OwnCanvas } from "./own-canvas.js";
import { Pointers } from "./pointers.js";
import { Renderer } from "./renderer.js";
import { ScreenReader } from "./screen-reader.js";
import { Sounds } from "./sounds.js";
import { pageScrolls, Surface } from "./surface.js";
import { Typing } from "./typing.js";
import { type FileSource, Ui } from "./ui.js";

export interface Options {
  /** The screen to open. With none, call `ui.open`. */
  screen?: string;
  /** At first it is the bundle's default. */
  locale?: string;
  /** The default is `"full"`. */
  runtime?: Runtime;
}

export interface AttachOptions extends Options {
  /**
   * Whether the context's state is put back after each call. The default is true. Reading that state takes a while, so
   * an engine that can forget its own cache, as three.js does in `resetState`, is quicker without.
   */
  restoresState?: boolean;
}

/** A tab that was hidden comes back where it was, and not this much later. */
const LONGEST_STEP = 0.25;

async function load(bundle: FileSource | Ui, { screen, locale, runtime }: Options): Promise<Ui> {
  const ui = bundle instanceof Ui ? bundle : await Ui.load(bundle, runtime);
  if (locale !== undefined) ui.locale = locale;
  if (screen !== undefined) ui.open(screen);
  return ui;
}

/** Plays a bundle on a canvas of its own, which CSS sizes. It draws at the screen's density, whenever something changes. */
export async function mount(
  canvas: HTMLCanvasElement | null,
  bundle: FileSource | Ui,
  options: Options = {},
): Promise<View> {
  if (!(canvas instanceof HTMLCanvasElement))
    throw new QuoinError(`mount needs a canvas element, and got ${String(canvas)}`);
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  if (!gl) throw new QuoinError("the canvas has no WebGL2: this browser lacks it, or the canvas has another context");
  return new View(await load(bundle, options), gl, { ownsCanvas: true, restoresState: false });
}

/** Puts a bundle over a game's own picture. In each frame, call `view.update(seconds)`, and after the scene `view.draw()`. */
export async function attach(
  gl: WebGL2RenderingContext | WebGLRenderingContext | null,
  bundle: FileSource | Ui,
  options: AttachOptions = {},
): Promise<View> {
  if (!(gl instanceof WebGL2RenderingContext)) throw new QuoinError("attach needs a WebGL2 context");
  return new View(await load(bundle, options), gl, { ownsCanvas: false, restoresState: options.restoresState ?? true });
}

/**
 * A UI on a canvas, with its input, sounds and screen readers. A press, a key or a turn of the wheel that the UI takes
 * never reaches the page's listeners.
 */
export class View {
  readonly ui: Ui;
  readonly renderer: Renderer;
  readonly #gl: WebGL2RenderingContext;
  readonly #surface: Surface;
  readonly #pointers: Pointers;
  readonly #typing: Typing;
  readonly #gamepads: Gamepads;
  readonly #screenReader: ScreenReader;
  readonly #sounds: Sounds;
  readonly #ownCanvas: OwnCanvas | undefined;
  #focused = 0n;
  #isUpdating = false;
  #isDisposed = false;

  /** @internal */
  constructor(
    ui: Ui,
    gl: WebGL2RenderingContext,
    { ownsCanvas, restoresState }: { ownsCanvas: boolean; restoresState: boolean },
  ) {
    const canvas = gl.canvas;
    if (!(canvas instanceof HTMLCanvasElement)) {
      throw new QuoinError("an OffscreenCanvas gets no input; draw on it with Ui and Renderer");
    }
    this.ui = ui;
    this.#gl = gl;
    this.renderer = new Renderer(gl, ui, restoresState);
    const surface = new Surface(ui, canvas, !ownsCanvas, () => {
      this.#step(0, true);
    });
    this.#surface = surface;
    this.#pointers = new Pointers(surface);
    this.#typing = new Typing(surface);
    new Keys(surface, () => this.#typing.field !== undefined);
    this.#gamepads = new Gamepads(surface);
    this.#screenReader = new ScreenReader(surface, this.#typing);
    this.#sounds = new Sounds(ui);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) ui.set("@reduced_motion", true);
    // On a page that scrolls, the keys are the page's until the player turns to the canvas.
    if (document.activeElement === document.body && !pageScrolls())
      canvas.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    this.#ownCanvas = ownsCanvas ? new OwnCanvas(canvas, this.#ownFrame.bind(this)) : undefined;
  }

  /** That of the bundle's sounds, from 0 to 1. At 0 a game can play them itself, on each `sound` event. */
  get volume(): number {
    return this.#sounds.volume;
  }

  set volume(volume: number) {
    this.#sounds.volume = volume;
  }

  /** Whether the mouse is on the UI. Its moves always reach the page. */
  get hasPointer(): boolean {
    return this.#pointers.isOnUi;
  }

  /** Whether the UI took the press of a gamepad's button that is down, by its index in the standard mapping. */
  tookButton(index: number): boolean {
    return this.#gamepads.takenButtons.has(index);
  }

  /** Whether it took the last move of a gamepad's stick. */
  tookStick(stick: "left" | "right"): boolean {
    return this.#gamepads.takenSticks[stick === "left" ? 0 : 1];
  }

  /** Reads the gamepads, moves the clock, lays the UI out for the canvas's pixels, and calls the listeners. */
  update(seconds: number): void {
    this.#gamepads.poll();
    this.#step(seconds, false);
  }

  /** Draws over what the bound framebuffer holds, and leaves the context's state as it was. */
  draw(): void {
    if (!this.#isDisposed) this.renderer.draw();
  }

  #ownFrame(seconds: number): void {
    const wasCleared = this.#ownCanvas?.resize();
    this.update(Math.min(seconds, LONGEST_STEP));
    if (!wasCleared && !this.renderer.hasChanged) return;
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
    this.draw();
  }

  #step(seconds: number, isAfterInput: boolean): void {
    // Moving the page's focus from in here sends events, which ask for an update too.
    if (this.#isUpdating || this.#isDisposed) return;
    this.#isUpdating = true;
    try {
      const surface = this.#surface;
      // A lost context has no drawing buffer.
      surface.width = this.#gl.drawingBufferWidth || surface.canvas.width;
      surface.height = this.#gl.drawingBufferHeight || surface.canvas.height;
      this.ui.update(seconds, surface.width, surface.height);
      this.#followUi(isAfterInput);
    } finally {
      this.#isUpdating = false;
    }
  }

  #followUi(isAfterInput: boolean): void {
    // A listener may have done that.
    if (this.#isDisposed) return;
    const surface = this.#surface;
    const focused = this.ui.native.c.quoin_focused(this.ui.pointer);
    const hasFocusMoved = focused !== this.#focused;
    this.#focused = focused;
    this.renderer.prepare();
    this.#pointers.followCursor();
    this.#typing.follow();
    this.#screenReader.follow(isAfterInput || hasFocusMoved);

    // The page's focus follows the UI's. Otherwise it stays where a screen reader or the Tab key has put it.
    const active = surface.activeElement;
    const wanted = this.#typing.field ? this.#typing.input : this.#screenReader.nodeOf(focused);
    const mustMove = hasFocusMoved || this.#typing.field !== undefined || isAfterInput;
    if (mustMove && wanted && wanted !== active && surface.hasFocus) wanted.focus({ preventScroll: true });
  }

  /** Stops it, and frees what it holds in the page and in the context. The UI cannot be used afterwards. */
  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    for (const part of [this.#ownCanvas, this.#pointers, this.#surface, this.#sounds, this.renderer]) part?.dispose();
    this.ui.native.stop();
  }
}
