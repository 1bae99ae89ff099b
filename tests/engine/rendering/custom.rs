//! A game's own painters, materials and textures, and text with no elements.

#[path = "../../../samples/game/src/wavy.rs"]
mod wavy;

use std::sync::Mutex;

use quoin_formats::{Channels, Color};
use quoin_ui::{Canvas, Corner, Matrix, Painter, Rect, Rule};
use serde_json::json;
use wgpu::util::DeviceExt;

use super::*;

struct Closure<F>(F);

impl<F: Fn(&mut Canvas<'_>) + Send + Sync> Painter for Closure<F> {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        self.0(canvas);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn wavy_text_is_plain_text_when_calm_and_moves_with_the_clock_in_the_one_draw_call() {
    let title = |kind: &str, height: f32| {
        let font = json!({ "size": 40, "raster": "mtsdf", "effects": { "outline": { "width": 4, "color": "#ff0000" } } });
        let mut ui = screen(
            json!([{ "id": "title", "kind": kind, "text": "Wavy مرحبا", "font": font, "data": { "height": height }, "layout": { "y": 40 } }]),
        );
        ui.register("wavy", wavy::WavyText);
        ui
    };
    with_gpu(|gpu| {
        let (plain, mut ui) = (frame(gpu, &mut title("text", 0.0)).0, title("wavy", 10.0));
        assert_same(&frame(gpu, &mut title("wavy", 0.0)).0, &plain, "calm");
        let (first, _, calls) = frame(gpu, &mut ui);
        assert!(
            calls == 1
                && !first.difference(&plain).is_same()
                && (ink(&first) / ink(&plain) - 1.0).abs() < 0.03
        );
        assert_eq!(frame(gpu, &mut ui).1.total(), 0);
        ui.advance(0.3);
        assert!(!frame(gpu, &mut ui).0.difference(&first).is_same());
    });
}

#[test]
fn a_painter_that_asks_where_it_is_hears_of_every_move_even_in_a_virtual_element() {
    let probe =
        json!({ "id": "probe", "kind": "probe", "z": 2, "layout": { "x": 10, "width": 20, "height": 20 } });
    let mut ui = screen(
        json!([{ "id": "panel", "z": 1, "clip": true, "virtual": true, "layout": { "width": 100, "height": 50 }, "children": [probe] }]),
    );
    assert_eq!(ui.problems()[0].rule, Rule::UnknownKind);
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    ui.register(
        "probe",
        Closure(move |canvas: &mut Canvas<'_>| {
            let world = canvas.world();
            let facts = (
                world.apply([0.0; 2]),
                world.then(canvas.view_projection()).apply([0.0; 2]),
                canvas.z(),
                canvas.pixel_ratio(),
                canvas.clip(),
            );
            log.lock().unwrap().push(facts);
        }),
    );
    ui.update([800, 600]);
    shift(&mut ui, "panel", [190.0, 150.0]);
    ui.update([800, 600]);
    ui.update([800, 600]);
    let seen = seen.lock().unwrap();
    assert_eq!((seen.len(), seen[0].0, ui.problems()), (2, [10.0, 0.0], vec![]));
    assert_eq!(seen[1], ([200.0, 150.0], [0.0, 0.0], 3, 2.0, Rect::new(-10.5, -0.5, 101.0, 51.0)));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_painter_pools_a_picture_once_and_maps_it_onto_triangles() {
    let mut ui =
        screen(json!([{ "id": "a", "kind": "mesh" }, { "id": "b", "kind": "mesh", "layout": { "x": 200 } }]));
    let made = Arc::new(Mutex::new(0));
    let count = made.clone();
    ui.register(
        "mesh",
        Closure(move |canvas: &mut Canvas<'_>| {
            let halves = canvas.pool_picture("halves", || {
                *count.lock().unwrap() += 1;
                let mut picture = Picture::blank([16, 16], Channels::Four);
                picture.fill([0; 2], [16; 2], RED);
                picture.fill([8, 0], [8, 16], BLUE);
                picture
            });
            let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]
                .map(|at: [f32; 2]| Corner::new(at.map(|share| share * 50.0), Color::WHITE).showing(at));
            canvas.transformed(Matrix::scale([2.0; 2]), |canvas| {
                canvas.triangles(&corners, &[[0, 1, 2], [0, 1, 9]], halves)
            });
        }),
    );
    let (picture, _, calls) = with_gpu(|gpu| frame(gpu, &mut ui));
    assert_eq!([[20, 20], [270, 10], [70, 70]].map(|[x, y]| picture.pixel(x, y)), [RED, BLUE, CLEAR]);
    assert_eq!((calls, *made.lock().unwrap(), ui.stats().quads), (1, 1, 2));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_material_reads_its_element_and_the_clock_and_a_broken_one_is_refused() {
    // Its names are ones that the renderer uses too.
    let wgsl = "struct Varyings { shade: f32 }
        fn shade(surface: Surface) -> vec2f { return surface.position / surface.size; }
        fn material_v1(surface: Surface) -> vec4f { return vec4f(shade(surface), surface.values.y * surface.seconds, shifted_color(vec2f(20.0, 0.0)).a); }";
    let layout = json!({ "x": 50, "y": 50, "width": 100, "height": 200 });
    for group in [false, true] {
        let material = json!({ "name": "probe", "values": [0, 0.25, 0, 0] });
        let mut ui = screen(
            json!([{ "id": "box", "fill": "#ffffff", "clip": true, "group": group, "material": material, "layout": layout }]),
        );
        ui.advance(2.0);
        with_gpu(|gpu| {
            gpu.renderer().register_material("probe", wgsl).unwrap();
            let error = gpu
                .renderer()
                .register_material("probe", "\nfn material_v1(s: Surface) -> vec4f { return s.colour; }")
                .unwrap_err();
            assert!(
                ["\"probe\"", ":2:", "colour"].iter().all(|phrase| error.to_string().contains(phrase)),
                "{error}"
            );
            let picture = frame(gpu, &mut ui).0;
            assert_near(picture.pixel(75, 200), [65, 192, 128, 255]);
            assert_eq!(picture.pixel(140, 200)[3], 0);
        });
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn slots_show_the_games_textures_whatever_their_encoding() {
    let slot = |name: &str, x: u32| json!({ "id": name, "texture": name, "radius": 20, "layout": { "x": x, "width": 100, "height": 100 } });
    let mut ui = screen(json!([slot("plain", 0), slot("encoded", 110), slot("empty", 220)]));
    let (picture, _, calls) = with_gpu(|gpu| {
        for (name, format) in
            [("plain", wgpu::TextureFormat::Rgba8Unorm), ("encoded", wgpu::TextureFormat::Rgba8UnormSrgb)]
        {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: Default::default(),
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            };
            let texture = gpu.device().0.create_texture_with_data(
                gpu.device().1,
                &descriptor,
                Default::default(),
                &[200, 100, 50, 255],
            );
            gpu.renderer().set_texture(name, Some(&texture.create_view(&Default::default())));
        }
        assert_eq!(gpu.renderer().missing(ui.draw_list()).collect::<Vec<_>>(), ["empty"]);
        frame(gpu, &mut ui)
    });
    [50, 160].into_iter().for_each(|x| assert_near(picture.pixel(x, 50), [200, 100, 50, 255]));
    assert_eq!((picture.pixel(1, 1), picture.pixel(270, 50), calls), (&CLEAR[..], &CLEAR[..], 3));
}

#[test]
fn a_matrix_goes_to_3d_and_back() {
    let tilted = Matrix::from_columns([[0.02, 0.0, 0.001], [0.0, -0.02, 0.0], [-1.0, 1.0, 1.0]]);
    let to_pixels = Matrix::from_clip_space(tilted.to_3d(), SIZE);
    let [x, y] = to_pixels.apply([250.0, 50.0]);
    assert_eq!(to_pixels.apply([0.0; 2]), [0.0; 2]);
    assert!((x - 840.0).abs() < 0.01 && (y - 150.0).abs() < 0.01, "{x}, {y}");
}
