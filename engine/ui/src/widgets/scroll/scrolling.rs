//! The offset of a list or a scroll area, and how input moves it.

use quoin_formats::Snap;

use super::bar;
use crate::{ElementId, Error, Key, Rect, ScrollPosition, Signal, Ui};

/// The time in which most of the way to a focused control, or to another page, is covered.
pub(super) const GLIDE_SECONDS: f32 = 0.05;
/// The same for the way to where it snaps.
const SNAP_SECONDS: f32 = 0.08;
/// The share of the view that a page moves by.
const PAGE: f32 = 0.85;

/// Lengths are `f64`, since a long list is millions of pixels high.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scrolling {
    pub offset: [f64; 2],
    target: [f64; 2],
    seconds: f32,
    /// The greatest offset.
    pub range: [f64; 2],
    /// The offset at which the children lie where layout has put them.
    pub base: [f64; 2],
    /// Where it was when a finger took it, for as long as that holds it.
    grabbed_at: Option<[f64; 2]>,
    /// How the stop that it should head for is yet to be chosen, and the one that it is heading for.
    wish: Option<Wish>,
    stop: Option<usize>,
    /// For pages: the present one, the element's value as it was last seen, and the length of the view then.
    page: usize,
    value: Option<f64>,
    view_length: f32,
}

#[derive(Clone, Copy)]
enum Wish {
    /// The stop that is nearest to the target. With pages, that is at most one from where a finger took it.
    Nearest(Option<[f64; 2]>),
    /// The first stop at or past the target, on the way from here.
    Onward([f64; 2]),
}

/// The offsets at which a scroller may come to rest along one axis, in order.
pub(crate) struct Stops<'a> {
    pub axis: usize,
    pub count: usize,
    pub at: &'a dyn Fn(usize) -> f64,
}

/// How many of the first `count` numbers pass a test that holds up to some point.
pub(crate) fn count_while(count: usize, passes: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        if passes(middle) { low = middle + 1 } else { high = middle }
    }
    low
}

/// Whether something around a scroller scrolls up and down.
fn lies_in_column(ui: &Ui, id: ElementId) -> bool {
    ui.lineage(id)
        .skip(1)
        .any(|holder| ui.scroll_position(holder).is_some_and(|position| position.range[1] > 0.0))
}

impl Scrolling {
    /// Whether it is at its end along an axis, or on its way there.
    pub(crate) fn is_at_end(&self, axis: usize) -> bool {
        self.target[axis] >= self.range[axis] - 1.0
    }

    /// Follows content that has moved by `displacement` and now has this range, so that what is in view stays still.
    /// It stays at its end instead along an axis where it `sticks`.
    pub(crate) fn refit(&mut self, displacement: [f64; 2], range: [f64; 2], sticks: [bool; 2]) {
        for axis in 0..2 {
            let left = self.target[axis] - self.offset[axis];
            let keeps_end = self.is_at_end(axis) && self.grabbed_at.is_none() && (sticks[axis] || left > 0.0);
            let keeps_start = self.target[axis] == 0.0 && left < 0.0;
            let range = if range[axis].is_finite() && range[axis] >= 0.5 { range[axis] } else { 0.0 };
            let mut offset = self.offset[axis] + displacement[axis];
            let target = match (keeps_end, keeps_start) {
                (true, _) => range,
                (_, true) => 0.0,
                _ => offset + left,
            };
            if keeps_end && sticks[axis] {
                offset = range - left;
            }
            (self.offset[axis], self.target[axis]) = (offset.clamp(0.0, range), target.clamp(0.0, range));
            self.range[axis] = range;
            self.grabbed_at.iter_mut().for_each(|start| start[axis] += displacement[axis]);
        }
    }

    /// Returns whether there was any way to go.
    fn head_for(&mut self, target: [f64; 2], seconds: f32) -> bool {
        let before = self.target;
        (self.target, self.seconds) = ([0, 1].map(|axis| target[axis].clamp(0.0, self.range[axis])), seconds);
        self.offset = if seconds > 0.0 { self.offset } else { self.target };
        self.target != before
    }

    /// Goes to an offset at once.
    pub(crate) fn jump_to(&mut self, offset: [f64; 2]) {
        self.head_for(offset, 0.0);
        (self.wish, self.stop) = (None, None);
    }

    /// Moves no further than it takes to bring a part of the content into a frame.
    pub(crate) fn reveal(&mut self, start: [f64; 2], size: [f32; 2], frame: Rect, seconds: f32) {
        let before = self.target;
        let target = [0, 1].map(|axis| {
            let latest = start[axis] - f64::from(frame.origin[axis]);
            self.target[axis].max(latest + f64::from(size[axis] - frame.size[axis])).min(latest)
        });
        if self.head_for(target, seconds) {
            self.wish = Some(Wish::Onward(before));
        }
    }

    /// Acts on a signal that moves it, and returns whether it took that.
    pub(crate) fn follow(&mut self, ui: &Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let (frame, widget) = (ui.inner_rect(id)?, &ui.element(id)?.widget);
        let main = usize::from(self.range[1] > 0.0);
        let along = |length: f32| if main == 1 { [0.0, length] } else { [length, 0.0] };
        let page = if widget.snap == Snap::Pages { 0.5 } else { PAGE } * frame.size[main];
        let (by, seconds) = match signal {
            Signal::Tick(seconds) => {
                let left = f64::from((-seconds / self.seconds.max(1e-3)).exp());
                let rest = [0, 1].map(|axis| (self.offset[axis] - self.target[axis]) * left);
                self.offset = [0, 1]
                    .map(|axis| self.target[axis] + if rest[axis].abs() < 0.25 { 0.0 } else { rest[axis] });
                return Ok(true);
            }
            // The focus has to start somewhere, and that must not take a log away from its end.
            Signal::Reveal(_) if widget.stick_to_end && !ui.shows_focus() && ui.caret().is_none() => {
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
            Signal::Grab(axis) if self.range[axis] > 0.0 => {
                self.grabbed_at.get_or_insert(self.offset);
                return Ok(true);
            }
            Signal::Release => {
                self.wish = Some(Wish::Nearest(self.grabbed_at.take()));
                return Ok(true);
            }
            // A wheel that could turn this sideways goes to the page around it, as a finger does.
            Signal::Scroll { by: [0.0, _], seconds }
                if seconds > 0.0 && main == 0 && lies_in_column(ui, id) =>
            {
                return Ok(false);
            }
            // A touchpad sends many small turns, which together turn one page.
            Signal::Scroll { seconds, .. }
                if seconds > 0.0
                    && self.grabbed_at.is_none()
                    && widget.snap == Snap::Pages
                    && (self.target[main] - self.offset[main]).abs() > f64::from(page) / 4.0 =>
            {
                return Ok(true);
            }
            Signal::Scroll { by: [x, y], seconds } => {
                let x = if ui.placed(id).is_some_and(|placed| placed.is_mirrored) { -x } else { x };
                // A plain wheel turns an area that only goes sideways. A finger does not.
                let is_wheel = seconds > 0.0 && seconds <= GLIDE_SECONDS;
                (if main == 0 && x == 0.0 && is_wheel { [y, 0.0] } else { [x, y] }, seconds)
            }
            Signal::Key(Key::PageUp, _) => (along(-page), GLIDE_SECONDS),
            Signal::Key(Key::PageDown, _) => (along(page), GLIDE_SECONDS),
            _ => return Ok(false),
        };
        if !by.iter().all(|by| by.is_finite()) {
            return Ok(false);
        }
        let from = if seconds > 0.0 { self.target } else { self.offset };
        let has_moved = self.head_for([0, 1].map(|axis| from[axis] + f64::from(by[axis])), seconds);
        if has_moved || seconds == 0.0 {
            self.stop = None;
            self.wish = (seconds > 0.0 && self.grabbed_at.is_none()).then_some(Wish::Onward(from));
        }
        Ok(has_moved)
    }

    /// Heads for a stop if it should. With pages it follows the element's value, and returns a new one for that.
    pub(crate) fn snap(&mut self, ui: &Ui, id: ElementId, stops: &Stops<'_>) -> Result<Option<usize>, Error> {
        let (element, axis) = (ui.element(id)?, stops.axis);
        let (wish, range, is_paged) =
            (self.wish.take(), self.range[axis], element.widget.snap == Snap::Pages);
        if element.widget.snap == Snap::None || range == 0.0 || self.grabbed_at.is_some() {
            return Ok(None);
        }
        // Its end is always a stop.
        let last = count_while(stops.count, |stop| (stops.at)(stop) < range - 0.5);
        let at = |stop: usize| if stop < last { (stops.at)(stop) } else { range };
        let at_or_after = |offset: f64| count_while(last, |stop| at(stop) < offset - 0.5);
        let at_or_before =
            |offset: f64| count_while(last + 1, |stop| at(stop) <= offset + 0.5).saturating_sub(1);
        let nearest = |offset: f64| {
            let [before, after] = [at_or_before(offset), at_or_after(offset)];
            if offset - at(before) <= at(after) - offset { before } else { after }
        };
        let target = self.target[axis];
        match wish {
            Some(Wish::Nearest(Some(start))) if is_paged => {
                let first = nearest(start[axis]);
                self.stop = Some(nearest(target).clamp(first.saturating_sub(1), first + 1));
            }
            Some(Wish::Onward(from)) if target > from[axis] => self.stop = Some(at_or_after(target)),
            Some(Wish::Onward(from)) if target < from[axis] => self.stop = Some(at_or_before(target)),
            Some(_) => self.stop = Some(nearest(target)),
            None => {}
        }
        let mut is_at_once = false;
        if is_paged {
            let (value, length) = (element.value.as_f64(), ui.inner_rect(id)?.size[axis]);
            is_at_once = std::mem::replace(&mut self.view_length, length) != length;
            if std::mem::replace(&mut self.value, value) != value
                && let Some(value) = value
            {
                self.page = (value.round() as usize).min(last);
                self.stop = Some(self.page);
            } else if is_at_once {
                self.page = self.page.min(last);
                self.stop = Some(self.page);
            }
        }
        if let Some(stop) = self.stop {
            let mut target = self.target;
            target[axis] = at(stop);
            // A fling keeps its pace on the way to a row.
            let seconds = if is_paged { SNAP_SECONDS } else { self.seconds.max(SNAP_SECONDS) };
            self.head_for(target, if is_at_once { 0.0 } else { seconds });
            self.stop.take_if(|_| self.offset == self.target);
        }
        let page = nearest(self.target[axis]);
        if !is_paged || std::mem::replace(&mut self.page, page) == page {
            return Ok(None);
        }
        self.value = Some(page as f64);
        Ok(Some(page))
    }

    /// Where it is, with its own lengths.
    pub(crate) fn position(&self) -> ScrollPosition {
        let mut position = ScrollPosition::default();
        (position.offset, position.range) = (self.offset, self.range);
        position.remaining = [0, 1].map(|axis| (self.target[axis] - self.offset[axis]) as f32);
        position
    }

    /// Shifts the children, and has the bars and the UI know a position.
    pub(crate) fn show(&self, ui: &mut Ui, id: ElementId, position: ScrollPosition) -> Result<(), Error> {
        if self.offset != self.target {
            ui.request_tick(id);
        }
        ui.shift_children(id, [0, 1].map(|axis| (self.offset[axis] - self.base[axis]) as f32))?;
        ui.report_scroll(id, position)?;
        (0..2).try_for_each(|axis| bar::show(ui, id, axis, position.offset[axis], position.range[axis]))
    }
}
