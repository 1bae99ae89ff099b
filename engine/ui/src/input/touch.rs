//! Fingers. The first to land on the UI is its pointer, until it moves far enough to drag what it is on.

use glam::Vec2;

use crate::{
    event::Signal,
    tree::Role,
    ui::{Finger, Ui},
};

/// Reference pixels that a finger may slip and still tap.
const SLOP: f32 = 10.0;
/// The time in which a fling covers most of its way, and that over which its speed is measured.
const FLING_SECONDS: f32 = 0.33;
const SPEED_SECONDS: f64 = 0.1;

impl Ui {
    pub(super) fn touch_down(&mut self, number: u64, position: Vec2) -> bool {
        let resting = self.input.pointer.touch.first.as_ref().and(self.input.pointer.position);
        self.input.pointer.position = Some(position);
        self.track_pointer();
        let is_ours = self.input.pointer.is_blocked;
        self.input.pointer.touch.ours.extend(is_ours.then_some(number));
        if is_ours && self.input.pointer.touch.first.is_none() {
            let scroller = self
                .input
                .pointer
                .over
                .and_then(|over| self.lineage(over).find(|id| self.role_of(*id) == Role::Scroller));
            // A touch stops a fling.
            scroller.map(|scroller| self.signal(scroller, Signal::Scroll { by: [0.0; 2], seconds: 0.0 }));
            self.input.pointer.touch.first = Some(Finger {
                number,
                start: position,
                scroller,
                is_panning: false,
                trail: vec![(self.animations.seconds, position)],
            });
            self.press();
        } else {
            self.move_pointer(resting);
        }
        is_ours
    }

    pub(super) fn touch_moved(&mut self, number: u64, position: Vec2) -> bool {
        let (now, ratio, is_dragging) =
            (self.animations.seconds, self.graphics.view.pixel_ratio, self.input.pointer.is_dragging);
        let Some(finger) = self
            .input
            .pointer
            .touch
            .first
            .as_mut()
            .filter(|finger| finger.number == number && position.is_finite())
        else {
            return self.input.pointer.touch.ours.contains(&number);
        };
        let last = finger.trail.last().map_or(position, |(_, last)| *last);
        finger.trail.retain(|(time, _)| now - time <= SPEED_SECONDS);
        finger.trail.push((now, position));
        finger.is_panning |=
            finger.scroller.is_some() && !is_dragging && position.distance(finger.start) > SLOP * ratio;
        if let Some(scroller) = finger.scroller.filter(|_| finger.is_panning) {
            self.cancel_press();
            self.bubble(
                Some(scroller),
                Signal::Scroll { by: ((last - position) / ratio).into(), seconds: 0.0 },
            );
        }
        self.move_pointer(Some(position))
    }

    pub(super) fn touch_up(&mut self, number: u64, counts: bool) -> bool {
        let touch = &mut self.input.pointer.touch;
        let was_ours = touch.ours.extract_if(.., |finger| *finger == number).count() > 0;
        let Some(finger) = touch.first.take_if(|finger| finger.number == number) else { return was_ours };
        if !counts {
            self.cancel_press();
        }
        let recent = finger.trail.iter().find(|(time, _)| {
            self.animations.seconds - time <= SPEED_SECONDS && *time < self.animations.seconds
        });
        if let Some(((time, from), (_, to))) =
            recent.zip(finger.trail.last()).filter(|_| counts && finger.is_panning)
        {
            let speed =
                (*from - *to) / self.graphics.view.pixel_ratio / (self.animations.seconds - time) as f32;
            self.bubble(
                finger.scroller,
                Signal::Scroll { by: (speed * FLING_SECONDS).into(), seconds: FLING_SECONDS },
            );
        }
        self.release();
        self.move_pointer(None);
        was_ours
    }
}
