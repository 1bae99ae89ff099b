//! What each tool takes. A client reads these comments in the tools' schemas.

use quoin_play::Step;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    /// A screen's name. Give this or `component`.
    pub screen: Option<String>,
    /// A component's name.
    pub component: Option<String>,
    /// The id of the element to start from; the root if absent.
    pub element: Option<String>,
    /// How many levels of children to give in full. Below those, only ids are given.
    pub depth: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Read {
    /// A path that the `project` tool lists, such as `styles/button.json`.
    pub path: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Properties {
    /// Lists only the properties whose paths contain this, such as `layout`.
    pub filter: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// Such as {"set": {"screen": "main", "element": "title", "property": "layout.x", "value": 40}}, or
    /// {"add": {"screen": "main", "parent": "root", "elements": [{"id": "hint", "text": "Press start"}]}}.
    #[schemars(with = "Vec<Map<String, Value>>")]
    pub edits: Vec<Value>,
    /// Whether to list what would change, and save nothing.
    #[serde(default)]
    pub dry_run: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Render {
    /// A screen's name. Give this or `component`.
    pub screen: Option<String>,
    /// A component's name.
    pub component: Option<String>,
    /// The width and the height in pixels; the reference size if absent.
    pub size: Option<[u32; 2]>,
    /// One of the project's locales, or the pseudo-locale en-XA or ar-XB; its first if absent.
    pub locale: Option<String>,
    /// One of its themes.
    pub theme: Option<String>,
    /// One of its sets of data; the sample data if absent.
    pub data: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// The screen to start on. Each call starts afresh.
    pub screen: String,
    /// Such as [{"click": "play"}, {"expect": {"screen": "hud"}}], as in a play test.
    #[serde(default)]
    pub steps: Vec<Step>,
    /// The width and the height in pixels; the reference size if absent.
    pub size: Option<[u32; 2]>,
    /// One of the project's locales; its first if absent.
    pub locale: Option<String>,
    /// One of its themes.
    pub theme: Option<String>,
    /// One of its sets of data; the sample data if absent.
    pub data: Option<String>,
    /// Paths in the data whose final values are wanted, such as `ship.hull`.
    #[serde(default)]
    pub read: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Test {
    /// The tests to run; all if absent.
    #[serde(default)]
    pub names: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Export {
    /// A path inside the project that ends in `.quoin`; `ui.quoin` if absent.
    pub path: Option<String>,
    /// Whether missing strings and glyphs only give warnings.
    #[serde(default)]
    pub allow_missing: bool,
}
