//! Turns a Figma design into a project. docs/designing/figma.md says what becomes of each thing.
//!
//! `container` and `kiwi` decode the file, and `resolve` makes its nodes into layers. `elements` turns each layer into an
//! element, and `instances` and `components` then write those as files.

mod auto_layout;
mod boxes;
mod components;
mod container;
mod document;
mod elements;
mod instances;
mod kiwi;
mod layer;
mod links;
mod outline;
mod paints;
mod placement;
mod resolve;
mod screens;
mod shapes;
mod svg;
mod text;
mod text_effects;
mod variables;
mod variants;

use std::{collections::HashMap, fmt::Display, rc::Rc};

use glam::Vec2;
use quoin_formats::{
    FileError, Source,
    internal::{count, limits},
};
use quoin_text::internal::Shaper;
use serde_json::json;

pub use self::container::is_from_figma;
use self::{
    components::Main,
    container::Unpacked,
    document::Document,
    kiwi::{Schema, Value},
    layer::Layer,
    paints::{Image, is_solid},
    resolve::Resolver,
    screens::Screen,
    variables::Variables,
};
use crate::{
    Imported, Importer, Input, ProjectBuilder,
    design::{Fields, Fonts},
    names::{file_name, snake_case},
};

/// The screen whose children are the layers that were pasted.
pub const PASTED_SCREEN: &str = "pasted";

pub struct Figma;

impl Importer for Figma {
    fn title(&self) -> &'static str {
        "a Figma design"
    }

    fn accepts(&self) -> &'static str {
        "a .fig file"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["fig"]
    }

    fn import(&self, input: Input<'_>) -> Result<Imported, FileError> {
        convert(input, &container::open(input)?, |converter, _| converter.design())
    }
}

/// Imports the layers that Figma has put on the clipboard as HTML. The input's path only names them in messages.
pub fn import_clipboard(html: &str, input: Input<'_>) -> Result<Imported, FileError> {
    let unpacked = container::from_clipboard(html).map_err(|cause| input.error(cause))?;
    convert(input, &unpacked, |converter, message| converter.pasted(message))
}

fn convert(
    input: Input<'_>,
    unpacked: &Unpacked,
    work: impl for<'a> FnOnce(&mut Converter<'a>, Value<'a>) -> Result<(), FileError>,
) -> Result<Imported, FileError> {
    input.step(0, 1)?;
    let schema = Schema::read(&unpacked.schema)
        .map_err(|cause| input.error(format!("its schema is damaged: {cause}")))?;
    let message = schema.decode("Message", &unpacked.message);
    let message = message.map_err(|(at, cause)| {
        input.error(format!("is damaged: {cause}")).at(format!("byte {at} of its unpacked layers"))
    })?;
    let document = Document::new(message);
    let mut converter = Converter::new(input, &document, unpacked.archive.as_ref());
    let outcome = work(&mut converter, message);
    let Converter { fonts, mut project, failure, .. } = converter;
    failure.map_or(outcome, Err)?;
    fonts.finish(&mut project)?;
    project.finish()
}

/// What the import has gathered so far. Nodes go by their index in the document.
struct Converter<'a> {
    input: Input<'a>,
    document: &'a Document<'a>,
    archive: Option<&'a Source>,
    resolver: Resolver<'a>,
    variables: Variables<'a>,
    project: ProjectBuilder,
    fonts: Fonts<'a>,
    shaper: Shaper,
    /// What stops the import, once there is such a thing.
    failure: Option<FileError>,

    screens: HashMap<usize, Screen>,
    mains: HashMap<usize, Rc<Main>>,
    /// The components and sets whose files are being made, outermost first.
    open_components: Vec<usize>,
    /// The names of each component's variants.
    axes: HashMap<String, Vec<String>>,
    /// The token of each style of paints or effects.
    style_names: HashMap<usize, String>,
    text_styles: HashMap<usize, (String, Fields)>,
    /// Where the pictures go.
    folder: String,
    /// Each image by its hash, or why it cannot be used.
    images: HashMap<String, Result<Image, String>>,
    /// The path of each picture that has been written, by a digest of it.
    files: HashMap<String, String>,
}

impl<'a> Converter<'a> {
    fn new(input: Input<'a>, document: &'a Document<'a>, archive: Option<&'a Source>) -> Self {
        let mut project = ProjectBuilder::new(input.path);
        project.origin.is_known_by_ids = true;
        let stem = input.path.file_stem().unwrap_or_default().to_string_lossy();
        Self {
            input,
            document,
            archive,
            resolver: Resolver::new(document),
            variables: Variables::new(document, &mut project),
            project,
            fonts: Fonts::new(input),
            shaper: Shaper::default(),
            failure: None,
            screens: HashMap::new(),
            mains: HashMap::new(),
            open_components: Vec::new(),
            axes: HashMap::new(),
            style_names: HashMap::new(),
            text_styles: HashMap::new(),
            folder: format!("images/{}", file_name(&snake_case(&stem))),
            images: HashMap::new(),
            files: HashMap::new(),
        }
    }

    /// Writes every screen, and every component and style of the design's own.
    fn design(&mut self) -> Result<(), FileError> {
        let entries = &self.document.entries;
        let top = self.top_level();
        let mut components = Vec::new();
        let mut pending = self.document.pages();
        while let Some(node) = pending.pop() {
            components.extend((entries[node].kind == "SYMBOL").then_some(node));
            pending.extend(entries[node].children.iter().rev());
        }
        if top.frames.is_empty() && top.loose.is_empty() && components.is_empty() {
            return Err(self.input.error("has no layers"));
        }
        self.own_styles();
        self.name_screens(&top.frames);
        let mut size = self.usual_size(&top.frames);
        let reference = Vec2::from(size.unwrap_or_default().map(|side| side as f32));

        let total = components.len() + top.frames.len();
        for (done, &node) in components.iter().chain(&top.frames).enumerate() {
            self.input.step(done, total)?;
            if done < components.len() {
                self.main(node);
            } else {
                self.screen(node, reference);
            }
        }
        for (page, layers) in &top.loose {
            if top.frames.is_empty() {
                let name = self.project.unused_name("screens", &snake_case(entries[*page].name));
                let own = self.collage(&name, layers).unwrap_or_default();
                size.get_or_insert(
                    own.to_array().map(|side| (side.ceil() as u32).clamp(1, limits::IMAGE_SIDE)),
                );
            } else {
                let names: Vec<_> =
                    layers.iter().map(|layer| format!("{:?}", entries[*layer].name)).collect();
                let cause = format!(
                    "{} in no frame, and so in no screen: {}",
                    count(layers.len(), "layer"),
                    names.join(", ")
                );
                self.project.warn(self.input.error(cause).at(format!("page {:?}", entries[*page].name)));
            }
        }
        size.into_iter().for_each(|size| self.project.manifest["reference_size"] = json!(size));
        // Figma makes a frame larger by its constraints, and scales nothing.
        self.project.manifest["scaling"] = "none".into();
        Ok(())
    }

    /// Makes a token or a text style of each style that the design defines, used or not.
    fn own_styles(&mut self) {
        for (node, entry) in
            self.document.entries.iter().enumerate().filter(|(_, entry)| entry.children.is_empty())
        {
            let kind = entry.record.get("styleType").text();
            if kind.is_empty() || entry.record.get("isSoftDeleted").switch() == Some(true) {
                continue;
            }
            let layer = Layer::default().with(entry.record);
            match (kind, &layer.shown("fillPaints")[..]) {
                ("TEXT", _) => _ = self.text_style_at(node),
                ("FILL", [only]) if is_solid(*only) => {
                    _ = self.style_token(node, &self.spelled_color(&layer, *only))
                }
                _ => {}
            }
        }
    }

    /// Writes the layers that were selected as the children of one screen.
    fn pasted(&mut self, message: Value<'a>) -> Result<(), FileError> {
        let regions = message.get("clipboardSelectionRegions").items();
        let mut nodes: Vec<_> = regions
            .flat_map(|region| region.get("nodes").items())
            .filter_map(|id| self.document.referred(id))
            .collect();
        if nodes.is_empty() {
            nodes = self
                .document
                .pages()
                .into_iter()
                .flat_map(|page| self.document.entries[page].children.clone())
                .collect();
        }
        nodes.retain(|node| !elements::is_aside(self.document.entries[*node].kind));
        if nodes.is_empty() {
            return Err(self.input.error("holds no layers that can be pasted"));
        }
        self.collage(PASTED_SCREEN, &nodes);
        Ok(())
    }

    /// The layer at a node, with all that it holds. There is none once the import has failed.
    fn layer(&mut self, node: usize) -> Option<Layer<'a>> {
        if self.failure.is_some() {
            return None;
        }
        let entry = &self.document.entries[node];
        let layer = self.resolver.layer(node, &self.variables);
        layer
            .map_err(|cause| self.failure = Some(self.input.error(cause).at(place(entry.name, entry.id))))
            .ok()
    }

    /// Lists something that could not be kept.
    fn lose(&mut self, layer: &Layer<'_>, cause: impl Display) {
        self.lose_at(layer.name(), layer.id, cause);
    }

    fn lose_at(&mut self, name: &str, id: impl Display, cause: impl Display) {
        self.project.warn(self.input.error(cause).at(place(name, id)));
    }
}

fn place(name: &str, id: impl Display) -> String {
    format!("layer {name:?} ({id})")
}
