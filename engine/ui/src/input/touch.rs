//! Fingers. Each that lands on the UI is a pointer of its own, and the way that it sets off decides who gets it.

use glam::Vec2;

use crate::{
    event::Signal,
    handle::ElementId,
    tree::Role,
    ui::{Gesture, MOUSE, Pointer, PointerId, Press, Ui},
};

/// The time in which a fling covers most of its way, and that over which its speed is measured.
const FLING_SECONDS: f32 = 0.33;
const SPEED_SECONDS: f64 = 0.1;
/// A fling with fewer reference pixels than this to go looks at rest, and a finger on it taps.
const AT_REST: f32 = 8.0;
/// A host that loses some releases must not fill the memory.
const MOST_FINGERS: usize = 32;

impl Ui {
    pub(super) fn touch_down(&mut self, number: u64, position: Vec2) -> bool {
        self.touch_up(number, false);
        if self.input.pointers.all.len() > MOST_FINGERS {
            self.cancel_press(MOUSE + 1);
            self.forget_finger(MOUSE + 1);
        }
        let pointers = &mut self.input.pointers.all;
        // A mouse that was left lying would keep something hovered.
        if pointers[MOUSE].press.is_none() {
            pointers[MOUSE].position = None;
        }
        pointers.push(Pointer { id: PointerId::Finger(number), ..Pointer::default() });
        let index = pointers.len() - 1;
        if !self.move_pointer(index, Some(position)) {
            self.forget_finger(index);
            self.leave_field();
            return false;
        }
        self.press(index)
    }

    pub(super) fn touch_moved(&mut self, number: u64, position: Vec2) -> bool {
        let Some(index) = self.input.pointers.index_of(PointerId::Finger(number)) else { return false };
        !position.is_finite() || self.move_pointer(index, Some(position))
    }

    pub(super) fn touch_up(&mut self, number: u64, counts: bool) -> bool {
        let Some(index) = self.input.pointers.index_of(PointerId::Finger(number)) else { return false };
        if counts {
            self.release(index);
        } else {
            self.cancel_press(index);
        }
        self.forget_finger(index);
        self.dismiss_tooltip();
        true
    }

    pub(super) fn forget_finger(&mut self, index: usize) {
        self.move_pointer(index, None);
        self.input.pointers.all.remove(index);
    }

    /// The scrollers that an element lies in, the nearest first.
    pub(super) fn scrollers_around(&self, element: Option<ElementId>) -> Vec<ElementId> {
        let lineage = element.into_iter().flat_map(|element| self.lineage(element));
        lineage.filter(|holder| self.role_of(*holder) == Role::Scroller).collect()
    }

    fn drags_along(&self, control: Option<ElementId>) -> [bool; 2] {
        let Some(element) = control.and_then(|control| self.element(control).ok()) else { return [false; 2] };
        let info = self.content.painters.info(element.kind());
        let (own, steps) = ((info.drags_along)(element), (info.steps_along)(element));
        [0, 1].map(|axis| own[axis] || steps == Some(axis))
    }

    /// Whether a finger that lands here may turn out to scroll something.
    pub(super) fn may_scroll(&self, over: Option<ElementId>, control: Option<ElementId>) -> bool {
        let is_field = control.is_some_and(|control| self.role_of(control) == Role::Field);
        (is_field || !self.scrollers_around(over).is_empty()) && self.drags_along(control) != [true; 2]
    }

    /// Stops the scrollers around an element, and returns whether one was seen to move.
    pub(super) fn stop_flings(&mut self, over: Option<ElementId>) -> bool {
        let mut was_moving = false;
        for scroller in self.scrollers_around(over) {
            let remaining =
                self.scroll_position(scroller).map(|position| Vec2::from(position.remaining).length());
            if remaining.is_none_or(|remaining| remaining > AT_REST) {
                self.signal(scroller, Signal::Scroll { by: [0.0; 2], seconds: 0.0 });
                was_moving |= remaining.is_some();
            }
        }
        was_moving
    }

    /// Lets the scrollers around an element come to rest where they should.
    pub(super) fn release_scrollers(&mut self, over: Option<ElementId>) {
        for scroller in self.scrollers_around(over) {
            if !self.is_panned(scroller) {
                self.signal(scroller, Signal::Release);
            }
        }
    }

    fn is_panned(&self, scroller: ElementId) -> bool {
        self.input
            .pointers
            .presses()
            .any(|press| matches!(&press.gesture, Gesture::Pan(all, _) if all.first() == Some(&scroller)))
    }

    /// Gives a finger that has set off to the first that wants its direction: the control under it, what scrolls that
    /// way, a painter that takes any drag, or something to pick up.
    pub(super) fn decide_gesture(&mut self, index: usize, position: Vec2) {
        let Some(&mut Press { over, control, start, .. }) = self.press_mut(index) else { return };
        let way = (position - start).abs();
        let axis = usize::from(way.y > way.x);
        let own_axes = self.drags_along(control);
        if own_axes[axis] && self.is_taken_when_offered(index) {
            return;
        }
        let lineage: Vec<_> = over.into_iter().flat_map(|over| self.lineage(over)).collect();
        let mut scrollers: Vec<_> =
            lineage.into_iter().filter(|holder| self.signal(*holder, Signal::Grab(axis))).collect();
        let mut axes = [0, 1].map(|other| other == axis);
        if let Some(nearest) = scrollers.first() {
            axes[1 - axis] = self.signal(*nearest, Signal::Grab(1 - axis));
        } else if (control.is_some() && own_axes == [false; 2] && self.is_taken_when_offered(index))
            || (self.press_mut(index).is_some_and(|press| press.control == control) && self.carry_with(index))
        {
            return;
        } else {
            // A swipe that starts crooked still scrolls.
            (scrollers, axes) = (self.scrollers_around(over), [true; 2]);
        }
        let is_free = scrollers.first().is_none_or(|nearest| !self.is_panned(*nearest));
        self.turn_press_into(index, if is_free { Gesture::Pan(scrollers, axes) } else { Gesture::Spent });
    }

    fn is_taken_when_offered(&mut self, index: usize) -> bool {
        self.offer_press(index);
        self.press_mut(index).is_some_and(|press| matches!(press.gesture, Gesture::Taken(_)))
    }

    pub(super) fn pan(&mut self, index: usize, position: Vec2, scrollers: &[ElementId], axes: [bool; 2]) {
        let now = self.animations.seconds;
        let Some(press) = self.press_mut(index) else { return };
        let last = press.trail.last().map_or(position, |(_, last)| *last);
        press.trail.retain(|(time, _)| now - time <= SPEED_SECONDS);
        press.trail.push((now, position));
        self.scroll_first(scrollers, axes, last - position, 0.0);
    }

    pub(super) fn end_pan(&mut self, press: &Press, scrollers: &[ElementId], axes: [bool; 2], flings: bool) {
        let now = self.animations.seconds;
        let recent = press.trail.iter().find(|(time, _)| now - time <= SPEED_SECONDS && *time < now);
        if let Some(((time, from), (_, to))) = recent.zip(press.trail.last()).filter(|_| flings) {
            let speed = (*from - *to) / (now - time) as f32;
            self.scroll_first(scrollers, axes, speed * FLING_SECONDS, FLING_SECONDS);
        }
        self.release_scrollers(press.over);
    }

    /// Scrolls the first that has any way to go, by pixels of the target.
    fn scroll_first(&mut self, scrollers: &[ElementId], axes: [bool; 2], pixels: Vec2, seconds: f32) {
        let by =
            [0, 1].map(|axis| if axes[axis] { pixels[axis] / self.graphics.view.pixel_ratio } else { 0.0 });
        _ = scrollers.iter().any(|scroller| self.signal(*scroller, Signal::Scroll { by, seconds }));
    }
}
