// Typed text, input methods, the on-screen keyboard and the clipboard. A browser gives these only to a real field, so a
// hidden one follows the UI's caret.

import type { UiElement } from "./element.js";
import { KEY_BACKSPACE, KEY_DELETE, KEY_ENTER } from "./header.js";
import { consume, place, type Surface } from "./surface.js";

/** On-screen keyboards report these edits with no key. */
const KEYS_OF_EDITS: Record<string, number> = {
  deleteContentBackward: KEY_BACKSPACE,
  deleteContentForward: KEY_DELETE,
  insertLineBreak: KEY_ENTER,
  insertParagraph: KEY_ENTER,
};

export class Typing {
  readonly input = document.createElement("input");
  /** The UI's field that takes text now. */
  field: UiElement | undefined;
  readonly #surface: Surface;
  #isComposing = false;
  /** Where the caret and the canvas were when the hidden field was last placed. */
  #placedFor = "";
  /** What is on its way to the clipboard. A paste can overtake it. */
  #copying: string | undefined;

  constructor(surface: Surface) {
    this.#surface = surface;
    const input = this.input;
    // iOS zooms in on a field whose text is under 16 pixels.
    input.style.cssText = "position:absolute;margin:0;padding:0;border:0;min-width:0;font-size:16px";
    Object.assign(input, { hidden: true, tabIndex: -1, autocomplete: "off", autocapitalize: "off", spellcheck: false });
    surface.layer.append(input);

    surface.listen(input, "beforeinput", this.#edit.bind(this));
    surface.listen(input, "compositionstart", () => (this.#isComposing = true));
    surface.listen(input, "compositionupdate", (event) => {
      this.#compose(event.data);
      surface.flush();
    });
    surface.listen(input, "compositionend", (event) => {
      if (!this.#isComposing) return;
      this.#compose("");
      this.#isComposing = false;
      input.value = "";
      this.#type(event.data);
    });
    surface.listen(input, "paste", (event) => {
      consume(event);
      this.#type(this.#copying ?? event.clipboardData?.getData("text/plain") ?? "");
    });
    surface.ui.on("copy", (event) => {
      this.#copy(event.text).catch(reportError);
    });
    // A field that already has the focus gets its keyboard back only if it takes the focus anew.
    surface.ui.on("keyboard_wanted", () => {
      if (surface.activeElement === input) surface.canvas.focus({ preventScroll: true });
    });
  }

  async #copy(text: string): Promise<void> {
    this.#copying = text;
    try {
      await navigator.clipboard.writeText(text);
    } finally {
      if (this.#copying === text) this.#copying = undefined;
    }
  }

  #type(text: string): void {
    const { native, pointer } = this.#surface.ui;
    if (text) native.check(native.c.quoin_text(pointer, native.text(text)));
    this.#surface.flush();
  }

  #compose(text: string): void {
    const { native, pointer } = this.#surface.ui;
    if (this.#isComposing) native.check(native.c.quoin_compose(pointer, native.text(text), new Blob([text]).size));
  }

  #edit(event: InputEvent): void {
    if (event.isComposing || event.inputType.includes("Composition")) return;
    consume(event);
    const { native, pointer } = this.#surface.ui;
    const key = KEYS_OF_EDITS[event.inputType];
    if (key) for (const isDown of [true, false]) native.check(native.c.quoin_key(pointer, key, 0, isDown));
    this.#type(event.inputType.startsWith("insert") ? (event.data ?? "") : "");
  }

  /** After an update. */
  follow(): void {
    const surface = this.#surface;
    const { native, pointer } = surface.ui;
    const caret = native.rect((out) => native.c.quoin_caret(pointer, out));
    const field = caret && surface.ui.focused;
    if (field?.handle !== this.field?.handle) this.#enter(field);
    const placedFor = caret ? JSON.stringify([caret, surface.width, surface.height]) : "";
    if (caret && placedFor !== this.#placedFor) {
      surface.alignLayer();
      place(this.input, caret, surface.ratio);
    }
    this.#placedFor = placedFor;
  }

  #enter(field: UiElement | undefined): void {
    const { input } = this;
    // The old field has kept what was being composed. Taking the focus away makes the input method drop it too.
    const mustLeave = this.#isComposing || !field;
    this.#isComposing = false;
    this.field = field;
    if (mustLeave && this.#surface.activeElement === input) this.#surface.canvas.focus({ preventScroll: true });
    input.hidden = !field;
    input.value = "";
    input.type = field?.get("widget.password") === true ? "password" : "text";
    input.inputMode = field?.get("widget.number") === true ? "decimal" : "text";
  }

  /** Tells screen readers what the UI's field is called, and what it holds. */
  describe(label: string, value: string): void {
    this.input.ariaLabel = label;
    // An on-screen keyboard would take up the last word again, and so type it twice.
    const shown = this.#surface.isTouched ? "" : value;
    if (!this.#isComposing && this.input.value !== shown) this.input.value = shown;
  }
}
