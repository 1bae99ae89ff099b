// A UI's tables, indices and atlas pages on the GPU. Each frame uploads only what has changed.

import { bind, targetOf, type Unit } from "./gl-state.js";
import { DATA_WIDTH, type QuoinBuffer, type QuoinFrame, QuoinRange, QuoinUpload } from "./header.js";
import type { Native } from "./native.js";

type GL = WebGL2RenderingContext;

/** Past this many changed ranges, one upload of all that they span is quicker than one for each. */
const MOST_RANGES = 16;
const BC7: GLenum = 0x8e8c;

export function newTexture(gl: GL, unit: Unit, filter: GLenum): WebGLTexture {
  const texture = gl.createTexture();
  const target = targetOf(gl, unit);
  bind(gl, unit, texture);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(target, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

export class Tables {
  readonly #gl: GL;
  readonly #native: Native;
  /** `room` is the bytes of a table, or the side and the layers of an array. */
  readonly #textures = new Map<Unit, { texture: WebGLTexture; room: number[] }>();
  readonly #indices: WebGLBuffer;
  #indexRoom = 0;
  /** It has the indices, and no attributes: the shader makes the vertices. */
  readonly vertexArray: WebGLVertexArrayObject;

  constructor(gl: GL, native: Native) {
    this.#gl = gl;
    this.#native = native;
    this.#indices = gl.createBuffer();
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices);
  }

  bind(): void {
    for (const [unit, { texture }] of this.#textures) bind(this.#gl, unit, texture);
    if (!this.#textures.has("block_pages")) bind(this.#gl, "block_pages", null);
  }

  follow(frame: QuoinFrame): void {
    const gl = this.#gl;
    this.#followIndices(frame.indices);
    this.#followTable("spec_texture", frame.specs, 4);
    this.#followTable("clip_texture", frame.clips, 4);
    this.#followTable("order_texture", frame.order, 1);
    this.#followTable("quad_texture", frame.quads, 4);
    this.#followTable("brush_texture", frame.brushes, 4);
    this.#followTable("placement_texture", frame.placements, 2);

    this.#fitPages("single_pages", gl.R8, frame.page_size, frame.single_layers);
    this.#fitPages("color_pages", gl.RGBA8, frame.page_size, frame.color_layers);
    for (const part of this.#native.structs(QuoinUpload, frame.uploads, frame.upload_count)) this.#upload(part);
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
    if (frame.bc7_layers > 0) this.#fitPages("block_pages", BC7, frame.page_size & ~3, frame.bc7_layers);
    for (const part of this.#native.structs(QuoinUpload, frame.bc7_uploads, frame.bc7_upload_count)) {
      this.#uploadBlocks(part);
    }
  }

  #changes(buffer: QuoinBuffer): QuoinRange[] {
    if (buffer.change_count <= MOST_RANGES)
      return this.#native.structs(QuoinRange, buffer.changes, buffer.change_count);
    const view = this.#native.view;
    let start = buffer.size;
    let end = 0;
    for (let index = 0; index < buffer.change_count; index++) {
      const { offset, size } = QuoinRange.read(view, buffer.changes + index * QuoinRange.size);
      start = Math.min(start, offset);
      end = Math.max(end, offset + size);
    }
    return [{ offset: start, size: end - start }];
  }

  #followIndices(buffer: QuoinBuffer): void {
    const gl = this.#gl;
    let changes = this.#changes(buffer);
    gl.bindVertexArray(this.vertexArray);
    if (buffer.size > this.#indexRoom) {
      this.#indexRoom = 2 * buffer.size;
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, this.#indexRoom, gl.DYNAMIC_DRAW);
      changes = [{ offset: 0, size: buffer.size }];
    }
    for (const { offset, size } of changes) {
      // To WebGL, a length of 0 means all the rest.
      if (size > 0) gl.bufferSubData(gl.ELEMENT_ARRAY_BUFFER, offset, this.#native.bytes, buffer.bytes + offset, size);
    }
  }

  /** Binds a new texture in place of a unit's old one. */
  #replace(unit: Unit, filter: GLenum, room: number[]): void {
    this.#gl.deleteTexture(this.#textures.get(unit)?.texture ?? null);
    this.#textures.set(unit, { texture: newTexture(this.#gl, unit, filter), room });
  }

  #bind(unit: Unit): void {
    bind(this.#gl, unit, this.#textures.get(unit)?.texture ?? null);
  }

  #followTable(unit: Unit, buffer: QuoinBuffer, channels: 1 | 2 | 4): void {
    const gl = this.#gl;
    const formats = {
      1: [gl.R32UI, gl.RED_INTEGER],
      2: [gl.RG32UI, gl.RG_INTEGER],
      4: [gl.RGBA32UI, gl.RGBA_INTEGER],
    } as const;
    const [storage, format] = formats[channels];
    const texelBytes = 4 * channels;
    let changes = this.#changes(buffer);
    if (buffer.size > (this.#textures.get(unit)?.room[0] ?? -1)) {
      const rows = Math.floor((1.5 * buffer.size) / (DATA_WIDTH * texelBytes)) + 1;
      this.#replace(unit, gl.NEAREST, [rows * DATA_WIDTH * texelBytes]);
      gl.texStorage2D(gl.TEXTURE_2D, 1, storage, DATA_WIDTH, rows);
      changes = [{ offset: 0, size: buffer.size }];
    }
    if (changes.length === 0) return;
    this.#bind(unit);
    const words = new Uint32Array(this.#native.bytes.buffer);
    for (const { offset, size } of changes) {
      // The rest of a row, then whole rows, then the start of one.
      for (let texel = offset / texelBytes, end = (offset + size) / texelBytes; texel < end;) {
        const x = texel % DATA_WIDTH;
        const y = Math.floor(texel / DATA_WIDTH);
        const width = Math.min(end - texel, DATA_WIDTH - x);
        const height = width === DATA_WIDTH ? Math.floor((end - texel) / DATA_WIDTH) : 1;
        const start = buffer.bytes / 4 + texel * channels;
        gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, format, gl.UNSIGNED_INT, words, start);
        texel += width * height;
      }
    }
  }

  #fitPages(unit: Unit, storage: GLenum, side: number, layers: number): void {
    const [oldSide, oldLayers] = this.#textures.get(unit)?.room ?? [];
    if (side === oldSide && layers === oldLayers) return;
    this.#replace(unit, this.#gl.LINEAR, [side, layers]);
    this.#gl.texStorage3D(this.#gl.TEXTURE_2D_ARRAY, 1, storage, side, side, layers);
  }

  #upload({ channels, layer, x, y, width, height, stride, texels }: QuoinUpload): void {
    const gl = this.#gl;
    const format = channels === 1 ? gl.RED : gl.RGBA;
    this.#bind(channels === 1 ? "single_pages" : "color_pages");
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, stride);
    gl.texSubImage3D(
      gl.TEXTURE_2D_ARRAY,
      0,
      x,
      y,
      layer,
      width,
      height,
      1,
      format,
      gl.UNSIGNED_BYTE,
      this.#native.bytes,
      texels,
    );
  }

  /** WebGL has no row length for compressed texels, so the rows of blocks are gathered first. */
  #uploadBlocks({ layer, x, y, width, height, stride, texels }: QuoinUpload): void {
    const blocks = new Uint8Array(width * height);
    for (let row = 0; row < height / 4; row++) {
      const start = texels + row * 4 * stride;
      blocks.set(this.#native.bytes.subarray(start, start + 4 * width), row * 4 * width);
    }
    this.#bind("block_pages");
    this.#gl.compressedTexSubImage3D(this.#gl.TEXTURE_2D_ARRAY, 0, x, y, layer, width, height, 1, BC7, blocks);
  }

  dispose(): void {
    for (const { texture } of this.#textures.values()) this.#gl.deleteTexture(texture);
    this.#gl.deleteBuffer(this.#indices);
    this.#gl.deleteVertexArray(this.vertexArray);
  }
}
