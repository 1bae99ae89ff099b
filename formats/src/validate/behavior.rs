use super::{Checked, Validator};
use crate::{
    Access, Action, Animation, Choice, Drag, Easing, Element, Exposes, Focus, Follow, Instance, Keyframe,
    Motion, Particles, Pointer, Target, Track, Widget, property::Range, validate::Mistake,
};

impl Validator {
    pub(super) fn behavior(&mut self, element: &Element) -> Checked {
        element.instance.iter().for_each(|instance| self.unknown::<Instance>("instance", &instance.unknown));
        self.unknown::<Exposes>("exposes", &element.exposes.unknown);
        for target in element.exposes.properties.values().flatten() {
            self.unknown::<Target>("exposes.properties", &target.unknown);
        }
        self.unknown::<Focus>("focus", &element.focus.unknown);

        self.unknown::<Follow>("follow", &element.follow.unknown);
        self.unknown::<Pointer>("pointer", &element.pointer.unknown);
        self.unknown::<Drag>("drag", &element.drag.unknown);
        self.unknown::<Access>("access", &element.access.unknown);
        self.unknown::<Motion>("motion", &element.motion.unknown);
        for (trigger, actions) in element.on.iter() {
            for action in actions {
                if let Action::Wait(seconds) = action {
                    self.numbers(&format!("on.{}, wait", trigger.name()), [*seconds], Range::SIZE)?;
                }
            }
        }
        let widget = &*element.widget;
        self.unknown::<Particles>("widget.particles", &widget.particles.unknown);
        self.unknown::<Widget>("widget", &widget.unknown);
        widget.options.iter().for_each(|choice| self.unknown::<Choice>("widget.options", &choice.unknown));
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
                return Err(self.invalid(field, Mistake::KeyOrder(track.property.clone())));
            }
            for key in &track.keys {
                self.unknown::<Keyframe>(field, &key.unknown);
                self.numbers(field, [key.at], Range::SIZE)?;
                self.easing(field, key.easing)?;
            }
        }
        Ok(())
    }

    pub(super) fn easing(&self, field: &str, easing: Easing) -> Checked {
        let Easing::Bezier([x1, y1, x2, y2]) = easing else { return Ok(()) };
        self.numbers(field, [x1, x2], Range::new(0.0, 1.0))?;
        self.numbers(field, [y1, y2], Range::SIGNED)
    }
}
