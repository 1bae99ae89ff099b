//! The time that a frame takes on the CPU, up to and including its upload, and then on the adapter.

mod authored;
mod cards;
mod egui_peer;
mod glyphon_peer;
mod gpu;
mod hosts;
mod live;
mod ours;
mod web;

use std::{
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Result, ensure};
use quoin_formats::{Transform, make};
use quoin_ui::{ElementId, Signal, internal::live_pool};
use quoin_wgpu::{DepthPrepass, Submission, Target};
use serde_json::json;

pub use self::{authored::instructions, hosts::run as hosts};
use self::{
    cards::{Cards, Change, Drawer},
    egui_peer::Egui,
    glyphon_peer::Glyphon,
    gpu::{FORMAT, Gpu},
    ours::Ours,
};
use crate::counting::counts;

const FONT: &[u8] = include_bytes!("../../../../samples/showcase/fonts/Inter-Regular.otf");
const ICON: &[u8] = include_bytes!("../../../../samples/showcase/images/check.png");
const CARDS: usize = 2000;
/// Contenders take turns, and each turn is a run of frames, as a game's would be.
const ROUNDS: usize = 7;
const FRAMES: usize = 9;

/// The milliseconds that some work takes.
fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

/// Builds one of the benchmarks that are written in C into a folder, and returns the program.
fn compile_c(name: &str, folder: &Path) -> Result<PathBuf> {
    let benchmarks = Path::new(env!("CARGO_MANIFEST_DIR"));
    let library = std::env::current_exe()?.with_file_name("libquoin_capi.so");
    let program = folder.join(name);
    let mut compiler = Command::new("cc");
    compiler.arg(benchmarks.join(name).with_extension("c")).arg(library).args(["-O2", "-o"]).arg(&program);
    ensure!(compiler.arg("-I").arg(benchmarks.join("../../engine/capi/include")).status()?.success());
    Ok(program)
}

/// The median of what each contender returns.
fn medians<const N: usize>(frames: usize, mut contenders: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..ROUNDS {
        for (contender, times) in contenders.iter_mut().zip(&mut times) {
            times.extend((0..frames).map(|_| contender()));
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// Runs one part, or with an empty name all of them.
pub fn run(only: &str) -> Result<()> {
    let parts = [
        ("cards", cards as fn(&Gpu) -> Result<()>),
        ("authored", authored::frames),
        ("opening", authored::opening),
        ("text", text),
        ("list", list),
        ("log", live::log),
        ("nameplates", live::nameplates),
        ("batching", batching),
        ("adapter", adapter),
    ];
    let names = parts.map(|(name, _)| name);
    ensure!(
        only.is_empty() || names.contains(&only),
        "there is no part {only:?}; choose from {}",
        names.join(", ")
    );
    let gpu = Gpu::new()?;
    println!("Frames, in milliseconds, on {}", gpu.name);
    parts
        .into_iter()
        .filter(|(name, _)| only.is_empty() || only == *name)
        .try_for_each(|(_, part)| part(&gpu))
}

/// Times one frame. The upload is then sent on its way, outside the time.
fn frame(gpu: &Gpu, drawer: &mut dyn Drawer, cards: &mut Cards, change: Change) -> f64 {
    let news = cards.next(change);
    let taken = time(|| drawer.frame(gpu, news));
    gpu.flush();
    taken
}

fn first_frame<D: Drawer>(gpu: &Gpu, mut drawer: D, cards: &Cards) -> (D, f64) {
    let taken = time(|| drawer.start(gpu, cards));
    gpu.flush();
    (drawer, taken)
}

/// Prints the time of one first frame. Each has a process of its own, so that none finds memory that another warmed.
pub fn run_first(contender: &str, count: usize) -> Result<()> {
    let (gpu, cards) = (Gpu::new()?, Cards::new(count));
    let taken = match contender {
        "egui" => first_frame(&gpu, Egui::new(&gpu), &cards).1,
        _ => first_frame(&gpu, Ours::of_cards(&gpu, &cards, FORMAT.into()), &cards).1,
    };
    println!("{taken}");
    Ok(())
}

fn cards(gpu: &Gpu) -> Result<()> {
    let [mut small, mut theirs, mut large] = [CARDS, CARDS, 10 * CARDS].map(Cards::new);
    let start = |cards: &Cards| first_frame(gpu, Ours::of_cards(gpu, cards, FORMAT.into()), cards);
    let start_egui = |cards: &Cards| first_frame(gpu, Egui::new(gpu), cards);
    println!(
        "\n{:<22}{:>9}{:>9}{:>9}{:>12}{:>9}{:>10}{:>13}",
        "2,000 cards", "Quoin", "egui", "ratio", "20,000", "growth", "bytes", "allocations"
    );
    let row = |name: &str, [ours, egui, large]: [f64; 3], more: String| {
        println!(
            "{name:<22}{ours:>9.4}{egui:>9.2}{:>9.1}{large:>12.4}{:>9.1}{more}",
            egui / ours,
            large / ours
        );
    };
    let cold = |contender: &str, count: usize| {
        let output = std::env::current_exe().and_then(|program| {
            Command::new(program).args(["first", contender, &count.to_string()]).output()
        });
        String::from_utf8_lossy(&output.expect("the benchmark can start itself").stdout)
            .trim()
            .parse()
            .expect("it prints a time")
    };
    row(
        "first frame",
        medians(
            1,
            [&mut || cold("quoin", CARDS), &mut || cold("egui", CARDS), &mut || cold("quoin", 10 * CARDS)],
        ),
        String::new(),
    );

    let (mut ours, mut egui, held) = (start(&small).0, start_egui(&theirs).0, counts().1);
    let mut ours_large = start(&large).0;
    let pages: f64 =
        live_pool(ours_large.ui()).pages().iter().map(|page| page.texels().bytes().len() as f64).sum();
    let per_element = |bytes: isize| (bytes as f64 - pages) / (40 * CARDS) as f64;
    let at_first = per_element(counts().1 - held);
    for change in [Change::Nothing, Change::FewLabels, Change::Moves, Change::AllLabels] {
        let times = medians(
            FRAMES,
            [
                &mut || frame(gpu, &mut ours, &mut small, change),
                &mut || frame(gpu, &mut egui, &mut theirs, change),
                &mut || frame(gpu, &mut ours_large, &mut large, change),
            ],
        );
        let (news, before) = (small.next(change), counts().0);
        ours.frame(gpu, news);
        let allocations = counts().0 - before;
        row(change.name(), times, format!("{:>10}{allocations:>13}", ours.renderer.uploads().total()));
    }
    println!("egui makes {} bytes of vertices and indices for each frame.", egui.bytes());
    let before_drop = counts().1;
    drop(ours_large);
    let at_last = per_element(before_drop - counts().1);
    println!(
        "With 20,000 cards an element takes {at_first:.0} bytes at first and {at_last:.0} after those frames, with its document and all caches but the pool's {pages} bytes of pages."
    );
    Ok(())
}

fn text(gpu: &Gpu) -> Result<()> {
    let words = [
        "harbour", "lantern", "the", "of", "northern", "tide", "carried", "every", "signal", "and", "beyond",
        "quiet", "water.",
    ];
    let mut text: String =
        (0_usize..3000).flat_map(|index| [words[index * index / 7 % words.len()], " "]).collect();
    text.truncate(9000);
    let size = [1920, 1080];
    let paragraph = json!({ "id": "text", "kind": "text", "text": text, "font": { "size": 16, "line_height": 1.25 }, "layout": { "width": 1900 } });
    let (mut ours, mut glyphon) =
        (Ours::new(gpu, vec![paragraph], size, FORMAT.into()), Glyphon::new(gpu, &text, size));
    ours.open(gpu);
    let (id, mut tops) = (ours.ui().find("text")?, [0.0_f32; 2]);
    let [our_top, their_top] = &mut tops;
    let scroll = |top: &mut f32, work: &mut dyn FnMut(f32)| {
        *top = (*top + 1.0) % 100.0;
        let taken = time(|| work(*top));
        gpu.flush();
        taken
    };
    let mut move_ours = |top| {
        _ = ours.ui().set_transform(id, make!(Transform { translate: [0.0, top], ..Transform::default() }));
        ours.update(gpu);
    };
    let [quoin, peer] = medians(
        FRAMES,
        [&mut || scroll(our_top, &mut move_ours), &mut || {
            scroll(their_top, &mut |top| glyphon.frame(gpu, top))
        }],
    );
    let bytes = ours.renderer.uploads().total();
    println!(
        "\nScrolling 9,000 characters: Quoin {quoin:.4} and {bytes} bytes, glyphon {peer:.3}, ratio {:.1}",
        peer / quoin
    );
    Ok(())
}

/// Both lists show the same rows. The long one is scrolled half way, where its offsets are largest.
fn list(gpu: &Gpu) -> Result<()> {
    let [mut short, mut long] = [1000, 100_000].map(|count: usize| {
        let label = |id: &str, source: &str| json!({ "id": id, "kind": "text", "layout": { "width": "fill" }, "bind": { "text": source } });
        let row = json!({ "id": "row", "kind": "button", "style": "@quiet_button", "layout": { "height": 32, "flow": "row", "padding": 6 },
            "children": [label("name", "item.name"), label("count", "item.count")] });
        let list = json!({ "id": "list", "kind": "list", "layout": { "width": 600, "height": 1000, "gap": 2 }, "bind": { "items": "items" }, "children": [row] });
        let mut ours = Ours::new(gpu, vec![list], [1920, 1080], FORMAT.into());
        let items: Vec<_> = (0..count).map(|index| json!({ "name": format!("Crate {index:06}"), "count": index % 97 })).collect();
        ours.open(gpu);
        _ = ours.ui().set_data("items", items);
        ours.update(gpu);
        let id = ours.ui().by_id("list").expect("it was just made");
        ours.ui().signal(id, Signal::ShowItem(count / 2 - 450));
        (ours, id)
    });
    let scroll = |(ours, id): &mut (Ours, ElementId)| {
        let taken = time(|| {
            ours.ui().signal(*id, Signal::Scroll { by: [0.0, 40.0], seconds: 0.0 });
            ours.update(gpu);
        });
        gpu.flush();
        taken
    };
    let [few, many] = medians(10 * FRAMES, [&mut || scroll(&mut short), &mut || scroll(&mut long)]);
    println!(
        "\nScrolling a list by a row a frame: 1,000 rows {few:.3}, 100,000 rows {many:.3}, ratio {:.2}",
        many / few
    );
    Ok(())
}

/// Every other element has a material, and one of them moves, so that each frame batches them all again.
fn batching(gpu: &Gpu) -> Result<()> {
    let mut cards = Cards::new(CARDS);
    let mut egui = first_frame(gpu, Egui::new(gpu), &cards).0;
    println!(
        "\n{:<22}{:>9}{:>9}{:>9}{:>13}{:>12}",
        "Batching", "1,000", "10,000", "growth", "egui steady", "draw calls"
    );
    for (name, step) in [("spread out", 20), ("all on one spot", 0)] {
        let [mut few, mut many] = [1000, 10_000].map(|count| {
            let element = |index: usize| {
                let layout = json!({ "x": index / 2 % 100 * step, "y": index / 200 * step, "width": 16, "height": 16 });
                json!({ "id": index.to_string(), "fill": "#33445580", "layout": layout, "material": (index % 2 == 1).then(|| json!({ "name": "shine" })) })
            };
            let mut ours = Ours::new(gpu, (0..count).map(element).collect(), [2000, 1000], FORMAT.into());
            ours.open(gpu);
            (ours, 0.0)
        });
        let nudge = |(ours, x): &mut (Ours, f32)| {
            *x = 1.0 - *x;
            let taken = time(|| {
                let id = ours.ui().by_id("500").expect("there are 1,000 or more");
                _ = ours
                    .ui()
                    .set_transform(id, make!(Transform { translate: [*x, 0.0], ..Transform::default() }));
                ours.update(gpu);
            });
            gpu.flush();
            taken
        };
        let [small, large, steady] = medians(
            FRAMES,
            [&mut || nudge(&mut few), &mut || nudge(&mut many), &mut || {
                frame(gpu, &mut egui, &mut cards, Change::Nothing)
            }],
        );
        println!(
            "{name:<22}{small:>9.3}{large:>9.3}{:>9.1}{steady:>13.2}{:>12}",
            large / small,
            many.0.ui().stats().draw_calls
        );
    }
    Ok(())
}

/// From the start of a render pass until the adapter has finished it.
fn adapter(gpu: &Gpu) -> Result<()> {
    let cards = Cards::new(CARDS);
    let [tables, indirect, triangles] = [Submission::Tables, Submission::Indirect, Submission::Triangles]
        .map(|submission| {
            let mut target = Target::from(FORMAT);
            target.submission = submission;
            first_frame(gpu, Ours::of_cards(gpu, &cards, target), &cards).0
        });
    let (egui, surface) = (first_frame(gpu, Egui::new(gpu), &cards).0, gpu.surface(cards.size, false));
    let draw = |drawer: &dyn Drawer| gpu.time_pass(&surface, |pass| drawer.draw(pass));
    let [tables, indirect, triangles, egui] = medians(
        1,
        [&mut || draw(&tables), &mut || draw(&indirect), &mut || draw(&triangles), &mut || draw(&egui)],
    );
    println!(
        "\nOn the adapter, 2,000 cards: tables {tables:.3}, indirect {indirect:.3}, triangles {triangles:.3}, egui-wgpu {egui:.3}"
    );

    let (size, window) = ([1920, 1080], |index: usize| {
        let layout = json!({ "x": 30 * index, "y": 15 * index, "width": 1500, "height": 880 });
        json!({ "id": index.to_string(), "fill": "#223344", "radius": 8, "layout": layout, "text": "A window. ".repeat(200) })
    });
    let surface = gpu.surface(size, true);
    for count in [1, 2, 3, 12] {
        let [without, with] = [DepthPrepass::Never, DepthPrepass::Always].map(|prepass| {
            let mut target = Target::from(FORMAT);
            (target.depth_format, target.depth_prepass) = (Some(gpu::DEPTH), prepass);
            let mut ours = Ours::new(gpu, (0..count).map(window).collect(), size, target);
            ours.open(gpu);
            ours
        });
        let draw = |ours: &Ours| gpu.time_pass(&surface, |pass| ours.draw(pass));
        let [without, with] = medians(1, [&mut || draw(&without), &mut || draw(&with)]);
        println!(
            "{count:>2} stacked windows: {without:.3}, with the depth pre-pass {with:.3}, ratio {:.2}",
            without / with
        );
    }
    Ok(())
}
