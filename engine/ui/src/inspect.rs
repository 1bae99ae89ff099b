//! What tools ask of a running UI: where things are, what is wrong, and what it all cost.

use std::collections::BTreeMap;

use glam::{Mat3, Vec2};
use quoin_atlas::Pool;
use quoin_formats::{Element, FileError, Project};
use quoin_text::FontGroup;

use crate::{Content, ElementId, PoolEntry, Problem, Rect, Rule, Ui, tree::NodeId};

/// Counts for the last update, and totals of work since the UI was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls that the screen takes.
    pub draw_calls: u32,
    /// Quads that it draws.
    pub quads: u32,
    /// Glyphs made from outlines, as opposed to found in the pool or the bundle.
    pub glyphs_rasterised: u64,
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
    /// Its rectangle in the root's space, before any transform.
    pub rect: Rect,
    /// What it says in the current locale.
    pub text: Option<&'a str>,
    /// Whether it and all its ancestors are visible.
    pub shown: bool,
    target_from_local: Mat3,
}

impl Placed<'_> {
    /// Where a point of the element's own space lands in the target, in pixels.
    pub fn to_target(&self, local: [f32; 2]) -> [f32; 2] {
        project(self.target_from_local, local)
    }

    /// The point of the element's own space under a pixel of the target.
    pub fn to_local(&self, pixel: [f32; 2]) -> Option<[f32; 2]> {
        (self.target_from_local.determinant() != 0.0)
            .then(|| project(self.target_from_local.inverse(), pixel))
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

fn project(matrix: Mat3, point: [f32; 2]) -> [f32; 2] {
    let projected = matrix * Vec2::from(point).extend(1.0);
    (projected.truncate() / projected.z.max(1e-6)).into()
}

impl Ui {
    /// One element, unless it is gone.
    pub fn placed(&self, id: ElementId) -> Option<Placed<'_>> {
        self.tree.resolve(id).map(|node| self.describe(node))
    }

    /// Every element of the open screen, parents first.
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
            text: node.element.text.as_ref().map(|text| self.resources.translate(&self.project, text).0),
            shown: node.shown,
            target_from_local: Mat3::from_cols_array(&self.scene.placement(id).target_from_local),
        }
    }

    /// What is wrong with the fonts and with what the open screen has drawn, worst first.
    pub fn problems(&self) -> Vec<Problem> {
        let fonts = self.resources.fonts.errors.iter();
        let mut problems: Vec<_> =
            fonts.map(|error| Problem { rule: Rule::Font, element: None, detail: error.clone() }).collect();
        let painted =
            self.faults.iter().flat_map(|(node, faults)| faults.iter().map(move |fault| (*node, fault)));
        for (node, (rule, cause)) in
            painted.chain(self.solver.faults().iter().map(|(node, fault)| (*node, fault)))
        {
            let id = &self.tree[node].element.id;
            let file = Project::screen_file(self.screen().unwrap_or_default());
            let detail = FileError::new(file, cause).at(format!("element {id:?}"));
            problems.push(Problem { rule: *rule, element: Some(id.clone()), detail });
        }
        problems.sort();
        problems.dedup();
        problems
    }

    /// What the screen costs.
    pub fn stats(&self) -> Stats {
        let quads = self.scene.quads_drawn;
        Stats {
            draw_calls: u32::from(quads > 0),
            quads,
            glyphs_rasterised: self.resources.entries.glyphs_rasterised,
            runs_shaped: self.resources.shaper.runs_shaped(),
            layout_steps: self.solver.steps,
            elements_placed: self.elements_placed,
            elements_painted: self.elements_painted,
        }
    }

    /// The project's font groups by name, with the faces of the files that could be read.
    pub fn font_groups(&self) -> &BTreeMap<String, FontGroup> {
        &self.resources.fonts.groups
    }

    /// The face that some of a bundle's glyphs were baked from.
    #[doc(hidden)]
    pub fn baked_face(&self, baked: &quoin_formats::BakedFace) -> Option<quoin_text::Face> {
        self.resources.fonts.baked_face(baked).ok()
    }

    /// The live pool's pages.
    pub fn pool(&self) -> &Pool {
        self.resources.entries.pool()
    }

    /// What is on them.
    pub fn pool_entries(&self) -> impl Iterator<Item = PoolEntry<'_>> {
        self.resources.entries.list()
    }

    /// The glyphs that were asked for and have no ink, so that a bundle can say so.
    #[doc(hidden)]
    pub fn blank_glyphs(&self) -> impl Iterator<Item = Content> {
        self.resources.entries.blanks()
    }
}
