// Gamepads, which a browser reports only when it is asked.

import * as C from "./header.js";
import type { Surface } from "./surface.js";

/** In the order of the Gamepad API's standard mapping. */
const BUTTONS = [
  C.BUTTON_SOUTH,
  C.BUTTON_EAST,
  C.BUTTON_WEST,
  C.BUTTON_NORTH,
  C.BUTTON_LEFT_SHOULDER,
  C.BUTTON_RIGHT_SHOULDER,
  C.BUTTON_LEFT_TRIGGER,
  C.BUTTON_RIGHT_TRIGGER,
  C.BUTTON_SELECT,
  C.BUTTON_START,
  C.BUTTON_LEFT_STICK,
  C.BUTTON_RIGHT_STICK,
  C.BUTTON_UP,
  C.BUTTON_DOWN,
  C.BUTTON_LEFT,
  C.BUTTON_RIGHT,
];

/** A stick at rest is seldom quite at 0. */
const REST = 0.1;

/** Chromium and Firefox put the maker's USB number in the id, and Safari only a name. */
function familyOf({ id }: Gamepad): string {
  if (/(^|Vendor: )0?54c|DualShock|DualSense/i.test(id)) return "playstation";
  return /(^|Vendor: )0?57e|Joy-Con|Pro Controller/i.test(id) ? "nintendo" : "xbox";
}

export class Gamepads {
  /** The buttons that are down and that the UI took, by their index in the standard mapping. */
  readonly takenButtons = new Set<number>();
  /** Whether it took the last move of the left and of the right stick. */
  readonly takenSticks: [boolean, boolean] = [false, false];
  readonly #surface: Surface;
  readonly #down = new Set<number>();
  readonly #sticks = ["0,0", "0,0"];
  #family: string | undefined;

  constructor(surface: Surface) {
    this.#surface = surface;
  }

  /** All gamepads act as one. Without the focus, all that they hold is let go. */
  poll(): void {
    const { native, pointer } = this.#surface.ui;
    const pads = this.#surface.hasFocus ? connected() : [];
    BUTTONS.forEach((button, index) => {
      const presser = pads.find((pad) => pad.buttons[index]?.pressed);
      if (this.#down.has(index) === (presser !== undefined)) return;
      if (presser) this.#use(presser);
      const isTaken = native.answer(native.c.quoin_gamepad_button(pointer, button, presser !== undefined));
      if (presser) this.#down.add(index);
      else this.#down.delete(index);
      if (presser && isTaken) this.takenButtons.add(index);
      else this.takenButtons.delete(index);
    });
    for (const stick of [0, 1] as const) {
      const leanOf = (pad?: Gamepad): [number, number] => [pad?.axes[2 * stick] ?? 0, pad?.axes[2 * stick + 1] ?? 0];
      const leaning = pads.find((pad) => Math.hypot(...leanOf(pad)) > REST);
      const lean = leanOf(leaning);
      if (lean.join() === this.#sticks[stick]) continue;
      this.#sticks[stick] = lean.join();
      if (leaning) this.#use(leaning);
      this.takenSticks[stick] = native.answer(native.c.quoin_gamepad_stick(pointer, stick === 1, ...lean));
    }
  }

  #use(pad: Gamepad): void {
    const family = familyOf(pad);
    if (family !== this.#family) this.#surface.ui.set("@gamepad", family);
    this.#family = family;
  }
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === "standard");
  } catch {
    // A frame whose permissions policy forbids gamepads throws, and so has none.
    return [];
  }
}
