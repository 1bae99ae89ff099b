//! What an image can be, how it draws, and what it costs to export and to load.

mod caching;
mod drawing;
mod exporting;
mod flipbooks;
mod loading;

use std::sync::Arc;

use quoin_formats::{Bundle, Bytes, Channels, Picture, Project, internal::atlas_of};
use quoin_ui::{
    Ui,
    internal::{EntryContent, live_pool, pool_entries},
};
use serde_json::{Value, json};

use crate::support::*;

const GREEN: [u8; 4] = [0, 255, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn picture(size: [u32; 2], texel: impl Fn(u32, u32) -> [u8; 4]) -> Picture {
    let mut picture = Picture::blank(size, Channels::Four);
    for (index, own) in (0..).zip(picture.pixels_mut().as_chunks_mut().0) {
        *own = texel(index % size[0], index / size[0]);
    }
    picture
}

fn plain(size: [u32; 2], color: [u8; 4]) -> Picture {
    picture(size, |_, _| color)
}

/// Smooth, and with no two rows or columns alike nearby.
fn waves(size: [u32; 2]) -> Picture {
    let wave = |at: u32| (at % 200).abs_diff(100) as u8 * 2;
    picture(size, |x, y| [wave(x), wave(y), wave(x + y), 255])
}

/// Cells of 8 x 8 in a row: red, green, blue and white.
fn strip() -> Picture {
    picture([32, 8], |x, _| [RED, GREEN, BLUE, WHITE][x as usize / 8])
}

fn put(project: &mut Project, path: &str, bytes: Vec<u8>) {
    Arc::make_mut(&mut project.assets).insert(path.into(), Bytes::new(bytes));
}

/// A project of some files, and of PNGs that are named without their folder and extension.
fn project<const N: usize>(files: Value, images: [(&str, Picture); N]) -> Project {
    let mut project = crate::runtime::project(files);
    images
        .iter()
        .for_each(|(name, picture)| put(&mut project, &format!("images/{name}.png"), picture.to_png()));
    project
}

fn image(id: &str, name: &str, [x, y, width, height]: [i32; 4]) -> Value {
    json!({ "id": id, "kind": "image", "image": format!("images/{name}"), "layout": { "x": x, "y": y, "width": width, "height": height } })
}

fn bundle(project: &Project) -> Bundle {
    Bundle::from_bytes(&quoin_bake::export(project, &Default::default()).unwrap().bundle.to_bytes()).unwrap()
}

fn play(bundle: Bundle, screen: &str) -> Ui {
    let mut ui = Ui::new(bundle).unwrap();
    ui.open(screen).unwrap();
    ui.update(SIZE);
    assert_eq!(ui.problems(), []);
    ui
}

/// The files that have texels in the pool.
fn pooled(ui: &Ui) -> Vec<String> {
    let file = |content: &EntryContent| {
        if let EntryContent::Image { file, .. } = content { Some(file.to_string()) } else { None }
    };
    let files: std::collections::BTreeSet<_> =
        pool_entries(ui).filter_map(|entry| file(entry.content)).collect();
    files.into_iter().map(|file| file.trim_start_matches("images/").to_owned()).collect()
}

/// The first texel of what an element draws.
fn color_of(ui: &Ui, element: &str) -> [u8; 4] {
    let entry = quoin_ui::internal::pool_entries_of(ui, id(ui, element)).next().unwrap();
    let region = pool_entries(ui).find(|other| other.id == entry).unwrap().region;
    let page = live_pool(ui).pages()[region.page as usize].texels().to_picture();
    page.pixel(region.origin[0], region.origin[1]).try_into().unwrap()
}

/// Tiles, hard texels, a flip, a level, a hollow shadow and joints, for every way to submit to draw alike.
pub fn medley() -> Ui {
    let half = |id: &str, x: u32| json!({ "id": id, "fill": "#ffffff", "layout": { "x": x, "width": 30, "height": 30 } });
    let screen = json!([
        and(image("large", "large.png", [0, 0, 400, 300]), json!({ "fit": "cover" })),
        and(image("pixels", "strip.png", [10, 10, 160, 40]), json!({ "flip": "horizontal" })),
        and(image("orb", "strip.png", [200, 10, 80, 80]), json!({ "sweep": { "shape": "level", "amount": 0.4 } })),
        { "id": "glass", "fill": "#ffffff40", "radius": 8, "shadow": { "color": "#000000", "blur": 12 }, "layout": { "x": 30, "y": 120, "width": 90, "height": 60 } },
        { "id": "pair", "transform": { "scale": [1.37, 1.37] }, "layout": { "x": 200, "y": 150 }, "children": [half("left", 0), half("right", 30)] },
    ]);
    let manifest = json!({ "page_size": 256, "images": { "images/strip.png": { "filter": "nearest" } } });
    run(project(
        json!({ "quoin.json": manifest, "screens/main.json": screen }),
        [("large", waves([600, 450])), ("strip", strip())],
    ))
}
