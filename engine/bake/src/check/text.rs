//! Whether text and controls can be seen whole, and read.

use quoin_formats::{Length, Text};
use quoin_ui::{
    Placed, Rect, Role,
    internal::{Backdrop, TextRecord, text_records},
};

use super::{Finding, View};

/// In pixels. Less is rounding.
const SLACK: f32 = 0.75;
/// The size in reference pixels from which WCAG 2 counts text as large.
const LARGE_TEXT: f32 = 24.0;

/// How far a rectangle reaches past another, at its worst side.
fn beyond(own: Rect, other: Rect) -> f32 {
    [0, 1]
        .map(|axis| (other.origin[axis] - own.origin[axis]).max(own.end(axis) - other.end(axis)))
        .into_iter()
        .fold(0.0, f32::max)
}

/// Where a part of an element lies in the target, unless it is turned or in perspective.
fn upright(placed: Placed<'_>, part: Rect) -> Option<Rect> {
    let [from, to, below] = [part.origin, [part.end(0), part.end(1)], [part.origin[0], part.end(1)]]
        .map(|corner| placed.to_target(corner));
    let rect = Rect {
        origin: [0, 1].map(|axis| from[axis].min(to[axis])),
        size: [0, 1].map(|axis| (to[axis] - from[axis]).abs()),
    };
    ((below[0] - from[0]).abs() < 0.01 && (below[1] - to[1]).abs() < 0.01).then_some(rect)
}

fn contrast(colors: [[f32; 3]; 2]) -> f32 {
    let linear = |channel: f32| {
        if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
    };
    let [a, b] = colors.map(|[red, green, blue]| {
        0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
    });
    a.max(b) / a.min(b)
}

impl View<'_> {
    pub(super) fn element(&self, placed: Placed<'_>, backdrop: &Backdrop<'_>) -> Vec<Finding> {
        let mut found = Vec::new();
        let records = text_records(self.ui, placed.id)
            .iter()
            .filter(|record| !record.paragraph.text().trim().is_empty());
        for record in records.filter(|record| record.bounds.size[1] > 0.0) {
            let seen = upright(placed, record.bounds);
            found.extend(self.fit(placed, record).or_else(|| self.cut_off(placed, record, seen?)));
            found.extend(
                seen.into_iter()
                    .flat_map(|seen| {
                        [
                            self.safe_area(placed, seen),
                            self.size(placed, record, seen),
                            self.contrast(placed, record, seen, backdrop),
                        ]
                    })
                    .flatten(),
            );
        }
        if matches!(self.ui.role_of(placed.id), Role::Control | Role::Field) {
            found.extend(
                upright(placed, Rect { origin: [0.0; 2], ..placed.rect })
                    .and_then(|seen| self.safe_area(placed, seen)),
            );
        }
        found
    }

    fn named(placed: Placed<'_>) -> String {
        match &placed.element.text {
            Some(Text::Key(key)) => format!("the string {:?}", key.key),
            _ => "the text".into(),
        }
    }

    fn fit(&self, placed: Placed<'_>, record: &TextRecord) -> Option<Finding> {
        let ([wide, high], text) = (record.excess, Self::named(placed));
        // A box that is given no width only marks where its text stands.
        let wide = if placed.element.layout.width == Length::Pixels(0.0) && placed.rect.size[0] == 0.0 {
            0.0
        } else {
            wide
        };
        let (amount, way) = if wide >= high { (wide, "wide") } else { (high, "tall") };
        let (rule, amount, message) = if record.is_cut {
            // An ellipsis is how text of unknown length is meant to end.
            (!placed.element.bind.contains_key("text")).then_some(())?;
            (
                "ellipsis",
                amount.max(0.1),
                format!("{text} is {amount:.0} px too {way}, and ends in an ellipsis"),
            )
        } else if record.split > SLACK {
            (
                "overflow",
                record.split,
                format!("a word of {text} is {:.0} px too wide for its box, and is split", record.split),
            )
        } else {
            (
                "overflow",
                Some(amount).filter(|amount| *amount > SLACK)?,
                format!("{text} is {amount:.0} px too {way} for its box"),
            )
        };
        Some(self.about(placed.id, rule, amount, message))
    }

    /// The element, and all that holds it inside the nearest scroller, and whether there is none.
    fn holders(&self, placed: Placed<'_>) -> (Vec<Placed<'_>>, bool) {
        let inside =
            self.ui.lineage(placed.id).take_while(|holder| self.ui.role_of(*holder) != Role::Scroller);
        let holders: Vec<_> = inside.filter_map(|holder| self.ui.placed(holder)).collect();
        let reaches_root = holders.last().is_some_and(|last| self.ui.parent(last.id).is_none());
        (holders, reaches_root)
    }

    /// By a clip or by the screen's edge, or out of the plate that lays it out.
    fn cut_off(&self, placed: Placed<'_>, record: &TextRecord, seen: Rect) -> Option<Finding> {
        let (holders, text) = (self.holders(placed).0, Self::named(placed));
        let flows = |holder: &Placed<'_>| {
            !holder.element.layout.is_anchored() && *holder.element.transform == Default::default()
        };
        let flowing = holders.iter().take_while(|holder| flows(holder)).count();
        holders.iter().enumerate().find_map(|(depth, holder)| {
            let (element, is_root) = (holder.element, self.ui.parent(holder.id).is_none());
            let is_plate = (1..=flowing).contains(&depth)
                && (element.fill.is_some() || element.style.is_some() || element.image.is_some());
            let amount = beyond(seen, holder.bounds()) * record.bounds.size[1] / seen.size[1];
            let message = match () {
                _ if is_root => format!("{text} is cut by {amount:.0} px at the edge of the screen"),
                _ if element.clip || (depth > 0 && holders[depth - 1].element.clip_to_parent) => {
                    format!("{text} is cut by {amount:.0} px where {:?} clips it", element.name())
                }
                _ if is_plate => format!("{text} reaches {amount:.0} px out of {:?}", element.name()),
                _ => return None,
            };
            (amount > SLACK).then(|| self.about(placed.id, "overflow", amount, message))
        })
    }

    fn safe_area(&self, placed: Placed<'_>, seen: Rect) -> Option<Finding> {
        let safe = Rect { origin: [0.0; 2], size: self.display.size.map(|side| side as f32) }
            .inset(self.display.margins());
        let mut clips = self.ui.lineage(placed.id).filter_map(|holder| self.ui.placed(holder));
        let is_clip =
            |holder: &Placed<'_>| holder.element.clip || self.ui.role_of(holder.id) == Role::Scroller;
        let seen =
            clips.try_fold(
                seen,
                |seen, holder| if is_clip(&holder) { seen.within(holder.bounds()) } else { Some(seen) },
            )?;
        // What lies inside a control is told with that.
        let is_label =
            self.ui.lineage(placed.id).skip(1).any(|holder| self.ui.role_of(holder) == Role::Control);
        let amount = Some(beyond(seen, safe))
            .filter(|amount| *amount > SLACK && self.display.margin > 0.0 && !is_label)?;
        Some(self.about(
            placed.id,
            "safe-area",
            amount,
            format!("lies {amount:.0} px of the display outside the safe area"),
        ))
    }

    fn size(&self, placed: Placed<'_>, record: &TextRecord, seen: Rect) -> Option<Finding> {
        let size =
            record.spans.iter().map(|ink| ink.size).reduce(f32::min)? * seen.size[1] / record.bounds.size[1];
        let least = Some(self.display.min_text).filter(|least| size < least - 0.01)?;
        Some(self.about(
            placed.id,
            "small-text",
            least - size,
            format!("the text is {size:.1} px on this display, which needs {least}"),
        ))
    }

    /// An outline, a glow or a shadow sets text off from any fill.
    fn contrast(
        &self,
        placed: Placed<'_>,
        record: &TextRecord,
        seen: Rect,
        backdrop: &Backdrop<'_>,
    ) -> Option<Finding> {
        let usual = self.ui.project().manifest.checks.min_contrast();
        let each = record.spans.iter().filter(|ink| ink.layers.len() == 1).filter_map(|ink| {
            Some((
                contrast(backdrop.colors_at(placed.id, ink.color, seen.center())?),
                if ink.size >= LARGE_TEXT { usual * 2.0 / 3.0 } else { usual },
            ))
        });
        let (ratio, least) =
            each.filter(|(ratio, least)| ratio < least).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let message =
            format!("the text has a contrast of {ratio:.2} to 1 with its fill, and needs {least:.1}");
        Some(self.about(placed.id, "contrast", least - ratio, message))
    }
}
