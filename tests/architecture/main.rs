//! Holds the code to the rules in `docs/contributing/architecture.md`.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod imports;
// The built-in widgets, compiled as a game's own would be. Their `crate::` is what `quoin_ui` exports.
#[path = "../../engine/ui/src/widgets/mod.rs"]
mod widgets;
// Only the editor and scripts call these.
const _: () = _ = (widgets::text_selection, widgets::select_text);

use std::sync::Arc;

use quoin_test_support as support;
use quoin_ui::{plain::Triangles, *};

/// Lets a game register a painter that it holds in an `Arc`.
struct Shared(Arc<dyn Painter>);

impl Painter for Shared {
    fn info(&self) -> &WidgetInfo {
        self.0.info()
    }

    fn role(&self) -> Role {
        self.0.role()
    }

    fn style(&self, element: &formats::Element) -> Option<&str> {
        self.0.style(element)
    }

    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        self.0.measure(context, room)
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        self.0.paint(canvas);
    }

    fn handle(&self, ui: &mut Ui, element: ElementId, signal: Signal<'_>) -> bool {
        self.0.handle(ui, element, signal)
    }
}

#[test]
fn the_built_in_widgets_draw_the_same_when_a_game_compiles_them() {
    let showcase = support::showcase();
    let vertices = |screen: &str, painters: Vec<(&str, Arc<dyn Painter>)>| {
        let mut ui = Ui::from_project(showcase.clone());
        for (kind, painter) in painters {
            ui.register(kind, Shared(painter));
        }
        ui.open(screen).unwrap();
        ui.update([1280, 720]);
        let mut triangles = Triangles::default();
        triangles.update(ui.draw_list());
        triangles.vertices().bytes.to_vec()
    };
    for screen in ["settings", "inventory", "login", "hud"] {
        let built_in = vertices(screen, Vec::new());
        assert!(!built_in.is_empty() && built_in == vertices(screen, widgets::all()), "{screen}");
    }
}
