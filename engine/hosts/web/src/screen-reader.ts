// Mirrors the UI's controls and texts as hidden elements with ARIA roles, and does what a screen reader asks of those.

import type { Json, Rect } from "./native.js";
import { place, type Surface } from "./surface.js";
import type { Typing } from "./typing.js";

/** An entry of `quoin_accessible`, with its handles as strings. */
interface Entry {
  element: string;
  parent: string;
  role: string;
  label: string;
  description: string | null;
  value: Json;
  range: [number, number] | null;
  checked: boolean | null;
  disabled: boolean;
  focused: boolean;
  live: boolean;
  bounds: Rect;
}

interface Mirror {
  node: HTMLElement;
  /** Its text, which comes before its children. */
  text: Text;
  /** What it was last made from. */
  state: string;
  place: string;
}

/** ARIA's names, where they are not Quoin's. A plain text has no role. */
const ROLES: Record<string, string | null> = {
  text: null,
  image: "img",
  progress: "progressbar",
  text_field: "textbox",
  dropdown: "combobox",
  menu: "listbox",
  list_item: "listitem",
  scroll_area: "group",
};
/** These are read by their contents, so a live region announces them. */
const NAMED_BY_TEXT = new Set(["text", "heading", "button", "link", "tooltip", "list_item", "option", "tab"]);
const NOT_CONTROLS = new Set([
  "text",
  "heading",
  "image",
  "progress",
  "tooltip",
  "group",
  "list",
  "list_item",
  "scroll_area",
  "dialog",
  "menu",
]);

/** No page can tell whether a screen reader is running, so the mirror is kept to this share of the time. */
const SHARE_OF_TIME = 0.01;
const LEAST_WAIT_MS = 200;

function shownValue({ value }: Entry): string {
  return typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
}

function attributesOf(entry: Entry, isHidden: boolean): Record<string, string | number | boolean | null | undefined> {
  const isSelectable = entry.role === "tab" || entry.role === "option";
  return {
    role: entry.role in ROLES ? ROLES[entry.role] : entry.role,
    tabindex: NOT_CONTROLS.has(entry.role) && !entry.focused ? null : -1,
    "aria-label": NAMED_BY_TEXT.has(entry.role) ? null : entry.label || null,
    "aria-hidden": isHidden || null,
    "aria-description": entry.description,
    "aria-checked": isSelectable ? null : entry.checked,
    "aria-selected": isSelectable ? entry.checked : null,
    "aria-disabled": entry.disabled || null,
    "aria-live": entry.live ? "polite" : null,
    "aria-valuemin": entry.range?.[0],
    "aria-valuemax": entry.range?.[1],
    "aria-valuenow": entry.range && shownValue(entry),
  };
}

export class ScreenReader {
  readonly #surface: Surface;
  readonly #typing: Typing;
  readonly #mirrors = new Map<string, Mirror>();
  /** The mirrors are all in here, beside the hidden field. */
  readonly #root = document.createElement("div");
  #shownFor = "";
  #dueAt = 0;

  constructor(surface: Surface, typing: Typing) {
    this.#surface = surface;
    this.#typing = typing;
    this.#root.lang = surface.ui.locale;
    surface.layer.prepend(this.#root);
    const { native, pointer } = surface.ui;
    // A request for an element that has gone, or is disabled, fails and does nothing.
    surface.listen(this.#root, "click", (event) => {
      event.stopImmediatePropagation();
      const element = handleOf(event.target);
      native.c.quoin_element_focus(pointer, element);
      native.c.quoin_element_click(pointer, element);
      surface.flush();
    });
    surface.listen(this.#root, "focusin", (event) => {
      if (handleOf(event.target) === native.c.quoin_focused(pointer)) return;
      native.c.quoin_element_focus(pointer, handleOf(event.target));
      surface.flush();
    });
  }

  /** The hidden element that stands for one of the UI's. */
  nodeOf(element: bigint): HTMLElement | undefined {
    return this.#mirrors.get(String(element))?.node;
  }

  /** After an update. What the player has just done `isUrgent`; other changes can wait. */
  follow(isUrgent: boolean): void {
    const surface = this.#surface;
    const { native, pointer } = surface.ui;
    const start = performance.now();
    if (!isUrgent && start < this.#dueAt) return;
    const shownFor = [
      native.c.quoin_revision(pointer),
      native.c.quoin_focused(pointer),
      surface.width,
      surface.height,
    ].join();
    if (shownFor === this.#shownFor) return;
    this.#shownFor = shownFor;
    // A handle has 64 bits, which is more than a number of JSON's holds.
    const json = native.string(native.check(native.c.quoin_accessible(pointer)));
    const entries = JSON.parse(json.replace(/([{,]"(?:element|parent)":)(\d+)/g, '$1"$2"')) as Entry[];
    surface.alignLayer();
    this.#root.lang = surface.ui.locale;
    this.#rebuild(entries);
    const end = performance.now();
    this.#dueAt = end + Math.max(LEAST_WAIT_MS, (end - start) / SHARE_OF_TIME);
  }

  /** Nodes that stay are never taken out of the page, since a screen reader would lose its place. */
  #rebuild(entries: Entry[]): void {
    const surface = this.#surface;
    const hadFocus = surface.holds(surface.activeElement);
    const byHandle = new Map(entries.map((entry) => [entry.element, entry]));
    for (const [handle, { node }] of this.#mirrors) {
      if (byHandle.has(handle)) continue;
      if (node.contains(surface.activeElement)) surface.canvas.focus({ preventScroll: true });
      node.remove();
      this.#mirrors.delete(handle);
    }
    const ratio = surface.ratio;
    const lastPlaced = new Map<Node, Node>();
    for (const entry of entries) {
      const { node } = this.#update(entry, byHandle.get(entry.parent)?.bounds, ratio);
      const parent = this.#mirrors.get(entry.parent);
      const holder = parent?.node ?? this.#root;
      const previous = lastPlaced.get(holder) ?? parent?.text;
      const next = previous ? previous.nextSibling : holder.firstChild;
      if (next !== node) holder.insertBefore(node, next);
      lastPlaced.set(holder, node);
    }
    if (hadFocus && !surface.holds(surface.activeElement)) surface.canvas.focus({ preventScroll: true });
  }

  #update(entry: Entry, around: Rect | undefined, ratio: [number, number]): Mirror {
    let mirror = this.#mirrors.get(entry.element);
    if (!mirror) {
      mirror = { node: document.createElement("div"), text: new Text(), state: "", place: "" };
      mirror.node.style.cssText = "position:absolute;white-space:pre;font-size:1px";
      mirror.node.dataset.element = entry.element;
      mirror.node.append(mirror.text);
      this.#mirrors.set(entry.element, mirror);
    }
    // While a field takes text, the real one stands for it.
    const isTyping = entry.element === String(this.#typing.field?.handle);
    if (isTyping) this.#typing.describe(entry.label, shownValue(entry));
    const { bounds, ...rest } = entry;
    const state = JSON.stringify([rest, isTyping]);
    if (state !== mirror.state) {
      mirror.state = state;
      for (const [name, value] of Object.entries(attributesOf(entry, isTyping))) {
        if (value === null || value === undefined) mirror.node.removeAttribute(name);
        else mirror.node.setAttribute(name, String(value));
      }
      const text = NAMED_BY_TEXT.has(entry.role) ? entry.label : entry.range ? "" : shownValue(entry);
      if (mirror.text.data !== text) mirror.text.data = text;
    }
    const inside = { ...bounds, x: bounds.x - (around?.x ?? 0), y: bounds.y - (around?.y ?? 0) };
    const placed = [inside.x, inside.y, inside.width, inside.height, ...ratio].join();
    if (placed !== mirror.place) place(mirror.node, inside, ratio);
    mirror.place = placed;
    return mirror;
  }
}

function handleOf(target: EventTarget | null): bigint {
  return BigInt((target instanceof HTMLElement && target.dataset.element) || 0);
}
