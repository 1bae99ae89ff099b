/**
 * Plays a Quoin bundle in a browser. {@link mount} gives it a canvas of its own, and {@link attach} draws it into a
 * game's WebGL2 context. Either gives a {@link View}, whose {@link Ui} has the screens, the data and the events.
 *
 * @packageDocumentation
 */

export { UiElement } from "./element.js";
export type { EventKind, EventSource, UiEvent } from "./events.js";
export { QuoinError } from "./native.js";
export type { Json, Rect, Runtime } from "./native.js";
export { Renderer } from "./renderer.js";
export { Ui } from "./ui.js";
export type { Bytes, Contents, FileSource, Stats } from "./ui.js";
export { attach, mount, View } from "./view.js";
export type { AttachOptions, Options } from "./view.js";
