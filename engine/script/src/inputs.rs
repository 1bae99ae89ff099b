//! The player's inputs, as `ui.on_input` hears them.

use quoin_ui::{
    Input, Ui, Value,
    internal::{LoggedInput, layout_point, take_inputs},
    json,
};

#[derive(Default)]
pub(crate) struct Inputs {
    /// The finger that stands in for the mouse, which is the first to come down, and the pixel that it is on.
    finger: Option<(u64, [f32; 2])>,
}

impl Inputs {
    pub(crate) fn take(&mut self, ui: &mut Ui) -> Vec<Value> {
        let logged = take_inputs(ui);
        let describe = |LoggedInput { input, mouse, is_consumed }| {
            let mut fields = self.describe(ui, &input, mouse)?;
            fields["consumed"] = is_consumed.into();
            Some(fields)
        };
        logged.into_iter().filter_map(describe).collect()
    }

    fn describe(&mut self, ui: &Ui, input: &Input, mouse: Option<[f32; 2]>) -> Option<Value> {
        let at = |kind: &str, pixel: Option<[f32; 2]>| {
            let [x, y] = layout_point(ui, pixel?);
            Some(json!({ "kind": kind, "x": x, "y": y }))
        };
        let with = |detail: Option<Value>, name: &str, value: Value| {
            let mut detail = detail?;
            detail[name] = value;
            Some(detail)
        };
        let button = |kind, number: u8, pixel| with(at(kind, pixel), "button", number.into());
        let finger = self.finger.map(|(finger, _)| finger);
        match *input {
            Input::PointerMoved(pixel) => at("move", Some(pixel)),
            Input::PointerLeft => Some(json!({ "kind": "leave" })),
            Input::PointerDown => button("down", 1, mouse),
            Input::PointerUp => button("up", 1, mouse),
            Input::SecondaryDown => button("down", 2, mouse),
            Input::SecondaryUp => button("up", 2, mouse),
            Input::ExtraDown(number) => button("down", number.max(3), mouse),
            Input::ExtraUp(number) => button("up", number.max(3), mouse),
            Input::Wheel([_, down]) if down.is_finite() => with(at("wheel", mouse), "by", down.into()),
            Input::KeyDown(key, _) => Some(json!({ "kind": "key_down", "key": key.name() })),
            Input::KeyUp(key) => Some(json!({ "kind": "key_up", "key": key.name() })),
            Input::TouchDown(own, pixel) if finger.is_none() => {
                self.finger = Some((own, pixel));
                button("down", 1, Some(pixel))
            }
            Input::TouchMoved(own, pixel) if finger == Some(own) => {
                self.finger = Some((own, pixel));
                at("move", Some(pixel))
            }
            Input::TouchUp(own) if finger == Some(own) => {
                button("up", 1, self.finger.take().map(|(_, pixel)| pixel))
            }
            Input::TouchCancelled(own) if finger != Some(own) => None,
            Input::TouchCancelled(_) | Input::Interrupted => {
                self.finger = None;
                Some(json!({ "kind": "cancel" }))
            }
            _ => None,
        }
    }
}
