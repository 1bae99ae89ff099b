// Plays the showcase in Chromium with real input. web.rs runs it in a folder with the package, the samples and bundles.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { startBrowser } from "./browser.mjs";

const browser = await startBrowser();
after(() => browser.close());

/** Runs a test on a page that has `view`, the UI's `events`, its scripts' `calls`, and what the page itself `heard`. */
function playing(name, screen, work, options = {}) {
  test(name, async (context) => {
    const page = await browser.open("blank.html", { viewport: { width: 640, height: 420 }, ...options });
    context.after(() => page.close());
    await page.evaluate(
      async ([screen, bundle]) => {
        const canvas = document.querySelector("canvas");
        canvas.style.cssText += "width: 600px; height: 340px; margin: 30px 10px; border: 3px solid";
        const view = await (await import("quoin")).mount(canvas, bundle, { screen });
        Object.assign(window, { view, events: [], calls: [], heard: [] });
        for (const kind of ["clicked", "changed", "log"])
          view.ui.on(kind, (event) => window.events.push(`${kind} ${event.name || event.text}`));
        view.ui.onCall = (...call) => void window.calls.push(call);
        for (const name of ["pointerdown", "mousedown", "click", "keydown", "wheel"])
          addEventListener(name, () => window.heard.push(name));
      },
      [screen, options.bundle ?? "showcase.quoin"],
    );
    await settle(page);
    await work(page);
    assert.deepEqual(page.complaints, []);
  });
}

/** Lets entrances end, and a frame be drawn. */
async function settle(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.evaluate(() => [5, 5].forEach((seconds) => window.view.update(seconds)));
}

/** In the page's CSS pixels. */
function middleOf(page, name) {
  return page.evaluate((name) => {
    const { x, y, width, height } = window.view.ui.find(name).bounds;
    return [13 + (x + width / 2) / devicePixelRatio, 33 + (y + height / 2) / devicePixelRatio];
  }, name);
}

async function click(page, name) {
  await page.mouse.click(...(await middleOf(page, name)));
  await settle(page);
}

const read = (page, expression) => page.evaluate(`window.${expression}`);
const focusedValue = (page) => read(page, "view.ui.focused.get('value')");

playing(
  "the mouse and keys sign in through Lua, and the page hears none of it",
  "main_menu",
  async (page) => {
    await page.mouse.move(...(await middleOf(page, "crew")));
    await page.waitForFunction(() => window.view.hasPointer && document.querySelector("canvas").style.cursor !== "");
    await click(page, "crew");
    assert.equal(await read(page, "view.ui.screen"), "login");
    await page.keyboard.type("Annx");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.type), "password");
    await page.keyboard.type("Open-7 é");
    assert.doesNotMatch(await page.evaluate(() => document.body.innerHTML + document.activeElement.value), /Open/);
    await click(page, "sign_in");
    assert.deepEqual(await read(page, "calls"), [["log_in", ["Ann", "Open-7 é"]]]);
    assert.deepEqual(await read(page, "heard"), []);
  },
  { deviceScaleFactor: 1.5 },
);

playing("what the UI does not take reaches the page", "hud", async (page) => {
  await page.mouse.click(313, 170);
  await page.keyboard.press("w");
  await page.mouse.wheel(0, 40);
  await page.waitForFunction(() => window.heard.length === 5);
  assert.deepEqual(await read(page, "heard"), ["pointerdown", "mousedown", "click", "keydown", "wheel"]);
  assert.equal(await read(page, "view.hasPointer"), false);
});

playing(
  "an input method composes and commits, and the clipboard goes both ways",
  "login",
  async (page) => {
    const protocol = await page.context().newCDPSession(page);
    const compose = (text) =>
      protocol.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await page.keyboard.type("a");
    const [start] = await page.evaluate(() => [document.activeElement.getBoundingClientRect().x]);
    const field = await read(page, "view.ui.focused.bounds");
    assert.ok(start > 13 + field.x && start < 13 + field.x + field.width / 2, "candidates appear at the caret");
    await compose("に");
    await compose("にほ");
    assert.equal(await focusedValue(page), "aにほ");
    await protocol.send("Input.insertText", { text: "日本" });
    await compose("ご");
    await compose("");
    assert.equal(await focusedValue(page), "a日本");

    await page.keyboard.press("Control+a");
    await page.keyboard.press("Control+x");
    await page.waitForFunction(async () => (await navigator.clipboard.readText()) === "a日本");
    assert.equal(await focusedValue(page), "");
    await page.evaluate(() => navigator.clipboard.writeText("Zoë"));
    await page.keyboard.press("Control+v");
    await page.keyboard.press("Control+v");
    assert.equal(await focusedValue(page), "ZoëZoë");

    // A clipboard that is slow to take a copy.
    await page.evaluate(() => void (navigator.clipboard.writeText = () => new Promise(() => undefined)));
    for (const letter of "axvv") await page.keyboard.press(`Control+${letter}`);
    assert.equal(await focusedValue(page), "ZoëZoëZoëZoë");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

playing(
  "a finger taps, brings up a keyboard, and drags a list",
  "main_menu",
  async (page) => {
    await page.touchscreen.tap(...(await middleOf(page, "crew")));
    await settle(page);
    await page.touchscreen.tap(...(await middleOf(page, "password")));
    assert.equal(await page.evaluate(() => document.activeElement.type), "password");
    await page.keyboard.insertText("abc");
    // As an on-screen keyboard deletes: with no key.
    await page.evaluate(() =>
      document.activeElement.dispatchEvent(new InputEvent("beforeinput", { inputType: "deleteContentBackward" })),
    );
    assert.equal(await focusedValue(page), "ab");

    await page.evaluate(() => {
      window.view.ui.open("hud");
      const rows = Array.from({ length: 40 }, (_, index) => ({
        id: `row_${index}`,
        fill: "#334455",
        layout: { width: "fill", height: 100 },
      }));
      const layout = { width: "100%", height: "100%", flow: "column" };
      window.view.ui.find("root").add({ id: "long", kind: "scroll", layout, children: rows });
    });
    await settle(page);
    const protocol = await page.context().newCDPSession(page);
    for (const [type, y] of [["touchStart", 300], ["touchMove", 250], ["touchMove", 100], ["touchEnd"]]) {
      await protocol.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: 300, y }] : [] });
    }
    await page.waitForFunction(() => window.view.ui.find("long").scroll.y > 100);
    await page.evaluate(() => window.view.ui.find("long").scrollTo(0, 0));
    await page.mouse.move(300, 200);
    await page.mouse.wheel(0, 120);
    await page.waitForFunction(() => window.view.ui.find("long").scroll.y > 100);
    assert.deepEqual(await read(page, "heard"), []);
  },
  { hasTouch: true },
);

playing("a gamepad moves the focus and presses", "main_menu", async (page) => {
  // Chromium has no way to plug one in, so this stands in for the browser's list.
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = {
      id: "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)",
      mapping: "standard",
      buttons,
      axes: [0, 0, 0, 0],
    };
    navigator.getGamepads = () => [null, window.pad];
    window.press = (index) =>
      [true, false].map((pressed) => {
        buttons[index].pressed = pressed;
        window.view.update(0.01);
        return window.view.tookButton(index);
      });
  });
  const [SOUTH, UP, DOWN] = [0, 12, 13];
  await read(page, `press(${DOWN})`);
  await read(page, `press(${DOWN})`);
  const lower = await read(page, "view.ui.focused.bounds.y");
  await read(page, `press(${UP})`);
  assert.ok((await read(page, "view.ui.focused.bounds.y")) < lower);
  const isStickTaken = await page.evaluate(
    () =>
      [1, 0].map((lean) => {
        window.pad.axes[1] = lean;
        window.view.update(0.01);
        return window.view.tookStick("left");
      })[0],
  );
  assert.ok(isStickTaken);
  assert.equal(await read(page, "view.ui.focused.bounds.y"), lower);
  const name = await read(page, "view.ui.focused.name");
  assert.deepEqual(await read(page, `press(${SOUTH})`), [true, false]);
  assert.deepEqual(await read(page, "events"), [`clicked ${name}`]);
  assert.equal(await read(page, "view.ui.get('@gamepad')"), "playstation");
});

playing("a screen reader gets the controls, and works them", "settings", async (page) => {
  const protocol = await page.context().newCDPSession(page);
  const tree = async () => (await protocol.send("Accessibility.getFullAXTree")).nodes.filter((node) => !node.ignored);
  const nodes = await tree();
  for (const role of ["slider", "switch", "button"]) {
    const found = nodes.filter((node) => node.role.value === role);
    assert.ok(found.length > 0 && found.every((node) => node.name.value), `each ${role} has a name`);
  }
  const toggle = page.getByRole("switch").first();
  const wasOn = await toggle.isChecked();
  await toggle.dispatchEvent("click");
  assert.equal(await toggle.isChecked(), !wasOn);

  const slider = page.getByRole("slider").first();
  await slider.focus();
  const [bounds, box] = [await read(page, "view.ui.focused.bounds"), await slider.boundingBox()];
  assert.ok(Math.abs(box.x - 13 - bounds.x) < 1 && Math.abs(box.y - 33 - bounds.y) < 1, "it lies on the control");
  const before = Number(await slider.getAttribute("aria-valuenow"));
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  assert.ok(Number(await slider.getAttribute("aria-valuenow")) < before);
  await page.keyboard.press("Tab");
  assert.equal(
    await page.evaluate(() => document.activeElement.dataset.element),
    await read(page, "view.ui.focused.handle.toString()"),
  );

  await page.evaluate(() => window.view.ui.open("login"));
  await settle(page);
  await page.keyboard.type("Ann");
  const fields = (await tree()).filter((node) => node.role.value === "textbox");
  assert.equal(fields.length, 2);
  assert.ok(fields.some((node) => node.name.value && node.value?.value === "Ann"));
  assert.equal(await page.getByRole("slider").count(), 0);
});

playing("a page scrolls past the canvas, which then leaves it the keys", "main_menu", async (page) => {
  await page.evaluate(() => (document.body.style.height = "5000px"));
  await page.mouse.move(300, 200);
  await page.mouse.wheel(0, 900);
  await page.waitForFunction(() => scrollY >= 900);
  for (const key of ["Space", "Space"]) await page.keyboard.press(key);
  await page.waitForFunction(() => scrollY > 1000);
  assert.deepEqual(await read(page, "events"), []);
});

playing("Tab stays in the UI until Escape has been pressed twice", "main_menu", async (page) => {
  await page.evaluate(() => document.body.append(document.createElement("button")));
  for (let step = 0; step < 12; step++) await page.keyboard.press("Tab");
  assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BUTTON");
  for (const key of ["Escape", "Escape", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BUTTON");
});

playing(
  "the canvas follows its size and the screen's density, and leaves nothing behind",
  "main_menu",
  async (page) => {
    const protocol = await page.context().newCDPSession(page);
    await protocol.send("Emulation.setDeviceMetricsOverride", {
      width: 640,
      height: 420,
      deviceScaleFactor: 2,
      mobile: false,
    });
    await page.waitForFunction(() => window.view.ui.find("root").bounds.width === 1200);
    await page.evaluate(() => (document.querySelector("canvas").style.height = "200px"));
    await page.waitForFunction(() => window.view.ui.find("root").bounds.height === 400);
    await page.evaluate(() => window.view.dispose());
    await page.mouse.click(100, 100);
    assert.deepEqual(await read(page, "heard"), ["pointerdown", "mousedown", "click"]);
    assert.equal(await page.evaluate(() => document.querySelectorAll("div, input").length), 0);
    await assert.rejects(read(page, "view.ui.screen"), /disposed/);
  },
);

playing("data makes the round trip, and a mistake throws its cause", "main_menu", async (page) => {
  const outcome = await page.evaluate(async () => {
    const { ui } = window.view;
    const cause = (work) =>
      Promise.resolve()
        .then(work)
        .then(
          () => "no error",
          (error) => `${error.name}: ${error.message}`,
        );
    ui.set("cargo", { name: '\ufeff"é\0😀', weights: [1, 2.5] });
    for (const value of [3, 4]) ui.pushItem("cargo.weights", value);
    ui.moveItem("cargo.weights", 0, 3);
    ui.removeItem("cargo.weights", 0);
    ui.insertItem("cargo.weights", 1, null);
    // Enough to grow the memory.
    ui.addPixels("wide", new ImageData(4096, 2048));
    await ui.reload("showcase.quoin");
    const causes = await Promise.all(
      [
        () => ui.on("click", () => {}),
        () => import("quoin").then(({ mount }) => mount(null, "showcase.quoin")),
        () => ui.open("absent"),
        () => ui.find("crew").set("opacity", "much"),
        () => ui.reload("absent.quoin"),
        () => ui.reload("index.html"),
        () => window.view.renderer.addMaterial("shine", "vec4 material_v1(Surface surface) { return nothing; }"),
      ].map(cause),
    );
    return { cargo: ui.get("cargo"), isAbsent: ui.get("no.such") === undefined, screen: ui.screen, causes };
  });
  const { causes, ...rest } = outcome;
  assert.deepEqual(rest, {
    cargo: { name: '\ufeff"é\0😀', weights: [3, null, 4, 1] },
    isAbsent: true,
    screen: "main_menu",
  });
  [
    /choose from clicked/,
    /canvas element/,
    /absent/,
    /opacity/,
    /absent.quoin: the server answered 404/,
    /index.html: .*a web page/,
    /nothing/,
  ].forEach((pattern, index) => {
    assert.match(causes[index], /^QuoinError: /);
    assert.match(causes[index], pattern);
  });
});

playing(
  "Lua catches errors, and is stopped at its limits",
  "main",
  async (page) => {
    assert.deepEqual(await read(page, "events"), ["log scripts/main.lua, line 2: false caught"]);
    const stopped = await page.evaluate(() => {
      window.view.ui.onCall = () => {
        try {
          window.view.ui.set("a", 1);
        } catch (error) {
          return error.message;
        }
      };
      return ["ask", "spin"].map((event) => {
        window.view.ui.send(event);
        window.view.update(0);
        return window.events.at(-1);
      });
    });
    assert.match(stopped[0], /cannot be used while it waits/);
    assert.match(stopped[1], /main.lua.*stopped.*in one frame/);
  },
  { bundle: "scripted.quoin" },
);

playing(
  "a slot and a material draw, and a sound plays as the last export has it",
  "main",
  async (page) => {
    await page.evaluate(() => {
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function () {
        window.played = this.buffer.duration;
        start.call(this);
      };
    });
    await click(page, "bell");
    await page.waitForFunction(() => window.played > 0);
    const seconds = await read(page, "played");
    await page.evaluate(() => window.view.ui.reload("higher.quoin"));
    await click(page, "bell");
    await page.waitForFunction((before) => window.played < 0.6 * before, seconds);
    const pixels = await page.evaluate(() => {
      const { view } = window;
      const gl = document.querySelector("canvas").getContext("webgl2");
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.of(0, 255, 0, 255));
      view.renderer.setTexture("map", texture);
      view.renderer.addMaterial("swap", "vec4 material_v1(Surface surface) { return surface.color.bgra; }");
      view.draw();
      return ["slot", "shaded"].map((name) => {
        const { x, y } = view.ui.find(name).bounds;
        const pixel = new Uint8Array(4);
        gl.readPixels(x + 5, gl.drawingBufferHeight - y - 5, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return pixel.join();
      });
    });
    assert.deepEqual(pixels, ["0,255,0,255", "0,0,255,255"]);
  },
  { bundle: "scripted.quoin" },
);

playing(
  "damaged fonts are used or refused, where a panic would end the UI",
  "main",
  async (page) => {
    const outcomes = await page.evaluate(
      async (files) => {
        const { ui } = window.view;
        const outcomes = [];
        for (const file of files) {
          await ui.addFont("body", file, `fonts/${file}`).then(
            () => {
              const text = ui.find("root").add({ id: "sample", text: "AVgé8 ffi q\u0323\u0307 مَرْحَبًا لا हिन्दी 日本語" });
              ui.update(0, 600, 340);
              text.remove();
              ui.removeFont(file);
              outcomes.push("used");
            },
            (error) => outcomes.push(error.message),
          );
        }
        return outcomes;
      },
      await readdir("fonts"),
    );
    assert.deepEqual(
      outcomes.filter((outcome) => /bug|unreachable/.test(outcome)),
      [],
    );
    assert.ok(new Set(outcomes).size > 5 && outcomes.filter((outcome) => outcome === "used").length > 100);
    await assert.rejects(
      page.evaluate(() => window.view.ui.addFont("body", "inserting.otf", "inserting.otf")),
      /inserting.otf.*morx table inserts glyphs/,
    );
  },
  { bundle: "scripted.quoin" },
);

test("the player plays a link and a dropped file, and names a bad one", async () => {
  const page = await browser.open("index.html?bundle=showcase.quoin&screen=settings&locale=ja&theme=dark", {
    viewport: { width: 800, height: 500 },
  });
  await page.getByRole("slider").first().waitFor({ state: "attached" });
  assert.deepEqual([await page.inputValue("#screen"), await page.inputValue("#locale")], ["settings", "ja"]);
  assert.match(await page.textContent("#status"), /dark.*high_contrast/);
  await page.selectOption("#screen", "login");
  assert.match(page.url(), /bundle=showcase.quoin&screen=login&locale=ja/);

  const protocol = await page.context().newCDPSession(page);
  const drop = async (file) => {
    const data = { items: [], files: [`${process.cwd()}/${file}`], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await protocol.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  };
  await drop("player.js");
  await page.getByText(/^player.js: .*zip/).waitFor();
  await page.getByRole("textbox").first().waitFor({ state: "attached" });
  await drop("shipyard.quoin");
  await page.locator("#screen option[value=gallery]").waitFor({ state: "attached" });
  await page.waitForFunction(() => location.search === "" && document.querySelectorAll("canvas").length === 1);
  assert.deepEqual(page.complaints, []);
  await page.close();
});

test("the sample game runs, and the archive has its types and licences", async () => {
  const page = await browser.open("game.html");
  await page.getByRole("progressbar").first().waitFor({ state: "attached" });
  const gauges = () => page.getByRole("progressbar").evaluateAll((all) => all.map((one) => one.ariaValueNow).join());
  const before = await gauges();
  await page.mouse.click(640, 300);
  await page.waitForFunction(
    (before) => [...document.querySelectorAll("[role=progressbar]")].map((one) => one.ariaValueNow).join() !== before,
    before,
  );
  assert.deepEqual(page.complaints, []);
  await page.close();
  assert.match(await readFile("quoin/index.d.ts", "utf8"), /mount/);
  assert.match(await readFile("quoin/LIBRARIES.txt", "utf8"), /rustybuzz/);
});
