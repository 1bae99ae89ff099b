//! The keys that are selected, and what the keyboard, the clipboard and a drag do to them.

use egui::{Key, Pos2, Rect, Ui};
use quoin_edit::{
    Document, Edit, animations,
    keys::{self, KeyClipping, KeyId, Keys},
};
use quoin_formats::Animation;

use super::{Timeline, lanes::Scale};
use crate::{
    action::{Action, Actions},
    command::Command,
    notice::Notice,
};

/// Points that the pointer has to travel before a press becomes a drag.
const THRESHOLD: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    Keys,
    /// The start or the end of the time that they span.
    End(usize),
    Marquee,
}

/// Each step starts from what the press found, so that a key that is passed over comes back.
pub struct Drag {
    hold: Hold,
    before: Animation,
    keys: Keys,
    start: Pos2,
    /// Once it has moved.
    now: Option<Pos2>,
}

impl Drag {
    pub fn band(&self) -> Option<Rect> {
        self.now.filter(|_| self.hold == Hold::Marquee).map(|now| Rect::from_two_pos(self.start, now))
    }
}

impl Timeline {
    /// Forgets the selection once one of its keys is gone, as after an undo, or another animation or element is picked.
    pub(super) fn follow(&mut self, document: &Document) {
        let Some((playhead, animation)) = document.playhead() else {
            (self.selected, self.drag) = (Keys::new(), None);
            return;
        };
        let (known, elements) = &self.selected_in;
        if *known != playhead.animation || elements != document.selection() {
            self.select(Keys::new(), &playhead.animation, document);
        } else if self.drag.is_none()
            && std::mem::replace(&mut self.checked_at, document.revision()) != document.revision()
        {
            let all = keys::all(animation).map(|(track, key)| KeyId::of(track, key));
            if all.filter(|key| self.selected.contains(key)).count() < self.selected.len() {
                self.selected.clear();
            }
        }
    }

    pub(super) fn select(&mut self, keys: Keys, animation: &str, document: &Document) {
        (self.selected, self.selected_in) = (keys, (animation.to_owned(), document.selection().to_vec()));
    }

    /// The edit that changes the selected keys. `change` returns what they are called afterwards.
    pub(super) fn change(
        &mut self,
        document: &Document,
        label: &str,
        change: impl FnOnce(&mut Animation, &Keys) -> Keys,
    ) -> Option<Edit> {
        let (playhead, _) = document.playhead()?;
        self.checked_at = document.revision();
        let edit = animations::changed(document, playhead, |animation| {
            self.selected = change(animation, &self.selected)
        });
        Some(edit.named(label))
    }

    pub(super) fn delete(&mut self, document: &Document, label: &str) -> Option<Edit> {
        self.change(document, label, |animation, selected| {
            keys::delete(animation, selected);
            Keys::new()
        })
    }

    /// Returns whether the selected keys have used a command up.
    pub fn takes(
        &mut self,
        context: &egui::Context,
        command: Command,
        document: &Document,
        actions: &mut Actions,
    ) -> bool {
        self.follow(document);
        let Some((playhead, animation)) = document.playhead().filter(|_| !self.selected.is_empty()) else {
            return false;
        };
        let clipping = KeyClipping::of(animation, &playhead.owner, &self.selected);
        match command {
            Command::Copy => context.copy_text(clipping.spelled()),
            Command::Cut => {
                context.copy_text(clipping.spelled());
                actions.extend(self.delete(document, "Cut keys"));
            }
            Command::Duplicate => self.paste_onto(&clipping.sources(), document, &clipping, actions),
            Command::Delete => actions.extend(self.delete(document, "Delete keys")),
            Command::SelectAll => {
                self.selected = keys::all(animation).map(|(track, key)| KeyId::of(track, key)).collect()
            }
            Command::Deselect if self.drag.is_none() => self.selected.clear(),
            Command::Deselect => {}
            _ => return false,
        }
        true
    }

    /// From the playhead on, onto the selected elements. With none selected, or only some of those that the keys came
    /// from, they go where they came from.
    pub fn paste(&mut self, document: &Document, clipping: &KeyClipping, actions: &mut Actions) {
        let (sources, selection) = (clipping.sources(), document.selection());
        let goes_back = selection.iter().all(|id| sources.contains(id));
        self.paste_onto(if goes_back { &sources } else { selection }, document, clipping, actions);
    }

    fn paste_onto(
        &mut self,
        targets: &[String],
        document: &Document,
        clipping: &KeyClipping,
        actions: &mut Actions,
    ) {
        let Some((playhead, _)) = document.playhead() else {
            return actions.push(Notice::failure("Open an animation in the timeline to paste keys into it."));
        };
        if targets.iter().any(|id| document.outline().element(id).is_none()) {
            return actions.push(Notice::failure("Select the element that is to get the keys."));
        }
        self.follow(document);
        let paste = |animation: &mut Animation, _: &Keys| {
            clipping.paste(animation, &playhead.owner, targets, playhead.seconds)
        };
        actions.extend(self.change(document, "Paste keys", paste));
    }

    pub(super) fn start_drag(&mut self, ui: &Ui, hold: Hold, animation: &Animation) {
        let start = ui.input(|input| input.pointer.press_origin());
        self.playing_since = None;
        self.drag = start.map(|start| Drag {
            hold,
            before: animation.clone(),
            keys: self.selected.clone(),
            start,
            now: None,
        });
    }

    /// `within` gives the keys in a rectangle of the window.
    pub(super) fn advance_drag(
        &mut self,
        ui: &Ui,
        scale: Scale,
        document: &Document,
        within: impl FnOnce(Rect) -> Keys,
        actions: &mut Actions,
    ) {
        let Some(mut drag) = self.drag.take() else { return };
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.selected = drag.keys;
            return actions.extend(
                (drag.now.is_some() && drag.hold != Hold::Marquee).then_some(Action::AbandonGesture),
            );
        }
        let has_left = |now: &Pos2| drag.now.is_some() || now.distance(drag.start) >= THRESHOLD;
        if let Some(now) = ui.pointer_latest_pos().filter(has_left).filter(|now| drag.now != Some(*now)) {
            drag.now = Some(now);
            let (by, mut span) =
                (scale.length(now.x - drag.start.x), keys::span(&drag.keys).unwrap_or_default());
            match drag.hold {
                Hold::Marquee => self.selected = &drag.keys | &within(Rect::from_two_pos(drag.start, now)),
                Hold::Keys => actions.extend(self.change(document, "Move keys", |animation, _| {
                    animation.clone_from(&drag.before);
                    keys::shift(animation, &drag.keys, by)
                })),
                Hold::End(end) => actions.extend(self.change(document, "Stretch keys", |animation, _| {
                    let room = [0.0..=(span[1] - 0.01).max(0.0), span[0] + 0.01..=keys::LATEST + 0.01];
                    span[end] = (span[end] + by).clamp(*room[end].start(), *room[end].end());
                    animation.clone_from(&drag.before);
                    keys::stretch(animation, &drag.keys, span)
                })),
            }
        }
        self.drag = ui.input(|input| input.pointer.primary_down()).then_some(drag);
    }
}
