// What the page hears from a UI.

import { UiElement } from "./element.js";
import * as C from "./header.js";
import type { Json, Native } from "./native.js";

const KINDS = {
  [C.EVENT_CLICKED]: "clicked",
  [C.EVENT_CHANGED]: "changed",
  [C.EVENT_SUBMITTED]: "submitted",
  [C.EVENT_LINK]: "link",
  [C.EVENT_FOCUSED]: "focused",
  [C.EVENT_BACK]: "back",
  [C.EVENT_OPENED]: "opened",
  [C.EVENT_CLOSED]: "closed",
  [C.EVENT_ANIMATION_ENDED]: "animation_ended",
  [C.EVENT_CALL]: "call",
  [C.EVENT_COPY]: "copy",
  [C.EVENT_KEYBOARD_WANTED]: "keyboard_wanted",
  [C.EVENT_LOG]: "log",
  [C.EVENT_DROPPED]: "dropped",
  [C.EVENT_SOUND]: "sound",
} as const;

export type EventKind = (typeof KINDS)[keyof typeof KINDS];

/** @internal */
export const EVENT_KINDS = Object.values(KINDS);

/** An element that an event names. */
export interface EventSource {
  element: UiElement;
  screen: string;
  id: string;
  name: string;
  /** In a list's row: the list's path in the data, and the item's index and key. */
  row: { list: string; index: number; key: Json } | undefined;
}

export interface UiEvent {
  kind: EventKind;
  /** The element's name; the screen's for `opened` and `closed`; the animation's for `animation_ended`. */
  name: string;
  /** A field's text, a link's target, a call's function, a sound's name, or a line of the scripts' log. */
  text: string;
  /** The new value of `changed`, the argument of `call`, or the `from`, `to` and `over_ui` of `dropped`. */
  value: Json;
  source: EventSource | undefined;
  /** What a drop was on. */
  target: EventSource | undefined;
  /** For a call, what happened, such as "click". */
  trigger: string;
}

function readSource(native: Native, ui: number, source: C.QuoinSource): EventSource | undefined {
  if (source.element === 0n) return undefined;
  const list = native.string(source.list);
  return {
    element: new UiElement(native, ui, source.element),
    screen: native.string(source.screen),
    id: native.string(source.id),
    name: native.string(source.name),
    row: list ? { list, index: Number(source.item), key: JSON.parse(native.string(source.key)) as Json } : undefined,
  };
}

/**
 * Those of the last update.
 * @internal
 */
export function takeEvents(native: Native, ui: number): UiEvent[] {
  const events: UiEvent[] = [];
  for (let address; (address = native.c.quoin_next_event(ui)) !== 0;) {
    const event = C.QuoinEvent.read(native.view, address);
    events.push({
      kind: KINDS[event.kind as keyof typeof KINDS],
      name: native.string(event.name),
      text: native.string(event.text),
      value: JSON.parse(native.string(event.value)) as Json,
      source: readSource(native, ui, event.source),
      target: readSource(native, ui, event.target),
      trigger: native.string(event.trigger),
    });
  }
  return events;
}
