//! A play test that is open: Play adds its steps, and the designer adds expectations by pointing.

use std::sync::atomic::{AtomicU64, Ordering};

use egui::{CursorIcon, Pos2, Response, Ui};
use quoin_edit::{Document, Edit, unused_name};
use quoin_formats::Project;
use quoin_play::{Expectation, Failure, PlayTest, Player, Recorder, Step, expectations_at, test_names};
use quoin_ui::{Event, Input, Value};

use super::log::Call;
use crate::{
    theme::{self, Palette},
    widgets::{self, ListRow, icon},
};

pub struct Recording {
    pub name: String,
    /// Its name and contents in the project when it was opened or last stored, unless it is new.
    saved: Option<(String, PlayTest)>,
    /// All but the steps.
    start: PlayTest,
    recorder: Recorder,
    take: u64,
    /// Where the steps stopped when they were last replayed. Nothing is recorded after that.
    failure: Option<Failure>,
    /// Whether the next click chooses something to expect, and is kept from the screen.
    pub is_pointing: bool,
    /// Where that click was, and what can be expected there.
    menu: Option<(Pos2, Vec<Expectation>)>,
}

fn next_take() -> u64 {
    static TAKES: AtomicU64 = AtomicU64::new(0);
    TAKES.fetch_add(1, Ordering::Relaxed)
}

impl Recording {
    pub fn new(name: String, saved_as: Option<String>, mut start: PlayTest) -> Self {
        let saved = saved_as.map(|name| (name, start.clone()));
        let mut recorder = Recorder::default();
        recorder.steps = std::mem::take(&mut start.steps);
        Self {
            name,
            saved,
            start,
            recorder,
            take: next_take(),
            failure: None,
            is_pointing: false,
            menu: None,
        }
    }

    /// A number that changes whenever the steps have to be replayed.
    pub fn take(&self) -> u64 {
        self.take
    }

    pub fn is_empty(&self) -> bool {
        self.recorder.steps.is_empty()
    }

    /// Runs the steps in the locale and on the display that the editor shows.
    pub fn replay(&mut self, document: &Document) -> Player {
        let mut player =
            Player::new(document.project(), &self.start, document.engine.locale(), &document.display());
        self.failure = player.run(&self.recorder.steps).err();
        self.recorder = Recorder::after(std::mem::take(&mut self.recorder.steps), &player.ui);
        player
    }

    fn test(&self) -> PlayTest {
        PlayTest { steps: self.recorder.steps.clone(), ..self.start.clone() }
    }

    pub fn saved_as(&self) -> Option<&str> {
        self.saved.as_ref().map(|(name, _)| name.as_str())
    }

    pub fn has_unsaved_steps(&self) -> bool {
        !self.is_empty() && self.saved.as_ref().is_none_or(|(_, saved)| *saved != self.test())
    }

    pub fn mark_as_saved(&mut self) {
        self.saved = Some((self.name.clone(), self.test()));
    }

    /// Follows a change to its file, as after a pull. If it has new steps too, it becomes a test of its own.
    pub fn following(mut self, project: &Project) -> Option<Self> {
        let Some((name, saved)) = &self.saved else { return Some(self) };
        let now = PlayTest::read(project, name).ok();
        if now.as_ref() == Some(saved) {
            return Some(self);
        }
        if !self.has_unsaved_steps() {
            return now.map(|test| Self::new(self.name, Some(name.clone()), test));
        }
        self.saved = None;
        self.name = unused_name(&self.name, |name| test_names(project).any(|own| own == name));
        Some(self)
    }

    /// The edit that stores it, under a new name if it has been given one.
    pub fn edit(&self) -> Edit {
        let store = Edit::SetPlayTest { name: self.name.clone(), test: Some(Box::new(self.test())) };
        match self.saved_as().filter(|old| *old != self.name) {
            Some(old) => {
                Edit::SetPlayTest { name: old.into(), test: None }.and(store).named("Save play test")
            }
            None => store,
        }
    }

    /// Records an input, and returns whether the screen should get it.
    pub fn lets_through(&mut self, engine: &quoin_ui::Ui, input: &Input) -> bool {
        if !self.is_pointing && self.failure.is_none() {
            self.recorder.note_input(engine, input);
        }
        !self.is_pointing
    }

    pub fn note_frame(&mut self, engine: &quoin_ui::Ui, events: &[Event], calls: &[Call]) {
        if self.failure.is_none() {
            self.recorder.note_frame(engine, events);
            calls.iter().for_each(|call| self.recorder.note_call(&call.function, &call.arguments));
        }
    }

    pub fn note_sent(&mut self, engine: &quoin_ui::Ui, event: &str, value: &Value) {
        if self.failure.is_none() {
            self.recorder.note_sent(engine, event, value);
        }
    }

    /// While an expectation is being added: outlines the element under the pointer, and offers what holds of it.
    pub fn point(&mut self, ui: &Ui, stage: &Response, engine: &quoin_ui::Ui) {
        self.is_pointing &= self.failure.is_none() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
        if !self.is_pointing {
            self.menu = None;
            return;
        }
        let (corner, scale) = (stage.rect.min, ui.pixels_per_point());
        let pointed = |at: Pos2| expectations_at(engine, ((at - corner) * scale).into());
        if let Some(at) = stage.interact_pointer_pos().filter(|_| stage.clicked()) {
            let mut offered = pointed(at).map(|(_, expectations)| expectations).unwrap_or_default();
            offered.extend(self.recorder.other_expectations(engine));
            self.menu = Some((at, offered));
        }
        let at = self.menu.as_ref().map(|(at, _)| *at).or(stage.hover_pos());
        if let Some(placed) = at.and_then(pointed).and_then(|(element, _)| engine.placed(element)) {
            let corners = placed.corners().map(|pixel| corner + egui::Vec2::from(pixel) / scale);
            let layer = egui::LayerId::new(egui::Order::Middle, stage.id.with("pointed"));
            let outline = egui::Shape::closed_line(corners.into(), (2.0, Palette::of(ui).guide));
            ui.ctx().layer_painter(layer).with_clip_rect(stage.rect).add(outline);
        }
        if stage.hovered() {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        if let Some(chosen) = self.menu.as_ref().and_then(|(at, offered)| choose(ui, *at, offered)) {
            // Words are compared in the locale that they were seen in.
            if chosen.text.as_ref().is_some_and(Value::is_string) {
                self.start.locale.get_or_insert_with(|| engine.locale().to_owned());
            }
            self.recorder.expect(engine, chosen);
            (self.is_pointing, self.menu) = (false, None);
            ui.request_repaint();
        }
    }

    /// The list of steps. Deleting one replays the rest.
    pub fn show_steps(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        if let Some(Failure { step, cause }) = self.failure.clone() {
            let place = step.map_or("It cannot start".into(), |index| format!("Step {} fails", index + 1));
            widgets::inset(ui, |ui| {
                ui.label(egui::RichText::new(format!("{place}: {cause}")).color(palette.error));
                if let Some(index) = step.filter(|_| ui.button("Record again from that step").clicked()) {
                    self.recorder.steps.truncate(index);
                    self.take = next_take();
                }
            });
        } else if self.is_pointing {
            widgets::note(ui, "Click an element, and choose what to expect.");
        } else if self.is_empty() {
            widgets::note(ui, "Use the screen. Each click and key becomes a step.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let failed = self.failure.as_ref().and_then(|failure| failure.step);
        let mut deleted = None;
        let list = egui::ScrollArea::vertical()
            .id_salt("steps")
            .auto_shrink(false)
            .stick_to_bottom(failed.is_none());
        list.show_rows(ui, theme::ROW, self.recorder.steps.len(), |ui, range| {
            for (index, step) in self.recorder.steps.iter().enumerate().take(range.end).skip(range.start) {
                let words = format!("{}. {step}", index + 1);
                let row = ListRow {
                    icon_color: (failed == Some(index)).then_some(palette.error),
                    is_faded: failed.is_some_and(|failed| index > failed),
                    ..ListRow::new(&words).icon(match step {
                        _ if failed == Some(index) => icon::WARNING,
                        Step::Expect(_) => icon::EYE,
                        _ => icon::RIGHT,
                    })
                };
                let (_, is_deleted) =
                    super::testing::deletable_row(ui, row, &format!("Delete step {}", index + 1));
                deleted = deleted.or(is_deleted.then_some(index));
            }
        });
        if let Some(index) = deleted {
            self.recorder.steps.remove(index);
            self.take = next_take();
        }
    }
}

fn choose(ui: &Ui, at: Pos2, offered: &[Expectation]) -> Option<Expectation> {
    let area = egui::Area::new(egui::Id::unique("expectations")).order(egui::Order::Foreground).fixed_pos(at);
    let contents = |ui: &mut Ui| {
        widgets::style_menu(ui);
        ui.set_width(380.0);
        widgets::subheading(ui, "Expect that");
        let is_chosen =
            |expectation: &&Expectation| ListRow::new(&expectation.to_string()).show(ui).clicked();
        offered.iter().filter(is_chosen).last().cloned()
    };
    area.show(ui.ctx(), |ui| egui::Frame::popup(ui.style()).show(ui, contents).inner).inner
}
