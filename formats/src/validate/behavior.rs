use super::{Checked, SIGNED, SIZE, Validator};
use crate::{Animation, Choice, Easing, Element, Exposes, Focus, Instance, Keyframe, Target, Track, Widget};

impl Validator<'_> {
    pub(super) fn behavior(&mut self, element: &Element) -> Checked {
        element.instance.iter().for_each(|instance| self.unknown::<Instance>("instance", &instance.unknown));
        self.unknown::<Exposes>("exposes", &element.exposes.unknown);
        for target in element.exposes.properties.values().flatten() {
            self.unknown::<Target>("exposes.properties", &target.unknown);
        }
        self.unknown::<Focus>("focus", &element.focus.unknown);
        element.script.iter().try_for_each(|script| self.path("script", script))?;
        self.numbers("max_lines", element.max_lines.map(f32::from), 1.0..=255.0)?;

        let widget = &*element.widget;
        self.unknown::<Widget>("widget", &widget.unknown);
        widget.options.iter().for_each(|choice| self.unknown::<Choice>("widget.options", &choice.unknown));
        if ![widget.min].iter().chain(&widget.max).chain(&widget.step).all(|number| number.is_finite()) {
            return Err(self.problem("widget", "its min, max and step are finite numbers"));
        }
        if widget.step.is_some_and(|step| step <= 0.0) {
            return Err(self.problem("widget.step", "a step is more than 0"));
        }
        element
            .animations
            .iter()
            .try_for_each(|(name, animation)| self.animation(&format!("animations.{name}"), animation))
    }

    fn animation(&mut self, field: &str, animation: &Animation) -> Checked {
        self.unknown::<Animation>(field, &animation.unknown);
        for track in &animation.tracks {
            self.unknown::<Track>(field, &track.unknown);
            if !track.keys.is_sorted_by(|a, b| a.at <= b.at) {
                return Err(
                    self.problem(field, format!("the keys of {:?} are not in order of time", track.property))
                );
            }
            for key in &track.keys {
                self.unknown::<Keyframe>(field, &key.unknown);
                self.numbers(field, [key.at], SIZE)?;
                self.easing(field, key.easing)?;
            }
        }
        Ok(())
    }

    pub(super) fn easing(&self, field: &str, easing: Easing) -> Checked {
        let Easing::Bezier([x1, y1, x2, y2]) = easing else { return Ok(()) };
        self.numbers(field, [x1, x2], 0.0..=1.0)?;
        self.numbers(field, [y1, y2], SIGNED)
    }
}
