//! The CPU time of a whole editor frame during a drag: panels, engine, upload and tessellation.
//!
//! It needs what is private to the editor, so it is a module of that crate, behind its `benchmark` feature.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use egui::{Event, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use quoin_edit::{Document, Playhead};
use quoin_formats::internal::{Tokens, element_from_json};
use quoin_import::Template;
use serde_json::json;

use super::{
    action::Action,
    app::Editor,
    command::Command,
    preferences::{Preferences, Sidebar},
    stage::Slot,
    tool::Tool,
    window::passes,
};

const ROUNDS: usize = 5;
const FRAMES: usize = 40;

struct Bench {
    context: egui::Context,
    editor: Editor,
    renderer: quoin_wgpu::Renderer,
    gpu: (wgpu::Device, wgpu::Queue),
    /// Where each control is, by its name.
    controls: Vec<(String, Rect)>,
}

/// Tiles that cover the screen, every other one a label, in groups of `per_group`, under one to drag.
fn screen(count: usize, per_group: Option<usize>) -> serde_json::Value {
    let side = (count as f32).sqrt();
    let (width, height) = (1280.0 / side, 720.0 / side);
    let tile = |index: usize| {
        let layout = json!({
            "x": (index % side as usize) as f32 * width, "y": (index / side as usize) as f32 * height,
            "width": width * 0.9, "height": height * 0.9
        });
        match index % 2 {
            0 => json!({ "id": format!("tile_{index}"), "fill": "#44557a", "layout": layout }),
            _ => {
                json!({ "id": format!("label_{index}"), "kind": "text", "text": "12", "font": { "size": 6 }, "layout": layout })
            }
        }
    };
    let mut children: Vec<_> = (0..count).map(tile).collect();
    if let Some(per_group) = per_group {
        let group = |(index, tiles)| json!({ "id": format!("group_{index}"), "children": tiles });
        children = children.chunks(per_group).enumerate().map(group).collect();
    }
    children.push(json!({ "id": "dragged", "kind": "polygon", "points": [[0, 0], [1, 0], [1, 1], [0, 1]], "fill": "#ff8800",
        "layout": { "x": 400, "y": 300, "width": 200, "height": 120 } }));
    let track = json!({ "element": "dragged", "property": "opacity", "keys": [{ "at": 0, "value": 1 }, { "at": 0.3, "value": 0.5 }] });
    json!({ "id": "root", "animations": { "fade": { "tracks": [track] } }, "children": children })
}

/// What a drag starts on.
#[derive(Clone, Copy)]
enum Grip {
    /// In the root's space.
    Place(f32, f32),
    /// A control by its name, and points to the right of its left edge.
    Control(&'static str, f32),
}

/// Its name, what comes before it, and where it starts.
type Drag = (&'static str, fn() -> Action, Grip);

fn tool(tool: Tool) -> Action {
    Command::Use(tool).into()
}

fn recording() -> Action {
    Action::ShowPlayhead(Some(Playhead {
        owner: "root".into(),
        animation: "fade".into(),
        seconds: 0.2,
        records: true,
    }))
}

const DRAGS: [Drag; 13] = [
    ("moving", || tool(Tool::Select), Grip::Place(500.0, 360.0)),
    ("resizing", || tool(Tool::Select), Grip::Place(600.0, 420.0)),
    ("rotating", || tool(Tool::Select), Grip::Place(610.0, 430.0)),
    ("scaling", || tool(Tool::Scale), Grip::Place(600.0, 420.0)),
    ("scrubbing a number", || tool(Tool::Select), Grip::Control("Size W", -10.0)),
    ("drawing an ellipse", || tool(Tool::Ellipse), Grip::Place(700.0, 200.0)),
    ("a point", || Command::EditPoints.into(), Grip::Place(600.0, 420.0)),
    ("a gradient", || tool(Tool::Gradient), Grip::Place(420.0, 320.0)),
    ("an asset", || Command::Side(Sidebar::Assets).into(), Grip::Control("Asset Button", 40.0)),
    ("a recorded move", recording, Grip::Place(500.0, 360.0)),
    ("the playhead", recording, Grip::Control("Playhead", 30.0)),
    ("a key", recording, Grip::Control("Key 2 of opacity", 7.0)),
    ("a marquee of keys", recording, Grip::Control("Lanes", 100.0)),
];

impl Bench {
    fn new(gpu: &(wgpu::Device, wgpu::Queue), screen: serde_json::Value) -> Result<Self> {
        let (context, mut project) = (egui::Context::default(), Template::Blank.project());
        let root = element_from_json(screen, Tokens::of(&project.manifest, None))?;
        project.screens.insert("main".into(), root.into());
        let editor = Editor::new(&context, Document::new(project, None), Preferences::default(), true);
        let renderer = quoin_wgpu::Renderer::new(&gpu.0, wgpu::TextureFormat::Rgba8Unorm);
        Ok(Self { context, editor, renderer, gpu: gpu.clone(), controls: Vec::new() })
    }

    /// Readies the editor for a drag, and returns where that starts.
    fn prepare(&mut self, (name, before, grip): Drag) -> Result<Pos2> {
        let reset = [Action::ShowPlayhead(None), tool(Tool::Select), Command::Side(Sidebar::Layers).into()];
        for action in reset.into_iter().chain([Action::Select(vec!["dragged".into()]), before()]) {
            self.editor.queue(action);
        }
        self.controls.clear();
        self.context.enable_accesskit();
        (0..5).for_each(|_| _ = self.frame(Vec::new()));
        self.context.disable_accesskit();
        Ok(match grip {
            Grip::Place(x, y) => self.editor.space().to_window(pos2(x, y)),
            Grip::Control(label, x) => {
                let control = self.controls.iter().rfind(|(own, _)| own == label);
                control.with_context(|| format!("{name} needs the control {label:?}"))?.1.left_center()
                    + vec2(x, 0.0)
            }
        })
    }

    /// Returns its milliseconds.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let (start, Self { context, editor, renderer, gpu: (device, queue), controls }) =
            (Instant::now(), self);
        let input = RawInput {
            events,
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            ..RawInput::default()
        };
        let mut output = passes::run(context, input, |ui| editor.show(ui));
        editor.draw_stages(context, &mut |slot, list, _| {
            (slot == Slot::Viewport && renderer.prepare(device, queue, list)).then(|| renderer.uploads())
        });
        std::hint::black_box(context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point));
        let time = start.elapsed().as_secs_f64() * 1000.0;
        output.textures_delta.clear();
        queue.submit([]);
        let named =
            output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes).filter_map(
                |(_, node)| {
                    let bounds = node.bounds()?;
                    Some((
                        node.label()?.to_owned(),
                        Rect::from_x_y_ranges(
                            bounds.x0 as f32..=bounds.x1 as f32,
                            bounds.y0 as f32..=bounds.y1 as f32,
                        ),
                    ))
                },
            );
        controls.extend(named);
        time
    }

    /// One drag, which is then undone. Returns the time of each frame in which the pointer moved.
    fn drag(&mut self, drag: Drag) -> Result<Vec<f64>> {
        let (from, button) = (self.prepare(drag)?, |pos, pressed| {
            vec![Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            }]
        });
        let place = |step: usize| {
            from + if drag.0 == "an asset" { vec2(24.0, 3.0) } else { vec2(6.0, 3.0) } * step as f32
        };
        self.frame(vec![Event::PointerMoved(from)]);
        self.frame(button(from, true));
        let times = (1..=FRAMES).map(|step| self.frame(vec![Event::PointerMoved(place(step))])).collect();
        self.frame(button(place(FRAMES), false));
        let only_looks = matches!(drag.2, Grip::Control("Playhead" | "Lanes", _));
        ensure!(self.editor.document.has_unsaved_edits() != only_looks, "dragging {} went wrong", drag.0);
        self.editor.document.undo();
        self.frame(Vec::new());
        Ok(times)
    }
}

/// Prints the times.
pub fn run() -> Result<()> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (_, device, queue) = quoin_wgpu::request_device(&instance, None)?;
    let gpu = (device, queue);
    println!(
        "The editor's frames, in milliseconds: 100 elements, 10,000, their ratio, and the slowest of a drag among 10,000"
    );
    for (shape, per_group) in [("all siblings", None), ("groups of 100", Some(100))] {
        let mut benches =
            [Bench::new(&gpu, screen(100, per_group))?, Bench::new(&gpu, screen(10_000, per_group))?];
        for drag @ (name, ..) in DRAGS {
            let mut times = [const { Vec::new() }; 3];
            for _ in 0..ROUNDS {
                times[0].extend(benches[0].drag(drag)?);
                let many = benches[1].drag(drag)?;
                times[2].extend(many.iter().copied().reduce(f64::max));
                times[1].extend(many);
            }
            let [few, many, slowest] = times.map(|mut times| {
                times.sort_by(f64::total_cmp);
                times[times.len() / 2]
            });
            println!("{:36}{few:8.2}{many:8.2}{:8.2}{slowest:8.2}", format!("{name}, {shape}"), many / few);
        }
    }
    Ok(())
}
