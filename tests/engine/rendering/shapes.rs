//! Ellipses, curves, and gradients that have handles.

use serde_json::json;

use super::*;

fn shape(more: serde_json::Value) -> Picture {
    draw(json!([and(
        json!({ "id": "shape", "fill": "#ffffff", "layout": { "width": 200, "height": 100 } }),
        more
    )]))
}

fn red_at(picture: &Picture, x: u32, y: u32) -> u8 {
    picture.pixels()[4 * (y * picture.size()[0] + x) as usize]
}

#[test]
fn an_ellipse_and_four_curves_cover_the_area_of_an_ellipse() {
    let reach = 0.276_142;
    let curves = json!({ "kind": "polygon", "points": [[0.5, 0], [1, 0.5], [0.5, 1], [0, 0.5]],
        "handles": [[-reach, 0, reach, 0], [0, -reach, 0, reach], [reach, 0, -reach, 0], [0, reach, 0, -reach]] });
    for element in [json!({ "kind": "ellipse" }), curves] {
        let share = ink(&shape(element)) / ink(&shape(json!({})));
        assert!((share - std::f64::consts::FRAC_PI_4).abs() < 0.005, "{share}");
    }
}

#[test]
fn a_gradient_runs_between_its_handles() {
    let laid = |kind: &str| {
        shape(
            json!({ "fill": { "from": "#000000", "to": "#ff0000", "shape": kind, "start": [0.25, 0.5], "end": [0.5, 0.5] } }),
        )
    };
    for (kind, expected) in [("linear", [0, 0, 128, 255]), ("radial", [128, 0, 128, 255])] {
        let picture = laid(kind);
        let found = [25, 50, 75, 150].map(|x| red_at(&picture, x, 50));
        assert!(
            found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) < 10),
            "{kind}: {found:?}"
        );
    }
}
