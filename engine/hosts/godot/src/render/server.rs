//! What is made on Godot's rendering server, and freed again when it is dropped.

use std::collections::HashMap;

use godot::{
    classes::{
        ArrayMesh, RenderingServer, Shader, ShaderMaterial,
        mesh::{ArrayType, PrimitiveType},
        rendering_server::ViewportUpdateMode,
    },
    obj::IndexEnum,
    prelude::*,
};

pub(super) struct Owned(pub Rid);

impl Drop for Owned {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}

pub(super) fn new_item(parent: Rid) -> Owned {
    let mut server = RenderingServer::singleton();
    let item = server.canvas_item_create();
    server.canvas_item_set_parent(item, parent);
    Owned(item)
}

/// One draw call: a canvas item with a material of its own.
pub(super) struct Draw {
    pub item: Owned,
    material: Gd<ShaderMaterial>,
}

impl Draw {
    pub(super) fn set(&mut self, uniform: &str, value: impl ToGodot) -> &mut Self {
        self.material.set_shader_parameter(uniform, &value.to_variant());
        self
    }
}

/// The draw calls under one canvas or item, which are kept for the next ones.
pub(super) struct Draws {
    pub list: Vec<Draw>,
    parent: Rid,
    used: usize,
}

impl Draws {
    pub(super) fn new(parent: Rid) -> Self {
        Self { list: Vec::new(), parent, used: 0 }
    }

    /// The next one, with nothing in it, to cover a target of this size.
    pub(super) fn next(&mut self, shader: &Gd<Shader>, size: [u32; 2]) -> &mut Draw {
        let mut server = RenderingServer::singleton();
        if self.used == self.list.len() {
            let draw = Draw { item: new_item(self.parent), material: ShaderMaterial::new_gd() };
            server.canvas_item_set_draw_index(draw.item.0, self.used as i32);
            self.list.push(draw);
        }
        let draw = &mut self.list[self.used];
        self.used += 1;
        if draw.material.get_shader().as_ref() != Some(shader) {
            draw.material.set_shader(shader);
            server.canvas_item_set_material(draw.item.0, draw.material.get_rid());
        }
        server.canvas_item_clear(draw.item.0);
        // The mesh does not say where its triangles will lie.
        server.canvas_item_set_custom_rect_ex(draw.item.0, true).rect(rect([0; 2], size)).done();
        draw
    }

    /// Drops those that have not been asked for since the last time.
    pub(super) fn finish(&mut self) {
        self.list.truncate(std::mem::take(&mut self.used));
    }
}

pub(super) fn rect([x, y]: [u32; 2], [width, height]: [u32; 2]) -> Rect2 {
    Rect2::from_components(x as f32, y as f32, width as f32, height as f32)
}

/// A transparent texture to draw into.
pub(super) struct Surface {
    pub draws: Draws,
    pub viewport: Owned,
    _canvas: Owned,
}

impl Surface {
    pub(super) fn new() -> Self {
        let mut server = RenderingServer::singleton();
        let (viewport, canvas) = (server.viewport_create(), server.canvas_create());
        server.viewport_attach_canvas(viewport, canvas);
        server.viewport_set_transparent_background(viewport, true);
        server.viewport_set_disable_3d(viewport, true);
        server.viewport_set_active(viewport, true);
        Self { draws: Draws::new(canvas), viewport: Owned(viewport), _canvas: Owned(canvas) }
    }

    pub(super) fn texture(&self) -> Rid {
        RenderingServer::singleton().viewport_get_texture(self.viewport.0)
    }

    pub(super) fn redraw(&self) {
        RenderingServer::singleton().viewport_set_update_mode(self.viewport.0, ViewportUpdateMode::ONCE);
    }
}

/// Meshes whose vertices only count quads and corners, in a few sizes.
#[derive(Default)]
pub(super) struct Meshes(HashMap<u32, Gd<ArrayMesh>>);

impl Meshes {
    /// One with at least this many quads, and at most a quarter more.
    pub(super) fn with_quads(&mut self, quads: u32) -> Rid {
        let count = quads.next_multiple_of((quads.next_power_of_two() / 8).max(16));
        let mesh = self.0.entry(count).or_insert_with(|| {
            let vertices = (0..4 * count).map(|index| Vector2::new((index / 4) as f32, (index % 4) as f32));
            let indices =
                (0..count as i32).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner));
            let mut arrays = VarArray::new();
            arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
            arrays.set(ArrayType::VERTEX.to_index(), &vertices.collect::<PackedVector2Array>().to_variant());
            arrays.set(ArrayType::INDEX.to_index(), &indices.collect::<PackedInt32Array>().to_variant());
            let mut mesh = ArrayMesh::new_gd();
            mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
            mesh
        });
        mesh.get_rid()
    }
}
