//! One entry: what it holds, where, and who draws it.

use egui::{Color32, Rect, Sense, TextureId, Ui, Vec2, vec2};
use indicatif::HumanBytes;
use quoin_atlas::Area;
use quoin_common::atlas_pages::{Page, Subject, User};
use quoin_edit::{Document, TreeName};
use quoin_formats::internal::count;

use super::Place;
use crate::{
    action::{Action, Actions},
    command::{Command, Workspace},
    theme::{self, Palette},
    tool::icon_of,
    widgets::{self, ListRow, icon},
};

const MOST_REASONS: usize = 6;
const PREVIEW: f32 = 96.0;
const LISTED_USERS: f32 = 6.5;

/// Returns whether it stays open.
pub fn show(
    ui: &mut Ui,
    page: &Page,
    (number, index): Place,
    texture: Option<TextureId>,
    document: &Document,
    actions: &mut Actions,
) -> bool {
    let (entry, mut is_open) = (&page.entries[index], true);
    let Area { origin: [x, y], size: [width, height] } = entry.area;
    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::heading(ui, &entry.subject.name(), |ui| {
        is_open = !widgets::icon_button(ui, icon::CROSS, "Close", false).clicked()
    });
    widgets::inset(ui, |ui| {
        let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), PREVIEW), Sense::hover());
        ui.painter().rect_filled(frame, theme::RADIUS, Palette::of(ui).canvas);
        let [origin, size, whole] = [[x, y], [width, height], page.survey.size]
            .map(|pair| Vec2::from(pair.map(|texels| texels as f32)));
        let scale = ((frame.size() - Vec2::splat(theme::MARGIN)) / size).min_elem();
        let rect =
            Rect::from_center_size(frame.center(), size * if scale > 1.0 { scale.floor() } else { scale });
        let part = Rect::from_min_size((origin / whole).to_pos2(), size / whole);
        texture.into_iter().for_each(|texture| _ = ui.painter().image(texture, rect, part, Color32::WHITE));
    });
    ui.add_space(theme::TIGHT);
    match &entry.subject {
        Subject::Glyph(face, glyph) => {
            widgets::fact(ui, "Font", &format!("{face:?}"));
            let shift =
                ["", ", shifted ¼", ", shifted ½", ", shifted ¾"][usize::from(glyph.recipe.phase % 4)];
            widgets::fact(
                ui,
                "Type",
                &format!("{} px {}{shift}", entry.subject.size().unwrap_or(0.0), entry.subject.kind()),
            );
        }
        Subject::Picture(kind, _) => widgets::fact(ui, "Type", kind),
    }
    widgets::fact(ui, "Texels", &format!("{width} × {height} at {x}, {y} of page {number}"));
    if let Some(fidelity) = entry.fidelity {
        let texels = u64::from(width) * u64::from(height);
        widgets::fact(ui, "In BC7", &format!("{}, from {}", HumanBytes(texels), HumanBytes(4 * texels)));
        let loss = match fidelity {
            f64::INFINITY => "None".into(),
            45.0.. => format!("Too small to see ({fidelity:.0} dB)"),
            36.0.. => format!("Slight ({fidelity:.0} dB)"),
            _ => format!("May show ({fidelity:.0} dB)"),
        };
        widgets::fact(ui, "Loss", &loss);
    }
    if !entry.twins.is_empty() {
        let names: Vec<_> = entry.twins.iter().map(|file| file.trim_start_matches("images/")).collect();
        widgets::fact(ui, "Shared with", &names.join(", "));
    }
    if let Some([age, idle]) = entry.ages {
        widgets::fact(ui, "Created", &format!("{} ago", count(age as usize, "change")));
        widgets::fact(
            ui,
            "Last use",
            &if entry.users.is_empty() {
                format!("{} ago", count(idle as usize, "change"))
            } else {
                "Now".into()
            },
        );
    }
    (!page.locales.is_empty()).then(|| widgets::fact(ui, "Loaded in", &page.locales.join(", ")));
    (!entry.reasons.is_empty()).then(|| widgets::subheading(ui, "Reason"));
    for reason in entry.reasons.iter().take(MOST_REASONS) {
        let words = reason.to_string();
        let row = ListRow::new(&words)
            .show(ui)
            .on_hover_text(format!("{words}.\nIt has the look of {}.", reason.element));
        if let Some(screen) = reason.screen.clone().filter(|_| row.clicked()) {
            actions.extend([
                Action::ShowTree(TreeName::Screen(screen)),
                Action::ShowLocale(reason.locale.clone()),
                Action::Select(vec![reason.element.clone()]),
            ]);
        }
    }
    let title = match (entry.users.len(), entry.ages) {
        (0, Some(_)) => "No element draws it, so it may be evicted".into(),
        (0, None) => "No screen draws it at first".into(),
        (users, _) => format!("Used by {}", count(users, "element")),
    };
    widgets::subheading(ui, &title);
    let list = egui::ScrollArea::vertical()
        .id_salt("users")
        .auto_shrink([false, true])
        .max_height(LISTED_USERS * theme::ROW);
    list.show_rows(ui, theme::ROW, entry.users.len(), |ui, range| {
        entry.users[range].iter().for_each(|user| user_row(ui, user, document, actions))
    });
    ui.add_space(theme::GAP);

    is_open
}

fn user_row(ui: &mut Ui, user: &User, document: &Document, actions: &mut Actions) {
    // A simulation's elements are not the project's.
    let Some(element) =
        document.project().screens.get(&*user.screen).and_then(|root| root.find(&user.element))
    else {
        ListRow { is_faded: true, ..ListRow::new(&user.element).icon(icon::TEXT) }.show(ui);
        return;
    };
    let row = ListRow { detail: &user.screen, ..ListRow::new(element.name()).icon(icon_of(element)) };
    if row.show(ui).on_hover_text("Show it in Design").clicked() {
        actions.push(Action::ShowTree(TreeName::Screen(user.screen.to_string())));
        actions.push(Action::Select(vec![element.id.clone()]));
        actions.push(Command::Show(Workspace::Design));
    }
}
