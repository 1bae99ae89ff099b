//! Every way to submit gives one picture, on every back end, with the pre-pass or without.

use std::collections::BTreeMap;

use quoin_formats::internal::{cropped, paste};
use quoin_ui::{
    internal::{live_pool, set_project},
    plain::{PageUpdate, Triangles},
};
use quoin_wgpu::{
    DepthPrepass, Diagnostic, Headless, Submission,
    internal::{OVERDRAW_HEAT, batch_hue, headless_on},
};
use serde_json::json;

use super::*;

/// A virtual element, perspective, a material, and windows that hide each other.
fn windows() -> Ui {
    let window = |index: usize| {
        json!({ "id": format!("window{index}"), "fill": format!("#20{:02x}60", 20 * index), "radius": 9, "clip": index.is_multiple_of(2),
            "virtual": index.is_multiple_of(3), "shadow": { "color": "#00000080", "blur": 8 },
            "layout": { "x": 7.3 * index as f32, "y": 9 * index, "width": 300, "height": 200 },
            "children": [
                { "id": format!("label{index}"), "kind": "text", "text": "Window ".repeat(7), "opacity": 0.8, "layout": { "x": 3.6 } },
                { "id": format!("icon{index}"), "kind": "image", "image": "images/heart.png", "material": { "name": "rotate" },
                  "tint": "#ff0000", "transform": { "tilt": [40, 20], "perspective": 200 }, "layout": { "x": 20, "y": 60 } } ] })
    };
    screen((0..8).map(window).collect())
}

/// A run of frames, each of which builds on the one before.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has both back ends"))]
fn pictures(gpu: &mut Headless) -> Vec<Picture> {
    gpu.renderer().register_material("rotate", ROTATE).unwrap();
    let mut pictures = Vec::new();
    for (project, screen) in [
        (showcase(), "hud"),
        (showcase(), "opening"),
        (open(&repository().join("samples/shipyard")), "gallery"),
    ] {
        let mut ui = Ui::from_project(project);
        ui.open(screen).unwrap();
        ui.update([960, 540]);
        pictures.push(gpu.capture(ui.draw_list()).unwrap());
    }
    pictures.push(frame(gpu, &mut crate::art::medley()).0);
    let mut ui = windows();
    pictures.push(frame(gpu, &mut ui).0);
    shift(&mut ui, "window6", [40.5, 20.0]);
    shift(&mut ui, "window7", [500.0, 0.0]);
    pictures.push(frame(gpu, &mut ui).0);
    ui.set_text(ui.find("label6").unwrap(), "Other words").unwrap();
    ui.defragment_pool();
    pictures.push(frame(gpu, &mut ui).0);

    // The arrays grow, and take their layers along.
    let mut project = project_of(&json!({ "id": "root", "text": "First" }));
    Arc::make_mut(&mut project.manifest).page_size = Some(256);
    let mut ui = run(project.clone());
    frame(gpu, &mut ui);
    let large = json!({ "id": "large", "text": "ABCDEFGH", "font": { "size": 220 } });
    project.screens = project_of(&json!({ "id": "root", "text": "First", "children": [large] })).screens;
    set_project(&mut ui, &project);
    let grown = frame(gpu, &mut ui).0;
    assert!(live_pool(&ui).pages().len() > 2 && grown == frame(gpu, &mut run(project)).0);
    pictures
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a Vulkan adapter and an OpenGL one"]
fn every_way_gives_the_same_pixels_on_vulkan_and_opengl() {
    let expected = with_gpu(pictures);
    for backends in [wgpu::Backends::VULKAN, wgpu::Backends::GL] {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        for submission in [Submission::Tables, Submission::Indirect, Submission::Triangles] {
            for prepass in [DepthPrepass::Never, DepthPrepass::Always] {
                let mut gpu = headless_on(&instance, submission, prepass).unwrap();
                // OpenGL ES has no first instance in an indirect draw, and falls back.
                let is_excused =
                    submission == Submission::Indirect && gpu.adapter().driver_info.contains("OpenGL ES");
                assert!(
                    gpu.renderer().submission() == submission || is_excused,
                    "{submission:?} on {:?}",
                    gpu.adapter()
                );
                for (index, (found, expected)) in pictures(&mut gpu).iter().zip(&expected).enumerate() {
                    assert_same(found, expected, (backends, submission, prepass, index));
                }
            }
        }
    }
}

fn open_with(submission: Submission, prepass: DepthPrepass) -> Headless {
    headless_on(
        &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
        submission,
        prepass,
    )
    .unwrap()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_prepass_switches_itself_on_for_stacked_boxes_alone() {
    let mut gpu = open_with(Submission::Tables, DepthPrepass::Auto);
    let mut calls = |count: usize, fill: &str| {
        let boxes = (0..count).map(|index| json!({ "id": index.to_string(), "fill": fill, "layout": { "width": 380, "height": 280 } }));
        frame(&mut gpu, &mut screen(boxes.collect())).2
    };
    assert_eq!([calls(1, "#102030"), calls(6, "#102030"), calls(6, "#102030f0")], [1, 2, 1]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn plain_triangles_keep_to_webgl2_and_upload_only_what_changed() {
    let (mut gpu, mut ui) = (open_with(Submission::Triangles, DepthPrepass::Never), windows());
    assert_eq!(gpu.device().0.limits().max_storage_buffers_per_shader_stage, 0);
    let first = frame(&mut gpu, &mut ui).1;
    assert_eq!(frame(&mut gpu, &mut ui).1.total(), 0);
    shift(&mut ui, "label7", [1.0, 0.0]);
    assert!((1..first.geometry / 4).contains(&frame(&mut gpu, &mut ui).1.geometry));
    ui.defragment_pool();
    assert_eq!(frame(&mut gpu, &mut ui).1.geometry, 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn after_a_lost_device_the_picture_is_back_with_its_materials_and_groups() {
    let (mut gpu, mut ui) = (open_with(Submission::Tables, DepthPrepass::Never), windows());
    gpu.renderer().register_material("rotate", ROTATE).unwrap();
    ui.edit(ui.find("window7").unwrap(), |window| window.blur = 3.0).unwrap();
    let before = frame(&mut gpu, &mut ui).0;
    gpu.device().0.destroy();
    let (after, uploads, _) = frame(&mut gpu, &mut ui);
    assert!(before == after && uploads.geometry > 0 && uploads.texels > 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_frame_that_is_prepared_before_the_game_hears_of_the_loss_does_no_harm() {
    let (mut gpu, mut ui) = (open_with(Submission::Tables, DepthPrepass::Always), windows());
    ui.edit(ui.find("window7").unwrap(), |window| window.blur = 3.0).unwrap();
    ui.update(SIZE);
    let (device, queue) = (gpu.device().0.clone(), gpu.device().1.clone());
    device.destroy();
    gpu.renderer().prepare(&device, &queue, ui.draw_list());
    let expected = frame(&mut open_with(Submission::Tables, DepthPrepass::Always), &mut ui).0;
    assert!(frame(&mut gpu, &mut ui).0 == expected);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_diagnostics_show_batches_layers_and_edges() {
    let mut gpu = open_with(Submission::Indirect, DepthPrepass::Never);
    let mut ui = screen(json!([
        { "id": "under", "fill": "#ffffff", "layout": { "x": 10, "y": 10, "width": 100, "height": 100 } },
        { "id": "over", "fill": "#ffffff", "blend": "screen", "layout": { "x": 60, "y": 10, "width": 100, "height": 100 } }
    ]));
    let mut show = |diagnostic| {
        gpu.renderer().set_diagnostic(diagnostic);
        frame(&mut gpu, &mut ui).0
    };
    let (plain, batches, heat) =
        (show(None), show(Some(Diagnostic::Batches)), show(Some(Diagnostic::Overdraw)));
    assert_eq!([&batches.pixel(20, 50)[..3], &batches.pixel(80, 50)[..3]], [0, 1].map(batch_hue));
    assert_eq!(
        [heat.pixel(5, 50)[0], heat.pixel(20, 50)[0], heat.pixel(80, 50)[0]],
        [0, 1, 2].map(|layers| layers * OVERDRAW_HEAT[0])
    );
    // Two boxes have ten edges between them, some of them shared.
    assert!((700..1200).contains(&show(Some(Diagnostic::Wireframe)).difference(&plain).differing));
    assert!(show(None) == plain);
}

#[test]
fn a_hosts_copy_of_the_pages_follows_their_updates() {
    let (mut ui, mut triangles, mut copies) = (windows(), Triangles::default(), BTreeMap::new());
    let mut follow = |ui: &mut Ui| {
        ui.update(SIZE);
        let list = ui.draw_list();
        triangles.update(list);
        let updates =
            triangles.page_updates(list, false).map(|PageUpdate { page, layer, origin, size, .. }| {
                let blank = || Picture::blank(page.size(), page.channels());
                paste(
                    copies.entry((page.channels(), layer)).or_insert_with(blank),
                    origin,
                    &cropped(page, origin, size),
                );
            });
        let count = updates.count();
        for (id, region) in live_pool(ui).entries() {
            let page = &live_pool(ui).pages()[region.page as usize];
            let copy: &Picture = &copies[&(page.texels().to_picture().channels(), page.layer())];
            assert_eq!(cropped(copy, region.origin, region.size), live_pool(ui).texels(id).to_picture());
        }
        count
    };
    assert_eq!([follow(&mut ui), follow(&mut ui)], [2, 0]);
    ui.set_text(ui.find("label7").unwrap(), "Quartz").unwrap();
    assert!(follow(&mut ui) > 0);
    ui.defragment_pool();
    assert!(follow(&mut ui) > 0);
}
