//! A dropdown, and the menu that it opens: a `popup` over the screen, which holds a `menu` of `option`s.

use std::sync::Arc;

use quoin_formats::{AccessRole, Element, Flow, Layout, Length, Sides, TextAlign, make};

use super::{
    ALL_SIDES,
    dialog::{float, seen_from},
    is_same, made, tie,
};
use crate::{Context, ElementId, Error, Painter, Role, Setting, Signal, Template, Ui, Value, WidgetInfo};

const LEAST_WIDTH: f32 = 200.0;
const MENU_HEIGHT: f32 = 300.0;

pub(super) struct Dropdown;

/// The dropdown that a popup belongs to.
#[derive(Default)]
struct Owner(Option<ElementId>);

impl Dropdown {
    fn open(ui: &mut Ui, id: ElementId) -> Result<(), Error> {
        let (element, root) = (ui.element(id)?, ui.lineage(id).last().ok_or(Error::Gone)?);
        let option = |(index, choice): (usize, &quoin_formats::Choice)| {
            let mut option = made("option", format!("{}/@option{index}", element.id));
            (option.text, option.font, option.text_style) =
                (Some(choice.text.clone()), element.font.clone(), element.text_style.clone());
            (*option.value, option.layout.width, option.wrap) =
                (choice.value.clone(), Length::Fill, Some(false));
            // Options line up, whichever way each of them reads.
            option.align = Some(if ui.placed(id).is_some_and(|placed| placed.is_mirrored) {
                TextAlign::Right
            } else {
                TextAlign::Left
            });
            option.focus.first = is_same(&choice.value, &element.value);
            Arc::new(option)
        };
        let width = seen_from(ui, root, id).map(|rect| rect.size[0]);
        let layout = make!(Layout {
            flow: Flow::Column,
            padding: Sides::all(5.0),
            min_width: width,
            max_height: Some(MENU_HEIGHT),
            ..Layout::default()
        });
        let children = element.widget.options.iter().enumerate().map(option).collect();
        let menu = make!(Element { layout, children, ..made("menu", format!("{}/@menu", element.id)) });
        let mut popup = make!(Element {
            z: i16::MAX - 1,
            children: vec![Arc::new(menu)],
            ..made("popup", format!("{}/@popup", element.id))
        });
        tie(&mut popup.layout, &ALL_SIDES);
        let popup = ui.add(root, popup)?;
        *ui.memory(popup)? = Owner(Some(id));
        ui.follow_layout(popup);
        ui.set_mark(id, Some("Open"))
    }

    fn show_choice(ui: &mut Ui, id: ElementId) -> Result<(), Error> {
        let element = ui.element(id)?;
        let chosen = element.widget.options.iter().find(|choice| is_same(&choice.value, &element.value));
        let text = chosen.map(|choice| choice.text.clone());
        ui.edit(id, |element| element.text = text)
    }
}

impl Painter for Dropdown {
    fn info(&self) -> &WidgetInfo {
        const SETTINGS: &[Setting] = &[
            Setting::new("value").or("None"),
            Setting::new("widget.placeholder"),
            Setting::new("widget.options"),
        ];
        const TEMPLATES: &[Template] = &[Template::new("Dropdown", include_str!("templates/dropdown.json"))];
        static INFO: WidgetInfo = make!(WidgetInfo {
            settings: SETTINGS,
            templates: TEMPLATES,
            marks: &["Open"],
            opens_on_press: true,
            access_role: Some(AccessRole::Dropdown),
            ..WidgetInfo::titled("Dropdown")
        });
        &INFO
    }

    fn role(&self) -> Role {
        Role::Control
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some("@dropdown")
    }

    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        let [width, height] =
            context.measure_label(context.text().or(context.placeholder()).unwrap_or_default(), room[0]);
        [width.max(LEAST_WIDTH), height]
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        match signal {
            Signal::Changed => Self::show_choice(ui, id).is_ok(),
            Signal::Activate => Self::open(ui, id).is_ok(),
            _ => false,
        }
    }
}

/// Unseen, it takes the presses that miss its menu.
pub(super) struct Popup;

impl Popup {
    fn respond(ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let Some(owner) = ui.memory::<Owner>(id)?.0 else { return Ok(false) };
        let root = ui.parent(id).ok_or(Error::Gone)?;
        let is_there = ui.placed(owner).is_some_and(|owner| owner.shown) && !ui.is_leaving(owner);
        let menu = ui.children(id).next().zip(seen_from(ui, root, owner)).filter(|_| is_there);
        match (signal, menu) {
            (Signal::LaidOut, Some((menu, rect))) => {
                // Its owner is placed after layout, and may have moved with its row.
                ui.request_tick(id);
                float(ui, menu, rect, 0.0)?;
            }
            (Signal::Tick(_), Some((menu, rect))) => float(ui, menu, rect, 0.0)?,
            (Signal::LaidOut | Signal::Tick(_) | Signal::Close | Signal::Press { .. }, _) => {
                ui.remove(id)?;
                _ = ui.set_mark(owner, None);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl Painter for Popup {
    fn role(&self) -> Role {
        Role::Dialog
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        Self::respond(ui, id, signal).unwrap_or(false)
    }
}

pub(super) struct Item;

impl Item {
    fn choose(ui: &mut Ui, id: ElementId) -> Result<(), Error> {
        let popup = ui.lineage(id).find(|other| ui.role_of(*other) == Role::Dialog).ok_or(Error::Gone)?;
        let (value, owner) =
            (Value::clone(&ui.element(id)?.value), ui.memory::<Owner>(popup)?.0.ok_or(Error::Gone)?);
        ui.signal(popup, Signal::Close);
        ui.change_value(owner, value)
    }
}

impl Painter for Item {
    fn info(&self) -> &WidgetInfo {
        static INFO: WidgetInfo =
            make!(WidgetInfo { access_role: Some(AccessRole::Option), ..WidgetInfo::PLAIN });
        &INFO
    }

    fn role(&self) -> Role {
        Role::Control
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some("@option")
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        match signal {
            Signal::Changed => ui
                .set_mark(id, ui.element(id).is_ok_and(|option| option.focus.first).then_some("Checked"))
                .is_ok(),
            Signal::Activate => Self::choose(ui, id).is_ok(),
            _ => false,
        }
    }
}
