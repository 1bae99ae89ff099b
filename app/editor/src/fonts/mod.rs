//! The Fonts workspace: groups, their styles and the text styles at the left, and four views of the chosen one.

mod bake;
mod families;
mod glyphs;
pub mod installed;
mod lists;
mod specimen;
mod subject;

use egui::{Panel, Rect, Ui, UiBuilder, vec2};
use quoin_edit::Document;

use self::{
    bake::Bake, glyphs::Glyphs, installed::Installed, lists::Lists, specimen::Specimen, subject::Subject,
};
use super::{
    action::Actions,
    stage::{Slot, Stage},
    theme::{self, Palette},
    widgets::{self, Face, Specimens},
};

const TABS_WIDTH: f32 = 300.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Families,
    Specimen,
    Glyphs,
    Bake,
}

#[derive(Default)]
pub struct FontsWorkspace {
    tab: Tab,
    subject: Subject,
    /// What each style is shown saying, if the designer has typed something.
    sample: String,
    specimens: Specimens,
    pub stage: Stage,
    lists: Lists,
    installed: Installed,
    specimen: Specimen,
    glyphs: Glyphs,
    bake: Bake,
}

impl FontsWorkspace {
    /// The group on show, which imported fonts go into. It may not exist yet.
    pub fn group(&self, document: &Document) -> String {
        self.subject.group(document)
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        widgets::dock(ui, widgets::Side::Left, "groups", 240.0, 180.0..=400.0, |ui| {
            let chose_a_style =
                self.lists.show(ui, document, &mut self.subject, &mut self.specimens, actions);
            if chose_a_style && self.tab == Tab::Families {
                self.tab = Tab::Specimen;
            }
        });
        let (group, shown) = (self.group(document), self.subject.shown(document));
        let tab = if shown.is_some() { self.tab } else { Tab::Families };
        widgets::dock(ui, widgets::Side::Right, "font details", 304.0, 288.0..=560.0, |ui| {
            match (tab, &shown) {
                (Tab::Specimen, Some(shown)) => self
                    .subject
                    .edit(ui, shown, actions)
                    .iter()
                    .for_each(|name| self.lists.renamed_style.start(name)),
                (Tab::Glyphs, Some(shown)) => self.glyphs.details(ui, shown, &mut self.stage, actions),
                (Tab::Bake, Some(shown)) => self.bake.side(ui, shown, actions),
                _ => self.installed.show(ui, &group, &mut self.specimens, actions),
            }
        });
        widgets::panel(ui, Panel::top("font tabs").exact_size(theme::BAR).resizable(false), |ui| {
            let bar = ui.max_rect().shrink2(vec2(theme::GAP, (theme::BAR - theme::ROW) / 2.0));
            let (tabs, rest) = bar.split_left_right_at_x(bar.left() + TABS_WIDTH);
            ui.add_enabled_ui(shown.is_some(), |ui| self.tabs(ui, tabs, tab));
            let layout = egui::Layout::right_to_left(egui::Align::Center);
            let rest = rest.with_min_x(rest.left() + theme::MARGIN);
            self.tools(
                &mut ui.new_child(UiBuilder::new().id_salt(tab as u8).max_rect(rest).layout(layout)),
                tab,
                &group,
                actions,
            );
        });
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, Palette::of(ui).canvas);
        match (tab, &shown) {
            (Tab::Specimen, Some(shown)) => self.specimen.show(ui, shown, &self.sample, &mut self.stage),
            (Tab::Glyphs, Some(shown)) => self.glyphs.grid(ui, shown, &mut self.stage),
            (Tab::Bake, Some(_)) => self.bake.show(ui),
            _ => families::View {
                name: &group,
                document,
                sample: &self.sample,
                specimens: &mut self.specimens,
            }
            .show(ui, actions),
        }
        self.stage.finish(ui, document, Slot::Panels);
    }

    fn tabs(&mut self, ui: &mut Ui, rect: Rect, tab: Tab) {
        let choices = [
            (Tab::Families, "Families"),
            (Tab::Specimen, "Specimen"),
            (Tab::Glyphs, "Glyphs"),
            (Tab::Bake, "Bake"),
        ];
        let mut ui = ui.new_child(UiBuilder::new().id_salt("tabs").max_rect(rect));
        self.tab =
            widgets::segments(&mut ui, Some(&tab), &choices.map(|(tab, name)| (tab, Face::Text(name))))
                .unwrap_or(self.tab);
    }

    /// From the right.
    fn tools(&mut self, ui: &mut Ui, tab: Tab, group: &str, actions: &mut Actions) {
        match tab {
            Tab::Families => families::import_button(ui, actions),
            Tab::Specimen => self.specimen.tools(ui),
            Tab::Glyphs => return self.glyphs.tools(ui, group, actions),
            Tab::Bake => return self.bake.tools(ui),
        }
        tool(ui, 320.0, |ui| widgets::live_text(ui, &mut self.sample, "Type your own sample", None));
    }
}

/// A control in the bar, of this width if there is room.
fn tool<R>(ui: &mut Ui, width: f32, control: impl FnOnce(&mut Ui) -> R) -> R {
    ui.allocate_ui(vec2(width.min(ui.available_width()).max(40.0), theme::ROW), control).inner
}
