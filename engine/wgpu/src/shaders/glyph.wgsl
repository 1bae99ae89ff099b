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

// How far inside the outline a point is, in the quad's units.
fn field_distance(in: Varyings, point: vec2f) -> f32 {
    let texel = glyph_texel(in, point);
    let median = max(min(texel.r, texel.g), min(max(texel.r, texel.g), texel.b));
    let value = select(median, texel.a, in.kinds.x >> 16u == SPEC_MTSDF && in.shape.w != 0.0);
    return (value - 0.5) * in.size.w * in.size.y / in.texels.w;
}

// How much lies inside an edge that fades over `blur` each way, or else over a pixel. Baking has its twin.
fn edge_coverage(distance: f32, blur: f32, pixel: f32) -> f32 {
    let share = saturate(distance / max(2.0 * blur, pixel) + 0.5);
    return select(share, share * share * (3.0 - 2.0 * share), 2.0 * blur > pixel);
}

fn band_coverage(in: Varyings, point: vec2f, pixel: f32) -> f32 {
    let distance = field_distance(in, point) + in.radius.x;
    let inner = select(0.0, edge_coverage(distance - in.radius.y, in.radius.z, pixel), in.radius.y > 0.0);
    return edge_coverage(distance, in.radius.z, pixel) - inner;
}

// `across` and `down` are the steps to the next pixels.
fn field_coverage(in: Varyings, across: vec2f, down: vec2f) -> f32 {
    if in.shape.z == EDGE_HARD {
        return step(0.5, band_coverage(in, in.point, 1e-6));
    }
    let texel = in.size.y / in.texels.w;
    // Smoothing that outran the field's range would turn glyphs into grey boxes.
    let widest = max(in.size.w * texel - 2.0 * in.radius.x, 0.1 * texel);
    let steps = vec2f(length(across), length(down));
    let pixel = (steps.x + steps.y) / 2.0;
    if max(steps.x, steps.y) < 1.5 * texel {
        return band_coverage(in, in.point, min(pixel, widest));
    }
    // A pixel that spans strokes, as in small or foreshortened text, takes four samples on a turned grid.
    let first = 0.125 * across + 0.375 * down;
    let second = 0.375 * across - 0.125 * down;
    let part = min(0.5 * pixel, widest);
    return 0.25 * (band_coverage(in, in.point + first, part) + band_coverage(in, in.point - first, part)
        + band_coverage(in, in.point + second, part) + band_coverage(in, in.point - second, part));
}

// What the colour is multiplied by, and a highlight to add.
fn lighting(in: Varyings, is_field: bool) -> vec4f {
    let to_light = vec3f(in.source.xy - in.point, in.source.z);
    let direction = normalize(to_light);
    var normal = vec3f(0.0, 0.0, 1.0);
    if is_field && in.radius.w > 0.0 {
        let step = vec2f(0.75 * in.size.y / in.texels.w, 0.0);
        let ahead = vec2f(field_distance(in, in.point + step.xy), field_distance(in, in.point + step.yx));
        let behind = vec2f(field_distance(in, in.point - step.xy), field_distance(in, in.point - step.yx));
        let depth = saturate((dot(ahead + behind, vec2f(0.25)) + in.radius.x) / in.radius.w);
        normal = normalize(vec3f((behind - ahead) / (2.0 * step.x) * 1.5 * (1.0 - depth), 1.0));
    }
    let strength = saturate(dot(normal, direction)) * direction.z;
    let highlight = pow(saturate(dot(normal, normalize(direction + vec3f(0.0, 0.0, 1.0)))), 40.0) * length(normal.xy);
    return vec4f(in.size.z + (1.0 - in.size.z) * strength * unpack4x8unorm(in.colors.z).rgb, highlight * direction.z);
}

fn shade_glyph(in: Varyings, across: vec2f, down: vec2f) -> vec4f {
    let is_field = in.kinds.x >> 16u >= SPEC_SDF;
    var color = unpack4x8unorm(in.colors.x);
    var ink: vec4f;
    if is_field && in.shape.z != EDGE_RAW {
        ink = vec4f(field_coverage(in, across, down));
    } else {
        ink = glyph_texel(in, in.point);
        if is_field {
            ink.a = max(ink.r, max(ink.g, ink.b));
        } else if in.shape.z == EDGE_HARD {
            ink *= step(0.5, ink.a) / max(ink.a, 0.5);
        }
    }
    if in.kinds.y == 0u {
        return color * ink;
    }
    color = mix(color, unpack4x8unorm(in.colors.y), saturate((in.point.y - in.shape.x) / (in.shape.y - in.shape.x)));
    if in.source.z > 0.0 {
        let light = lighting(in, is_field);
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
