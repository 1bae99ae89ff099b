//! Choosing a face: one of the project's, a token for one, or one that is not in the project yet.

use std::sync::Arc;

use egui::{Ui, mutex::Mutex};
use quoin_edit::Document;
use quoin_formats::{Element, Font, Typeface, make};
use quoin_text::{
    FaceInfo, FontFile,
    internal::{chain_faces, open_face},
};
use quoin_ui::{TextLook, internal::font_groups};
use serde_json::{Value, json};

use super::{look, naming, styles_of};
use crate::{
    action::Request,
    fonts::installed,
    form::Form,
    values::{Named, token_label},
    widgets::{self, Picker, Specimens},
};

/// A style of one of the project's groups. That of a group of pictures has no file.
type Style<'a> = (&'a String, Option<&'a FontFile>, &'a FaceInfo);

#[derive(Clone, PartialEq)]
enum Choice {
    Import,
    Token(String),
    /// By its place among the project's styles.
    Style(usize),
    /// By its place among the installed families.
    Installed(usize),
}

fn all_styles(document: &Document) -> Vec<Style<'_>> {
    let mut styles = Vec::new();
    for (name, group) in font_groups(&document.engine) {
        styles.extend(styles_of(group).into_iter().map(|(file, info)| (name, Some(file), info)));
        styles.extend(group.only_pictures().map(|face| (name, None, face.info())));
    }
    styles
}

fn label(document: &Document, (group, _, info): Style<'_>) -> String {
    let suffix =
        if font_groups(&document.engine).len() > 1 { format!("  ·  {group}") } else { String::new() };
    format!("{} {}{suffix}", info.family, info.style)
}

fn typeface_of(document: &Document, (group, _, info): Style<'_>) -> Typeface {
    let Font { group, family, style, .. } = naming(group, &font_groups(&document.engine)[group], info);
    make!(Typeface { group, family, style, ..Typeface::default() })
}

/// The style that a group, a family and a style name come to.
fn position(
    document: &Document,
    styles: &[Style<'_>],
    [group, family, style]: [Option<&str>; 3],
) -> Option<usize> {
    let groups = font_groups(&document.engine);
    let group = group.or(groups.keys().next().map(String::as_str))?;
    let chain = groups.get(group)?.clone().chain(family, style, []).ok()?;
    let lead = chain_faces(&chain)[0].info();
    styles.iter().position(|(name, _, info)| {
        *name == group && (&info.family, &info.style) == (&lead.family, &lead.style)
    })
}

/// What text has unless it names a font.
pub fn first_typeface(document: &Document) -> Option<Typeface> {
    let styles = all_styles(document);
    Some(typeface_of(document, styles[position(document, &styles, [None; 3])?]))
}

/// The value of a token.
pub fn pick_typeface(ui: &mut Ui, document: &Document, typeface: &Typeface) -> Option<Typeface> {
    let styles = all_styles(document);
    let current = position(
        document,
        &styles,
        [&typeface.group, &typeface.family, &typeface.style].map(Option::as_deref),
    );
    let shown = current
        .map_or("Missing".into(), |index| format!("{} {}", styles[index].2.family, styles[index].2.style));
    let choices = || styles.iter().map(|style| label(document, *style)).enumerate().collect();
    let picker = Picker { shown: &shown, preview_width: 60.0, ..Picker::default() };
    picker.show(ui, current.as_ref(), choices, |_, _, _| {}).map(|index| typeface_of(document, styles[index]))
}

/// Every style of every group, under its real name and set in its own face, and then the installed families.
pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>, inherited: &TextLook<'_>) {
    let opens = form.opens.take_if(|path| path == "font").is_some();
    let document = form.document;
    let (styles, look) = (all_styles(document), look(document, form.first));
    let current = position(document, &styles, [look.group, look.family, look.style]);
    let shared = form.shared(|Element { font, .. }| {
        (font.typeface.clone(), font.group.clone(), font.family.clone(), font.style.clone())
    });
    let shown = match (shared, current) {
        (None, _) => "Mixed".into(),
        (_, Some(index)) => format!("{} {}", styles[index].2.family, styles[index].2.style),
        (_, None) => format!("Missing: {}", look.style.or(look.family).or(look.group).unwrap_or("no font")),
    };
    let context = ui.ctx().clone();
    let installed = || installed::families(&context).unwrap_or_default();
    let choices = || {
        let tokens = Named::Typeface
            .tokens(document.project())
            .map(|(token, _)| (Choice::Token(token.clone()), token_label(&token)));
        let own =
            styles.iter().enumerate().map(|(index, style)| (Choice::Style(index), label(document, *style)));
        let mut choices: Vec<_> =
            tokens.chain(own).chain([(Choice::Import, "+ Add a font file…".into())]).collect();
        for (index, family) in installed().iter().enumerate() {
            if styles.iter().all(|(_, _, info)| info.family != family.name) {
                choices.push((Choice::Installed(index), format!("+ {}", family.name)));
            }
        }
        choices
    };
    let preview = |ui: &Ui, rect, choice: &Choice| {
        let (face, words) = match choice {
            Choice::Style(index) => {
                let (group, file, info) = styles[*index];
                let pictures = font_groups(&document.engine)[group].only_pictures().cloned();
                (pictures.or_else(|| open_face(file?, info).ok()), info.style.as_str())
            }
            Choice::Installed(index)
                if let Some(face) = installed().get(*index).map(installed::Family::regular_face) =>
            {
                (face.ok(), "Installed")
            }
            _ => return,
        };
        let specimens = ui.data_mut(|data| {
            data.get_temp_mut_or_default::<Arc<Mutex<Specimens>>>(egui::Id::unique("font list")).clone()
        });
        face.iter().for_each(|face| specimens.lock().paint(ui, rect, face, words, 16.0));
    };
    let [mut cell] = widgets::row(ui, "Font");
    let hint = "Search the project's and installed fonts";
    let picker = Picker {
        shown: &shown,
        hint,
        is_implied: current.is_none(),
        opens,
        preview_width: 150.0,
        ..Picker::default()
    };
    let group = look.group.or(styles.first().map(|(group, ..)| group.as_str())).unwrap_or("body").to_owned();
    match picker.show(&mut cell, current.map(Choice::Style).as_ref(), choices, preview) {
        Some(Choice::Style(index)) => {
            let mut new = typeface_of(document, styles[index]);
            new.family = new.family.or(inherited.family.map(|_| styles[index].2.family.clone()));
            form.set_many(face_properties(&new, Value::Null));
        }
        Some(Choice::Token(token)) => form.set_many(face_properties(&Typeface::default(), token.into())),
        Some(Choice::Import) => form.actions.push(Request::AskForFonts(group, form.elements_target())),
        Some(Choice::Installed(index)) => {
            let request =
                installed().get(index).map(|family| family.request(&group, None, form.elements_target()));
            form.actions.extend(request);
        }
        None => {}
    }
    let named = current.map(|index| json!(typeface_of(document, styles[index])));
    form.typeface_link(&mut cell, &named.unwrap_or_default());
}

/// What gives text a face of its own, or the `typeface` of a token. A style name sets every axis, so those go back.
pub fn face_properties(own: &Typeface, typeface: Value) -> [(&'static str, Value); 5] {
    [
        ("font.typeface", typeface),
        ("font.group", json!(own.group)),
        ("font.family", json!(own.family)),
        ("font.style", json!(own.style)),
        ("font.axes", json!({})),
    ]
}
