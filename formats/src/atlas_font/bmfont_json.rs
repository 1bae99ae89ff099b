//! BMFont as JSON, as `load-bmfont` and `msdf-bmfont-xml` have it.

use serde_json::{Map, Value, json};

use super::{
    AtlasFont,
    bmfont::{self, CHAR, COMMON, KERNING, Record},
};
use crate::{FileError, Raster, json};

/// `None` for JSON of another kind.
pub(super) fn read(file: &str, text: &str) -> Result<Option<Vec<Record>>, FileError> {
    let root: Value = json::parse(file, text)?;
    if root.get("common").is_none() {
        return Ok(None);
    }
    let record = |tag: &str, fields: &Value, place: String| {
        let spelled = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Bool(is_set) => u8::from(*is_set).to_string(),
            other => other.to_string(),
        };
        let values =
            fields.as_object().into_iter().flatten().map(|(name, value)| (name.clone(), spelled(value)));
        Record { tag: tag.to_owned(), values: values.collect(), place }
    };
    let mut records = Vec::new();
    for tag in ["info", "common", "distanceField"] {
        records.extend(root.get(tag).map(|fields| record(tag, fields, tag.to_owned())));
    }
    for (list, tag) in [("pages", "page"), ("chars", "char"), ("kernings", "kerning")] {
        for (index, item) in root[list].as_array().into_iter().flatten().enumerate() {
            let named_page = item.is_string().then(|| json!({ "id": index, "file": item }));
            records.push(record(tag, named_page.as_ref().unwrap_or(item), format!("{list}[{index}]")));
        }
    }
    Ok(Some(records))
}

pub(super) fn write(font: &AtlasFont) -> Vec<u8> {
    let object = |names: &[&str], values: &[i64]| -> Map<_, _> {
        names.iter().zip(values).map(|(name, value)| ((*name).to_owned(), Value::from(*value))).collect()
    };
    let chars = font.glyphs.iter().zip(bmfont::chars(font)).map(|(glyph, values)| {
        let mut fields = object(&CHAR, &values);
        fields.insert("char".into(), glyph.character.to_string().into());
        fields
    });
    let kernings: Vec<_> = bmfont::kernings(font).iter().map(|values| object(&KERNING, values)).collect();
    let mut root = json!({
        "pages": font.pages,
        "info": {
            "face": font.name,
            "size": font.size.round() as i64,
            "bold": u8::from(font.bold),
            "italic": u8::from(font.italic),
            "charset": "",
            "unicode": 1,
            "stretchH": 100,
            "smooth": u8::from(font.kind != Raster::Mono),
            "aa": 1,
            "padding": vec![font.padding; 4],
            "spacing": [font.gap, font.gap],
            "outline": font.outline,
        },
        "common": object(&COMMON, &bmfont::common(font)),
        "chars": chars.collect::<Vec<_>>(),
        "kernings": kernings,
    });
    if font.kind.is_field() {
        root["distanceField"] = json!({ "fieldType": font.kind.name(), "distanceRange": font.range });
    }
    format!("{root}\n").into_bytes()
}
