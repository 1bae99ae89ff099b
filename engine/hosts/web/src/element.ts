import { QuoinScroll } from "./header.js";
import type { Json, Native, Rect } from "./native.js";

/** C's SIZE_MAX. */
const AFTER_THE_LAST = 0xffffffff;

/** A handle to one element. Once that has gone, `exists` is false and all else throws. */
export class UiElement {
  readonly #native: Native;
  readonly #ui: number;
  /** Two handles to one element have the same. */
  readonly handle: bigint;

  /** @internal */
  constructor(native: Native, ui: number, handle: bigint) {
    this.#native = native;
    this.#ui = ui;
    this.handle = handle;
  }

  #other(result: bigint): UiElement {
    return new UiElement(this.#native, this.#ui, this.#native.check(result));
  }

  get exists(): boolean {
    return this.#native.c.quoin_element_exists(this.#ui, this.handle) !== 0;
  }

  get name(): string {
    const native = this.#native;
    return native.string(native.check(native.c.quoin_element_name(this.#ui, this.handle)));
  }

  /** What it said at the last update, in the present locale. */
  get shownText(): string {
    const native = this.#native;
    return native.string(native.check(native.c.quoin_element_shown_text(this.#ui, this.handle)));
  }

  /** Where it lay at the last update. */
  get bounds(): Rect {
    const native = this.#native;
    return native.rect((out) => native.c.quoin_element_bounds(this.#ui, this.handle, out)) as Rect;
  }

  /** A property, such as "layout.gap" or "value". */
  get(property: string): Json {
    const native = this.#native;
    return native.parsed(native.c.quoin_element_get(this.#ui, this.handle, native.text(property)));
  }

  set(property: string, value: unknown): void {
    const native = this.#native;
    const path = native.text(property);
    native.check(
      typeof value === "number"
        ? native.c.quoin_element_set_number(this.#ui, this.handle, path, value)
        : native.c.quoin_element_set(this.#ui, this.handle, path, native.json(value)),
    );
  }

  /** Moves, scales and turns it, in the design's lengths and in degrees. That causes no layout. */
  setTransform(x: number, y: number, scale = 1, degrees = 0): void {
    this.#native.check(this.#native.c.quoin_element_set_transform(this.#ui, this.handle, x, y, scale, degrees));
  }

  /** Shows or hides it, with any entrance or exit that it has. */
  show(isVisible = true): void {
    this.#native.check(this.#native.c.quoin_element_show(this.#ui, this.handle, isVisible));
  }

  /** Starts an animation that it, or an element around it, holds. */
  play(animation: string): void {
    const native = this.#native;
    native.check(native.c.quoin_element_play(this.#ui, this.handle, native.text(animation)));
  }

  stop(animation: string): void {
    const native = this.#native;
    native.check(native.c.quoin_element_stop(this.#ui, this.handle, native.text(animation)));
  }

  /** Gives the focus to it, or to the first control inside it. */
  focus(): void {
    this.#native.check(this.#native.c.quoin_element_focus(this.#ui, this.handle));
  }

  /** Presses a control, as a click would. */
  click(): void {
    this.#native.check(this.#native.c.quoin_element_click(this.#ui, this.handle));
  }

  /** Has an emitter of particles give off its burst. */
  burst(): void {
    this.#native.check(this.#native.c.quoin_burst(this.#ui, this.handle));
  }

  /** Shows the rest of each text in it that is still being typed out, and returns whether there was any. */
  skipTyping(): boolean {
    return this.#native.answer(this.#native.c.quoin_skip_typing(this.#ui, this.handle));
  }

  /** The element with a name inside this one. */
  find(name: string): UiElement {
    return this.#other(this.#native.c.quoin_find_in(this.#ui, this.handle, this.#native.text(name)));
  }

  /** Adds a child, written as in a screen's file, before the one at `index` or else after the last. */
  add(element: unknown, index = AFTER_THE_LAST): UiElement {
    return this.#other(this.#native.c.quoin_element_add(this.#ui, this.handle, index, this.#native.json(element)));
  }

  remove(): void {
    this.#native.check(this.#native.c.quoin_element_remove(this.#ui, this.handle));
  }

  /** The row of one of a list's items. */
  row(index: number): UiElement {
    return this.#other(this.#native.c.quoin_row(this.#ui, this.handle, index));
  }

  /** Scrolls a list no further than it takes to show an item. */
  showItem(index: number): void {
    this.#native.check(this.#native.c.quoin_show_item(this.#ui, this.handle, index));
  }

  /** How far a list or a scroll area was scrolled at the last update, and how far it can go. */
  get scroll(): { x: number; y: number; rangeX: number; rangeY: number } {
    const native = this.#native;
    const scroll = native.written(QuoinScroll, (out) => native.c.quoin_scroll(this.#ui, this.handle, out));
    const { x, y, range_x: rangeX, range_y: rangeY } = scroll as QuoinScroll;
    return { x, y, rangeX, rangeY };
  }

  /** `Infinity` is the end. */
  scrollTo(x: number, y: number): void {
    this.#native.check(this.#native.c.quoin_set_scroll(this.#ui, this.handle, x, y));
  }

  /** Puts each of a list's rows on a pixel, as for nameplates: x and y for each item in turn. NaN hides one. */
  setRowPoints(points: Float32Array): void {
    const native = this.#native;
    native.check(native.c.quoin_set_row_points(this.#ui, this.handle, native.array(points), points.length / 2));
  }

  /** Puts this element on a pixel, as its `follow` says. NaN hides it. */
  setPoint(x: number, y: number): void {
    const native = this.#native;
    const elements = native.array(BigUint64Array.of(this.handle));
    native.check(native.c.quoin_set_points(this.#ui, elements, native.array(Float32Array.of(x, y)), 1));
  }
}
