//! A pool's figures over time.

use std::time::{Duration, Instant};

use quoin_atlas::{Area, Pool, Survey};
use quoin_common::atlas_pages::Page;
use quoin_ui::internal::live_pool;

use crate::job::Job;

const WATCHED_EVERY: Duration = Duration::from_millis(400);
/// Past this many samples, every other one goes.
const MOST_SAMPLES: usize = 2000;

/// Several pages' figures as one, in texels but for `bytes`.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub pages: usize,
    pub bytes: u64,
    pub entries: usize,
    pub used: u64,
    pub gutters: u64,
    pub waste: u64,
    /// With the waste.
    pub free: u64,
    /// The largest free rectangle of each page, added up.
    in_one_piece: u64,
}

impl Totals {
    pub fn of(pages: &[Page]) -> Self {
        Self::add_up(pages.iter().map(|page| &page.survey), pages.iter().map(Page::bytes).sum())
    }

    fn add_up<'a>(surveys: impl Iterator<Item = &'a Survey>, bytes: u64) -> Self {
        surveys.fold(Self { bytes, ..Self::default() }, |sum, page| Self {
            pages: sum.pages + 1,
            bytes,
            entries: sum.entries + page.entries,
            used: sum.used + page.used,
            gutters: sum.gutters + page.gutters,
            waste: sum.waste + page.waste,
            free: sum.free + page.free,
            in_one_piece: sum.in_one_piece + page.largest_free.texels(),
        })
    }

    /// Copies what is needed now, and returns the slow rest of the work.
    pub fn measuring(pool: &Pool) -> impl FnOnce() -> Self + use<> {
        let (mut pages, side, bytes) = (vec![Vec::new(); pool.pages().len()], pool.page_size(), pool.bytes());
        pool.entries().for_each(|(_, region)| pages[region.page as usize].push(Area::from(region)));
        move || {
            Self::add_up(
                pages.into_iter().map(|areas| Survey::new([side; 2], areas)).collect::<Vec<_>>().iter(),
                bytes,
            )
        }
    }

    pub fn texels(self) -> u64 {
        self.used + self.gutters + self.free
    }

    pub fn occupancy(self) -> f64 {
        self.used as f64 / self.texels().max(1) as f64
    }

    pub fn fragmentation(self) -> f64 {
        (self.free - self.in_one_piece) as f64 / self.free.max(1) as f64
    }
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub seconds: f64,
    pub totals: Totals,
    pub is_defragmented: bool,
}

#[derive(Default)]
pub struct History {
    pub samples: Vec<Sample>,
    /// The seconds that it is known to span.
    pub length: f64,
    /// When it began, if it runs on the real clock.
    began: Option<Instant>,
}

impl History {
    pub fn lasting(length: f64) -> Self {
        Self { length, ..Self::default() }
    }

    pub fn push(&mut self, sample: Sample) {
        if self.samples.len() == MOST_SAMPLES {
            self.samples = self
                .samples
                .chunks(2)
                .map(|pair| Sample {
                    is_defragmented: pair[0].is_defragmented || pair[1].is_defragmented,
                    ..pair[1]
                })
                .collect();
        }
        self.samples.push(sample);
    }

    fn now(&self) -> f64 {
        // A simulation's clock has stopped, so what is done after it goes a little further on.
        let simulated = || self.samples.last().map_or(0.0, |last| last.seconds * 1.02);
        self.began.map_or_else(simulated, |began| began.elapsed().as_secs_f64())
    }

    pub fn note_change(&mut self, pages: &[Page], is_defragmented: bool) {
        self.push(Sample { seconds: self.now(), totals: Totals::of(pages), is_defragmented });
    }
}

/// Samples a live pool when it has changed, on a worker.
#[derive(Default)]
pub struct Watcher {
    pub history: History,
    /// When it last did, and the pool's size and its count of glyphs then.
    last: Option<(Instant, [u64; 3])>,
    job: Option<Job<Sample>>,
}

impl Watcher {
    pub fn watch(&mut self, context: &egui::Context, engine: &quoin_ui::Ui) {
        if let Some(sample) = self.job.as_ref().and_then(Job::finished) {
            self.job = None;
            if let Ok(sample) = sample
                && self.history.samples.last().is_none_or(|last| last.seconds < sample.seconds)
            {
                self.history.push(sample);
            }
        }
        let state = [
            live_pool(engine).bytes(),
            live_pool(engine).entries().count() as u64,
            engine.stats().glyphs_rasterised,
        ];
        match self.last {
            Some((_, known)) if known == state => {}
            Some((at, _)) if at.elapsed() < WATCHED_EVERY || self.job.is_some() => {
                context.request_repaint_after(WATCHED_EVERY)
            }
            _ => {
                self.history.began.get_or_insert_with(Instant::now);
                let (seconds, measure) = (self.history.now(), Totals::measuring(live_pool(engine)));
                self.job = Some(Job::spawn(context, move || Sample {
                    seconds,
                    totals: measure(),
                    is_defragmented: false,
                }));
                self.last = Some((Instant::now(), state));
            }
        }
    }
}
