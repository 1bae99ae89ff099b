//! Works out each element's placement and clips from its rectangle, its transform and its ancestors'.

use std::f32::consts::PI;

use glam::{Mat2, Mat3, Vec2, Vec3};
use quoin_draw::{
    Rect,
    internal::{Bounds, Clip, Entries, Pipeline, Placement, Scene},
};
use quoin_formats::{Blend, Element, Sweep, SweepShape, Transform, internal::limits, make};

use crate::{
    graphics::Graphics,
    handle::NodeId,
    matrix::Matrix,
    problem::Problems,
    tree::{Node, SceneIds, Tree},
    view::View,
};

/// What placing found.
pub(crate) struct Placed {
    pub has_moved: bool,
    pub is_reordered: bool,
}

/// Frees what removed nodes held, places the marked nodes, and sorts the screen again if its order has changed.
pub(crate) fn run(tree: &mut Tree, graphics: &mut Graphics, problems: &mut Problems) -> Placed {
    let Graphics { scene, resources, view, stack, .. } = graphics;
    for (element, mut ids) in tree.pending.removed.drain(..) {
        scene.remove_item(ids.item, &mut resources.entries);
        scene.clips.free(&mut ids.clip);
        scene.clips.free(&mut ids.cut);
        scene.clips.free(&mut ids.level);
        scene.clips.free(&mut ids.parent_box);
        resources.images.playheads.forget(element);
        free_group(&mut ids, scene, &mut resources.entries);
        graphics.text_records.remove(&element);
        problems.forget(element);
    }
    let placed = Placer { tree, scene, entries: &mut resources.entries, view, count: 0 }.place_pending();
    graphics.elements_placed += placed;
    let is_reordered = std::mem::take(&mut tree.pending.order);
    if is_reordered {
        tree.stack(stack);
        scene.set_sequence(stack.iter().map(|(node, is_picture)| {
            let ids = &tree[*node].scene_ids;
            if *is_picture { ids.picture } else { ids.item }
        }));
    }
    Placed { has_moved: placed > 0, is_reordered }
}

fn free_group(ids: &mut SceneIds, scene: &mut Scene, entries: &mut Entries) {
    scene.remove_group(&mut ids.group);
    scene.remove_item(std::mem::take(&mut ids.picture), entries);
}

/// What a node takes over from its parent.
#[derive(Clone, Copy)]
struct Inherited {
    /// To the target, or to the space of `virtual_root`.
    matrix: Mat3,
    /// The virtual element that it lies in.
    virtual_root: Option<NodeId>,
    opacity: f32,
    /// Whether an ancestor is less than opaque, even one outside `virtual_root`.
    is_faded: bool,
    scale: [f32; 2],
    clip: u32,
    group: u32,
    blend: Blend,
    disabled: bool,
}

struct Placer<'a> {
    tree: &'a mut Tree,
    scene: &'a mut Scene,
    entries: &'a mut Entries,
    view: &'a View,
    count: u64,
}

impl Placer<'_> {
    /// Places every marked node and all below it. Returns how many that was.
    fn place_pending(mut self) -> u64 {
        let mut pending = std::mem::take(&mut self.tree.pending.placement);
        // Ancestors go first, and take their descendants along.
        pending.sort_by_key(|node| self.tree[*node].depth);
        self.scene.reserve(self.tree.capacity() + 1);
        // Siblings get neighbouring records, so that when they all move, the upload holds little else.
        for &id in &pending {
            if self.tree[id].scene_ids.item == 0 && self.tree[id].needs_placing {
                self.tree[id].scene_ids.item = self.scene.add_item(id.0);
            }
        }
        for node in pending.drain(..) {
            if self.tree[node].needs_placing {
                self.place(node, &self.inherited(node));
            }
        }
        self.tree.pending.placement = pending;
        self.count
    }

    fn inherited(&self, id: NodeId) -> Inherited {
        let Some(parent_id) = self.tree[id].parent else {
            let matrix = self.view.target_from_layout();
            return Inherited {
                matrix,
                virtual_root: None,
                opacity: 1.0,
                is_faded: false,
                scale: [1.0; 2],
                clip: 0,
                group: 0,
                blend: Blend::Normal,
                disabled: false,
            };
        };
        let parent = &self.tree[parent_id];
        let Placement { clip, group, .. } = *self.scene.own_placement(parent.scene_ids.item);
        let matrix = self.scene.own_placement(parent.scene_ids.item).matrix();
        let Node { virtual_root, opacity, is_faded, scale, blend, disabled, .. } = *parent;
        handed_down(
            parent_id,
            parent,
            Inherited { matrix, virtual_root, opacity, is_faded, scale, clip, group, blend, disabled },
        )
    }

    /// Leaves the virtual element that a node lies in, which then has to visit it whenever it moves.
    fn leave_virtual_root(&mut self, inherited: &Inherited, root: NodeId) -> Inherited {
        let node = &mut self.tree[root];
        let base = self.scene.own_placement(node.scene_ids.item);
        node.moves_as_one = false;
        let (matrix, opacity) = (base.matrix() * inherited.matrix, node.opacity * inherited.opacity);
        Inherited { matrix, opacity, virtual_root: None, clip: base.clip, group: base.group, ..*inherited }
    }

    fn place(&mut self, id: NodeId, parent: &Inherited) {
        self.count += 1;
        let node = &self.tree[id];
        let is_faded = parent.is_faded || node.element.opacity().is_some_and(|opacity| opacity < 1.0);
        // Faded one by one, the layers of a text would show through its letters.
        let is_group =
            node.element.is_group() || (is_faded && node.has_layered_text && node.children.is_empty());
        let needs_clips =
            needs_cut(&node.element) || self.clips(node) || is_group || node.element.clip_to_parent;
        let point = node.extras().and_then(|extras| extras.point);
        let mut own = match parent.virtual_root {
            Some(root) if needs_clips || node.reads_place || point.is_some() => {
                self.leave_virtual_root(parent, root)
            }
            _ => *parent,
        };
        if self.tree[id].element.clip_to_parent || self.tree[id].scene_ids.parent_box != 0 {
            self.write_parent_box(id, &mut own);
        }
        let node = &self.tree[id];
        let element = &*node.element;
        let transform = node.element.transform();
        own.matrix *= match point {
            Some(point) => {
                parent_from_local(&transform, self.rect_on(point, node, own.matrix), self.view.stretch)
            }
            None => self.parent_from_local(node, &transform),
        };
        own.opacity *= node.element.opacity().unwrap_or(1.0);
        own.is_faded = is_faded;
        let is_turned = transform.rotate != 0.0;
        let is_transformed = is_turned || transform.scale.is_some() || transform.tilt != [0.0; 2];
        if is_turned {
            // Its axes are no longer those of its parent.
            own.scale = [own.scale[0].max(own.scale[1]); 2];
        }
        if let Some([x, y]) = transform.scale {
            own.scale = [own.scale[0] * x.abs(), own.scale[1] * y.abs()];
        }
        own.disabled |= element.disabled;
        own.blend = if element.blend == Blend::Normal { own.blend } else { element.blend };
        let is_upright = Matrix(own.matrix).is_upright(if own.virtual_root.is_some() {
            1.0
        } else {
            self.view.pixel_ratio
        });
        let snaps = is_upright && element.snap != Some(false);
        let mut material = element.material.as_ref().map_or(0, |material| self.scene.intern(&material.name));

        if needs_clips || node.scene_ids.clip | node.scene_ids.cut | node.scene_ids.group != 0 {
            self.write_clips(id, &mut own, &mut material, snaps, is_group);
        }

        let (base, tick) =
            (own.virtual_root.map_or(0, |root| self.tree[root].scene_ids.item), self.tree.tick);
        let node = &mut self.tree[id];
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        let flags = flag(snaps, Placement::SNAPS)
            | flag(is_upright, Placement::UPRIGHT)
            | flag(node.scene_ids.clip != 0, Placement::OWNS_CLIP)
            | u32::from(node.joints) << Placement::FIRST_JOINT_BIT;
        let starts_turning = is_transformed && !node.has_turned && !node.children.is_empty();
        put(self.scene, node.scene_ids.item, &own, base, flags, material);

        let has_news = (node.disabled, node.blend, node.scale, node.is_faded)
            != (own.disabled, own.blend, own.scale, own.is_faded);
        let painted_for = (node.reads_scale && node.scale != own.scale).then(|| node.magnification());
        (node.scale, node.is_faded) = (own.scale, own.is_faded);
        let needs_painting = node.disabled != own.disabled
            || node.reads_place
            || painted_for.is_some_and(|before| before != node.magnification());
        (node.virtual_root, node.opacity, node.blend, node.disabled) =
            (own.virtual_root, own.opacity, own.blend, own.disabled);
        (node.needs_placing, node.placed_at) = (false, tick);
        let is_virtual_root = node.is_virtual() && own.virtual_root.is_none();
        let is_done =
            std::mem::replace(&mut node.moves_as_one, is_virtual_root) && is_virtual_root && !has_news;
        let (own, children) = (handed_down(id, node, own), if is_done { 0 } else { node.children.len() });
        if needs_painting {
            self.tree.request_paint(id);
        }
        if starts_turning {
            self.tree.start_turning(id);
        }
        for index in 0..children {
            self.place(self.tree[id].children[index], &own);
        }
    }

    /// Where a node lies in its parent when it sits on a pixel of the target. No language mirrors that.
    fn rect_on(&self, point: [f32; 2], node: &Node, target_from_parent: Mat3) -> Rect {
        let (follow, size) = (&node.element.follow, Vec2::from(node.layout.local.size));
        let pivot = Vec2::from(follow.pivot.unwrap_or([0.5, 1.0])) * size;
        let mut point = Vec2::from(point);
        if !point.is_finite() {
            point = Vec2::splat(-limits::COORDINATE);
        } else if follow.keep_on_screen {
            let mut safe = self.view.safe_area;
            if self.tree.is_mirrored {
                safe.origin[0] = self.view.root[0] - safe.end(0);
            }
            let first = Vec2::from(safe.origin) + follow.margin + pivot;
            let last = first + Vec2::from(safe.size) - 2.0 * follow.margin - size;
            let [first, last] =
                [first, last].map(|corner| self.view.target_from_layout().transform_point2(corner));
            point = point.min(last).max(first);
        }
        let inside = Vec2::from(Matrix(target_from_parent.inverse()).apply(point.into()));
        let origin = if inside.is_finite() { inside - pivot } else { Vec2::ZERO };
        Rect { origin: origin.into(), size: size.into() }
    }

    /// Layout knows nothing of scrolling or of right to left. Both are applied here.
    fn parent_from_local(&self, node: &Node, transform: &Transform) -> Mat3 {
        let View { stretch, pixel_ratio, .. } = *self.view;
        let mut local = node.layout.local;
        if let Some(glide) = node.extras().and_then(|extras| extras.glide.as_ref()) {
            local.origin = [0, 1].map(|axis| local.origin[axis] + glide.offset[axis]);
        }
        let Some(parent) = node.parent.map(|parent| &self.tree[parent]) else {
            return parent_from_local(transform, local, stretch);
        };
        if let Some(state) =
            parent.state.as_ref().filter(|_| !node.state.as_ref().is_some_and(|state| state.is_pinned))
        {
            // By whole pixels, so that boxes and text move together.
            local.origin = [0, 1]
                .map(|axis| local.origin[axis] - (state.scroll[axis] * pixel_ratio).round() / pixel_ratio);
        }
        if !parent.is_mirrored {
            return parent_from_local(transform, local, stretch);
        }
        local.origin[0] = parent.layout.local.size[0] - local.end(0);
        let mirrored = make!(Transform {
            translate: [-transform.translate[0], transform.translate[1]],
            rotate: -transform.rotate,
            tilt: [transform.tilt[0], -transform.tilt[1]],
            pivot: transform.pivot.map(|[x, y]| [1.0 - x, y]),
            ..transform.clone()
        });
        parent_from_local(if node.is_mirrored { &mirrored } else { transform }, local, stretch)
    }

    fn clips(&self, node: &Node) -> bool {
        node.element.clip || (node.parent.is_none() && self.view.framed)
    }

    /// Writes or frees the clip that is a node's parent's box. `own` still has that parent's matrix.
    fn write_parent_box(&mut self, id: NodeId, own: &mut Inherited) {
        let node = &self.tree[id];
        let Some(parent) = node.parent.filter(|_| node.element.clip_to_parent) else {
            return self.scene.clips.free(&mut self.tree[id].scene_ids.parent_box);
        };
        let (parent, ratio) = (&self.tree[parent], self.view.pixel_ratio);
        let size = parent.layout.local.size;
        let snaps = Matrix(own.matrix).is_upright(ratio) && parent.element.snap != Some(false);
        let (frame, unit) = frame(own.matrix, size, snaps.then_some(ratio));
        let radius = parent.radius().0.map(|radius| radius * unit);
        let clip = Clip { radius, parent: own.clip, flags: Clip::BOX, ..frame };
        let bounds = Bounds::from(Rect { origin: [0.0; 2], size }).transformed(&own.matrix).grown(1.0);
        let ids = &mut self.tree[id].scene_ids;
        if self.scene.clips.set(&mut ids.parent_box, clip, bounds) {
            self.scene.touch(ids.item);
        }
        own.clip = ids.parent_box;
    }

    /// Writes or frees a node's cut, group and clip, from the outside in, and leaves in `own` what holds inside them.
    fn write_clips(
        &mut self,
        id: NodeId,
        own: &mut Inherited,
        material: &mut u16,
        snaps: bool,
        is_group: bool,
    ) {
        let (clips, radius) = (self.clips(&self.tree[id]), self.tree[id].radius());
        let Node { element, scene_ids: ids, layout, .. } = &mut self.tree[id];
        let (scene, ratio) = (&mut *self.scene, self.view.pixel_ratio);
        let bounds =
            Bounds::from(Rect { origin: [0.0; 2], ..layout.local }).transformed(&own.matrix).grown(1.0);
        let (frame, unit) = frame(own.matrix, layout.local.size, snaps.then_some(ratio));
        let mut has_changed = false;

        let sweep = element.sweep.as_deref().filter(|sweep| sweep.amount.abs() < 1.0);
        if let Some(sweep) = sweep.filter(|sweep| sweep.shape == SweepShape::Level) {
            has_changed |=
                scene.clips.set(&mut ids.level, level_clip(&frame, sweep, own.clip), Bounds::EVERYTHING);
            own.clip = ids.level;
        } else {
            scene.clips.free(&mut ids.level);
        }

        if needs_cut(element) {
            let mut cut = Clip { parent: own.clip, ..frame };
            if let Some(material) = &element.material {
                // A material reads positions in the element's own units.
                let local_from_target =
                    Mat3::from_scale(Vec2::splat(unit.recip())) * frame.local_from_target();
                cut = Clip::new(local_from_target, frame.size.map(|side| side / unit), own.clip, 0);
                cut.radius = material.values;
            }
            if let Some(sweep) = sweep.filter(|sweep| sweep.shape == SweepShape::Wedge) {
                (cut.flags, cut.sweep) =
                    (Clip::SWEEP, [sweep.start.to_radians() + sweep.amount * PI, sweep.amount.abs() * PI]);
            }
            has_changed |= scene.clips.set(
                &mut ids.cut,
                cut,
                if element.mask.is_some() { bounds } else { Bounds::EVERYTHING },
            );
            own.clip = ids.cut;
        } else {
            scene.clips.free(&mut ids.cut);
        }

        let was_group = ids.group != 0;
        if is_group {
            if !was_group {
                ids.picture = scene.add_item(id.0);
            }
            let visible = if own.opacity > 0.0 { scene.clips.visible(own.clip) } else { Bounds::NOTHING };
            scene.set_group(
                &mut ids.group,
                ids.picture,
                element.blur / 2.0 * ratio * own.scale[0].max(own.scale[1]),
                visible,
            );
            let outside = Inherited { matrix: Mat3::IDENTITY, ..*own };
            put(scene, ids.picture, &outside, 0, Placement::SNAPS, std::mem::take(material));
            if std::mem::take(&mut has_changed) {
                scene.touch(ids.picture);
            }
            (own.clip, own.group, own.opacity, own.blend) = (ids.group, ids.group, 1.0, Blend::Normal);
            own.is_faded = false;
        } else if was_group {
            free_group(ids, scene, self.entries);
        }

        if clips {
            let clip = Clip {
                radius: radius.0.map(|radius| radius * unit),
                parent: own.clip,
                flags: Clip::BOX,
                ..frame
            };
            has_changed |= scene.clips.set(&mut ids.clip, clip, bounds);
            own.clip = ids.clip;
        } else {
            scene.clips.free(&mut ids.clip);
        }
        if has_changed {
            scene.touch(ids.item);
        }
        self.tree.pending.order |= was_group != (self.tree[id].scene_ids.group != 0);
    }
}

fn needs_cut(element: &Element) -> bool {
    element.mask.is_some() || element.sweep.is_some() || element.material.is_some()
}

/// A box so large that only one of its sides crosses the element: the surface of the liquid.
fn level_clip(frame: &Clip, sweep: &Sweep, parent: u32) -> Clip {
    let (sine, cosine) = sweep.start.to_radians().sin_cos();
    let rising = Vec2::new(sine, -cosine) * sweep.amount.signum();
    let size = Vec2::from(frame.size);
    let surface = size / 2.0 + rising * size.dot(rising.abs()) * (sweep.amount.abs() - 0.5);
    let reach = if sweep.amount == 0.0 { 0.0 } else { 4.0 * size.length() };
    let turned = Mat3::from_mat2(Mat2::from_cols(rising.perp(), -rising).transpose());
    let box_from_local =
        Mat3::from_translation(Vec2::new(reach, 0.0)) * turned * Mat3::from_translation(-surface);
    Clip::new(box_from_local * frame.local_from_target(), [2.0 * reach, reach], parent, Clip::BOX)
}

/// What a node's children take over. Those of a virtual element start afresh in its space.
fn handed_down(id: NodeId, node: &Node, own: Inherited) -> Inherited {
    if node.is_virtual() && own.virtual_root.is_none() {
        Inherited { matrix: Mat3::IDENTITY, virtual_root: Some(id), opacity: 1.0, clip: 0, group: 0, ..own }
    } else {
        own
    }
}

fn put(scene: &mut Scene, item: u32, own: &Inherited, base: u32, flags: u32, material: u16) {
    let (flags, blend) =
        if own.blend == Blend::Add { (flags | Placement::ADDS, Blend::Normal) } else { (flags, own.blend) };
    let (target_from_local, tint) = (own.matrix.to_cols_array(), [(own.opacity * 255.0 + 0.5) as u8; 4]);
    let placement = Placement { target_from_local, clip: own.clip, tint, flags, base, group: own.group };
    scene.place(item, placement, Pipeline { material, blend });
}

/// A plane stays a plane under perspective, so a 3 x 3 matrix holds even a tilt.
fn parent_from_local(transform: &Transform, local: Rect, stretch: f32) -> Mat3 {
    let origin = Vec2::from(local.origin) + Vec2::from(transform.translate) * Vec2::new(stretch, 1.0);
    let scale = transform.scale.map_or(Vec2::ONE, Vec2::from);
    if scale == Vec2::ONE && transform.rotate == 0.0 && transform.tilt == [0.0; 2] {
        return Mat3::from_translation(origin);
    }
    let pivot = Vec2::from(transform.pivot.unwrap_or([0.5; 2])) * Vec2::from(local.size);
    if transform.tilt == [0.0; 2] {
        let linear = Mat2::from_scale_angle(scale, transform.rotate.to_radians());
        let shift = origin + pivot - linear * pivot;
        return Mat3::from_cols(linear.x_axis.extend(0.0), linear.y_axis.extend(0.0), shift.extend(1.0));
    }
    let flat = Mat3::from_scale_angle_translation(scale, transform.rotate.to_radians(), Vec2::ZERO);
    // With z pointing away from the eye, a point's depth adds to the divisor.
    let [about_x, about_y] = transform.tilt.map(f32::to_radians);
    let turned = Mat3::from_rotation_y(-about_y) * Mat3::from_rotation_x(-about_x);
    let depth = Vec3::new(1.0, 1.0, transform.perspective.map_or(0.0, f32::recip));
    let tilted = Mat3::from_cols(turned.x_axis * depth, turned.y_axis * depth, Vec3::Z);
    Mat3::from_translation(origin + pivot) * tilted * flat * Mat3::from_translation(-pivot)
}

/// An element's box, and what its lengths are multiplied by in that. `snapped_ratio` is the pixel ratio of an
/// element whose edges land on whole pixels.
fn frame(target_from_local: Mat3, size: [f32; 2], snapped_ratio: Option<f32>) -> (Clip, f32) {
    let (local_from_target, size) = match snapped_ratio {
        Some(_) => {
            let corner =
                |local: Vec2| (target_from_local.transform_point2(local) + Placement::SNAP_BIAS).floor();
            let (start, end) = (corner(Vec2::ZERO), corner(size.into()));
            (Mat3::from_translation(-start), (end - start).into())
        }
        None if target_from_local.determinant() == 0.0 => (Mat3::IDENTITY, [0.0; 2]),
        None => (target_from_local.inverse(), size),
    };
    (Clip::new(local_from_target, size, 0, 0), snapped_ratio.unwrap_or(1.0))
}
