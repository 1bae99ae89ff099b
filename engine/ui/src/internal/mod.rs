//! What Quoin's own renderer, scripts, export and editor need of a running UI. None of it is promised to games.

mod audit;
mod preview;
mod scripting;

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use quoin_atlas::Pool;
use quoin_draw::Rect;
pub use quoin_draw::internal::{EntryContent, PoolEntry};
use quoin_formats::{
    Element, FileError, Manifest, Project, TextPart, Transform,
    internal::{BakedFace, DefaultValue, Property, Tokens, element_from_json},
};
use quoin_text::internal::{Face, FontGroup};
use serde_json::Value;

pub use self::audit::{
    Backdrop, message_forms, numerals, record_texts, take_painted, tally_glyphs, text_records,
};
pub use self::preview::{assume, evaluate, show_moment, text_selection};
pub use self::scripting::{
    copy_of, elements_at, fresh_rect, layout_point, leave_field, log_inputs, measure_text, scale,
    select_text, take_inputs,
};
pub use crate::ui::LoggedInput;
use crate::{
    api::Accessible,
    error::Error,
    event::Event,
    handle::ElementId,
    painter::{Painter, WidgetInfo},
    passes::track::seen_value,
    problem::{Problem, Rule},
    resources::TextLook,
    tree::Interaction,
    ui::Ui,
    widgets,
};
pub use crate::{
    content::Assumed,
    event::input_names,
    input::{FocusGraph, FocusLink},
    messages::{
        MARKUP_TAGS, MessageError, MessagePiece, PSEUDO_LOCALES, lacking_plural_forms, message_pieces,
        mistake_in, placeholders, plural_form,
    },
    resources::{EffectLayer, SpanRecord, TextRecord, WantedGlyph},
    view::Camera,
};

/// The built-in kinds of element, each with its painter.
pub fn built_in_painters() -> &'static [(&'static str, Arc<dyn Painter>)] {
    static PAINTERS: LazyLock<Vec<(&str, Arc<dyn Painter>)>> = LazyLock::new(widgets::all);
    &PAINTERS
}

/// What the painter of an element's kind says of it in this UI.
pub fn widget_info<'a>(ui: &'a Ui, element: &Element) -> &'a WidgetInfo {
    ui.content.painters.info(element.kind())
}

/// A property as [`Element::get`] gives it, except that one of the text's may come from a style.
pub fn seen_property(ui: &Ui, id: ElementId, path: &str) -> Result<Value, Error> {
    let node = ui.node(id)?;
    let element = ui.element(id)?;
    match Property::named(path).filter(|property| matches!(property.default, DefaultValue::FromTextStyle(_)))
    {
        Some(property) => Ok(seen_value(&ui.tree, &ui.content, node, element, &property.into()).to_json()),
        None => element.get(path).map_err(Error::Invalid),
    }
}

/// Swaps in an edited document. The cost follows what differs, elements that stay keep their handles, and the data
/// is left as it is. A screen that is gone closes, with those over it.
pub fn set_project(ui: &mut Ui, project: &Project) {
    (ui.content.shipped, ui.content.additions) = (project.clone(), Default::default());
    ui.replace_project(project);
}

/// Another UI that shares this one's pool. From now on each has to [take that](take_pool) before any other use.
pub fn sibling(ui: &Ui) -> Ui {
    ui.sibling()
}

/// Fetches a shared pool from whichever of the others has it.
pub fn take_pool<'a>(ui: &mut Ui, others: impl Iterator<Item = &'a mut Ui>) {
    ui.take_pool(others);
}

/// Drops a UI that has a shared pool, and leaves that to the others.
pub fn leave_pool<'a>(ui: Ui, others: impl Iterator<Item = &'a mut Ui>) {
    ui.leave_pool(others);
}

/// An element's transform, without making the rest of it whole.
pub fn transform_of(ui: &Ui, element: ElementId) -> Result<Transform, Error> {
    Ok(Transform::clone(&ui.tree[ui.node(element)?].element.transform()))
}

/// The size of the target at the last update.
pub fn target_size(ui: &Ui) -> [u32; 2] {
    ui.graphics.view.target
}

/// Reads an element that is spelled as in a file, with this UI's tokens.
pub fn read_element(ui: &Ui, json: Value) -> Result<Element, Error> {
    element_from_json(json, Tokens::of(&ui.content.project.manifest, None)).map_err(Error::invalid)
}

/// Shows the screen through a camera, or with `None` filling the target.
pub fn set_camera(ui: &mut Ui, camera: Option<Camera>) {
    ui.graphics.camera = camera;
}

/// Has tabs show the pages that an element lies on, whatever their values, so that a tool can look at it.
pub fn set_inspected(ui: &mut Ui, element: Option<ElementId>) {
    if std::mem::replace(&mut ui.content.inspected, element) != element {
        ui.signal_laid_out();
    }
}

/// Draws an element as if the pointer were doing this to it, or with `None` as it really is.
pub fn force_interaction(
    ui: &mut Ui,
    element: ElementId,
    interaction: Option<Interaction>,
) -> Result<(), Error> {
    let node = ui.node(element)?;
    // A plain element has no look that could show it.
    if let Some(state) = &mut ui.tree[node].state
        && std::mem::replace(&mut state.forced, interaction) != interaction
    {
        ui.tree.request_restyle(node);
    }
    Ok(())
}

/// Sets a value for a script, whose paths are not the game's mistakes.
pub fn put_data(ui: &mut Ui, path: &str, value: Value) -> Result<(), Error> {
    ui.put_data(path, value).map(drop)
}

/// Whether an element has been removed or closed, though it may still be playing its exit.
pub fn is_going_for_good(ui: &Ui, element: ElementId) -> bool {
    ui.tree.resolve(element).is_none_or(|node| ui.tree[node].is_frozen())
}

/// Gives each row the index that its item has now, which otherwise waits for the update.
pub fn match_rows(ui: &mut Ui) {
    ui.match_rows();
}

/// Brings the items that an event names up to date, after a script has changed their lists.
pub fn refresh_event(ui: &mut Ui, event: &mut Event) {
    ui.match_rows();
    event.change_sources(|source| ui.find_item_again(source));
}

/// What a screen reader is told of an element, for C and Lua.
pub fn accessible_json(ui: &Ui, accessible: &Accessible) -> Value {
    let Rect { origin: [x, y], size: [width, height] } = accessible.bounds;
    serde_json::json!({
        "role": accessible.role,
        "label": accessible.label,
        "description": accessible.description,
        "value": accessible.value,
        "range": accessible.range,
        "checked": accessible.is_checked,
        "disabled": accessible.is_disabled,
        "focused": ui.focused() == Some(accessible.element),
        "live": accessible.is_live,
        "bounds": { "x": x, "y": y, "width": width, "height": height },
    })
}

/// Adds an event for something that a script has done, as the action that does the same would.
pub fn push_event(ui: &mut Ui, event: Event) {
    ui.events.push(event);
}

/// What a binding's source comes to, in an element's row or outside any.
pub fn read_source(ui: &Ui, element: Option<ElementId>, source: &str) -> Option<Value> {
    let item = element.and_then(|element| ui.tree.item_ref(ui.node(element).ok()?));
    Some(ui.content.reader(&ui.data, item, &[]).read(source).ok()?.into_owned())
}

/// Notes that a script has read a path, so that a game which sets it is not told that nothing does.
pub fn note_data_read(ui: &mut Ui, path: &str) {
    ui.data.usage.note_read_by_script(path);
}

/// Where a gamepad can go in the top dialog or screen. The time that this takes grows with the square of the controls.
pub fn focus_graph(ui: &mut Ui) -> FocusGraph {
    ui.find_focus_graph()
}

/// What a tool wants to know of an element, beside what [`Ui::placed`] says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Details<'a> {
    /// The part of its style that draws its text at rest.
    pub label: Option<&'a TextPart>,
    /// Whether it was added while the UI ran, as a row or a widget's part is, and so is not in the document.
    pub is_made: bool,
    /// Whether a painter is registered for its kind.
    pub has_painter: bool,
    /// Whether the last update that did any work placed it.
    pub was_placed: bool,
    /// Whether that update painted it.
    pub was_painted: bool,
}

/// The details of an element. One that is gone has none.
pub fn details(ui: &Ui, element: ElementId) -> Details<'_> {
    let Some(node) = ui.tree.resolve(element).map(|node| &ui.tree[node]) else { return Details::default() };
    Details {
        label: node.label(),
        is_made: node.is_made,
        has_painter: ui.content.painters.get(node.element.kind()).is_some(),
        was_placed: node.placed_at == ui.tree.tick,
        was_painted: node.painted_at == ui.tree.tick,
    }
}

/// The quads that an element draws itself.
pub fn quad_count(ui: &Ui, element: ElementId) -> usize {
    ui.tree
        .resolve(element)
        .map_or(0, |node| ui.graphics.scene.specs_of(ui.tree[node].scene_ids.item).count())
}

/// The id that an element has outside the rows that it lies in, so that a mistake in a list is reported once.
pub fn designed_id(ui: &Ui, element: ElementId) -> String {
    ui.tree.resolve(element).map(|node| ui.tree.designed_id(node).to_owned()).unwrap_or_default()
}

/// What an element sets, over what a text part of its style sets. Each lies over its own text style.
pub fn text_look_of<'a>(
    manifest: &'a Manifest,
    element: &'a Element,
    part: Option<&'a TextPart>,
) -> TextLook<'a> {
    TextLook::of(manifest, element, part)
}

/// Each axis that a look moves, with its value.
pub fn moved_axes<'a>(look: &TextLook<'a>) -> impl Iterator<Item = (&'a str, f32)> + Clone + use<'a> {
    look.moved_axes()
}

/// A problem that a tool has found.
pub fn new_problem(rule: Rule, element: Option<String>, detail: FileError) -> Problem {
    Problem::new(rule, element, detail)
}

/// Whether a problem is a binding to a path that has no value yet.
pub fn is_absent_data(problem: &Problem) -> bool {
    problem.is_absent_data
}

pub use crate::resources::letterings::lettering_of;

/// Whether a problem is a binding to a field of a null, which counts only while its element is shown.
pub fn is_in_null(problem: &Problem) -> bool {
    problem.is_in_null
}

/// The project's font groups by name, with the faces of the files that could be read.
pub fn font_groups(ui: &Ui) -> &BTreeMap<String, FontGroup> {
    &ui.graphics.resources.fonts.groups
}

/// The face that some of a bundle's glyphs were baked from.
pub fn baked_face(ui: &Ui, baked: &BakedFace) -> Option<Face> {
    ui.graphics.resources.fonts.baked_face(baked).ok()
}

/// Why some of the project's fonts could not be read.
pub fn font_errors(ui: &Ui) -> &[quoin_formats::FileError] {
    &ui.graphics.resources.fonts.errors
}

/// The lettering of the project's text styles, in every theme.
pub fn letterings(ui: &Ui) -> &[quoin_text::internal::Lettering] {
    &ui.graphics.resources.fonts.letterings
}

/// The live pool's pages.
pub fn live_pool(ui: &Ui) -> &Pool {
    ui.graphics.resources.entries.pool()
}

/// What is on the live pool's pages.
pub fn pool_entries(ui: &Ui) -> impl Iterator<Item = PoolEntry<'_>> {
    ui.graphics.resources.entries.list()
}

/// The [`PoolEntry::id`] of each entry that an element draws, perhaps more than once.
pub fn pool_entries_of(ui: &Ui, element: ElementId) -> impl Iterator<Item = u32> {
    let ids = ui.tree.resolve(element).map(|node| ui.tree[node].scene_ids).unwrap_or_default();
    let scene = &ui.graphics.scene;
    scene.specs_of(ids.item).chain([scene.clips[ids.cut as usize].mask]).filter(|spec| *spec != 0)
}

/// Frees the images that no element draws, if the pool has more than this many bytes.
pub fn free_unused_images(ui: &mut Ui, bytes: u64) {
    if live_pool(ui).bytes() > bytes {
        ui.graphics.resources.entries.free_unused_images();
    }
}

/// Has the screens that open from now on lay their images out without decoding them. Nothing is trimmed, so the sizes
/// of their pieces are upper bounds.
pub fn only_measure_images(ui: &mut Ui, only_measures: bool) {
    ui.graphics.resources.images.set_only_measures(only_measures);
}

/// The format and the size that an entry of the pool would have in a game that draws BC7.
pub fn entry_footprint(ui: &Ui, entry: u32) -> Option<(quoin_atlas::PageFormat, [u32; 2])> {
    ui.graphics.resources.entries.footprint(entry)
}

/// The links in an element's text, each with a rectangle in the element's own space. One that wraps has several.
pub fn links(ui: &Ui, element: ElementId) -> &[(Rect, String)] {
    let state = ui.tree.resolve(element).and_then(|node| ui.tree[node].state.as_ref());
    state.map_or(&[], |state| &state.links)
}

/// Whether an element is shown, and reaches into the target.
pub fn is_in_view(ui: &Ui, element: ElementId) -> bool {
    let node = ui.tree.resolve(element).map(|node| &ui.tree[node]);
    node.is_some_and(|node| node.shown && ui.graphics.scene.is_in_view(node.scene_ids.item))
}
