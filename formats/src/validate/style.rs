use super::{Checked, Validator};
use crate::{
    ArcPart, FillPart, ImagePart, Layer, LinePart, Part, ShadowPart, State, Style, TextPart, Transition,
    limits, property::Range,
};

impl Validator {
    pub(crate) fn style(&mut self, style: &Style) -> Checked {
        self.unknown::<Style>("", &style.unknown);
        style.transition.iter().try_for_each(|transition| self.transition(transition))?;
        for (name, parts) in &style.sections {
            for (index, part) in parts.iter().enumerate() {
                self.within = format!("section {name:?}, part {}, ", index + 1);
                self.part(part)?;
            }
        }
        for (name, state) in &style.states {
            self.within = format!("state {name:?}, ");
            self.unknown::<State>("", &state.unknown);
            state.transition.iter().try_for_each(|transition| self.transition(transition))?;
            state
                .layers
                .iter()
                .flatten()
                .chain(&state.add)
                .for_each(|layer| self.unknown::<Layer>("", &layer.unknown));
        }
        Ok(())
    }

    pub(super) fn transition(&mut self, transition: &Transition) -> Checked {
        self.unknown::<Transition>("transition", &transition.unknown);
        self.numbers("transition.seconds", [transition.seconds], Range::SIZE)?;
        self.easing("transition.easing", transition.easing)
    }

    pub(crate) fn part(&mut self, part: &Part) -> Checked {
        match part {
            Part::Fill(fill) => {
                self.unknown::<FillPart>("", &fill.unknown);
                self.paint("color", &fill.color)?;
                fill.border.iter().try_for_each(|border| self.border(border))?;
                self.numbers("radius", fill.radius.0, Range::SIZE)?;
            }
            Part::Image(image) => {
                self.unknown::<ImagePart>("", &image.unknown);
                self.path("file", &image.file)?;
                self.numbers("slice", image.slice.0, Range::SIZE)?;
                self.numbers("radius", image.radius.0, Range::SIZE)?;
            }
            Part::Text(text) => {
                self.unknown::<TextPart>("", &text.unknown);
                self.font(&text.font)?;
            }
            Part::Shadow(part) => {
                self.shadow::<ShadowPart>(&part.shadow)?;
                self.numbers("radius", part.radius.0, Range::SIZE)?;
            }
            Part::Line(line) => {
                self.unknown::<LinePart>("", &line.unknown);
                line.file.iter().try_for_each(|file| self.path("file", file))?;
                self.numbers("points", line.points.iter().flatten().copied(), Range::SIGNED)?;
                self.numbers(
                    "the number of points",
                    [line.points.len() as f32],
                    Range::new(2.0, limits::POINTS as f32),
                )?;
                self.numbers("width", [line.width], Range::SIZE)?;
            }
            Part::Arc(arc) => {
                self.unknown::<ArcPart>("", &arc.unknown);
                self.numbers("width", [arc.width], Range::SIZE)?;
            }
        }
        self.numbers("inset", part.inset().0, Range::SIGNED)
    }
}
