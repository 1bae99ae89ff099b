//! The widget kit: the styles that widgets have until a project gives them others, and the tokens that colour them.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;
use serde_json::Value;

use crate::{
    Manifest, Style,
    tokens::{Tokens, typed},
};

#[derive(Deserialize)]
struct File {
    tokens: BTreeMap<String, Value>,
    styles: BTreeMap<String, Value>,
}

static FILE: LazyLock<File> =
    LazyLock::new(|| serde_json::from_str(include_str!("kit.json")).expect("the kit is tested"));

/// The kit's tokens. A project recolours the kit with its own of the same names.
pub fn tokens() -> &'static BTreeMap<String, Value> {
    &FILE.tokens
}

/// The kit's styles, whose names start with `@`.
pub fn styles() -> &'static BTreeMap<String, Style> {
    static STYLES: LazyLock<BTreeMap<String, Style>> = LazyLock::new(|| {
        let read = |style: &Value| {
            typed(style.clone(), Tokens::of(&Manifest::default(), None)).expect("the kit is tested")
        };
        FILE.styles.iter().map(|(name, style)| (name.clone(), read(style))).collect()
    });
    &STYLES
}
