//! The churn simulator: its settings, and the worker that plays the chat.

mod chat;

use std::{
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use egui::Ui;
use indicatif::HumanCount;
use quoin_edit::Document;
use quoin_ui::internal::live_pool;

use self::chat::{Chat, Settings};
use super::{
    history::{History, Sample, Totals},
    sources::{Snapshot, upkeep},
};
use crate::{
    theme,
    widgets::{self, Number},
};

/// Points on the chart for a whole run.
const SAMPLES: f64 = 180.0;
const SHOWN_EVERY: Duration = Duration::from_millis(250);

enum News {
    Sample(Sample, quoin_ui::Stats),
    Pages(Arc<Snapshot>),
    Ended(Result<Box<quoin_ui::Ui>, String>),
}

#[derive(Default)]
pub struct Simulation {
    settings: Settings,
    /// Dropping it stops the worker.
    running: Option<mpsc::Receiver<News>>,

    pub history: History,
    stats: quoin_ui::Stats,
    snapshot: Option<Arc<Snapshot>>,
    ended: Option<Result<Box<quoin_ui::Ui>, String>>,
}

/// Returns `None` as soon as nobody is listening.
fn play(mut chat: Chat, length: f64, tell: impl Fn(News) -> Option<()>) -> Option<()> {
    let (mut due, mut shown) = (0.0, Instant::now());
    while !chat.is_over() {
        let is_defragmented = chat.send();
        if chat.seconds() >= due || is_defragmented || chat.is_over() {
            due = chat.seconds() + length / SAMPLES;
            let sample = Sample {
                seconds: chat.seconds(),
                totals: Totals::measuring(live_pool(&chat.engine))(),
                is_defragmented,
            };
            tell(News::Sample(sample, chat.engine.stats()))?;
        }
        if shown.elapsed() > SHOWN_EVERY || chat.is_over() {
            tell(News::Pages(Snapshot::of(&chat.engine)))?;
            shown = Instant::now();
        }
    }
    tell(News::Ended(Ok(Box::new(chat.engine))))
}

impl Simulation {
    fn start(&mut self, context: &egui::Context, document: &Document) {
        let (mut settings, project, context) =
            (self.settings.clone(), document.project().clone(), context.clone());
        settings.group.take_if(|group| !project.manifest.fonts.contains_key(group));
        let ((sender, receiver), length) = (mpsc::sync_channel(16), 60.0 * f64::from(settings.minutes));
        *self = Self {
            settings: settings.clone(),
            running: Some(receiver),
            history: History::lasting(length),
            ..Self::default()
        };
        std::thread::spawn(move || {
            let tell = |news| {
                context.request_repaint();
                sender.send(news).ok().inspect(|()| context.request_repaint())
            };
            match Chat::new(&project, settings) {
                Ok(chat) => play(chat, length, tell),
                Err(reason) => tell(News::Ended(Err(reason))),
            }
        });
    }

    pub fn snapshot(&mut self) -> Option<Arc<Snapshot>> {
        for news in self.running.iter().flat_map(mpsc::Receiver::try_iter) {
            match news {
                News::Sample(sample, stats) => {
                    self.history.push(sample);
                    self.stats = stats;
                }
                News::Pages(snapshot) => self.snapshot = Some(snapshot),
                News::Ended(outcome) => self.ended = Some(outcome),
            }
        }
        self.running.take_if(|_| self.ended.is_some());
        self.snapshot.clone()
    }

    pub fn explain(&mut self, ui: &mut Ui, document: &Document) {
        let help = match &self.ended {
            Some(Err(reason)) => reason.clone(),
            _ => "A chat in every script that your fonts have, at changing sizes, runs through a pool of its own.".into(),
        };
        widgets::empty_state(ui, "See what an hour of play does", &help, |ui| {
            if self.running.is_none() && widgets::primary_button(ui, "Run").clicked() {
                self.start(ui, document);
            }
        });
    }

    pub fn controls(&mut self, ui: &mut Ui, document: &Document) {
        widgets::rows(ui, "simulation", |ui| {
            widgets::heading(ui, "Simulation", |ui| match self.running {
                None if widgets::primary_button(ui, "Run").clicked() => self.start(ui, document),
                None => {}
                Some(_) => {
                    let done =
                        self.history.samples.last().map_or(0.0, |last| last.seconds / self.history.length);
                    let stop = ui.add_sized([72.0, theme::ROW], egui::Button::new("Stop"));
                    self.running.take_if(|_| stop.clicked());
                    widgets::aside(ui, &format!("{:.0}%", 100.0 * done));
                }
            });
            self.form(ui, document);
            if self.snapshot.is_some() {
                widgets::figure(ui, None, "Glyphs made", HumanCount(self.stats.glyphs_rasterised));
                widgets::figure(ui, None, "Entries evicted", HumanCount(self.stats.entries_evicted));
            }
            if let (Some(Ok(engine)), Some(snapshot)) = (&mut self.ended, &mut self.snapshot) {
                upkeep(ui, engine, snapshot, &mut self.history);
            }
            true
        });
    }

    fn form(&mut self, ui: &mut Ui, document: &Document) {
        let Settings { group, minutes, messages_a_minute, sizes, page_size, budget_mib, defragment_every } =
            &mut self.settings;
        let number = |cell: &mut Ui, number: Number<'_>, value: &mut f32| {
            *value = number.show(cell, Some(*value)).unwrap_or(*value)
        };
        let groups: Vec<_> =
            document.project().manifest.fonts.keys().map(|name| (name.clone(), name.as_str())).collect();
        let current = groups
            .iter()
            .map(|(name, _)| name)
            .find(|name| group.as_ref() == Some(name))
            .or(groups.first().map(|(name, _)| name));
        let [mut cell] = widgets::row(ui, "Fonts");
        *group = widgets::dropdown(&mut cell, current, &groups).or(group.take());
        let [mut length, mut rate] = widgets::row(ui, "Chat");
        number(&mut length, Number::new("").range(1.0..=600.0).unit(" min"), minutes);
        number(&mut rate, Number::new("").range(1.0..=600.0).unit(" lines/min"), messages_a_minute);
        let [mut least, mut most] = widgets::row(ui, "Sizes");
        number(&mut least, Number::new("").range(6.0..=sizes[1]).unit(" px"), &mut sizes[0]);
        number(&mut most, Number::new("").range(sizes[0]..=128.0).unit(" px"), &mut sizes[1]);
        let [mut page, mut budget] = widgets::row(ui, "Pool");
        *page_size = widgets::dropdown(
            &mut page,
            Some(page_size),
            &[(256, "256²"), (512, "512²"), (1024, "1024²"), (2048, "2048²")],
        )
        .unwrap_or(*page_size);
        number(&mut budget, Number::new("").range(0.0..=256.0).unit(" MiB"), budget_mib);
        let [mut cell] = widgets::row(ui, "Repack");
        let choices = [
            (None, "Never"),
            (Some(1.0), "Every minute"),
            (Some(5.0), "Every 5 minutes"),
            (Some(15.0), "Every 15 minutes"),
        ];
        *defragment_every =
            widgets::dropdown(&mut cell, Some(defragment_every), &choices).unwrap_or(*defragment_every);
    }
}
