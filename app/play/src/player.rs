//! Carries out the steps of a play test, on a clock of its own.

use std::{cell::RefCell, rc::Rc};

use quoin_formats::{Display, FileError, Project, internal::no_such};
use quoin_script::{
    Message, Scripts,
    internal::{fix_random_seed, register_fallback, use_stand_ins},
};
use quoin_ui::{ElementId, Event, Input, Modifiers, Rule, Ui, Value};
use rayon::prelude::*;

use crate::{
    PlayTest, Spot, Step,
    expecting::{self, Heard},
    keys, pointing,
};

/// The length of a frame, and of each of these, is in seconds.
const FRAME: f32 = 1.0 / 30.0;
/// How long a screen is given to come to rest after an input. One with a looping animation never does.
pub(crate) const REST: f32 = 1.0;
/// How long a step waits for its element, or for its expectation to come true.
const PATIENCE: f32 = 10.0;
const LONGEST_TYPING: f32 = 60.0;
const LONGEST_WAIT: f32 = 600.0;
/// Longer than the gap of a double click, and than a press that is long.
pub(crate) const PAUSE: f32 = 0.6;
/// The moves that a drag is made of.
const DRAG_MOVES: u8 = 8;

/// The step at which a test stopped.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// The step's index, or `None` if the test could not start.
    pub step: Option<usize>,
    /// What was so instead.
    pub cause: String,
}

impl Failure {
    /// As an error in the test's file.
    pub fn in_file(&self, path: &str, steps: &[Step]) -> FileError {
        let error = FileError::new(path, &self.cause);
        match self.step {
            Some(index) => error.at(format!("step {} ({})", index + 1, steps[index])),
            None => error.at("at the start"),
        }
    }
}

/// Each locale of a project on each of its displays.
pub fn cases(project: &Project) -> Vec<(String, Display)> {
    let on_each_display = |locale: &String| {
        Vec::from_iter(project.manifest.displays().into_iter().map(|display| (locale.clone(), display)))
    };
    project.manifest.locales.iter().flat_map(on_each_display).collect()
}

/// Runs a test in every case. Gives each way in which it failed, with the cases that failed so.
pub fn failures(project: &Project, test: &PlayTest) -> Vec<(Failure, Vec<(String, Display)>)> {
    let run = |case: (String, Display)| {
        Some((Player::new(project, test, &case.0, &case.1).run(&test.steps).err()?, case))
    };
    let mut found = Vec::<(Failure, Vec<_>)>::new();
    for (failure, case) in cases(project).into_par_iter().filter_map(run).collect::<Vec<_>>() {
        match found.iter_mut().find(|(known, _)| *known == failure) {
            Some((_, cases)) => cases.push(case),
            None => found.push((failure, vec![case])),
        }
    }
    found
}

/// One run of a test, in one locale and on one display.
pub struct Player {
    /// The UI, as the steps so far have left it.
    pub ui: Ui,
    /// Its scripts.
    pub scripts: Scripts,
    /// Every event that the game would have heard.
    pub events: Vec<Event>,
    /// What scripts have printed.
    pub printed: Vec<String>,
    size: [u32; 2],
    in_own_locale: bool,
    heard: Rc<RefCell<Heard>>,
    /// What has gone wrong outside a step's own checks, such as an error in a script.
    fault: Option<String>,
    last_press: Option<f64>,
}

impl Player {
    /// Opens the test's screen. If that fails, so does [`Self::run`].
    pub fn new(project: &Project, test: &PlayTest, locale: &str, display: &Display) -> Self {
        let heard = Rc::<RefCell<Heard>>::default();
        let calls = heard.clone();
        let mut scripts = Scripts::default();
        register_fallback(&mut scripts, move |name, arguments| {
            calls.borrow_mut().calls.push((name.to_owned(), arguments.to_vec()));
            Ok(Value::Null)
        });
        use_stand_ins(&mut scripts);
        fix_random_seed(&mut scripts);
        let mut ui = Ui::from_project(project.clone());
        ui.set_safe_area(display.margins());
        let own_locale = test.locale.as_deref().unwrap_or(project.manifest.default_locale());
        let fault = start(&mut ui, test, locale, own_locale).err();
        Self {
            ui,
            scripts,
            events: Vec::new(),
            printed: Vec::new(),
            size: display.size,
            in_own_locale: locale == own_locale,
            heard,
            fault,
            last_press: None,
        }
    }

    /// Carries out steps until one fails.
    pub fn run(&mut self, steps: &[Step]) -> Result<(), Failure> {
        self.frame(0.0);
        let is_brief_wait =
            |step: Option<&Step>| matches!(step, Some(Step::Wait(seconds)) if *seconds < REST);
        if !is_brief_wait(steps.first()) {
            self.rest();
        }
        self.take_fault().map_err(|cause| Failure { step: None, cause })?;
        for (index, step) in steps.iter().enumerate() {
            let outcome = self.carry_out(step);
            let rests = !matches!(step, Step::Expect(_))
                && !is_brief_wait(Some(step))
                && !is_brief_wait(steps.get(index + 1));
            if outcome.is_ok() && rests {
                self.rest();
            }
            // An error in a script is the likelier reason for whatever else went wrong.
            self.take_fault().and(outcome).map_err(|cause| Failure { step: Some(index), cause })?;
        }
        Ok(())
    }

    /// The game's functions that have been called since the last input, each with its arguments.
    pub fn calls(&self) -> Vec<(String, Vec<Value>)> {
        self.heard.borrow().calls.clone()
    }

    fn take_fault(&mut self) -> Result<(), String> {
        let of_action =
            || Some(self.ui.problems().into_iter().find(|problem| problem.rule == Rule::Action)?.to_string());
        self.fault.take().or_else(of_action).map_or(Ok(()), Err)
    }

    fn frame(&mut self, seconds: f32) {
        self.ui.advance(seconds);
        for event in self.scripts.update(&mut self.ui, self.size) {
            self.heard.borrow_mut().note(&event);
            self.events.push(event);
        }
        for message in self.scripts.take_messages() {
            match message {
                Message::Printed(_) => self.printed.push(message.to_string()),
                _ => _ = self.fault.get_or_insert(message.to_string()),
            }
        }
    }

    /// Runs frames while something holds, for at most some seconds.
    fn run_while(&mut self, seconds: f32, holds: impl Fn(&Self) -> bool) {
        let mut left = seconds;
        while left > 0.0 && self.fault.is_none() && holds(self) {
            self.frame(left.min(FRAME));
            left -= FRAME;
        }
    }

    fn wait(&mut self, seconds: f32) {
        self.run_while(seconds, |_| true);
    }

    /// Text that appears letter by letter takes another time in each locale, so it is waited for to its end.
    fn rest(&mut self) {
        self.run_while(REST, |player| player.ui.is_animating() || player.scripts.is_busy());
        self.run_while(LONGEST_TYPING, |player| is_typing(&player.ui));
    }

    /// Tries something in each frame until it succeeds, or until nothing can change any more.
    fn keep_trying<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        let deadline = self.ui.seconds() + f64::from(PATIENCE);
        // An attempt may scroll, which shows only in the next frame.
        if let Ok(done) = attempt(self) {
            return Ok(done);
        }
        loop {
            self.frame(FRAME);
            let outcome = attempt(self);
            let may_change = self.ui.is_animating() || self.scripts.is_busy();
            if outcome.is_ok() || !may_change || self.fault.is_some() || self.ui.seconds() >= deadline {
                return outcome;
            }
        }
    }

    fn input(&mut self, input: Input) {
        self.ui.input(input);
        self.frame(0.0);
    }

    fn carry_out(&mut self, step: &Step) -> Result<(), String> {
        if !matches!(step, Step::Expect(_) | Step::Wait(_)) {
            self.heard.take();
        }
        match step {
            Step::Click(spot) => self.click(spot, 1, 0.0)?,
            Step::DoubleClick(spot) => self.click(spot, 2, 0.0)?,
            Step::LongPress(spot) => self.click(spot, 1, PAUSE)?,
            Step::RightClick(spot) => {
                self.go_to(spot, true)?;
                self.input(Input::SecondaryDown);
                self.input(Input::SecondaryUp);
            }
            Step::Hover(spot) => _ = self.go_to(spot, false)?,
            Step::Drag { from, to } => self.drag(from, to)?,
            Step::Scroll { element, by } => {
                self.go_to(&Spot::on(element), false)?;
                self.input(Input::Wheel(by.map(|pixels| pixels * self.ui.scale())));
            }
            Step::Press(name) => {
                keys::inputs_for(&self.ui, name)?.into_iter().for_each(|input| self.input(input))
            }
            Step::Type(text) => {
                let no_field = || "no text field has the focus".to_owned();
                self.keep_trying(|player| keys::is_in_field(&player.ui).then_some(()).ok_or_else(no_field))?;
                self.input(Input::Text(text.clone()));
            }
            Step::Wait(seconds) if (0.0..=LONGEST_WAIT).contains(seconds) => self.wait(*seconds),
            Step::Wait(_) => return Err(format!("a wait is from 0 to {LONGEST_WAIT} seconds")),
            Step::Send { event, value } => self.scripts.send(event, value.clone()),
            Step::Set { path, value } => self.ui.set_data(path, value).map_err(|error| error.to_string())?,
            Step::Expect(wanted) => {
                expecting::validate(wanted)?;
                self.keep_trying(|Self { ui, heard, in_own_locale, .. }| {
                    expecting::check(ui, &heard.borrow(), wanted, *in_own_locale)
                })?;
            }
        }
        self.ui.input(Input::Modifiers(Modifiers::NONE));
        self.frame(0.0);
        Ok(())
    }

    /// Waits until a player could point at a spot, scrolling to it if need be, and gives its pixel.
    fn locate(&mut self, spot: &Spot, has_to_be_enabled: bool) -> Result<(ElementId, [f32; 2]), String> {
        self.keep_trying(|Self { ui, .. }| {
            let element = pointing::find(ui, &spot.element)?;
            let pixel = pointing::pixel_for(ui, element, spot);
            // A row that has only just been made has no place to scroll to yet.
            if pixel.is_err() && pointing::is_shown(ui, element) {
                ui.reveal(element);
            }
            let pixel = pixel?;
            match has_to_be_enabled && pointing::is_disabled(ui, element) {
                true => Err(format!("{} is disabled", spot.element)),
                false => Ok((element, pixel)),
            }
        })
    }

    /// Puts the mouse on a spot, unless a finger is to go there, and holds the spot's keys.
    fn go_to(&mut self, spot: &Spot, presses: bool) -> Result<(ElementId, [f32; 2]), String> {
        // Two clicks of a test are never one double click.
        if let Some(last) = self.last_press.filter(|_| presses) {
            self.wait(PAUSE - (self.ui.seconds() - last) as f32);
        }
        let (element, pixel) = self.locate(spot, presses)?;
        if let Some(keys) = &spot.holding {
            let spelled = format!("{keys}+");
            let (held, rest) = keys::split_modifiers(&spelled);
            if !rest.is_empty() {
                return Err(format!("{keys:?} cannot be held; shift, ctrl and alt can"));
            }
            self.ui.input(Input::Modifiers(held));
        }
        if !spot.touch {
            self.ui.input(Input::PointerMoved(pixel));
        }
        Ok((element, pixel))
    }

    fn press(&mut self, is_finger: bool, pixel: [f32; 2]) {
        self.last_press = Some(self.ui.seconds());
        self.input(if is_finger { Input::TouchDown(0, pixel) } else { Input::PointerDown });
    }

    fn release(&mut self, is_finger: bool) {
        self.input(if is_finger { Input::TouchUp(0) } else { Input::PointerUp });
    }

    fn click(&mut self, spot: &Spot, times: u8, seconds_held: f32) -> Result<(), String> {
        let (_, pixel) = self.go_to(spot, true)?;
        for _ in 0..times {
            self.press(spot.touch, pixel);
            self.wait(seconds_held);
            self.release(spot.touch);
        }
        Ok(())
    }

    fn drag(&mut self, from: &Spot, to: &Spot) -> Result<(), String> {
        let (element, start) = self.go_to(from, true)?;
        self.press(from.touch, start);
        // A finger that moves at once scrolls a list, and picks an item up only after a long press.
        let can_be_carried = |holder| self.ui.element(holder).is_ok_and(|own| own.drag.kind.is_some());
        if from.touch && to.at.is_none() && self.ui.lineage(element).any(can_be_carried) {
            self.wait(PAUSE);
        }
        let end = match to.at {
            // A drag along a slider may end outside it.
            Some(fractions) => {
                let target = pointing::find(&mut self.ui, &to.element)?;
                self.ui.placed(target).map_or(start, |placed| pointing::pixel_at(&placed, fractions))
            }
            None => self.locate(to, false)?.1,
        };
        for number in 1..=DRAG_MOVES {
            let share = f32::from(number) / f32::from(DRAG_MOVES);
            let pixel = [0, 1].map(|axis| start[axis] + share * (end[axis] - start[axis]));
            self.input(if from.touch { Input::TouchMoved(0, pixel) } else { Input::PointerMoved(pixel) });
        }
        self.release(from.touch);
        Ok(())
    }
}

fn start(ui: &mut Ui, test: &PlayTest, locale: &str, own_locale: &str) -> Result<(), String> {
    let locales = &ui.project().manifest.locales;
    // Its literal texts would otherwise be expected in no locale at all.
    if !locales.iter().any(|known| known == own_locale) {
        return Err(no_such("locale", own_locale, locales.iter().map(String::as_str)).to_string());
    }
    ui.reset_data(ui.project().preview_data(test.data.as_deref()).map_err(|error| error.cause)?);
    let ready = ui.set_locale(locale).and_then(|()| ui.set_theme(test.theme.as_deref()));
    ready.and_then(|()| ui.open(&test.screen)).map_err(|error| error.to_string())
}

pub(crate) fn is_typing(ui: &Ui) -> bool {
    ui.is_animating() && ui.elements().any(|placed| placed.shown && ui.is_typing(placed.id))
}
