//! What a screen reader says of an element.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Text, Unknown, is_default};

/// What a screen reader says of an element, where its kind and its text are not enough.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Access {
    /// Its name; its text, its tooltip or the text before it if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub label: Option<Text>,
    /// What it is; as its kind says if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub role: Option<AccessRole>,
    /// Whether it and all inside it are passed over, as decoration is.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Whether text that appears or changes inside it is read out, wherever the focus is.
    #[serde(skip_serializing_if = "is_default")]
    pub live: bool,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// What an element is to a screen reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AccessRole {
    /// It holds other elements.
    #[default]
    Group,
    /// Words to read.
    Text,
    /// The title of what follows.
    Heading,
    /// A picture that means something.
    Image,
    /// Something to press.
    Button,
    /// Text that leads elsewhere.
    Link,
    /// Checked or not.
    Checkbox,
    /// On or off.
    Switch,
    /// One choice of a set.
    Radio,
    /// It shows one page of several.
    Tab,
    /// A number that the player sets.
    Slider,
    /// A number that the game sets.
    Progress,
    /// It takes typed text.
    TextField,
    /// It opens a menu of options.
    Dropdown,
    /// Options to choose from.
    Menu,
    /// One of those.
    Option,
    /// It has a row for each item.
    List,
    /// One of those rows.
    ListItem,
    /// Its contents scroll.
    ScrollArea,
    /// It keeps all input inside.
    Dialog,
    /// A note on another element.
    Tooltip,
}
