//! Beside the lanes: the selected keys, or else the animation's own settings.

use egui::{Ui, vec2};
use quoin_edit::{
    Document, Edit, Playhead, animations,
    keys::{self, KeyId},
};
use quoin_formats::{Keyframe, Repeat, Trigger, internal::Property};

use super::{Open, Timeline};
use crate::{
    action::{Action, Actions},
    theme, values,
    widgets::{self, Entry, Number},
};

/// Seconds between elements, until another time is typed.
const USUAL_STAGGER: f32 = 0.05;

fn seconds(label: &str) -> Number<'_> {
    Number::new(label).range(0.0..=keys::LATEST).step(0.01).unit(" s")
}

impl Timeline {
    pub(super) fn change_each(
        &mut self,
        document: &Document,
        change: impl FnMut(&mut Keyframe),
    ) -> Option<Edit> {
        self.change(document, "Change keys", |animation, selected| {
            keys::change(animation, selected, change);
            selected.clone()
        })
    }

    pub(super) fn details(&mut self, ui: &mut Ui, open: Open<'_>, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.y = theme::TIGHT;
        ui.add_space(theme::GAP);
        let (document, all) = (open.document, keys::all(open.animation));
        let (tracks, selected): (Vec<_>, Vec<_>) =
            all.filter(|(track, key)| self.selected.contains(&KeyId::of(track, key))).unzip();
        let (Some(last), Some([start, end])) = (selected.last(), keys::span(&self.selected)) else {
            return settings(ui, open, actions);
        };
        let moved = if selected.len() == 1 {
            let moved = seconds("").show(&mut widgets::row::<1>(ui, "Time")[0], Some(start));
            let [mut cell] = widgets::row(ui, "Value");
            match last.value.as_ref().map(|value| values::control(&mut cell, document.project(), value)) {
                Some(Some(new)) => {
                    actions.extend(self.change_each(document, |key| key.value = Some(new.clone())))
                }
                Some(None) => {}
                None => _ = cell.weak("The current value"),
            }
            moved
        } else {
            self.several(ui, document, [start, end], actions)
        };
        if let Some(at) = moved {
            actions.extend(
                self.change(document, "Move keys", |animation, keys| {
                    keys::shift(animation, keys, at - start)
                }),
            );
        }
        let jumps = |path| Property::containing(path).is_some_and(|(property, _)| !property.kind.blends());
        if tracks.iter().all(|track| jumps(&track.property)) {
            return widgets::fact(ui, "Easing", "None: it jumps at each key");
        }
        let chosen = widgets::easing(&mut widgets::row::<1>(ui, "Easing")[0], last.easing);
        let area = ui.available_rect_before_wrap().shrink2(vec2(theme::MARGIN, theme::TIGHT));
        let bent = (area.height() > 30.0).then(|| widgets::easing_graph(ui, area, last.easing)).flatten();
        if let Some(easing) = chosen.or(bent) {
            actions.extend(self.change_each(document, |key| key.easing = easing));
        }
    }

    /// Returns the time of the first key, if another was typed.
    fn several(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        [start, end]: [f32; 2],
        actions: &mut Actions,
    ) -> Option<f32> {
        let [first, mut long] = widgets::row(ui, "Start, length");
        let moved = seconds("").show(&mut widgets::labelled(first, "Start".into()), Some(start));
        if start == end {
            long.disable();
        }
        if let Some(length) =
            seconds("").show(&mut widgets::labelled(long, "Length".into()), Some(end - start))
        {
            let span = [start, start + length];
            actions.extend(
                self.change(document, "Stretch keys", |animation, keys| keys::stretch(animation, keys, span)),
            );
        }
        let [mut time, mut apply] = widgets::row(ui, "Stagger");
        let typed = seconds("").show(&mut time, Some(self.stagger.unwrap_or(USUAL_STAGGER)));
        self.stagger = typed.or(self.stagger);
        let button = widgets::wide_button(&mut apply, "Apply")
            .on_hover_text("Each element starts so long after the one above it");
        if button.clicked() || typed.is_some() {
            let step = self.stagger.unwrap_or(USUAL_STAGGER);
            actions.extend(
                self.change(document, "Stagger keys", |animation, keys| keys::stagger(animation, keys, step)),
            );
        }
        moved
    }
}

fn settings(ui: &mut Ui, Open { document, playhead, animation }: Open<'_>, actions: &mut Actions) {
    let (tree, element, name) =
        (|| document.scope().tree, || playhead.owner.clone(), || playhead.animation.clone());
    let rename = |new| Edit::RenameAnimation { tree: tree(), element: element(), old: name(), new };
    let entry = Entry { name: "of the animation", ..Entry::new(&playhead.animation, "") };
    if let Some(new) = entry.show(&mut widgets::row::<1>(ui, "Name")[0]).committed {
        actions.push(rename(Some(new.clone())));
        actions.push(Action::ShowPlayhead(Some(Playhead { animation: new, ..playhead.clone() })));
    }

    let repeats = [(Repeat::Once, "Once"), (Repeat::Loop, "Loop"), (Repeat::Alternate, "Ping-pong")];
    let repeat =
        widgets::dropdown(&mut widgets::row::<1>(ui, "Repeat")[0], Some(&animation.repeat), &repeats);
    actions.extend(
        repeat.map(|repeat| animations::changed(document, playhead, |animation| animation.repeat = repeat)),
    );

    let current = document
        .outline()
        .element(&playhead.owner)
        .and_then(|owner| animations::trigger_of(owner, &playhead.animation));
    let labels: Vec<_> = Trigger::ALL
        .iter()
        .map(|trigger| (Some(*trigger), crate::design::properties::trigger_label(*trigger)))
        .collect();
    let triggers: Vec<_> = [(None, "By an action")]
        .into_iter()
        .chain(labels.iter().map(|(trigger, label)| (*trigger, label.as_str())))
        .collect();
    if let Some(trigger) =
        widgets::dropdown(&mut widgets::row::<1>(ui, "Plays")[0], Some(&current), &triggers)
    {
        actions.push(Edit::PlayOn { tree: tree(), element: element(), name: name(), trigger });
    }
    let is_deleted = widgets::wide_button(&mut widgets::full_row(ui, ""), "Delete the animation").clicked();
    actions.extend(is_deleted.then(|| rename(None)));
}
