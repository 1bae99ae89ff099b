//! Targets that take linear light, as most games have.

use quoin_wgpu::{
    DepthPrepass, Headless, Target,
    internal::{capture_over, headless_with_target},
};
use serde_json::{Value, json};

use super::*;

/// The game's own picture, as an sRGB target stores it.
const GAME: [u8; 4] = [60, 120, 200, 255];

fn srgb() -> Target {
    wgpu::TextureFormat::Rgba8UnormSrgb.into()
}

fn area(id: &str, fill: &str, [x, y]: [u32; 2], side: u32) -> Value {
    json!({ "id": id, "fill": fill, "layout": { "x": x, "y": y, "width": side, "height": side } })
}

fn headless(target: Target) -> Headless {
    headless_with_target(
        &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
        target,
    )
    .unwrap()
}

fn to_light(encoded: u8) -> f64 {
    ((f64::from(encoded) / 255.0 + 0.055) / 1.055).powf(2.4)
}

fn over_game(gpu: &mut Headless, ui: &mut Ui) -> Picture {
    let [r, g, b, _] = GAME.map(to_light);
    capture_over(gpu, ui.draw_list(), wgpu::Color { r, g, b, a: 1.0 }).unwrap()
}

fn largest_difference(one: &Picture, other: &Picture) -> u8 {
    one.pixels().iter().zip(other.pixels()).map(|(one, other)| one.abs_diff(*other)).max().unwrap()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn translucent_panels_and_text_over_ui_match_the_editor_unless_that_is_turned_off() {
    let mut children = vec![
        area("back", "#203040", [0, 0], 400),
        and(area("glass", "#ffffff40", [20, 20], 200), json!({ "radius": 24 })),
        area("shade", "#00000080", [120, 120], 150),
        json!({ "id": "words", "text": "Thin grey words", "color": "#ffffffa0", "layout": { "x": 30, "y": 130 } }),
    ];
    for (blend, y) in ["add", "multiply", "screen", "subtract"].into_iter().zip([0, 70, 140, 210]) {
        children.push(and(area(blend, "#c08040c0", [200, y], 60), json!({ "blend": blend })));
    }
    let mut ui = screen(children.into());
    let (designed, designed_calls) = with_gpu(|gpu| (gpu.capture(ui.draw_list()).unwrap(), gpu.draw_calls()));

    let mut with_depth = srgb();
    with_depth.depth_format = Some(wgpu::TextureFormat::Depth24Plus);
    with_depth.depth_prepass = DepthPrepass::Always;
    for target in [srgb(), with_depth] {
        assert!(largest_difference(&over_game(&mut headless(target), &mut ui), &designed) <= 1);
    }

    let mut direct = srgb();
    direct.blends_as_designed = false;
    let mut gpu = headless(direct);
    assert!(largest_difference(&over_game(&mut gpu, &mut ui), &designed) > 30);
    assert_eq!(gpu.draw_calls(), designed_calls);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_games_picture_is_blended_with_in_linear_light_in_every_mode() {
    let modes = ["normal", "add", "multiply", "screen", "subtract", "erase"];
    let swatch = |(blend, index): (&str, u32)| {
        let fill = if blend == "normal" { "#80604080" } else { "#806040" };
        and(area(blend, fill, [60 * index, 0], 50), json!({ "blend": blend }))
    };
    let mut ui = screen(modes.into_iter().zip(0..).map(swatch).collect());
    let mut direct = srgb();
    direct.blends_as_designed = false;
    let [layered, direct] = [srgb(), direct].map(|target| over_game(&mut headless(target), &mut ui));
    assert!(largest_difference(&layered, &direct) <= 2);
    assert_near(layered.pixel(25, 200), GAME);
    assert_near(layered.pixel(25, 25), [101, 109, 152, 255]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_still_frame_is_one_draw_call_and_a_change_shows_at_once() {
    let mut ui = screen(json!([area("box", "#ff0000", [0, 0], 50)]));
    let mut gpu = headless(srgb());
    assert_eq!([frame(&mut gpu, &mut ui).2, frame(&mut gpu, &mut ui).2], [2, 1]);
    shift(&mut ui, "box", [100.0, 0.0]);
    let moved = frame(&mut gpu, &mut ui).0;
    assert_eq!([moved.pixel(25, 25), moved.pixel(125, 25)], [CLEAR, RED]);
    ui.close();
    assert_eq!(ink(&frame(&mut gpu, &mut ui).0), 0.0);
}
