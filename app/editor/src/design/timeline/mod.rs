//! The timeline: the keys of one animation of the open screen, and the moment that the viewport shows.

mod lanes;

use egui::{Align, Layout, Popup, Ui, vec2};
use quoin_edit::{
    Document, Edit, Playhead,
    animations::{self, length},
    unused_name,
};
use quoin_formats::{Action as Effect, Animation, Keyframe, Repeat, Trigger, internal::Property};

use crate::{
    action::{Action, Actions},
    memo::Memo,
    theme::{self, Palette},
    widgets::{self, Entry, Number, Picker, Side, icon},
};

/// What a track is most often for.
const USUAL_TRACKS: [&str; 8] = [
    "opacity",
    "transform.translate",
    "transform.scale",
    "transform.rotate",
    "fill",
    "color",
    "tint",
    "value",
];

#[derive(Default)]
pub struct Timeline {
    /// Each with the id of the element that holds it.
    all: Memo<u64, Vec<(String, String)>>,
    /// A track and a key of it, with the selection that there was when it was picked.
    selected: Option<([usize; 2], Vec<String>)>,
    /// When the playhead was at the start, on egui's clock.
    playing_since: Option<f64>,
    /// The seconds that the lanes span, which a drag holds still.
    span: f32,
}

fn change_key(
    document: &Document,
    playhead: &Playhead,
    [track, key]: [usize; 2],
    change: impl FnOnce(&mut Keyframe),
) -> Edit {
    let edit = animations::changed(document, playhead, |animation| {
        if let Some(keys) =
            animation.tracks.get_mut(track).map(|track| &mut track.keys).filter(|keys| key < keys.len())
        {
            let before = keys[key].at;
            change(&mut keys[key]);
            // It stays between its neighbours, so that it stays the same key. They may leave it no room.
            let (least, most) = (
                key.checked_sub(1).map_or(0.0, |previous| keys[previous].at + 0.01),
                keys.get(key + 1).map_or(3600.0, |next| next.at - 0.01),
            );
            let at = keys[key].at;
            keys[key].at = if at != before && least <= most {
                (at.clamp(least, most) * 1000.0).round() / 1000.0
            } else {
                before
            };
        }
    });
    edit.named("Change key")
}

fn seek(playhead: &Playhead, seconds: f32) -> Action {
    Action::ShowPlayhead(Some(Playhead { seconds, ..playhead.clone() }))
}

impl Timeline {
    /// The edit that deletes the selected key, if there is one.
    pub fn delete_key(&mut self, document: &Document) -> Option<Edit> {
        let ([track, key], _) = self.selected.take()?;
        let edit = animations::changed(document, document.playhead()?.0, |animation| {
            if let Some(track) = animation.tracks.get_mut(track)
                && key < track.keys.len()
            {
                track.keys.remove(key);
            }
        });
        Some(edit.named("Delete key"))
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        self.selected
            .take_if(|(_, selection)| selection != document.selection() || document.playhead().is_none());
        widgets::dock(ui, Side::Bottom, "timeline", 216.0, 150.0..=520.0, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), theme::BAR - theme::TIGHT),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.spacing_mut().item_spacing.x = theme::TIGHT;
                    ui.add_space(theme::GAP);
                    self.choose(ui, document, actions);
                    document.playhead().into_iter().for_each(|(playhead, animation)| {
                        self.transport(ui, document, playhead, animation, actions)
                    });
                },
            );
            widgets::rule(ui);
            let Some((playhead, animation)) = document.playhead() else {
                self.playing_since = None;
                return widgets::empty_state(
                    ui,
                    "No animation is open",
                    "Choose one above or add one. Then move the playhead, and change the selection.",
                    |_| {},
                );
            };
            self.play(ui, playhead, animation, actions);
            widgets::panel(ui, egui::Panel::right("key").exact_size(216.0).resizable(false), |ui| {
                self.key(ui, document, playhead, animation, actions)
            });
            self.lanes(ui, document, playhead, animation, actions);
        });
    }

    fn choose(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let Some(root) = document.outline().root() else { return };
        let all = self.all.get(document.revision(), || {
            root.descendants()
                .flat_map(|owner| owner.animations.keys().map(|name| (owner.id.clone(), name.clone())))
                .collect()
        });
        let current =
            document.playhead().map(|(playhead, _)| (playhead.owner.clone(), playhead.animation.clone()));
        let label = |(owner, name): &(String, String)| {
            if *owner == root.id { name.clone() } else { format!("{name}, of {owner}") }
        };
        let choices = || {
            [(None, "None".into())]
                .into_iter()
                .chain(all.iter().map(|one| (Some(one.clone()), label(one))))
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
                (
                    root.id.clone(),
                    unused_name("animation", |name| all.iter().any(|(_, known)| known == name)),
                ),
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
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(theme::GAP);
            if widgets::icon_button(ui, icon::CROSS, "Close the animation", false).clicked() {
                actions.push(Action::ShowPlayhead(None));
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

    /// The selected key, or else the animation's own settings.
    fn key(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        playhead: &Playhead,
        animation: &Animation,
        actions: &mut Actions,
    ) {
        ui.spacing_mut().item_spacing.y = theme::TIGHT;
        ui.add_space(theme::GAP);
        let found = self.selected.as_ref().and_then(|(place @ [track, key], _)| {
            Some((*place, animation.tracks.get(*track)?.keys.get(*key)?))
        });
        let Some((place, key)) = found else { return settings(ui, document, playhead, animation, actions) };
        let at = Number::new("")
            .range(0.0..=3600.0)
            .step(0.01)
            .unit(" s")
            .show(&mut widgets::row::<1>(ui, "Time")[0], Some(key.at));
        actions.extend(at.map(|at| change_key(document, playhead, place, move |key| key.at = at)));
        let [mut cell] = widgets::row(ui, "Value");
        match &key.value {
            Some(value) => actions.extend(
                widgets::value(&mut cell, value)
                    .map(|value| change_key(document, playhead, place, |key| key.value = Some(value))),
            ),
            None => _ = cell.weak("As it is at the start"),
        }
        let chosen = widgets::easing(&mut widgets::row::<1>(ui, "Easing")[0], key.easing);
        let area = ui.available_rect_before_wrap().shrink2(vec2(theme::MARGIN, theme::TIGHT));
        let bent = (area.height() > 30.0).then(|| widgets::easing_graph(ui, area, key.easing)).flatten();
        actions.extend(
            chosen
                .or(bent)
                .map(|easing| change_key(document, playhead, place, move |key| key.easing = easing)),
        );
    }
}

fn settings(
    ui: &mut Ui,
    document: &Document,
    playhead: &Playhead,
    animation: &Animation,
    actions: &mut Actions,
) {
    let tree = || document.scope().tree;
    let rename = |new| Edit::RenameAnimation {
        tree: tree(),
        element: playhead.owner.clone(),
        old: playhead.animation.clone(),
        new,
    };
    if let Some(name) = (Entry { name: "of the animation", ..Entry::new(&playhead.animation, "") })
        .show(&mut widgets::row::<1>(ui, "Name")[0])
        .committed
    {
        actions.extend([
            rename(Some(name.clone())).into(),
            Action::ShowPlayhead(Some(Playhead { animation: name, ..playhead.clone() })),
        ]);
    }
    let repeats = [(Repeat::Once, "Once"), (Repeat::Loop, "Loop"), (Repeat::Alternate, "Back and forth")];
    let repeat =
        widgets::dropdown(&mut widgets::row::<1>(ui, "Repeat")[0], Some(&animation.repeat), &repeats);
    actions.extend(
        repeat.map(|repeat| {
            animations::changed(document, playhead, move |animation| animation.repeat = repeat)
        }),
    );
    let (effect, owner) = (Effect::Play(playhead.animation.clone()), playhead.owner.clone());
    let plays = document
        .outline()
        .element(&owner)
        .and_then(|owner| owner.on.get(&Trigger::Show))
        .is_some_and(|effects| effects.contains(&effect));
    if let Some(plays) = widgets::check(&mut widgets::full_row(ui, ""), "Plays when it appears", plays) {
        actions.push(Edit::PlayOnShow {
            tree: tree(),
            element: owner,
            name: playhead.animation.clone(),
            plays,
        });
    }
    actions.extend(
        widgets::wide_button(&mut widgets::full_row(ui, ""), "Delete the animation")
            .clicked()
            .then(|| rename(None)),
    );
}
