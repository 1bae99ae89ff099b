//! Every character of the subject and its fallbacks, by script.

mod details;

use egui::{Align2, Rect, Sense, Ui, UiBuilder, vec2};
use quoin_bake::{
    Characters,
    internal::{Coverage, coverage_of, parse_character},
};
use quoin_formats::{TextAlign, VerticalAlign, internal::count};
use quoin_text::{
    Chain,
    internal::{chain_faces, chain_overrides, face_for},
};

use super::{Stage, subject::Shown};
use crate::{
    action::{Actions, Request},
    theme::{self, Palette},
    widgets::{self, icon},
};

const CELL: egui::Vec2 = vec2(60.0, 68.0);
const GLYPH_SIZE: f32 = 30.0;

#[derive(Default)]
pub struct Glyphs {
    /// What `coverage` was found for.
    chain: Option<Chain>,
    coverage: Vec<Coverage>,
    search: String,
    /// The one script to list.
    script: Option<&'static str>,
    /// What passes the filters, with the search and script that it was found for.
    listed: Option<(String, Option<&'static str>, Vec<char>)>,
    chosen: Option<char>,
    /// The second character of the kerning pair on show.
    partner: Option<char>,
    /// The group that was last on show, and the characters that its images stood for.
    images: (String, Vec<char>),
}

impl Glyphs {
    fn follow(&mut self, chain: &Chain) {
        // Moving an axis makes new faces with the same characters.
        let same = |a: &quoin_text::internal::Face, b: &quoin_text::internal::Face| {
            a.id() == b.id() || a.characters() == b.characters()
        };
        let is_known = self.chain.as_ref().is_some_and(|known| {
            chain_faces(known).len() == chain_faces(chain).len()
                && chain_faces(known).iter().zip(chain_faces(chain)).all(|(a, b)| same(a, b))
        });
        if !is_known {
            let all = Characters::parse("all").expect("it is a preset");
            (self.coverage, self.listed) = (coverage_of(&all, chain), None);
            self.script.take_if(|script| self.coverage.iter().all(|coverage| coverage.script != *script));
        }
        self.chain = Some(chain.clone());
        self.chosen.take_if(|character| face_for(chain, *character).is_none());
    }

    fn show_new_image(&mut self, shown: &Shown<'_>) {
        let images = chain_overrides(shown.chain())
            .icons()
            .map(|icons| icons.characters().to_vec())
            .unwrap_or_default();
        let (group, known) = std::mem::replace(&mut self.images, (shown.group.clone(), images));
        let new: Vec<_> =
            self.images.1.iter().filter(|image| group == shown.group && !known.contains(image)).collect();
        if new.first().is_some_and(|first| self.chosen != Some(**first)) {
            self.search = new
                .iter()
                .map(|image| format!("U+{:04X}", u32::from(**image)))
                .collect::<Vec<_>>()
                .join(", ");
            (self.chosen, self.script, self.partner) = (Some(*new[0]), None, None);
        }
    }

    /// A search is presets and ranges, a code in hexadecimal, or else the characters themselves.
    fn list(&mut self) -> &[char] {
        self.listed.take_if(|(search, script, _)| *search != self.search || *script != self.script);
        let find = || {
            let search = self.search.trim();
            let code = parse_character(&format!("U+{search}")).filter(|_| search.len() >= 4);
            let mut wanted = Characters::parse(search).unwrap_or_default();
            if wanted.is_empty() {
                wanted.add_text(&code.map_or_else(|| search.to_owned(), String::from));
            }
            let scripts = self
                .coverage
                .iter()
                .filter(|coverage| self.script.is_none_or(|script| script == coverage.script));
            let mut found: Vec<_> = scripts
                .flat_map(|coverage| &coverage.found)
                .copied()
                .filter(|found| wanted.is_empty() || wanted.contains(*found))
                .collect();
            found.sort_unstable();
            (self.search.clone(), self.script, found)
        };
        &self.listed.get_or_insert_with(find).2
    }

    pub fn tools(&mut self, ui: &mut Ui, group: &str, actions: &mut Actions) {
        if ui
            .button("Add images…")
            .on_hover_text("Make glyphs of pictures, such as a gamepad's buttons")
            .clicked()
        {
            actions.push(Request::AskForGlyphImages(group.to_owned(), None));
        }
        super::tool(ui, 260.0, |ui| {
            widgets::live_text(ui, &mut self.search, "Characters, U+20AC or a preset", Some(icon::SEARCH))
        });
        if ui.available_width() > 110.0 {
            ui.weak(count(self.list().len(), "character"));
        }
    }

    pub fn grid(&mut self, ui: &mut Ui, shown: &Shown<'_>, stage: &mut Stage) {
        let (room, mut chosen) = (ui.available_rect_before_wrap(), self.chosen);
        let characters = self.list();
        if characters.is_empty() {
            return widgets::empty_state(
                ui,
                "No such character",
                "No font of this group has it. Add a fallback under Families.",
                |_| {},
            );
        }
        let mut ui = ui.new_child(UiBuilder::new().max_rect(room.shrink2(vec2(theme::TIGHT, 0.0))));
        ui.set_clip_rect(room);
        ui.spacing_mut().item_spacing.y = 0.0;
        let width = ui.available_width() - theme::MARGIN;
        let columns = ((width / CELL.x) as usize).max(1);
        let area = egui::ScrollArea::vertical().id_salt("glyphs").auto_shrink(false);
        area.show_rows(&mut ui, CELL.y, characters.len().div_ceil(columns), |ui, rows| {
            for line in characters.chunks(columns).skip(rows.start).take(rows.len()) {
                let (_, row) = ui.allocate_space(vec2(width, CELL.y));
                for (column, character) in line.iter().enumerate() {
                    let step = (width / columns as f32).floor();
                    let rect = Rect::from_min_size(
                        row.min + vec2(theme::TIGHT + step * column as f32, theme::TIGHT),
                        vec2(step, CELL.y) - vec2(theme::TIGHT, theme::TIGHT),
                    );
                    if cell(ui, rect, *character, chosen == Some(*character), shown, stage) {
                        chosen = Some(*character).filter(|_| chosen != Some(*character));
                    }
                }
            }
        });
        if std::mem::replace(&mut self.chosen, chosen) != chosen {
            self.partner = None;
            ui.request_repaint();
        }
    }
}

fn cell(ui: &Ui, rect: Rect, character: char, is_chosen: bool, shown: &Shown<'_>, stage: &mut Stage) -> bool {
    let (response, palette) =
        (ui.interact(rect, ui.scope_id().with(character), Sense::CLICK), Palette::of(ui));
    let fill = match (is_chosen, response.hovered()) {
        (true, _) => palette.selected,
        (false, true) => palette.hover,
        (false, false) => palette.panel,
    };
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    let (code, settings) = (format!("{:04X}", u32::from(character)), shown.settings());
    let is_fallback = face_for(shown.chain(), character).is_some_and(|(face, _)| face > 0);
    let ink = palette.weak.gamma_multiply(if is_fallback { 0.55 } else { 1.0 });
    ui.painter().text(
        rect.center_bottom() - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        &code,
        egui::FontId::proportional(9.5),
        ink,
    );
    if settings.glyphs.contains_key(&character)
        || settings.kerning.keys().any(|pair| pair.starts_with(character))
    {
        ui.painter().circle_filled(rect.right_top() + vec2(-7.0, 7.0), 2.5, palette.accent);
    }
    let mut element = shown.plain(&character.to_string(), GLYPH_SIZE, palette.text);
    (element.align, element.vertical_align) = (Some(TextAlign::Center), Some(VerticalAlign::Center));
    stage.put(ui, code, rect.with_max_y(rect.bottom() - 12.0), element);
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, character));
    response.clicked()
}
