//! Variables: colours and numbers become tokens, their modes themes, and words and switches the game's data.

use std::collections::HashMap;

use color::{AlphaColor, DisplayP3, Srgb};
use quoin_formats::{Color, internal::NameKind};
use serde_json::Value as Json;

use super::{
    document::{Document, Guid},
    kiwi::Value,
};
use crate::{ProjectBuilder, design, names::snake_case};

/// Variables that stand for one another in a row.
const LONGEST_CHAIN: usize = 12;

/// The mode that is chosen for each collection, by that one's node.
pub type Modes = HashMap<usize, Guid>;

struct Variable<'a> {
    collection: Option<usize>,
    /// By mode, with the collection's default first.
    values: Vec<(Option<Guid>, Value<'a>)>,
    /// As a token, or as a field of the data.
    name: String,
    is_token: bool,
}

pub struct Variables<'a> {
    document: &'a Document<'a>,
    by_node: HashMap<usize, Variable<'a>>,
}

impl<'a> Variables<'a> {
    /// Reads every variable, and writes the tokens, the themes and the data.
    pub fn new(document: &'a Document<'a>, project: &mut ProjectBuilder) -> Self {
        let mut variables = Self { document, by_node: HashMap::new() };
        let nodes = || document.entries.iter().enumerate().filter(|(_, entry)| entry.kind == "VARIABLE");
        for (node, entry) in nodes() {
            let collection = document.referred(entry.record.get("variableSetID"));
            let default = variables.modes_of(collection).first().and_then(|mode| Guid::of(mode.get("id")));
            let entries = entry.record.get("variableDataValues.entries").items();
            let mut values: Vec<_> = entries
                .map(|value| (Guid::of(value.get("modeID")), value.get("variableData.value")))
                .collect();
            values.sort_by_key(|(mode, _)| *mode != default);
            let is_token = matches!(entry.record.get("variableResolvedType").text(), "COLOR" | "FLOAT");
            let mut name = snake_case(entry.name);
            if !is_token && !name.starts_with(char::is_alphabetic) {
                name.insert_str(0, "value_");
            }
            let name = project.unused_name(if is_token { "tokens" } else { "fields" }, &name);
            variables.by_node.insert(node, Variable { collection, values, name, is_token });
        }
        let mut data = serde_json::Map::new();
        for (node, entry) in nodes() {
            let Variable { collection, values, name, is_token } = &variables.by_node[&node];
            let Some(default) = values.first().and_then(|(_, value)| variables.spelled(*value, *is_token))
            else {
                continue;
            };
            if !is_token {
                data.insert(name.clone(), default);
                continue;
            }
            for mode in variables.modes_of(*collection).iter().skip(1) {
                let own = values.iter().find(|(own, _)| *own == Guid::of(mode.get("id")));
                if let Some(value) = own
                    .and_then(|(_, value)| variables.spelled(*value, true))
                    .filter(|value| *value != default)
                {
                    project.manifest["themes"][snake_case(mode.get("name").text())][name] = value;
                }
            }
            project.manifest["tokens"][name] = default;
            project.identify(NameKind::Token, name, entry.id);
        }
        if !data.is_empty() {
            project.put("data/default.json".into(), Json::from(data).to_string());
        }
        variables
    }

    /// With the default first.
    fn modes_of(&self, collection: Option<usize>) -> Vec<Value<'a>> {
        let record = collection.map_or(Value::ABSENT, |collection| self.document.entries[collection].record);
        let mut modes: Vec<_> = record.get("variableSetModes").items().collect();
        modes.sort_by_key(|mode| mode.get("sortPosition").text());
        modes
    }

    fn aliased(&self, value: Value<'a>) -> Option<&Variable<'a>> {
        self.by_node.get(&self.document.referred(value.get("alias"))?)
    }

    /// What a value comes to in some modes, once each alias is followed.
    fn resolved(&self, mut value: Value<'a>, modes: &Modes) -> Value<'a> {
        for _ in 0..LONGEST_CHAIN {
            let Some(Variable { collection, values, .. }) = self.aliased(value) else { return value };
            let mode = collection.and_then(|collection| modes.get(&collection)).copied();
            value = values
                .iter()
                .find(|(own, _)| *own == mode)
                .or(values.first())
                .map_or(Value::ABSENT, |(_, value)| *value);
        }
        Value::ABSENT
    }

    /// A value that is no alias, as a file spells it.
    pub fn literal(&self, value: Value<'a>, modes: &Modes) -> Option<Json> {
        let (field, value) = self.resolved(value, modes).fields().next()?;
        match field {
            "colorValue" => value.numbers().map(|color| self.in_srgb(color).to_string().into()),
            "floatValue" => value.number().map(design::fraction),
            "boolValue" => value.switch().map(Json::from),
            "textValue" => Some(value.text().into()),
            _ => None,
        }
    }

    /// A variable's own value. A token may stand for another.
    fn spelled(&self, value: Value<'a>, is_token: bool) -> Option<Json> {
        let literal = self.literal(value, &Modes::new())?;
        if is_token
            && !(literal.is_number() || self.resolved(value, &Modes::new()).get("colorValue").is_present())
        {
            return None;
        }
        Some(self.token(value, &Modes::new()).filter(|_| is_token).unwrap_or(literal))
    }

    /// The token for an alias, unless the modes give it another value than the token has.
    pub fn token(&self, value: Value<'a>, modes: &Modes) -> Option<Json> {
        let variable = self.aliased(value).filter(|variable| variable.is_token)?;
        (self.literal(value, modes)? == self.literal(value, &Modes::new())?)
            .then(|| format!("${}", variable.name).into())
    }

    /// The path in the data for an alias, on the same terms.
    pub fn path(&self, value: Value<'a>, modes: &Modes) -> Option<&str> {
        let variable = self.aliased(value).filter(|variable| !variable.is_token)?;
        (self.literal(value, modes)? == self.literal(value, &Modes::new())?).then_some(&variable.name)
    }

    /// The path in the data of the variable at a node.
    pub fn path_of(&self, node: usize) -> Option<&str> {
        self.by_node.get(&node).filter(|variable| !variable.is_token).map(|variable| variable.name.as_str())
    }

    /// A value as the name of a variant.
    pub fn words(&self, value: Value<'a>, modes: &Modes) -> Option<String> {
        self.literal(value, modes)
            .map(|literal| literal.as_str().map_or_else(|| literal.to_string(), str::to_owned))
    }

    /// The colour that an alias comes to.
    pub fn color(&self, value: Value<'a>, modes: &Modes) -> Option<Color> {
        self.resolved(value, modes).get("colorValue").numbers().map(|color| self.in_srgb(color))
    }

    /// A colour of the file's, which may be in Display P3.
    pub fn in_srgb(&self, channels: [f32; 4]) -> Color {
        let converted = || AlphaColor::<DisplayP3>::new(channels).convert::<Srgb>().components;
        design::color(if self.document.is_display_p3 { converted() } else { channels })
    }
}
