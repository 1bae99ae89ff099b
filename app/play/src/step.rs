//! The steps of a play test, and how each reads.

use std::{collections::BTreeMap, fmt};

use schemars::{JsonSchema, Schema, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::Value;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One thing that the player or the game does, or that is expected.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    /// Clicks or taps an element.
    Click(Spot),
    /// Clicks it twice.
    DoubleClick(Spot),
    /// Clicks it with the secondary button.
    RightClick(Spot),
    /// Holds it down for longer than half a second.
    LongPress(Spot),
    /// Moves the pointer onto it.
    Hover(Spot),
    /// Presses in one place, moves, and lets go in another.
    Drag {
        /// Where the press is.
        from: Spot,
        /// Where it ends.
        to: Spot,
    },
    /// Turns the mouse wheel over an element.
    Scroll {
        /// The element's id or name.
        element: String,
        /// Pixels of the reference size, to the right and down.
        by: [f32; 2],
    },
    /// Presses and releases a key, such as `enter` or `ctrl+a`, or a gamepad's button, such as `south`.
    Press(String),
    /// Types into the field that has the focus.
    Type(String),
    /// Lets this many seconds pass.
    Wait(f32),
    /// Sends an event to the scripts, as the game would.
    Send {
        /// The name that scripts listen for with `game.on`.
        event: String,
        /// What they are given.
        #[serde(default, skip_serializing_if = "is_default")]
        value: Value,
    },
    /// Changes the data, as the game would.
    Set {
        /// Such as `ship.hull`.
        path: String,
        /// The new value.
        value: Value,
    },
    /// Fails the test unless something comes true.
    Expect(Box<Expectation>),
}

/// Where a pointer goes. The element's id alone may stand for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    remote = "Self",
    deny_unknown_fields,
    expecting = "an element's id, or an object with an \"element\""
)]
#[schemars(transform = or_only_an_id)]
pub struct Spot {
    /// An element's id or name. In a list, an id reads `list/INDEX/id`.
    pub element: String,
    /// A point in fractions of its size, from the side where reading starts; any that the pointer can reach if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<[f32; 2]>,
    /// The target of a link in its text, to go onto that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub link: Option<String>,
    /// Whether a finger does it, and not the mouse.
    #[serde(default, skip_serializing_if = "is_default")]
    pub touch: bool,
    /// Keys that are held meanwhile, such as `shift` or `ctrl+shift`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub holding: Option<String>,
}

fn or_only_an_id(schema: &mut Schema) {
    *schema = json_schema!({ "anyOf": [{ "type": "string" }, schema] });
}

impl Spot {
    /// Anywhere on an element.
    pub fn on(element: impl Into<String>) -> Self {
        Self { element: element.into(), ..Self::default() }
    }
}

impl Serialize for Spot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == Self::on(&self.element) {
            serializer.serialize_str(&self.element)
        } else {
            Self::serialize(self, serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Spot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(id) => Ok(Self::on(id)),
            other => Self::deserialize(other).map_err(D::Error::custom),
        }
    }
}

/// What has to come true. All that it names has to hold at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Expectation {
    /// The screen that is on top.
    #[serde(skip_serializing_if = "is_default")]
    pub screen: Option<String>,
    /// The id or name of the element that `visible`, `text`, `focused`, `disabled` and `properties` are about.
    #[serde(skip_serializing_if = "is_default")]
    pub element: Option<String>,
    /// Whether the element shows; true if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub visible: Option<bool>,
    /// `{ "key": KEY }` for a row of `strings.csv`, or the words that it shows in the test's own locale.
    #[serde(skip_serializing_if = "is_default")]
    pub text: Option<Value>,
    /// Whether it has the focus.
    #[serde(skip_serializing_if = "is_default")]
    pub focused: Option<bool>,
    /// Whether it ignores input.
    #[serde(skip_serializing_if = "is_default")]
    pub disabled: Option<bool>,
    /// Its properties by path, such as a widget's `value`.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    /// Values in the data, by path.
    #[serde(skip_serializing_if = "is_default")]
    pub data: BTreeMap<String, Value>,
    /// How far a number in `properties` or `data` may be off.
    #[serde(skip_serializing_if = "is_default")]
    pub within: Option<f64>,
    /// The name of a control whose click the game has heard of since the last input.
    #[serde(skip_serializing_if = "is_default")]
    pub clicked: Option<String>,
    /// A function of the game's that an action or a script has called since the last input.
    #[serde(skip_serializing_if = "is_default")]
    pub call: Option<String>,
    /// The arguments that a script gave to that call.
    #[serde(skip_serializing_if = "is_default")]
    pub with: Option<Vec<Value>>,
    /// A sound that has been asked for since the last input.
    #[serde(skip_serializing_if = "is_default")]
    pub sound: Option<String>,
}

impl fmt::Display for Spot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.link.iter().try_for_each(|link| write!(formatter, "the link {link} in "))?;
        formatter.write_str(&self.element)?;
        self.at
            .iter()
            .try_for_each(|[x, y]| write!(formatter, " at {:.0}%, {:.0}%", 100.0 * x, 100.0 * y))?;
        self.holding.iter().try_for_each(|keys| write!(formatter, " with {keys}"))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Click(spot) if spot.touch => write!(formatter, "tap {spot}"),
            Self::Click(spot) => write!(formatter, "click {spot}"),
            Self::DoubleClick(spot) => write!(formatter, "double-click {spot}"),
            Self::RightClick(spot) => write!(formatter, "right-click {spot}"),
            Self::LongPress(spot) => write!(formatter, "long-press {spot}"),
            Self::Hover(spot) => write!(formatter, "hover over {spot}"),
            Self::Drag { from, to } => write!(formatter, "drag {from} to {to}"),
            Self::Scroll { element, by: [x, y] } => write!(formatter, "scroll {element} by {x}, {y}"),
            Self::Press(name) => write!(formatter, "press {name}"),
            Self::Type(text) => write!(formatter, "type {text:?}"),
            Self::Wait(seconds) => write!(formatter, "wait {seconds} s"),
            Self::Send { event, value } => write!(formatter, "the game sends {event}: {value}"),
            Self::Set { path, value } => write!(formatter, "the game sets {path} to {value}"),
            Self::Expect(expectation) => write!(formatter, "expect that {expectation}"),
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let either = |holds: bool, yes: &str, no: &str| if holds { yes } else { no }.to_owned();
        let mut of_element = Vec::from_iter(self.visible.map(|is| either(is, "is visible", "is hidden")));
        of_element.extend(self.text.as_ref().map(|text| match text["key"].as_str() {
            Some(key) => format!("shows the string {key}"),
            None => format!("shows {text}"),
        }));
        of_element.extend(self.focused.map(|is| either(is, "has the focus", "does not have the focus")));
        of_element.extend(self.disabled.map(|is| either(is, "is disabled", "is enabled")));
        let about = if self.within.is_some() { "about " } else { "" };
        of_element.extend(self.properties.iter().map(|(path, value)| format!("has {path} {about}{value}")));
        if of_element.is_empty() {
            of_element.push("is visible".into());
        }

        let mut clauses = Vec::from_iter(self.screen.as_ref().map(|name| format!("the screen is {name}")));
        clauses
            .extend(self.element.as_ref().map(|element| format!("{element} {}", of_element.join(" and "))));
        clauses.extend(self.data.iter().map(|(path, value)| format!("the data has {path} {about}{value}")));
        clauses.extend(self.clicked.as_ref().map(|name| format!("the game hears a click on {name}")));
        clauses.extend(self.call.as_ref().map(|function| {
            let arguments = self.with.as_ref().map(|values| format!(" with {}", Value::from(values.clone())));
            format!("the game's {function} is called{}", arguments.unwrap_or_default())
        }));
        clauses.extend(self.sound.as_ref().map(|name| format!("the sound {name} plays")));
        formatter.write_str(&clauses.join(", and "))
    }
}
