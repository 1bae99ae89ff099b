//! Auto layout becomes rows, columns and grids.
//!
//! Figma stores where it put each layer. Where a rule of Figma's has no twin here, a margin or a fixed size makes up the
//! difference from that.

use glam::Vec2;
use serde_json::Value as Json;

use super::{Converter, document::Guid, kiwi::Value, layer::Layer, placement::SIZES};
use crate::design::{Node, offset, pixels, sides};

/// Pixels by which a stored size may differ from what a rule gives.
const SLACK: f32 = 0.5;

/// Whether its parent's auto layout places a layer.
pub fn flows(layer: &Layer<'_>) -> bool {
    layer.text("stackPositioning") != "ABSOLUTE"
}

/// Whether a layer fills its parent across, and down.
pub fn fills(parent: &Layer<'_>, layer: &Layer<'_>) -> [bool; 2] {
    let [along, across] =
        [layer.number("stackChildPrimaryGrow") > 0.0, layer.text("stackChildAlignSelf") == "STRETCH"];
    if parent.stack_mode() == Some("VERTICAL") { [across, along] } else { [along, across] }
}

/// The size of the upright box around a layer, which is the room that auto layout gives it.
fn room(layer: &Layer<'_>) -> Vec2 {
    let [least, most] = layer.bounds();
    most - least
}

/// A frame with auto layout.
struct Stack<'a, 'b> {
    frame: &'b Layer<'a>,
    /// The axis of its flow, and the other.
    main: usize,
    cross: usize,
    /// Before its layers, and after them.
    padding: [Vec2; 2],
    gap: f32,
    /// Its layers that take room, each with the index of its node.
    items: Vec<(usize, &'b Layer<'a>)>,
}

/// For each node, the room to keep before it and after it.
type Margins = Vec<[Vec2; 2]>;

impl<'a> Converter<'a> {
    /// Makes a frame's node lay out the nodes of its layers. Returns false for a grid that has no twin here.
    pub(super) fn stack(&mut self, node: &mut Node, frame: &Layer<'a>, children: &mut [Node]) -> bool {
        let main = usize::from(frame.stack_mode() == Some("VERTICAL"));
        let items = frame
            .children
            .iter()
            .enumerate()
            .filter(|(_, layer)| flows(layer) && layer.is_visible())
            .collect();
        let (padding, spelled_padding) = self.padding(frame);
        let (gap, spelled_gap) = self.length(frame, "stackSpacing", "STACK_SPACING");
        let stack = Stack { frame, main, cross: 1 - main, padding, gap, items };
        let mut margins: Margins =
            frame.children.iter().map(|layer| [(room(layer) - layer.size) / 2.0; 2]).collect();

        if frame.stack_mode() == Some("GRID") {
            if !stack.grid(node, children, &mut margins) {
                return false;
            }
        } else {
            node.set("layout.flow", ["row", "column"][main]);
            if stack.justify(node, &mut margins) {
                node.set_unless_zero("layout.gap", spelled_gap);
            }
            if frame.text("stackWrap") == "WRAP" {
                node.set("layout.wrap", true);
                if frame.get("stackCounterSpacing").number().is_some() {
                    node.set(
                        "layout.line_gap",
                        self.length(frame, "stackCounterSpacing", "STACK_COUNTER_SPACING").1,
                    );
                }
            }
            stack.align(node, children, &mut margins);
            stack.hug(node, &margins);
            if frame.is_on("stackReverseZIndex") && gap < 0.0 {
                self.lose(frame, "its first layer is no longer on top of those that overlap it");
            }
        }
        node.set_unless_zero("layout.padding", spelled_padding);
        for ((layer, child), [before, after]) in
            frame.children.iter().zip(children).zip(margins).filter(|((layer, _), _)| flows(layer))
        {
            let is_turned = !room(layer).abs_diff_eq(layer.size, SLACK);
            for axis in (0..2).filter(|axis| fills(frame, layer)[*axis] && !is_turned) {
                child.set(SIZES[axis], "fill");
            }
            child.set_unless_zero("layout.margin", sides([before.y, after.x, after.y, before.x].map(offset)));
        }
        true
    }

    fn padding(&self, frame: &Layer<'a>) -> ([Vec2; 2], Json) {
        let fields = [
            ("stackVerticalPadding", "STACK_PADDING_TOP"),
            ("stackPaddingRight", "STACK_PADDING_RIGHT"),
            ("stackPaddingBottom", "STACK_PADDING_BOTTOM"),
            ("stackHorizontalPadding", "STACK_PADDING_LEFT"),
        ];
        let mut padding = fields.map(|(field, bound)| self.length(frame, field, bound));
        if frame.is_on("bordersTakeSpace") && !frame.strokes().is_empty() {
            for ((length, spelled), stroke) in padding.iter_mut().zip(frame.stroke_widths()) {
                *length += stroke * (1.0 - frame.stroke_outside());
                *spelled = pixels(*length);
            }
        }
        let [top, right, bottom, left] = padding.each_ref().map(|(length, _)| *length);
        ([Vec2::new(left, top), Vec2::new(right, bottom)], sides(padding.map(|(_, spelled)| spelled)))
    }
}

impl Stack<'_, '_> {
    fn inner(&self) -> Vec2 {
        self.frame.size - self.padding[0] - self.padding[1]
    }

    /// Returns whether the gap is to be set.
    fn justify(&self, node: &mut Node, margins: &mut Margins) -> bool {
        let justify = match self.frame.text("stackPrimaryAlignItems") {
            "CENTER" => "center",
            "MAX" => "end",
            "SPACE_EVENLY" | "SPACE_BETWEEN" => "space_between",
            _ => "",
        };
        let content: f32 = self.items.iter().map(|(_, layer)| room(layer)[self.main]).sum();
        let spare = self.inner()[self.main] - content;
        let is_spread = justify == "space_between";
        let is_centred = |layer: &Layer<'_>| (layer.bounds()[0] - self.padding[0])[self.main].abs() > SLACK;
        match self.items[..] {
            [(_, only)] if is_spread && is_centred(only) => node.set("layout.justify", "center"),
            _ if justify.is_empty() => {}
            _ => node.set("layout.justify", justify),
        }
        let is_wrapped = self.frame.text("stackWrap") == "WRAP";
        let gap = if is_spread {
            if is_wrapped { 0.0 } else { spare / (self.items.len() as f32 - 1.0).max(1.0) }
        } else {
            self.gap
        };
        if gap < 0.0 {
            self.items.iter().skip(1).for_each(|(index, _)| margins[*index][0][self.main] += gap);
        }
        !is_spread && gap > 0.0
    }

    /// A layer that lies elsewhere than its alignment says, as on a shared baseline, is held there by a margin.
    fn align(&self, node: &mut Node, children: &mut [Node], margins: &mut Margins) {
        let share = match self.frame.text("stackCounterAlignItems") {
            "CENTER" => 0.5,
            "MAX" => 1.0,
            _ => 0.0,
        };
        if share > 0.0 {
            node.set("layout.align", if share < 1.0 { "center" } else { "end" });
        }
        if self.frame.text("stackWrap") == "WRAP" {
            return;
        }
        for &(index, layer) in &self.items {
            let place = (layer.bounds()[0] - self.padding[0])[self.cross];
            let spare = (self.inner() - room(layer))[self.cross];
            if fills(self.frame, layer)[self.cross] || (place - share * spare).abs() <= SLACK {
                continue;
            }
            let fitting = [("center", 0.5), ("end", 1.0)]
                .into_iter()
                .find(|(_, share)| (place - share * spare).abs() <= SLACK);
            children[index].set("layout.align_self", fitting.map_or("start", |(name, _)| name));
            if fitting.is_none() {
                margins[index][0][self.cross] += place;
            }
        }
    }

    /// Takes away the frame's fixed size where it hugs, and its content comes to that size.
    fn hug(&self, node: &mut Node, margins: &Margins) {
        let taken =
            |&(index, layer): &(usize, &Layer<'_>)| layer.size + margins[index][0] + margins[index][1];
        let is_wrapped = self.frame.text("stackWrap") == "WRAP";
        for (axis, length) in SIZES.into_iter().enumerate() {
            let (filling, others): (Vec<_>, Vec<_>) =
                self.items.iter().copied().partition(|(_, layer)| fills(self.frame, layer)[axis]);
            let sizes = others.iter().map(|item| taken(item)[axis]);
            let (hugs, content) = if axis == self.main {
                let gap = node.fields.get("layout.gap").map_or(0.0, |_| self.gap);
                let gaps = gap * others.len().saturating_sub(1) as f32;
                (
                    self.frame.text("stackPrimarySizing") != "FIXED" && filling.is_empty(),
                    sizes.sum::<f32>() + gaps,
                )
            } else {
                // Text that fills would ask for the width of its longest paragraph.
                let asks_more = axis == 0
                    && filling.iter().any(|(_, layer)| layer.kind == "TEXT" || !layer.children.is_empty());
                let content = if is_wrapped { self.inner()[axis] } else { sizes.fold(0.0, f32::max) };
                (self.frame.text("stackCounterSizing").starts_with("RESIZE_TO_FIT") && !asks_more, content)
            };
            let bound = |field: &str| {
                self.frame.get(field).get("value").fields().nth(axis).and_then(|(_, bound)| bound.number())
            };
            let [least, most] = ["minSize", "maxSize"].map(|field| bound(field).filter(|bound| *bound > 0.0));
            let size = (content + (self.padding[0] + self.padding[1])[axis])
                .min(most.unwrap_or(f32::MAX))
                .max(least.unwrap_or(0.0));
            if hugs && (size - self.frame.size[axis]).abs() <= SLACK {
                node.fields.remove(length);
            }
        }
    }

    /// A grid here fills its cells in order, and each row is as high as its layers. So a margin holds each layer where
    /// it was in its row.
    fn grid(&self, node: &mut Node, children: &mut [Node], margins: &mut Margins) -> bool {
        let [columns, rows] = [("gridColumns", "gridColumnsSizing"), ("gridRows", "gridRowsSizing")]
            .map(|(order, sizing)| self.tracks(order, sizing));
        let position = |tracks: &[(Option<Guid>, Value<'_>)], id| {
            tracks.iter().position(|(own, _)| *own == Guid::of(id))
        };
        let mut next = 0;
        let mut cells = Vec::new();
        for &(index, layer) in &self.items {
            let (Some(column), Some(row)) = (
                position(&columns, layer.get("gridColumnAnchor")),
                position(&rows, layer.get("gridRowAnchor")),
            ) else {
                return false;
            };
            let span = (layer.number("gridColumnSpan") as usize).max(1);
            if row * columns.len() + column != next
                || layer.number("gridRowSpan") > 1.0
                || column + span > columns.len()
            {
                return false;
            }
            next += span;
            cells.push((index, layer, column, row, span));
        }
        let gaps =
            Vec2::new(self.frame.length("gridColumnGap"), self.frame.length("gridRowGap")).max(Vec2::ZERO);
        let is_kind = |size: &Value<'_>, kind| size.get("type").text() == kind;
        let amount = |size: &Value<'_>| size.get("value").number().unwrap_or(1.0);
        let flexible: Vec<_> =
            columns.iter().filter(|(_, size)| is_kind(size, "FLEX")).map(|(_, size)| amount(size)).collect();
        if columns.is_empty()
            || columns.len() > quoin_formats::internal::limits::GRID_COLUMNS
            || flexible.iter().any(|share| *share != flexible[0])
        {
            return false;
        }
        let widths = columns.iter().map(|(_, size)| match size.get("type").text() {
            "FIXED" => pixels(amount(size) * self.frame.scale),
            "HUG" => "hug".into(),
            _ => "fill".into(),
        });
        node.set("layout.flow", "grid");
        node.set(
            "layout.columns",
            if flexible.len() == columns.len() { columns.len().into() } else { widths.collect::<Json>() },
        );
        node.set_unless_zero("layout.gap", pixels(gaps.x));
        node.set("layout.line_gap", pixels(gaps.y));

        let mut top = self.padding[0].y;
        for row in cells.chunk_by(|a, b| a.3 == b.3) {
            for &(index, layer, _, _, span) in row {
                margins[index][0].y += layer.bounds()[0].y - top;
                if span > 1 {
                    children[index].set("layout.span", span);
                }
            }
            top = row.iter().map(|(_, layer, ..)| layer.bounds()[1].y).fold(top, f32::max) + gaps.y;
        }
        let is_at_start = |layer: &Layer<'_>| {
            !matches!(layer.text("gridChildHorizontalAlign"), "CENTER" | "MAX") || fills(self.frame, layer)[0]
        };
        let fixed: f32 =
            columns.iter().filter(|(_, size)| is_kind(size, "FIXED")).map(|(_, size)| amount(size)).sum();
        let flexible_width =
            (self.inner().x - fixed - gaps.x * (columns.len() - 1) as f32) / flexible.len().max(1) as f32;
        for &(index, layer, column, ..) in cells.iter().filter(|(_, layer, ..)| !is_at_start(layer)) {
            let width = |(_, size): &(_, Value<'_>)| {
                gaps.x + if is_kind(size, "FIXED") { amount(size) } else { flexible_width }
            };
            margins[index][0].x +=
                layer.bounds()[0].x - self.padding[0].x - columns[..column].iter().map(width).sum::<f32>();
        }
        true
    }

    /// The id and the size of each column or row, in order.
    fn tracks(&self, order: &str, sizing: &str) -> Vec<(Option<Guid>, Value<'_>)> {
        let mut tracks: Vec<_> = self
            .frame
            .get(order)
            .get("entries")
            .items()
            .take(2 * quoin_formats::internal::limits::GRID_COLUMNS)
            .collect();
        tracks.sort_by_key(|track| track.get("position").text());
        let size_of =
            |id| self.frame.get(sizing).get("entries").items().find(|entry| Guid::of(entry.get("id")) == id);
        let ids = tracks.into_iter().map(|track| Guid::of(track.get("id")));
        ids.map(|id| (id, size_of(id).map_or(Value::ABSENT, |entry| entry.get("trackSize.maxSizing"))))
            .collect()
    }
}
