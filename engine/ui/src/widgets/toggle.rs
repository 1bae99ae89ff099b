//! Checkboxes, switches, radio buttons and tabs.

use quoin_formats::{AccessRole, Element, make};

use super::is_same;
use crate::{Canvas, ElementId, Error, Painter, Role, Setting, Signal, Template, Ui, Value, WidgetInfo};

const CHECKED: &[&str] = &["Checked"];
const IS_ON: &[Setting] = &[Setting::new("value").as_switch("On")];
const STARTS_CHECKED: Setting = Setting::new("value").as_switch("Checked at first");
const OPTION: Setting = Setting::new("widget.option").or("Element name");

/// On or off.
pub(super) struct Toggle {
    style: &'static str,
    info: WidgetInfo,
}

impl Toggle {
    pub(super) const CHECKBOX: Self = Self::new(
        "@checkbox",
        AccessRole::Checkbox,
        &[Template::new("Checkbox", r#"{ "id": "checkbox", "kind": "checkbox", "text": "Checkbox" }"#)],
    );
    pub(super) const SWITCH: Self = Self::new(
        "@switch",
        AccessRole::Switch,
        &[Template::new("Switch", r#"{ "id": "switch", "kind": "switch", "text": "Switch" }"#)],
    );

    const fn new(style: &'static str, role: AccessRole, templates: &'static [Template]) -> Self {
        let titled = WidgetInfo::titled(templates[0].title);
        Self {
            style,
            info: make!(WidgetInfo {
                settings: IS_ON,
                templates,
                marks: CHECKED,
                access_role: Some(role),
                ..titled
            }),
        }
    }
}

impl Painter for Toggle {
    fn info(&self) -> &WidgetInfo {
        &self.info
    }

    fn role(&self) -> Role {
        Role::Control
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some(self.style)
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        let is_on = ui.element(id).is_ok_and(|element| {
            *element.value == true || element.value.as_f64().is_some_and(|number| number != 0.0)
        });
        _ = match signal {
            Signal::Changed => ui.set_mark(id, is_on.then_some("Checked")),
            Signal::Activate => ui.change_value(id, (!is_on).into()),
            _ => Ok(()),
        };
        false
    }
}

/// One of several. Those bound to one path make a set, and so do unbound siblings of one kind.
pub(super) struct Choice {
    pub is_tab: bool,
}

fn option(element: &Element) -> Value {
    element.widget.option.clone().unwrap_or_else(|| element.name().into())
}

/// `true` checks one to begin with, unless that is another's option.
fn is_checked(element: &Element) -> bool {
    let option = option(element);
    is_same(&element.value, &option)
        || (*element.value == true && !option.is_boolean() && !element.bind.contains_key("value"))
}

impl Choice {
    /// Itself and the others of its set.
    fn set(ui: &Ui, id: ElementId) -> Result<Vec<ElementId>, Error> {
        let own = ui.element(id)?;
        let source = own.bind.get("value");
        let belongs = |other: &ElementId| {
            ui.element(*other).is_ok_and(|other| other.kind == own.kind && other.bind.get("value") == source)
        };
        Ok(match source {
            Some(_) => ui
                .lineage(id)
                .last()
                .into_iter()
                .flat_map(|root| ui.descendants(root))
                .filter(belongs)
                .collect(),
            None => {
                ui.parent(id).into_iter().flat_map(|parent| ui.children(parent)).filter(belongs).collect()
            }
        })
    }

    fn respond(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let element = ui.element(id)?;
        let (is_checked, option) = (is_checked(element), option(element));
        match signal {
            // An edit of the document puts a page back as it was designed, which layout follows.
            Signal::Changed | Signal::LaidOut => {
                let page_of = |tab| ui.referred(tab, ui.element(tab).ok()?.widget.page.as_ref()?);
                let inspected = ui.inspected().filter(|_| self.is_tab);
                let tabs = inspected.and_then(|_| Self::set(ui, id).ok()).unwrap_or_default();
                let is_inspected = |element| {
                    inspected.is_some_and(|inspected| ui.lineage(inspected).any(|holder| holder == element))
                };
                let by_page = tabs.iter().find(|tab| page_of(**tab).is_some_and(is_inspected)).copied();
                // An inspected tab shows its page too, but keeps its look, which may be what is being edited.
                let inspected = by_page.or_else(|| tabs.iter().copied().find(|tab| is_inspected(*tab)));
                let is_checked = by_page.map_or(is_checked, |tab| tab == id);
                if let Some(page) = page_of(id) {
                    // Several tabs may show one page.
                    let shows_it = |tab: ElementId| {
                        page_of(tab) == Some(page) && ui.element(tab).is_ok_and(self::is_checked)
                    };
                    let mut siblings = ui.parent(id).into_iter().flat_map(|parent| ui.children(parent));
                    let is_shown = match inspected {
                        Some(tab) => page_of(tab) == Some(page),
                        None => is_checked || siblings.any(shows_it),
                    };
                    drop(siblings);
                    ui.follow_layout(id);
                    ui.set_visible(page, is_shown)?;
                }
                ui.set_mark(id, is_checked.then_some("Checked"))?;
            }
            Signal::Activate if !is_checked => {
                let others = if element.bind.contains_key("value") { Vec::new() } else { Self::set(ui, id)? };
                others
                    .into_iter()
                    .filter(|other| *other != id)
                    .try_for_each(|other| ui.set_value(other, option.clone()))?;
                ui.change_value(id, option)?;
            }
            Signal::Turn(step) if self.is_tab && is_checked => {
                let mut tabs = Self::set(ui, id)?;
                tabs.retain(|tab| ui.placed(*tab).is_some_and(|tab| tab.shown && !tab.element.disabled));
                let Some(index) = tabs.iter().position(|tab| *tab == id) else { return Ok(false) };
                // The left shoulder leads to the left, also where the tabs run from the right.
                let step = if ui.placed(id).is_some_and(|tab| tab.is_mirrored) { -step } else { step };
                let next = tabs[(index as i32 + step).rem_euclid(tabs.len() as i32) as usize];
                ui.activate(next);
                let page = ui.element(next)?.widget.page.as_ref().and_then(|page| ui.referred(next, page));
                let stays_on_tabs = ui.focused().is_some_and(|focused| tabs.contains(&focused));
                ui.set_focus(page.filter(|_| !stays_on_tabs).unwrap_or(next))?;
                return Ok(true);
            }
            _ => {}
        }
        Ok(false)
    }
}

impl Painter for Choice {
    fn info(&self) -> &WidgetInfo {
        const RADIO_TEMPLATES: &[Template] =
            &[Template::new("Radio button", r#"{ "id": "radio", "kind": "radio", "text": "Radio button" }"#)];
        const TAB_TEMPLATES: &[Template] = &[Template::new("Tabs", include_str!("templates/tabs.json"))];
        const TAB_SETTINGS: &[Setting] = &[STARTS_CHECKED, OPTION, Setting::new("widget.page").or("Nothing")];
        static RADIO: WidgetInfo = make!(WidgetInfo {
            settings: &[STARTS_CHECKED, OPTION],
            templates: RADIO_TEMPLATES,
            marks: CHECKED,
            access_role: Some(AccessRole::Radio),
            ..WidgetInfo::titled("Radio button")
        });
        static TAB: WidgetInfo = make!(WidgetInfo {
            settings: TAB_SETTINGS,
            templates: TAB_TEMPLATES,
            marks: CHECKED,
            takes_turns: true,
            centers_text: true,
            access_role: Some(AccessRole::Tab),
            ..WidgetInfo::titled("Tab")
        });
        if self.is_tab { &TAB } else { &RADIO }
    }

    fn role(&self) -> Role {
        Role::Control
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some(if self.is_tab { "@tab" } else { "@radio" })
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        if self.is_tab {
            canvas.center_text();
        }
        canvas.draw_look();
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        self.respond(ui, id, signal).unwrap_or(false)
    }
}
