//! The whole editor, used with pointer and keys, without a window.

mod animating;
mod art;
mod canvas;
mod designs;
mod drawing;
mod fonts;
mod importing;
mod keeping;
mod logic;
mod panels;
mod runtime;
mod shipping;
mod teamwork;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, Vec2, pos2, vec2};
use egui_kittest::{
    Harness, Node,
    kittest::{NodeT, Queryable},
};
use quoin_edit::Document;
use quoin_formats::{Element, Project};
use quoin_import::Template;

use super::{action::Action, app::Editor, preferences::Preferences};

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const COMMAND: Modifiers = Modifiers::COMMAND;

/// A project of one screen.
pub fn document_of(screen: &'static str) -> Document {
    let source =
        quoin_formats::Source::memory([("quoin.json", r#"{ "format": 1 }"#), ("screens/main.json", screen)]);
    Document::new(Project::open(&source).unwrap().whole().unwrap(), None)
}

/// Every step ends by checking that the editor comes to rest, and that each control has a name for screen readers.
struct Desk(Harness<'static, Option<Editor>>);

impl Desk {
    fn with(document: Document, preferences: Preferences) -> Self {
        let mut parts = Some((document, preferences));
        let frame = move |ui: &mut egui::Ui, editor: &mut Option<Editor>| match editor {
            Some(editor) => {
                editor.show(ui);
                editor.draw_stages(ui.ctx(), &mut |_, _, _| None);
            }
            // Its fonts are there from the next pass.
            None => {
                *editor = parts
                    .take()
                    .map(|(document, preferences)| Editor::new(ui.ctx(), document, preferences, true))
            }
        };
        let builder =
            Harness::builder().with_size(vec2(1600.0, 1400.0)).with_step_dt(0.02).with_max_steps(80);
        let mut desk = Self(builder.allow_missing_glyphs().build_ui_state(frame, None));
        desk.0.ctx.all_styles_mut(|style| style.visuals.text_cursor.blink = false);
        desk.settle();
        desk
    }

    fn blank() -> Self {
        Self::with(Document::new(Template::Blank.project(), None), Preferences::default())
    }

    fn of(screen: &'static str) -> Self {
        Self::with(document_of(screen), Preferences::default())
    }

    fn open(folder: &Path, recovery: Option<&Path>) -> Self {
        let mut preferences = Preferences::default();
        preferences.recovery = recovery.map(Path::to_owned);
        Self::with(Document::open(folder).unwrap(), preferences)
    }

    fn editor(&self) -> &Editor {
        self.0.state().as_ref().unwrap()
    }

    fn document(&self) -> &Document {
        &self.editor().document
    }

    fn project(&self) -> &Project {
        self.document().project()
    }

    fn element(&self, id: &str) -> &Element {
        self.document().outline().element(id).unwrap_or_else(|| panic!("there is no {id}"))
    }

    fn children(&self, id: &str) -> Vec<&str> {
        self.element(id).children.iter().map(|child| child.id.as_str()).collect()
    }

    /// In the root's space.
    fn rect(&self, id: &str) -> [f32; 4] {
        let quoin_ui::Rect { origin: [x, y], size: [width, height] } =
            self.document().placed(id).unwrap().rect;
        [x, y, width, height]
    }

    fn steps(&self) -> Vec<&str> {
        self.document().history().labels().take(self.document().history().position()).collect()
    }

    fn settle(&mut self) {
        self.0.run();
    }

    fn act(&mut self, action: impl Into<Action>) {
        self.0.state_mut().as_mut().unwrap().queue(action);
        self.settle();
    }

    /// For what a worker or the system does.
    fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !holds(self) {
            assert!(Instant::now() < deadline, "it never came true that {what}");
            std::thread::sleep(Duration::from_millis(2));
            self.0.step();
        }
        self.0.run_steps(3);
    }

    fn send(&mut self, event: Event) {
        self.0.event(event);
        self.0.step();
    }

    fn hold(&mut self, modifiers: Modifiers) {
        self.send(Event::ModifiersChanged(modifiers));
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.0.ctx.input(|input| input.modifiers);
        self.send(Event::PointerMoved(pos));
        self.send(Event::PointerButton { pos, button, pressed, modifiers });
    }

    /// The window's point for a place in the root's space.
    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.editor().space().to_window(pos2(x, y))
    }

    /// Presses, and moves without letting go.
    fn pull(&mut self, from: Pos2, to: Pos2) {
        self.button(from, PointerButton::Primary, true);
        (1..=4).for_each(|step| self.send(Event::PointerMoved(from.lerp(to, step as f32 / 4.0))));
    }

    fn release(&mut self, at: Pos2) {
        self.button(at, PointerButton::Primary, false);
        self.hold(NONE);
        self.settle();
        // Or the next click would be this one's second.
        self.0.input_mut().time = Some(self.0.ctx.input(|input| input.time) + 1.0);
        self.0.step();
    }

    fn drag_between(&mut self, from: Pos2, to: Pos2) {
        self.pull(from, to);
        self.release(to);
    }

    /// In the root's space.
    fn drag(&mut self, modifiers: Modifiers, from: [f32; 2], to: [f32; 2]) {
        self.hold(modifiers);
        self.drag_between(self.at(from[0], from[1]), self.at(to[0], to[1]));
    }

    fn click_at(&mut self, modifiers: Modifiers, x: f32, y: f32) {
        self.drag(modifiers, [x, y], [x, y]);
    }

    /// The last control of this name, which is the one in front.
    fn control(&self, name: &str) -> Node<'_> {
        let is_it = |node: &Node<'_>| {
            let node = node.accesskit_node();
            node.role() != Role::Label
                && node.label().is_some_and(|label| label.split("  ").next() == Some(name) || label == name)
        };
        self.0
            .root()
            .children_recursive()
            .filter(is_it)
            .last()
            .unwrap_or_else(|| panic!("no control is called {name:?}"))
    }

    fn place_of(&self, name: &str) -> Pos2 {
        self.control(name).rect().center()
    }

    fn says(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    fn click(&mut self, name: &str) {
        if !self.0.ctx.content_rect().shrink(12.0).contains(self.place_of(name)) {
            self.control(name).scroll_to_me();
            self.settle();
        }
        self.drag_between(self.place_of(name), self.place_of(name));
    }

    fn right_click(&mut self, name: &str) {
        let at = self.control(name).rect().left_center() + Vec2::X * 12.0;
        [true, false].into_iter().for_each(|pressed| self.button(at, PointerButton::Secondary, pressed));
        self.settle();
    }

    fn double_click(&mut self, name: &str) {
        let at = self.place_of(name);
        [true, false, true].into_iter().for_each(|pressed| self.button(at, PointerButton::Primary, pressed));
        self.release(at);
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types into whatever has the focus, and presses Enter.
    fn enter(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
        self.settle();
        self.press(NONE, Key::Enter);
    }

    fn fill_in(&mut self, name: &str, text: &str) {
        self.click(name);
        self.press(COMMAND, Key::A);
        self.enter(text);
    }

    /// Through the palette.
    fn run(&mut self, words: &str) {
        self.press(COMMAND, Key::K);
        self.enter(words);
    }

    fn select(&mut self, ids: &[&str]) {
        self.act(Action::Select(ids.iter().map(|id| (*id).to_owned()).collect()));
    }
}
