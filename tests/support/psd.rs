//! Writes Photoshop documents of 8-bit RGB.

use serde_json::{Value, json};

/// Left, top, width and height.
pub type Rect = [i32; 4];

#[derive(Clone)]
pub struct Layer {
    pub rect: Rect,
    pub pixels: Vec<[u8; 4]>,
    pub blend: [u8; 4],
    pub opacity: u8,
    pub is_clipped: bool,
    pub is_hidden: bool,
    /// Its mask shows all of this rectangle, and nothing else.
    pub mask: Option<Rect>,
    pub blocks: Vec<([u8; 4], Vec<u8>)>,
}

fn with_length(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

fn unicode(text: &str) -> Vec<u8> {
    [(text.encode_utf16().count() as u32).to_be_bytes().into(), utf16(text)].concat()
}

fn edges([x, y, width, height]: Rect) -> Vec<u8> {
    [y, x, y + height, x + width].into_iter().flat_map(i32::to_be_bytes).collect()
}

/// Rows of samples, as PackBits that repeats nothing.
fn packed(samples: &[u8], width: i32) -> Vec<u8> {
    let run = |run: &[u8]| [&[run.len() as u8 - 1], run].concat();
    let rows: Vec<Vec<u8>> =
        samples.chunks(width.max(1) as usize).map(|row| row.chunks(128).flat_map(run).collect()).collect();
    let lengths = rows.iter().flat_map(|row| (row.len() as u16).to_be_bytes());
    [0, 1].into_iter().chain(lengths).chain(rows.concat()).collect()
}

/// Settings, in which every string is the value of an enum.
fn descriptor(name: &str, value: &Value) -> Vec<u8> {
    let key = |key: &str| with_length(key.as_bytes());
    match value {
        _ if name == "EngineData" => [b"tdta".into(), with_length(&engine_data(value))].concat(),
        Value::Bool(truth) => [b"bool", &[u8::from(*truth)][..]].concat(),
        Value::String(word) => [b"enum".into(), key("type"), key(word)].concat(),
        Value::Array(items) => {
            let count = (items.len() as u32).to_be_bytes().into();
            [b"VlLs".to_vec(), count, items.iter().flat_map(|item| descriptor("", item)).collect()].concat()
        }
        Value::Object(fields) => {
            let all = fields.iter().flat_map(|(name, field)| [key(name), descriptor(name, field)].concat());
            [
                b"Objc".into(),
                unicode(""),
                key("null"),
                (fields.len() as u32).to_be_bytes().into(),
                all.collect(),
            ]
            .concat()
        }
        _ => [b"doub", &value.as_f64().unwrap_or(0.0).to_be_bytes()[..]].concat(),
    }
}

fn engine_data(value: &Value) -> Vec<u8> {
    match value {
        Value::String(text) => {
            let escaped = utf16(text)
                .into_iter()
                .flat_map(|byte| b"()\\".contains(&byte).then_some(b'\\').into_iter().chain([byte]));
            [b"(\xfe\xff".into(), escaped.collect(), b")".to_vec()].concat()
        }
        Value::Array(items) => {
            [b"[ ".into(), items.iter().flat_map(engine_data).collect(), b"]".to_vec()].concat()
        }
        Value::Object(fields) => {
            let all = fields
                .iter()
                .flat_map(|(name, field)| [format!("/{name} ").into(), engine_data(field)].concat());
            [b"<< ".into(), all.collect(), b">>".to_vec()].concat()
        }
        _ => format!("{value} ").into(),
    }
}

impl Layer {
    /// A layer whose element gets the id `layer_ID`. `paint` is given each pixel's place in it.
    pub fn painted(id: i32, name: &str, rect: Rect, paint: impl Fn(i32, i32) -> [u8; 4]) -> Self {
        Self {
            rect,
            pixels: (0..rect[2] * rect[3]).map(|at| paint(at % rect[2], at / rect[2])).collect(),
            blend: *b"norm",
            opacity: 255,
            is_clipped: false,
            is_hidden: false,
            mask: None,
            blocks: vec![(*b"luni", unicode(name)), (*b"lyid", id.to_be_bytes().into())],
        }
    }

    pub fn plain(id: i32, name: &str, rect: Rect, color: [u8; 4]) -> Self {
        Self::painted(id, name, rect, |_, _| color)
    }

    pub fn with(mut self, key: &[u8; 4], block: impl Into<Vec<u8>>) -> Self {
        self.blocks.push((*key, block.into()));
        self
    }

    /// By Photoshop's keys, such as `FrFX` for a stroke.
    pub fn with_effects(self, effects: &Value) -> Self {
        self.with(b"lfx2", [&[0; 8], &descriptor("", effects)[4..]].concat())
    }

    /// Makes it a text whose first baseline starts at a point.
    pub fn with_text(self, [x, y]: [f64; 2], settings: &Value) -> Self {
        let transform = [1.0, 0.0, 0.0, 1.0, x, y].into_iter().flat_map(f64::to_be_bytes);
        let settings = [settings, &json!({})].map(|own| [&[0; 6], &descriptor("", own)[4..]].concat());
        self.with(b"TySh", Vec::from_iter([0, 1].into_iter().chain(transform).chain(settings.concat())))
    }

    /// Its record, and its channels.
    fn bytes(&self) -> (Vec<u8>, Vec<u8>) {
        let samples = |channel: usize| Vec::from_iter(self.pixels.iter().map(|pixel| pixel[channel]));
        let mut channels: Vec<(i16, _)> =
            [(0, 0), (1, 1), (2, 2), (-1, 3)].map(|(id, at)| (id, packed(&samples(at), self.rect[2]))).into();
        channels.extend(
            self.mask.map(|[.., width, height]| (-2, packed(&vec![255; (width * height) as usize], width))),
        );
        let mut record = [edges(self.rect), (channels.len() as u16).to_be_bytes().into()].concat();
        for (id, data) in &channels {
            record.extend(id.to_be_bytes().into_iter().chain((data.len() as u32).to_be_bytes()));
        }
        record.extend(
            [*b"8BIM", self.blend, [self.opacity, self.is_clipped.into(), 2 * u8::from(self.is_hidden), 0]]
                .concat(),
        );
        let mask = self.mask.map(|rect| [edges(rect), vec![0; 4]].concat()).unwrap_or_default();
        let blocks =
            self.blocks.iter().flat_map(|(key, block)| [b"8BIM", key, &with_length(block)[..]].concat());
        // Between those are no blend ranges, and an empty name.
        record.extend(with_length(&[with_length(&mask), vec![0; 8], blocks.collect()].concat()));
        (record, channels.into_iter().flat_map(|(_, data)| data).collect())
    }
}

/// The records of a group that passes through, with its layers from back to front.
pub fn group(id: i32, name: &str, layers: Vec<Layer>) -> Vec<Layer> {
    let divider = |kind: u8| {
        Layer::plain(id, name, [0; 4], [0; 4]).with(b"lsct", [&[0, 0, 0, kind], &b"8BIMpass"[..]].concat())
    };
    [vec![divider(3)], layers, vec![divider(1)]].concat()
}

pub fn color([red, green, blue, _]: [u8; 4]) -> Value {
    json!({ "Rd": red, "Grn": green, "Bl": blue })
}

/// The settings of a text, from each run's words, PostScript name and size. It is black.
pub fn text(runs: &[(&str, &str, f32)]) -> Value {
    let words: String = runs.iter().map(|run| run.0).chain(["\r"]).collect();
    let style = |(font, run): (usize, &(_, _, f32))| json!({ "StyleSheet": { "StyleSheetData": { "Font": font, "FontSize": run.2 } } });
    json!({ "EngineData": {
        "EngineDict": {
            "Editor": { "Text": words },
            "StyleRun": {
                "RunArray": Vec::from_iter(runs.iter().enumerate().map(style)),
                "RunLengthArray": Vec::from_iter(runs.iter().map(|run| run.0.encode_utf16().count())),
            },
        },
        "ResourceDict": { "FontSet": Vec::from_iter(runs.iter().map(|run| json!({ "Name": run.1 }))) },
    } })
}

/// Where the number of the colour mode ends.
pub const MODE_AT: usize = 25;

/// `composite` gives the picture that the file stores of itself.
pub fn file([width, height]: [i32; 2], layers: &[Layer], composite: impl Fn(i32, i32) -> [u8; 4]) -> Vec<u8> {
    let (records, channels): (Vec<_>, Vec<_>) = layers.iter().map(Layer::bytes).unzip();
    let list = [(layers.len() as i16).to_be_bytes().into(), records.concat(), channels.concat()].concat();
    let pixels = Layer::painted(0, "", [0, 0, width, height], composite).pixels;
    let planes: Vec<_> = (0..3).flat_map(|channel| pixels.iter().map(move |pixel| pixel[channel])).collect();
    let header =
        [&b"8BPS\0\x01\0\0\0\0\0\0\0\x03"[..], &height.to_be_bytes(), &width.to_be_bytes(), &[0, 8, 0, 3]]
            .concat();
    [header, vec![0; 8], with_length(&with_length(&list)), packed(&planes, width)].concat()
}
