//! Changes that leave a file nearly sound, so that they get past its first checks.

use serde_json::Value;

pub use super::damaged_fonts::damage_bytes as bytes;
use super::{Rng, pick};

const NUMBERS: [f64; 18] = [
    0.0,
    -1.0,
    1.0,
    2.0,
    0.5,
    1e-3,
    1e-30,
    16.0,
    255.0,
    256.0,
    1000.0,
    2048.0,
    65_535.0,
    1e6,
    -1e6,
    4_294_967_295.0,
    1e30,
    -1e300,
];
const WORDS: [&str; 16] = [
    "",
    " ",
    "NaN",
    "-inf",
    "1e39",
    "fill",
    "0%",
    "1000000%",
    "root",
    "@safe",
    "$accent",
    "../a",
    "{a",
    "[/]",
    "é\u{202e}\u{301}😀",
    "\0",
];

fn number(random: &mut Rng) -> Value {
    serde_json::from_str(&pick(random, &NUMBERS).to_string()).unwrap()
}

fn list_places(value: &Value, place: String, places: &mut Vec<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| list_places(item, format!("{place}/{index}"), places)),
        Value::Object(fields) => fields.iter().for_each(|(name, field)| {
            list_places(field, format!("{place}/{}", name.replace('~', "~0").replace('/', "~1")), places)
        }),
        _ => {}
    }
    places.push(place);
}

/// Gives some value of a document an extreme, or what stands in another place of the same name.
pub fn json(random: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut document: Value = serde_json::from_slice(bytes).unwrap();
    for _ in 0..random.usize(1..4) {
        let mut places = Vec::new();
        list_places(&document, String::new(), &mut places);
        let place = pick(random, &places);
        let alike: Vec<_> =
            places.iter().filter(|other| other.rsplit('/').next() == place.rsplit('/').next()).collect();
        let [alike, any] = [*pick(random, &alike), pick(random, &places)]
            .map(|place| document.pointer(place).unwrap().clone());
        match (document.pointer_mut(place).unwrap(), random.u8(..8), alike) {
            (value, 0, _) => *value = any,
            (value @ Value::Number(_), ..) => *value = number(random),
            (Value::Bool(truth), ..) => *truth ^= true,
            (Value::String(words), 1..=2, _) => *words = pick(random, &WORDS).to_string(),
            (Value::String(words), 3..=4, _) => *words = text(random, words),
            (Value::Array(items), 1..=3, _) => items.truncate(random.usize(..=items.len())),
            (Value::Array(items), 4..=5, _) => items.reverse(),
            (Value::Object(fields), 1..=2, _) if !fields.is_empty() => {
                let name = fields.keys().nth(random.usize(..fields.len())).unwrap().clone();
                fields.remove(&name);
            }
            // Two elements' features in one.
            (Value::Object(fields), _, _) => {
                let others = any
                    .as_object()
                    .into_iter()
                    .flatten()
                    .filter(|(name, _)| !["id", "children"].contains(&name.as_str()));
                fields.extend(others.map(|(name, field)| (name.clone(), field.clone())));
            }
            (value, _, alike) => *value = alike,
        }
    }
    document.to_string().into()
}

/// Cuts, copies and replaces the words, numbers and signs of a text.
pub fn text(random: &mut Rng, text: &str) -> String {
    let letters: Vec<_> = text.chars().collect();
    let is_in_word = |letter: &char| letter.is_alphanumeric() || ".-".contains(*letter);
    let mut pieces: Vec<String> =
        letters.chunk_by(|a, b| is_in_word(a) && is_in_word(b)).map(String::from_iter).collect();
    for _ in 0..random.usize(1..4) {
        if pieces.is_empty() {
            break;
        }
        let at = random.usize(..pieces.len());
        let run = at..(at + random.usize(1..24)).min(pieces.len());
        match random.u8(..10) {
            0 => _ = pieces.drain(run),
            1 => pieces.insert(at, pieces[run].concat().repeat(*pick(random, &[1, 2, 70]))),
            2 => pieces[at] = pick(random, &pieces).clone(),
            3 => pieces[at] = pick(random, &WORDS).to_string(),
            _ => {
                if let Some(piece) = pieces[at..].iter_mut().find(|piece| piece.parse::<f64>().is_ok()) {
                    *piece = if random.u8(..6) == 0 { "NaN".into() } else { number(random).to_string() };
                }
            }
        }
    }
    pieces.concat()
}

/// Whichever of those suits a file.
pub fn file(random: &mut Rng, path: &str, contents: &[u8]) -> Vec<u8> {
    match str::from_utf8(contents) {
        Ok(_) if path.ends_with(".json") && random.u8(..8) > 0 => json(random, contents),
        Ok(words) => text(random, words).into(),
        Err(_) => {
            let mut contents = contents.to_vec();
            bytes(random, &mut contents);
            contents
        }
    }
}
