use std::sync::Arc;

use glam::Vec2;
use quoin_draw::{
    DrawList,
    internal::{Drawing, Pipeline, Placement, Scene},
};
use quoin_formats::{Bundle, Bytes, Element, FileError, Project, internal::atlas_of};
use quoin_text::internal::Paragraph;

use crate::{
    content::Additions,
    matrix::Matrix,
    paint::{Canvas, Context, Site, Subject, TextLayout},
    problem::{Cause, Problem},
    resources::{Resources, TextLook},
    view::View,
};

/// Text and shapes with no element tree, drawn anew each frame: a debug console, or names over heads.
///
/// What is the same as in the frame before is not uploaded again. Give it a renderer of its own.
///
/// ```
/// use quoin_ui::{Matrix, Rect, Sketch, TextLook, formats::Bytes};
///
/// # let bytes = Bytes::new(include_bytes!("../../../../samples/showcase/fonts/Inter-Regular.otf"));
/// let mut sketch = Sketch::default();
/// sketch.load_font("debug", [("Inter-Regular.otf", bytes)])?;
/// let look = TextLook::new(14.0);
/// let text = sketch.lay_out("60 fps", &look, f32::INFINITY);
/// assert!(text.ascent > text.descent && text.glyphs.len() == 6);
///
/// sketch.begin([1280, 720]);
/// sketch.draw(Matrix::translation([1270.0 - text.size[0], 10.0]), |canvas| canvas.draw_glyphs(&text, &look));
/// assert_eq!(sketch.draw_list().batches().len(), 1);
/// # Ok::<(), quoin_ui::formats::FileError>(())
/// ```
pub struct Sketch {
    project: Project,
    resources: Resources,
    scene: Scene,
    view: View,
    /// What the canvas gives as its element.
    blank: Element,
    /// Each drawing's item and last text. Those past `count` are from the frame before.
    drawings: Vec<(u32, Option<Arc<Paragraph>>)>,
    count: usize,
    sequenced: usize,
    drawing: Drawing,
    causes: Vec<Cause>,
}

impl Default for Sketch {
    fn default() -> Self {
        let mut project = Project::default();
        Arc::make_mut(&mut project.manifest).page_size = Some(1024);
        Self::from_project(project)
    }
}

impl Sketch {
    /// With the fonts and images of a bundle.
    pub fn new(bundle: Bundle) -> Result<Self, FileError> {
        let mut sketch = Self::from_project(bundle.project.clone());
        sketch.resources.adopt(atlas_of(&bundle), sketch.resources.fonts.clone())?;
        Ok(sketch)
    }

    /// With the fonts and images of a project.
    pub fn from_project(project: Project) -> Self {
        Self {
            resources: Resources::new(&project),
            project,
            scene: Scene::default(),
            view: View::default(),
            blank: Element::default(),
            drawings: Vec::new(),
            count: 0,
            sequenced: 0,
            drawing: Drawing::default(),
            causes: Vec::new(),
        }
    }

    /// Adds a font, or a baked atlas, to the end of a group. The first file is that, and any others are its
    /// pages, by the names that it calls them.
    pub fn load_font<'a>(
        &mut self,
        group: &str,
        files: impl IntoIterator<Item = (&'a str, Bytes)>,
    ) -> Result<(), FileError> {
        let mut additions = Additions::default();
        additions.add_font(group, files);
        let project = additions.applied_to(&self.project);
        self.resources.fonts.load_more(&project)?;
        self.project = project;
        Ok(())
    }

    /// Measures text whose lines are at most `width` long.
    pub fn lay_out(&mut self, text: &str, look: &TextLook<'_>, width: f32) -> TextLayout {
        let (view, mut paragraph) = (View { pixel_ratio: 1.0, ..self.view }, None);
        Context::new(
            Subject::bare(&self.blank, &mut paragraph),
            &view,
            &self.project,
            &mut self.resources,
            &mut self.causes,
        )
        .lay_out(text, look, width)
    }

    /// Starts a frame for a target of this many pixels, with nothing in it.
    pub fn begin(&mut self, target: [u32; 2]) {
        (self.view.target, self.count) = (target, 0);
        self.scene.set_target(target);
        self.causes.clear();
        self.resources.entries.tick += 1;
    }

    /// Draws over all so far. `matrix` takes the canvas to pixels of the target.
    pub fn draw(&mut self, matrix: Matrix, paint: impl FnOnce(&mut Canvas<'_>)) {
        if self.count == self.drawings.len() {
            self.drawings.push((self.scene.add_item(0), None));
        }
        let (item, paragraph) = &mut self.drawings[self.count];
        self.count += 1;
        let scale = matrix.0.x_axis.x;
        let snaps = scale > 0.0 && matrix.is_upright(scale);
        // Under other matrices bitmaps come in a few sizes, or each frame of a flight would make new ones.
        let step = Vec2::from(matrix.apply([0.0, 1.0])).distance(matrix.apply([0.0; 2]).into());
        let stepped = ((step.max(0.125).log2() * 2.0).round().min(8.0) / 2.0).exp2();
        let view = View { pixel_ratio: if snaps { scale } else { stepped }, ..self.view };
        let (target_from_local, flags) = (matrix.0.to_cols_array(), if snaps { Placement::SNAPS } else { 0 });
        self.scene.place(
            *item,
            Placement { target_from_local, tint: [255; 4], flags, ..Placement::default() },
            Pipeline::default(),
        );

        let context = Context::new(
            Subject::bare(&self.blank, paragraph),
            &view,
            &self.project,
            &mut self.resources,
            &mut self.causes,
        );
        let site = Site {
            item: *item,
            size: [0.0; 2],
            magnification: [1.0; 2],
            playing_in: None,
            z: 0,
            seconds: 0.0,
            reduces_motion: false,
        };
        paint(&mut Canvas::new(context, site, &mut self.scene, &mut self.drawing));
        self.scene.set_drawing(*item, &mut self.drawing, &mut self.resources.entries);
    }

    /// What was drawn since [`Self::begin`].
    pub fn draw_list(&mut self) -> DrawList<'_> {
        self.resources.end_update();
        let entries = &mut self.resources.entries;
        self.drawings.drain(self.count..).for_each(|(item, _)| self.scene.remove_item(item, entries));
        if std::mem::replace(&mut self.sequenced, self.count) != self.count {
            self.scene.set_sequence(self.drawings.iter().map(|(item, _)| *item));
        }
        self.scene.arrange(entries);
        self.scene.publish(entries, self.view.target, 0.0)
    }

    /// What could not be drawn as asked since [`Self::begin`].
    pub fn problems(&self) -> Vec<Problem> {
        self.causes
            .iter()
            .map(|cause| Problem::caused_by(cause, None, FileError::new("sketch", cause)))
            .collect()
    }
}
