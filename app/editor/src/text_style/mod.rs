//! The controls for how text is set, which elements and text styles share.

mod effects;
mod opentype;
mod typeface;

use egui::Ui;
use quoin_edit::Document;
use quoin_formats::{Element, Font, Raster, TextAlign, VerticalAlign, internal::limits, make};
use quoin_text::{
    Chain, FaceInfo, FontFile,
    internal::{FontGroup, chain_faces, same_name},
};
use quoin_ui::{
    TextLook,
    internal::{details, font_groups, moved_axes, text_look_of},
};
use serde_json::json;

pub use self::{
    effects::effects,
    opentype::{features, variations},
    typeface::{face_properties, first_typeface, pick_typeface},
};
use super::{
    form::{Field, Form},
    widgets::{self, Number, number_text},
};

pub const KINDS: [(Raster, &str); 5] = [
    (Raster::Bitmap, "Bitmap"),
    (Raster::Mono, "Mono"),
    (Raster::Sdf, "SDF"),
    (Raster::Msdf, "MSDF"),
    (Raster::Mtsdf, "MTSDF"),
];

/// How an element's text is set at rest.
pub fn look<'a>(document: &'a Document, element: &'a Element) -> TextLook<'a> {
    text_look_of(
        &document.project().manifest,
        element,
        document.placed(&element.id).and_then(|placed| details(&document.engine, placed.id).label),
    )
}

/// An element with the same styles and nothing of its own, whose look is what this one inherits.
pub fn bare(element: &Element) -> Element {
    make!(Element { text_style: element.text_style.clone(), ..Element::new(&element.id) })
}

pub fn chain(document: &Document, look: &TextLook<'_>) -> Option<Chain> {
    let groups = font_groups(&document.engine);
    let mut group = look.group.map_or(groups.values().next(), |name| groups.get(name))?.clone();
    group
        .chain(look.family, look.style, moved_axes(look))
        .or_else(|_| group.chain(look.family, look.style, []))
        .ok()
}

/// Normal widths first, each from thin to black.
pub fn style_order(info: &FaceInfo) -> impl Ord + use<> {
    ((info.width - 100.0).abs() as u32, info.width as u32, info.weight as u32, info.italic)
}

/// Family by family, with each style name once, though several files may share it.
pub fn styles_of(group: &FontGroup) -> Vec<(&FontFile, &FaceInfo)> {
    let mut styles: Vec<(&FontFile, &FaceInfo)> = Vec::new();
    for (file, info) in group.styles() {
        if !styles
            .iter()
            .rev()
            .take_while(|(_, known)| same_name(&known.family, &info.family))
            .any(|(_, known)| same_name(&known.style, &info.style))
        {
            styles.push((file, info));
        }
    }
    for family in styles.chunk_by_mut(|a, b| same_name(&a.1.family, &b.1.family)) {
        family.sort_by_key(|(_, info)| style_order(info));
    }
    styles
}

/// The font, size, spacing and colour.
pub fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let bare = bare(form.first);
    let inherited = look(form.document, &bare);
    typeface::show(ui, form, &inherited);

    let [mut size, mut raster] = widgets::row(ui, "Font size");
    let hint = number_text(inherited.size);
    let number = Number::new("").absent(&hint, inherited.size);
    form.optional_number(&mut size, number, "font.size");
    let kind = Field::over("font.raster", inherited.raster);
    form.dropdown(&mut raster, &KINDS, kind);

    let [mut lines, mut letters] = widgets::row(ui, "Spacing");
    let hint = inherited.line_height.map_or("Auto".into(), number_text);
    let number = Number::new("Line").step(0.05).absent(&hint, inherited.line_height.unwrap_or(1.2));
    form.optional_number(&mut lines, number, "font.line_height");
    let hint = number_text(inherited.letter_spacing);
    let number = Number::new("Letter").step(0.1).absent(&hint, inherited.letter_spacing);
    form.optional_number(&mut letters, number, "font.letter_spacing");

    glyph_scale(ui, form, inherited.scale);
    form.control(&mut widgets::row::<1>(ui, "Hinting")[0], "font.hinting", "As the project");
    let now = look(form.document, form.first);
    if now.palette > 0
        || chain(form.document, &now)
            .is_some_and(|chain| chain_faces(&chain).iter().any(|face| face.info().palettes > 1))
    {
        let [mut cell, _] = widgets::row(ui, "Palette");
        form.optional_number(&mut cell, Number::new("").absent("0", 0.0), "font.palette");
    }
    tab_stops(ui, form);
    let [mut cell] = widgets::row(ui, "Colour");
    form.color(&mut cell, Field::over("color", inherited.color));
}

fn tab_stops(ui: &mut Ui, form: &mut Form<'_>) {
    let stops: Vec<_> = form.first.font.tab_stops.iter().copied().map(number_text).collect();
    let [mut cell] = widgets::row(ui, "Tab stops");
    let Some(typed) = widgets::Entry::new(&stops.join(", "), "Such as 120, 240").show(&mut cell).committed
    else {
        return;
    };
    match typed
        .split([',', ' '])
        .filter(|stop| !stop.is_empty())
        .map(str::parse)
        .collect::<Result<Vec<f32>, _>>()
    {
        Ok(mut stops) => {
            stops.sort_by(f32::total_cmp);
            form.set("font.tab_stops", stops);
        }
        Err(_) => form.actions.push(crate::notice::Notice::failure(
            "Tab stops are pixels from the start of the line, with commas between",
        )),
    }
}

/// One axis alone cannot be inherited, so both are stored unless both are.
fn glyph_scale(ui: &mut Ui, form: &mut Form<'_>, inherited: [f32; 2]) {
    let scale_of = |element: &Element| element.font.scale.unwrap_or(inherited);
    for (axis, mut cell) in widgets::row::<2>(ui, "Glyph scale").into_iter().enumerate() {
        let number = Number::new(["W", "H"][axis]).range(5.0..=100.0 * limits::EMS).unit("%").or_mixed();
        if let Some(percent) = number.show(&mut cell, form.shared(|element| 100.0 * scale_of(element)[axis]))
        {
            form.set_each("font.scale", |_, element| {
                let mut scale = scale_of(element);
                scale[axis] = percent / 100.0;
                Some(json!((scale != inherited).then_some(scale)))
            });
        }
        form.link(&mut cell, &format!("font.scale.{axis}"), true);
    }
}

/// How an element's text is aligned when neither it nor its style says.
pub fn usual_alignment(element: &Element) -> (TextAlign, VerticalAlign) {
    match quoin_edit::kinds::info(element.kind()).centers_text {
        true => (TextAlign::Center, VerticalAlign::Center),
        false => Default::default(),
    }
}

/// A font that names a face and nothing else. It has a family only where the style name alone would find another.
pub fn naming(name: &str, group: &FontGroup, info: &FaceInfo) -> Font {
    let found = group.styles().find(|(_, other)| same_name(&other.style, &info.style));
    let family = found.filter(|(_, other)| other.family != info.family).map(|_| info.family.clone());
    make!(Font { group: Some(name.to_owned()), family, style: Some(info.style.clone()), ..Font::default() })
}

/// A style name sets every axis, so those that were moved go back.
pub fn set_face(font: &mut Font, new: &Font) {
    let Font { group, family, style, axes, .. } = new.clone();
    (font.group, font.family, font.style, font.axes) = (group, family, style, axes);
    font.typeface = None;
}
