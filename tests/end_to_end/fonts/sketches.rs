//! Text with no elements, from a font file and from a baked atlas.

use quoin_formats::{Border, Bytes, Color, Effects, Raster, make};
use quoin_ui::{Matrix, Rect, Sketch, TextLook};

use crate::support::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sketch_measures_and_draws_a_font_or_an_atlas_under_any_matrix() {
    let folder = Folder::new();
    folder
        .quoin("bake --kind mtsdf --size 48 --range 12 --out atlas", &[&sample("Inter-Regular.otf")])
        .succeeds();
    let mut sketch = Sketch::default();
    assert!(
        sketch
            .load_font("atlas", [("atlas.fnt", Bytes::new(folder.read("atlas.fnt")))])
            .unwrap_err()
            .to_string()
            .contains("atlas_0.png")
    );
    sketch
        .load_font("atlas", ["atlas.fnt", "atlas_0.png"].map(|name| (name, Bytes::new(folder.read(name)))))
        .unwrap();
    sketch
        .load_font("font", [("Inter.otf", Bytes::new(std::fs::read(sample("Inter-Regular.otf")).unwrap()))])
        .unwrap();
    let outlined = make!(Effects {
        outline: Some(make!(Border { width: 2.0, color: Color(RED), ..Border::default() })),
        ..Effects::default()
    });

    for group in ["font", "atlas"] {
        let mut look = TextLook::new(48.0);
        (look.group, look.raster) = (Some(group), Raster::Mtsdf);
        let text = sketch.lay_out("H H", &look, f32::INFINITY);
        // Inter's ascent, descent and capital height are 2728, 680 and 2048 in 2816.
        assert!(
            (text.ascent - 46.5).abs() < 1.0 && (text.descent - 11.6).abs() < 1.0 && text.line_gap < 1.0,
            "{text:?}"
        );
        assert!(
            (text.glyphs[2].ink.origin[1] + 34.9).abs() <= 1.2 && text.glyphs[1].ink == Rect::default(),
            "{text:?}"
        );

        let mut show = |matrix: Matrix, look: &TextLook<'_>| {
            with_gpu(|gpu| {
                let mut again = || {
                    sketch.begin(SIZE);
                    sketch.draw(matrix.then(Matrix::translation([100.0, 20.0])), |canvas| {
                        canvas.draw_glyphs(&text, look)
                    });
                    (gpu.capture(sketch.draw_list()).unwrap(), gpu.renderer().uploads().total())
                };
                let (picture, _) = again();
                assert_eq!(again().1, 0);
                picture
            })
        };
        let (upright, turned) = (
            show(Matrix::IDENTITY, &look),
            show(Matrix::rotation(30.0).then(Matrix::scale([2.0; 2])), &look),
        );
        assert!((ink(&turned) / ink(&upright) - 4.0).abs() < 0.1, "{group}");
        look.effects = Some(&outlined);
        assert!(
            show(Matrix::IDENTITY, &look).pixels().chunks(4).filter(|pixel| *pixel == RED).count() > 300,
            "{group}"
        );
        assert_eq!(sketch.problems(), []);
    }
}
