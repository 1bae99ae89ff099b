// A game with its own WebGL2 context, which draws the HUD of ui.quoin, an export of the showcase, over its scene.

import { attach } from "quoin";

const canvas = document.querySelector("canvas");
const gl = canvas?.getContext("webgl2");
if (!canvas || !gl) throw new Error("this browser has no WebGL2");

const view = await attach(gl, "ui.quoin", { screen: "hud" });
let hull = 100;

// A press that the UI takes never comes here.
canvas.addEventListener("pointerdown", () => {
  hull = hull > 10 ? hull - 10 : 100;
});

let last = performance.now();
/** @param {number} now */
const frame = (now) => {
  view.ui.set("ship.hull", hull);
  view.update(Math.max(now - last, 0) / 1000);
  last = now;

  gl.clearColor(0.02, 0.1 + 0.03 * Math.sin(now / 1000), 0.2, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  view.draw();
  requestAnimationFrame(frame);
};
requestAnimationFrame(frame);
