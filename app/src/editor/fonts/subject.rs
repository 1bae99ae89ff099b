//! What the workspace shows: a text style of the project, or one that is being tried out.

use egui::Ui;
use quoin_formats::{Element, Font, TextStyle};
use quoin_text::Chain;

use crate::editor::{
    action::Actions,
    document::Document,
    edit::{text_styles, unused_name},
    form::{Form, Target, stand_in},
    lettering,
    widgets::{self, Specimens},
};

const TRIAL_SIZE: f32 = 48.0;

pub struct Subject {
    named: Option<String>,
    trial: TextStyle,
    /// More faces of the group, which a bake puts on the same pages.
    others: Vec<Font>,
}

/// The subject in this frame, with the faces that draw it.
pub struct Shown<'a> {
    pub document: &'a Document,
    pub group: String,
    pub style: TextStyle,
    /// The subject's, and then those of the other chosen faces.
    pub chains: Vec<Chain>,
}

impl Shown<'_> {
    pub fn chain(&self) -> &Chain {
        &self.chains[0]
    }

    pub fn settings(&self) -> &quoin_formats::FontGroup {
        &self.document.project().manifest.fonts[&self.group]
    }

    pub fn size(&self) -> f32 {
        self.style.font.size.unwrap_or(Font::DEFAULT_SIZE)
    }

    /// Text in the subject's style at another size, with its effects and spacing in proportion.
    pub fn text(&self, text: &str, size: f32) -> Element {
        let (mut element, ratio) = (stand_in(&self.style), size / self.size());
        (element.text, element.font.size) = (Some(quoin_formats::Text::Literal(text.to_owned())), Some(size));
        element.font.letter_spacing.iter_mut().for_each(|spacing| *spacing *= ratio);
        element.font.effects.iter_mut().for_each(|effects| **effects = effects.scaled(ratio));
        element
    }
}

impl Default for Subject {
    fn default() -> Self {
        let trial =
            TextStyle { font: Font { size: Some(TRIAL_SIZE), ..Font::default() }, ..TextStyle::default() };
        Self { named: None, trial, others: Vec::new() }
    }
}

fn chain(document: &Document, font: &Font) -> Option<Chain> {
    let element = Element { font: font.clone(), ..Element::default() };
    lettering::chain(document, &lettering::look(document.project(), &element))
}

impl Subject {
    pub fn named(&self) -> Option<&str> {
        self.named.as_deref()
    }

    pub fn style<'a>(&'a self, document: &'a Document) -> &'a TextStyle {
        self.named
            .as_ref()
            .and_then(|name| document.project().manifest.text_styles.get(name))
            .unwrap_or(&self.trial)
    }

    pub fn group(&self, document: &Document) -> String {
        let groups = &document.project().manifest.fonts;
        let own = self.style(document).font.group.as_ref().filter(|name| groups.contains_key(*name));
        own.or(groups.keys().next()).map_or("body", String::as_str).to_owned()
    }

    /// Lets go of what the project no longer has.
    pub fn follow(&mut self, document: &Document) {
        self.named.take_if(|name| !document.project().manifest.text_styles.contains_key(name));
        let group = self.group(document);
        self.others.retain(|font| font.group.as_ref() == Some(&group) && chain(document, font).is_some());
        if self.named.is_none() && chain(document, &self.trial.font).is_none() {
            self.choose_group(group);
        }
    }

    /// `None` if the group has no font.
    pub fn shown<'a>(&self, document: &'a Document) -> Option<Shown<'a>> {
        let (group, style) = (self.group(document), self.style(document).clone());
        let most_regular = || chain(document, &Font { group: Some(group.clone()), ..Font::default() });
        let first = chain(document, &style.font).or_else(most_regular)?;
        let chains =
            [first].into_iter().chain(self.others.iter().filter_map(|font| chain(document, font))).collect();
        Some(Shown { document, group, style, chains })
    }

    pub fn choose_group(&mut self, group: String) {
        self.choose_face(&Font { group: Some(group), ..Font::default() });
    }

    pub fn choose_face(&mut self, face: &Font) {
        lettering::set_face(&mut self.trial.font, face);
        (self.named, self.others) = (None, Vec::new());
    }

    /// Adds a face to those that are baked together, or takes it out.
    pub fn toggle_other(&mut self, face: Font) {
        match self.others.iter().position(|other| *other == face) {
            Some(index) => _ = self.others.remove(index),
            None => self.others.push(face),
        }
    }

    pub fn choose_named(&mut self, name: String) {
        (self.named, self.others) = (Some(name), Vec::new());
    }

    /// Keeps a copy of what is on show as a new text style, and returns its name.
    pub fn save(&mut self, document: &Document, actions: &mut Actions) -> String {
        let is_taken = |name: &str| document.project().manifest.text_styles.contains_key(name);
        let name = unused_name(self.named().unwrap_or("text_style"), is_taken);
        actions.push(text_styles::add(name.clone(), self.style(document).clone()));
        self.named.insert(name).clone()
    }

    pub fn edit(&mut self, ui: &mut Ui, shown: &Shown<'_>, specimens: &mut Specimens, actions: &mut Actions) {
        let mut saves = false;
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::heading(ui, self.named().unwrap_or("Try a look"), |ui| match self.named {
            Some(_) => _ = ui.weak("Text style "),
            None => saves = ui.button("Save as text style").clicked(),
        });
        let (first, target) = (
            stand_in(&shown.style),
            self.named.as_deref().map_or(Target::Trial(&mut self.trial), Target::Named),
        );
        let mut form = Form::for_text_style(shown.document, actions, &first, target);
        egui::ScrollArea::vertical().id_salt(&self.named).auto_shrink(false).show(ui, |ui| {
            widgets::rows(ui, "font", |ui| {
                lettering::show(ui, &mut form, false, specimens);
                true
            });
            widgets::rows(ui, "variations", |ui| lettering::variations(ui, &mut form));
            widgets::rows(ui, "features", |ui| lettering::features(ui, &mut form));
            widgets::rows(ui, "effects", |ui| lettering::effects(ui, &mut form));
        });
        if saves {
            self.save(shown.document, actions);
        }
        if *self.style(shown.document) != shown.style {
            ui.request_repaint();
        }
    }
}
