// The mouse, pens and fingers.

import * as C from "./header.js";
import { modifiersOf } from "./keys.js";
import { consume, type Surface } from "./surface.js";

const CURSORS: Record<number, string> = {
  [C.CURSOR_DEFAULT]: "default",
  [C.CURSOR_POINTER]: "pointer",
  [C.CURSOR_TEXT]: "text",
  [C.CURSOR_GRAB]: "grab",
  [C.CURSOR_GRABBING]: "grabbing",
  [C.CURSOR_NOT_ALLOWED]: "not-allowed",
  [C.CURSOR_MOVE]: "move",
  [C.CURSOR_EW_RESIZE]: "ew-resize",
  [C.CURSOR_NS_RESIZE]: "ns-resize",
  [C.CURSOR_CROSSHAIR]: "crosshair",
  [C.CURSOR_HELP]: "help",
  [C.CURSOR_WAIT]: "wait",
};

const TOUCH_PHASES = {
  pointerdown: C.TOUCH_DOWN,
  pointermove: C.TOUCH_MOVED,
  pointerup: C.TOUCH_UP,
  pointercancel: C.TOUCH_CANCELLED,
} as const;

/** A browser sends these after the pointer's own events, and many games listen to them instead. */
const ECHOES = [
  "mousedown",
  "mouseup",
  "click",
  "dblclick",
  "auxclick",
  "contextmenu",
  "touchstart",
  "touchend",
] as const;
/** `PointerEvent.buttons` has a bit for each: the main one, the secondary, the middle, back and forward. */
const BUTTONS = 5;
/** CSS pixels, for a wheel that counts in lines. */
const LINE = 27;

export class Pointers {
  readonly #surface: Surface;
  #buttons = 0;
  /** Whether the UI took the last press or release. */
  #hasTakenPress = false;
  #cursor = C.CURSOR_NONE;
  #gamesCursor = "";

  constructor(surface: Surface) {
    this.#surface = surface;
    const { canvas, ui } = surface;
    for (const [name, phase] of Object.entries(TOUCH_PHASES)) {
      surface.listen(canvas, name as keyof typeof TOUCH_PHASES, (event) => {
        if (event.pointerType === "touch") this.#touch(event, phase);
        else this.#mouse(event);
      });
    }
    surface.listen(canvas, "pointerleave", (event) => {
      if (event.pointerType !== "touch") ui.native.check(ui.native.c.quoin_pointer_left(ui.pointer));
    });
    surface.listen(canvas, "wheel", this.#wheel.bind(this));
    for (const name of ECHOES) {
      surface.listen(canvas, name, (event) => {
        if (this.#hasTakenPress) consume(event);
      });
    }
  }

  /** Whether the mouse is on the UI, and not on the game's own picture. */
  get isOnUi(): boolean {
    return this.#cursor !== C.CURSOR_NONE;
  }

  #pixelOf(event: MouseEvent): [number, number] {
    const [across, down] = this.#surface.ratio;
    return [event.offsetX * across, event.offsetY * down];
  }

  #touch(event: PointerEvent, phase: number): void {
    const { native, pointer } = this.#surface.ui;
    const isTaken = native.answer(
      native.c.quoin_touch(pointer, BigInt(event.pointerId), phase, ...this.#pixelOf(event)),
    );
    if (phase !== C.TOUCH_MOVED) this.#afterPress(event, isTaken);
  }

  #mouse(event: PointerEvent): void {
    const { native, pointer } = this.#surface.ui;
    if (event.type === "pointercancel") {
      this.#buttons = 0;
      native.check(native.c.quoin_interrupt(pointer));
      return;
    }
    // A locked pointer has no place, and is steering the game's camera.
    if (document.pointerLockElement) native.check(native.c.quoin_pointer_left(pointer));
    else native.check(native.c.quoin_pointer_moved(pointer, ...this.#pixelOf(event)));

    // Only the first button has a pointerdown. A drag that began elsewhere on the page has none, and presses nothing.
    const buttons = event.type === "pointerdown" || this.#buttons !== 0 ? event.buttons : 0;
    const changed = buttons ^ this.#buttons;
    this.#buttons = buttons;
    if (changed === 0) return;
    native.check(native.c.quoin_modifiers(pointer, modifiersOf(event)));
    let isTaken = false;
    for (let index = 0; index < BUTTONS; index++) {
      if (!(changed & (1 << index))) continue;
      const isDown = (buttons & (1 << index)) !== 0;
      const result =
        index < 2
          ? native.c.quoin_pointer_button(pointer, index === 1, isDown)
          : native.c.quoin_extra_button(pointer, index + 1, isDown);
      isTaken = native.answer(result) || isTaken;
    }
    // So that a drag goes on outside the canvas, and its release is heard.
    if (event.type === "pointerdown" && event.isTrusted && !document.pointerLockElement) {
      this.#surface.canvas.setPointerCapture(event.pointerId);
    }
    this.#afterPress(event, isTaken);
  }

  #afterPress(event: PointerEvent, isTaken: boolean): void {
    const surface = this.#surface;
    surface.isTouched = event.pointerType === "touch";
    this.#hasTakenPress = isTaken;
    if (isTaken) {
      consume(event);
      if (!surface.holds(surface.activeElement)) surface.canvas.focus({ preventScroll: true });
    }
    surface.flush();
  }

  #wheel(event: WheelEvent): void {
    // That is the browser's zoom, or a pinch.
    if (event.ctrlKey) return;
    const { native, pointer } = this.#surface.ui;
    const [across, down] = this.#surface.ratio;
    const unit = [1, LINE, this.#surface.canvas.clientHeight][event.deltaMode] ?? 1;
    const isTaken = native.answer(
      native.c.quoin_wheel(pointer, event.deltaX * unit * across, event.deltaY * unit * down),
    );
    // A panel keeps the wheel from a game's camera, but should not keep a page from scrolling.
    if (isTaken && (this.#surface.isGame || this.#isOnScroller(event))) consume(event);
  }

  #isOnScroller(event: MouseEvent): boolean {
    const { native, pointer } = this.#surface.ui;
    const out = native.room(C.QuoinScroll.size);
    let element = native.c.quoin_hit_test(pointer, ...this.#pixelOf(event));
    for (; element !== 0n; element = native.c.quoin_element_parent(pointer, element)) {
      const scroll = native.c.quoin_scroll(pointer, element, out) && C.QuoinScroll.read(native.view, out);
      if (scroll && scroll.range_x + scroll.range_y > 0) break;
    }
    native.release();
    return element !== 0n;
  }

  /** Shows the UI's cursor while the mouse is on it, and the game's own again afterwards. */
  followCursor(): void {
    const { native, pointer } = this.#surface.ui;
    this.#show(native.c.quoin_cursor(pointer));
  }

  #show(cursor: number): void {
    const style = this.#surface.canvas.style;
    if (cursor === this.#cursor) return;
    if (!this.isOnUi) this.#gamesCursor = style.cursor;
    this.#cursor = cursor;
    style.cursor = CURSORS[cursor] ?? this.#gamesCursor;
  }

  dispose(): void {
    this.#show(C.CURSOR_NONE);
  }
}
