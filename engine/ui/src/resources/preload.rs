//! Gets a screen's images and glyphs ready ahead of time.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use quoin_draw::internal::{GlyphTexels, Shelf};
use quoin_formats::{Bytes, Project, internal::GlyphRecipe};
use quoin_text::internal::{Face, Lettering};

use super::{
    Images, Resources,
    images::{Ready, Wanted},
};
use crate::handle::ElementId;

/// As many glyphs as take about as long as a small image.
const GLYPHS_IN_A_STEP: usize = 24;

/// A glyph of a face, and how it is made.
pub type WantedGlyph = (Face, u16, GlyphRecipe);

/// What painting would put in the pool. While a UI keeps one, it decodes and rasterises nothing.
#[derive(Default)]
pub(crate) struct Tally {
    /// Those of the element being painted.
    pub glyphs: Vec<WantedGlyph>,
    /// Each element that was painted, with its glyphs.
    pub painted: Vec<(ElementId, Vec<WantedGlyph>)>,
    pub images: Vec<Wanted>,
}

/// The images and glyphs of a screen, on their way to the pool. [`Ui::preload`](crate::Ui::preload) makes one.
///
/// It borrows nothing, and can be sent to another thread.
pub struct Preload {
    images: Images,
    shelf: Shelf,
    letterings: Arc<[Lettering]>,
    page_size: u32,
    /// The files that it was made from.
    assets: Arc<BTreeMap<String, Bytes>>,
    waiting_images: VecDeque<Wanted>,
    waiting_glyphs: VecDeque<WantedGlyph>,
    steps: usize,
    ready_images: Vec<Ready>,
    ready_glyphs: Vec<(WantedGlyph, Option<GlyphTexels>)>,
}

impl Preload {
    /// Leaves out what is in the pool already.
    pub(crate) fn new(resources: &Resources, project: &Project, tally: Tally) -> Self {
        let Resources { images, entries, .. } = resources;
        let mut seen = rustc_hash::FxHashSet::default();
        let glyphs = tally.painted.into_iter().flat_map(|(_, glyphs)| glyphs);
        let waiting_glyphs = glyphs.filter(|(face, id, recipe)| {
            !entries.has_glyph(face, *id, *recipe) && seen.insert((face.id(), *id, *recipe))
        });
        #[expect(clippy::mutable_key_type, reason = "an image is hashed by its request, which never changes")]
        let mut seen = rustc_hash::FxHashSet::default();
        let waiting_images = tally
            .images
            .into_iter()
            .filter(|wanted| !images.is_pooled(wanted, entries) && seen.insert(wanted.clone()));
        let mut preload = Self {
            images: images.fork(),
            shelf: entries.shelf.fork(),
            letterings: resources.fonts.letterings.clone(),
            page_size: entries.pool().page_size(),
            assets: project.assets.clone(),
            waiting_images: waiting_images.collect(),
            waiting_glyphs: waiting_glyphs.collect(),
            steps: 0,
            ready_images: Vec::new(),
            ready_glyphs: Vec::new(),
        };
        preload.steps = preload.steps_left();
        preload
    }

    fn steps_left(&self) -> usize {
        self.waiting_images.len() + self.waiting_glyphs.len().div_ceil(GLYPHS_IN_A_STEP)
    }

    /// Decodes one image, or makes a few glyphs. Returns whether there is more to do.
    pub fn step(&mut self) -> bool {
        // What cannot be read is reported when an element draws it.
        if let Some(wanted) = self.waiting_images.pop_front() {
            self.ready_images.extend(self.images.make(wanted, self.page_size).map(|(ready, _)| ready));
        } else {
            for (face, id, recipe) in
                self.waiting_glyphs.drain(..GLYPHS_IN_A_STEP.min(self.waiting_glyphs.len()))
            {
                let image = self.shelf.glyph(&face, id, recipe, &self.letterings);
                self.ready_glyphs.extend(image.map(|image| ((face, id, recipe), image)));
            }
        }
        self.steps_left() > 0
    }

    /// How many of its steps are done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.steps_left() as f32 / self.steps.max(1) as f32
    }

    /// Moves what is ready into the pool. What was made from other files than the UI has now is dropped.
    pub(crate) fn deliver(&mut self, resources: &mut Resources, project: &Project) {
        let Resources { images, entries, .. } = resources;
        let is_current = Arc::ptr_eq(&self.assets, &project.assets)
            && Arc::ptr_eq(self.images.atlas(), images.atlas())
            && self.images.takes_blocks() == images.takes_blocks();
        for ready in self.ready_images.drain(..).filter(|_| is_current) {
            for (_, spec) in images.hold_ready(ready, entries).unwrap_or_default() {
                entries.release(spec);
            }
        }
        for ((face, id, recipe), image) in self.ready_glyphs.drain(..).filter(|_| is_current) {
            if !entries.has_glyph(&face, id, recipe) {
                _ = entries.add_glyph(&face, id, recipe, image);
            }
        }
    }
}
