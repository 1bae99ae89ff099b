//! The timeline: the keys of one animation of the open screen, and the moment that the viewport shows.

mod details;
mod lanes;
mod selection;

use egui::{Align, Layout, Popup, Ui, vec2};
use quoin_edit::{
    Document, Edit, Playhead,
    animations::{self, length},
    keys::Keys,
    presets::{Occasion, PRESETS},
    unused_name,
};
use quoin_formats::{Animation, Repeat, internal::Property};

use crate::{
    action::{Action, Actions},
    theme::{self, Palette},
    widgets::{self, Number, Picker, Side, icon},
};

/// What a track is most often for.
const USUAL_TRACKS: [&str; 9] = [
    "opacity",
    "transform.translate",
    "transform.scale",
    "transform.rotate",
    "fill",
    "color",
    "tint",
    "image",
    "value",
];

#[derive(Default)]
pub struct Timeline {
    selected: Keys,
    /// The animation that was open when they were picked, and the elements that were selected.
    selected_in: (String, Vec<String>),
    /// The document's revision when the selection was last right. An edit that is on its way may still bring its keys.
    checked_at: u64,
    drag: Option<selection::Drag>,
    /// Seconds, as they were last typed.
    stagger: Option<f32>,
    /// When the playhead was at the start, on egui's clock.
    playing_since: Option<f64>,
    /// The seconds that the lanes span, which a drag holds still.
    span: f32,
}

/// The animation on show.
#[derive(Clone, Copy)]
struct Open<'a> {
    document: &'a Document,
    playhead: &'a Playhead,
    animation: &'a Animation,
}

fn seek(playhead: &Playhead, seconds: f32) -> Action {
    Action::ShowPlayhead(Some(Playhead { seconds, ..playhead.clone() }))
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        self.follow(document);
        widgets::dock(ui, Side::Bottom, "timeline", 236.0, 150.0..=520.0, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), theme::BAR - theme::TIGHT),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.spacing_mut().item_spacing.x = theme::TIGHT;
                    ui.add_space(theme::GAP);
                    self.choose(ui, document, actions);
                    if let Some((playhead, animation)) = document.playhead() {
                        self.transport(ui, document, playhead, animation, actions);
                    }
                    self.presets(ui, document, actions);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.add_space(theme::GAP);
                        if document.playhead().is_some()
                            && widgets::icon_button(ui, icon::CROSS, "Close the animation", false).clicked()
                        {
                            actions.push(Action::ShowPlayhead(None));
                        }
                    });
                },
            );
            widgets::rule(ui);
            let Some((playhead, animation)) = document.playhead() else {
                self.playing_since = None;
                return widgets::empty_state(
                    ui,
                    "No animation is open",
                    "Choose one above, add one, or select an element and pick a preset.",
                    |_| {},
                );
            };
            self.play(ui, playhead, animation, actions);
            let open = Open { document, playhead, animation };
            widgets::panel(ui, egui::Panel::right("key").exact_size(252.0).resizable(false), |ui| {
                self.details(ui, open, actions)
            });
            self.lanes(ui, open, actions);
        });
    }

    fn presets(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let button = ui.add_enabled_ui(!document.selection().is_empty(), |ui| {
            widgets::labelled_button(ui, icon::STYLE, "Presets", false)
        });
        Popup::menu(&button.inner.on_disabled_hover_text("Select an element to animate it")).show(|ui| {
            widgets::style_menu(ui);
            let occasions = [
                (Occasion::Entrance, "Entrance"),
                (Occasion::Exit, "Exit"),
                (Occasion::Loop, "Loop"),
                (Occasion::Accent, "Emphasis"),
            ];
            for (occasion, title) in occasions {
                ui.menu_button(title, |ui| {
                    widgets::style_menu(ui);
                    for preset in PRESETS.iter().filter(|preset| preset.occasion == occasion) {
                        if ui.button(preset.title).clicked()
                            && let Some((edit, playhead, keys)) = preset.apply(document)
                        {
                            self.select(keys, &playhead.animation, document);
                            actions.extend([edit.into(), Action::ShowPlayhead(Some(playhead))]);
                        }
                    }
                });
            }
        });
    }

    fn choose(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let Some(root) = document.outline().root() else { return };
        // Each with the id of the element that holds it.
        let all = || {
            root.descendants()
                .flat_map(|owner| owner.animations.keys().map(|name| (owner.id.clone(), name.clone())))
        };
        let current =
            document.playhead().map(|(playhead, _)| (playhead.owner.clone(), playhead.animation.clone()));
        let label = |(owner, name): &(String, String)| {
            if *owner == root.id { name.clone() } else { format!("{name}, of {owner}") }
        };
        let choices = || {
            [(None, "None".into())]
                .into_iter()
                .chain(all().map(|one| (Some(one.clone()), label(&one))))
                .collect()
        };
        let picker = Picker {
            shown: current.as_ref().map_or("None", |(_, name)| name),
            name: "Animation",
            ..Picker::default()
        };
        let open = |(owner, animation), records| Playhead {
            owner,
            animation,
            seconds: if records { 0.3 } else { 0.0 },
            records,
        };
        let chosen = ui
            .allocate_ui(vec2(124.0, theme::ROW), |ui| picker.show(ui, Some(&current), choices, |_, _, _| {}))
            .inner;
        actions.extend(chosen.map(|chosen| Action::ShowPlayhead(chosen.map(|one| open(one, false)))));
        if widgets::icon_button(ui, icon::PLUS, "Add an animation", false).clicked() {
            let playhead = open(
                (root.id.clone(), unused_name("animation", |name| all().any(|(_, known)| known == name))),
                true,
            );
            actions.extend([
                animations::changed(document, &playhead, |_| {}).named("Add animation").into(),
                Action::ShowPlayhead(Some(playhead)),
            ]);
        }
    }

    fn transport(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        playhead: &Playhead,
        animation: &Animation,
        actions: &mut Actions,
    ) {
        let (is_playing, now) = (self.playing_since.is_some(), ui.input(|input| input.time));
        if widgets::icon_button(
            ui,
            if is_playing { icon::PAUSE } else { icon::PLAY },
            "Play the animation",
            is_playing,
        )
        .clicked()
        {
            self.playing_since = (!is_playing).then(|| {
                now - f64::from(if playhead.seconds < length(animation) { playhead.seconds } else { 0.0 })
            });
        }
        let time = ui.allocate_ui(vec2(76.0, theme::ROW), |ui| {
            Number::new("At").range(0.0..=3600.0).step(0.01).unit(" s").show(ui, Some(playhead.seconds))
        });
        actions.extend(time.inner.map(|seconds| seek(playhead, seconds)));
        let record = widgets::labelled_button(ui, icon::RECORD, "Record", playhead.records);
        playhead.records.then(|| {
            icon::RECORD.paint(
                ui.painter(),
                record.rect.left_center() + vec2(15.0, 0.0),
                Palette::of(ui).guide,
            )
        });
        if record.on_hover_text("While this is on, changing a property makes a key at the playhead").clicked()
        {
            actions.push(Action::ShowPlayhead(Some(Playhead {
                records: !playhead.records,
                ..playhead.clone()
            })));
        }
        let add = ui
            .add_enabled_ui(!document.selection().is_empty(), |ui| {
                widgets::labelled_button(ui, icon::KEY, "Key", false)
            })
            .inner;
        Popup::menu(&add.on_disabled_hover_text("Select an element to give it a key")).show(|ui| {
            widgets::style_menu(ui);
            for property in USUAL_TRACKS.into_iter().filter_map(Property::named) {
                if ui.button(property.label).clicked() {
                    actions.push(Edit::AddKey {
                        target: document.selected_target(),
                        property: property.path.into(),
                    });
                }
            }
        });
    }

    fn play(&mut self, ui: &Ui, playhead: &Playhead, animation: &Animation, actions: &mut Actions) {
        let Some(since) = self.playing_since else { return };
        let (elapsed, length) = ((ui.input(|input| input.time) - since) as f32, length(animation));
        let seconds = match animation.repeat {
            Repeat::Loop if length > 0.0 => elapsed % length,
            Repeat::Alternate if length > 0.0 => length - (elapsed % (2.0 * length) - length).abs(),
            _ => {
                self.playing_since.take_if(|_| elapsed >= length);
                elapsed.min(length)
            }
        };
        actions.push(seek(playhead, seconds));
    }
}
