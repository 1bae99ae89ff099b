// Saves a picture of each view that is given, as PROJECT:SCREEN:LOCALE, for web.rs to hold to the wgpu renderer's.
// Each is drawn into a context whose state a game has changed in every way that could matter, and must get that back.

import assert from "node:assert/strict";

import { startBrowser } from "./browser.mjs";

async function startGame([project, screen, locale]) {
  const { attach } = await import("quoin");
  const canvas = Object.assign(document.querySelector("canvas"), { width: 1280, height: 720 });
  const gl = canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    stencil: true,
    preserveDrawingBuffer: true,
  });

  const disturb = () => {
    for (const name of ["CULL_FACE", "DEPTH_TEST", "SCISSOR_TEST", "STENCIL_TEST", "RASTERIZER_DISCARD"])
      gl.enable(gl[name]);
    gl.cullFace(gl.FRONT_AND_BACK);
    gl.depthFunc(gl.NEVER);
    gl.stencilFunc(gl.NEVER, 0, 0);
    gl.scissor(0, 0, 1, 1);
    gl.viewport(1, 2, 3, 4);
    gl.colorMask(true, false, true, false);
    gl.blendEquation(gl.MAX);
    gl.blendFunc(gl.DST_ALPHA, gl.SRC_COLOR);
    for (const name of [
      "FLIP_Y_WEBGL",
      "PREMULTIPLY_ALPHA_WEBGL",
      "ALIGNMENT",
      "ROW_LENGTH",
      "SKIP_ROWS",
      "SKIP_PIXELS",
      "SKIP_IMAGES",
      "IMAGE_HEIGHT",
    ]) {
      gl.pixelStorei(gl[`UNPACK_${name}`], 8);
    }
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
    gl.bindVertexArray(gl.createVertexArray());
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
    for (let unit = 0; unit < 12; unit++) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.bindTexture(gl.TEXTURE_2D_ARRAY, gl.createTexture());
      gl.bindSampler(unit, gl.createSampler());
    }
  };
  // Every parameter that the context answers for, so that this does not repeat the package's own list.
  const names = Object.keys(WebGL2RenderingContext).filter(
    (name) =>
      /BINDING|^(UN)?PACK_|^BLEND(_SRC|_DST|_EQUATION|$)|_TEST$|WRITEMASK|^(VIEWPORT|SCISSOR_BOX|CURRENT_PROGRAM|ACTIVE_TEXTURE|CULL_FACE|DITHER|RASTERIZER_DISCARD|COLOR_CLEAR_VALUE)$/.test(
        name,
      ) && !/^(VERTEX_ATTRIB|UNIFORM_BLOCK)/.test(name),
  );
  const state = () => {
    const own = names.map((name) => [name, gl.getParameter(gl[name])]);
    const active = gl.getParameter(gl.ACTIVE_TEXTURE);
    for (let unit = 0; unit < 12; unit++) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      for (const name of ["TEXTURE_BINDING_2D", "TEXTURE_BINDING_2D_ARRAY", "SAMPLER_BINDING"]) {
        own.push([`${name} ${unit}`, gl.getParameter(gl[name])]);
      }
    }
    gl.activeTexture(active);
    return own.map(([name, value]) => [name, value?.length === undefined ? value : [...value].join()]);
  };
  const changedSince = (before) =>
    state()
      .filter(([, value], index) => value !== before[index][1])
      .map(([name]) => name);

  disturb();
  const before = state();
  const view = await attach(gl, `${project}.quoin`, { screen, locale });
  for (const seconds of [0, 2.5, 2.5, 2.5, 2.5]) view.update(seconds);
  view.draw();

  window.loseAndRestore = async () => {
    const extension = gl.getExtension("WEBGL_lose_context");
    const after = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
    extension.loseContext();
    view.update(0);
    view.draw();
    await after("webglcontextlost");
    view.update(0);
    view.draw();
    extension.restoreContext();
    await after("webglcontextrestored");
    gl.getError();
    view.update(0);
    view.draw();
    return gl.getError();
  };
  return { changed: changedSince(before), checked: before.length, error: gl.getError() };
}

const browser = await startBrowser();
try {
  for (const view of process.argv.slice(2).map((argument) => argument.split(":"))) {
    const page = await browser.open("blank.html");
    const { changed, checked, error } = await page.evaluate(startGame, view);
    assert.deepEqual({ changed, error }, { changed: [], error: 0 });
    assert.ok(checked > 70);
    await page.screenshot({ path: `${view[1]}.png` });
    assert.equal(await page.evaluate(() => window.loseAndRestore()), 0);
    await page.screenshot({ path: `${view[1]}_restored.png` });
    assert.deepEqual(page.complaints, []);
    await page.close();
  }

  // A canvas of its own, on a screen of twice the density, with the small runtime.
  const page = await browser.open("blank.html", { viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 });
  await page.evaluate(async () => {
    const canvas = Object.assign(document.querySelector("canvas"), { width: 640, height: 360 });
    window.view = await (
      await import("quoin")
    ).mount(canvas, "showcase.quoin", { screen: "settings", runtime: "small" });
    for (let step = 0; step < 4; step++) window.view.update(2.5);
  });
  await page.waitForFunction(() => document.querySelector("canvas").width === 1280 && !window.view.renderer.hasChanged);
  await page.screenshot({ path: "dense.png" });
  assert.deepEqual(page.complaints, []);
} finally {
  await browser.close();
}
