//! The Tokens panel: the project's colours, numbers and other shared values, in each theme.

use egui::{Popup, Rect, Sense, Ui, UiBuilder, vec2};
use quoin_edit::{Document, Edit, NameKind, unused_name};
use quoin_formats::internal::{Tokens, kit};
use serde_json::{Value, json};

use crate::{
    action::{Action, Actions},
    links::{self, Link},
    theme::{self, Palette},
    values::{self, Named},
    widgets::{self, Chip, Renaming, icon},
};

#[derive(Default)]
pub struct TokenList {
    renaming: Renaming,
}

impl TokenList {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        self.themes(ui, document, actions);
        widgets::rule(ui);
        let own = &document.project().manifest.tokens;
        widgets::heading(ui, "Tokens", |ui| {
            Popup::menu(&widgets::icon_button(ui, icon::PLUS, "Add a token", false)).show(|ui| {
                widgets::style_menu(ui);
                let named = [("Image", Named::Image), ("Font", Named::Typeface), ("Sound", Named::Sound)]
                    .map(|(kind, named)| (kind, named.first(document)));
                let is_clicked = |(kind, value): &(&str, Option<Value>)| {
                    let button = ui.add_enabled(value.is_some(), egui::Button::new(*kind));
                    button.on_disabled_hover_text("Import one first, by dropping it on the window").clicked()
                };
                let kinds =
                    [("Colour", Some(json!("#ffffff"))), ("Number", Some(json!(8)))].into_iter().chain(named);
                for (kind, value) in kinds.filter(is_clicked).filter_map(|(kind, value)| Some((kind, value?)))
                {
                    let name = unused_name(&kind.to_lowercase(), |name| own.contains_key(name));
                    self.renaming.start(&name);
                    actions.push(Edit::AddToken { name, value });
                }
            });
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            own.keys().filter(|name| !kit::tokens().contains_key(*name)).for_each(|name| self.row(ui, name, document, actions));
            if own.keys().all(|name| kit::tokens().contains_key(name)) {
                widgets::note(ui, "A token is a colour, number, image, font or sound that many elements share, and that a theme can change. Right-click a property to make one.");
            }
            widgets::subheading(ui, "Widget kit tokens");
            kit::tokens().keys().for_each(|name| self.row(ui, name, document, actions));
            ui.add_space(theme::GAP);
        });
    }

    fn themes(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let (themes, current, top) =
            (&document.project().manifest.themes, document.engine.theme(), ui.cursor().min);
        let mut is_added = false;
        widgets::heading(ui, "Themes", |ui| {
            is_added = widgets::icon_button(ui, icon::PLUS, "Add a theme", false).clicked();
            if is_added {
                let name = unused_name("theme", |name| themes.contains_key(name));
                actions.extend([
                    Edit::RenameTheme { old: None, new: Some(name.clone()) }.into(),
                    Action::ShowTheme(Some(name)),
                ]);
            }
            if let Some(name) = current {
                actions.extend(
                    widgets::icon_button(ui, icon::MINUS, "Delete this theme", false)
                        .clicked()
                        .then(|| Edit::RenameTheme { old: Some(name.into()), new: None }),
                );
                widgets::icon_button(ui, icon::PENCIL, "Rename this theme", false)
                    .clicked()
                    .then(|| self.renaming.start(" theme"));
            }
        });
        let field = Rect::from_min_size(top + vec2(6.0, 5.0), vec2(ui.available_width() - 96.0, theme::ROW));
        if let Some((old, new)) =
            current.and_then(|old| Some((old, self.renaming.cover(ui, " theme", old, field)?)))
        {
            actions.extend([
                Edit::RenameTheme { old: Some(old.into()), new: Some(new.clone()) }.into(),
                Action::ShowTheme(Some(new)),
            ]);
        }
        if is_added {
            // Its field shows from the next frame on, when it is the theme on show.
            self.renaming.start(" theme");
        }
        let names: Vec<_> = [None].into_iter().chain(themes.keys().map(|name| Some(name.as_str()))).collect();
        let chips: Vec<_> = names
            .iter()
            .map(|name| Chip { label: name.unwrap_or("No theme"), tooltip: None, is_on: *name == current })
            .collect();
        actions.extend(
            widgets::chips(ui, &chips).map(|index| Action::ShowTheme(names[index].map(str::to_owned))),
        );
        ui.add_space(theme::MARGIN);
    }

    fn row(&mut self, ui: &mut Ui, name: &str, document: &Document, actions: &mut Actions) {
        let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
        self.renaming.is_starting(name).then(|| row.scroll_to_me(None));
        if !ui.is_rect_visible(rect) {
            return;
        }
        let (manifest, theme, palette) =
            (&document.project().manifest, document.engine.theme(), Palette::of(ui));
        let themed = theme.and_then(|theme| manifest.themes.get(theme)?.get(name));
        let (written, value) =
            (themed.or(manifest.tokens.get(name)), Tokens::of(manifest, theme).get(name).unwrap_or_default());
        let (label, right) = rect.shrink2(vec2(theme::MARGIN, 0.0)).split_left_right_at_fraction(0.46);
        let response = ui.interact(label, ui.scope_id().with(name), Sense::CLICK);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::ListItem, true, format!("Token {name}")));
        widgets::text_in(
            ui.painter(),
            label,
            name,
            theme::body(),
            if written.is_some() { palette.text } else { palette.weak },
        );
        response.double_clicked().then(|| self.renaming.start(name));
        let renamed = self.renaming.cover(
            ui,
            name,
            name,
            label.with_min_x(label.left() - 7.0).with_max_x(label.right() - 2.0),
        );
        actions.extend(renamed.map(|new| Edit::Rename { kind: NameKind::Token, old: name.into(), new }));

        let set = |value| Edit::SetToken { theme: theme.map(str::to_owned), name: name.into(), value };
        let mut cell =
            widgets::labelled(ui.new_child(UiBuilder::new().id_salt(name).max_rect(right)), name.into());
        actions.extend(values::token_control(&mut cell, document, &value).map(set));
        let source = written.and_then(Value::as_str).filter(|source| source.starts_with('$'));
        let mut menu = |ui: &mut Ui, actions: &mut Actions| {
            links::item(ui, icon::PENCIL, "Rename").then(|| self.renaming.start(name));
            actions.extend(
                links::item(ui, icon::SEARCH, "Find uses")
                    .then(|| Action::ShowUses(NameKind::Token, name.into())),
            );
            actions.extend(
                (themed.is_some() && links::item(ui, icon::RESET, "Reset in this theme"))
                    .then(|| set(Value::Null)),
            );
            let (icon, verb) = if kit::tokens().contains_key(name) {
                (icon::RESET, "Reset to default")
            } else {
                (icon::CROSS, "Delete")
            };
            actions.extend(
                (manifest.tokens.contains_key(name) && links::item(ui, icon, verb))
                    .then(|| Edit::DeleteNamed { kind: NameKind::Token, name: name.into() }),
            );
        };
        Link {
            source,
            value: Some(&value),
            is_overridden: themed.is_some(),
            has_button: Named::of(document.project(), &value).is_none(),
            ..Link::default()
        }
        .show(&mut cell, |ui| {
            menu(ui, actions);
            links::token_menu(ui, document, &value, source, actions, set);
        });
        response.on_hover_text(format!("{name}. Double-click to rename it everywhere.")).context_menu(|ui| {
            ui.set_width(200.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            menu(ui, actions);
        });
    }
}
