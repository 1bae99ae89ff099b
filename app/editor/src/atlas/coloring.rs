//! Colours for entries, by one of their properties, and the key to those colours.

use std::collections::BTreeMap;

use egui::{Color32, Ui};
use quoin_common::atlas_pages::{Entry, Page, Subject};
use quoin_wgpu::internal::batch_hue;

use super::{Place, canvas::USED, figures, sources::Snapshot};
use crate::{form::section, widgets};

/// From new or small to old or large.
const RAMP: [Color32; 6] = [
    Color32::from_rgb(253, 231, 90),
    Color32::from_rgb(140, 215, 80),
    Color32::from_rgb(50, 190, 150),
    Color32::from_rgb(60, 150, 220),
    Color32::from_rgb(120, 100, 230),
    Color32::from_rgb(200, 80, 190),
];
/// Classes past this many share the last colour.
const MOST_CLASSES: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
enum By {
    #[default]
    Nothing,
    Font,
    Size,
    Kind,
    Age,
    LastUse,
}

const CHOICES: [(By, &str); 6] = [
    (By::Nothing, "One colour"),
    (By::Font, "By font"),
    (By::Size, "By size"),
    (By::Kind, "By type"),
    (By::Age, "By age"),
    (By::LastUse, "By last use"),
];

/// For each entry of each page.
type Colors = Vec<Vec<Color32>>;

struct Class {
    name: String,
    color: Color32,
    entries: usize,
    texels: u64,
}

#[derive(Default)]
pub struct Coloring {
    by: By,
    /// The classes, and the colours of the pages now and of those from before.
    made: Option<(Vec<Class>, [Colors; 2])>,
}

/// Which of the steps between `limits` a value is in, and a name for that.
fn step_of(value: f32, limits: [f32; 5], unit: &str) -> (Option<usize>, String) {
    let step = limits.partition_point(|limit| value > *limit);
    let name = match step {
        0 => format!("Up to {} {unit}", limits[0]),
        5 => format!("Over {} {unit}", limits[4]),
        _ => format!("{} to {} {unit}", limits[step - 1], limits[step]),
    };
    (Some(step), name)
}

impl Coloring {
    pub fn forget_pages(&mut self) {
        self.made = None;
    }

    pub fn picker(&mut self, ui: &mut Ui) {
        if let Some(by) = widgets::dropdown(ui, Some(&self.by), &CHOICES) {
            (self.by, self.made) = (by, None);
            ui.request_repaint();
        }
    }

    pub fn color(&self, is_before: bool, (page, entry): Place) -> Color32 {
        self.made.as_ref().map_or(USED, |(_, colors)| colors[usize::from(is_before)][page][entry])
    }

    pub fn is_plain(&self) -> bool {
        self.by == By::Nothing
    }

    /// An entry's step of the ramp, if its classes have an order, and its class's name. `oldest` is the greatest age.
    fn classify(&self, entry: &Entry, oldest: u32) -> (Option<usize>, String) {
        let limits = [0.05, 0.15, 0.3, 0.5, 0.75].map(|share| (oldest.max(20) as f32 * share).round());
        match (self.by, &entry.subject, entry.ages) {
            (By::Font, Subject::Glyph(face, _), _) => (None, format!("{face:?}")),
            (By::Size, Subject::Glyph(_, glyph), _) => {
                step_of(glyph.recipe.size[1], [12.0, 16.0, 24.0, 36.0, 64.0], "px")
            }
            (By::Font | By::Size, ..) => (None, "Pictures".into()),
            (By::Age, _, Some([age, _])) => step_of(age as f32, limits, "changes old"),
            (By::LastUse, ..) if !entry.users.is_empty() => (None, "In use".into()),
            (By::LastUse, _, Some([_, idle])) => step_of(idle as f32, limits, "changes ago"),
            (By::LastUse, ..) => (None, "In other states or scales".into()),
            (By::Age, ..) => (None, "Baked together".into()),
            (By::Kind | By::Nothing, subject, _) => (None, subject.kind().into()),
        }
    }

    pub fn refresh(&mut self, Snapshot { pages, before, .. }: &Snapshot) {
        if self.made.is_some() || self.is_plain() {
            return;
        }
        let oldest = pages
            .iter()
            .flat_map(|page| &page.entries)
            .filter_map(|entry| entry.ages)
            .map(|[age, _]| age)
            .max()
            .unwrap_or(0);
        let keys: Vec<Vec<_>> = pages
            .iter()
            .map(|page| page.entries.iter().map(|entry| self.classify(entry, oldest)).collect())
            .collect();
        let mut sums = BTreeMap::<_, (usize, u64)>::new();
        for (key, entry) in keys.iter().flatten().zip(pages.iter().flat_map(|page| &page.entries)) {
            let sum = sums.entry(key).or_default();
            *sum = (sum.0 + 1, sum.1 + entry.area.texels());
        }
        let mut sums: Vec<_> = sums.into_iter().collect();
        sums.sort_by_key(|((step, _), (_, texels))| (*step, std::cmp::Reverse(*texels)));
        let is_ordered = matches!(self.by, By::Size | By::Age | By::LastUse);
        let color = |index: usize, step: Option<usize>| match step {
            Some(step) => RAMP[step],
            None if is_ordered || index >= MOST_CLASSES => {
                Color32::from_gray(if index == 0 { 235 } else { 140 })
            }
            None => {
                let [red, green, blue] = batch_hue(index);
                Color32::from_rgb(red, green, blue)
            }
        };
        let colors: BTreeMap<_, _> =
            sums.iter().enumerate().map(|(index, (key, _))| (*key, color(index, key.0))).collect();
        let classes = sums.iter().map(|(key, (entries, texels))| Class {
            name: key.1.clone(),
            color: colors[key],
            entries: *entries,
            texels: *texels,
        });
        let color = |entry: &Entry| colors.get(&self.classify(entry, oldest)).copied().unwrap_or(USED);
        let of_page = |page: &Page| page.entries.iter().map(color).collect();
        let all = [&pages[..], before.as_deref().unwrap_or_default()]
            .map(|pages| pages.iter().map(of_page).collect());
        self.made = Some((classes.collect(), all));
    }

    pub fn key(&self, ui: &mut Ui) {
        let Some((classes, _)) = self.made.as_ref().filter(|(classes, _)| !classes.is_empty()) else {
            return;
        };
        section(ui, CHOICES[self.by as usize].1, |ui| widgets::aside(ui, "entries  ·  share of texels"));
        let all: u64 = classes.iter().map(|class| class.texels).sum();
        for Class { name, color, entries, texels } in classes {
            widgets::figure(
                ui,
                Some(*color),
                name,
                format!("{entries}  ·  {}", figures::percent(*texels as f64 / all as f64)),
            );
        }
    }
}
