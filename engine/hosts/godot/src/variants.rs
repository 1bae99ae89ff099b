//! Godot's values as Quoin's data, and back.

use godot::prelude::*;
use quoin_ui::{
    Value,
    formats::internal::{limits, whole_number},
};

/// A colour becomes `#rrggbbaa`, and a vector a list of numbers.
pub(crate) fn to_value(variant: &Variant) -> Result<Value, String> {
    nested_value(variant, 0)
}

fn number(number: f64) -> Value {
    whole_number(number).map_or(number.into(), Value::from)
}

fn nested_value(variant: &Variant, depth: usize) -> Result<Value, String> {
    if depth > limits::NESTING {
        return Err(format!("the value holds itself, or nests more than {} deep", limits::NESTING));
    }
    let inner = |item: &Variant| nested_value(item, depth + 1);
    let numbers = |numbers: &[f32]| numbers.iter().map(|along| number(f64::from(*along))).collect();
    Ok(match variant.get_type() {
        VariantType::NIL => Value::Null,
        VariantType::BOOL => variant.to::<bool>().into(),
        VariantType::INT => variant.to::<i64>().into(),
        VariantType::FLOAT => number(variant.to()),
        VariantType::STRING | VariantType::STRING_NAME | VariantType::NODE_PATH => {
            variant.stringify().to_string().into()
        }
        VariantType::COLOR => format!("#{}", variant.to::<Color>().to_html()).into(),
        VariantType::VECTOR2 => numbers(&variant.to::<Vector2>().to_array()),
        VariantType::VECTOR2I => numbers(&variant.to::<Vector2i>().to_vector2().to_array()),
        VariantType::VECTOR3 => numbers(&variant.to::<Vector3>().to_array()),
        VariantType::DICTIONARY => {
            let field = |(key, item): (Variant, Variant)| Ok((key.stringify().to_string(), inner(&item)?));
            Value::Object(
                variant.to::<AnyDictionary>().iter_shared().map(field).collect::<Result<_, String>>()?,
            )
        }
        VariantType::ARRAY => {
            variant.to::<AnyArray>().iter_shared().map(|item| inner(&item)).collect::<Result<_, _>>()?
        }
        VariantType::PACKED_STRING_ARRAY
        | VariantType::PACKED_INT32_ARRAY
        | VariantType::PACKED_INT64_ARRAY
        | VariantType::PACKED_FLOAT32_ARRAY
        | VariantType::PACKED_FLOAT64_ARRAY
        | VariantType::PACKED_COLOR_ARRAY
        | VariantType::PACKED_VECTOR2_ARRAY => {
            inner(&godot::global::type_convert(variant, VariantType::ARRAY.ord().into()))?
        }
        other => return Err(format!("the data cannot hold a value of the type {other:?}")),
    })
}

pub(crate) fn to_variant(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(truth) => truth.to_variant(),
        Value::Number(number) => {
            number.as_i64().map_or(number.as_f64().unwrap_or_default().to_variant(), Variant::from)
        }
        Value::String(text) => text.to_variant(),
        Value::Array(items) => items.iter().map(to_variant).collect::<VarArray>().to_variant(),
        Value::Object(fields) => {
            let mut dictionary = VarDictionary::new();
            fields.iter().for_each(|(key, field)| dictionary.set(&key.to_variant(), &to_variant(field)));
            dictionary.to_variant()
        }
    }
}
