// Glyphs. A glyph's brush, if it has one, is read as:
//   radius  how far outside the outline the band starts, its thickness (0 for solid), its blur, and the bevel
//   shape   where the gradient starts and ends, the kind of edge, and whether to prefer the true distance
//   source  the light's position and height; no light if the height is 0
//   width   how bright unlit text is

const EDGE_HARD = 1.0;
const EDGE_RAW = 2.0;
const EDGE_QUADS = 3.0;

// The texel at a point of the quad, as if the glyph were surrounded by empty ones, whatever its neighbours are.
fn glyph_texel(in: Varyings, point: vec2f) -> vec4f {
    let texel = point / in.size.xy * in.texels.zw;
    let inside = clamp(texel, vec2f(0.5), in.texels.zw - 0.5);
    let fade = saturate(1.0 - abs(texel - inside));
    let kind = in.kinds.x >> 16u;
    let at = in.texels.xy + inside;
    var value: vec4f;
    if kind == SPEC_COVERAGE || kind == SPEC_SDF {
        value = textureSampleLevel(single_pages, bilinear, at / vec2f(textureDimensions(single_pages)), in.kinds.x & 0xffffu, 0.0).rrrr;
    } else {
        value = textureSampleLevel(color_pages, bilinear, at / vec2f(textureDimensions(color_pages)), in.kinds.x & 0xffffu, 0.0);
    }
    return value * fade.x * fade.y;
}

// How far inside the outline a texel is, in the quad's units.
fn field_distance(in: Varyings, texel: vec4f) -> f32 {
    let median = max(min(texel.r, texel.g), min(max(texel.r, texel.g), texel.b));
    let value = select(median, texel.a, in.kinds.x >> 16u == SPEC_MTSDF && in.shape.w != 0.0);
    return (value - 0.5) * in.size.w * in.size.y / in.texels.w;
}

// How much lies inside an edge that fades over `blur` each way, or else over a pixel. Baking has its twin.
fn edge_coverage(distance: f32, blur: f32, pixel: f32) -> f32 {
    let share = saturate(distance / max(2.0 * blur, pixel) + 0.5);
    return select(share, share * share * (3.0 - 2.0 * share), 2.0 * blur > pixel);
}

fn band_coverage(in: Varyings, distance: f32, pixel: f32) -> f32 {
    let inside = distance + in.radius.x;
    let inner = select(0.0, edge_coverage(inside - in.radius.y, in.radius.z, pixel), in.radius.y > 0.0);
    return edge_coverage(inside, in.radius.z, pixel) - inner;
}

// The ink at a pixel, and for a bevel the distances a step to its right, below, left and above.
struct GlyphSamples { ink: vec4f, around: vec4f }

const BEVEL_STEP = 0.75;

// All samples go through one loop. That keeps the shader small, and a software adapter runs every line of it.
fn sample_glyph(in: Varyings, across: vec2f, down: vec2f) -> GlyphSamples {
    let is_field = in.kinds.x >> 16u >= SPEC_SDF;
    let is_edged = is_field && in.shape.z != EDGE_RAW;
    let texel = in.size.y / in.texels.w;
    let steps = vec2f(length(across), length(down));
    // A pixel that spans strokes, as in small or foreshortened text, takes four samples on a turned grid.
    let is_spread = is_edged && in.shape.z != EDGE_HARD && max(steps.x, steps.y) >= 1.5 * texel;
    // Smoothing that outran the field's range would turn glyphs into grey boxes.
    let widest = max(in.size.w * texel - 2.0 * in.radius.x, 0.1 * texel);
    let pixel = select(min((steps.x + steps.y) / select(2.0, 4.0, is_spread), widest), 1e-6, in.shape.z == EDGE_HARD);
    let inks = select(1, 4, is_spread);
    let count = inks + select(0, 4, is_field && in.source.z > 0.0 && in.radius.w > 0.0);

    var out: GlyphSamples;
    var turn = vec2f(1.0, 0.0);
    for (var index = 0; index < count; index++) {
        let grid = 0.125 * turn + 0.375 * vec2f(-turn.y, turn.x);
        let is_ink = index < inks;
        let shift = select(turn * BEVEL_STEP * texel, (grid.x * across + grid.y * down) * f32(is_spread), is_ink);
        let value = glyph_texel(in, in.point + shift);
        let distance = field_distance(in, value);
        out.ink += select(value, vec4f(band_coverage(in, distance, pixel)), is_edged) * f32(is_ink) / f32(inks);
        out.around += max(vec4f(turn, -turn), vec4f(0.0)) * distance * f32(!is_ink);
        turn = vec2f(-turn.y, turn.x);
    }
    if is_field && !is_edged {
        out.ink.a = max(out.ink.r, max(out.ink.g, out.ink.b));
    } else if in.shape.z == EDGE_HARD {
        out.ink *= step(0.5, out.ink.a) / max(out.ink.a, 0.5);
    }
    return out;
}

// What the colour is multiplied by, and a highlight to add.
fn lighting(in: Varyings, around: vec4f) -> vec4f {
    let to_light = vec3f(in.source.xy - in.point, in.source.z);
    let direction = normalize(to_light);
    var normal = vec3f(0.0, 0.0, 1.0);
    if in.radius.w > 0.0 {
        let depth = saturate((dot(around, vec4f(0.25)) + in.radius.x) / in.radius.w);
        normal = normalize(vec3f((around.zw - around.xy) / (2.0 * BEVEL_STEP * in.size.y / in.texels.w) * 1.5 * (1.0 - depth), 1.0));
    }
    let strength = saturate(dot(normal, direction)) * direction.z;
    let highlight = pow(saturate(dot(normal, normalize(direction + vec3f(0.0, 0.0, 1.0)))), 40.0) * length(normal.xy);
    return vec4f(in.size.z + (1.0 - in.size.z) * strength * unpack4x8unorm(in.colors.z).rgb, highlight * direction.z);
}

fn shade_glyph(in: Varyings, across: vec2f, down: vec2f) -> vec4f {
    var color = unpack4x8unorm(in.colors.x);
    let samples = sample_glyph(in, across, down);
    let ink = samples.ink;
    if in.kinds.y == 0u {
        return color * ink;
    }
    color = mix(color, unpack4x8unorm(in.colors.y), saturate((in.point.y - in.shape.x) / (in.shape.y - in.shape.x)));
    if in.source.z > 0.0 {
        let light = lighting(in, samples.around);
        color = vec4f(min(color.rgb * light.rgb + light.a * color.a, vec3f(color.a)), color.a);
    }
    color *= ink;
    if in.shape.z == EDGE_QUADS {
        let from_side = min(in.point, in.size.xy - in.point) / max(abs(across) + abs(down), vec2f(1e-6));
        let nearest = min(from_side.x, from_side.y);
        color += vec4f(0.25, 0.6, 1.0, 1.0) * select(0.8, 0.12, nearest > 1.0) * step(0.0, nearest) * (1.0 - color.a);
    }
    return color;
}
