use serde_json::json;

use super::*;

const VARIANTS: [&[(&str, &str)]; 3] = [&[], &[("QUOIN_VERTICES", "1")], &[("QUOIN_ES", "1")]];

#[test]
#[ignore = "needs Xvfb, xdotool, a graphics adapter, a C compiler, make, SDL2, and quoin-capi built"]
fn the_c_sample_draws_what_wgpu_draws_and_takes_input() {
    let stage = Stage::new();
    stage.make("samples/c");
    for view @ (project, screen, locale) in VIEWS {
        let expected = opaque(capture(&mut stage.played(view)));
        for variables in VARIANTS {
            let mut sample = stage.command(stage.folder.path("sample"));
            output(sample.envs(variables.iter().copied()).args([
                &format!("{project}.quoin"),
                screen,
                locale,
                "frame.ppm",
            ]));
            let difference = expected.difference(&stage.picture("frame.ppm"));
            assert!(difference.is_same(), "{view:?}, {variables:?}: {difference:?}");
        }
    }
    let _sample = stage.start(
        stage.command(stage.folder.path("sample")).args(["showcase.quoin", "main_menu"]),
        "Quoin in C",
    );
    stage.assert_signs_in("Quoin in C");
}

#[test]
#[ignore = "needs Xvfb, a graphics adapter, a C compiler, make, SDL2, and quoin-capi built"]
fn a_material_in_glsl_shades_its_elements() {
    let stage = Stage { folder: Folder::new(), desktop: Desktop::new() };
    stage.make("samples/c");
    let screen =
        json!({ "id": "root", "fill": "#ff0000", "material": { "name": "grey", "values": [0.5, 0, 0, 0] } });
    stage.folder.write("demo/quoin.json", json!({ "format": 1 }).to_string());
    stage.folder.write("demo/screens/main.json", screen.to_string());
    stage.folder.quoin("export demo --out ui.quoin", &[]).succeeds();
    for variables in VARIANTS {
        output(stage.command(stage.folder.path("sample")).envs(variables.iter().copied()).args([
            "ui.quoin",
            "main",
            "en",
            "frame.ppm",
        ]));
        assert_eq!(stage.picture("frame.ppm").pixel(9, 9), [166, 38, 38, 255], "{variables:?}");
    }
}
