//! What an element says, and how that is set.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use quoin_formats::{Element, Font, Part, Project, Raster, Text, TextAlign, TextPart, VerticalAlign, limits};
use quoin_text::same_name;
use quoin_ui::TextLook;

use super::{
    Properties,
    form::{Field, Form, field},
};
use crate::editor::{
    edit::{Edit, unused_name},
    fonts::style_order,
    theme,
    widgets::{self, Face, Number, Picker, Specimens, icon, number_text},
};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, state: &mut Properties) -> bool {
    let has_text = Field::new(
        "Change text",
        |element| element.text.is_some(),
        |element, has: bool| element.text = has.then(|| Text::Literal("Text".into())),
    );
    if !form.optional_section(ui, "Text", has_text) {
        return false;
    }
    if form.ids().len() == 1 {
        words(ui, form, state.edits_text);
    }
    // What the element's style and the defaults give, which its own fields override.
    let blank = Element::default();
    let (project, first) = (form.document.project(), form.first);
    let (inherited, look) = (
        TextLook::of(&project.manifest, &blank, text_part(project, first)),
        TextLook::of(&project.manifest, first, text_part(project, first)),
    );
    font(ui, form, &look, state.chooses_font, &mut state.specimens);

    let [mut size, mut raster] = widgets::row(ui, "Size");
    let hint = number_text(inherited.size);
    form.optional_number(
        &mut size,
        Number::new("").range(1.0..=limits::FONT_SIZE).absent(&hint, inherited.size),
        field!("Change font size", font.size),
    );
    let kinds = [(Raster::Bitmap, "Bitmap"), (Raster::Sdf, "Field")];
    form.dropdown(
        &mut raster,
        &kinds,
        over(
            "Change raster",
            inherited.raster,
            |element| element.font.raster,
            |element| &mut element.font.raster,
        ),
    );
    let [mut lines, mut letters] = widgets::row(ui, "Spacing");
    let hint = inherited.line_height.map_or("Auto".into(), number_text);
    let number =
        Number::new("Line").range(0.0..=100.0).step(0.05).absent(&hint, inherited.line_height.unwrap_or(1.2));
    form.optional_number(&mut lines, number, field!("Change line height", font.line_height));
    let hint = number_text(inherited.letter_spacing);
    let number = Number::new("Letter").step(0.1).absent(&hint, inherited.letter_spacing);
    form.optional_number(&mut letters, number, field!("Change letter spacing", font.letter_spacing));
    let [mut cell] = widgets::row(ui, "Colour");
    form.optional_color(
        &mut cell,
        if first.style.is_some() { "From the style" } else { "White" },
        field!("Change text colour", color),
    );
    alignment(ui, form, &inherited);
    true
}

/// A field that is left unset while it is the same as what the element inherits.
fn over<T: Copy + PartialEq + Send + 'static>(
    label: &'static str,
    inherited: T,
    get: fn(&Element) -> Option<T>,
    place: fn(&mut Element) -> &mut Option<T>,
) -> Field<T> {
    Field::new(
        label,
        move |element| get(element).unwrap_or(inherited),
        move |element, value| *place(element) = Some(value).filter(|value| *value != inherited),
    )
}

fn text_part<'a>(project: &'a Project, element: &Element) -> Option<&'a TextPart> {
    let parts = project.styles.get(element.style.as_ref()?)?.parts(&["Normal", "Enabled"]);
    parts.filter_map(|(part, _)| if let Part::Text(part) = part { Some(part) } else { None }).last()
}

/// The words themselves, or with a key, that row's words in the locale on show.
fn words(ui: &mut Ui, form: &mut Form<'_>, takes_focus: bool) {
    let (project, locale) = (form.document.project(), form.document.engine.locale());
    let (key, before) = match &form.first.text {
        Some(Text::Key(key)) => (Some(&key.key), project.strings.get(&key.key, locale).unwrap_or_default()),
        Some(Text::Literal(words)) => (None, words.as_str()),
        None => return,
    };
    let (id, mut text) = (ui.scope_id().with("words"), before.to_owned());
    if takes_focus {
        widgets::focus_and_select(ui, id, before);
    }
    let edit = egui::TextEdit::multiline(&mut text)
        .id(id)
        .desired_rows(1)
        .desired_width(f32::INFINITY)
        .margin(egui::vec2(7.0, theme::TIGHT + 1.0))
        .hint_text(if key.is_some() { format!("No text in {locale} yet") } else { String::new() })
        .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
    let had_focus = ui.memory(|memory| memory.has_focus(id)) && !takes_focus;
    let response = widgets::inset(ui, |ui| ui.add(edit)).on_hover_text("Shift+Enter starts a new line");
    if had_focus && ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift) {
        response.surrender_focus();
    }
    match key {
        _ if text == before => {}
        Some(key) => form.actions.push(Edit::string(key.clone(), locale.to_owned(), text)),
        None => form.change("Change text", move |element| element.text = Some(Text::Literal(text.clone()))),
    }

    let elements = || project.screens.values().flat_map(|root| root.descendants());
    if let Some(users @ 2..) =
        key.map(|_| elements().filter(|element| element.text == form.first.text).count())
    {
        let note = format!("{users} elements show this string. A new key gives this one its own.");
        widgets::inset(ui, |ui| ui.colored_label(theme::Palette::of(ui).warning, note));
    }
    key_picker(ui, form, key, before);
}

fn key_picker(ui: &mut Ui, form: &mut Form<'_>, key: Option<&String>, before: &str) {
    let (project, locale) = (form.document.project(), form.document.engine.locale());
    #[derive(PartialEq)]
    enum Choice<'a> {
        None,
        New,
        Key(&'a str),
    }
    let choices = || {
        let keys = project.strings.keys().map(|key| (Choice::Key(key), key.to_owned()));
        [(Choice::None, "None".into()), (Choice::New, "New key from this text".into())]
            .into_iter()
            .chain(keys)
            .collect()
    };
    let (current, [mut cell]) =
        (key.map_or(Choice::None, |key| Choice::Key(key)), widgets::row(ui, "String"));
    let picker = Picker {
        shown: key.map_or("Not translated", String::as_str),
        is_implied: key.is_none(),
        ..Picker::default()
    };
    let (id, words, locale) = (form.first.id.clone(), before.to_owned(), locale.to_owned());
    let text = match picker.show(&mut cell, Some(&current), choices, |_, _, _| {}) {
        None => return,
        Some(Choice::None) => Text::Literal(words),
        Some(Choice::Key(key)) => Text::key(key),
        Some(Choice::New) => {
            let key = unused_name(form.first.name(), |key| project.strings.keys().any(|known| known == key));
            return form.actions.push(Edit::new("Add string", move |draft| {
                std::sync::Arc::make_mut(&mut draft.state.project.strings).set(&key, &locale, &words);
                draft.element(&id).map(|element| element.text = Some(Text::key(key)))
            }));
        }
    };
    form.change("Change text", move |element| element.text = Some(text.clone()));
}

/// Every style of every group, under its real name and set in its own face.
fn font(ui: &mut Ui, form: &mut Form<'_>, look: &TextLook<'_>, opens: bool, specimens: &mut Specimens) {
    let groups = form.document.engine.font_groups();
    let mut styles: Vec<_> = groups
        .iter()
        .flat_map(|(name, group)| group.styles().map(move |(file, info)| (name, file, info)))
        .collect();
    for family in styles.chunk_by_mut(|a, b| (a.0, &a.2.family) == (b.0, &b.2.family)) {
        family.sort_by_key(|(.., info)| style_order(info));
    }
    let group = look.group.or(groups.keys().next().map(String::as_str)).unwrap_or_default();
    let chain = groups.get(group).and_then(|group| group.clone().chain(look.family, look.style, []).ok());
    let lead = chain.as_ref().map(|chain| chain.faces()[0].info());
    let current = styles.iter().position(|(name, _, info)| *name == group && Some(*info) == lead);
    let shown = match (
        form.shared(|element| {
            (element.font.group.clone(), element.font.family.clone(), element.font.style.clone())
        }),
        lead,
    ) {
        (None, _) => "Mixed".into(),
        (_, Some(info)) => format!("{} {}", info.family, info.style),
        (_, None) => format!("Missing: {}", look.style.or(look.family).unwrap_or(group)),
    };
    let label = |index: usize| {
        let (group, _, info) = styles[index];
        let suffix = if groups.len() > 1 { format!("  ·  {group}") } else { String::new() };
        (index, format!("{} {}{suffix}", info.family, info.style))
    };
    let preview = |ui: &Ui, rect, index: &usize| {
        let (_, file, info) = styles[*index];
        file.open(info).iter().for_each(|face| specimens.paint(ui, rect, face, &info.style, 16.0));
    };
    let [mut cell] = widgets::row(ui, "Font");
    let picker = Picker { shown: &shown, is_implied: lead.is_none(), opens, preview_width: 150.0 };
    let Some(chosen) =
        picker.show(&mut cell, current.as_ref(), || (0..styles.len()).map(label).collect(), preview)
    else {
        return;
    };
    let (group, _, info) = styles[chosen];
    // The family is written only where the style name alone would find another.
    let found = groups[group].styles().find(|(_, other)| same_name(&other.style, &info.style));
    let inherits_family =
        text_part(form.document.project(), form.first).is_some_and(|part| part.font.family.is_some());
    let family = (inherits_family || found.is_some_and(|(_, other)| other.family != info.family))
        .then(|| info.family.clone());
    let (group, style) = (Some(group.clone()), Some(info.style.clone()));
    form.change("Change font", move |element| {
        element.font = Font {
            group: group.clone(),
            family: family.clone(),
            style: style.clone(),
            ..element.font.clone()
        };
    });
}

fn alignment(ui: &mut Ui, form: &mut Form<'_>, inherited: &TextLook<'_>) {
    let (across, down) = match form.first.kind() {
        "button" => (TextAlign::Center, VerticalAlign::Center),
        _ => Default::default(),
    };
    let choices = [
        (TextAlign::Start, Face::Text("Start")),
        (TextAlign::Left, Face::Icon(icon::LEFT_LINES, "Left, whatever the direction")),
        (TextAlign::Center, Face::Icon(icon::CENTER_LINES, "Centre")),
        (TextAlign::Right, Face::Icon(icon::RIGHT_LINES, "Right, whatever the direction")),
        (TextAlign::End, Face::Text("End")),
    ];
    let [mut cell] = widgets::row(ui, "Align");
    form.segments(
        &mut cell,
        &choices,
        over(
            "Align text",
            inherited.align.unwrap_or(across),
            |element| element.align,
            |element| &mut element.align,
        ),
    );
    let choices = [
        (VerticalAlign::Top, Face::Icon(icon::TO_TOP, "Top")),
        (VerticalAlign::Center, Face::Icon(icon::TO_MIDDLE, "Middle")),
        (VerticalAlign::Bottom, Face::Icon(icon::TO_BOTTOM, "Bottom")),
    ];
    let [mut vertical, mut wrap] = widgets::row(ui, "");
    let inherited = inherited.vertical_align.unwrap_or(down);
    form.segments(
        &mut vertical,
        &choices,
        over(
            "Align text",
            inherited,
            |element| element.vertical_align,
            |element| &mut element.vertical_align,
        ),
    );
    form.check(
        &mut wrap,
        "Wrap",
        over("Change wrapping", true, |element| element.wrap, |element| &mut element.wrap),
    );
}
