//! The bar that a scroller makes for each axis along which it can move.

use quoin_formats::{Edge, Element, Length, make};

use super::{
    super::{made, tie},
    scrolling::GLIDE_SECONDS,
};
use crate::{Canvas, ElementId, Error, Painter, Rect, Role, Signal, Ui, WidgetInfo};

const WIDTH: f32 = 11.0;
const LEAST_THUMB: f32 = 32.0;
/// Pixels that one press of a direction scrolls.
const STRIDE: f32 = 60.0;

#[derive(Clone, Copy, Default, PartialEq)]
struct Bar {
    axis: usize,
    offset: f64,
    range: f64,
    /// Where on the thumb it is held.
    grip: f32,
}

impl Bar {
    /// The thumb's start and length, on a bar as long as the view.
    fn thumb(&self, length: f32) -> [f32; 2] {
        let own = (length * length / (length + self.range as f32)).max(LEAST_THUMB).min(length);
        [(length - own) * (self.offset / self.range.max(1.0)) as f32, own]
    }
}

fn id_of(ui: &Ui, scroller: ElementId, axis: usize) -> Result<String, Error> {
    Ok(format!("{}/@bar_{}", ui.element(scroller)?.id, ["x", "y"][axis]))
}

fn find(ui: &Ui, scroller: ElementId, axis: usize) -> Option<ElementId> {
    ui.referred(scroller, &id_of(ui, scroller, axis).ok()?).filter(|bar| ui.parent(*bar) == Some(scroller))
}

/// Makes, moves or removes a scroller's bar.
pub(super) fn show(
    ui: &mut Ui,
    scroller: ElementId,
    axis: usize,
    offset: f64,
    range: f64,
) -> Result<(), Error> {
    let id = match find(ui, scroller, axis) {
        bar if range == 0.0 => return bar.map_or(Ok(()), |bar| ui.remove(bar)),
        Some(bar) => bar,
        None => {
            let mut bar = made("scroll_bar", id_of(ui, scroller, axis)?);
            tie(&mut bar.layout, &[Edge::Right, Edge::Bottom, [Edge::Left, Edge::Top][axis]]);
            (bar.layout.width, bar.layout.height, bar.focus.skip) =
                (Length::Pixels(WIDTH), Length::Pixels(WIDTH), true);
            bar.access.hidden = true;
            let bar = ui.add(scroller, bar)?;
            ui.pin(bar).map(|()| bar)?
        }
    };
    let bar: &mut Bar = ui.memory(id)?;
    let new = Bar { axis, offset, range, ..*bar };
    if std::mem::replace(bar, new) != new {
        ui.repaint(id);
    }
    Ok(())
}

/// A scroller that holds no control can be read with a gamepad only if its bar takes the focus.
pub(crate) fn offer_focus(ui: &mut Ui, scroller: ElementId) -> Result<(), Error> {
    let bars = [0, 1].map(|axis| find(ui, scroller, axis));
    let is_control =
        |id: ElementId| !bars.contains(&Some(id)) && matches!(ui.role_of(id), Role::Control | Role::Field);
    let skip = bars != [None; 2] && ui.descendants(scroller).any(is_control);
    for bar in bars.into_iter().flatten() {
        if ui.element(bar)?.focus.skip != skip {
            ui.edit(bar, |bar| bar.focus.skip = skip)?;
        }
    }
    Ok(())
}

/// Its areas are `track` and `thumb`.
pub(crate) struct ScrollBar;

impl ScrollBar {
    fn respond(ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let (mut bar, scroller): (Bar, _) = (*ui.memory(id)?, ui.parent(id).ok_or(Error::Gone)?);
        let is_reversed = bar.axis == 0 && ui.placed(id).is_some_and(|placed| placed.is_mirrored);
        let length = ui.local_rect(id)?.size[bar.axis];
        let [start, own] = bar.thumb(length);
        match signal {
            Signal::Press { at, .. } | Signal::Drag(at) => {
                let at = if is_reversed { length - at[0] } else { at[bar.axis] };
                if matches!(signal, Signal::Press { .. }) {
                    bar.grip = if (start..start + own).contains(&at) { at - start } else { own / 2.0 };
                    *ui.memory(id)? = bar;
                }
                let share = f64::from((at - bar.grip) / (length - own).max(1.0));
                let mut offset = ui.scroll_position(scroller).unwrap_or_default().offset;
                offset[bar.axis] = if share >= 1.0 { f64::INFINITY } else { share * bar.range };
                ui.signal(scroller, Signal::ScrollTo(offset));
                Ok(true)
            }
            Signal::Step(direction) if direction.axis() == bar.axis => {
                let mut by = [0.0; 2];
                by[bar.axis] = STRIDE * direction.sign();
                Ok(ui.signal(scroller, Signal::Scroll { by, seconds: GLIDE_SECONDS }))
            }
            Signal::Release => Ok(ui.signal(scroller, signal)),
            other => Ok(other == Signal::Activate),
        }
    }
}

impl Painter for ScrollBar {
    fn info(&self) -> &WidgetInfo {
        static INFO: WidgetInfo = make!(WidgetInfo { drags_along: |_| [true; 2], ..WidgetInfo::PLAIN });
        &INFO
    }

    fn role(&self) -> Role {
        Role::Control
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some("@scroll_bar")
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let (bar, track) = (canvas.memory::<Bar>().copied().unwrap_or_default(), canvas.bounds());
        let ([start, own], [width, height]) = (bar.thumb(track.size[bar.axis]), track.size);
        let thumb = match bar.axis {
            0 => Rect::new(if canvas.is_mirrored() { width - start - own } else { start }, 0.0, own, height),
            _ => Rect::new(0.0, start, width, own),
        };
        canvas.draw_look_in(&[("track", track), ("thumb", thumb)]);
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        Self::respond(ui, id, signal).unwrap_or(false)
    }
}
