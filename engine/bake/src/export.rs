//! Finds what a project needs by running it: every screen, in every locale and state, through the
//! engine that a game runs. So the bundle cannot disagree with the engine about a glyph.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use quoin_formats::{
    Atlas, BakedFace, BakedGlyph, BakedImage, Bundle, Channels, FileError, Manifest, Picture, Project,
    Region, Svg, Visibility,
};
use quoin_text::Face;
use quoin_ui::{Camera, Content, Interaction, Problem, Ui};

use crate::{Error, Progress, shipping};

/// A bundle, and what deserves a look before it ships.
#[derive(Debug)]
#[non_exhaustive]
pub struct Export {
    /// The bundle.
    pub bundle: Bundle,
    /// Missing strings and glyphs, and kinds of element that a game has to register.
    pub warnings: Vec<Problem>,
}

/// A face's file, index and axis values.
type FaceKey = (String, u32, Vec<(String, u32)>);
/// A glyph's recipe and id.
type GlyphKey = ([u32; 8], u16);

/// Everything drawn so far, in an order that does not depend on when it was drawn.
#[derive(Default)]
struct Needs {
    glyphs: BTreeMap<FaceKey, BTreeMap<GlyphKey, (BakedGlyph, Option<Picture>)>>,
    faces: Vec<Face>,
    texts: BTreeSet<String>,
    problems: BTreeSet<Problem>,
}

/// Bakes every glyph that the screens draw at the reference size and at the groups' scales, and packs them with the images.
pub fn export(project: &Project, progress: &Progress) -> Result<Export, Error> {
    progress.start(project.screens.len() * project.manifest.locales.len() + 2);
    let mut needs = Needs::default();
    let mut ui = Ui::from_project(project.clone());
    // Over a budget, what is out of view would give up its glyphs.
    ui.set_pool_budget(u64::MAX);
    needs.problems.extend(ui.problems());
    for screen in project.screens.keys() {
        for locale in &project.manifest.locales {
            needs.visit(&mut ui, screen, locale).expect("the names and handles come from the project");
            progress.step()?;
        }
    }
    let (errors, warnings): (Vec<_>, Vec<_>) =
        needs.problems.into_iter().partition(|problem| problem.rule.is_error());
    if !errors.is_empty() {
        return Err(Error::Input(errors.into_iter().map(|problem| problem.detail).collect()));
    }

    let mut atlas = Atlas::default();
    pack_glyphs(needs.glyphs, &project.manifest, &mut atlas)?;
    progress.step()?;
    pack_images(project, &mut atlas)?;
    progress.step()?;

    let assets = Arc::new(shipping::assets(&ui, &needs.faces, &needs.texts));
    Ok(Export { bundle: Bundle { project: Project { assets, ..project.clone() }, atlas }, warnings })
}

impl Needs {
    fn visit(&mut self, ui: &mut Ui, screen: &str, locale: &str) -> Result<(), quoin_ui::Error> {
        ui.open(screen)?;
        ui.set_locale(locale)?;
        let elements: Vec<_> = ui.elements().map(|placed| placed.id).collect();
        let (size, groups) = (ui.project().manifest.reference_size, ui.project().manifest.fonts.values());
        let mut scales: Vec<_> =
            groups.flat_map(|group| group.bundle.scales.iter().copied()).chain([1.0]).collect();
        scales.sort_by(f32::total_cmp);
        scales.dedup();
        // As designed, and then with all that a game may reveal.
        for reveal in [false, true] {
            for &interaction in Interaction::ALL {
                for &element in &elements {
                    ui.force_interaction(element, Some(interaction))?;
                    if reveal {
                        ui.set_visibility(element, Visibility::Visible)?;
                    }
                }
                for scale in &scales {
                    let target = size.map(|side| (side as f32 * scale).ceil() as u32);
                    ui.set_camera(Some(Camera { target, offset: [0.0; 2], zoom: *scale }));
                    ui.update(size);
                    self.collect(ui, *scale);
                }
            }
        }
        self.texts.extend(ui.elements().filter_map(|placed| placed.text.map(str::to_owned)));
        Ok(())
    }

    fn collect(&mut self, ui: &Ui, scale: f32) {
        self.problems.extend(ui.problems());
        let groups =
            ui.project().manifest.fonts.iter().filter(|(_, group)| group.bundle.scales.contains(&scale));
        let files: BTreeSet<_> =
            groups.flat_map(|(_, group)| &group.files).map(|source| source.file()).collect();
        let is_wanted = |content: &Content| {
            scale == 1.0 || matches!(content, Content::Glyph { face, .. } if files.contains(face.file()))
        };
        for entry in ui.pool_entries().filter(|entry| entry.users > 0 && is_wanted(entry.content)) {
            let Region { page, origin, size } = entry.region;
            self.add(entry.content, || Some(ui.pool().pages()[page as usize].picture().crop(origin, size)));
        }
        ui.blank_glyphs().filter(is_wanted).for_each(|content| self.add(&content, || None));
    }

    fn add(&mut self, content: &Content, picture: impl FnOnce() -> Option<Picture>) {
        let Content::Glyph { face, glyph, .. } = content else { return };
        let axes = face.info().axes.iter().map(|axis| (axis.tag.clone(), axis.value.to_bits())).collect();
        let glyphs =
            self.glyphs.entry((face.file().to_owned(), face.info().index, axes)).or_insert_with(|| {
                self.faces.push(face.clone());
                BTreeMap::new()
            });
        let key = (glyph.recipe.key(), glyph.id);
        glyphs.entry(key).or_insert_with(|| (glyph.clone(), picture()));
    }
}

fn pack_glyphs(
    faces: BTreeMap<FaceKey, BTreeMap<GlyphKey, (BakedGlyph, Option<Picture>)>>,
    manifest: &Manifest,
    atlas: &mut Atlas,
) -> Result<(), FileError> {
    let inked = faces.iter().flat_map(|((file, ..), glyphs)| {
        glyphs.values().filter_map(move |(_, picture)| Some((file.as_str(), picture.as_ref()?)))
    });
    let (single, colored): (Vec<_>, Vec<_>) =
        inked.partition(|(_, picture)| picture.channels() == Channels::One);
    let mut single = pack(&single, Channels::One, manifest, atlas)?.into_iter();
    let mut colored = pack(&colored, Channels::Four, manifest, atlas)?.into_iter();
    let mut region =
        |picture: Picture| if picture.channels() == Channels::One { single.next() } else { colored.next() };
    for ((file, index, axes), glyphs) in faces {
        let placed = glyphs
            .into_values()
            .map(|(glyph, picture)| BakedGlyph { region: picture.and_then(&mut region), ..glyph });
        let axes = axes.into_iter().map(|(tag, bits)| (tag, f32::from_bits(bits))).collect();
        atlas.faces.push(BakedFace { file, index, axes, glyphs: placed.collect() });
    }
    Ok(())
}

/// Images go in whole. The engine makes the reduced copies that a screen size calls for, and draws vector
/// images from their files.
fn pack_images(project: &Project, atlas: &mut Atlas) -> Result<(), FileError> {
    let mut images = Vec::new();
    for file in project.image_files() {
        let missing = || FileError::new(file, "a style names this image, but there is no such file");
        let bytes = project.assets.get(file).ok_or_else(missing)?;
        if Svg::is_named(file) {
            Svg::read(file, bytes)?;
        } else {
            images.push((file, Picture::decode(file, bytes)?.premultiplied()));
        }
    }
    let pictures: Vec<_> = images.iter().map(|(file, picture)| (*file, picture)).collect();
    let regions = pack(&pictures, Channels::Four, &project.manifest, atlas)?;
    atlas.images.extend(
        images.iter().zip(regions).map(|((file, _), region)| BakedImage { file: (*file).into(), region }),
    );
    Ok(())
}

/// Adds pages that hold the pictures, each of which comes with the file to blame for it.
fn pack(
    pictures: &[(&str, &Picture)],
    channels: Channels,
    manifest: &Manifest,
    atlas: &mut Atlas,
) -> Result<Vec<Region>, FileError> {
    let sizes: Vec<_> = pictures.iter().map(|(_, picture)| picture.size()).collect();
    let packing = quoin_atlas::pack_with(manifest.packer, &sizes, manifest.page_size())
        .map_err(|error| FileError::new(pictures[error.index].0, error))?;
    let first_page = atlas.pages.len() as u32;
    atlas.pages.extend(packing.extents.iter().map(|extent| Picture::blank(*extent, channels)));
    let regions = packing.regions.iter().zip(pictures).map(|(region, (_, picture))| {
        let region = Region { page: first_page + region.page, ..*region };
        atlas.pages[region.page as usize].paste(region.origin, picture);
        region
    });
    Ok(regions.collect())
}
