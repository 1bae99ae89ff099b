//! Scroll areas, and the scrolling that lists share with them.

use quoin_formats::{Element, Visibility, make};

use super::{basic::repeat, scroll_bar};
use crate::{ElementId, Error, Key, Painter, Rect, Role, Signal, Template, Ui, WidgetInfo};

/// The time in which most of the way to a focused control, or to another page, is covered.
pub(super) const GLIDE_SECONDS: f32 = 0.05;
/// The share of the view that a page moves by.
const PAGE: f32 = 0.85;

/// Lengths are `f64`, since a long list is millions of pixels high.
#[derive(Clone, Copy, Default)]
pub(super) struct Scrolling {
    pub offset: [f64; 2],
    target: [f64; 2],
    seconds: f32,
    /// The greatest offset.
    pub range: [f64; 2],
    /// The offset at which the children lie where layout has put them.
    pub base: [f64; 2],
}

impl Scrolling {
    pub(super) fn set_range(&mut self, range: [f64; 2]) {
        self.range = range.map(|range| if range.is_finite() && range >= 0.5 { range } else { 0.0 });
        for axis in 0..2 {
            self.target[axis] = self.target[axis].clamp(0.0, self.range[axis]);
            self.offset[axis] = self.offset[axis].clamp(0.0, self.range[axis]);
        }
    }

    /// Returns whether there was any way to go.
    fn head_for(&mut self, target: [f64; 2], seconds: f32) -> bool {
        let before = self.target;
        (self.target, self.seconds) = ([0, 1].map(|axis| target[axis].clamp(0.0, self.range[axis])), seconds);
        self.offset = if seconds > 0.0 { self.offset } else { self.target };
        self.target != before
    }

    /// Moves no further than it takes to bring a part of the content into a frame.
    pub(super) fn reveal(&mut self, start: [f64; 2], size: [f32; 2], frame: Rect, seconds: f32) {
        let target = [0, 1].map(|axis| {
            let latest = start[axis] - f64::from(frame.origin[axis]);
            self.target[axis].max(latest + f64::from(size[axis] - frame.size[axis])).min(latest)
        });
        self.head_for(target, seconds);
    }

    /// Acts on a signal that moves it, and returns whether it did.
    pub(super) fn follow(&mut self, ui: &Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let frame = ui.inner_rect(id)?;
        let main = usize::from(self.range[1] > 0.0);
        let along = |length: f32| if main == 1 { [0.0, length] } else { [length, 0.0] };
        let (by, seconds) = match signal {
            Signal::Tick(seconds) => {
                let left = f64::from((-seconds / self.seconds.max(1e-3)).exp());
                let rest = [0, 1].map(|axis| (self.offset[axis] - self.target[axis]) * left);
                self.offset = [0, 1]
                    .map(|axis| self.target[axis] + if rest[axis].abs() < 0.25 { 0.0 } else { rest[axis] });
                return Ok(true);
            }
            Signal::Reveal(rect) => {
                self.reveal(
                    [0, 1].map(|axis| self.base[axis] + f64::from(rect.origin[axis])),
                    rect.size,
                    frame,
                    GLIDE_SECONDS,
                );
                return Ok(true);
            }
            Signal::Scroll { by: [x, y], seconds } => {
                let x = if ui.placed(id).is_some_and(|placed| placed.is_mirrored) { -x } else { x };
                // A plain wheel turns an area that only goes sideways. A finger does not.
                (if main == 0 && x == 0.0 && seconds > 0.0 { [y, 0.0] } else { [x, y] }, seconds)
            }
            Signal::Key(Key::PageUp, _) => (along(-frame.size[main] * PAGE), GLIDE_SECONDS),
            Signal::Key(Key::PageDown, _) => (along(frame.size[main] * PAGE), GLIDE_SECONDS),
            _ => return Ok(false),
        };
        let from = if seconds > 0.0 { self.target } else { self.offset };
        Ok(by.iter().all(|by| by.is_finite())
            && self.head_for([0, 1].map(|axis| from[axis] + f64::from(by[axis])), seconds))
    }

    /// Shifts the children, and moves the bars.
    pub(super) fn show(&self, ui: &mut Ui, id: ElementId) -> Result<(), Error> {
        if self.offset != self.target {
            ui.request_tick(id);
        }
        ui.shift_children(id, [0, 1].map(|axis| (self.offset[axis] - self.base[axis]) as f32))?;
        (0..2).try_for_each(|axis| scroll_bar::show(ui, id, axis, self.offset[axis], self.range[axis]))
    }
}

/// What every scroller does when it appears.
pub(super) fn prepare(ui: &mut Ui, id: ElementId) -> Result<(), Error> {
    ui.follow_layout(id);
    if ui.element(id)?.clip { Ok(()) } else { ui.edit(id, |element| element.clip = true) }
}

/// Scrolls along each axis on which its children reach past it. It may have a style of the kit.
pub(super) struct Area(pub Option<&'static str>);

impl Area {
    fn range(ui: &Ui, id: ElementId) -> Result<[f64; 2], Error> {
        let (frame, mut range) = (ui.inner_rect(id)?, [0.0_f32; 2]);
        for child in ui.children(id) {
            let (element, rect) = (ui.element(child)?, ui.local_rect(child)?);
            if element.kind() != "scroll_bar" && element.visibility != Visibility::Collapsed {
                range = [0, 1].map(|axis| range[axis].max(rect.end(axis) - frame.end(axis)));
            }
        }
        Ok(range.map(f64::from))
    }

    fn respond(ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let mut scrolling: Scrolling = *ui.memory(id)?;
        let is_taken = match signal {
            Signal::Changed => return prepare(ui, id).and_then(|()| repeat(ui, id)).map(|()| true),
            Signal::LaidOut => {
                scrolling.set_range(Self::range(ui, id)?);
                true
            }
            _ => scrolling.follow(ui, id, signal)?,
        };
        *ui.memory(id)? = scrolling;
        scrolling.show(ui, id)?;
        if signal == Signal::LaidOut {
            scroll_bar::offer_focus(ui, id)?;
        }
        Ok(is_taken)
    }
}

impl Painter for Area {
    fn info(&self) -> &WidgetInfo {
        const TEMPLATES: &[Template] = &[Template::new("Scroll area", include_str!("templates/scroll.json"))];
        static INFO: WidgetInfo =
            make!(WidgetInfo { templates: TEMPLATES, ..WidgetInfo::titled("Scroll area") });
        // One with a style of its own is the menu of a dropdown.
        if self.0.is_none() { &INFO } else { &WidgetInfo::PLAIN }
    }

    fn role(&self) -> Role {
        Role::Scroller
    }

    fn style(&self, _: &Element) -> Option<&str> {
        self.0
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        Self::respond(ui, id, signal).unwrap_or(false)
    }
}
