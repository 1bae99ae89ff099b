//! One frame of the editor, and the one place where actions are carried out.

use std::time::Instant;

use egui::ViewportCommand;
use quoin_ui::DrawList;
use quoin_wgpu::{Diagnostic, Uploads};

use super::{
    action::{Action, Actions},
    atlas::AtlasWorkspace,
    command::{Command, Workspace},
    design::DesignWorkspace,
    document::Document,
    files::{Files, Request},
    fonts::FontsWorkspace,
    history::Gesture,
    notice::Notice,
    preferences::Preferences,
    theme,
    top_bar::TopBar,
};

pub struct Editor {
    document: Document,
    preferences: Preferences,
    workspace: Workspace,
    design: DesignWorkspace,
    fonts: FontsWorkspace,
    atlas: AtlasWorkspace,
    files: Files,
    notice: Option<Notice>,
    actions: Actions,
    /// Counts presses of the pointer, to tell one drag from the next.
    presses: u64,
    title: String,
}

impl Editor {
    pub fn new(context: &egui::Context, document: Document, preferences: Preferences) -> Self {
        theme::install(context);
        let mut editor = Self {
            document,
            preferences,
            workspace: Workspace::default(),
            design: DesignWorkspace::default(),
            fonts: FontsWorkspace::default(),
            atlas: AtlasWorkspace::default(),
            files: Files::default(),
            notice: None,
            actions: Actions::default(),
            presses: 0,
            title: String::new(),
        };
        editor.remember(context);
        editor
    }

    /// Carries out a command in the next frame.
    pub fn queue(&mut self, command: Command) {
        self.actions.push(command);
    }

    /// `stage` is the texture that [`Self::draw_stage`] fills.
    pub fn show(&mut self, ui: &mut egui::Ui, stage: egui::TextureId) {
        let context = ui.ctx().clone();
        self.presses += u64::from(context.input(|input| input.pointer.any_pressed()));
        self.document.end_gesture_unless(self.gesture(&context));
        let shortcut = self.shortcut(&context);
        self.take_dropped_files(&context);
        if context.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.actions.push(Request::Reload);
        }

        let (document, actions) = (&self.document, &mut self.actions);
        TopBar { document, workspace: self.workspace, recent: &self.preferences.recent, files: &self.files }
            .show(ui, actions);
        match self.workspace {
            Workspace::Design => self.design.show_panels(ui, document, actions),
            Workspace::Fonts => self.fonts.show(ui, document, stage, actions),
            Workspace::Atlas => self.atlas.show(ui, &mut self.document, actions),
        }
        // After the panels, so that a field which was being typed in has committed.
        shortcut.into_iter().for_each(|command| actions.push(command));
        self.carry_out(&context);
        if self.workspace == Workspace::Design {
            // Input, edits and painting in that order, so that a drag is never a frame behind.
            self.design.viewport.interact(ui, &mut self.document, &mut self.actions);
            self.carry_out(&context);
            self.design.viewport.paint(
                ui,
                &mut self.document,
                stage,
                self.design.inspector.shows_rebuilt(),
                &mut self.actions,
            );
        }
        self.files.show(&context, &self.preferences.recent, &mut self.actions);
        self.carry_out(&context);

        self.atlas.watch(&context, &self.document);
        self.notice.take_if(|notice| !notice.show(&context));
        self.update_title(&context);
    }

    /// Has `draw` put the workspace's text or screen on the stage. It returns what it uploaded, if it drew.
    pub fn draw_stage(
        &mut self,
        context: &egui::Context,
        draw: impl FnOnce(DrawList<'_>, Option<Diagnostic>) -> Option<Uploads>,
    ) {
        if self.workspace == Workspace::Design {
            let start = Instant::now();
            let uploads = draw(self.document.engine.draw_list(), self.design.inspector.diagnostic());
            let time = self.document.take_engine_time() + start.elapsed();
            if self.design.note_frame(&self.document, uploads.unwrap_or_default(), time) {
                context.request_repaint();
            }
        } else if self.workspace == Workspace::Fonts {
            self.fonts.draw_list().map(|list| draw(list, None));
        }
    }

    /// Edits of one press of the pointer, or of one stay in a field, make one step of undo.
    fn gesture(&self, context: &egui::Context) -> Option<Gesture> {
        let is_pressing = context.input(|input| input.pointer.any_down() || input.pointer.any_released());
        let press = is_pressing.then(|| Gesture::unique("press").with(self.presses));
        press.or_else(|| context.memory(|memory| memory.focused()))
    }

    fn shortcut(&self, context: &egui::Context) -> Option<Command> {
        if self.files.has_dialog() || context.input(|input| input.pointer.primary_down()) {
            return None;
        }
        let focused = context.memory(|memory| memory.focused());
        // egui has already taken the focus away if this frame's key is Escape.
        let was_typing = context.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or_default(egui::Id::unique("typing")), focused.is_some())
        });
        let command =
            Command::pressed(context, focused.is_some() || was_typing || egui::Popup::is_any_open(context))?;
        focused.into_iter().for_each(|id| context.memory_mut(|memory| memory.surrender_focus(id)));
        egui::Popup::close_all(context);
        command.is_available(&self.document, self.workspace).then_some(command)
    }

    fn take_dropped_files(&mut self, context: &egui::Context) {
        let paths: Vec<_> = context
            .input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        if !paths.is_empty() {
            self.actions.push(Request::Dropped { paths, group: self.fonts.group(&self.document) });
        }
    }

    fn carry_out(&mut self, context: &egui::Context) {
        loop {
            let actions = self.actions.take();
            if actions.is_empty() {
                return;
            }
            // Panels that were drawn before the change are drawn again.
            context.request_repaint();
            actions.into_iter().for_each(|action| self.act(context, action));
        }
    }

    fn act(&mut self, context: &egui::Context, action: Action) {
        match action {
            Action::Edit(edit) => {
                if let Err(reason) = self.document.apply(edit, self.gesture(context)) {
                    self.notice = Some(Notice::failure(reason));
                }
            }
            Action::AbandonGesture => self.document.abandon_gesture(),
            Action::Select(ids) => self.document.select(ids),
            Action::ShowScreen(name) => self.document.show_screen(name),
            Action::ShowLocale(locale) => {
                self.notice = self.document.engine.set_locale(&locale).err().map(Notice::failure);
            }
            Action::Command(command) => self.run(context, command),
            Action::Files(request) => {
                let before = self.document.folder().map(ToOwned::to_owned);
                if let Some(opened) =
                    self.files.handle(context, request, &mut self.document, &mut self.actions)
                {
                    self.document = opened;
                    (self.design, self.fonts, self.atlas, self.workspace) = Default::default();
                }
                if before.as_deref() != self.document.folder() {
                    self.remember(context);
                }
            }
            Action::Notify(notice) => self.notice = Some(notice),
        }
    }

    fn run(&mut self, context: &egui::Context, command: Command) {
        match command {
            Command::New => self.actions.push(Request::New),
            Command::Open => self.actions.push(Request::Open),
            Command::Save => self.actions.push(Request::Save),
            Command::SaveAs => self.actions.push(Request::SaveAs),
            Command::Reload => self.actions.push(Request::Reload),
            Command::Export => self.actions.push(Request::Export),
            Command::Quit => self.actions.push(Request::Quit),
            Command::ImportFonts => self.actions.push(Request::AskForFonts(self.fonts.group(&self.document))),
            Command::ImportImages => {
                let empty = self
                    .document
                    .selected()
                    .filter(|element| element.kind() == "image" && element.image.is_none());
                self.actions.push(Request::AskForImages(
                    empty.map(|element| element.id.clone()).into_iter().collect(),
                ));
            }
            Command::Undo => self.document.undo(),
            Command::Redo => self.document.redo(),
            Command::Show(workspace) => self.workspace = workspace,
            Command::SwitchTheme => {
                self.preferences.light_theme ^= true;
                self.remember(context);
            }
            zoom if self.workspace == Workspace::Atlas => self.atlas.camera().run(zoom),

            command => self.design.run(command, &self.document, &mut self.actions),
        }
    }

    /// Applies and stores the preferences, with the open project first among the recent ones.
    fn remember(&mut self, context: &egui::Context) {
        context.set_theme(if self.preferences.light_theme { egui::Theme::Light } else { egui::Theme::Dark });
        self.document.folder().into_iter().for_each(|folder| self.preferences.note_project(folder));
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
