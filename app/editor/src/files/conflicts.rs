//! The dialog that shows both sides of each conflict, to choose between.

use std::path::Path;

use egui::{RichText, Ui, vec2};
use quoin_edit::Dispute;
use quoin_formats::internal::count;
use quoin_merge::Place;
use quoin_review::git;

use super::{
    comparison::{Compared, Comparison},
    review::list,
};
use crate::{
    action::Request,
    theme,
    widgets::{self, Face, ListRow, dialog_buttons, icon},
};

const CHOICE_WIDTH: f32 = 220.0;

pub struct Conflicts {
    dispute: Dispute,
    /// For each conflict, once it is decided: 0 for our side, and 1 for theirs.
    choices: Vec<Option<usize>>,
    /// The one that is drawn.
    current: usize,
    /// Whether a save waits for the choices.
    saves: bool,
    is_rebase: bool,
    pub comparison: Comparison,
}

impl Conflicts {
    pub fn new(context: &egui::Context, dispute: Dispute, folder: Option<&Path>, saves: bool) -> Self {
        let choices = vec![None; dispute.conflicts.len()];
        let is_rebase = dispute.is_from_git() && folder.is_some_and(git::is_rebasing);
        let mut dialog =
            Self { dispute, choices, current: 0, saves, is_rebase, comparison: Comparison::default() };
        dialog.look_at(context, 0);
        dialog
    }

    fn places_of_theirs(&self) -> Vec<Place> {
        let decided = self.dispute.conflicts.iter().zip(&self.choices);
        decided.filter(|(_, side)| **side == Some(1)).map(|(conflict, _)| conflict.place.clone()).collect()
    }

    /// Both pictures have all that is merged or decided, and differ only in this conflict.
    fn look_at(&mut self, context: &egui::Context, index: usize) {
        self.current = index;
        let (dispute, place) = (self.dispute.clone(), self.dispute.conflicts[index].place.clone());
        let mut theirs = self.places_of_theirs();
        theirs.retain(|other| *other != place);
        self.comparison.start(context, move || {
            let outcome = |theirs: &[Place]| dispute.outcome(theirs).map_err(|error| error.to_string());
            let with_ours = outcome(&theirs)?;
            theirs.push(place.clone());
            Compared::of_place([with_ours, outcome(&theirs)?], &place)
        });
    }

    fn choose(&mut self, context: &egui::Context, index: usize, side: usize) {
        self.choices[index] = Some(side);
        let next = (index..self.choices.len()).chain(0..index).find(|other| self.choices[*other].is_none());
        self.look_at(context, next.unwrap_or(index));
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let (names, cause) = match self.dispute.is_from_git() {
            true => (["Ours", "Theirs"], "from git"),
            false => (["Mine", "On disk"], "with changes on disk"),
        };
        ui.heading(format!("{} {cause}", count(self.choices.len(), "conflict")));
        ui.weak("Everything else is merged. Click the side to keep.");
        if self.is_rebase {
            let words =
                "Git is rebasing, so Theirs is your own commit, and Ours is the branch that it goes onto.";
            ui.label(RichText::new(words).color(theme::Palette::of(ui).warning));
        }
        if let Some(side) = self.comparison.show(ui, names, Some(self.choices[self.current])) {
            self.choose(ui, self.current, side);
        }
        let sides = [0, 1].map(|side| (side, Face::Text(names[side])));
        if self.choices.len() > 1 {
            let (_, mut all) = widgets::split(&mut widgets::full_row(ui, "All conflicts"), CHOICE_WIDTH);
            let labels = if self.dispute.is_from_git() {
                ["All ours", "All theirs"]
            } else {
                ["All mine", "All on disk"]
            };
            let shared =
                self.choices[0].filter(|side| self.choices.iter().all(|other| *other == Some(*side)));
            if let Some(side) = widgets::segments(
                &mut all,
                shared.as_ref(),
                &[0, 1].map(|side| (side, Face::Text(labels[side]))),
            ) {
                self.choices.fill(Some(side));
                self.look_at(ui, self.current);
            }
        }
        let height = 2.0 * theme::ROW;
        list(ui, "conflicts").show_rows(ui, height, self.choices.len(), |ui, rows| {
            for index in rows {
                ui.allocate_ui(vec2(ui.available_width(), height), |ui| self.row(ui, index, names, &sides));
            }
        });

        let undecided = self.choices.iter().filter(|side| side.is_none()).count();
        if undecided > 0 {
            ui.weak(format!("{undecided} left to decide."));
            return dialog_buttons(ui, &["Decide later"]).map(|_| Request::Cancel);
        }
        ui.weak(match self.dispute.is_from_git() {
            true => "Resolving writes the files. Then stage them in git, and finish the merge there.",
            false => "Resolving cannot be undone. The files on disk change when you save.",
        });
        Some(match dialog_buttons(ui, &["Resolve", "Decide later"])? {
            0 => Request::Settle {
                shown: self.dispute.conflicts.clone(),
                theirs: self.places_of_theirs(),
                saves: self.saves,
            },
            _ => Request::Cancel,
        })
    }

    fn row(&mut self, ui: &mut Ui, index: usize, names: [&str; 2], sides: &[(usize, Face)]) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.set_min_height(2.0 * theme::ROW);
        let conflict = self.dispute.conflicts[index].clone();
        let place = conflict.place.to_string();
        let (mut label, mut choice) = widgets::split(&mut widgets::full_row(ui, &place), CHOICE_WIDTH);
        let mark = if self.choices[index].is_some() { icon::CHECK } else { icon::WARNING };
        if (ListRow { is_selected: index == self.current, ..ListRow::new(&place).icon(mark) })
            .show(&mut label)
            .clicked()
        {
            self.look_at(ui, index);
        }
        if let Some(side) = widgets::segments(&mut choice, self.choices[index].as_ref(), sides) {
            self.choose(ui, index, side);
        }
        let both = format!("{}: it {}.    {}: it {}.", names[0], conflict.ours, names[1], conflict.theirs);
        ui.horizontal(|ui| {
            ui.add_space(48.0);
            ui.add(egui::Label::new(RichText::new(both).weak()).truncate());
        });
    }
}
