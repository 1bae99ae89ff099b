// Prints the median milliseconds of the page's thread for a frame of a bundle's screen "main", in a game's context:
// the runtime alone; a view's whole update and drawing; and the same with the context's state restored.
// Usage: web.mjs BUNDLE WIDTH HEIGHT FRAMES

import { startBrowser } from "../end_to_end/hosts/web/browser.mjs";

async function measure([bundle, ...numbers]) {
  const [width, height, frames] = numbers.map(Number);
  const { attach, Ui } = await import("quoin");
  const canvas = Object.assign(document.querySelector("canvas"), { width, height });
  const gl = canvas.getContext("webgl2", { antialias: false });
  const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
  const time = (work) => {
    const start = performance.now();
    work();
    return performance.now() - start;
  };
  const ui = await Ui.load(bundle);
  ui.open("main");
  const update = () => time(() => ui.update(1 / 60, width, height));
  // The browser optimises a function after it has run for a while, on another thread.
  for (let round = 0; round < 10; round++) {
    Array.from({ length: 50 }, update);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  const alone = median(Array.from({ length: frames }, update));

  const whole = async (restoresState) => {
    const view = await attach(gl, bundle, { screen: "main", restoresState });
    const frame = () => {
      const taken = time(() => {
        view.update(1 / 60);
        view.draw();
      });
      // Waits for the GPU, so that its work is not counted where it shares the processor.
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      return taken;
    };
    const taken = median(Array.from({ length: frames }, frame));
    view.dispose();
    return taken;
  };
  return [alone, await whole(false), await whole(true)];
}

const browser = await startBrowser();
const page = await browser.open("blank.html");
console.log((await page.evaluate(measure, process.argv.slice(2))).join(" "));
await browser.close();
