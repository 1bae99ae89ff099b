//! Typing in the engine's own text field, which knows mixed directions and the project's fonts as egui's does not.

use std::{sync::Arc, time::Instant};

use egui::{Event, Key, Rect, Sense, Ui};
use quoin_edit::Document;
use quoin_formats::{
    Color, Element, FillPart, Layer, Mirror, Paint, Part, Sides, State, Style, TextPart, make,
};
use quoin_ui::{
    Input,
    internal::{Camera, set_camera},
};

use super::{
    feed::feed,
    stage::{Draw, Slot, Studio},
    theme::Palette,
    widgets,
};

const FIELD: &str = "field";
const STYLE: &str = "@typing";

/// Where the field lies, and how its text is set.
pub struct Place {
    /// The part of the window that it may draw in, and the part that takes the pointer.
    pub clip: Rect,
    pub bounds: Rect,
    /// Points for each unit of the element's layout, whose origin is the clip's corner.
    pub zoom: f32,
    pub element: Element,
    pub label: TextPart,
    /// Whether it draws the letters on a plate, or only a caret over letters that are there already.
    pub is_opaque: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Enter,
    Escape,
    Tab,
    BackTab,
    /// The pointer or a shortcut took the focus.
    Elsewhere,
}

pub struct Typing {
    studio: Studio,
    original: String,
    style: Option<Arc<Style>>,
    last_press: Option<Instant>,
    pub text: String,
    /// While other controls work on the text, it takes no input and does not end. Then it takes the focus back.
    pub is_paused: bool,
    was_paused: bool,
}

pub fn color(color: egui::Color32) -> Color {
    Color(color.to_srgba_unmultiplied())
}

fn style(ui: &Ui, place: &Place) -> Style {
    let (palette, line) = (Palette::of(ui), 1.0 / place.zoom);
    let fill = |fill, inset| {
        vec![Part::Fill(make!(FillPart {
            color: Paint::Solid(color(fill)),
            inset: Sides(inset),
            ..FillPart::default()
        }))]
    };
    let sections = [
        ("plate", fill(palette.field, [0.0; 4])),
        ("selection", fill(palette.accent.gamma_multiply(0.4), [0.0; 4])),
        ("label", vec![Part::Text(place.label.clone())]),
        ("composition", fill(palette.accent.gamma_multiply(0.2), [0.0; 4])),
        ("caret", fill(palette.accent, [0.0, -line, 0.0, -line])),
    ];
    let layer = |name: &str| {
        let is_area = !["plate", "label"].contains(&name);
        let tint = (!is_area && !place.is_opaque).then_some(Color([0; 4]));
        make!(Layer {
            sections: vec![name.into()],
            area: is_area.then(|| name.into()),
            tint,
            ..Layer::default()
        })
    };
    let states =
        [("Normal".into(), State::of(sections.iter().map(|(name, _)| layer(name)).collect()))].into();
    make!(Style {
        sections: sections.map(|(name, parts)| (name.to_owned(), parts)).into(),
        states,
        ..Style::default()
    })
}

impl Typing {
    /// With all of the text selected.
    pub fn new(text: &str) -> Self {
        Self {
            studio: Studio::default(),
            original: text.into(),
            style: None,
            last_press: None,
            text: text.into(),
            is_paused: false,
            was_paused: false,
        }
    }

    /// The bytes of the text that are selected.
    pub fn selection(&mut self) -> std::ops::Range<usize> {
        let engine = &mut self.studio.engine;
        engine.by_id(FIELD).map_or(0..0, |field| quoin_ui::internal::text_selection(engine, field))
    }

    /// Returns what ended it, if anything has. Shift+Enter starts a new line.
    pub fn show(&mut self, ui: &Ui, document: &Document, locale: &str, place: Place) -> Option<End> {
        let (is_new, scale, style) = (self.style.is_none(), ui.pixels_per_point(), style(ui, &place));
        let style = self.style.take().filter(|kept| **kept == style).unwrap_or_else(|| Arc::new(style));
        let mut field = make!(Element {
            id: FIELD.into(),
            kind: Some("text_field".into()),
            style: Some(STYLE.into()),
            ..place.element
        });
        (field.widget.multiline, *field.value) = (true, self.original.as_str().into());
        let root =
            make!(Element { children: vec![Arc::new(field)], mirror: Mirror::Never, ..Element::new("root") });
        self.studio
            .show(document, locale, root, |project| _ = project.styles.insert(STYLE.into(), style.clone()));
        self.style = Some(style);

        let (engine, size) = (&mut self.studio.engine, <[f32; 2]>::from(place.clip.size()));
        set_camera(
            engine,
            Some(Camera {
                target: size.map(|side| (side * scale).round().max(1.0) as u32),
                offset: [0.0; 2],
                zoom: place.zoom * scale,
            }),
        );
        let size = size.map(|side| (side / place.zoom).ceil() as u32);
        let (field, response) = (
            engine.by_id(FIELD)?,
            ui.interact(
                place.bounds.intersect(place.clip),
                egui::Id::unique("typing"),
                Sense::click_and_drag(),
            ),
        );
        // Moving the field has made it afresh from its first text.
        _ = engine.set_value(field, self.text.as_str());
        engine.update(size);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Text"));
        let response = response.on_hover_cursor(egui::CursorIcon::Text);
        if is_new {
            response.request_focus();
            _ = engine.set_focus(field);
            engine.input(Input::KeyDown(
                quoin_ui::Key::Character('a'),
                make!(quoin_ui::Modifiers { command: true, ..Default::default() }),
            ));
            engine.input(Input::KeyUp(quoin_ui::Key::Character('a')));
            // The key that began it types nothing.
            ui.input_mut(|input| {
                input.events.retain(|event| !matches!(event, Event::Text(_) | Event::Key { .. }))
            });
        }
        // The clock runs only to tell a double click, so the caret does not blink and an idle editor stays idle.
        if response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
            engine.advance(
                self.last_press.replace(Instant::now()).map_or(0.0, |last| last.elapsed().as_secs_f32()),
            );
        }
        if std::mem::replace(&mut self.was_paused, self.is_paused) && !self.is_paused {
            response.request_focus();
        }
        let has_left = !is_new && !ui.memory(|memory| memory.has_focus(response.id));
        let end = (!self.is_paused).then(|| ending(ui).or(has_left.then_some(End::Elsewhere))).flatten();
        if end.is_none() && !self.is_paused {
            feed(ui, &response, place.clip.min, false, engine, &mut quoin_ui::Ui::input);
        } else if end.is_some() {
            response.surrender_focus();
            ui.request_repaint();
        }
        for event in engine.update(size) {
            if let quoin_ui::Event::Copy(text) = event {
                ui.copy_text(text);
            }
        }
        engine.element(field).ok()?.value.as_str().unwrap_or_default().clone_into(&mut self.text);
        widgets::picture(&ui.ctx().layer_painter(ui.layer_id()), Slot::Typing.texture(), place.clip);
        end
    }

    pub fn draw(&mut self, draw: &mut Draw<'_>) {
        self.style.is_some().then(|| draw(Slot::Typing, self.studio.engine.draw_list(), Default::default()));
    }
}

fn ending(ui: &Ui) -> Option<End> {
    let end = |event: &Event| match event {
        Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if !modifiers.shift => Some(End::Enter),
        Event::Key { key: Key::Escape, pressed: true, .. } => Some(End::Escape),
        Event::Key { key: Key::Tab, pressed: true, modifiers, .. } => {
            Some(if modifiers.shift { End::BackTab } else { End::Tab })
        }
        _ => None,
    };
    ui.input_mut(|input| {
        let found = input.events.iter().find_map(end);
        input.events.retain(|event| end(event).is_none());
        found
    })
}
