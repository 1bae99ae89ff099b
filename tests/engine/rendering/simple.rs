//! Simple triangles, held to the picture of Quoin's own shader.

use quoin_formats::{Blend, Bundle, Channels};
use quoin_ui::{
    Rect,
    simple::{Mesh, Texture, Textures},
};
use quoin_wgpu::internal::SimpleRenderer;
use serde_json::{Value, json};

use super::*;

const WHOLE: Rect = Rect::new(0.0, 0.0, 400.0, 300.0);

fn at(id: &str, [x, y, width, height]: [f32; 4], more: Value) -> Value {
    and(json!({ "id": id, "layout": { "x": x, "y": y, "width": width, "height": height } }), more)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_screen_of_the_showcase_is_near_enough_in_one_call() {
    let bundle = Bundle::from_bytes(&crate::SHOWCASE_BUNDLE).unwrap();
    for screen in bundle.project.screens.keys() {
        for (locale, size, seconds) in
            [("en", [1280, 720], 6.0), ("ar", [1000, 640], 15.0), ("ja", [1280, 720], 0.12)]
        {
            let mut ui = Ui::new(bundle.clone()).unwrap();
            ui.set_locale(locale).and_then(|()| ui.open(screen)).unwrap();
            ui.update(size);
            ui.advance(seconds);
            ui.update(size);
            let (picture, calls) = capture_simple(&mut ui);
            let expected = capture(&mut ui);
            assert_near_enough(&ui, &picture, &expected, (screen, locale));
            assert_eq!(calls, 1, "{screen}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn text_in_perspective_is_close_while_it_moves_and_near_enough_at_rest() {
    let mut ui = Ui::new(Bundle::from_bytes(&crate::SHOWCASE_BUNDLE).unwrap()).unwrap();
    ui.open("opening").unwrap();
    let mut renderer = with_gpu(|gpu| SimpleRenderer::new(gpu.device().0));
    let mut draw = |ui: &mut Ui, seconds| {
        ui.advance(seconds);
        ui.update([1280, 720]);
        with_gpu(|gpu| quoin_wgpu::internal::capture_simple(gpu, &mut renderer, ui.draw_list()).unwrap())
    };
    let [.., moving] = [0.0, 3.0, 3.0].map(|seconds| draw(&mut ui, seconds));
    let [.., resting] = [0.0; 8].map(|seconds| draw(&mut ui, seconds));
    let expected = capture(&mut ui);
    let share = share_alike(&moving, &expected, Rect::new(0.0, 0.0, 1280.0, 720.0));
    println!("while it moves: {share:.4}");
    assert!(share > 0.97 && moving != resting, "{share}");
    assert_near_enough(&ui, &resting, &expected, "at rest");
}

/// One of each thing that a quad can be, each to fill a box of 200 by 140.
fn looks() -> Vec<Value> {
    let stops = json!([{ "at": 0.4, "color": "#20e060" }]);
    let ramp = |shape: &str| json!({ "from": "#ff2020", "to": "#2020ff80", "angle": 30, "shape": shape, "stops": stops });
    let words = |raster: &str, effects: Value| {
        json!({ "kind": "text", "text": "Sphinx of black quartz, judge my vow", "color": "#ffd080",
            "font": { "size": 22, "raster": raster, "effects": effects } })
    };
    let picture = || at("inner", [-20.0, 30.0, 190.0, 150.0], json!({ "image": "images/chart.png" }));
    let border = json!({ "width": 3, "color": "#ffffff80" });
    vec![
        json!({ "fill": "#ff8800" }),
        json!({ "fill": "#ff8800", "radius": [4, 30, 0, 90], "border": border, "opacity": 0.6 }),
        json!({ "fill": "#00000040", "radius": 12, "shadow": { "color": "#00ffff", "blur": 24, "offset": [6, 9] } }),
        json!({ "fill": { "from": "#ff0000", "to": "#0000ff", "angle": 70 }, "radius": 20, "border": border }),
        json!({ "fill": { "from": "#ff0000", "to": "#0000ff", "shape": "radial" } }),
        json!({ "fill": ramp("linear"), "radius": 40 }),
        json!({ "fill": ramp("radial") }),
        json!({ "fill": ramp("conic"), "radius": 70 }),
        json!({ "image": "images/backdrop.png", "fit": "cover", "radius": 30 }),
        json!({ "image": "images/anchor.png", "fit": "tile" }),
        json!({ "image": "images/frame.png", "slice": 20 }),
        json!({ "image": "images/frame.png", "slice": 20, "fit": "tile" }),
        json!({ "kind": "polygon", "points": [[0, 1], [0.5, 0], [1, 0.8], [0.5, 0.5]], "fill": ramp("linear"), "border": border }),
        json!({ "fill": "#40c0ff", "radius": 20, "sweep": { "amount": 0.3, "start": 20 } }),
        json!({ "image": "images/chart.png", "sweep": { "amount": -0.97 } }),
        json!({ "fill": "#40c0ff", "sweep": { "amount": 0.4, "start": 30, "shape": "level" } }),
        json!({ "clip": true, "radius": 50, "children": [picture()] }),
        json!({ "fill": "#40c0ff", "mask": "images/heart.png" }),
        json!({ "mask": "images/heart.png", "children": [picture(), and(words("bitmap", json!({})), json!({ "id": "words" }))] }),
        json!({ "fill": "#804020", "blend": "add" }),
        json!({ "fill": "#ff8040", "radius": 9, "blend": "multiply" }),
        words("bitmap", json!({ "gradient": "#ff2000", "outline": { "width": 2, "color": "#000080" } })),
        words("sdf", json!({})),
        words("mtsdf", json!({ "gradient": "#ff2000", "glow": { "width": 5, "color": "#0080ff" } })),
    ]
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_kind_of_quad_is_near_enough_upright_turned_and_in_perspective() {
    let transforms = [
        json!({}),
        json!({ "rotate": 17, "scale": [1.2, 0.9] }),
        json!({ "tilt": [40, 15], "perspective": 400 }),
    ];
    let mut failures = Vec::new();
    for look in looks() {
        for transform in &transforms {
            let back = at("back", [0.0, 0.0, 200.0, 300.0], json!({ "fill": "#607080" }));
            let own =
                and(at("own", [100.0, 80.0, 200.0, 140.0], look.clone()), json!({ "transform": transform }));
            let mut ui = screen(json!([back, own]));
            assert_eq!(ui.problems(), []);
            let share = share_alike(
                &capture_simple(&mut ui).0,
                &capture(&mut ui),
                Rect::new(100.0, 80.0, 200.0, 140.0),
            );
            // A picture that is turned is filtered once more, which softens its edges a little.
            if share < if transform == &transforms[0] { 0.98 } else { 0.95 } {
                failures.push(format!("{share:.3}: {look} {transform}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mesh_that_has_followed_random_changes_draws_what_a_new_one_does() {
    let (mut random, looks) = (fastrand::Rng::with_seed(7), looks());
    let place = |index: usize| [(index % 4) as f32 * 90.0, (index / 4) as f32 * 90.0, 110.0, 100.0];
    let cards: Vec<_> = [1, 2, 3, 8, 10, 13, 16, 20, 21, 22, 17]
        .into_iter()
        .enumerate()
        .map(|(index, look)| at(&format!("e{index}"), place(index), looks[look].clone()))
        .collect();
    let mut ui = screen(json!([at(
        "e11",
        [10.0, 10.0, 380.0, 280.0],
        json!({ "clip": true, "radius": 30, "children": cards })
    )]));
    let mut renderer = with_gpu(|gpu| SimpleRenderer::new(gpu.device().0));
    for step in 0..120 {
        let element = id(&ui, &format!("e{}", random.usize(..12)));
        let (property, value) = match random.u8(..12) {
            0..3 => ("transform.translate", json!([random.i8(-40..40), random.i8(-40..40)])),
            3..5 => ("transform.translate", json!([random.f32() * 9.0, random.f32() * 9.0])),
            5 => ("opacity", json!(random.choice([0.0, 0.5, 1.0, 1.0]))),
            6 => ("text", json!("word ".repeat(random.usize(..6)))),
            7 => ("layout.width", json!(random.u16(60..300))),
            8 => ("group", json!(random.bool())),
            9 => ("virtual", json!(random.bool())),
            10 => ("transform.rotate", json!(random.choice([0, 0, 20]))),
            _ => ("z", json!(random.i8(-1..2))),
        };
        ui.set(element, property, &value).unwrap();
        if step % 16 == 0 {
            ui.free_unused_entries();
            ui.defragment_pool();
        }
        ui.update(SIZE);
        let followed =
            with_gpu(|gpu| quoin_wgpu::internal::capture_simple(gpu, &mut renderer, ui.draw_list()).unwrap());
        let share = share_alike(&followed, &capture_simple(&mut ui).0, WHOLE);
        assert!(share > 0.9998, "{share} at step {step}, after {property} = {value}");
    }
}

/// Updates, and returns the bytes of vertices and indices that changed, and the uploads of texels.
fn cost(ui: &mut Ui, mesh: &mut Mesh, textures: &mut Textures) -> (usize, usize, usize) {
    ui.update(SIZE);
    let has_changed = mesh.update(ui.draw_list(), textures);
    let [vertices, indices] = [mesh.vertex_data(), mesh.index_data()]
        .map(|data| data.changes.iter().map(|range| range.len()).sum());
    assert_eq!(has_changed, vertices + indices > 0);
    (vertices, indices, textures.take_uploads(false).len())
}

#[test]
fn a_frame_costs_what_changed() {
    let card = |index: usize| {
        let place = [(index % 20) as f32 * 20.0, (index / 20) as f32 * 12.0, 18.0, 11.0];
        at(
            &format!("e{index}"),
            place,
            json!({ "fill": "#304050", "radius": 2, "text": "123", "font": { "size": 8 } }),
        )
    };
    let (mut ui, mut mesh, mut textures) =
        (screen((0..500).map(card).collect()), Mesh::default(), Textures::default());
    let (all, ..) = cost(&mut ui, &mut mesh, &mut textures);
    assert_eq!(mesh.calls().len(), 1);
    assert!(textures.pictures_made() < 12, "{}", textures.pictures_made());
    assert_eq!(cost(&mut ui, &mut mesh, &mut textures), (0, 0, 0));
    let before = crate::counting::counts();
    assert!(!mesh.update(ui.draw_list(), &mut textures) && textures.take_uploads(false).is_empty());
    assert_eq!(crate::counting::counts(), before);

    shift(&mut ui, "e250", [3.0, 1.0]);
    let (vertices, indices, uploads) = cost(&mut ui, &mut mesh, &mut textures);
    assert!((1..=all / 500).contains(&vertices) && indices + uploads == 0, "{vertices} of {all}, {indices}");
    ui.set(id(&ui, "e7"), "fill", "#ff0000").unwrap();
    let (vertices, indices, uploads) = cost(&mut ui, &mut mesh, &mut textures);
    assert!((1..=all / 500).contains(&vertices) && indices + uploads == 0, "{vertices} of {all}, {indices}");
    ui.defragment_pool();
    assert_eq!(cost(&mut ui, &mut mesh, &mut textures), (0, 0, 0));
}

#[test]
fn calls_of_several_kinds_are_batched_out_of_order() {
    let card = |index: usize| {
        let over = at(
            &format!("over{index}"),
            [2.0, 2.0, 10.0, 10.0],
            json!({ "fill": "#ff0000", "blend": "multiply" }),
        );
        let slot = at(&format!("slot{index}"), [18.0, 2.0, 10.0, 10.0], json!({ "texture": "map" }));
        let place = [(index % 10) as f32 * 40.0, (index / 10) as f32 * 30.0, 32.0, 20.0];
        at(&format!("e{index}"), place, json!({ "fill": "#304050", "radius": 3, "children": [over, slot] }))
    };
    let (mut ui, mut mesh) = (screen((0..100).map(card).collect()), Mesh::default());
    mesh.update(ui.draw_list(), &mut Textures::default());
    let calls: Vec<_> =
        mesh.calls().iter().map(|call| (call.texture.clone(), call.blend, call.scissor)).collect();
    let (pooled, scissor) = (Texture::Pooled(0), [0, 0, 400, 300]);
    let slot = (Texture::Slot("map".into()), Blend::Normal, scissor);
    assert_eq!(calls, [(pooled.clone(), Blend::Normal, scissor), (pooled, Blend::Multiply, scissor), slot]);
}

#[test]
fn pictures_that_are_no_longer_drawn_make_way() {
    let mut ui = screen(json!([at("own", [0.0, 0.0, 400.0, 300.0], json!({ "image": "photo" }))]));
    let (mut mesh, mut textures) = (Mesh::default(), Textures::default());
    for shade in 0..80 {
        let mut photo = Picture::blank([400, 300], Channels::Four);
        photo.fill([0; 2], [400, 300], [shade, 0, 0, 255]);
        ui.add_image("photo", &photo).unwrap();
        ui.update(SIZE);
        mesh.update(ui.draw_list(), &mut textures);
    }
    assert_eq!((textures.pictures_made(), textures.count()), (80, 1));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn pixel_art_keeps_its_hard_edges() {
    let mut project = project_of(
        &json!({ "id": "root", "children": [at("own", [8.0, 8.0, 288.0, 288.0], json!({ "image": "images/anchor.png" }))] }),
    );
    Arc::make_mut(&mut project.manifest).images.entry("images".into()).or_default().filter =
        Some(quoin_formats::Filter::Nearest);
    let mut ui = run(project);
    assert_same(&capture_simple(&mut ui).0, &capture(&mut ui), "pixel art");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn what_is_lost_is_lost_as_stated_and_check_lists_it() {
    let red = |id: &str, x: f32| at(id, [x, 0.0, 60.0, 60.0], json!({ "fill": "#ff0000" }));
    let hole = at("hole", [0.0, 0.0, 10.0, 10.0], json!({ "fill": "#ffffff", "blend": "erase" }));
    let children = json!([
        at(
            "faded",
            [0.0, 0.0, 100.0, 60.0],
            json!({ "group": true, "opacity": 0.5, "children": [red("a", 0.0), red("b", 40.0), hole] })
        ),
        at("soft", [0.0, 100.0, 60.0, 60.0], json!({ "blur": 20, "fill": "#0000ff" })),
        at(
            "shaded",
            [100.0, 100.0, 60.0, 60.0],
            json!({ "material": { "name": "grey" }, "fill": "#0000ff" })
        ),
        at("map", [200.0, 100.0, 60.0, 60.0], json!({ "texture": "map", "mask": "images/heart.png" })),
    ]);
    let mut project = project_of(&json!({ "id": "root", "children": children }));
    let picture = capture_simple(&mut run(project.clone())).0;
    assert_near(picture.pixel(5, 5), [128, 0, 0, 128]);
    assert_near(picture.pixel(50, 30), [192, 0, 0, 192]);
    assert_eq!(
        [picture.pixel(59, 130), picture.pixel(60, 130), picture.pixel(130, 130)],
        [BLUE, CLEAR, BLUE]
    );

    let listed = |project: &Project| {
        let findings = quoin_bake::check(project, &Default::default()).unwrap().into_iter();
        let mut elements: Vec<_> = findings
            .filter(|finding| finding.rule == "simple-host")
            .filter_map(|finding| finding.element)
            .collect();
        elements.sort();
        elements
    };
    assert!(listed(&project).is_empty());
    Arc::make_mut(&mut project.manifest).checks.simple_host = true;
    assert_eq!(listed(&project), ["faded", "hole", "map", "shaded", "soft"]);
}

#[test]
fn absurd_geometry_gives_few_and_finite_vertices() {
    let transforms = [
        json!({ "scale": [0, 1] }),
        json!({ "scale": [900, 900], "rotate": 3 }),
        json!({ "scale": [0.001, 0.001], "rotate": 3 }),
        json!({ "tilt": [90, 0], "perspective": 100 }),
        json!({ "tilt": [80, 60], "perspective": 10 }),
    ];
    for (look, transform) in
        looks().into_iter().flat_map(|look| transforms.iter().map(move |transform| (look.clone(), transform)))
    {
        let mut ui = screen(json!([and(
            at("own", [100.0, 80.0, 200.0, 140.0], look.clone()),
            json!({ "transform": transform })
        )]));
        let mut mesh = Mesh::default();
        mesh.update(ui.draw_list(), &mut Textures::default());
        let is_sound = |vertex: &quoin_ui::simple::Vertex| {
            vertex.position.iter().all(|along| along.abs() < 1000.0)
                && vertex.uv.iter().all(|along| (0.0..=1.0).contains(along))
        };
        assert!(
            mesh.vertices().len() < 200_000 && mesh.vertices().iter().all(is_sound),
            "{}: {look} {transform}",
            mesh.vertices().len()
        );
    }
}
