// Keeps a canvas's pixels those of the screen, and calls for a frame at each of the screen's.

export class OwnCanvas {
  readonly #canvas: HTMLCanvasElement;
  readonly #observer: ResizeObserver;
  /** Its size in CSS pixels, and in the screen's where the browser tells that. */
  #box: { css: [number, number]; device?: [number, number] };
  #request = 0;

  constructor(canvas: HTMLCanvasElement, frame: (seconds: number) => void) {
    this.#canvas = canvas;
    // A canvas with no size in CSS takes that of its pixels, and so would grow with each frame on a dense screen.
    if (!canvas.style.containIntrinsicSize) {
      canvas.style.contain = "size";
      canvas.style.containIntrinsicSize = `${String(canvas.width)}px ${String(canvas.height)}px`;
      if (getComputedStyle(canvas).aspectRatio.startsWith("auto")) {
        canvas.style.aspectRatio = `${String(canvas.width)} / ${String(canvas.height)}`;
      }
    }
    this.#box = { css: [canvas.clientWidth, canvas.clientHeight] };
    this.#observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      // Safari lacks this one.
      const device = (entry as Partial<ResizeObserverEntry>).devicePixelContentBoxSize?.[0];
      this.#box = {
        css: [entry.contentRect.width, entry.contentRect.height],
        device: device && [device.inlineSize, device.blockSize],
      };
      // Before the page is painted, so that no stretched picture is seen.
      frame(0);
    });
    this.#observer.observe(canvas);
    let last: number | undefined;
    const tick = (now: number): void => {
      frame((now - (last ?? now)) / 1000);
      last = now;
      // After the frame, so that a UI that has failed reports that once. A listener may have stopped it.
      if (this.#request !== 0) this.#request = requestAnimationFrame(tick);
    };
    this.#request = requestAnimationFrame(tick);
  }

  /** Returns whether that changed the canvas, which clears it. */
  resize(): boolean {
    const canvas = this.#canvas;
    const side = (axis: 0 | 1): number => {
      const scaled = this.#box.css[axis] * devicePixelRatio;
      // The browser's own count knows how the edges were rounded. It is stale after a move to another screen.
      const exact = this.#box.device?.[axis];
      return Math.max(exact !== undefined && Math.abs(exact - scaled) <= 1 ? exact : Math.round(scaled), 1);
    };
    if (canvas.width === side(0) && canvas.height === side(1)) return false;
    canvas.width = side(0);
    canvas.height = side(1);
    return true;
  }

  dispose(): void {
    this.#observer.disconnect();
    cancelAnimationFrame(this.#request);
    this.#request = 0;
  }
}
