//! Beside the text: the chosen pair and letter, suggestions, the classes and every pair.

use egui::Ui;
use quoin_edit::{
    pixel_fonts::is_accented,
    spacing::{Shapes, Spaced},
};
use quoin_formats::internal::count;
use quoin_text::{Chain, internal::chain_faces};

use super::{Letter, SpacingTab, text_of};
use crate::{
    action::Actions,
    fonts::kerning_of,
    form::section,
    notice::Notice,
    theme,
    widgets::{self, Number, icon},
};

const PUNCTUATION: &str = ".,'\"-";
/// More letters than this would make more pairs than anyone can look through.
const MOST_LETTERS: usize = 200;

impl SpacingTab {
    pub fn side(&self, ui: &mut Ui, chain: &Chain, before: &Spaced, sample: &str, actions: &mut Actions) {
        let mut spaced = before.clone();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::rows(ui, "chosen", |ui| {
                widgets::heading(ui, &format!("{:?}", chain_faces(chain)[0]), |_| {});
                match &self.letter {
                    Some(letter) => chosen(ui, chain, letter, &mut spaced),
                    None => widgets::note(ui, "Drag a letter to kern it against the one before. With Alt, that pair leaves its classes."),
                }
                let unit = if matches!(spaced, Spaced::Pixels { .. }) { "pixels" } else { "thousandths of an em" };
                widgets::note(ui, format!("In {unit}, for this style alone."));
                true
            });
            widgets::rows(ui, "suggestions", |ui| suggestions(ui, chain, text_of(sample), &mut spaced, actions));
            widgets::rows(ui, "classes", |ui| classes(ui, &mut spaced));
            widgets::rows(ui, "pairs", |ui| pairs(ui, &mut spaced));
        });
        if spaced != *before {
            actions.push(spaced.into_edit().named("Change spacing"));
        }
    }
}

fn units<'a>(spaced: &Spaced, label: &'a str) -> Number<'a> {
    Number::new(label).range(-4.0 * spaced.units_per_em()..=4.0 * spaced.units_per_em())
}

fn chosen(ui: &mut Ui, chain: &Chain, letter: &Letter, spaced: &mut Spaced) {
    if let Some(pair) = letter.pair() {
        let sides = spaced.sides_of(pair);
        let [mut cell, mut suggest] = widgets::row(ui, &sides.join("  "));
        let now = (letter.kerning * spaced.units_per_em()).round() + 0.0;
        if let Some(amount) =
            units(spaced, "").absent(&now.to_string(), now).show_optional(&mut cell, spaced.amount(&sides))
        {
            spaced.set_amount(&sides, amount);
        }
        if widgets::wide_button(&mut suggest, "Suggest").on_hover_text("From the shapes of the two").clicked()
        {
            spaced.set_amount(&sides, Some(Shapes::of(chain).suggestion(pair) * spaced.units_per_em()));
        }
    }
    let room = spaced.room(letter.character);
    for (side, mut cell) in
        widgets::row::<2>(ui, &format!("Beside {}", letter.character)).into_iter().enumerate()
    {
        if let Some(typed) = units(spaced, ["Left", "Right"][side]).show(&mut cell, Some(room[side])) {
            spaced.widen(letter.character, side, typed - room[side]);
        }
    }
}

fn suggestions(ui: &mut Ui, chain: &Chain, text: &str, spaced: &mut Spaced, actions: &mut Actions) -> bool {
    section(ui, "Suggest kerning", |_| {});
    let [mut in_text, mut of_all] = widgets::row(ui, "For");
    let wanted: Vec<[char; 2]> = if widgets::wide_button(&mut in_text, "This text").clicked() {
        text.chars().zip(text.chars().skip(1)).map(Into::into).collect()
    } else if widgets::wide_button(&mut of_all, "All letters").clicked() {
        let own = chain_faces(chain)[0].characters().iter().copied();
        let is_kerned = |character: &char| {
            PUNCTUATION.contains(*character) || character.is_lowercase() || character.is_uppercase()
        };
        let letters: Vec<_> =
            own.filter(is_kerned).filter(|letter| !is_accented(*letter)).take(MOST_LETTERS).collect();
        // A capital hardly ever follows a small letter.
        let follows = |[first, second]: &[char; 2]| !(first.is_lowercase() && second.is_uppercase());
        letters
            .iter()
            .flat_map(|first| letters.iter().map(|second| [*first, *second]))
            .filter(follows)
            .collect()
    } else {
        return true;
    };
    let (mut shapes, mut added) = (Shapes::of(chain), 0);
    for pair in wanted {
        let amount = (shapes.suggestion(pair) * spaced.units_per_em()).round();
        if amount != 0.0 && spaced.amount(&spaced.sides_of(pair)).is_none() && kerning_of(chain, pair) == 0.0
        {
            spaced.set_amount(&spaced.sides_of(pair), Some(amount));
            added += 1;
        }
    }
    actions.push(Notice::done(format!(
        "Added {}. Pairs that were kerned already are as they were.",
        count(added, "pair")
    )));
    true
}

fn classes(ui: &mut Ui, spaced: &mut Spaced) -> bool {
    section(ui, "Classes", |ui| widgets::aside(ui, "letters that are kerned alike "));
    if let Some(change) =
        widgets::pairs(ui, spaced.kerning().classes.clone(), ["Name, as round", "Letters, as oec"])
    {
        spaced.set_class(
            change.old.as_deref(),
            change.new.as_ref().map(|(name, members)| (name.as_str(), members.as_str())),
        );
    }
    true
}

fn pairs(ui: &mut Ui, spaced: &mut Spaced) -> bool {
    let all: Vec<_> =
        spaced.pairs().into_iter().map(|(sides, amount)| (sides.map(str::to_owned), amount)).collect();
    section(ui, "Pairs", |ui| {
        if !all.is_empty() && widgets::icon_button(ui, icon::RESET, "Remove every pair", false).clicked() {
            all.iter().for_each(|(sides, _)| spaced.set_amount(sides, None));
        }
        widgets::aside(ui, &format!("{} ", all.len()));
    });
    let list = egui::ScrollArea::vertical().max_height(12.0 * (theme::ROW + theme::TIGHT));
    list.show_rows(ui, theme::ROW, all.len(), |ui, rows| {
        for (sides, amount) in &all[rows] {
            ui.push_id(sides, |ui| {
                let [mut cell] = widgets::row(ui, &sides.join("  "));
                let (mut field, mut remove) = widgets::split(&mut cell, theme::ROW);
                let typed = units(spaced, "").show_optional(&mut field, Some(*amount));
                let is_removed =
                    widgets::icon_button(&mut remove, icon::MINUS, "Remove the pair", false).clicked();
                typed
                    .or(is_removed.then_some(None))
                    .into_iter()
                    .for_each(|amount| spaced.set_amount(sides, amount));
            });
        }
    });
    true
}
