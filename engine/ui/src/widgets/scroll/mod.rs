//! Scroll areas, and the scrolling that lists share with them.

mod anchoring;
mod bar;
mod scrolling;

use quoin_formats::{AccessRole, Element, Flow, Length, Snap, Visibility, make};

pub(super) use self::{
    anchoring::{Moved, View, displacement},
    bar::{ScrollBar, offer_focus},
    scrolling::{Scrolling, Stops, count_while},
};
use super::with_memory;
use crate::{ElementId, Error, Painter, Rect, Role, Setting, Signal, Template, Ui, WidgetInfo};

/// The rows in view that are remembered, to find the view's place again.
const MOST_SEEN: usize = 128;

pub(super) const SETTINGS: &[Setting] = &[
    Setting::new("bind.items").or("A list in the data"),
    Setting::new("widget.key").or("id"),
    Setting::new("widget.row_kind").or("The first child for all"),
    Setting::new("widget.stick_to_end"),
    Setting::new("widget.snap"),
];

/// What every scroller does when it appears.
pub(super) fn prepare(ui: &mut Ui, id: ElementId) -> Result<(), Error> {
    ui.follow_layout(id);
    if ui.element(id)?.clip { Ok(()) } else { ui.edit(id, |element| element.clip = true) }
}

/// Makes a page that a scroller has come to its value, as the player's doing. Returns whether it took the signal.
pub(super) fn report_page(ui: &mut Ui, id: ElementId, outcome: Result<(bool, Option<usize>), Error>) -> bool {
    let Ok((is_taken, page)) = outcome else { return false };
    if let Some(page) = page {
        _ = ui.change_value(id, page.into());
    }
    is_taken
}

#[derive(Default)]
struct State {
    scrolling: Scrolling,
    /// The rows in view, each with where it started along the content.
    seen: Vec<(ElementId, f64)>,
    is_laid_out: bool,
    /// An offset or an item that was asked for before there was any content to scroll.
    wanted: Option<Signal<'static>>,
}

/// The children that take room in a scroller, each with its rectangle.
fn content(ui: &Ui, parent: ElementId) -> impl Iterator<Item = (ElementId, &Element, Rect)> {
    ui.children(parent).filter_map(|child| {
        let element = ui.element(child).ok()?;
        let takes_room = element.visibility != Visibility::Collapsed || ui.is_leaving(child);
        (element.kind() != "scroll_bar" && takes_room).then_some((child, element, ui.local_rect(child).ok()?))
    })
}

fn shifted(rect: Rect, by: [f32; 2]) -> Rect {
    Rect { origin: [0, 1].map(|axis| rect.origin[axis] + by[axis]), ..rect }
}

/// Widens the least and the greatest corner to hold a parent's children, whose space starts at `corner`.
fn add_extent(ui: &Ui, parent: ElementId, corner: [f32; 2], extent: &mut [[f32; 2]; 2]) {
    for (child, element, rect) in content(ui, parent) {
        let (layout, rect) = (&element.layout, shifted(rect, corner));
        let margins = [layout.margin.0[1], layout.margin.0[2]];
        for axis in 0..2 {
            // A badge may hang over the edge.
            if !layout.is_anchored() {
                extent[0][axis] = extent[0][axis].min(rect.origin[axis]);
            }
            extent[1][axis] = extent[1][axis].max(rect.end(axis) + margins[axis].max(0.0));
        }
        // A box that takes its size from the area does not grow with what it arranges.
        let is_sized_from_outside = [layout.width, layout.height]
            .iter()
            .any(|length| matches!(length, Length::Fill | Length::Percent(_)));
        if is_sized_from_outside
            && layout.flow != Flow::Free
            && !element.clip
            && ui.pattern_of(child).is_none()
        {
            add_extent(ui, child, rect.origin, extent);
        }
    }
}

/// Lists the rows that reach into a rectangle of a parent's space, however deep they lie in plain boxes.
fn add_rows_in(ui: &Ui, parent: ElementId, view: Rect, rows: &mut Vec<ElementId>) {
    for (child, _, rect) in content(ui, parent) {
        let is_seen = rect.within(view).is_some_and(|part| part.size[0].min(part.size[1]) > 0.0);
        if !is_seen || rows.len() == MOST_SEEN {
            continue;
        }
        if ui.pattern_of(child).is_some() {
            rows.push(child);
        } else if ui.role_of(child) != Role::Scroller {
            add_rows_in(ui, child, shifted(view, rect.origin.map(|along| -along)), rows);
        }
    }
}

impl State {
    fn axis(&self, element: &Element) -> usize {
        let is_row = element.layout.flow == Flow::Row && !element.layout.wrap;
        usize::from(!is_row && (self.scrolling.range[1] > 0.0 || self.scrolling.range[0] == 0.0))
    }

    /// Where an element inside the area starts along its content.
    fn start_of(&self, ui: &Ui, id: ElementId, inner: ElementId, axis: usize) -> Result<f64, Error> {
        ui.element(inner)?;
        let between = ui.lineage(inner).take_while(|holder| *holder != id);
        let origin: f32 =
            between.filter_map(|holder| ui.local_rect(holder).ok()).map(|rect| rect.origin[axis]).sum();
        Ok(f64::from(origin - ui.inner_rect(id)?.origin[axis]) + self.scrolling.base[axis])
    }

    /// Content that is centred or lies at the end reaches out before the start, and that part can be scrolled to as well.
    fn refit(&mut self, ui: &Ui, id: ElementId) -> Result<(), Error> {
        let (frame, element) = (ui.inner_rect(id)?, ui.element(id)?);
        let mut extent = [[f32::MAX; 2], [frame.end(0), frame.end(1)]];
        add_extent(ui, id, [0.0; 2], &mut extent);
        // Children at their own x and y start from the edge, and not from the padding.
        let first = if element.layout.flow == Flow::Free { [0.0; 2] } else { frame.origin };
        let base = [0, 1]
            .map(|axis| f64::from(first[axis] - extent[0][axis]))
            .map(|before| if before >= 0.5 { before } else { 0.0 });
        let range = [0, 1].map(|axis| base[axis] + f64::from(extent[1][axis] - frame.end(axis)));
        let old_base = std::mem::replace(&mut self.scrolling.base, base);

        let (axis, sticks) = (self.axis(element), element.widget.stick_to_end);
        let mut by = [0, 1].map(|axis| base[axis] - old_base[axis]);
        let moved = |&(row, before): &(ElementId, f64)| {
            let (after, size) =
                (self.start_of(ui, id, row, axis).ok()?, ui.local_rect(row).ok()?.size[axis].into());
            (!ui.is_leaving(row)).then_some(Moved { row, before, after, size })
        };
        let rows: Vec<_> = self.seen.iter().filter_map(moved).collect();
        let offset = self.scrolling.offset[axis];
        let view = View {
            offset,
            length: frame.size[axis].into(),
            is_at_start: offset == old_base[axis] && !sticks,
            otherwise: by[axis],
        };
        by[axis] = displacement(ui, &rows, &view);
        self.scrolling.refit(by, range, [0, 1].map(|other| sticks && other == axis));
        Ok(())
    }

    /// Returns whether it took the signal, and any page that it has come to.
    fn respond(
        &mut self,
        ui: &mut Ui,
        id: ElementId,
        signal: Signal<'_>,
    ) -> Result<(bool, Option<usize>), Error> {
        let mut is_taken = true;
        match signal {
            Signal::Changed => {
                prepare(ui, id)?;
                ui.make_all_rows(id)?;
            }
            // One that is collapsed has no size, and keeps its place for when it has again.
            Signal::LaidOut if ui.local_rect(id)?.size == [0.0; 2] && self.is_laid_out => {
                return Ok((true, None));
            }
            Signal::LaidOut => {
                self.refit(ui, id)?;
                self.is_laid_out = ui.local_rect(id)?.size != [0.0; 2];
                if let Some(wanted) = self.wanted.take_if(|_| self.is_laid_out) {
                    self.go_to(ui, id, wanted)?;
                }
            }
            Signal::ScrollTo(offset) => self.go_to(ui, id, Signal::ScrollTo(offset))?,
            Signal::ShowItem(index) => self.go_to(ui, id, Signal::ShowItem(index))?,
            Signal::Shown(_) => return Ok((false, None)),
            _ => is_taken = self.scrolling.follow(ui, id, signal)?,
        }
        let page = self.snap(ui, id)?;
        // New rows have no place until layout has run.
        if signal != Signal::Changed {
            self.note_rows_in_view(ui, id)?;
        }
        let mut position = self.scrolling.position();
        position.first_item = self.seen.first().and_then(|(row, _)| ui.item(*row));
        self.scrolling.show(ui, id, position)?;
        if signal == Signal::LaidOut {
            offer_focus(ui, id)?;
        }
        Ok((is_taken, page))
    }

    fn go_to(&mut self, ui: &mut Ui, id: ElementId, wanted: Signal<'static>) -> Result<(), Error> {
        match wanted {
            _ if !self.is_laid_out || ui.local_rect(id)?.size == [0.0; 2] => self.wanted = Some(wanted),
            Signal::ScrollTo(offset) => self.scrolling.jump_to(offset),
            Signal::ShowItem(index) => {
                if let Some((_, row)) = ui.rows(id).nth(index) {
                    let rect = ui.local_rect(row)?;
                    let start = [0, 1].map(|axis| self.scrolling.base[axis] + f64::from(rect.origin[axis]));
                    self.scrolling.reveal(start, rect.size, ui.inner_rect(id)?, 0.0);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn snap(&mut self, ui: &Ui, id: ElementId) -> Result<Option<usize>, Error> {
        let (element, frame) = (ui.element(id)?, ui.inner_rect(id)?);
        let (axis, mut starts) = (self.axis(element), Vec::new());
        let page = f64::from(frame.size[axis] + element.layout.gap).max(1.0);
        if element.widget.snap == Snap::Rows {
            let base = self.scrolling.base[axis];
            starts.extend(
                content(ui, id).map(|(.., rect)| base + f64::from(rect.origin[axis] - frame.origin[axis])),
            );
            starts.push(0.0);
            starts.sort_by(f64::total_cmp);
            starts.retain(|start| *start >= 0.0);
        }
        let count =
            if starts.is_empty() { (self.scrolling.range[axis] / page) as usize + 1 } else { starts.len() };
        let at = |stop: usize| starts.get(stop).copied().unwrap_or(stop as f64 * page);
        self.scrolling.snap(ui, id, &Stops { axis, count, at: &at })
    }

    fn note_rows_in_view(&mut self, ui: &Ui, id: ElementId) -> Result<(), Error> {
        let (Scrolling { offset, base, .. }, axis) = (self.scrolling, self.axis(ui.element(id)?));
        let mut rows = Vec::new();
        add_rows_in(
            ui,
            id,
            shifted(ui.inner_rect(id)?, [0, 1].map(|axis| (offset[axis] - base[axis]) as f32)),
            &mut rows,
        );
        self.seen =
            rows.into_iter().filter_map(|row| Some((row, self.start_of(ui, id, row, axis).ok()?))).collect();
        Ok(())
    }
}

/// Scrolls along each axis on which its children reach past it. It may have a style of the kit.
pub(super) struct Area(pub Option<&'static str>);

impl Painter for Area {
    fn info(&self) -> &WidgetInfo {
        const TEMPLATES: &[Template] =
            &[Template::new("Scroll area", include_str!("../templates/scroll.json"))];
        static AREA: WidgetInfo = make!(WidgetInfo {
            settings: SETTINGS,
            templates: TEMPLATES,
            ..WidgetInfo::titled("Scroll area")
        });
        static MENU: WidgetInfo =
            make!(WidgetInfo { access_role: Some(AccessRole::Menu), ..WidgetInfo::PLAIN });
        // One with a style of its own is the menu of a dropdown.
        if self.0.is_none() { &AREA } else { &MENU }
    }

    fn role(&self) -> Role {
        Role::Scroller
    }

    fn style(&self, _: &Element) -> Option<&str> {
        self.0
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        let outcome = with_memory(ui, id, |state: &mut State, ui| state.respond(ui, id, signal));
        report_page(ui, id, outcome)
    }
}
