//! What an element says, and how that is set.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use quoin_formats::{Font, Overflow, Text, TextAlign, VerticalAlign};

use super::Properties;
use crate::editor::{
    edit::{Edit, text_styles, unused_name},
    form::{Field, Form, field},
    lettering, theme,
    widgets::{self, Face, Picker, icon},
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
        words(ui, form);
    }
    text_style(ui, form);
    lettering::show(ui, form, state.chooses_font, &mut state.specimens);
    alignment(ui, form);
    fitting(ui, form);
    true
}

fn fitting(ui: &mut Ui, form: &mut Form<'_>) {
    let overflows =
        [(Overflow::Visible, "Reach out"), (Overflow::Ellipsis, "Ellipsis"), (Overflow::Shrink, "Shrink")];
    let [mut overflow, mut lines] = widgets::row(ui, "Too long");
    form.dropdown(&mut overflow, &overflows, field!("Change overflow", overflow));
    form.typed(&mut lines, "max_lines", "Most lines");
    if form.first.overflow == Overflow::Shrink {
        form.typed_row(ui, "Least size", "font.min_size", "Half the size");
    }
    form.flag(&mut widgets::row::<1>(ui, "Markup")[0], "Read tags such as [color=…]", "rich");
    if let Some(Text::Key(key)) = form.first.text.as_ref().filter(|_| form.ids().len() == 1) {
        let (project, locale) = (form.document.project(), form.document.written_locale());
        let has_placeholders = project.strings.get(&key.key, locale).is_some_and(|words| words.contains('{'));
        let rows = key.values.iter().map(|(name, path)| (name.clone(), path.clone()));
        if let Some(change) = (has_placeholders || !key.values.is_empty())
            .then(|| widgets::pairs(ui, rows, ["Placeholder", "Its path in the data"]))
            .flatten()
        {
            form.change("Change placeholders", move |element| {
                if let Some(Text::Key(key)) = &mut element.text {
                    change.apply(&mut key.values, str::to_owned);
                }
            });
        }
    }
}

/// Which text style it has, and what to do about the ways in which it differs from that.
fn text_style(ui: &mut Ui, form: &mut Form<'_>) {
    #[derive(PartialEq)]
    enum Choice<'a> {
        New,
        Style(Option<&'a String>),
    }
    let (styles, first) = (&form.document.project().manifest.text_styles, form.first);
    let current = form.shared(|element| Option::clone(&element.text_style));
    let shown = current.as_ref().map_or("Mixed", |name| name.as_deref().unwrap_or("None"));
    let choices = || {
        let named = styles.keys().map(|name| (Choice::Style(Some(name)), name.clone()));
        [(Choice::Style(None), "None".into())]
            .into_iter()
            .chain(named)
            .chain([(Choice::New, "+ New style from this text".into())])
            .collect()
    };
    let [mut cell] = widgets::row(ui, "Text style");
    let picker = Picker { shown, is_implied: !matches!(current, Some(Some(_))), ..Picker::default() };
    match picker.show(&mut cell, Some(&Choice::Style(first.text_style.as_ref())), choices, |_, _, _| {}) {
        Some(Choice::New) => {
            let name = unused_name(first.name(), |name| styles.contains_key(name));
            form.actions.push(text_styles::take_from(name, form.ids()));
        }
        Some(Choice::Style(name)) => form.actions.push(text_styles::apply(name.cloned(), form.ids())),
        None => {}
    }
    if let Some(name) =
        first.text_style.as_ref().filter(|_| *first.font != Font::default() || first.color.is_some())
    {
        let [mut update, mut reset] = widgets::row(ui, "");
        if widgets::wide_button(&mut update, "Update style")
            .on_hover_text(format!("Give all {name} text what this sets itself"))
            .clicked()
        {
            form.actions.push(text_styles::take_from(name.clone(), form.ids()));
        }
        if widgets::wide_button(&mut reset, "Reset").on_hover_text("Drop what this sets itself").clicked() {
            form.actions.push(text_styles::apply(Some(name.clone()), form.ids()));
        }
    }
}

/// The words themselves, or with a key, that row's words in the locale on show.
fn words(ui: &mut Ui, form: &mut Form<'_>) {
    let (project, locale) = (form.document.project(), form.document.written_locale());
    let (key, before) = match &form.first.text {
        Some(Text::Key(key)) => (Some(&key.key), project.strings.get(&key.key, locale).unwrap_or_default()),
        Some(Text::Literal(words)) => (None, words.as_str()),
        _ => return,
    };
    let (id, mut text) = (ui.scope_id().with("words"), before.to_owned());

    let edit = egui::TextEdit::multiline(&mut text)
        .id(id)
        .desired_rows(1)
        .desired_width(f32::INFINITY)
        .margin(egui::vec2(7.0, theme::TIGHT + 1.0))
        .hint_text(if key.is_some() { format!("No text in {locale} yet") } else { String::new() })
        .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
    let had_focus = ui.memory(|memory| memory.has_focus(id));
    let response = widgets::inset(ui, |ui| ui.add(edit)).on_hover_text("Shift+Enter starts a new line");
    ui.accesskit_node_builder(id, |node| node.set_label("Text"));
    form.link(
        &mut widgets::labelled(
            ui.new_child(egui::UiBuilder::new().id_salt("words").max_rect(response.rect)),
            "Text".into(),
        ),
        "text",
        true,
    );
    if had_focus && ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift) {
        response.surrender_focus();
    }
    match key {
        _ if text == before => {}
        Some(key) => form.actions.push(Edit::string(key.clone(), locale.to_owned(), text)),
        None => form.change("Change text", move |element| element.text = Some(Text::Literal(text.clone()))),
    }

    if let Some(users @ 2..) = key
        .filter(|_| had_focus)
        .map(|_| project.elements().filter(|element| element.text == form.first.text).count())
    {
        let note = format!("{users} elements show this string. A new key gives this one its own.");
        widgets::inset(ui, |ui| ui.colored_label(theme::Palette::of(ui).warning, note));
    }
    key_picker(ui, form, key, before);
}

fn key_picker(ui: &mut Ui, form: &mut Form<'_>, key: Option<&String>, before: &str) {
    let (project, locale) = (form.document.project(), form.document.written_locale());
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
                draft.set(&id, |element| element.text = Some(Text::key(key)))
            }));
        }
    };
    form.change("Change text", move |element| element.text = Some(text.clone()));
}

fn alignment(ui: &mut Ui, form: &mut Form<'_>) {
    let bare = lettering::bare(form.first);
    let inherited = lettering::look(form.document, &bare);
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
        (TextAlign::Justify, Face::Icon(icon::FULL_LINES, "Justify")),
    ];
    let [mut cell] = widgets::row(ui, "Align");
    form.segments(
        &mut cell,
        &choices,
        Field::over(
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
        Field::over(
            "Align text",
            inherited,
            |element| element.vertical_align,
            |element| &mut element.vertical_align,
        ),
    );
    form.check(
        &mut wrap,
        "Wrap",
        Field::over("Change wrapping", true, |element| element.wrap, |element| &mut element.wrap),
    );
}
