// Borrows a game's WebGL2 context, and gives it back as it was.

/** The texture units that the renderer uses. The first three hold arrays. */
export const UNITS = [
  "single_pages",
  "color_pages",
  "block_pages",
  "spec_texture",
  "clip_texture",
  "order_texture",
  "quad_texture",
  "brush_texture",
  "placement_texture",
  "batch_texture",
] as const;
export type Unit = (typeof UNITS)[number];

type GL = WebGL2RenderingContext;

export function targetOf(gl: GL, unit: Unit): GLenum {
  return unit.endsWith("_pages") ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
}

/** Binds a texture to its unit, which becomes the active one. */
export function bind(gl: GL, unit: Unit, texture: WebGLTexture | null): void {
  gl.activeTexture(gl.TEXTURE0 + UNITS.indexOf(unit));
  gl.bindTexture(targetOf(gl, unit), texture);
}

function switches(gl: GL): GLenum[] {
  return [
    gl.BLEND,
    gl.CULL_FACE,
    gl.DEPTH_TEST,
    gl.DITHER,
    gl.RASTERIZER_DISCARD,
    gl.SAMPLE_ALPHA_TO_COVERAGE,
    gl.SAMPLE_COVERAGE,
    gl.SCISSOR_TEST,
    gl.STENCIL_TEST,
  ];
}

/** Each setting of how uploads are read, with the value that the renderer needs. */
function unpacking(gl: GL): [GLenum, number][] {
  return [
    [gl.UNPACK_ALIGNMENT, 1],
    [gl.UNPACK_FLIP_Y_WEBGL, 0],
    [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0],
    [gl.UNPACK_ROW_LENGTH, 0],
    [gl.UNPACK_IMAGE_HEIGHT, 0],
    [gl.UNPACK_SKIP_PIXELS, 0],
    [gl.UNPACK_SKIP_ROWS, 0],
    [gl.UNPACK_SKIP_IMAGES, 0],
  ];
}

/** What the renderer is about to do. Chromium waits for its GPU process to answer for some state, so each reads only its own. */
export type Work = "upload" | "draw";

/** Undoes whatever a game may have set that would change the result. */
export function reset(gl: GL, work: Work): void {
  if (work === "upload") {
    for (const [name, value] of unpacking(gl)) gl.pixelStorei(name, value);
  } else {
    for (const name of switches(gl)) gl.disable(name);
    for (const index of UNITS.keys()) gl.bindSampler(index, null);
    gl.colorMask(true, true, true, true);
  }
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
}

/** Notes all that the work changes, and returns a function that puts it back. */
export function save(gl: GL, work: Work): () => void {
  const undo: (() => void)[] = [];
  const keep = (names: GLenum[], restore: (...values: never[]) => void): void => {
    const values = names.map((name) => gl.getParameter(name) as never);
    undo.push(() => {
      restore(...values);
    });
  };
  const activeUnit = gl.getParameter(gl.ACTIVE_TEXTURE) as GLenum;
  UNITS.forEach((unit, index) => {
    gl.activeTexture(gl.TEXTURE0 + index);
    const binding = targetOf(gl, unit) === gl.TEXTURE_2D ? gl.TEXTURE_BINDING_2D : gl.TEXTURE_BINDING_2D_ARRAY;
    keep([binding], bind.bind(null, gl, unit));
    if (work === "draw") keep([gl.SAMPLER_BINDING], gl.bindSampler.bind(gl, index));
  });
  undo.push(gl.activeTexture.bind(gl, activeUnit));
  keep([gl.CURRENT_PROGRAM], gl.useProgram.bind(gl));
  keep([gl.VERTEX_ARRAY_BINDING], gl.bindVertexArray.bind(gl));
  keep([gl.PIXEL_UNPACK_BUFFER_BINDING], gl.bindBuffer.bind(gl, gl.PIXEL_UNPACK_BUFFER));
  if (work === "upload") {
    for (const [name] of unpacking(gl)) keep([name], gl.pixelStorei.bind(gl, name));
  } else {
    for (const name of switches(gl))
      undo.push(gl.isEnabled(name) ? gl.enable.bind(gl, name) : gl.disable.bind(gl, name));
    keep([gl.ARRAY_BUFFER_BINDING], gl.bindBuffer.bind(gl, gl.ARRAY_BUFFER));
    keep([gl.DRAW_FRAMEBUFFER_BINDING], gl.bindFramebuffer.bind(gl, gl.DRAW_FRAMEBUFFER));
    keep([gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA], gl.blendEquationSeparate.bind(gl));
    keep([gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA], gl.blendFuncSeparate.bind(gl));
    keep([gl.VIEWPORT], (box: Int32Array) => {
      gl.viewport(...(box as unknown as [number, number, number, number]));
    });
    keep([gl.COLOR_WRITEMASK], (mask: [boolean, boolean, boolean, boolean]) => {
      gl.colorMask(...mask);
    });
  }
  return () => {
    for (const step of undo) step();
  };
}
