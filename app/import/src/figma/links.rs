//! Prototype links become actions.

use serde_json::{Map, Value as Json, json};

use super::{Converter, elements::in_words, kiwi::Value, layer::Layer};
use crate::{
    design::{Node, fraction},
    names::snake_case,
};

/// A layer's interactions, each as its trigger and one of its actions.
pub fn interactions(list: Value<'_>) -> impl Iterator<Item = (Value<'_>, Value<'_>)> {
    let live = list.items().filter(|interaction| interaction.get("isDeleted").switch() != Some(true));
    live.flat_map(|interaction| {
        interaction.get("actions").items().map(move |action| (interaction.get("event"), action))
    })
}

/// The state that a change to another variant stands for, if it lasts as long as one.
pub fn state_of(event: Value<'_>, action: Value<'_>) -> Option<&'static str> {
    match (action.get("navigationType").text(), event.get("interactionType").text()) {
        ("SWAP_STATE", "ON_HOVER" | "MOUSE_IN" | "MOUSE_ENTER") => Some("Hovered"),
        ("SWAP_STATE", "ON_PRESS" | "MOUSE_DOWN") => Some("Pushed"),
        _ => None,
    }
}

/// How a screen comes in.
pub fn entrance(action: Value<'_>) -> Option<(&'static str, Json)> {
    let kind = action.get("transitionType").text();
    let sides = [
        ("FROM_LEFT", "left"),
        ("FROM_RIGHT", "right"),
        ("FROM_TOP", "top"),
        ("FROM_BOTTOM", "bottom"),
        ("DISSOLVE", "fade"),
    ];
    let (_, entrance) = sides.into_iter().find(|(end, _)| kind.ends_with(end))?;
    Some((entrance, fraction(action.get("transitionDuration").number().unwrap_or(0.3).clamp(0.0, 60.0))))
}

/// The name of a key, by the browser's code for it.
fn key_name(code: u32) -> Option<String> {
    let named = [
        (8, "backspace"),
        (9, "tab"),
        (13, "enter"),
        (27, "escape"),
        (32, "space"),
        (37, "left"),
        (38, "up"),
        (39, "right"),
        (40, "down"),
    ];
    let letter = char::from_u32(code).filter(|letter| letter.is_ascii_digit() || letter.is_ascii_uppercase());
    let name = named.into_iter().find(|(own, _)| *own == code).map(|(_, name)| name.to_owned());
    name.or(letter.map(|letter| letter.to_ascii_lowercase().to_string()))
}

impl<'a> Converter<'a> {
    pub(super) fn links(&mut self, node: &mut Node, layer: &Layer<'a>) {
        let mut on = Map::new();
        let mut is_control = false;
        let is_variant = self.document.set_of(layer.main.unwrap_or(layer.source)).is_some();
        for (event, action) in interactions(layer.get("prototypeInteractions")) {
            let kind = event.get("interactionType").text();
            if is_variant && state_of(event, action).is_some() {
                is_control = true;
                continue;
            }
            // A state ends by itself.
            if action.get("navigationType").text() == "SWAP_STATE"
                && matches!(kind, "MOUSE_OUT" | "MOUSE_LEAVE" | "MOUSE_UP")
            {
                continue;
            }
            let mut actions = match self.actions(action) {
                Ok(actions) if actions.is_empty() => continue,
                Ok(actions) => actions,
                Err(what) => {
                    self.lose(layer, format!("its prototype action to {what} is left out"));
                    continue;
                }
            };
            let keys: Vec<_> =
                event.get("keyTrigger.keyCodes").items().map(|code| key_name(code.whole()?)).collect();
            let trigger = match (kind, &keys[..]) {
                ("ON_CLICK", _) => "click",
                ("MOUSE_IN" | "MOUSE_ENTER" | "ON_HOVER", _) => "enter",
                ("MOUSE_OUT" | "MOUSE_LEAVE", _) => "leave",
                ("MOUSE_DOWN" | "ON_PRESS", _) => "press",
                ("MOUSE_UP", _) => "release",
                ("DRAG", _) => "drag",
                ("AFTER_TIMEOUT", _) => {
                    let seconds = event
                        .get("transitionTimeout")
                        .or(action.get("transitionTimeout"))
                        .number()
                        .unwrap_or(0.0);
                    actions.insert(0, json!({ "wait": fraction(seconds.clamp(0.0, 3600.0)) }));
                    "show"
                }
                ("ON_KEY_DOWN", [Some(key)])
                    if event.get("keyTrigger.triggerDevice").text() != "XBOX_ONE"
                        && !on.contains_key("click") =>
                {
                    node.set("focus.shortcuts", json!([key]));
                    "click"
                }
                _ => {
                    self.lose(layer, format!("its prototype trigger {} is left out", in_words(kind)));
                    continue;
                }
            };
            is_control |= trigger == "click";
            if let Json::Array(all) = on.entry(trigger).or_insert(json!([])) {
                all.extend(actions);
            }
        }
        if !on.is_empty() {
            node.set("on", on);
        }
        // As a button it can be reached with keys and a gamepad. One with no look at all would get the kit's.
        if is_control && !node.fields.contains_key("kind") {
            node.set("kind", "button");
            if node.children.is_empty()
                && !["fill", "image", "border", "style"].iter().any(|path| node.fields.contains_key(*path))
            {
                node.set("fill", "#00000000");
            }
        }
    }

    /// An error says what the action does, where nothing here does that.
    fn actions(&mut self, action: Value<'a>) -> Result<Vec<Json>, String> {
        let target = self.document.referred(action.get("transitionNodeID"));
        let screen = target.and_then(|target| self.screens.get(&target));
        Ok(match (action.get("connectionType").text(), action.get("navigationType").text(), screen) {
            ("" | "NONE", ..) => Vec::new(),
            ("BACK" | "CLOSE", ..) => vec!["close".into()],
            ("INTERNAL_NODE", ..) if target.is_none() => Vec::new(),
            ("INTERNAL_NODE", "SWAP_STATE", _) => return Err("change to another variant".into()),
            ("INTERNAL_NODE", "SCROLL_TO", _) => return Err("scroll to a layer".into()),
            ("INTERNAL_NODE", _, None) => return Err("go to a layer that is no screen".into()),
            ("INTERNAL_NODE", "OVERLAY", Some(screen)) => vec![json!({ "push": screen.name })],
            ("INTERNAL_NODE", "SWAP", Some(screen)) => vec!["close".into(), json!({ "push": screen.name })],
            // Back closes a screen, so one that has such a link is opened over the other.
            ("INTERNAL_NODE", _, Some(screen)) => {
                vec![json!({ (if screen.goes_back { "push" } else { "open" }): screen.name })]
            }
            ("SET_VARIABLE", ..) => {
                let variable = self
                    .document
                    .referred(action.get("targetVariable.id").or(action.get("targetVariableID")));
                let path = variable.and_then(|variable| self.variables.path_of(variable));
                let value = action.get("targetVariableData.value").or(action.get("targetVariableValue"));
                let value = self
                    .variables
                    .literal(value, &Default::default())
                    .filter(|_| !value.get("alias").is_present());
                let (path, value) = path.zip(value).ok_or("work out a variable")?;
                vec![json!({ "set": { "path": path, "value": value } })]
            }
            ("SET_VARIABLE_MODE", ..) => {
                let collection =
                    self.document.referred(action.get("targetVariableSetID")).ok_or("set a mode")?;
                let mut modes = self.document.entries[collection].record.get("variableSetModes").items();
                let wanted = super::document::Guid::of(action.get("targetVariableModeID"));
                let mode = modes
                    .find(|mode| super::document::Guid::of(mode.get("id")) == wanted)
                    .ok_or("set a mode")?;
                let theme = Some(snake_case(mode.get("name").text())).filter(|name| {
                    self.project.manifest.get("themes").is_some_and(|themes| themes.get(name).is_some())
                });
                vec![json!({ "set": { "path": "@theme", "value": theme } })]
            }
            ("URL", ..) => return Err("open a web page".into()),
            (other, ..) => return Err(format!("run a {}", in_words(other))),
        })
    }
}
