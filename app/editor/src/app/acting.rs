//! The one place where actions and commands are carried out.

use egui::ViewportCommand;
use quoin_edit::Edit;
use quoin_formats::internal::count;

use super::{Editor, Workspaces};
use crate::{
    action::{Action, Request},
    command::{Command, Workspace},
    design::catalog::{self, Piece},
    images::SettingsDialog,
    notice::Notice,
    preferences::{Sidebar, Theme},
    slices::Slices,
    theme,
    welcome::Welcome,
};

impl Editor {
    pub(super) fn carry_out(&mut self, context: &egui::Context) {
        loop {
            let actions = self.actions.take();
            if actions.is_empty() {
                return;
            }
            // Panels that were drawn before the change are drawn again.
            context.request_repaint();
            for action in actions {
                self.act(context, action)
                    .unwrap_or_else(|reason| self.notice = Some(Notice::failure(reason)));
            }
        }
    }

    fn act(&mut self, context: &egui::Context, action: Action) -> anyhow::Result<()> {
        match action {
            Action::Edit(edit) => self.document.apply(edit, self.gesture(context))?,
            Action::AbandonGesture => self.document.abandon_gesture(),
            Action::Travel(position) => self.document.travel(position),
            Action::Select(ids) => self.document.select(ids),
            Action::ShowTree(tree) => {
                (self.open.current, self.open.welcome) = (Workspace::Design, None);
                self.open.design.close_overview();
                self.document.show_tree(tree);
            }
            Action::ShowLocale(locale) => self.document.show_locale(&locale)?,
            Action::ShowTheme(theme) => self.document.show_theme(theme.as_deref())?,
            Action::ShowData(set) => self.document.show_data(set),
            Action::ShowDisplay(display) => self.document.show_display(display),
            Action::ShowPlayhead(playhead) => {
                self.preferences.view.timeline |= playhead.is_some();
                self.document.show_playhead(playhead);
            }
            Action::ShowVariation(variation) => self.document.show_variation(variation),
            Action::ShowScript(path, line) => {
                self.open.current = Workspace::Design;
                self.open.design.script.open(path, line);
            }
            Action::DropImage(name) => {
                let is_designing = self.open.current == Workspace::Design;
                let added = is_designing
                    .then(|| self.open.design.drop_image(context, &self.document, name))
                    .flatten();
                self.actions.push(added.unwrap_or(Command::Side(Sidebar::Assets).into()));
            }
            Action::ShowStyle(focus) => {
                self.open.styles.focus = Some(focus);
                self.run(context, Command::Show(Workspace::Styles));
            }
            Action::ShowFontGroup(group) => self.open.fonts.open_group(&self.document, group),
            Action::StartFontFromSheet(sheet) => self.open.fonts.start_from_sheet(sheet),
            Action::ShowUses(kind, name) => self.open.overlays.sought = Some((kind, name)),
            Action::ShowInAtlas(words) => {
                self.open.atlas.search(words);
                self.run(context, Command::Show(Workspace::Atlas));
            }
            Action::EditSlices(slicing) => self.open.slices = Some(Slices::new(&self.document, slicing)?),
            Action::AddImage(name) => self.actions.push(catalog::add(&self.document, &Piece::Image(name))),
            Action::EditImage(name) => {
                self.open.image = Some(SettingsDialog::new(self.document.project(), &name)?)
            }
            Action::Aid(change) => change(self.document.aids_mut()),
            Action::Command(command) => self.run(context, command),
            Action::Files(request) => {
                if request.closes_the_project() || matches!(request, Request::Save | Request::SaveAs) {
                    self.open.design.store_recording(&mut self.document)?;
                }
                if let Some(opened) =
                    self.files.handle(context, request, &mut self.document, &mut self.actions)
                {
                    (self.document, self.open) = (opened, Workspaces::default());
                    (self.files.sources, self.files.last_export) =
                        self.preferences.resume(&mut self.document);
                    self.actions.push(Request::FollowSources);
                }
            }
            Action::Notify(notice) => self.notice = Some(notice),
        }
        Ok(())
    }

    pub(super) fn is_on(&self, command: Command) -> bool {
        let view = self.preferences.view;
        match command {
            Command::Show(workspace) => workspace == self.open.current,
            Command::Side(sidebar) => sidebar == view.sidebar,
            Command::UseTheme(theme) => theme == self.preferences.theme,
            Command::History => self.open.overlays.has_history,
            Command::Panels => view.panels,
            Command::Rulers => view.rulers,
            Command::PixelGrid => view.pixel_grid,
            Command::Snapping => view.snapping,
            Command::SafeArea => view.safe_area,
            Command::FocusArrows => view.focus_arrows,
            Command::SrgbBackdrop => view.srgb_backdrop,
            Command::SimpleTriangles => view.simple_triangles,
            Command::Timeline => view.timeline,
            other => self.open.design.is_on(other),
        }
    }

    fn run(&mut self, context: &egui::Context, command: Command) {
        let (view, scale) = (&mut self.preferences.view, context.zoom_factor());
        match command {
            Command::Welcome => self.open.welcome = Some(Welcome::new()),
            Command::ExportAs => self.actions.push(Request::ExportAs),
            Command::New => self.actions.push(Request::New),
            Command::Open => self.actions.push(Request::Open),
            Command::Save => self.actions.push(Request::Save),
            Command::SaveAs => self.actions.push(Request::SaveAs),
            Command::Reload => self.actions.push(Request::Reload),
            Command::Conflicts => self.actions.push(Request::ShowConflicts),
            Command::Changes => self.actions.push(Request::ShowChanges),
            Command::SetUpGit => self.actions.push(Request::SetUpGit),
            Command::Export => self.actions.push(Request::Export),
            Command::Quit => self.actions.push(Request::Quit),
            Command::ImportSounds => self.actions.push(Request::AskForSounds),
            Command::ImportStrings => self.actions.push(Request::AskForStrings),
            Command::Import(importer) => self.actions.push(Request::Import(importer)),
            Command::ImportTranslations => self.actions.push(Request::AskForTranslations),
            Command::ExportTranslations => self.actions.push(Request::ExportTranslations),
            Command::ExportStrings => self.actions.push(Request::ExportStrings),
            Command::Backdrop => self.actions.push(Request::AskForBackdrop),
            Command::ImportFonts => {
                self.actions.push(Request::AskForFonts(self.open.fonts.group(&self.document), None))
            }
            Command::ImportImages => {
                let empty = self
                    .document
                    .selected()
                    .filter(|element| element.kind() == "image" && element.image.is_none());
                self.actions.push(Request::AskForImages(
                    empty.map(|element| self.document.target(std::slice::from_ref(&element.id))),
                ));
            }
            Command::ExtractStrings => {
                let texts = count(quoin_edit::strings::untranslated(self.document.project()), "text");
                self.actions.extend([
                    Action::from(Notice::done(format!("Gave keys to {texts}"))),
                    Edit::ExtractStrings.into(),
                ]);
            }
            Command::AddScreen => {
                (self.open.current, view.sidebar) = (Workspace::Design, Sidebar::Layers);
                self.open.design.add_screen(&mut self.actions);
            }
            Command::Undo => self.document.undo(),
            Command::Redo => self.document.redo(),
            Command::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::History => self.open.overlays.has_history ^= true,
            Command::Palette => self.open.overlays.has_palette = true,
            Command::Show(workspace) => {
                (self.open.current, self.open.design.viewport.play) = (workspace, None)
            }
            Command::Side(sidebar) => {
                (self.open.current, view.sidebar, view.panels) = (Workspace::Design, sidebar, true)
            }
            Command::Panels => view.panels ^= true,
            Command::Rulers => view.rulers ^= true,
            Command::PixelGrid => view.pixel_grid ^= true,
            Command::Snapping => view.snapping ^= true,
            Command::SafeArea => view.safe_area ^= true,
            Command::FocusArrows => view.focus_arrows ^= true,
            Command::SrgbBackdrop => view.srgb_backdrop ^= true,
            Command::SimpleTriangles => view.simple_triangles ^= true,
            Command::Timeline => {
                view.timeline ^= true;
                self.document.show_playhead(None);
            }
            Command::UseTheme(theme) => self.apply_theme(context, theme, self.preferences.scale),
            Command::Larger => self.apply_theme(context, self.preferences.theme, Some(scale + 0.125)),
            Command::Smaller => self.apply_theme(context, self.preferences.theme, Some(scale - 0.125)),
            Command::Find if self.open.current == Workspace::Strings => self.open.strings.wants_search = true,
            zoom if self.open.current == Workspace::Atlas => self.open.atlas.camera().run(zoom),
            command => self.open.design.run(context, command, &self.document, view, &mut self.actions),
        }
    }

    fn apply_theme(&mut self, context: &egui::Context, theme: Theme, scale: Option<f32>) {
        (self.preferences.theme, self.preferences.scale) = (theme, scale);
        theme::apply_theme(context, &self.preferences);
    }
}
