//! The sections of the properties panel: what each holds, and their order for each kind of element.

use egui::Ui;
use quoin_edit::kinds;
use quoin_formats::{
    Element, Flow,
    internal::{Property, Section, paths_overlap},
};

use super::{
    anchors, behavior, component, compositing, fill, layout, look, motion, runtime, states, text, transform,
    widget,
};
use crate::{form::Form, text_style, widgets};

pub struct Group {
    pub name: &'static str,
    /// The rows that the table of properties adds to it.
    pub section: Option<Section>,
    /// The paths of its properties, whose labels a search reads, and further words that find it.
    paths: &'static str,
    words: &'static str,
    /// Returns whether it has rows.
    pub show: fn(&mut Ui, &mut Form<'_>) -> bool,
}

const fn group(
    name: &'static str,
    section: Option<Section>,
    paths: &'static str,
    words: &'static str,
    show: fn(&mut Ui, &mut Form<'_>) -> bool,
) -> Group {
    Group { name, section, paths, words, show }
}

fn has_text(form: &Form<'_>) -> bool {
    form.first.text.is_some()
}

pub fn is_screen(form: &Form<'_>) -> bool {
    !form.document.is_component() && form.document.outline().parent(&form.first.id).is_none()
}

/// In their usual order. What grows as a value is changed, such as the list of overrides, comes last.
#[rustfmt::skip]
static GROUPS: &[Group] = &[
    group("states", None, "motion.transition", "state variant normal hovered pushed pressed focused disabled", states::show),
    group("variants", None, "", "variant property value", states::variants),
    group("instance", None, "instance variant slot", "swap detach", component::instance),
    group("widget", None, "widget value", "items rows particles emitter prompt", widget::show),
    group("anchors", None, "layout.anchors", "constraints pin safe area", |ui, form| !is_screen(form) && anchors::show(ui, form)),
    group("flow", Some(Section::Layout), "layout.flow layout.columns layout.wrap layout.gap layout.line_gap layout.padding layout.justify layout.align",
        "auto layout stack row column grid direction spacing", layout::flow),
    group("points", None, "points handles", "path vector pen", compositing::points),
    group("fill", None, "fill", "colour color background", fill::show),
    group("border", Some(Section::Border), "border", "stroke outline color", look::border),
    group("image", Some(Section::Image), "image slice fit tint flip playing frame", "sprite texture nine-slice 9-slice flipbook file", look::image),
    group("shadow", Some(Section::Shadow), "shadow", "drop shadow glow effects color", look::shadow),
    group("text", Some(Section::Text), "text rich text_style font.group font.style font.size font.min_size font.raster font.line_height font.letter_spacing font.scale font.hinting font.palette font.tab_stops color align vertical_align wrap overflow max_lines",
        "string translation color markup typography", text::show),
    group("effects", None, "font.effects", "stroke", |ui, form| has_text(form) && text_style::effects(ui, form)),
    group("variations", None, "font.axes", "variable font weight", |ui, form| has_text(form) && text_style::variations(ui, form)),
    group("features", None, "font.features", "opentype ligatures tabular digits", |ui, form| has_text(form) && text_style::features(ui, form)),
    group("style", None, "style state", "", look::style),
    group("look", Some(Section::Appearance), "opacity visibility radius z clip snap mirror disabled click_through", "appearance alpha visible hidden raycast", look::general),
    group("sweep", None, "sweep", "progress sweep cooldown radial orb health bar gauge", |ui, form| !is_screen(form) && compositing::sweep(ui, form)),
    group("transform", Some(Section::Transform), "transform", "offset rotate", transform::show),
    group("bindings", None, "bind", "data formula visible", behavior::bindings),
    group("actions", None, "on", "events interactions click open sound trigger", behavior::actions),
    group("script", None, "script", "lua code", behavior::script),
    group("input", Some(Section::Input), "focus pointer tooltip tooltip_component", "input navigation gamepad", behavior::input),
    group("drag", Some(Section::Drag), "drag", "drag and drop", |ui, form| !is_screen(form) && runtime::drag(ui, form)),
    group("entrance", Some(Section::Motion), "motion.enter motion.exit motion.glide motion.seconds motion.typing_speed motion.clock", "motion transition typewriter", runtime::entrance),
    group("motion", None, "animations", "timeline", motion::show),
    group("follow", Some(Section::Follow), "follow", "world point nameplate", |ui, form| !is_screen(form) && runtime::follow(ui, form)),
    group("access", Some(Section::Access), "access", "accessibility", runtime::access),
    group("compositing", Some(Section::Compositing), "blend blur mask group virtual", "compositing render flatten canvas group", compositing::show),
    group("game", Some(Section::Game), "texture material data", "shader game", compositing::from_the_game),
    group("exposes", None, "exposes", "component", |ui, form| form.document.is_component() && component::exposes(ui, form)),
    group("overrides", None, "instance.overrides", "reset", component::overrides),
];

/// What a search reads for the name, the position and the size, which always come first.
pub static IDENTITY: Group = group(
    "identity",
    None,
    "name kind layout.x layout.y layout.width layout.height layout.min_width layout.max_width layout.min_height layout.max_height layout.aspect layout.margin layout.weight layout.align_self layout.span",
    "type position size resizing hug fixed",
    super::identity,
);

impl Group {
    pub fn is_found_by(&self, words: &str) -> bool {
        let is_inside = |row: &&Property| {
            self.paths.split(' ').any(|path| path.len() <= row.path.len() && paths_overlap(path, row.path))
        };
        let labels = Property::all().iter().filter(is_inside).map(|row| row.label);
        widgets::matches(words, &labels.chain([self.words]).collect::<Vec<_>>().join(" "))
    }
}

/// Every section, with those first that an element's kind is about.
pub fn in_order_for(element: &Element, is_screen: bool) -> Vec<&'static Group> {
    let first: &[&str] = match element.kind() {
        _ if is_screen => &["fill", "image", "entrance", "script"],
        "text" => &["text", "effects"],
        "image" => &["image", "sweep"],
        "ellipse" => &["fill", "border", "shadow", "sweep"],
        "polygon" => &["points", "fill", "border"],
        "line" => &["points", "border"],
        "particles" => &["widget", "image", "compositing"],
        "button" if element.text.is_some() => &["text", "actions", "style"],
        "button" => &["actions", "style"],
        "box" if element.text.is_some() => &["text"],
        "box" if element.layout.flow != Flow::Free => &["widget", "flow"],
        "box" if element.image.is_some() => &["image"],
        "box" => &["widget", "fill", "border", "shadow"],
        kind if kinds::role(kind) == quoin_ui::Role::Scroller => &["widget", "flow"],
        _ => &["widget", "style", "text", "actions"],
    };
    let order = || ["states", "variants", "instance"].iter().chain(first);
    let mut groups: Vec<_> = GROUPS.iter().collect();
    groups.sort_by_key(|group| order().position(|name| *name == group.name).unwrap_or(usize::MAX));
    groups
}
