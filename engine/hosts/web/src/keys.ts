// The keyboard's keys. What they type comes through typing.ts.

import * as C from "./header.js";
import { consume, type Surface } from "./surface.js";

const NAMED: Record<string, number> = {
  ArrowUp: C.KEY_UP,
  ArrowDown: C.KEY_DOWN,
  ArrowLeft: C.KEY_LEFT,
  ArrowRight: C.KEY_RIGHT,
  Tab: C.KEY_TAB,
  Enter: C.KEY_ENTER,
  Escape: C.KEY_ESCAPE,
  Backspace: C.KEY_BACKSPACE,
  Delete: C.KEY_DELETE,
  Home: C.KEY_HOME,
  End: C.KEY_END,
  PageUp: C.KEY_PAGE_UP,
  PageDown: C.KEY_PAGE_DOWN,
  Insert: C.KEY_INSERT,
  Shift: C.KEY_SHIFT,
  Control: C.KEY_CONTROL,
  Alt: C.KEY_ALT,
  CapsLock: C.KEY_CAPS_LOCK,
};

/** What the keys other than letters and digits type on a US keyboard. */
const SIGNS: Record<string, string> = {
  Backquote: "`",
  Backslash: "\\",
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Equal: "=",
  Minus: "-",
  Period: ".",
  Quote: "'",
  Semicolon: ";",
  Slash: "/",
};

/** With Ctrl or Cmd, the letters that a text field acts on itself. Pasting is left to the browser's event. */
const EDITING_LETTERS = ["a", "c", "x", "y", "z"].map(codeOf);

export function modifiersOf(event: KeyboardEvent | MouseEvent): number {
  const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);
  // Windows reports AltGr as Ctrl and Alt.
  const control = event.ctrlKey && !event.getModifierState("AltGraph");
  const command = isApple ? event.metaKey : control;
  const word = isApple ? event.altKey : control;
  return (event.shiftKey ? C.MODIFIER_SHIFT : 0) | (command ? C.MODIFIER_COMMAND : 0) | (word ? C.MODIFIER_WORD : 0);
}

/** Quoin's number for a `KeyboardEvent.key`, or 0. */
function codeOf(key: string): number {
  const functionKey = /^F(\d+)$/.exec(key)?.[1];
  if (functionKey) return C.KEY_F1 + Number(functionKey) - 1;
  return /^.$/u.test(key) ? (key.toLowerCase().codePointAt(0) ?? 0) : (NAMED[key] ?? 0);
}

/** The same for a `KeyboardEvent.code`. */
function positionOf(code: string): number {
  return codeOf(/^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? SIGNS[code] ?? "");
}

export class Keys {
  readonly #surface: Surface;
  readonly #isTyping: () => boolean;
  /** What each key that is down meant when it was pressed. A modifier may have changed that by its release. */
  readonly #held = new Map<string, [code: number, position: number]>();
  /** Tab goes round the UI's controls. After Escape twice in a row it leaves the canvas, which is so no trap. */
  #escapes = 0;

  constructor(surface: Surface, isTyping: () => boolean) {
    this.#surface = surface;
    this.#isTyping = isTyping;
    surface.listen(window, "keydown", this.#press.bind(this));
    surface.listen(window, "keyup", this.#release.bind(this));
    surface.listen(window, "blur", (event) => {
      const isLeaving = surface.holds(event.composedPath()[0] ?? null) && !surface.holds(event.relatedTarget);
      if (event.target === window || isLeaving) this.#interrupt();
    });
  }

  #interrupt(): void {
    const { native, pointer } = this.#surface.ui;
    this.#held.clear();
    this.#escapes = 0;
    native.check(native.c.quoin_interrupt(pointer));
  }

  #press(event: KeyboardEvent): void {
    const surface = this.#surface;
    const { native, pointer } = surface.ui;
    if (!surface.hasFocus || !surface.isInSight || (event.key === "Tab" && this.#escapes >= 2)) return;
    if (event.key !== "Shift") this.#escapes = event.key === "Escape" ? this.#escapes + 1 : 0;
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Safari tells the key that ends a composition in no other way.
    if (event.isComposing || event.keyCode === 229) {
      event.stopImmediatePropagation();
      return;
    }
    const modifiers = modifiersOf(event);
    const code = codeOf(event.key);
    const position = positionOf(event.code);
    const wasTyping = this.#isTyping();
    this.#held.set(event.code, [code, position]);
    native.check(native.c.quoin_modifiers(pointer, modifiers));
    const isTaken = native.answer(native.c.quoin_key_at(pointer, code, position, modifiers, true));

    // In a field, any other key has to reach the browser, to become text or to be one of its shortcuts.
    const isEditingLetter = EDITING_LETTERS.includes(code) || (code > 127 && EDITING_LETTERS.includes(position));
    const isEditing = modifiers & C.MODIFIER_COMMAND && isEditingLetter;
    if (wasTyping && !isEditing && (!(event.key in NAMED) || event.key === "Insert")) event.stopImmediatePropagation();
    else if (isTaken) consume(event);
    surface.flush();
  }

  /** The page hears every release, so that no key of the game's stays down. */
  #release(event: KeyboardEvent): void {
    const { native, pointer } = this.#surface.ui;
    const modifiers = modifiersOf(event);
    // macOS tells of no key that goes up while Cmd is down.
    const released = [...this.#held].filter(([name]) => name === event.code || event.key === "Meta");
    for (const [name, [code, position]] of released) {
      this.#held.delete(name);
      native.check(native.c.quoin_key_at(pointer, code, position, modifiers, false));
    }
    native.check(native.c.quoin_modifiers(pointer, modifiers));
    if (released.length > 0) this.#surface.flush();
  }
}
