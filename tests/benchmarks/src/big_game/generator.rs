//! Writes the project. Scale 1 has 30 screens, 20 components, 300 images, and 2,000 strings in six locales.

use std::{collections::HashMap, fs, path::Path};

use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{
    art::{FOLDERS, painted},
    words::{LOCALES, Words},
};

const FONTS: [&str; 6] = [
    "truetype/noto/NotoSans-Regular.ttf",
    "truetype/noto/NotoSans-Bold.ttf",
    "truetype/noto/NotoSansArabic-Regular.ttf",
    "truetype/noto/NotoSansArabic-Bold.ttf",
    "opentype/noto/NotoSansCJK-Regular.ttc",
    "opentype/noto/NotoSansCJK-Bold.ttc",
];
const COMPONENTS: usize = 20;

struct Writer {
    scale: usize,
    words: Words,
    /// The rows of `strings.csv`.
    strings: Vec<String>,
    /// How often each folder of images, and the components, have been drawn on.
    turns: HashMap<&'static str, usize>,
}

fn stack(id: &str, flow: &str, mut layout: Value, children: Vec<Value>) -> Value {
    (layout["flow"], layout["gap"]) = (flow.into(), "$gap".into());
    json!({ "id": id, "layout": layout, "children": children })
}

fn label(id: &str, style: &str, text: Value) -> Value {
    json!({ "id": id, "kind": "text", "text_style": style, "text": text, "layout": { "width": "fill" } })
}

impl Writer {
    fn turn(&mut self, kind: &'static str, count: usize) -> usize {
        let turns = self.turns.entry(kind).or_default();
        *turns += 1;
        (*turns - 1) % (count * self.scale)
    }

    fn image_path(&mut self, folder: &'static str) -> String {
        let count = FOLDERS.iter().find(|(name, ..)| *name == folder).map_or(1, |(_, count, ..)| *count);
        format!("images/{folder}/{}.png", self.turn(folder, count))
    }

    fn image(&mut self, folder: &'static str, [width, height]: [u32; 2]) -> Value {
        json!({ "id": folder, "kind": "image", "image": self.image_path(folder), "layout": { "width": width, "height": height } })
    }

    fn string(&mut self, words: usize) -> Value {
        let key = format!("s{}", self.strings.len());
        self.strings.push(format!("{key},{}", self.words.phrase(words).join(",")));
        json!({ "key": key })
    }

    fn component(&mut self) -> Value {
        let text = self.string(1);
        let lines = vec![label("name", "label", text.clone()), label("about", "note", text.clone())];
        let parts = vec![
            self.image("icons", [64, 64]),
            stack("lines", "column", json!({ "width": "fill" }), lines),
            json!({ "id": "use", "kind": "button", "text": text, "layout": { "width": 200 }, "on": { "click": [{ "call": "use" }] } }),
        ];
        let mut entry =
            stack("entry", "row", json!({ "width": "fill", "padding": 8, "align": "center" }), parts);
        let exposed = [("name", "text"), ("about", "text"), ("use", "text"), ("icons", "image")];
        let exposed = exposed
            .map(|(element, property)| (element, json!([{ "element": element, "property": property }])));
        entry["exposes"] = json!({ "properties": Value::from_iter(exposed) });
        (entry["image"], entry["slice"]) = (self.image_path("frames").into(), 24.into());
        entry
    }

    fn entries(&mut self) -> Value {
        let entry = |index| {
            let properties = json!({
                "name": self.string(2), "about": self.string(6), "use": self.string(1), "icons": self.image_path("icons"),
            });
            let component = format!("entry_{}", self.turn("components", COMPONENTS));
            json!({ "id": format!("entry_{index}"), "instance": { "of": component, "properties": properties } })
        };
        let mut entries = stack(
            "entries",
            "column",
            json!({ "width": "fill", "height": "fill", "padding": 8 }),
            (0..8).map(entry).collect(),
        );
        entries["kind"] = "scroll".into();
        entries
    }

    fn details(&mut self) -> Value {
        let art = vec![
            self.image("portraits", [256, 256]),
            self.image("cards", [170, 256]),
            self.image("skills", [96, 96]),
        ];
        let mut parts = vec![stack("art", "row", json!({}), art), label("story", "body", self.string(30))];
        for (kind, path) in
            [("slider", "volume"), ("progress", "volume"), ("switch", "hints"), ("checkbox", "hints")]
        {
            let row = vec![
                label(&format!("{kind}_name"), "body", self.string(2)),
                json!({ "id": kind, "kind": kind, "bind": { "value": path } }),
            ];
            parts.push(stack(
                &format!("{kind}_row"),
                "row",
                json!({ "width": "fill", "align": "center" }),
                row,
            ));
        }
        stack("details", "column", json!({ "width": 560 }), parts)
    }

    fn bag(&mut self) -> Value {
        let mut cells = vec![
            self.image("items", [64, 64]),
            label("thing", "body", "Thing".into()),
            label("count", "note", "0".into()),
        ];
        for (cell, bind) in cells.iter_mut().zip([
            json!({ "image": "item.icon" }),
            json!({ "text": "item.name" }),
            json!({ "text": "{item.count}" }),
        ]) {
            cell["bind"] = bind;
        }
        let mut row =
            stack("slot", "row", json!({ "width": "fill", "height": 80, "align": "center" }), cells);
        (row["kind"], row["style"]) = ("button".into(), "@quiet_button".into());
        let mut bag =
            stack("bag", "column", json!({ "width": 400, "height": "fill", "padding": 8 }), vec![row]);
        (bag["kind"], bag["bind"]) = ("list".into(), json!({ "items": "bag" }));
        bag
    }

    fn dialog(&mut self) -> Value {
        let mut parts = vec![label("question", "body", self.string(12))];
        parts.extend(["yes", "no"].map(
            |id| json!({ "id": id, "kind": "button", "text": self.string(1), "on": { "click": ["close"] } }),
        ));
        let centred = json!({ "width": 640, "padding": 32, "anchors": { "center_x": {}, "center_y": {} } });
        let mut panel = stack("panel", "column", centred, parts);
        panel["style"] = "@panel".into();
        json!({ "id": "dialog", "kind": "modal", "visibility": "collapsed", "children": [panel] })
    }

    fn screen(&mut self) -> Value {
        let whole = json!({ "width": "fill", "height": "fill" });
        let backdrop = json!({ "id": "backdrop", "kind": "image", "image": self.image_path("backgrounds"), "fit": "cover", "layout": whole });
        let columns = vec![self.entries(), self.details(), self.bag()];
        let parts = vec![label("title", "title", self.string(3)), stack("columns", "row", whole, columns)];
        let page = stack(
            "page",
            "column",
            json!({ "width": "fill", "height": "fill", "padding": [60, 104, 60, 104] }),
            parts,
        );
        json!({ "id": "root", "children": [backdrop, page, self.dialog()] })
    }
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(path, contents)?)
}

pub fn write_project(folder: &Path, scale: usize) -> Result<()> {
    let document = |path: &str, value: Value| write(&folder.join(path), serde_json::to_vec_pretty(&value)?);
    let mut fonts = Vec::new();
    for font in FONTS {
        let path = fonts.push_mut(format!("fonts/{}", font.rsplit('/').next().unwrap_or(font)));
        write(&folder.join(&*path), fs::read(Path::new("/usr/share/fonts").join(font))?)?;
    }
    for (kind, (name, count, size, has_clear_corners)) in (0..).zip(FOLDERS) {
        (0..count * scale).into_par_iter().try_for_each(|index| {
            let png = painted(kind << 32 | index as u64, size, has_clear_corners);
            write(&folder.join(format!("images/{name}/{index}.png")), png)
        })?;
    }
    let mut writer = Writer { scale, words: Words::new(), strings: Vec::new(), turns: HashMap::new() };
    (0..COMPONENTS * scale)
        .try_for_each(|index| document(&format!("components/entry_{index}.json"), writer.component()))?;
    (0..30 * scale)
        .try_for_each(|index| document(&format!("screens/screen_{index}.json"), writer.screen()))?;
    let item =
        |count| json!({ "name": writer.string(2), "icon": writer.image_path("items"), "count": count });
    document(
        "data/default.json",
        json!({ "volume": 0.8, "hints": true, "bag": (1..=70).map(item).collect::<Vec<_>>() }),
    )?;
    document("data/empty.json", json!({ "bag": [] }))?;
    // The rest are for the game's data to name.
    for length in [2, 2, 8, 20].into_iter().cycle().take((2000 * scale).saturating_sub(writer.strings.len()))
    {
        writer.string(length);
    }
    write(
        &folder.join("strings.csv"),
        format!("key,{}\n{}\n", LOCALES.join(","), writer.strings.join("\n")),
    )?;
    let looks =
        [("title", "Bold", 48), ("label", "Bold", 24), ("body", "Regular", 20), ("note", "Regular", 16)];
    let looks = looks.map(|(name, style, size)| {
        (name, json!({ "font": { "style": style, "size": size }, "color": "$ink" }))
    });
    document(
        "quoin.json",
        json!({
            "format": 1, "name": "Big game", "reference_size": [1920, 1080], "locales": LOCALES,
            "fonts": { "body": { "files": fonts, "locales": { "ja": ["Noto Sans", "Noto Sans CJK JP"] } } },
            "text_styles": Value::from_iter(looks),
            "tokens": { "ink": "#f0ece4", "gap": 12 },
            "themes": { "bright": { "ink": "#ffffff" } },
            "keep_images": ["images"],
        }),
    )
}
