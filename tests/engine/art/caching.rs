//! An export or a check with a cache gives what one without does, and redoes only what an edit touched.

use std::{collections::BTreeMap, fs};

use fastrand::Rng;
use quoin_bake::{Cache, Finding, Options, internal::take_made};

use super::*;

const WORDS: [&str; 6] =
    ["Sail", "Anchors aweigh", "أبحر", "航海", "Quartz {coins}", "A word that is much too long for its box"];

/// The files of a project, and a colour and a side for each of its images.
struct Files(Value, BTreeMap<&'static str, (u8, u32)>, [[&'static str; 3]; 3]);

impl Files {
    fn new() -> Self {
        let screen = |name: &str| {
            json!([
                { "id": "label", "kind": "text", "text": { "key": name }, "text_style": "title", "layout": { "width": 150, "height": 40 } },
                image("art", &format!("{name}.png"), [200, 50, 40, 40]),
                { "id": "card", "instance": { "of": "card" }, "layout": { "y": 100 } },
                { "id": "bound", "kind": "text", "bind": { "text": "name" }, "layout": { "y": 200, "width": 90, "height": 30 } },
            ])
        };
        let files = json!({
            "quoin.json": {
                "displays": [{ "size": [400, 300] }], "tokens": { "size": 14 }, "themes": { "large": { "size": 22 } },
                "text_styles": { "title": { "font": { "size": 20 } } }, "images": { "images/k0.png": {}, "images": {} },
            },
            "screens/k0.json": screen("k0"), "screens/k1.json": screen("k1"),
            "components/card.json": { "id": "card", "kind": "button", "style": "plate", "text": { "key": "k2" }, "font": { "size": "$size" } },
            "styles/plate.json": { "sections": { "all": [{ "image": { "file": "images/k2.png" } }, { "text": {} }] }, "states": { "Normal": [{ "sections": ["all"] }] } },
            "data/default.json": { "name": "Ada", "coins": 5 },
        });
        Self(
            files,
            [("k0", (10, 16)), ("k1", (20, 16)), ("k2", (30, 16))].into(),
            [["Sail", "أبحر", "航海"]; 3],
        )
    }

    fn project(&self) -> Project {
        let mut files = self.0.clone();
        let rows = (0..).zip(&self.2).map(|(row, cells)| format!("k{row},{}\n", cells.join(",")));
        files["strings.csv"] = format!("key,en,ar,ja\n{}", rows.collect::<String>()).into();
        let mut project = project(files, []);
        for (name, (red, side)) in &self.1 {
            put(&mut project, &format!("images/{name}.png"), plain([*side; 2], [*red, 0, 0, 255]).to_png());
        }
        project
    }

    fn edit(&mut self, kind: usize, random: &mut Rng) {
        let (name, size, words) =
            (["k0", "k1", "k2"][random.usize(..3)], random.u32(6..40), WORDS[random.usize(..WORDS.len())]);
        let screen = format!("screens/k{}.json", random.u8(..2));
        let Self(files, images, strings) = self;
        match kind {
            0 => strings[random.usize(..3)][random.usize(..3)] = words,
            1 => _ = images.insert(name, (random.u8(..3) * 10, [16, 40][random.usize(..2)])),
            2 => files[screen][random.usize(..4)]["layout"]["x"] = random.u32(..420).into(),
            3 => files[screen][0]["font"] = json!({ "size": size }),
            4 => files[screen][1]["image"] = format!("images/{name}.png").into(),
            5 => files["quoin.json"]["tokens"]["size"] = size.into(),
            6 => files["quoin.json"]["themes"]["large"]["size"] = size.into(),
            7 => files["quoin.json"]["text_styles"]["title"]["font"]["size"] = size.into(),
            8 => files["components/card.json"]["text"]["key"] = name.into(),
            9 => {
                files["styles/plate.json"]["sections"]["all"][0]["image"]["file"] =
                    format!("images/{name}.png").into()
            }
            10 => files["data/default.json"]["name"] = words.into(),
            11 => files["data/default.json"]["name"] = json!({ "key": name }),
            12 => {
                files["quoin.json"]["images"]["images"]["compression"] =
                    ["none", "bc7"][random.usize(..2)].into()
            }
            13 => {
                files["quoin.json"]["images"]["images/k0.png"] =
                    json!({ "density": random.u8(1..3), "locales": { "ja": "images/k1.png" } })
            }
            14 => files["quoin.json"]["page_size"] = [256, 512][random.usize(..2)].into(),
            15 => {
                files["quoin.json"]["displays"][0] =
                    json!({ "size": [random.u32(200..900), 300], "min_text": size })
            }
            _ => files["screens/extra.json"] = json!([{ "id": "a", "kind": "text", "text": words }]),
        }
    }
}

const KINDS_OF_EDIT: usize = 17;

fn results(project: &Project, cache: &Cache) -> (Vec<u8>, String, Vec<Finding>) {
    let mut options = Options::default();
    (options.allow_missing, options.cache) = (true, cache.clone());
    let export = quoin_bake::export_with(project, &options, &Default::default()).unwrap();
    let findings = quoin_bake::check_with(project, cache, &Default::default()).unwrap();
    (export.bundle.to_bytes(), format!("{:?}", export.warnings), findings)
}

#[test]
fn after_random_edits_a_cached_export_has_the_bytes_of_a_cold_one() {
    let folder = Folder::new();
    for (seed, cache) in [(1, Cache::in_memory()), (2, Cache::in_folder(folder.path("cache")))] {
        let (mut files, mut random) = (Files::new(), Rng::with_seed(seed));
        let mut kinds: Vec<_> = (0..KINDS_OF_EDIT).chain([0, 0, 1, 2]).collect();
        random.shuffle(&mut kinds);
        let mut seen = std::collections::HashSet::new();
        for kind in kinds {
            files.edit(kind, &mut random);
            let project = files.project();
            let [cached, cold] = [&cache, &Cache::default()].map(|cache| results(&project, cache));
            assert!(cached.0 == cold.0, "seed {seed}, after an edit of kind {kind}");
            assert_eq!((cached.1, cached.2), (cold.1, cold.2), "seed {seed}, after an edit of kind {kind}");
            seen.insert(cold.0);
        }
        assert!(seen.len() > KINDS_OF_EDIT / 2);
    }
}

#[test]
fn an_edit_redoes_only_what_it_touched() {
    let (mut files, cache) = (Files::new(), Cache::in_memory());
    let mut made = |change: &dyn Fn(&mut Files)| {
        change(&mut files);
        results(&files.project(), &cache);
        take_made(&cache)
    };
    let cold = made(&|_| {});
    assert_eq!(made(&|_| {}), BTreeMap::new());
    // A screen in a locale is a view, which the export and the check each have.
    assert_eq!((cold["view"], cold["image"]), (15, 6));
    let moved = made(&|files| files.0["screens/k0.json"][1]["layout"]["x"] = 201.into());
    assert_eq!(moved, [("view", 6)].into());
    let relabelled = made(&|files| files.2[1][0] = "Quiz");
    assert_eq!((relabelled["view"], relabelled["glyph pages"], relabelled.get("image pages")), (2, 1, None));
    let repainted = made(&|files| _ = files.1.insert("k1", (99, 16)));
    assert_eq!(repainted, [("image", 2), ("image pages", 1), ("view", 6)].into());
}

#[test]
fn a_damaged_or_foreign_cache_is_ignored() {
    let (folder, project) = (Folder::new(), Files::new().project());
    let cache = || Cache::in_folder(folder.path("cache"));
    let cold = results(&project, &cache());
    let entries = |job| fs::read_dir(folder.path(job)).unwrap().map(|entry| entry.unwrap().path());
    let entries: Vec<_> = entries("cache/export")
        .chain(entries("cache/check"))
        .filter(|path| !path.ends_with(".gitignore"))
        .collect();
    assert!(entries.len() > 8 && folder.read("cache/export/.gitignore") == b"*\n");
    let contents: Vec<_> = entries.iter().map(|path| fs::read(path).unwrap()).collect();
    for (index, (path, own)) in entries.iter().zip(&contents).enumerate() {
        let mut flipped = own.clone();
        *flipped.last_mut().unwrap() ^= 1;
        let another = &contents[(index + 1) % contents.len()];
        fs::write(path, [&own[..own.len() / 2], &flipped, another, b""][index % 4]).unwrap();
    }
    let cache = cache();
    assert!(results(&project, &cache) == cold);
    assert_eq!(take_made(&cache).values().sum::<usize>(), entries.len());
}
