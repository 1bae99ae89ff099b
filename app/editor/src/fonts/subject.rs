//! What the workspace shows: a group's own look, or a text style.
//!
//! Choosing a face or a text style is only browsing. The group keeps the choice once the look is edited or exported.

use egui::Ui;
use quoin_bake::internal::look_size;
use quoin_edit::{Document, Edit, text_styles::stand_in, unused_name};
use quoin_formats::{Element, Font, FontGroup, TextStyle, internal::scaled_effects, make};
use quoin_text::{
    Chain,
    internal::{Shaping, chain_faces},
};

use super::lettering::LetteringPanel;
use crate::{action::Actions, form, form::Form, text_style, widgets};

/// What the subject's style is called on the stage.
pub const LOOK: &str = "the look";

enum Choice {
    Named(String),
    Face(Font),
}

#[derive(Default)]
pub struct Subject {
    group: Option<String>,
    choice: Option<Choice>,
    /// More faces of the group, which a bake puts on the same pages.
    others: Option<Vec<Font>>,
    lettering: LetteringPanel,
}

/// The subject in this frame, with the faces that draw it.
pub struct Shown<'a> {
    pub document: &'a Document,
    pub group: String,
    /// The text style, unless it is the group's own look.
    pub named: Option<String>,
    pub style: TextStyle,
    others: Vec<Font>,
    /// The subject's, and then those of the other chosen faces.
    pub chains: Vec<Chain>,
}

impl Shown<'_> {
    pub fn chain(&self) -> &Chain {
        &self.chains[0]
    }

    pub fn settings(&self) -> &FontGroup {
        &self.document.project().manifest.fonts[&self.group]
    }

    pub fn size(&self) -> f32 {
        self.style.font.size.unwrap_or(Font::DEFAULT_SIZE)
    }

    /// Pixels per em in a bake.
    pub fn baked_size(&self) -> f32 {
        self.settings().bake.size.unwrap_or(self.size())
    }

    /// The text style's name, or else the face's with any axes that were moved.
    pub fn title(&self) -> String {
        let face = || {
            self.style
                .font
                .axes
                .iter()
                .fold(format!("{:?}", chain_faces(self.chain())[0]), |name, (tag, value)| {
                    format!("{name} {tag} {value}")
                })
        };
        self.named.clone().unwrap_or_else(face)
    }

    /// Writes the choice into the group, with this look unless it is a text style.
    pub fn keep(&self, mut look: TextStyle) -> Edit {
        let mut bake = self.settings().bake.clone();
        bake.text_style.clone_from(&self.named);
        bake.others.clone_from(&self.others);
        for font in bake.others.iter_mut().chain([&mut look.font]) {
            font.group = None;
        }
        look.font.size.take_if(|size| *size == look_size(self.chain()));
        if self.named.is_none() {
            bake.look = look;
        }
        Edit::setting(&["fonts", &self.group, "bake"], bake).named("Change text style")
    }

    /// Text in the subject's style at another size, with its effects and spacing in proportion.
    pub fn text(&self, text: &str, size: f32) -> Element {
        let (mut element, ratio) = (stand_in(&self.style), size / self.size());
        (element.text, element.font.size) = (Some(quoin_formats::Text::Literal(text.to_owned())), Some(size));
        element.font.letter_spacing.iter_mut().for_each(|spacing| *spacing *= ratio);
        element.font.effects.iter_mut().for_each(|effects| **effects = scaled_effects(effects, ratio));
        if self.is_lettered() {
            (*element.text_style, element.font.effects) = (Some(LOOK.to_owned()), None);
        }
        element
    }

    /// Whether it has lettering, which takes the place of its effects.
    pub fn is_lettered(&self) -> bool {
        self.style.lettering.iter().any(|layer| !layer.hidden)
    }

    /// One line in the subject's face, with none of its look.
    pub fn plain(&self, text: &str, size: f32, color: egui::Color32) -> Element {
        let Font { group, family, style, axes, features, palette, .. } = self.style.font.clone();
        make!(Element {
            text: Some(quoin_formats::Text::Literal(text.to_owned())),
            font: make!(Font {
                group,
                family,
                style,
                axes,
                features,
                palette,
                size: Some(size),
                ..Font::default()
            })
            .into(),
            color: Some(quoin_formats::Color(color.to_array())),
            wrap: Some(false),
            ..Element::default()
        })
    }

    /// How the engine shapes that line.
    pub fn shaping(&self) -> Shaping {
        let mut shaping = Shaping::default();
        shaping.language = Some(self.document.engine.locale().into());
        self.style.font.features.iter().for_each(|(tag, value)| shaping.set_feature(tag, *value));
        shaping
    }
}

fn chain(document: &Document, font: &Font) -> Option<Chain> {
    let element = make!(Element { font: font.clone().into(), ..Element::default() });
    text_style::chain(document, &text_style::look(document, &element))
}

impl Subject {
    pub fn group(&self, document: &Document) -> String {
        let manifest = &document.project().manifest;
        let own = match &self.choice {
            Some(Choice::Named(name)) if manifest.text_styles.contains_key(name) => {
                &manifest.text_styles[name].font.group
            }
            _ => &self.group,
        };
        let own = own.as_ref().filter(|name| manifest.fonts.contains_key(*name));
        own.or(manifest.fonts.keys().next()).map_or("body", String::as_str).to_owned()
    }

    /// `None` if the group has no font.
    pub fn shown<'a>(&self, document: &'a Document) -> Option<Shown<'a>> {
        let (group, manifest) = (self.group(document), &document.project().manifest);
        let kept = &manifest.fonts.get(&group)?.bake;
        let named = match &self.choice {
            Some(Choice::Named(name)) => Some(name),
            Some(Choice::Face(_)) => None,
            None => kept.text_style.as_ref(),
        };
        let named = named.filter(|name| manifest.text_styles.contains_key(*name));
        let in_group = |font: &Font| make!(Font { group: Some(group.clone()), ..font.clone() });
        let mut style = named.map(|name| manifest.text_styles[name].clone()).unwrap_or_else(|| {
            let mut font = in_group(&kept.look.font);
            if let Some(Choice::Face(face)) = &self.choice {
                text_style::set_face(&mut font, face);
            }
            if chain(document, &font).is_none() {
                text_style::set_face(&mut font, &in_group(&Font::default()));
            }
            make!(TextStyle { font, ..kept.look.clone() })
        });
        let others: Vec<_> = self.others.as_ref().unwrap_or(&kept.others).iter().map(in_group).collect();
        let first = chain(document, &style.font).or_else(|| chain(document, &in_group(&Font::default())))?;
        if named.is_none() {
            style.font.size.get_or_insert(look_size(&first));
        }
        let chains =
            [first].into_iter().chain(others.iter().filter_map(|font| chain(document, font))).collect();
        Some(Shown { document, named: named.cloned(), group, style, others, chains })
    }

    pub fn choose_group(&mut self, group: String) {
        (self.group, self.choice, self.others) = (Some(group), None, None);
    }

    pub fn choose_face(&mut self, face: Font) {
        self.group.clone_from(&face.group);
        (self.choice, self.others) = (Some(Choice::Face(face)), Some(Vec::new()));
    }

    /// Adds a face to those that are baked together, or takes it out.
    pub fn toggle_other(&mut self, shown: &Shown<'_>, face: Font) {
        let others = self.others.insert(shown.others.clone());
        match others.iter().position(|other| *other == face) {
            Some(index) => _ = others.remove(index),
            None => others.push(face),
        }
    }

    pub fn choose_named(&mut self, name: String) {
        (self.choice, self.others) = (Some(Choice::Named(name)), Some(Vec::new()));
    }

    /// Keeps a copy of what is on show as a new text style, and returns its name.
    pub fn save(&mut self, shown: &Shown<'_>, actions: &mut Actions) -> String {
        let is_taken = |name: &str| shown.document.project().manifest.text_styles.contains_key(name);
        let name = unused_name(shown.named.as_deref().unwrap_or("text_style"), is_taken);
        actions.push(
            Edit::SetTextStyle { name: name.clone(), style: Box::new(shown.style.clone()) }
                .named("Add text style"),
        );
        self.choose_named(name.clone());
        name
    }

    /// Stores a new look for what is on show.
    pub fn change(&mut self, shown: &Shown<'_>, style: TextStyle, actions: &mut Actions) {
        if let Some(name) = shown.named.clone() {
            actions.push(Edit::SetTextStyle { name, style: Box::new(style) }.named("Change text style"));
        } else {
            self.choose_group(shown.group.clone());
            actions.push(shown.keep(style));
        }
    }

    /// Returns the name of a text style if it made one.
    pub fn edit(&mut self, ui: &mut Ui, shown: &Shown<'_>, actions: &mut Actions) -> Option<String> {
        let (mut saves, mut look) = (false, shown.style.clone());
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::heading(ui, &shown.named.clone().unwrap_or(format!("Look of {}", shown.group)), |ui| {
            match shown.named {
                Some(_) => _ = ui.weak("Text style "),
                None => saves = ui.button("Save as text style").clicked(),
            }
        });
        let (first, target) = (
            stand_in(&shown.style),
            shown.named.as_deref().map_or(form::Subject::Copy(&mut look), form::Subject::TextStyle),
        );
        let mut lettered = shown.style.clone();
        let mut form = Form::for_text_style(shown.document, actions, &first, target);
        egui::ScrollArea::vertical().id_salt(&shown.named).auto_shrink(false).show(ui, |ui| {
            widgets::rows(ui, "font", |ui| {
                text_style::show(ui, &mut form);
                true
            });
            widgets::rows(ui, "variations", |ui| text_style::variations(ui, &mut form));
            widgets::rows(ui, "lettering", |ui| {
                self.lettering.show(ui, shown.document.project(), &mut lettered)
            });
            widgets::rows(ui, "effects", |ui| !shown.is_lettered() && text_style::effects(ui, &mut form));
            widgets::rows(ui, "features", |ui| text_style::features(ui, &mut form));
        });
        if shown.named.is_none() && look.font.group != shown.style.font.group {
            let Font { group, family, style, .. } = look.font;
            self.choose_face(make!(Font { group, family, style, ..Font::default() }));
            ui.request_repaint();
        } else if let Some(changed) = [look, lettered].into_iter().find(|style| *style != shown.style) {
            self.change(shown, changed, actions);
        }
        saves.then(|| self.save(shown, actions))
    }
}
