//! Makes the steps of a play test from what a player does.

use quoin_formats::Trigger;
use quoin_ui::{
    Button, Direction, ElementId, Event, Input, Key, Modifiers, Role, Ui, Value, internal::links,
};

use crate::{
    Expectation, Spot, Step,
    expecting::Heard,
    keys,
    player::{REST, is_typing},
    pointing,
};

/// As the runtime has them: the pixels that a click may slip, and the seconds of a double click and a long press.
const SLOP: f32 = 6.0;
const DOUBLE_CLICK: f64 = 0.4;
const LONG_PRESS: f64 = 0.5;
/// How far a stick has to lean to count as held in a direction.
const LEAN: f32 = 0.3;
/// The wait before an input that interrupted text while it was appearing.
const MOMENT: f32 = 0.1;

/// A press that has not ended.
struct Press {
    element: ElementId,
    spot: Spot,
    pixel: [f32; 2],
    /// The same in fractions of the element.
    at: Option<[f32; 2]>,
    time: f64,
    /// When something had last happened by itself.
    last_news: f64,
    has_moved: bool,
}

/// Watches a UI that is being played.
#[derive(Default)]
pub struct Recorder {
    /// The test so far.
    pub steps: Vec<Step>,
    pub(crate) heard: Heard,
    /// The ids of the elements that were shown before the last input, each with its parent's.
    pub(crate) shown_before: Vec<(String, String)>,
    pointer: [f32; 2],
    modifiers: Modifiers,
    press: Option<Press>,
    /// A direction that the pad or the stick is held in, and whether this frame's move is a step already.
    held: Option<(Direction, bool)>,
    /// On the UI's clock: when the last step was, and when something last happened by itself.
    last_step: f64,
    last_news: f64,
    /// Whether the present input began while text was appearing.
    interrupts_typing: bool,
    /// The element whose tooltip is in the steps.
    hovered: Option<ElementId>,
}

impl Recorder {
    /// One that goes on from steps that a UI has been through.
    pub fn after(steps: Vec<Step>, ui: &Ui) -> Self {
        Self { steps, last_step: ui.seconds(), ..Self::default() }
    }

    /// Takes note of an input, before the UI is given it.
    pub fn note_input(&mut self, ui: &Ui, input: &Input) {
        match *input {
            Input::Modifiers(held) => self.modifiers = held,
            Input::PointerMoved(pixel) | Input::TouchMoved(_, pixel) => {
                self.pointer = pixel;
                if let Some(press) = &mut self.press {
                    press.has_moved |= (0..2).any(|axis| (pixel[axis] - press.pixel[axis]).abs() > SLOP);
                }
            }
            Input::PointerDown => self.begin_press(ui, false),
            Input::TouchDown(_, pixel) => {
                self.pointer = pixel;
                self.begin_press(ui, true);
            }
            Input::PointerUp | Input::TouchUp(_) => self.end_press(ui),
            Input::TouchCancelled(_) | Input::Interrupted => (self.press, self.held) = (None, None),
            Input::SecondaryDown => {
                if let Some((_, spot)) = self.spot_to_press(ui) {
                    self.add_input(ui, Step::RightClick(spot));
                }
            }
            Input::Wheel(by) => self.scroll(ui, by),
            Input::KeyDown(key, held) if is_a_step(ui, key, held) => {
                let name = keys::spelled_modifiers(held) + &keys::turned_key(ui, key).name();
                self.add_input(ui, Step::Press(name));
            }
            Input::Text(ref text) if keys::is_in_field(ui) => match self.steps.last_mut() {
                Some(Step::Type(typed)) => *typed += text,
                _ => self.add_input(ui, Step::Type(text.clone())),
            },
            Input::ButtonDown(button) => {
                let button = keys::turned_button(ui, button);
                self.held = if let Button::Pad(direction) = button { Some((direction, true)) } else { None };
                self.add_input(ui, Step::Press(button.name().into()));
            }
            Input::ButtonUp(Button::Pad(_)) => self.held = None,
            Input::Stick([x, y]) => {
                let direction = match (x.abs() > y.abs(), x > 0.0, y > 0.0) {
                    (true, true, _) => Direction::Right,
                    (true, false, _) => Direction::Left,
                    (false, _, true) => Direction::Down,
                    (false, _, false) => Direction::Up,
                };
                self.held = (x.hypot(y) > LEAN).then(|| (keys::turned(ui, direction), false));
            }
            _ => {}
        }
    }

    /// Takes note of a frame's events, after the UI's update.
    pub fn note_frame(&mut self, ui: &Ui, events: &[Event]) {
        // The runtime repeats a direction that is held, so each move that follows is one more press.
        if let Some((direction, is_recorded)) = &mut self.held {
            let step = Step::Press(Button::Pad(*direction).name().into());
            let has_moved =
                events.iter().any(|event| matches!(event, Event::Focused { .. } | Event::Changed { .. }));
            if !std::mem::take(is_recorded) && has_moved {
                self.add(ui, step);
            }
        }
        let owner = ui.tooltip_owner().filter(|owner| {
            self.press.is_none() && ui.elements_at(self.pointer).any(|under| under.id == *owner)
        });
        if let Some(owner) = owner.filter(|owner| self.hovered != Some(*owner)) {
            self.add_input(ui, Step::Hover(Spot::on(pointing::id_of(ui, owner))));
        }
        self.hovered = owner;
        events.iter().for_each(|event| self.heard.note(event));
        if events.iter().any(|event| !matches!(event, Event::Sound { .. })) {
            self.last_news = ui.seconds();
        }
    }

    /// Takes note of a script's call to the game.
    pub fn note_call(&mut self, function: &str, arguments: &[Value]) {
        let call = (function.to_owned(), arguments.to_vec());
        // A script may poll in every frame.
        self.heard.calls.retain(|(earlier, _)| earlier != function);
        self.heard.calls.push(call);
    }

    /// Adds an event that the game sends.
    pub fn note_sent(&mut self, ui: &Ui, event: &str, value: &Value) {
        self.add_input(ui, Step::Send { event: event.to_owned(), value: value.clone() });
    }

    /// Adds an expectation.
    pub fn expect(&mut self, ui: &Ui, expectation: Expectation) {
        self.add(ui, Step::Expect(Box::new(expectation)));
    }

    fn begin_input(&mut self, ui: &Ui) {
        self.heard = Heard::default();
        self.interrupts_typing = is_typing(ui);
        let shown = ui.elements().filter(|placed| placed.shown);
        let parent_of =
            |element| ui.parent(element).map(|parent| pointing::id_of(ui, parent)).unwrap_or_default();
        self.shown_before = shown.map(|placed| (placed.element.id.clone(), parent_of(placed.id))).collect();
    }

    fn add_input(&mut self, ui: &Ui, step: Step) {
        self.begin_input(ui);
        self.add(ui, step);
    }

    /// A pause is kept only where a replay would not otherwise make it.
    fn add(&mut self, ui: &Ui, step: Step) {
        let busy_for = (self.last_news - self.last_step) as f32;
        if std::mem::take(&mut self.interrupts_typing) && !matches!(step, Step::Hover(_)) {
            self.steps.push(Step::Wait(MOMENT));
        } else if busy_for > REST {
            self.steps.push(Step::Wait((busy_for * 10.0).ceil() / 10.0));
        }
        self.steps.push(step);
        self.last_step = ui.seconds();
    }

    /// A press on what is disabled does nothing, and is left out.
    fn spot_to_press(&self, ui: &Ui) -> Option<(ElementId, Spot)> {
        let element =
            pointing::element_at(ui, self.pointer).filter(|element| !pointing::is_disabled(ui, *element))?;
        let placed = ui.placed(element)?;
        let local = placed.to_local(self.pointer)?;
        let link = links(ui, element)
            .iter()
            .find(|(rect, _)| rect.contains(local))
            .map(|(_, target)| target.clone());
        let keys = keys::spelled_modifiers(self.modifiers);
        let spot = Spot {
            at: pointing::fractions_at(&placed, self.pointer).filter(|_| placed.element.kind() == "slider"),
            link,
            holding: keys.strip_suffix('+').map(str::to_owned),
            ..Spot::on(&placed.element.id)
        };
        Some((element, spot))
    }

    fn begin_press(&mut self, ui: &Ui, is_finger: bool) {
        self.begin_input(ui);
        self.press = self.spot_to_press(ui).map(|(element, spot)| Press {
            element,
            spot: Spot { touch: is_finger, ..spot },
            pixel: self.pointer,
            at: ui.placed(element).and_then(|placed| pointing::fractions_at(&placed, self.pointer)),
            time: ui.seconds(),
            last_news: self.last_news,
            has_moved: false,
        });
    }

    fn end_press(&mut self, ui: &Ui) {
        let Some(Press { element, spot, at, time, last_news, has_moved, .. }) = self.press.take() else {
            return;
        };
        // What happened during the press is part of it.
        self.last_news = last_news;
        let around =
            |element| ui.lineage(element).filter_map(|holder| Some((holder, ui.element(holder).ok()?)));
        let is_still_on_it = pointing::element_at(ui, self.pointer) == Some(element);
        let is_a_button = ui.role_of(element) == Role::Control && spot.at.is_none();
        let step = if ui.carried().is_some() {
            let Some(under) = pointing::element_at(ui, self.pointer) else { return };
            let target = around(under)
                .find(|(_, own)| !own.drag.accepts.is_empty())
                .map_or(under, |(holder, _)| holder);
            Step::Drag { from: spot, to: Spot::on(pointing::id_of(ui, target)) }
        } else if has_moved && !(is_still_on_it && is_a_button && !spot.touch) {
            let end = ui.placed(element).and_then(|placed| pointing::fractions_at(&placed, self.pointer));
            let to = Spot { at: end, ..Spot::on(&spot.element) };
            Step::Drag { from: Spot { at, ..spot }, to }
        } else if ui.seconds() - time >= LONG_PRESS
            && (spot.touch || listens_for(ui, element, Trigger::LongPress))
        {
            Step::LongPress(spot)
        } else if time - self.last_step <= DOUBLE_CLICK
            && (listens_for(ui, element, Trigger::DoubleClick) || ui.role_of(element) == Role::Field)
            && self.steps.pop_if(|last| *last == Step::Click(spot.clone())).is_some()
        {
            Step::DoubleClick(spot)
        } else {
            Step::Click(spot)
        };
        self.add(ui, step);
    }

    fn scroll(&mut self, ui: &Ui, by: [f32; 2]) {
        let mut under =
            pointing::element_at(ui, self.pointer).into_iter().flat_map(|element| ui.lineage(element));
        let Some(scroller) = under.find(|holder| ui.role_of(*holder) == Role::Scroller) else { return };
        let element = pointing::id_of(ui, scroller);
        // The editor's camera may show the screen at any size.
        let zoom = ui.placed(scroller).map_or(1.0, |placed| placed.bounds().size[1] / placed.rect.size[1]);
        let by = by
            .map(|pixels| (pixels / zoom).round())
            .map(|pixels| if pixels.is_finite() { pixels } else { 0.0 });
        match self.steps.last_mut() {
            Some(Step::Scroll { element: last, by: sum }) if *last == element => {
                *sum = [0, 1].map(|axis| sum[axis] + by[axis])
            }
            _ => self.add_input(ui, Step::Scroll { element, by }),
        }
    }
}

/// A key that types into a field comes again as text, and Shift and the like are part of another key's name.
fn is_a_step(ui: &Ui, key: Key, held: Modifiers) -> bool {
    match key {
        _ if ui.is_capturing() => true,
        Key::Shift | Key::Control | Key::Alt | Key::CapsLock => false,
        Key::Character(_) | Key::Space => held.command || !keys::is_in_field(ui),
        _ => true,
    }
}

/// Whether an element, or one around it, has actions for a trigger.
fn listens_for(ui: &Ui, element: ElementId, trigger: Trigger) -> bool {
    ui.lineage(element).any(|holder| ui.element(holder).is_ok_and(|own| own.on.contains_key(&trigger)))
}
