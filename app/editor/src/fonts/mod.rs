//! The Fonts workspace: groups, their styles and the text styles at the left, and several views of the chosen one.

mod bake;
mod draw;
mod families;
mod glyphs;
pub mod installed;
mod lettering;
mod lists;
mod new_font;
mod pixel_source;
mod spacing;
mod specimen;
mod subject;

use egui::{Panel, Rect, Ui, UiBuilder, vec2};
use quoin_edit::Document;
use quoin_text::{
    Chain,
    internal::{chain_faces, chain_overrides, face_for},
};

use self::{
    bake::Bake,
    draw::Draw,
    glyphs::Glyphs,
    installed::Installed,
    lists::Lists,
    new_font::{NewFont, Start},
    pixel_source::{PixelReader, PixelSource},
    spacing::SpacingTab,
    specimen::Specimen,
    subject::{LOOK, Shown, Subject},
};
use super::{
    action::{Actions, Sheet},
    stage::{Slot, Stage},
    theme::{self, Palette},
    widgets::{self, Face, Specimens},
};

const TABS_WIDTH: f32 = 432.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Families,
    Specimen,
    Glyphs,
    Draw,
    Spacing,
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
    pixels: PixelReader,
    draw: Draw,
    spacing: SpacingTab,
    bake: Bake,
    new_font: Option<NewFont>,
}

impl FontsWorkspace {
    /// The group on show, which imported fonts go into. It may not exist yet.
    pub fn group(&self, document: &Document) -> String {
        self.subject.group(document)
    }

    /// Shows a group where there is most to do with it: a pixel font is drawn, and any other looked at.
    pub fn open_group(&mut self, document: &Document, group: String) {
        self.subject.choose_group(group);
        let source = self.subject.shown(document).and_then(|shown| self.pixels.source(&shown));
        self.tab = if source.is_some() { Tab::Draw } else { Tab::Glyphs };
    }

    pub fn start_from_sheet(&mut self, sheet: Sheet) {
        self.new_font = Some(NewFont::new(Start::Sheet(sheet)));
    }

    pub fn has_dialog(&self) -> bool {
        self.new_font.is_some()
    }

    /// Takes the keys that the open tab has a use for out of this frame's input.
    pub fn take_keys(&mut self, context: &egui::Context, document: &Document) {
        let shown = self.subject.shown(document).filter(|_| self.tab == Tab::Draw);
        if shown.is_some_and(|shown| self.pixels.source(&shown).is_some()) {
            self.draw.take_keys(context);
        }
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
        let source = shown
            .as_ref()
            .filter(|_| matches!(tab, Tab::Draw | Tab::Spacing))
            .and_then(|shown| self.pixels.source(shown));
        widgets::dock(ui, widgets::Side::Right, "font details", 304.0, 288.0..=560.0, |ui| match &shown {
            Some(shown) if tab != Tab::Families => self.side(ui, shown, source.as_ref(), actions),
            _ => self.installed.show(ui, &group, &mut self.specimens, actions),
        });
        widgets::panel(ui, Panel::top("font tabs").exact_size(theme::BAR).resizable(false), |ui| {
            let bar = ui.max_rect().shrink2(vec2(theme::GAP, (theme::BAR - theme::ROW) / 2.0));
            let (tabs, rest) = bar.split_left_right_at_x(bar.left() + TABS_WIDTH);
            ui.add_enabled_ui(shown.is_some(), |ui| self.tabs(ui, tabs, tab));
            let layout = egui::Layout::right_to_left(egui::Align::Center);
            let rest = rest.with_min_x(rest.left() + theme::MARGIN);
            let ui = &mut ui.new_child(UiBuilder::new().id_salt(tab as u8).max_rect(rest).layout(layout));
            self.tools(ui, tab, &group, shown.as_ref(), actions);
        });
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, Palette::of(ui).canvas);
        match &shown {
            Some(shown) if tab != Tab::Families => self.view(ui, tab, shown, source.as_ref(), actions),
            _ => families::View {
                name: &group,
                document,
                sample: &self.sample,
                specimens: &mut self.specimens,
            }
            .show(ui, actions),
        }
        self.stage.finish(ui, document, Slot::Panels);
        self.new_font.take_if(|dialog| !dialog.show(ui, document, actions));
    }

    fn side(&mut self, ui: &mut Ui, shown: &Shown<'_>, source: Option<&PixelSource>, actions: &mut Actions) {
        match self.tab {
            Tab::Families => {}
            Tab::Specimen => self
                .subject
                .edit(ui, shown, actions)
                .iter()
                .for_each(|name| self.lists.renamed_style.start(name)),
            Tab::Glyphs => self.glyphs.details(ui, shown, &mut self.stage, actions),
            Tab::Draw => source.iter().for_each(|source| self.draw.side(ui, source, actions)),
            Tab::Spacing => {
                self.spacing.side(ui, shown.chain(), &spacing::spaced(shown, source), &self.sample, actions)
            }
            Tab::Bake => self.bake.side(ui, shown, actions),
        }
    }

    fn view(
        &mut self,
        ui: &mut Ui,
        tab: Tab,
        shown: &Shown<'_>,
        source: Option<&PixelSource>,
        actions: &mut Actions,
    ) {
        let Self { sample, stage, .. } = self;
        match (tab, source) {
            (Tab::Families, _) => {}
            (Tab::Specimen, _) => {
                stage.offer_text_style(LOOK.to_owned(), shown.style.clone());
                if let Some(style) = self.specimen.show(ui, shown, sample, stage) {
                    self.subject.change(shown, style, actions);
                }
            }
            (Tab::Glyphs, _) => self.glyphs.grid(ui, shown, stage),
            (Tab::Draw, Some(source)) => self.draw.show(ui, shown, source, sample, stage, actions),
            (Tab::Draw, None) => {
                let help = "Only a pixel font of this project can be drawn in. Start one from this font, from a sheet or from nothing.";
                widgets::empty_state(ui, "Draw your own font", help, |ui| {
                    self.new_font_button(ui, Some(shown), actions)
                });
            }
            (Tab::Spacing, _) => {
                self.spacing.show(ui, shown, &spacing::spaced(shown, source), sample, stage, actions)
            }
            (Tab::Bake, _) => self.bake.show(ui, sample),
        }
    }

    fn new_font_button(&mut self, ui: &mut Ui, shown: Option<&Shown<'_>>, actions: &mut Actions) {
        let menu = egui::Popup::menu(&ui.button("New font…"))
            .show(|ui| new_font::menu(ui, shown.map(Shown::chain), actions));
        self.new_font = menu.and_then(|menu| menu.inner).or(self.new_font.take());
    }

    fn tabs(&mut self, ui: &mut Ui, rect: Rect, tab: Tab) {
        let choices = [
            (Tab::Families, "Families"),
            (Tab::Specimen, "Specimen"),
            (Tab::Glyphs, "Glyphs"),
            (Tab::Draw, "Draw"),
            (Tab::Spacing, "Spacing"),
            (Tab::Bake, "Bake"),
        ];
        let mut ui = ui.new_child(UiBuilder::new().id_salt("tabs").max_rect(rect));
        self.tab =
            widgets::segments(&mut ui, Some(&tab), &choices.map(|(tab, name)| (tab, Face::Text(name))))
                .unwrap_or(self.tab);
    }

    /// From the right.
    fn tools(
        &mut self,
        ui: &mut Ui,
        tab: Tab,
        group: &str,
        shown: Option<&Shown<'_>>,
        actions: &mut Actions,
    ) {
        match tab {
            Tab::Families => {
                families::import_button(ui, actions);
                self.new_font_button(ui, shown, actions);
            }
            Tab::Specimen => self.specimen.tools(ui),
            Tab::Glyphs => return self.glyphs.tools(ui, group, actions),
            Tab::Draw => {}
            Tab::Spacing => self.spacing.tools(ui),
            Tab::Bake => self.bake.tools(ui),
        }
        tool(ui, 320.0, |ui| widgets::live_text(ui, &mut self.sample, "Type your own sample", None));
    }
}

/// A control in the bar, of this width if there is room.
fn tool<R>(ui: &mut Ui, width: f32, control: impl FnOnce(&mut Ui) -> R) -> R {
    ui.allocate_ui(vec2(width.min(ui.available_width()).max(40.0), theme::ROW), control).inner
}

/// The ems that a font itself adds between two characters.
fn own_kerning(chain: &Chain, pair: [char; 2]) -> f32 {
    let [Some((face, first)), Some((other, second))] = pair.map(|character| face_for(chain, character))
    else {
        return 0.0;
    };
    let pairs = chain_faces(chain)[face].kerning([(pair[0], first), (pair[1], second)]);
    pairs.iter().find(|(glyphs, _)| *glyphs == [first, second] && face == other).map_or(0.0, |(_, ems)| *ems)
}

/// The same, or what the designer has put in its place.
fn kerning_of(chain: &Chain, pair: [char; 2]) -> f32 {
    let changed = chain_overrides(chain).of(&chain_faces(chain)[0]).kerning().get(&pair);
    changed.copied().unwrap_or_else(|| own_kerning(chain, pair))
}
