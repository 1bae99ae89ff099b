// Draws a frame's passes: groups into sheets, and then the screen into the target.

import { bind, UNITS } from "./gl-state.js";
import { newTexture, Tables } from "./gl-tables.js";
import * as C from "./header.js";
import { type Native, QuoinError } from "./native.js";

type GL = WebGL2RenderingContext;

export interface Batch extends Omit<C.QuoinBatch, "slot" | "material"> {
  slot: string | undefined;
  material: string | undefined;
}

export interface Pass {
  width: number;
  height: number;
  batches: Batch[];
  blurs: C.QuoinBlur[];
}

interface Program {
  program: WebGLProgram;
  size: WebGLUniformLocation | null;
  seconds: WebGLUniformLocation | null;
  uprightHeight: WebGLUniformLocation | null;
}

interface Sheet {
  texture: WebGLTexture;
  framebuffer: WebGLFramebuffer;
  width: number;
  height: number;
}

/** The sheet that a blur goes through. Any other goes by the index of its pass. */
const SPARE_SHEET = -1;

export function readPasses(native: Native, frame: C.QuoinFrame): Pass[] {
  const name = (address: number): string | undefined => (address === 0 ? undefined : native.string(address));
  return native.structs(C.QuoinPass, frame.passes, frame.pass_count).map((pass) => ({
    width: pass.width,
    height: pass.height,
    batches: native
      .structs(C.QuoinBatch, pass.batches, pass.batch_count)
      .map((batch) => ({ ...batch, slot: name(batch.slot), material: name(batch.material) })),
    blurs: native.structs(C.QuoinBlur, pass.blurs, pass.blur_count),
  }));
}

function link(gl: GL, vertex: string, fragment: string): Program {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].flatMap((source, stage) => {
    const shader = gl.createShader(stage === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) return [];
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return [shader];
  });
  gl.linkProgram(program);
  const hasFailed = !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost();
  const logs = hasFailed
    ? [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)]
    : [];
  for (const shader of shaders) gl.deleteShader(shader);
  if (hasFailed) {
    gl.deleteProgram(program);
    throw new QuoinError(`a shader does not compile: ${logs.join("")}`);
  }
  const uniform = (name: string): WebGLUniformLocation | null => gl.getUniformLocation(program, name);
  gl.useProgram(program);
  UNITS.forEach((unit, index) => {
    gl.uniform1i(uniform(unit), index);
  });
  gl.uniform1i(uniform("sheet"), UNITS.indexOf("batch_texture"));
  return {
    program,
    size: uniform("this_view.size"),
    seconds: uniform("this_view.seconds"),
    uprightHeight: uniform("upright_height"),
  };
}

function setBlend(gl: GL, blend: number): void {
  const { ZERO, ONE, DST_COLOR, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR } = gl;
  gl.blendEquationSeparate(blend === C.BLEND_SUBTRACT ? gl.FUNC_REVERSE_SUBTRACT : gl.FUNC_ADD, gl.FUNC_ADD);
  if (blend === C.BLEND_MULTIPLY) gl.blendFuncSeparate(DST_COLOR, ONE_MINUS_SRC_ALPHA, ZERO, ONE);
  else if (blend === C.BLEND_SCREEN) gl.blendFuncSeparate(ONE, ONE_MINUS_SRC_COLOR, ONE, ONE_MINUS_SRC_ALPHA);
  else if (blend === C.BLEND_SUBTRACT) gl.blendFuncSeparate(ONE, ONE, ZERO, ONE);
  else gl.blendFunc(blend === C.BLEND_ERASE ? ZERO : ONE, ONE_MINUS_SRC_ALPHA);
}

/** All that one UI has in one context. It is made again after that is lost. */
export class Painter {
  readonly tables: Tables;
  readonly slots = new Map<string, WebGLTexture>();
  readonly #gl: GL;
  readonly #native: Native;
  readonly #plain: Program;
  readonly #materials = new Map<string, Program>();
  readonly #sheets = new Map<number, Sheet>();
  /** What a slot shows that the game leaves empty. */
  readonly #nothing: WebGLTexture;
  /** Made for the first blur. */
  #blur: { program: Program; vertexArray: WebGLVertexArrayObject; buffer: WebGLBuffer } | undefined;

  constructor(gl: GL, native: Native, drawsBc7: boolean) {
    this.#gl = gl;
    this.#native = native;
    const fragment = this.#shader(drawsBc7 ? C.SHADER_QUAD_FRAGMENT_BC7 : C.SHADER_QUAD_FRAGMENT);
    this.#plain = link(gl, this.#shader(C.SHADER_TABLE_VERTEX), fragment);
    this.tables = new Tables(gl, native);
    this.#nothing = newTexture(gl, "batch_texture", gl.LINEAR);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  #shader(which: number): string {
    return this.#native.string(this.#native.check(this.#native.c.quoin_glsl_es(which)));
  }

  addMaterial(name: string, glsl: string): void {
    const native = this.#native;
    const fragment = native.string(native.check(native.c.quoin_glsl_material(native.text(glsl), true)));
    const program = link(this.#gl, this.#shader(C.SHADER_TABLE_VERTEX), fragment);
    this.#gl.deleteProgram(this.#materials.get(name)?.program ?? null);
    this.#materials.set(name, program);
  }

  /** Draws the last pass into the bound framebuffer, and before that the others if they `areStale`. */
  draw(passes: Pass[], seconds: number, areStale: boolean): void {
    const gl = this.#gl;
    const sheetPasses = passes.slice(0, -1);
    this.tables.bind();
    if (areStale && sheetPasses.length > 0) {
      const target = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
      sheetPasses.forEach((pass, index) => {
        this.#enter(index, pass);
        gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
        this.#drawBatches(pass, seconds, false);
        if (pass.blurs.length > 0) this.#drawBlurs(index, pass);
      });
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target);
    }
    for (const pass of passes.slice(-1)) this.#drawBatches(pass, seconds, true);
  }

  /** Makes a sheet the target, at exactly the size of a pass. */
  #enter(index: number, { width, height }: Pass): void {
    const gl = this.#gl;
    let sheet = this.#sheets.get(index);
    if (!sheet) {
      sheet = {
        texture: newTexture(gl, "batch_texture", gl.LINEAR),
        framebuffer: gl.createFramebuffer(),
        width: 0,
        height: 0,
      };
      this.#sheets.set(index, sheet);
    }
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, sheet.framebuffer);
    if (sheet.width !== width || sheet.height !== height) {
      bind(gl, "batch_texture", sheet.texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, sheet.texture, 0);
      Object.assign(sheet, { width, height });
    }
  }

  #drawBatches(pass: Pass, seconds: number, isUpright: boolean): void {
    const gl = this.#gl;
    gl.viewport(0, 0, pass.width, pass.height);
    gl.bindVertexArray(this.tables.vertexArray);
    gl.enable(gl.BLEND);
    for (const batch of pass.batches) {
      // A material that has not been added draws as none does.
      const program = (batch.material === undefined ? undefined : this.#materials.get(batch.material)) ?? this.#plain;
      gl.useProgram(program.program);
      gl.uniform2f(program.size, pass.width, pass.height);
      gl.uniform1f(program.seconds, seconds);
      gl.uniform1f(program.uprightHeight, isUpright ? pass.height : 0);
      const sheet = batch.sheet < 0 ? undefined : this.#sheets.get(batch.sheet)?.texture;
      const slot = batch.slot === undefined ? undefined : this.slots.get(batch.slot);
      bind(gl, "batch_texture", sheet ?? slot ?? this.#nothing);
      setBlend(gl, batch.blend);
      gl.drawElements(gl.TRIANGLES, batch.index_count, gl.UNSIGNED_INT, 4 * batch.first_index);
    }
  }

  /** Across into the spare sheet, and down back again. Each blur is an instance. */
  #drawBlurs(index: number, pass: Pass): void {
    const gl = this.#gl;
    this.#blur ??= {
      program: link(gl, this.#shader(C.SHADER_BLUR_VERTEX), this.#shader(C.SHADER_BLUR_FRAGMENT)),
      vertexArray: gl.createVertexArray(),
      buffer: gl.createBuffer(),
    };
    const values = pass.blurs.flatMap(({ x, y, width, height, deviation }) => [x, y, x + width, y + height, deviation]);
    gl.useProgram(this.#blur.program.program);
    gl.bindVertexArray(this.#blur.vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#blur.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(values), gl.STREAM_DRAW);
    for (const [attribute, count, offset] of [
      [0, 4, 0],
      [1, 1, 16],
    ] as const) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribPointer(attribute, count, gl.FLOAT, false, 20, offset);
      gl.vertexAttribDivisor(attribute, 1);
    }
    gl.disable(gl.BLEND);
    for (const [from, to, firstVertex] of [
      [index, SPARE_SHEET, 0],
      [SPARE_SHEET, index, 4],
    ] as const) {
      this.#enter(to, pass);
      bind(gl, "batch_texture", this.#sheets.get(from)?.texture ?? null);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, firstVertex, 4, pass.blurs.length);
    }
  }

  dispose(): void {
    const gl = this.#gl;
    this.tables.dispose();
    gl.deleteTexture(this.#nothing);
    for (const { program } of [this.#plain, ...this.#materials.values()]) gl.deleteProgram(program);
    for (const { texture, framebuffer } of this.#sheets.values()) {
      gl.deleteTexture(texture);
      gl.deleteFramebuffer(framebuffer);
    }
    if (this.#blur) {
      gl.deleteProgram(this.#blur.program.program);
      gl.deleteVertexArray(this.#blur.vertexArray);
      gl.deleteBuffer(this.#blur.buffer);
    }
  }
}
