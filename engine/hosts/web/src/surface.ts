// What the parts of a view share: the canvas, the layer of hidden elements over it, and their listeners.

import type { Rect } from "./native.js";
import type { Ui } from "./ui.js";

export class Surface {
  readonly ui: Ui;
  readonly canvas: HTMLCanvasElement;
  /** It lies over the canvas, unseen, with what screen readers and input methods need. */
  readonly layer = document.createElement("div");
  /**
   * Updates the UI at once. Browsers allow the clipboard and the on-screen keyboard only while they are handling the
   * player's input, so that cannot wait for the next frame.
   */
  readonly flush: () => void;
  /** The pixels that the UI was last laid out for. */
  width = 0;
  height = 0;
  /** Whether the last press came from a finger. */
  isTouched = false;
  /** Whether it is a game's, and so has the keys while nothing on the page has the focus, and every turn of the wheel. */
  readonly isGame: boolean;
  readonly #listening = new AbortController();

  constructor(ui: Ui, canvas: HTMLCanvasElement, isGame: boolean, flush: () => void) {
    this.ui = ui;
    this.canvas = canvas;
    this.flush = flush;
    this.isGame = isGame;
    this.layer.style.cssText =
      "position:absolute;left:0;top:0;margin:0;overflow:clip;opacity:0;pointer-events:none;contain:strict";
    if (!canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
    if (!canvas.hasAttribute("aria-label")) canvas.ariaLabel = ui.contents.name;
    // Otherwise the browser takes every drag of a finger for its own scrolling. A page may have chosen that.
    if (["", "auto"].includes(getComputedStyle(canvas).touchAction)) canvas.style.touchAction = "none";
  }

  /** Hears an event before the page's own listeners do, until the view is disposed of. */
  listen<Name extends keyof HTMLElementEventMap>(
    target: HTMLElement | Window,
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ): void {
    target.addEventListener(name, listener as EventListener, {
      capture: true,
      passive: false,
      signal: this.#listening.signal,
    });
  }

  holds(target: EventTarget | null): boolean {
    return target === this.canvas || (target instanceof Node && this.layer.contains(target));
  }

  /** The canvas may be in a shadow tree. */
  get activeElement(): Element | null {
    return (this.canvas.getRootNode() as Partial<DocumentOrShadowRoot>).activeElement ?? null;
  }

  get hasFocus(): boolean {
    return this.holds(this.activeElement) || (this.isGame && document.activeElement === document.body);
  }

  get isInSight(): boolean {
    const { top, bottom, left, right } = this.canvas.getBoundingClientRect();
    return bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
  }

  /** The UI's pixels in one of CSS's. */
  get ratio(): [number, number] {
    return [this.width / (this.canvas.clientWidth || 1), this.height / (this.canvas.clientHeight || 1)];
  }

  /** Keeps the layer on the canvas, wherever the page has put that. */
  alignLayer(): void {
    const { canvas, layer } = this;
    if (layer.parentNode !== canvas.parentNode) canvas.after(layer);
    const wanted = canvas.getBoundingClientRect();
    const present = layer.getBoundingClientRect();
    const moved = (side: "left" | "top", border: number): string =>
      `${String(parseFloat(layer.style[side]) + wanted[side] + border - present[side])}px`;
    Object.assign(layer.style, {
      left: moved("left", canvas.clientLeft),
      top: moved("top", canvas.clientTop),
      width: `${String(canvas.clientWidth)}px`,
      height: `${String(canvas.clientHeight)}px`,
    });
  }

  dispose(): void {
    this.#listening.abort();
    this.layer.remove();
  }
}

/** Places a hidden element on a rectangle of the UI's pixels. */
export function place(element: HTMLElement, { x, y, width, height }: Rect, [across, down]: [number, number]): void {
  const pixels = (length: number): string => `${length.toFixed(1)}px`;
  Object.assign(element.style, {
    left: pixels(x / across),
    top: pixels(y / down),
    width: pixels(Math.max(width / across, 1)),
    height: pixels(Math.max(height / down, 1)),
  });
}

/** Keeps an event that the UI has taken from the browser and from the page's own listeners. */
export function consume(event: Event): void {
  if (event.cancelable) event.preventDefault();
  event.stopImmediatePropagation();
}

export function pageScrolls(): boolean {
  return document.documentElement.scrollHeight > innerHeight;
}
