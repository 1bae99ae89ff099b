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
const NAMES = /** @type {const} */ (["screen", "locale", "theme"]);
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
 * @param {import("quoin").Ui} ui
 * @param {string} name "screen", "locale" or "theme"
 * @param {string} choice
 */
function choose(ui, name, choice) {
  if (name === "screen") ui.open(choice);
  else ui.set(`@${name}`, choice || null);
}

/**
 * Has the pickers, and the address of a linked bundle, say what is shown. The address is then a link to just that.
 * @param {import("quoin").Ui} ui
 */
function follow(ui) {
  const theme = ui.get("@theme");
  const shown = { screen: ui.screen, locale: ui.locale, theme: typeof theme === "string" ? theme : "" };
  for (const name of NAMES) {
    pickers[name].value = shown[name];
    if (address.searchParams.has("bundle") && shown[name]) address.searchParams.set(name, shown[name]);
    else address.searchParams.delete(name);
  }
  if (address.href !== location.href) history.replaceState(null, "", address);
}

/**
 * A bundle that cannot be played leaves the last one running.
 * @param {string | File} bundle
 */
async function play(bundle) {
  tell("Loading…");
  const ui = await Ui.load(bundle);
  const { screens, locales, themes } = ui.contents;
  const first = screens.find((screen) => /^(main|title|start)/.test(screen)) ?? screens[0];
  if (first === undefined) throw new Error("This bundle has no screen.");
  ui.open(first);
  const choices = { screen: screens, locale: locales, theme: ["", ...themes] };
  for (const name of NAMES) {
    pickers[name].replaceChildren(...choices[name].map((choice) => new Option(choice || "default", choice)));
    pickers[name].parentElement?.toggleAttribute("hidden", choices[name].length < 2);
  }

  view?.dispose();
  const canvas = document.createElement("canvas");
  stage.replaceChildren(canvas);
  view = await mount(canvas, ui);
  canvas.focus();
  document.title = ui.contents.name;
  fullscreen.hidden = !document.fullscreenEnabled;
  tell("");
  if (bundle instanceof File) address.search = "";
  for (const name of NAMES) {
    try {
      const choice = address.searchParams.get(name);
      if (choice) choose(ui, name, choice);
    } catch (error) {
      fail(error);
    }
  }
  follow(ui);

  // What a game would hear.
  ui.on("clicked", (event) => {
    tell(`clicked ${event.name}`);
  });
  ui.on("changed", (event) => {
    if (event.source?.element.exists && event.source.element.get("widget.password") === true) return;
    tell(`${event.name} is ${JSON.stringify(event.value)}`);
  });
  ui.on("log", (event) => {
    tell(event.text);
  });
  ui.onCall = (call) => {
    tell(`a script called ${call}`);
  };
  for (const kind of /** @type {const} */ (["opened", "closed", "clicked", "changed"])) {
    ui.on(kind, () => {
      follow(ui);
    });
  }
}

for (const name of NAMES) {
  pickers[name].addEventListener("change", () => {
    if (!view) return;
    choose(view.ui, name, pickers[name].value);
    follow(view.ui);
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
