//! One frame of the editor: shortcuts, panels and dialogs, and then what it remembers.

mod acting;

use std::{path::PathBuf, sync::Arc};

use egui::ViewportCommand;
use quoin_common::watch::{QUIET, Watch};
use quoin_edit::{Document, GestureId};
use quoin_formats::FileError;

use super::{
    action::{Action, Actions, Incoming, Request},
    atlas::AtlasWorkspace,
    command::{Command, Workspace},
    design::{DesignWorkspace, catalog},
    files::Files,
    fonts::FontsWorkspace,
    images::SettingsDialog,
    memo::Memo,
    notice::Notice,
    overlays::Overlays,
    preferences::Preferences,
    project_colors,
    slices::Slices,
    stage::{Draw, Slot},
    strings::StringsWorkspace,
    styles::StylesWorkspace,
    theme,
    top_bar::TopBar,
    welcome::Welcome,
    widgets::{self, Swatch},
};

/// Seconds from a change of the preferences to their being stored.
const STORE_DELAY: f64 = 1.0;

/// All that belongs to one open project.
#[derive(Default)]
struct Workspaces {
    current: Workspace,
    design: DesignWorkspace,
    styles: StylesWorkspace,
    strings: StringsWorkspace,
    fonts: FontsWorkspace,
    atlas: AtlasWorkspace,
    overlays: Overlays,
    slices: Option<Slices>,
    image: Option<SettingsDialog>,
    welcome: Option<Welcome>,
    /// By the last revision at which no popup was open.
    colors: Memo<u64, Arc<[Swatch]>>,
    settled: u64,
}

pub struct Editor {
    pub document: Document,
    pub preferences: Preferences,
    /// The preferences as their file has them, and when that is to catch up.
    stored: (Preferences, Option<f64>),
    open: Workspaces,
    files: Files,
    /// The folder that is watched. Where the system cannot do that, the window's focus still reloads.
    watch: Option<(PathBuf, Option<Watch>)>,
    notice: Option<Notice>,
    actions: Actions,
    /// Counts presses of the pointer, to tell one drag from the next.
    presses: u64,
    was_typing: bool,
    has_given_up_work: bool,
    /// What the next frame pastes, unless a field has the keys.
    pasted_from_figma: Option<String>,
    title: String,
}

impl Editor {
    /// Unless the project `was_named`, unsaved work on any other is offered too.
    pub fn new(
        context: &egui::Context,
        mut document: Document,
        preferences: Preferences,
        was_named: bool,
    ) -> Self {
        theme::install(context);
        theme::apply_theme(context, &preferences);
        widgets::set_dock_sizes(context, &preferences.panels);
        let (mut files, mut actions) = (Files::new(preferences.recovery.clone()), Actions::default());
        (files.sources, files.last_export) = preferences.resume(&mut document);
        actions.push(Request::FollowSources);
        files.offer_recovery(&document, !was_named);
        Self {
            document,
            stored: (preferences.clone(), None),
            preferences,
            open: Workspaces::default(),
            files,
            watch: None,
            notice: None,
            actions,
            presses: 0,
            was_typing: false,
            has_given_up_work: false,
            pasted_from_figma: None,
            title: String::new(),
        }
    }

    /// Carries out an action in the next frame.
    pub fn queue(&mut self, action: impl Into<Action>) {
        self.actions.push(action);
    }

    #[cfg(any(test, feature = "benchmark"))]
    pub fn space(&self) -> super::design::Space {
        self.open.design.viewport.space()
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        let context = ui.ctx().clone();
        self.presses += u64::from(context.input(|input| input.pointer.any_pressed()));
        self.document.end_gesture_unless(self.gesture(&context));
        let shortcut = self.shortcut(&context);
        self.listen(&context);
        self.offer_colors(&context);

        let lit: Vec<_> = Command::all().filter(|command| self.is_on(*command)).collect();
        let Self { document, actions, open, preferences, files, .. } = self;
        let workspace = open.current;
        TopBar { document, workspace, lit: &lit, recent: &preferences.recent, files }.show(ui, actions);
        match workspace {
            Workspace::Design => open.design.show_panels(ui, document, preferences.view, actions),
            Workspace::Styles => open.styles.show(ui, document, actions),
            Workspace::Strings => open.strings.show(ui, document, actions),
            Workspace::Fonts => open.fonts.show(ui, document, actions),
            Workspace::Atlas => open.atlas.show(ui, document, actions),
        }
        // After the panels, so that a field which was being typed in has committed.
        actions.extend(shortcut);
        self.carry_out(&context);
        if workspace == Workspace::Design {
            // Input, edits and painting in that order, so that a drag is never a frame behind.
            self.open.design.interact(ui, &mut self.document, self.preferences.view, &mut self.actions);
            self.carry_out(&context);
            self.open.design.paint(ui, &mut self.document, self.preferences.view, &mut self.actions);
        }
        self.open.overlays.show(&context, &self.document, self.open.current, &mut self.actions);
        self.open.slices.take_if(|slices| !slices.show(&context, &self.document, &mut self.actions));
        self.open.image.take_if(|dialog| !dialog.show(&context, &self.document, &mut self.actions));
        if !self.files.has_dialog() {
            self.open
                .welcome
                .take_if(|welcome| !welcome.show(&context, &self.preferences.recent, &mut self.actions));
        }
        self.files.show(&context, &self.document, &self.preferences.recent, &mut self.actions);
        self.carry_out(&context);

        self.open.atlas.watch(&context, &self.document);
        self.notice.take_if(|notice| !notice.show(&context));
        self.update_title(&context);
        self.remember(&context);
    }

    /// Has `draw` put each picture that the engine makes for this frame into its slot.
    pub fn draw_stages(&mut self, context: &egui::Context, draw: &mut Draw<'_>) {
        let open = &mut self.open;
        match open.current {
            Workspace::Design => {
                open.design.draw(context, &mut self.document, self.preferences.view.simple_triangles, draw)
            }
            Workspace::Styles => open.styles.stage.draw(Slot::Panels, draw),
            Workspace::Strings => open.strings.draw(draw),
            Workspace::Fonts => open.fonts.stage.draw(Slot::Panels, draw),
            Workspace::Atlas => {}
        }
        if let Some(welcome) = open.welcome.as_mut().filter(|_| !self.files.has_dialog()) {
            welcome.draw(draw);
        }
        self.files.draw(draw);
        let dialogs = open.slices.iter_mut().map(|slices| &mut slices.stage);
        dialogs
            .chain(open.image.iter_mut().map(|image| &mut image.stage))
            .for_each(|stage| stage.draw(Slot::Dialog, draw));
    }

    /// Scales the interface for a small screen, unless the designer has chosen a scale.
    pub fn fit_screen(&mut self, context: &egui::Context, zoom: f32) {
        self.preferences.scale_to_fit = Some(zoom);
        theme::apply_theme(context, &self.preferences);
    }

    /// Whether quitting has to ask first.
    #[cfg(target_os = "macos")]
    pub fn has_work_to_lose(&self) -> bool {
        self.document.has_unsaved_edits() || self.files.export_progress().is_some()
    }

    /// Writes the copy that is offered after a crash, and waits for that. Returns whether anything was unsaved.
    pub fn keep_unsaved_work(&mut self, context: &egui::Context) -> Result<bool, FileError> {
        if self.has_given_up_work || !self.document.has_unsaved_edits() {
            return Ok(false);
        }
        let root = self.preferences.recovery.as_deref();
        let root = root.ok_or_else(|| FileError::new("recovery", "this system has no folder for it"))?;
        self.files.autosave.write_now(context, root, &self.document).map(|()| true)
    }

    /// Says what the clipboard holds as HTML, along with a paste. Figma puts its layers there.
    pub fn offer_html(&mut self, html: String) {
        self.pasted_from_figma = quoin_import::is_from_figma(&html).then_some(html);
    }

    /// The window is closing, with the designer's consent.
    pub fn give_up_unsaved_work(&mut self) {
        self.has_given_up_work = true;
    }

    /// The program is ending, with or without that consent.
    pub fn end(&mut self, context: &egui::Context) {
        match self.keep_unsaved_work(context) {
            Ok(true) => {}
            Ok(false) => self.files.autosave.discard(),
            Err(error) => eprintln!("warning: your unsaved work could not be kept: {error}"),
        }
        if let Err(error) = self.preferences.store() {
            eprintln!("warning: your preferences were not stored: {error}");
        }
    }

    fn offer_colors(&mut self, context: &egui::Context) {
        let Self { open, document, preferences, .. } = self;
        // Swatches that changed places while a colour is being picked could not be hit.
        if !egui::Popup::is_any_open(context) {
            open.settled = document.revision();
        }
        let project = || open.colors.get(open.settled, || project_colors::of(document)).clone();
        widgets::swatches::offer(context, &mut preferences.recent_colors, project);
        widgets::eyedropper::show(context);
    }

    /// Edits of one press of the pointer, or of one stay in a field, make one step of undo.
    fn gesture(&self, context: &egui::Context) -> Option<GestureId> {
        let is_pressing = context.input(|input| input.pointer.any_down() || input.pointer.any_released());
        let press = is_pressing.then(|| egui::Id::unique("press").with(self.presses));
        let id = press.or_else(|| context.memory(|memory| memory.focused()))?;
        Some(GestureId(id.value()))
    }

    fn shortcut(&mut self, context: &egui::Context) -> Option<Command> {
        let focused = context.memory(|memory| memory.focused());
        // egui has already taken the focus away if this frame's key is Escape.
        let is_typing = std::mem::replace(&mut self.was_typing, focused.is_some())
            || focused.is_some()
            || egui::Popup::is_any_open(context);
        let from_figma = self.pasted_from_figma.take();
        let is_asking = self.files.has_dialog()
            || self.open.overlays.has_palette
            || self.open.slices.is_some()
            || self.open.image.is_some()
            || (self.open.current == Workspace::Fonts && self.open.fonts.has_dialog())
            || widgets::eyedropper::is_on(context);
        if is_asking || context.input(|input| input.pointer.primary_down()) {
            return None;
        }
        let is_typing = is_typing || self.open.welcome.is_some();
        let takes_paste = !is_typing && Command::Paste.is_available(&self.document, self.open.current);
        if let Some(html) = from_figma.filter(|_| takes_paste) {
            let (tree, slot) =
                (self.document.scope().tree, catalog::slot_by_selection(&self.document, false));
            self.actions
                .extend(slot.map(|slot| Request::Review(Incoming::Paste { html: html.into(), tree, slot })));
        } else if takes_paste {
            let paste = |event: &egui::Event| {
                if let egui::Event::Paste(text) = event { Some(text.clone()) } else { None }
            };
            let text = context.input(|input| input.events.iter().find_map(paste));
            if let Some(text) = text {
                self.open.design.paste(&self.document, &text, &mut self.actions);
            }
            let picture = |event: &egui::Event| {
                if let egui::Event::PasteImage(picture) = event { Some(picture.clone()) } else { None }
            };
            self.actions.extend(
                context.input(|input| input.events.iter().find_map(picture)).map(Request::PastePicture),
            );
        }
        if !is_typing && self.open.current == Workspace::Fonts {
            self.open.fonts.take_keys(context, &self.document);
        }
        let command = Command::pressed(context, is_typing)?;
        focused.into_iter().for_each(|id| context.memory_mut(|memory| memory.surrender_focus(id)));
        egui::Popup::close_all(context);
        self.open.welcome = None;
        let is_taken = self.open.current == Workspace::Design
            && self.open.design.takes(context, command, &self.document, &mut self.actions);
        (!is_taken && command.is_available(&self.document, self.open.current)).then_some(command)
    }

    /// Files that were dropped on the window, or that changed on disk.
    fn listen(&mut self, context: &egui::Context) {
        let paths: Vec<_> = context
            .input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        if !paths.is_empty() {
            self.actions.push(Request::Dropped { paths, group: self.open.fonts.group(&self.document) });
        }
        let is_busy = self.files.has_dialog() || context.input(|input| input.pointer.any_down());
        let is_back = context.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if !is_busy && (self.has_news(context) || is_back) {
            self.actions.extend([Request::Reload, Request::FollowSources]);
        }
    }

    fn has_news(&mut self, context: &egui::Context) -> bool {
        let (folder, wakes) = (self.document.folder(), context.clone());
        if self.watch.as_ref().map(|(watched, _)| &**watched) != folder {
            self.watch = folder.map(|folder| {
                (folder.into(), Watch::new(folder, move || wakes.request_repaint_after(QUIET)).ok())
            });
        }
        let Some((_, Some(watch))) = &mut self.watch else { return false };
        watch.follow_assets(self.document.project());
        watch.follow_folders(self.files.sources.folders());
        watch.is_settling().then(|| context.request_repaint_after(QUIET / 2));
        watch.has_news()
    }

    /// Stores the preferences soon after they change, so that a crash does not lose them.
    fn remember(&mut self, context: &egui::Context) {
        self.preferences.note(&self.document, &self.files.sources, self.files.last_export.as_deref());
        self.preferences.panels = widgets::dock_sizes(context);
        let ((stored, due), now) = (&mut self.stored, context.input(|input| input.time));
        if *stored == self.preferences {
            return;
        }
        let wait = *due.get_or_insert(now + STORE_DELAY) - now;
        if wait > 0.0 && stored.recent == self.preferences.recent {
            return context.request_repaint_after_secs(wait as f32);
        }
        self.stored = (self.preferences.clone(), None);
        if let Err(error) = self.preferences.store() {
            self.notice = Some(Notice::failure(format!("Your preferences were not stored: {error}")));
        }
    }

    fn update_title(&mut self, context: &egui::Context) {
        let mark = if self.document.has_unsaved_edits() { "*" } else { "" };
        let title =
            format!("{mark}{} - Quoin", self.document.project().manifest.name.replace(char::is_control, " "));
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
