// Plays a bundle that is dropped on the page, or that its address names: ?bundle=ui.quoin&screen=hud&locale=ja

import { mount, Ui } from "quoin";

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function part(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

const stage = part("main", HTMLElement);
const status = part("#status", HTMLElement);
const fileInput = part("#file", HTMLInputElement);
const fullscreen = part("#fullscreen", HTMLButtonElement);
const pickers = {
  screen: part("#screen", HTMLSelectElement),
  locale: part("#locale", HTMLSelectElement),
  theme: part("#theme", HTMLSelectElement),
};
const address = new URL(location.href);
/** @type {import("quoin").View | undefined} */
let view;

/**
 * @param {string} text
 * @param {boolean} hasFailed
 */
function tell(text, hasFailed = false) {
  status.textContent = text;
  status.classList.toggle("failed", hasFailed);
}

/** @param {unknown} error */
function fail(error) {
  tell(error instanceof Error ? error.message : String(error), true);
}

/**
 * Fills a picker, and returns the choice that the address asks for, or else `usual`.
 * @param {keyof typeof pickers} name
 * @param {string[]} choices
 * @param {string} usual
 */
function offer(name, choices, usual) {
  const picker = pickers[name];
  picker.replaceChildren(...choices.map((choice) => new Option(choice || "default", choice)));
  picker.parentElement?.toggleAttribute("hidden", choices.length < 2);
  picker.value = choices.find((choice) => choice === address.searchParams.get(name)) ?? usual;
  return picker.value;
}

/**
 * A bundle that cannot be played leaves the last one running.
 * @param {string | File} bundle
 */
async function play(bundle) {
  tell("Loading…");
  const ui = await Ui.load(bundle);
  const { name, screens, locales, themes } = ui.contents;
  const first = screens.find((screen) => /^(main|title|start)/.test(screen)) ?? screens[0];
  if (first === undefined) throw new Error("This bundle has no screen.");
  ui.locale = offer("locale", locales, ui.locale) || ui.locale;
  ui.set("@theme", offer("theme", ["", ...themes], "") || null);
  ui.open(offer("screen", screens, first));

  view?.dispose();
  const canvas = document.createElement("canvas");
  stage.replaceChildren(canvas);
  view = await mount(canvas, ui);
  canvas.focus();
  document.title = name;
  fullscreen.hidden = !document.fullscreenEnabled;
  tell("");
  if (bundle instanceof File) address.search = "";
  history.replaceState(null, "", address);

  // What a game would hear.
  ui.on("clicked", (event) => {
    tell(`clicked ${event.name}`);
  });
  ui.on("changed", (event) => {
    if (event.source?.element.exists && event.source.element.get("widget.password") === true) return;
    tell(`${event.name} is ${JSON.stringify(event.value)}`);
    pickers.locale.value = ui.locale;
  });
  ui.on("log", (event) => {
    tell(event.text);
  });
  ui.onCall = (call) => {
    tell(`a script called ${call}`);
  };
  for (const kind of /** @type {const} */ (["opened", "closed"])) ui.on(kind, () => (pickers.screen.value = ui.screen));
}

for (const [name, picker] of Object.entries(pickers)) {
  picker.addEventListener("change", () => {
    if (name === "screen") view?.ui.open(picker.value);
    else view?.ui.set(`@${name}`, picker.value || null);
    // So that the address is a link to just what is shown.
    address.searchParams.set(name, picker.value);
    history.replaceState(null, "", address);
  });
}

part("#open", HTMLButtonElement).addEventListener("click", () => {
  fileInput.click();
});
fileInput.addEventListener("change", () => {
  const file = fileInput.files?.[0];
  if (file) play(file).catch(fail);
  // So that the same file can be chosen again after a new export.
  fileInput.value = "";
});
// The canvas's parent, since the hidden elements for typing and screen readers lie beside the canvas.
fullscreen.addEventListener("click", () => {
  stage.requestFullscreen().catch(fail);
});
addEventListener("dragover", (event) => {
  event.preventDefault();
});
addEventListener("drop", (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file) play(file).catch(fail);
});
addEventListener("error", (event) => {
  fail(event.error ?? event.message);
});

const linked = address.searchParams.get("bundle");
if (linked) play(linked).catch(fail);
