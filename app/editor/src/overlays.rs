//! What opens over any workspace: the command palette, the undo history, and the uses of a name.

use egui::{Align2, Context, Id, Ui, vec2};
use quoin_edit::{
    Document, NameKind, TreeName,
    styles::{NORMAL, StyleState},
    uses,
    uses::Use,
};
use quoin_formats::internal::count;

use super::{
    action::{Action, Actions},
    command::{Command, Workspace},
    design::catalog,
    memo::Memo,
    theme::{self, Palette},
    widgets::{self, ListRow, Picker, icon},
};

const PALETTE_WIDTH: f32 = 520.0;

#[derive(PartialEq)]
enum Choice<'a> {
    Command(Command),
    Add(catalog::Piece),
    Tree(TreeName),
    Style(&'a str),
    Element(&'a str),
}

#[derive(Default)]
pub struct Overlays {
    pub has_palette: bool,
    /// What was chosen there, until the palette has gone. Before that, no field could take the focus.
    chosen: Actions,
    pub has_history: bool,
    pub sought: Option<(NameKind, String)>,
    uses: Memo<(u64, NameKind, String), Vec<Use>>,
}

impl Overlays {
    pub fn show(
        &mut self,
        context: &Context,
        document: &Document,
        workspace: Workspace,
        actions: &mut Actions,
    ) {
        if context.memory(|memory| memory.top_modal_layer().is_none()) {
            actions.extend(self.chosen.take());
        } else if !self.has_palette && !self.chosen.is_empty() {
            context.request_repaint();
        }
        self.has_palette = self.has_palette && palette(context, document, workspace, &mut self.chosen);
        self.has_history =
            self.has_history && card(context, "Undo history", 0.0, |ui| history(ui, document, actions));
        if let Some((kind, name)) = self.sought.take() {
            let find = || uses::all(document.project(), kind).remove(&name).unwrap_or_default();
            let uses = self.uses.get((document.revision(), kind, name.clone()), find);
            let title = format!("{} of {}", count(uses.len(), "use"), name.trim_start_matches("images/"));
            let stays = card(context, &title, if self.has_history { 280.0 } else { 0.0 }, |ui| {
                list_uses(ui, uses, actions)
            });
            self.sought = stays.then_some((kind, name));
        }
    }
}

/// Returns whether it stays open.
fn palette(context: &Context, document: &Document, workspace: Workspace, actions: &mut Actions) -> bool {
    let (id, project, outline) = (Id::unique("palette"), document.project(), document.outline());
    let commands = Command::all()
        .filter(|command| *command != Command::Palette && command.is_available(document, workspace));
    let mut choices: Vec<_> =
        commands.map(|command| (Choice::Command(command), command.label().to_owned())).collect();
    for (tree, _) in TreeName::all(project) {
        let name = tree.name().to_owned();
        choices.push((Choice::Tree(tree), name));
    }
    choices.extend(project.styles.keys().map(|name| (Choice::Style(name), name.clone())));
    if workspace == Workspace::Design && document.tree().is_some() {
        choices.extend(
            catalog::pieces(project)
                .map(|piece| (format!("Add {}", piece.title().to_lowercase()), piece))
                .map(|(label, piece)| (Choice::Add(piece), label)),
        );
        choices.extend(
            outline
                .root()
                .into_iter()
                .flat_map(|root| root.descendants())
                .map(|element| (Choice::Element(&element.id), element.name().to_owned())),
        );
    }
    let area = egui::Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 96.0));
    let frame = egui::Frame::menu(&context.global_style()).inner_margin(vec2(0.0, theme::GAP));
    let modal =
        egui::Modal::new(id).area(area).frame(frame).backdrop_color(egui::Color32::from_black_alpha(40));
    let shown = modal.show(context, |ui| {
        ui.set_width(PALETTE_WIDTH);
        let picker = Picker {
            preview_width: 130.0,
            hint: "Run a command, or go to a screen, style or element",
            ..Picker::default()
        };
        picker.list(ui, id, None, choices, |ui, rect, choice| {
            let detail = match choice {
                Choice::Command(command) => command.shortcut_text(ui),
                Choice::Add(_) => String::new(),
                Choice::Tree(tree) => tree.kind().to_string(),
                Choice::Style(_) => "style".into(),
                Choice::Element(_) => "element".into(),
            };
            ui.painter().text(
                rect.right_center(),
                Align2::RIGHT_CENTER,
                detail,
                theme::small(),
                Palette::of(ui).weak,
            );
        })
    });
    let stays = !shown.should_close() && shown.inner.is_none();
    match shown.inner {
        Some(Choice::Command(command)) => actions.push(command),
        Some(Choice::Add(piece)) => actions.push(catalog::add(document, &piece)),
        Some(Choice::Tree(tree)) => actions.push(Action::ShowTree(tree)),
        Some(Choice::Style(name)) => {
            actions.push(Action::ShowStyle(StyleState { style: name.into(), state: NORMAL.into() }))
        }
        Some(Choice::Element(id)) => actions.push(Action::Select(vec![id.into()])),
        None => {}
    }
    if !stays {
        Picker::forget(context, id);
        context.request_repaint();
    }
    stays
}

/// A small window that can be dragged about. Returns whether it stays open.
fn card(context: &Context, title: &str, shift: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let corner = context.content_rect().right_top() + vec2(-570.0 - shift, 110.0);
    let area = egui::Area::new(Id::unique("card").with(shift as u32).with(title.ends_with("history")))
        .default_pos(corner)
        .movable(true);
    let frame = egui::Frame::menu(&context.global_style())
        .inner_margin(egui::Margin { bottom: 8, ..egui::Margin::ZERO });
    let mut stays = true;
    area.show(context, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(260.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::heading(ui, title, |ui| {
                stays = !widgets::icon_button(ui, icon::CROSS, "Close", false).clicked()
            });
            contents(ui);
        });
    });
    (!stays).then(|| context.request_repaint());
    stays
}

fn scrolled(rows: usize) -> egui::ScrollArea {
    let height = theme::ROW * rows.clamp(1, 12) as f32;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false)
}

fn history(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    let (labels, done) = (
        [if document.history().is_cut() { "Oldest step that is kept" } else { "Opened" }]
            .into_iter()
            .chain(document.history().labels())
            .collect::<Vec<_>>(),
        document.history().position(),
    );
    scrolled(labels.len()).stick_to_bottom(true).show_rows(ui, theme::ROW, labels.len(), |ui, range| {
        for step in range {
            let row =
                ListRow { is_selected: step == done, is_faded: step > done, ..ListRow::new(labels[step]) };
            actions.extend(row.show(ui).clicked().then_some(Action::Travel(step)));
        }
    });
}

fn list_uses(ui: &mut Ui, uses: &[Use], actions: &mut Actions) {
    if uses.is_empty() {
        return widgets::note(ui, "Nothing in the project uses it.");
    }
    scrolled(uses.len()).show_rows(ui, theme::ROW, uses.len(), |ui, range| {
        for user in &uses[range] {
            match user {
                Use::Element { tree, id, name } => {
                    if (ListRow { detail: tree.name(), ..ListRow::new(name).icon(icon::BOX) })
                        .show(ui)
                        .clicked()
                    {
                        actions.extend([Action::ShowTree(tree.clone()), Action::Select(vec![id.clone()])]);
                    }
                }
                Use::Style(name) => {
                    if (ListRow { detail: "style", ..ListRow::new(name).icon(icon::STYLE) })
                        .show(ui)
                        .clicked()
                    {
                        actions.push(Action::ShowStyle(StyleState {
                            style: name.clone(),
                            state: NORMAL.into(),
                        }));
                    }
                }
                Use::File(place) if let Some((path, line)) = place.split_once(", line ") => {
                    let is_clicked = ListRow::new(place).icon(icon::SCRIPT).show(ui).clicked();
                    actions
                        .extend(is_clicked.then(|| Action::ShowScript(path.to_owned(), line.parse().ok())));
                }
                Use::File(path) => _ = widgets::figure(ui, None, path, "file"),
            }
        }
    });
}
