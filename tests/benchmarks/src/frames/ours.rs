use quoin_formats::{Bytes, Project, Source, Transform, make};
use quoin_ui::{ElementId, Ui};
use quoin_wgpu::{Renderer, Target};
use serde_json::{Value, json};

use super::{FONT, Gpu, ICON, cards::*};

pub struct Ours {
    pub renderer: Renderer,
    /// Until the first frame takes it.
    project: Option<Project>,
    ui: Option<Ui>,
    size: [u32; 2],
    cards: Vec<ElementId>,
    labels: Vec<ElementId>,
}

/// A project with one screen, `main`, whose root has these children.
pub fn project(children: Vec<Value>) -> Project {
    let manifest =
        json!({ "format": 1, "scaling": "none", "fonts": { "body": { "files": ["fonts/font.otf"] } } });
    let screen = json!({ "id": "root", "children": children });
    let source = Source::memory([
        ("quoin.json", Bytes::new(manifest.to_string())),
        ("screens/main.json", Bytes::new(screen.to_string())),
        ("fonts/font.otf", Bytes::new(FONT)),
        ("images/icon.png", Bytes::new(ICON)),
    ]);
    Project::open(&source).and_then(|opened| opened.whole()).expect("the benchmark's project is sound")
}

/// Four ordinary elements. None is virtual.
pub fn card(cards: &Cards, index: usize) -> Value {
    let label = |line: usize| {
        let [x, y] = LABEL_CORNERS[line];
        let text = &cards.labels[2 * index + line];
        json!({ "id": format!("label{}", 2 * index + line), "kind": "text", "text": text, "font": { "size": FONT_SIZE }, "layout": { "x": x, "y": y } })
    };
    let [left, top, width, height] = ICON_RECT;
    let icon = json!({ "id": format!("icon{index}"), "kind": "image", "image": "images/icon.png", "layout": { "x": left, "y": top, "width": width, "height": height } });
    let [x, y] = cards.corners[index];
    json!({ "id": format!("card{index}"), "fill": "#334455", "radius": RADIUS, "layout": { "x": x, "y": y, "width": CARD[0], "height": CARD[1] }, "children": [icon, label(0), label(1)] })
}

impl Ours {
    pub fn new(gpu: &Gpu, children: Vec<Value>, size: [u32; 2], target: Target) -> Self {
        Self::of_project(gpu, project(children), size, target)
    }

    pub fn of_project(gpu: &Gpu, project: Project, size: [u32; 2], target: Target) -> Self {
        Self {
            renderer: Renderer::new(&gpu.device, target),
            project: Some(project),
            ui: None,
            size,
            cards: Vec::new(),
            labels: Vec::new(),
        }
    }

    pub fn of_cards(gpu: &Gpu, cards: &Cards, target: Target) -> Self {
        Self::new(gpu, (0..cards.corners.len()).map(|index| card(cards, index)).collect(), cards.size, target)
    }

    pub fn ui(&mut self) -> &mut Ui {
        self.ui.as_mut().expect("the screen is open")
    }

    pub fn open(&mut self, gpu: &Gpu) {
        self.ui = self.project.take().map(Ui::from_project);
        self.ui().open("main").expect("the project has that screen");
        self.update(gpu);
    }

    pub fn update(&mut self, gpu: &Gpu) {
        let ui = self.ui.as_mut().expect("the screen is open");
        ui.update(self.size);
        self.renderer.prepare(&gpu.device, &gpu.queue, ui.draw_list());
    }
}

impl Drawer for Ours {
    fn start(&mut self, gpu: &Gpu, _: &Cards) {
        self.open(gpu);
    }

    fn frame(&mut self, gpu: &Gpu, news: News) {
        let ui = self.ui.as_mut().expect("the screen is open");
        if self.cards.is_empty() {
            let of_kind = |kind| {
                ui.elements()
                    .skip(1)
                    .filter(|placed| placed.element.kind() == kind)
                    .map(|placed| placed.id)
                    .collect()
            };
            (self.cards, self.labels) = (of_kind("box"), of_kind("text"));
        }
        for (label, text) in news.labels {
            ui.set_text(self.labels[label], text).expect("the label stays");
        }
        for (card, translate) in self.cards.iter().zip(news.offsets) {
            ui.set_transform(*card, make!(Transform { translate, ..Transform::default() }))
                .expect("the card stays");
        }
        self.update(gpu);
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'static>) {
        self.renderer.draw(pass);
    }
}
