//! What tools ask of a running UI: where things are, what is wrong, and what it all cost.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;
use quoin_formats::{Blend, Element, FileError, Project, TextPart};
use quoin_text::FontGroup;

use crate::{ElementId, Matrix, Problem, Rect, Rule, Ui, plain::Texture, tree::NodeId};

/// Counts for the last update, and totals of work since the UI was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls that the screen takes.
    pub draw_calls: u32,
    /// Quads and triangles that it draws.
    pub quads: u32,
    /// Glyphs made from outlines, as opposed to found in the pool or the bundle.
    pub glyphs_rasterised: u64,
    /// Entries that the pool gave up for want of room.
    pub entries_evicted: u64,
    /// Runs of text that went through the shaper.
    pub runs_shaped: u64,
    /// Times that an element was resolved along an axis.
    pub layout_steps: u64,
    /// Times that an element's placement was worked out.
    pub elements_placed: u64,
    /// Times that a painter was called.
    pub elements_painted: u64,
}

/// An element as the last update left it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Placed<'a> {
    /// Its handle.
    pub id: ElementId,
    /// Its data, with the game's changes.
    pub element: &'a Element,
    /// Its rectangle in the root's space, before any transform, scrolling or mirroring.
    pub rect: Rect,
    /// What it says in the current locale.
    pub text: Option<&'a str>,
    /// The part of its style that draws that, at rest.
    #[doc(hidden)]
    pub label: Option<&'a TextPart>,
    /// Whether it and all its ancestors are visible.
    pub shown: bool,
    /// Whether left and right swap inside it.
    pub is_mirrored: bool,
    /// Whether it was added while the UI ran, as a row or a widget's part is, and so is not in the document.
    #[doc(hidden)]
    pub is_made: bool,
    /// Whether a painter is registered for its kind.
    #[doc(hidden)]
    pub has_painter: bool,
    /// Whether the last update that did any work placed it.
    #[doc(hidden)]
    pub was_placed: bool,
    /// Whether that update painted it.
    #[doc(hidden)]
    pub was_painted: bool,
    target_from_local: Matrix,
}

impl Placed<'_> {
    /// Where a point of the element's own space lands in the target, in pixels.
    pub fn to_target(&self, local: [f32; 2]) -> [f32; 2] {
        self.target_from_local.apply(local)
    }

    /// The point of the element's own space under a pixel of the target.
    pub fn to_local(&self, pixel: [f32; 2]) -> Option<[f32; 2]> {
        let Matrix(matrix) = self.target_from_local;
        (matrix.determinant() != 0.0).then(|| Matrix(matrix.inverse()).apply(pixel))
    }

    /// Its corners in the target, clockwise from its top left.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let [width, height] = self.rect.size;
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|corner| self.to_target(corner))
    }

    /// The upright rectangle around its corners.
    pub fn bounds(&self) -> Rect {
        let [min, max] =
            [Vec2::min, Vec2::max].map(|pick| self.corners().map(Vec2::from).into_iter().reduce(pick));
        let (min, max) = (min.unwrap_or_default(), max.unwrap_or_default());
        Rect { origin: min.into(), size: (max - min).into() }
    }
}

/// One draw call of a frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawCall {
    /// What sets it apart from the others.
    pub reason: Reason,
    /// The first element or group that needed it.
    pub element: ElementId,
    /// The element that this one lies over, and which kept it out of an earlier call of the same kind.
    pub over: Option<ElementId>,
    /// Quads and triangles that it draws.
    pub quads: u32,
    /// Whether it draws into the pictures of groups.
    pub is_offscreen: bool,
}

/// What a draw call is there for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// It is the one that every screen takes.
    Screen,
    /// It draws with this material.
    Material(Arc<str>),
    /// It blends in this mode.
    Blend(Blend),
    /// It shows this slot, and the calls before it show other textures.
    Texture(Arc<str>),
    /// It draws the contents of groups.
    Groups,
    /// It shows the pictures of groups, and the calls before it show other textures.
    GroupPicture,
    /// It blurs groups along one axis.
    Blur,
    /// It goes back to plain drawing after a call of another kind.
    Plain,
}

impl Ui {
    /// One element, unless it is gone.
    pub fn placed(&self, id: ElementId) -> Option<Placed<'_>> {
        self.tree.resolve(id).map(|node| self.describe(node))
    }

    /// Every element of the open screens, parents first.
    pub fn elements(&self) -> impl Iterator<Item = Placed<'_>> {
        self.tree.walk().map(|node| self.describe(node))
    }

    /// The shown elements under a pixel of the target, front to back.
    pub fn elements_at(&self, pixel: [f32; 2]) -> impl Iterator<Item = Placed<'_>> {
        self.nodes_at(pixel.into()).map(|node| self.describe(node))
    }

    fn describe(&self, id: NodeId) -> Placed<'_> {
        let node = &self.tree[id];
        Placed {
            id: self.tree.handle(id),
            element: &node.element,
            rect: node.boxed.world,
            text: node.text(),
            label: node.label(),
            is_mirrored: node.is_mirrored,
            is_made: node.is_made,
            shown: node.shown,
            has_painter: self.painters.get(node.element.kind()).is_some(),
            was_placed: node.placed_at == self.tree.tick,
            was_painted: node.painted_at == self.tree.tick,
            target_from_local: Matrix(self.scene.placement(node.records.item).matrix()),
        }
    }

    /// What is wrong with the fonts, with what the open screen has drawn and with the paths that the game has set,
    /// worst first.
    pub fn problems(&self) -> Vec<Problem> {
        let fonts = self.resources.fonts.errors.iter();
        let mut problems: Vec<_> =
            fonts.map(|error| Problem { rule: Rule::Font, element: None, detail: error.clone() }).collect();
        let painted = self
            .faults
            .iter()
            .flat_map(|(node, faults)| faults.iter().map(move |fault| (*node, fault.clone())));
        let settled = self.tree.walk().flat_map(|node| {
            let lists = self.tree[node]
                .live
                .iter()
                .flat_map(|live| [&live.data_faults, &live.style_faults, &live.action_faults]);
            lists.flatten().map(move |fault| (node, fault.clone()))
        });
        let expanded = self.tree.layers.iter().flat_map(|layer| {
            layer.faults.iter().map(|(id, cause)| {
                let node = self.tree.referred(layer.root, id).unwrap_or(layer.root);
                let is_broken = self.tree.below(node).any(|node| self.tree[node].element.instance.is_some());
                (node, (if is_broken { Rule::Component } else { Rule::Override }, cause.clone()))
            })
        });
        let all = painted
            .chain(settled)
            .chain(expanded)
            .chain(self.solver.faults().iter().cloned())
            .chain(crate::layout::overfull_grids(&self.tree))
            .chain(self.unmade_rows())
            .chain(self.dangling());
        for (node, (rule, cause)) in all.filter(|(node, _)| self.tree.is_live(*node)) {
            let (id, layer) = (
                self.designed_id(self.tree.handle(node)),
                &self.tree.layers[usize::from(self.tree[node].layer)],
            );
            let file = layer.name.as_deref().map(Project::screen_file).unwrap_or_else(|| {
                match &self.tree[layer.root].element.id {
                    name if self.project.components.contains_key(name) => format!("components/{name}.json"),
                    _ => "a tree made in code".into(),
                }
            });
            let detail = FileError::new(file, cause).at(format!("element {id:?}"));
            problems.push(Problem { rule, element: Some(id), detail });
        }
        problems.extend(self.unread_data());
        problems.sort();
        problems.dedup();
        problems
    }

    /// The id that an element has outside the rows that it lies in, so that a mistake in a list is told once.
    #[doc(hidden)]
    pub fn designed_id(&self, element: ElementId) -> String {
        let Some(node) = self.tree.resolve(element) else { return String::new() };
        let id = &self.tree[node].element.id;
        let row = self
            .tree
            .lineage(node)
            .find_map(|row| Some((self.tree[row].parent?, self.tree[row].live.as_ref()?.item.as_ref()?)));
        let prefix = row.map(|(list, item)| format!("{}/{}/", self.tree[list].element.id, item.index));
        prefix.and_then(|prefix| id.strip_prefix(&prefix)).unwrap_or(id).to_owned()
    }

    /// Each draw call of the last update, in order, with what it is there for.
    pub fn draw_calls(&self) -> impl Iterator<Item = DrawCall> {
        let element = |owner: u32| self.tree.handle(NodeId(owner));
        self.scene.passes().iter().flat_map(move |pass| {
            let is_offscreen = pass.sheet.is_some();
            let batches = pass.batches.clone().map(move |index| {
                let (batch, first, over) = self.scene.batch(index);
                let reason = match (&batch.material, batch.blend, &batch.texture, over) {
                    (Some(material), ..) => Reason::Material(material.clone()),
                    (_, blend, ..) if blend != Blend::Normal => Reason::Blend(blend),
                    _ if index == pass.batches.start && is_offscreen => Reason::Groups,
                    _ if index == pass.batches.start => Reason::Screen,
                    (.., Some(Texture::Slot(slot)), None) if self.tree[NodeId(first)].records.group == 0 => {
                        Reason::Texture(slot.clone())
                    }
                    (.., Some(Texture::Sheet(_)), None) => Reason::GroupPicture,
                    _ => Reason::Plain,
                };
                let quads = self.scene.quads_in(batch.commands.clone());
                let group = self.tree.lineage(NodeId(first)).find(|node| self.tree[*node].records.group != 0);
                let first = group.filter(|_| reason == Reason::Groups).map_or(first, |group| group.0);
                DrawCall { reason, element: element(first), over: over.map(element), quads, is_offscreen }
            });
            let blurs = (0..if pass.blurs.is_empty() { 0 } else { 2 }).map(move |_| {
                let element = element(self.scene.blurred(pass.blurs.start));
                DrawCall {
                    reason: Reason::Blur,
                    element,
                    over: None,
                    quads: pass.blurs.len() as u32,
                    is_offscreen,
                }
            });
            batches.chain(blurs)
        })
    }

    /// What the screen costs.
    pub fn stats(&self) -> Stats {
        let (draw_calls, quads) =
            self.draw_calls().fold((0, 0), |(calls, quads), call| (calls + 1, quads + call.quads));
        Stats {
            draw_calls,
            quads,
            entries_evicted: self.resources.entries.evicted,
            glyphs_rasterised: self.resources.entries.glyphs_rasterised,
            runs_shaped: self.resources.shaper.runs_shaped(),
            layout_steps: self.solver.steps,
            elements_placed: self.elements_placed,
            elements_painted: self.elements_painted,
        }
    }

    /// The project's font groups by name, with the faces of the files that could be read.
    #[doc(hidden)]
    pub fn font_groups(&self) -> &BTreeMap<String, FontGroup> {
        &self.resources.fonts.groups
    }

    /// The face that some of a bundle's glyphs were baked from.
    #[doc(hidden)]
    pub fn baked_face(&self, baked: &quoin_formats::BakedFace) -> Option<quoin_text::Face> {
        self.resources.fonts.baked_face(baked).ok()
    }
}
