//! Whatever happens to the pool, the picture stays and no geometry is uploaded for it.

use quoin_formats::Visibility;
use quoin_ui::internal::{EntryContent, live_pool, pool_entries};
use quoin_wgpu::Headless;
use serde_json::json;

use super::*;

/// The bytes of a page of one channel. The images' array takes eight times that.
const PAGE: u64 = 256 * 256;

/// Small pages, something to look at, and an element `churn` that is never drawn.
fn small_pool() -> Ui {
    let mut project = project_of(&json!({ "id": "root", "children": [
        { "id": "churn", "kind": "text", "text": "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "opacity": 0 },
        { "id": "label", "kind": "text", "text": "Stays on screen", "font": { "size": 40 }, "mask": "images/heart.png" },
        { "id": "icon", "kind": "image", "image": "images/anchor.png", "layout": { "y": 100 } } ] }));
    Arc::make_mut(&mut project.manifest).page_size = Some(256);
    run(project)
}

fn churn(ui: &mut Ui, sizes: impl IntoIterator<Item = u8>) {
    for size in sizes {
        ui.edit(ui.find("churn").unwrap(), |churn| churn.font.size = Some(size.into())).unwrap();
        ui.update(SIZE);
    }
}

/// How many glyphs of this size the pool holds.
fn glyphs_of(ui: &Ui, size: f32) -> usize {
    pool_entries(ui)
        .filter(|entry| matches!(entry.content, EntryContent::Glyph { glyph, .. } if glyph.recipe.size[1] == size))
        .count()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn freeing_evicting_and_defragmenting_upload_no_geometry_and_keep_the_picture() {
    let steps = [
        ("freeing", Ui::free_unused_entries as fn(&mut Ui)),
        ("evicting", |ui| ui.set_pool_budget(6 * PAGE)),
        ("defragmenting", Ui::defragment_pool),
    ];
    for (name, step) in steps {
        let mut ui = small_pool();
        churn(&mut ui, 41..60);
        with_gpu(|gpu| {
            let (before, regions) = (frame(gpu, &mut ui).0, live_pool(&ui).entries().collect::<Vec<_>>());
            let (bytes, painted) = (live_pool(&ui).bytes(), ui.stats().elements_painted);
            step(&mut ui);
            let (after, uploads, _) = frame(gpu, &mut ui);
            assert_same(&after, &before, name);
            assert_eq!(
                (uploads.geometry, uploads.order, ui.stats().elements_painted),
                (0, 0, painted),
                "{name}"
            );
            assert!(live_pool(&ui).entries().ne(regions) && live_pool(&ui).bytes() <= bytes, "{name}");
        });
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn growing_uploads_only_the_new_entries_and_the_quads_that_asked_for_them() {
    let mut ui = small_pool();
    with_gpu(|gpu| {
        let before = frame(gpu, &mut ui).0;
        for size in 60..72 {
            churn(&mut ui, [size]);
            let (after, uploads, _) = frame(gpu, &mut ui);
            assert_same(&after, &before, size);
            assert!(uploads.geometry <= 26 * 32 && uploads.texels < 2 * PAGE as usize, "{uploads:?}");
        }
    });
    assert!(live_pool(&ui).pages().len() > 9);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn gradual_defragmenting_is_bounded_and_right_in_every_frame() {
    let mut ui = small_pool();
    churn(&mut ui, 41..56);
    let check = |gpu: &mut Headless, ui: &mut Ui| {
        let (before, mut frames) = (frame(gpu, ui).0, 0);
        ui.defragment_pool_gradually(8000);
        while live_pool(ui).is_defragmenting() {
            let (after, uploads, _) = frame(gpu, ui);
            assert_same(&after, &before, frames);
            // The largest entry is an image of 96 x 96, and close changes are sent as one.
            assert!(uploads.geometry == 0 && uploads.texels < 2 * PAGE as usize, "{uploads:?}");
            frames += 1;
        }
        frames
    };
    let texels: u64 =
        live_pool(&ui).entries().map(|(_, region)| quoin_atlas::Area::from(region).texels()).sum();
    assert!(with_gpu(|gpu| check(gpu, &mut ui)) >= texels / 12_000);
}

#[test]
fn at_its_budget_the_pool_evicts_the_least_recently_used() {
    let mut ui = small_pool();
    ui.set_pool_budget(11 * PAGE);
    // Size 41 comes back all the time, and the others never does.
    churn(&mut ui, (42..57).rev().flat_map(|size| [size, 41]).chain([30]));
    assert_eq!(live_pool(&ui).bytes(), 11 * PAGE);
    assert_eq!([41.0, 56.0, 42.0, 40.0].map(|size| glyphs_of(&ui, size)), [26, 0, 26, 10]);
    assert!(ui.stats().entries_evicted > 26);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_screen_outranks_the_budget_and_what_leaves_it_gives_its_entries_back() {
    let mut ui = small_pool();
    let big = ui.find("churn").unwrap();
    ui.set_pool_budget(10 * PAGE);
    ui.edit(big, |big| {
        (big.opacity, big.font.size, big.layout.width) = (None, Some(110.0), quoin_formats::Length::Fill)
    })
    .unwrap();
    with_gpu(|gpu| {
        let crowded = frame(gpu, &mut ui).0;
        assert!(live_pool(&ui).bytes() > 10 * PAGE && glyphs_of(&ui, 110.0) == 26);
        let ways_out: [fn(&mut Ui, bool); 2] = [
            |ui, is_out| {
                ui.set_visibility(
                    ui.find("churn").unwrap(),
                    if is_out { Visibility::Hidden } else { Visibility::Visible },
                )
                .unwrap()
            },
            |ui, is_out| shift(ui, "churn", [if is_out { 900.0 } else { 0.0 }, 0.0]),
        ];
        for way in ways_out {
            way(&mut ui, true);
            frame(gpu, &mut ui);
            assert_eq!(live_pool(&ui).bytes(), 10 * PAGE);
            way(&mut ui, false);
            assert_same(&frame(gpu, &mut ui).0, &crowded, "back in view");
        }
    });
}
