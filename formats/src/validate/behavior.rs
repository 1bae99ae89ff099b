use super::{Checked, Validator};
use crate::{
    Access, Action, Animation, Choice, Drag, Easing, Element, Exposes, Focus, Follow, Instance, Keyframe,
    Motion, Particles, Pointer, Target, Track, Widget,
    model::{Condition, same_style_name},
    property::{Property, Range},
    validate::Mistake,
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
        element.motion.transition.iter().try_for_each(|transition| self.transition(transition))?;
        self.variants(&element.exposes)?;
        self.when(element)?;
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

    fn variants(&self, exposes: &Exposes) -> Checked {
        let is_bad =
            |name: &&String| name.is_empty() || name.contains(['.', ',', '=']) || name.trim() != *name;
        for (name, values) in &exposes.variants {
            if let Some(bad) = values.iter().chain([name]).find(is_bad) {
                return Err(self.invalid("exposes.variants", Mistake::VariantName(bad.clone())));
            }
            let is_repeat =
                |index: usize| values[..index].iter().any(|other| same_style_name(other, &values[index]));
            if values.is_empty() || (0..values.len()).any(is_repeat) {
                return Err(self.invalid("exposes.variants", Mistake::VariantValues(name.clone())));
            }
        }
        Ok(())
    }

    /// The values may be tokens, and are checked when they come to apply.
    fn when(&self, element: &Element) -> Checked {
        let is_blank = |condition| match condition {
            Condition::State(name) => name.is_empty(),
            Condition::Variant { name, value } => name.is_empty() || value.is_empty(),
        };
        let varies =
            |path: &str| Property::containing(path).is_some_and(|(property, _)| property.is_animatable);
        for (key, changes) in element.when.iter() {
            if Condition::all_of(key).any(is_blank) {
                return Err(self.invalid("when", Mistake::Condition(key.clone())));
            }
            if let Some(path) = changes.keys().find(|path| !varies(path)) {
                return Err(self.invalid(&format!("when.{key}"), Mistake::NeverVaries(path.clone())));
            }
        }
        Ok(())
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
