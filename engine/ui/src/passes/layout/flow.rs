//! Rows, columns and grids, through taffy.
//!
//! taffy sees one container at a time, with its children as leaves. That keeps its per-node caches out
//! of the arena, and lets a change stop at the first ancestor whose size it does not alter.

use quoin_draw::Rect;
use quoin_formats::{Align, Columns, Flow, Justify, Layout, Length, Sides};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, Dimension, Display, FlexDirection, FlexWrap,
    GridTemplateComponent, LayoutInput, LayoutOutput, LengthPercentageAuto, Line, RequestedAxis, RunMode,
    Size, SizingMode, Style,
    style_helpers::{auto, fr, length, max_content, minmax, percent, span},
};

use super::measure::{Extreme, Measurer};
use crate::{
    handle::NodeId,
    problem::Cause,
    tree::{Role, Tree},
};

type Placed<'a> = &'a mut dyn FnMut(&mut Tree, NodeId, Rect);

/// The container's id in taffy's terms. Its children go by their position in `Container::children`.
const CONTAINER: taffy::NodeId = taffy::NodeId::new(u64::MAX);

/// taffy puts all that comes after this many rows of a grid on the last.
const GRID_ROWS: usize = 10_000;

/// The grids that have more rows than can be laid out.
pub(crate) fn overfull_grids(tree: &Tree) -> impl Iterator<Item = (NodeId, Cause)> {
    tree.all().filter_map(move |id| {
        let (layout, children) = (&tree[id].element.layout, &tree[id].children);
        if children.len() <= GRID_ROWS || layout.flow != Flow::Grid {
            return None;
        }
        let (columns, mut rows, mut room) = (layout.columns.count().max(1), 0_usize, 0_usize);
        for child in children.iter().map(|child| &tree[*child]).filter(|child| child.layout.in_flow) {
            let taken = usize::from(child.element.layout.span.unwrap_or(1)).clamp(1, columns);
            if taken > room {
                (rows, room) = (rows + 1, columns);
            }
            room -= taken;
        }
        (rows > GRID_ROWS).then_some((id, Cause::GridRows { rows, limit: GRID_ROWS }))
    })
}

/// The width of a flow's content.
pub(super) fn width(measurer: &mut Measurer<'_>, id: NodeId, extreme: Extreme) -> f32 {
    let layout = &measurer.tree[id].element.layout;
    // A column that hugs starts another where it reaches its greatest height.
    let height = measurer
        .given_height(id)
        .or(layout.max_height.filter(|_| layout.flow == Flow::Column && layout.wrap));
    let room =
        if extreme == Extreme::Least { AvailableSpace::MinContent } else { AvailableSpace::MaxContent };
    Container::new(measurer, id, None).compute(Size { width: None, height }, room).width
}

/// The height of a flow's content at a width.
pub(super) fn height(measurer: &mut Measurer<'_>, id: NodeId, width: f32) -> f32 {
    Container::new(measurer, id, None).compute(Size { width: Some(width), height: None }, width.into()).height
}

/// Tells `placed` the rectangle of each child, for the container's present size.
pub(super) fn arrange(measurer: &mut Measurer<'_>, id: NodeId, placed: Placed<'_>) {
    let [width, height] = measurer.tree[id].layout.local.size;
    Container::new(measurer, id, Some(placed)).compute(Size { width, height }.map(Some), width.into());
}

fn alignments(align: Align) -> (AlignItems, AlignContent) {
    match align {
        Align::Center => (AlignItems::CENTER, AlignContent::CENTER),
        Align::End => (AlignItems::END, AlignContent::END),
        _ => (AlignItems::START, AlignContent::START),
    }
}

struct Container<'a, 'b> {
    measurer: &'a mut Measurer<'b>,
    id: NodeId,
    children: Vec<NodeId>,
    placed: Option<Placed<'a>>,
    /// Whether a row is too narrow for its children. Only then do they shrink, down to their least
    /// widths, which cost a search for line breaks.
    crowded: bool,
    needs_heights: bool,
}

impl<'a, 'b> Container<'a, 'b> {
    fn new(measurer: &'a mut Measurer<'b>, id: NodeId, placed: Option<Placed<'a>>) -> Self {
        let tree = &*measurer.tree;
        let children =
            tree[id].children.iter().copied().filter(|child| tree[*child].layout.in_flow).collect();
        Self { measurer, id, children, placed, crowded: false, needs_heights: true }
    }

    fn layout(&self) -> &Layout {
        &self.measurer.tree[self.id].element.layout
    }

    fn compute(mut self, known: Size<Option<f32>>, room: AvailableSpace) -> Size<f32> {
        let Layout { flow, wrap, .. } = *self.layout();
        self.needs_heights = known.width.is_some() || (flow == Flow::Column && wrap);
        self.crowded = flow == Flow::Row
            && match room {
                AvailableSpace::Definite(width) => self.row_width() > width + 0.01,
                other => other == AvailableSpace::MinContent,
            };
        let inputs = LayoutInput {
            run_mode: if self.placed.is_some() { RunMode::PerformLayout } else { RunMode::ComputeSize },
            sizing_mode: SizingMode::ContentSize,
            axis: if self.needs_heights { RequestedAxis::Both } else { RequestedAxis::Horizontal },
            known_dimensions: known,
            known_dimensions_are_definite: Size { width: true, height: true },
            parent_size: known,
            available_space: Size { width: room, height: known.height.into() },
            vertical_margins_are_collapsible: Line::FALSE,
        };
        match flow {
            Flow::Grid => taffy::compute_grid_layout(&mut self, CONTAINER, inputs).size,
            _ => taffy::compute_flexbox_layout(&mut self, CONTAINER, inputs).size,
        }
    }

    /// What a row needs for its children to keep their widths.
    fn row_width(&mut self) -> f32 {
        let (Sides([_, right, _, left]), gap) = (self.layout().padding, self.layout().gap);
        let spacing = left + right + gap * self.children.len().saturating_sub(1) as f32;
        let mut width = spacing * self.measurer.view.stretch;
        for &child in &self.children {
            width += self.measurer.margins(child, 0).iter().sum::<f32>();
            if self.measurer.tree[child].element.layout.width != Length::Fill {
                width += self.measurer.asked_width(child, Extreme::Natural);
            }
        }
        width
    }

    fn container_style(&self) -> Style {
        let (layout, view) = (self.layout(), self.measurer.view);
        let Sides([top, right, bottom, left]) = view.stretched(layout.padding);
        let line_gap = layout.line_gap.unwrap_or(layout.gap);
        let [across, down] =
            if layout.flow == Flow::Column { [line_gap, layout.gap] } else { [layout.gap, line_gap] };
        let (align_items, align_lines) = alignments(layout.align);
        let track = |width: Length| {
            GridTemplateComponent::Single(match width {
                Length::Fill => minmax(length(0.0), fr(1.0)),
                Length::Pixels(pixels) => length(pixels * view.stretch),
                Length::Percent(share) => percent(share / 100.0),
                _ => minmax(length(0.0), max_content()),
            })
        };
        Style {
            display: if layout.flow == Flow::Grid { Display::Grid } else { Display::Flex },
            flex_direction: if layout.flow == Flow::Column {
                FlexDirection::Column
            } else {
                FlexDirection::Row
            },
            flex_wrap: if layout.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap },
            padding: taffy::Rect { left, right, top, bottom }.map(length),
            gap: Size { width: across * view.stretch, height: down }.map(length),
            align_items,
            align_content: match layout.flow {
                Flow::Grid => AlignContent::START,
                _ if layout.wrap => align_lines,
                _ => AlignContent::STRETCH,
            },
            justify_items: AlignItems::START,
            justify_content: match layout.justify {
                Justify::Center => AlignContent::CENTER,
                Justify::End => AlignContent::END,
                Justify::SpaceBetween => AlignContent::SPACE_BETWEEN,
                _ => AlignContent::START,
            },
            grid_template_columns: match (&layout.columns, layout.flow) {
                (Columns::Equal(count), Flow::Grid) => vec![track(Length::Fill); usize::from(*count)],
                (Columns::Widths(widths), Flow::Grid) => widths.iter().copied().map(track).collect(),
                _ => Vec::new(),
            },
            ..Style::DEFAULT
        }
    }

    fn child_style(&self, child: NodeId) -> Style {
        let (layout, view) = (&self.measurer.tree[child].element.layout, self.measurer.view);
        let flow = self.layout().flow;
        let dimension = |axis: usize| match super::length(layout, axis) {
            Length::Pixels(pixels) => Dimension::length(pixels * view.factor(axis)),
            Length::Percent(share) => Dimension::percent(share / 100.0),
            _ => Dimension::auto(),
        };
        let stretched = |length: Length| (length == Length::Fill).then_some(AlignItems::STRETCH);
        let (main, cross) = match flow {
            Flow::Column => (layout.height, layout.width),
            _ => (layout.width, layout.height),
        };
        let shrinks = self.crowded && main == Length::Hug;
        let least = |bound: Option<f32>| bound.map_or(LengthPercentageAuto::length(0.0), length);
        let [min_width, max_width] =
            [layout.min_width, layout.max_width].map(|bound| Some(bound? * view.stretch));
        // Where the container hugs, a child that fills still asks for its content.
        let shares =
            main == Length::Fill && self.needs_heights && (flow == Flow::Row || self.placed.is_some());
        let hugs_height = flow == Flow::Column && self.layout().height == Length::Hug;
        // Where such a column is held to a height, it is what fills or scrolls that gives way.
        let scrolls = main == Length::Hug && self.measurer.tree[child].role() == Role::Scroller;
        let gives_way = flow == Flow::Column
            && !self.layout().wrap
            && (main == Length::Fill || scrolls)
            && self.measurer.tree[self.id].role() != Role::Scroller;
        let own_alignment = layout.align_self.map(|align| alignments(align).0);
        let Sides([top, right, bottom, left]) = view.stretched(*layout.margin);
        Style {
            margin: taffy::Rect { left, right, top, bottom }.map(length),
            size: Size { width: dimension(0), height: dimension(1) },
            min_size: Size {
                width: if shrinks && min_width.is_none() { auto() } else { least(min_width) },
                height: least(layout.min_height),
            },
            max_size: Size { width: max_width, height: layout.max_height }
                .map(|bound| bound.map_or(auto(), length)),
            flex_basis: if shares && !hugs_height { length(0.0) } else { auto() },
            // Weights that add up to less than 1 would leave room unused.
            flex_grow: if main == Length::Fill { 1024.0 * layout.weight.unwrap_or(1.0) } else { 0.0 },
            flex_shrink: if shrinks || gives_way { 1.0 } else { 0.0 },
            align_self: stretched(cross).or(own_alignment),
            justify_self: stretched(layout.width),
            grid_column: span(layout.span.unwrap_or(1).clamp(1, self.layout().columns.count().max(1) as u16)),
            ..Style::DEFAULT
        }
    }

    fn style(&self, id: taffy::NodeId) -> Style {
        if id == CONTAINER {
            self.container_style()
        } else {
            self.child_style(self.children[usize::from(id)])
        }
    }

    fn child_size(&mut self, child: NodeId, inputs: &LayoutInput) -> Size<f32> {
        let measurer = &mut *self.measurer;
        let layout = &measurer.tree[child].element.layout;
        let is_own_size = inputs.sizing_mode == SizingMode::InherentSize;
        let given = |axis: usize, known: Option<f32>, parent: Option<f32>| {
            let own = match super::length(layout, axis) {
                Length::Pixels(pixels) if is_own_size => Some(pixels * measurer.view.factor(axis)),
                Length::Percent(share) if is_own_size => parent.map(|parent| parent * share / 100.0),
                _ => None,
            };
            known.or(own.map(|size| measurer.clamp(child, axis, size)))
        };
        let width = given(0, inputs.known_dimensions.width, inputs.parent_size.width);
        let height = given(1, inputs.known_dimensions.height, inputs.parent_size.height);
        let from_aspect = height.filter(|_| layout.height != Length::Hug).zip(layout.aspect);

        let width = width.unwrap_or_else(|| {
            let content = match (from_aspect, inputs.available_space.width) {
                (Some((height, aspect)), _) => height * aspect,
                (_, AvailableSpace::MinContent) => measurer.content_width(child, Extreme::Least),
                (_, AvailableSpace::MaxContent) => measurer.natural_width(child),
                (_, AvailableSpace::Definite(room)) => match measurer.natural_width(child) {
                    natural if natural <= room => natural,
                    _ => measurer.content_width(child, Extreme::Least).max(room),
                },
            };
            measurer.clamp(child, 0, content)
        });
        let height = height.unwrap_or_else(|| {
            let is_wanted = self.needs_heights && inputs.axis != RequestedAxis::Horizontal;
            let content = if is_wanted { measurer.content_height(child, width) } else { 0.0 };
            measurer.clamp(child, 1, content)
        });
        Size { width, height }
    }
}

impl taffy::TraversePartialTree for Container<'_, '_> {
    type ChildIter<'a>
        = std::iter::Map<std::ops::Range<usize>, fn(usize) -> taffy::NodeId>
    where
        Self: 'a;

    fn child_ids(&self, parent: taffy::NodeId) -> Self::ChildIter<'_> {
        (0..self.child_count(parent)).map(taffy::NodeId::from)
    }

    fn child_count(&self, parent: taffy::NodeId) -> usize {
        if parent == CONTAINER { self.children.len() } else { 0 }
    }

    fn get_child_id(&self, _: taffy::NodeId, index: usize) -> taffy::NodeId {
        index.into()
    }
}

impl taffy::LayoutPartialTree for Container<'_, '_> {
    type CoreContainerStyle<'a>
        = Style
    where
        Self: 'a;
    type CustomIdent = <Style as taffy::CoreStyle>::CustomIdent;

    fn get_core_container_style(&self, id: taffy::NodeId) -> Style {
        self.style(id)
    }

    fn set_unrounded_layout(&mut self, id: taffy::NodeId, layout: &taffy::Layout) {
        if let Some(placed) = &mut self.placed {
            let rect = Rect::new(layout.location.x, layout.location.y, layout.size.width, layout.size.height);
            placed(self.measurer.tree, self.children[usize::from(id)], rect);
        }
    }

    fn compute_child_layout(&mut self, id: taffy::NodeId, inputs: LayoutInput) -> LayoutOutput {
        LayoutOutput::from_outer_size(self.child_size(self.children[usize::from(id)], &inputs))
    }
}

/// taffy asks for the same styles under one name for flex and another for grids.
macro_rules! styles_for {
    ($trait:ident { $($type:ident from $function:ident),+ }) => {
        impl taffy::$trait for Container<'_, '_> {
            $(
                type $type<'a> = Style where Self: 'a;

                fn $function(&self, id: taffy::NodeId) -> Style {
                    self.style(id)
                }
            )+
        }
    };
}

styles_for!(LayoutFlexboxContainer {
    FlexboxContainerStyle from get_flexbox_container_style,
    FlexboxItemStyle from get_flexbox_child_style
});
styles_for!(LayoutGridContainer {
    GridContainerStyle from get_grid_container_style,
    GridItemStyle from get_grid_child_style
});
