//! Play: the open screen as it runs in a game. It has an engine and data of its own, so the document stays as it is.

mod log;
mod options;
mod recording;
mod testing;

use std::time::{Duration, Instant};

use egui::{Response, Ui};
use quoin_edit::{Document, Edit};
use quoin_formats::{Project, internal::STAND_INS};
use quoin_script::{Scripts, internal::use_stand_ins};
use quoin_ui::{
    Event, Input,
    internal::{Camera, set_camera, set_project},
};
use quoin_winit::{Gamepads, internal::poll_gamepads};

pub use self::testing::Testing;
use self::{log::Log, recording::Recording};
use crate::{
    action::{Action, Actions},
    feed::feed,
    speaker::Speaker,
    widgets,
};

/// How often a gamepad is looked for while none is plugged in.
const IDLE_SECONDS: f32 = 0.5;
const FIRST_STAND_INS: &str = "\
-- Answers for the game in Play, and is never exported. Each global function here answers game.call of its name.

function log_in(name)
  game.send(\"logged_in\", name ~= \"\")
end
";

/// What the editor showed when Play last looked.
#[derive(PartialEq)]
struct Shown {
    screen: Option<String>,
    data: Option<String>,
    locale: String,
    theme: Option<String>,
}

impl Shown {
    fn of(document: &Document) -> Self {
        let (own, engine) = (|name: Option<&str>| name.map(str::to_owned), &document.engine);
        Self {
            screen: own(engine.screen()),
            data: own(document.data_set()),
            locale: engine.locale().to_owned(),
            theme: own(engine.theme()),
        }
    }
}

pub struct Play {
    pub engine: quoin_ui::Ui,
    scripts: Scripts,
    gamepads: Gamepads,
    speaker: Speaker,
    /// Whether the mouse acts as a finger.
    is_finger: bool,
    log: Log,
    shown: Shown,
    project: Project,
    revision: u64,
    /// The state of the recording that the engine has been brought to.
    take: Option<u64>,
    last_frame: Option<Instant>,
    /// What the engine and the scripts took in that frame.
    pub update_time: Duration,
}

impl Play {
    pub fn new(document: &Document) -> Self {
        let (shown, log, mut scripts) = (Shown::of(document), Log::default(), Scripts::default());
        let mut engine =
            quoin_ui::Ui::from_project(quoin_edit::staged_project(document.project(), document.tree()));
        engine.reset_data(document.sample_data());
        shown.screen.iter().for_each(|screen| _ = engine.open(screen));
        log.listen_to(&mut scripts);
        use_stand_ins(&mut scripts);
        let mut play = Self {
            engine,
            scripts,
            gamepads: Gamepads::default(),
            speaker: Speaker::default(),
            is_finger: false,
            log,
            shown,
            project: document.project().clone(),
            revision: document.revision(),
            take: None,
            last_frame: None,
            update_time: Duration::ZERO,
        };
        play.show_locale_and_theme();
        play
    }

    fn show_locale_and_theme(&mut self) {
        // The editor's own engine has taken both.
        _ = self.engine.set_locale(&self.shown.locale);
        _ = self.engine.set_theme(self.shown.theme.as_deref());
    }

    /// Edits show as they are made. Another screen, other data or another script starts Play again.
    fn follow(&mut self, document: &Document) {
        let (shown, project) = (Shown::of(document), document.project());
        let has_new_files = self.revision != document.revision()
            && (self.project.assets != project.assets || self.project.data != project.data);
        if has_new_files || (&shown.screen, &shown.data) != (&self.shown.screen, &self.shown.data) {
            let before = std::mem::replace(self, Self::new(document));
            self.is_finger = before.is_finger;
            options::carry_over(&before.engine, &mut self.engine);
        } else if shown != self.shown {
            self.shown = shown;
            self.show_locale_and_theme();
        } else if std::mem::replace(&mut self.revision, document.revision()) != document.revision() {
            self.project = project.clone();
            set_project(&mut self.engine, &quoin_edit::staged_project(project, document.tree()));
        }
    }

    /// Goes on from where a recording's steps lead.
    fn replay(&mut self, recording: &mut Recording, document: &Document) {
        let player = recording.replay(document);
        (self.engine, self.scripts) = (player.ui, player.scripts);
        self.log = Log::default();
        self.log.listen_to(&mut self.scripts);
        self.take = Some(recording.take());
        self.last_frame = None;
    }

    pub fn run(
        &mut self,
        ui: &Ui,
        response: &Response,
        camera: Camera,
        document: &Document,
        testing: &mut Testing,
    ) {
        self.follow(document);
        let mut recording = testing.recording.as_mut();
        if let Some(recording) =
            recording.as_deref_mut().filter(|recording| self.take != Some(recording.take()))
        {
            self.replay(recording, document);
        }
        let last_frame = self.last_frame.replace(Instant::now());
        // Time in which nothing moved must not count against what this frame's input starts.
        self.engine.advance(last_frame.map_or(0.0, |last| last.elapsed().as_secs_f32()));
        set_camera(&mut self.engine, Some(camera));
        // The stage has the keyboard from the start, and again whenever it is clicked.
        if last_frame.is_none()
            || response.is_pointer_button_down_on()
            || ui.memory(|memory| memory.focused().is_none())
        {
            response.request_focus();
        }
        self.engine.set_safe_area(document.display().margins());
        let hand_over = &mut |engine: &mut quoin_ui::Ui, input: Input| {
            recording.as_deref_mut().is_none_or(|recording| recording.lets_through(engine, &input))
                && engine.input(input)
        };
        feed(ui, response, response.rect.min, self.is_finger, &mut self.engine, hand_over);
        poll_gamepads(&mut self.gamepads, &mut self.engine, hand_over);

        let start = Instant::now();
        let events = self.scripts.update(&mut self.engine, document.display().size);
        self.update_time = start.elapsed();
        for event in &events {
            match event {
                Event::Copy(text) => ui.copy_text(text.clone()),
                Event::Sound { name, .. } if let Some((path, bytes)) = self.engine.sound_file(name) => {
                    if let Err(error) = self.speaker.play(path, bytes) {
                        self.log.report_once(error.to_string());
                    }
                }
                _ => {}
            }
        }
        if let Some(recording) = recording {
            recording.note_frame(&self.engine, &events, &self.log.calls());
            recording.point(ui, response, &self.engine);
        }
        if self.log.take_in(&events, self.scripts.take_messages(), &self.engine) {
            ui.request_repaint();
        }
        let is_moving = self.engine.is_animating() || self.scripts.is_busy() || self.gamepads.is_connected();
        ui.request_repaint_after_secs(if is_moving { 0.0 } else { IDLE_SECONDS });
    }

    /// What has gone wrong in its scripts.
    pub fn script_failures(&self) -> &[quoin_formats::FileError] {
        &self.log.failures
    }

    pub fn show_panel(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        testing: &mut Testing,
        actions: &mut Actions,
    ) {
        let mut wants_stand_ins = false;
        widgets::dock(ui, widgets::Side::Bottom, "play", 240.0, 100.0..=480.0, |ui| {
            widgets::heading(ui, "Play", |ui| {
                options::show(ui, &mut self.is_finger, &mut self.engine);
                wants_stand_ins =
                    ui.button("Stand-ins").on_hover_text("Edit the Lua that answers for the game").clicked();
            });
            widgets::rule(ui);
            let width = (ui.available_width() * 0.45).clamp(240.0, 440.0);
            widgets::panel(ui, egui::Panel::right("play tests").exact_size(width).resizable(false), |ui| {
                testing.show(ui, document, actions);
            });
            if let Some((event, value)) = self.log.show(ui, &self.scripts, actions) {
                testing
                    .recording
                    .iter_mut()
                    .for_each(|recording| recording.note_sent(&self.engine, &event, &value));
                self.scripts.send(&event, value);
            }
        });
        if wants_stand_ins {
            if !self.project.assets.contains_key(STAND_INS) {
                actions.push(Edit::SetScript { path: STAND_INS.into(), code: FIRST_STAND_INS.into() });
            }
            actions.push(Action::ShowScript(STAND_INS.into(), None));
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{Key, Pos2, RawInput, Rect, Sense, vec2};
    use quoin_import::Template;

    use super::*;

    #[test]
    fn scripts_run_only_in_play_which_takes_keys_and_leaves_the_document_as_it_is() {
        let mut document = Document::new(Template::Showcase.project(), None);
        document.show_tree(quoin_edit::TreeName::Screen("login".into()));
        document.show_data(Some("wrecked".into()));
        let state = |engine: &quoin_ui::Ui| {
            ["login.state", "login.name"].map(|path| engine.data(path).cloned().unwrap())
        };
        assert_eq!(
            (document.update_engine(), state(&document.engine)),
            (vec![], ["Refused".into(), "".into()])
        );

        let (context, mut play) = (egui::Context::default(), Play::new(&document));
        let enter = egui::Event::Key {
            key: Key::Enter,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Default::default(),
        };
        let (stage, mut states) = (Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)), Vec::new());
        for events in [vec![], vec![egui::Event::Text("Tern".into())], vec![enter]] {
            context
                .run_ui(RawInput { events, ..RawInput::default() }, |ui| {
                    let response = ui.interact(stage, egui::Id::unique("stage"), Sense::CLICK);
                    let camera = Camera { target: [1280, 720], offset: [0.0; 2], zoom: 1.0 };
                    play.run(ui, &response, camera, &document, &mut Testing::default());
                })
                .drop_without_applying_deltas();
            states.push(state(&play.engine));
        }
        assert_eq!(states, [["Idle", ""], ["Idle", "Tern"], ["Refused", "Tern"]]);
        assert!(state(&document.engine) == ["Refused", ""] && !document.has_unsaved_edits());
    }
}
