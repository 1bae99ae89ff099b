//! A press of the mouse or a finger, from its start to its end: clicks, double clicks, long presses and drags.

use glam::Vec2;
use quoin_formats::Trigger;

use super::SECONDARY;
use crate::{
    event::Signal,
    handle::ElementId,
    tree::Role,
    ui::{Gesture, LastPress, MOUSE, Press, Ui},
};

/// Presses within this many seconds count as a double click, and one that lasts this long as a long press.
const QUICK_SECONDS: f64 = 0.4;
const LONG_SECONDS: f64 = 0.5;
/// Pixels that the mouse, and reference pixels that a finger, may slip and still click.
const MOUSE_SLOP: f32 = 6.0;
const FINGER_SLOP: f32 = 10.0;

impl Ui {
    /// The elements that the player has a hand on: those that are pressed, the owner of an open menu, and a field
    /// that is being typed in. A list keeps their rows where they are.
    pub fn in_hand(&self) -> impl Iterator<Item = ElementId> {
        let is_holding = |press: &&Press| press.gesture != Gesture::Carry;
        let pressed = self.input.pointers.presses().filter(is_holding).filter_map(|press| press.over);
        let covered = self.input.focus.remembered.iter().map(|(_, control, _)| *control);
        let field =
            self.focused().filter(|id| self.role_of(*id) == Role::Field && !self.input.focus.is_displaced);
        pressed.chain(covered).chain(field).chain(self.input.capture.map(|(element, _)| element))
    }

    fn slop(&self, index: usize) -> f32 {
        if self.input.pointers.all[index].is_finger() {
            FINGER_SLOP * self.graphics.view.pixel_ratio
        } else {
            MOUSE_SLOP
        }
    }

    pub(super) fn press_mut(&mut self, index: usize) -> Option<&mut Press> {
        self.input.pointers.all[index].press.as_mut()
    }

    /// Returns whether the press is the UI's.
    pub(super) fn press(&mut self, index: usize) -> bool {
        self.cancel_press(index);
        if self.input.carry.as_ref().is_some_and(|carry| carry.pointer.is_none()) {
            self.end_carry();
        }
        let count = self.count_press(index);
        let pointer = &self.input.pointers.all[index];
        let (is_ours, over, control, is_finger) =
            (pointer.is_blocked, pointer.over, pointer.hovered, pointer.is_finger());
        let start = pointer.position.unwrap_or_default();
        let is_held_already =
            control.is_some() && self.input.pointers.presses().any(|other| other.control == control);
        let stops_fling = is_finger && self.stop_flings(over);
        let listener = self.listener(over, Trigger::Press).filter(|_| !stops_fling && !is_held_already);
        let has_long_press = self.listener(over, Trigger::LongPress).is_some()
            || (is_finger
                && (self.listener(over, Trigger::SecondaryClick).is_some()
                    || self.draggable(over).is_some()
                    || self.tooltip_holder(over).is_some()));
        let gesture = match is_held_already {
            true => Gesture::Spent,
            false if stops_fling || (is_finger && self.may_scroll(over, control)) => Gesture::Undecided,
            false => Gesture::Click,
        };
        let is_live = !stops_fling && !is_held_already;
        self.input.pointers.all[index].press = Some(Press {
            is_ours,
            start,
            count,
            over,
            control: control.filter(|_| is_live),
            listener: self.listener(over, Trigger::Release).filter(|_| is_live),
            gesture: gesture.clone(),
            // A finger that stops a fling has been part of that, and taps nothing.
            has_moved: !is_live,
            long_at: (has_long_press && is_live).then_some(self.animations.seconds + LONG_SECONDS),
            trail: vec![(self.animations.seconds, start)],
        });
        self.track_pointers();
        self.restyle_each([control]);
        self.show_focus(false);
        self.dismiss_tooltip();
        if gesture == Gesture::Click {
            self.offer_press(index);
        }
        if let Some(element) = listener {
            self.fire(element, Trigger::Press);
        }
        is_ours
    }

    /// 1, or 2 or 3 for a press that soon follows others on the same control.
    fn count_press(&mut self, index: usize) -> u8 {
        let (pointer, time) = (&self.input.pointers.all[index], self.animations.seconds);
        let (position, control) = (pointer.position.unwrap_or_default(), pointer.hovered);
        // A finger does not come down on the same spot twice.
        let reach = self.slop(index) * if pointer.is_finger() { 3.0 } else { 1.0 };
        let follows = |last: &LastPress| {
            time - last.time <= QUICK_SECONDS
                && last.position.distance(position) <= reach
                && last.control == control
        };
        let count = self.input.pointers.last_press.filter(follows).map_or(1, |last| last.count % 3 + 1);
        self.input.pointers.last_press = Some(LastPress { time, position, control, count });
        count
    }

    /// Moves the focus, and tells the painter under a press of it. That may take the drag.
    pub(super) fn offer_press(&mut self, index: usize) {
        let Some(press) = self.press_mut(index) else { return };
        press.gesture = Gesture::Click;
        let Press { over, control, count, start, .. } = *press;
        self.focus_by_pointer(control);
        let has_role = |id: &ElementId| {
            self.role_of(*id) != Role::Plain
                && !self.tree.resolve(*id).is_some_and(|node| self.tree.is_disabled(node))
        };
        let target = control.or_else(|| self.lineage(over?).find(has_role));
        let modifiers = self.input.pointers.modifiers;
        if let Some((element, at)) =
            target.and_then(|id| Some((id, self.placed(id)?.to_local(start.into())?)))
            && self.signal(element, Signal::Press { at, count, modifiers })
            && let Some(press) = self.press_mut(index)
        {
            press.gesture = Gesture::Taken(element);
        }
    }

    /// Acts on the move of a pointer that may be down.
    pub(super) fn follow_drag(&mut self, index: usize) {
        let slop = self.slop(index);
        let pointer = &mut self.input.pointers.all[index];
        let (Some(position), Some(press)) = (pointer.position, &mut pointer.press) else { return };
        if position.distance(press.start) > slop {
            (press.has_moved, press.long_at) = (true, None);
            match press.gesture {
                Gesture::Undecided => self.decide_gesture(index, position),
                Gesture::Click | Gesture::Held => _ = self.carry_with(index),
                _ => {}
            }
        }
        match self.press_mut(index).map(|press| press.gesture.clone()) {
            Some(Gesture::Taken(element)) => {
                if let Some(at) = self.pointer_in(index, element) {
                    self.signal(element, Signal::Drag(at));
                }
            }
            Some(Gesture::Pan(scrollers, axes)) => self.pan(index, position, &scrollers, axes),
            _ => {}
        }
    }

    /// Has a press go on as something that clicks nothing.
    pub(super) fn turn_press_into(&mut self, index: usize, gesture: Gesture) {
        let Some(press) = self.press_mut(index) else { return };
        (press.gesture, press.long_at) = (gesture, None);
        let control = press.control.take();
        self.restyle_each([control]);
        self.track_pointers();
    }

    /// Acts on the presses that have now lasted long enough.
    pub(crate) fn step_long_presses(&mut self) {
        for index in 0..self.input.pointers.all.len() {
            let (now, is_finger) = (self.animations.seconds, self.input.pointers.all[index].is_finger());
            let Some(press) = self.press_mut(index) else { continue };
            if press.long_at.take_if(|due| *due <= now).is_none() {
                continue;
            }
            let (over, is_free) = (press.over, matches!(press.gesture, Gesture::Undecided | Gesture::Click));
            let triggers = [Some(Trigger::LongPress), is_finger.then_some(Trigger::SecondaryClick)];
            match triggers
                .into_iter()
                .flatten()
                .find_map(|trigger| Some((self.listener(over, trigger)?, trigger)))
            {
                Some((element, trigger)) => {
                    if is_free {
                        self.turn_press_into(index, Gesture::Held);
                    }
                    self.fire(element, trigger);
                }
                None if is_free && self.carry_with(index) => {}
                None => self.show_tooltip_now(over),
            }
        }
    }

    /// Returns whether the press was the UI's.
    pub(super) fn release(&mut self, index: usize) -> bool {
        self.end_press(index, true)
    }

    /// Lets go without a click or a drop.
    pub(super) fn cancel_press(&mut self, index: usize) {
        self.end_press(index, false);
    }

    fn end_press(&mut self, index: usize, counts: bool) -> bool {
        let pointer = &self.input.pointers.all[index];
        let Some(press) = &pointer.press else { return false };
        // The row under a pointer may be another by now.
        let is_on_it = counts
            && press.control == pointer.hovered
            && (press.control.is_some() || press.over == pointer.over);
        let (is_tap, is_finger) = (is_on_it && !press.has_moved, pointer.is_finger());
        if press.gesture == Gesture::Undecided && is_tap {
            self.offer_press(index);
        }
        let Some(press) = self.input.pointers.all[index].press.take() else { return false };
        self.restyle_each([press.control]);
        match &press.gesture {
            Gesture::Click if is_on_it => {
                press.control.into_iter().for_each(|control| self.click_with(index, control))
            }
            Gesture::Taken(element) => {
                self.signal(*element, Signal::Release);
                if is_finger && is_tap && self.role_of(*element) == Role::Field {
                    self.signal(*element, Signal::Activate);
                }
            }
            Gesture::Pan(scrollers, axes) => self.end_pan(&press, scrollers, *axes, counts),
            Gesture::Undecided => self.release_scrollers(press.over),
            Gesture::Carry if counts => self.drop_at(self.input.pointers.all[index].over, Some(index)),
            Gesture::Carry => self.end_carry(),
            _ => {}
        }
        let is_double =
            is_tap && press.count == 2 && matches!(press.gesture, Gesture::Click | Gesture::Taken(_));
        if let Some(element) = self.listener(press.over, Trigger::DoubleClick).filter(|_| is_double) {
            self.fire(element, Trigger::DoubleClick);
        }
        if let Some(element) = press.listener {
            self.fire(element, Trigger::Release);
        }
        self.track_pointers();
        press.is_ours
    }

    /// Clicks a control, or the link in its text that a pointer is on.
    fn click_with(&mut self, index: usize, control: ElementId) {
        let Some(own) = self.tree.resolve(control).map(|node| &self.tree[node]) else { return };
        let has_only_links = own.state.as_ref().is_some_and(|state| !state.links.is_empty())
            && !own.element.on.contains_key(&Trigger::Click);
        match self.link_under(index, control) {
            Some(target) => self.fire_with(control, Trigger::Link, target.into()),
            None if has_only_links => {}
            None => self.click(control),
        }
    }

    /// For each button of the mouse but the first.
    pub(super) fn other_button_down(&mut self, number: u8) -> bool {
        let mouse = &self.input.pointers.all[MOUSE];
        let is_ours = mouse.is_blocked;
        if number == SECONDARY {
            self.input.pointers.secondary = self.listener(mouse.over, Trigger::SecondaryClick);
        }
        self.note_other_button(number, is_ours);
        is_ours
    }

    pub(super) fn note_other_button(&mut self, number: u8, is_consumed: bool) {
        let buttons = &mut self.input.pointers.other_buttons;
        buttons.retain(|(other, _)| *other != number);
        buttons.push((number, is_consumed));
    }

    pub(super) fn other_button_up(&mut self, number: u8) -> bool {
        let pointers = &mut self.input.pointers;
        let pressed = pointers.other_buttons.extract_if(.., |(other, _)| *other == number).last();
        let (listener, over) =
            (pointers.secondary.take_if(|_| number == SECONDARY), pointers.all[MOUSE].over);
        if let Some(element) = listener.filter(|_| listener == self.listener(over, Trigger::SecondaryClick)) {
            self.fire(element, Trigger::SecondaryClick);
        }
        pressed.is_some_and(|(_, was_consumed)| was_consumed)
    }

    /// Has the mouse's button count as down on the UI, and do nothing.
    pub(super) fn spend_mouse_press(&mut self) {
        self.cancel_press(MOUSE);
        self.input.pointers.all[MOUSE].press = Some(Press {
            is_ours: true,
            start: Vec2::ZERO,
            count: 1,
            over: None,
            control: None,
            listener: None,
            gesture: Gesture::Spent,
            has_moved: true,
            long_at: None,
            trail: Vec::new(),
        });
    }
}
