//! What an element says, and how that is set.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use quoin_edit::{Edit, unused_name};
use quoin_formats::{Font, Overflow, Text, TextAlign, VerticalAlign};

use crate::{
    form::{Field, Form},
    text_style, theme,
    widgets::{self, Face, Picker, icon},
};

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    if !form.optional_section(ui, "Text", "text", || "Text".into()) {
        return false;
    }
    if form.ids().len() == 1 {
        words(ui, form);
    }
    text_style(ui, form);
    text_style::show(ui, form);
    alignment(ui, form);
    fitting(ui, form);
    true
}

fn fitting(ui: &mut Ui, form: &mut Form<'_>) {
    let overflows =
        [(Overflow::Visible, "Visible"), (Overflow::Ellipsis, "Ellipsis"), (Overflow::Shrink, "Shrink")];
    let [mut overflow, mut lines] = widgets::row(ui, "Overflow");
    form.dropdown(&mut overflow, &overflows, "overflow");
    form.typed(&mut lines, "max_lines", "Max lines");
    if form.first.overflow == Overflow::Shrink {
        form.optional_number(
            &mut widgets::row::<1>(ui, "Min font size")[0],
            widgets::Number::new("").absent("Half the size", 8.0),
            "font.min_size",
        );
    }
    form.flag(&mut widgets::row::<1>(ui, "Rich text")[0], "Styled spans", "rich");
    if let Some(Text::Key(key)) = form.first.text.as_ref().filter(|_| form.ids().len() == 1) {
        let (project, locale) = (form.document.project(), form.document.written_locale());
        let has_placeholders = project.strings.get(&key.key, locale).is_some_and(|words| words.contains('{'));
        let rows = key.values.iter().map(|(name, path)| (name.clone(), path.clone()));
        if let Some(change) = (has_placeholders || !key.values.is_empty())
            .then(|| widgets::pairs(ui, rows, ["Placeholder", "Data field"]))
            .flatten()
        {
            let mut values = (*key.values).clone();
            if let Some(old) = &change.old {
                values.remove(old);
            }
            values.extend(change.new);
            form.set("text.values", values);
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
            form.actions.push(Edit::DefineTextStyle { target: form.target(), name });
        }
        Some(Choice::Style(name)) => {
            form.actions.push(Edit::ApplyTextStyle { target: form.target(), name: name.cloned() })
        }
        None => {}
    }
    if let Some(name) = first.text_style.as_ref() {
        let [mut update, mut reset] = widgets::row(ui, "");
        if *first.font == Font::default() && first.color.is_none() {
            update.disable();
            reset.disable();
        }
        if widgets::wide_button(&mut update, "Update style")
            .on_hover_text(format!("Apply these overrides to the text style {name}"))
            .clicked()
        {
            form.actions.push(Edit::DefineTextStyle { target: form.target(), name: name.clone() });
        }
        if widgets::wide_button(&mut reset, "Reset").on_hover_text("Reset to the text style").clicked() {
            form.actions.push(Edit::ApplyTextStyle { target: form.target(), name: Some(name.clone()) });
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
    // A string is the same in every state and at every moment.
    let document = form.document;
    let is_elsewhere = document.conditions_of(&form.first.id).is_some()
        || document.playhead().is_some_and(|(at, _)| at.records);
    let is_locked = key.is_some() && is_elsewhere;
    let had_focus = ui.memory(|memory| memory.has_focus(id));
    let response = widgets::inset(ui, |ui| ui.add_enabled(!is_locked, edit))
        .on_hover_text("Shift+Enter starts a new line")
        .on_disabled_hover_text("To change this text, choose another string below");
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
        Some(key) => form.actions.push(Edit::SetString { key: key.clone(), locale: locale.to_owned(), text }),
        None => form.set("text", text),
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
    match picker.show(&mut cell, Some(&current), choices, |_, _, _| {}) {
        None => {}
        Some(Choice::None) => form.set("text", before),
        Some(Choice::Key(key)) => form.set("text", Text::key(key)),
        Some(Choice::New) => {
            let key = unused_name(form.first.name(), |key| project.strings.contains(key));
            let show = form.target().set("text", serde_json::json!({ "key": key }));
            let add = Edit::SetString { key, locale: locale.to_owned(), text: before.to_owned() };
            form.actions.push(add.and(show).named("Add string"));
        }
    }
}

fn alignment(ui: &mut Ui, form: &mut Form<'_>) {
    let bare = text_style::bare(form.first);
    let inherited = text_style::look(form.document, &bare);
    let (across, down) = text_style::usual_alignment(form.first);
    let choices = [
        (TextAlign::Start, Face::Text("Start")),
        (TextAlign::Left, Face::Icon(icon::LEFT_LINES, "Left, whatever the direction")),
        (TextAlign::Center, Face::Icon(icon::CENTER_LINES, "Centre")),
        (TextAlign::Right, Face::Icon(icon::RIGHT_LINES, "Right, whatever the direction")),
        (TextAlign::End, Face::Text("End")),
        (TextAlign::Justify, Face::Icon(icon::FULL_LINES, "Justify")),
    ];
    let [mut cell] = widgets::row(ui, "Align");
    form.segments(&mut cell, &choices, Field::over("align", inherited.align.unwrap_or(across)));
    let choices = [
        (VerticalAlign::Top, Face::Icon(icon::TO_TOP, "Top")),
        (VerticalAlign::Center, Face::Icon(icon::TO_MIDDLE, "Middle")),
        (VerticalAlign::Bottom, Face::Icon(icon::TO_BOTTOM, "Bottom")),
    ];
    let [mut vertical, mut wrap] = widgets::row(ui, "");
    let inherited = inherited.vertical_align.unwrap_or(down);
    form.segments(&mut vertical, &choices, Field::over("vertical_align", inherited));
    form.check(&mut wrap, "Wrap", Field::over("wrap", true));
}
