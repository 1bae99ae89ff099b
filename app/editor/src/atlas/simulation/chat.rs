//! A game's chat, run through a real engine as fast as it goes.

use std::sync::Arc;

use quoin_formats::{Element, Flow, Length, Project, Text, make};
use quoin_text::internal::face_for;
use quoin_ui::{Ui, internal::font_groups};

/// Lines that are on screen at once.
const LINES: usize = 24;
const SCREEN: [u32; 2] = [1920, 4096];
/// Latin, Greek, Cyrillic, Hebrew, Arabic, Devanagari, Thai, kana with ideographs, and Hangul.
const SCRIPTS: [&[std::ops::RangeInclusive<char>]; 9] = [
    &['a'..='z', 'A'..='Z', 'À'..='ſ'],
    &['α'..='ω', 'Α'..='Ω'],
    &['а'..='я', 'А'..='Я'],
    &['א'..='ת'],
    &['ا'..='ي'],
    &['अ'..='ह'],
    &['ก'..='ฮ'],
    &['ぁ'..='ヺ', '一'..='鿿'],
    &['가'..='힣'],
];

#[derive(Clone, PartialEq)]
pub struct Settings {
    /// The first by name if absent.
    pub group: Option<String>,
    pub minutes: f32,
    pub messages_a_minute: f32,
    /// The smallest and the largest.
    pub sizes: [f32; 2],
    pub page_size: u32,
    pub budget_mib: f32,
    /// Minutes between one defragmenting and the next.
    pub defragment_every: Option<f32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            group: None,
            minutes: 60.0,
            messages_a_minute: 40.0,
            sizes: [14.0, 56.0],
            page_size: 1024,
            budget_mib: 3.0,
            defragment_every: None,
        }
    }
}

pub struct Chat {
    pub engine: Ui,
    settings: Settings,
    /// For each script that the fonts have, its letters, the most common first.
    alphabets: Vec<Vec<char>>,
    random: u64,
    sent: usize,
    /// The size that the player has chosen.
    size: f32,
}

impl Chat {
    /// Fails if the group has no letters.
    pub fn new(project: &Project, settings: Settings) -> Result<Self, String> {
        let line = |index: usize| {
            let mut line = make!(Element {
                kind: Some("text".into()),
                wrap: Some(false),
                ..Element::new(format!("line {}", index + 1))
            });
            (line.font.group, line.layout.width, line.layout.height) =
                (settings.group.clone(), Length::Pixels(1900.0), Length::Pixels(160.0));
            Arc::new(line)
        };
        let mut root = make!(Element { children: (0..LINES).map(line).collect(), ..Element::new("root") });
        root.layout.flow = Flow::Column;
        let mut project =
            make!(Project { screens: [("@chat".into(), Arc::new(root))].into(), ..project.clone() });
        let manifest = Arc::make_mut(&mut project.manifest);
        (manifest.reference_size, manifest.page_size) = (SCREEN, Some(settings.page_size));
        let mut engine = Ui::from_project(project);
        engine.set_pool_budget((f64::from(settings.budget_mib) * 1024.0 * 1024.0) as u64);
        engine.open("@chat").map_err(|error| error.to_string())?;

        let group = font_groups(&engine)
            .iter()
            .find(|(name, _)| settings.group.as_ref().is_none_or(|wanted| wanted == *name));
        let chain = group.and_then(|(_, group)| group.clone().chain(None, None, []).ok());
        let has = |letter: &char| {
            letter.is_alphabetic() && chain.as_ref().is_some_and(|chain| face_for(chain, *letter).is_some())
        };
        let alphabets =
            SCRIPTS.map(|ranges| ranges.iter().cloned().flatten().filter(has).collect::<Vec<_>>());
        let alphabets: Vec<_> = alphabets.into_iter().filter(|letters| letters.len() >= 10).collect();
        if alphabets.is_empty() {
            return Err("The font group has no letters to chat with. Add a font to it in Fonts.".into());
        }
        Ok(Self { engine, size: settings.sizes[0], settings, alphabets, random: 1, sent: 0 })
    }

    /// From 0 up to 1. The same settings always give the same chat.
    fn chance(&mut self) -> f32 {
        self.random =
            self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.random >> 40) as f32 / (1 << 24) as f32
    }

    pub fn seconds(&self) -> f64 {
        self.sent as f64 * 60.0 / f64::from(self.settings.messages_a_minute)
    }

    pub fn is_over(&self) -> bool {
        self.seconds() >= 60.0 * f64::from(self.settings.minutes)
    }

    /// Shows one more message in place of the oldest. Returns whether the pool was then defragmented.
    pub fn send(&mut self) -> bool {
        let [least, most] = self.settings.sizes;
        // The player resizes the chat every three minutes or so, and one message in six has a size of its own.
        if self.chance() * 3.0 * self.settings.messages_a_minute < 1.0 {
            self.size = (least + (most - least) * 0.5 * self.chance()).round();
        }
        let size = if self.chance() < 1.0 / 6.0 {
            (least + (most - least) * self.chance()).round()
        } else {
            self.size
        };
        let script = (self.chance() * self.alphabets.len() as f32) as usize;
        let mut text = String::new();
        for _ in 0..8 + (32.0 * self.chance()) as usize {
            // A letter's frequency falls with its rank, as in real text.
            let (is_space, chance, letters) = (self.chance() < 0.17, self.chance(), &self.alphabets[script]);
            text.push(if is_space {
                ' '
            } else {
                letters
                    [((letters.len() as f32 / 8.0 + 1.0).powf(chance) * 8.0 - 8.0) as usize % letters.len()]
            });
        }
        let line = self.engine.by_id(&format!("line {}", self.sent % LINES + 1));
        _ = line.map(|line| {
            self.engine
                .edit(line, |line| (line.text, line.font.size) = (Some(Text::Literal(text)), Some(size)))
        });
        self.engine.update(SCREEN);

        let before = self.seconds();
        self.sent += 1;
        let is_due = self
            .settings
            .defragment_every
            .map(|minutes| 60.0 * f64::from(minutes))
            .is_some_and(|every| (before / every).floor() < (self.seconds() / every).floor());
        if is_due {
            self.engine.defragment_pool();
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use quoin_import::Template;
    use quoin_ui::internal::live_pool;

    use super::*;
    use crate::atlas::history::Totals;

    #[test]
    fn a_chat_in_three_scripts_keeps_to_its_budget_and_defragmenting_cures_what_it_leaves() {
        let settings = Settings { minutes: 12.0, page_size: 512, budget_mib: 0.5, ..Settings::default() };
        let mut chat = Chat::new(&Template::Showcase.project(), settings).unwrap();
        while !chat.is_over() {
            chat.send();
        }
        assert_eq!(
            (chat.alphabets.len(), live_pool(&chat.engine).bytes(), chat.engine.problems()),
            (3, 1 << 19, vec![])
        );
        assert!(chat.engine.stats().entries_evicted > 500);
        let before = Totals::measuring(live_pool(&chat.engine))();
        chat.engine.defragment_pool();
        let after = Totals::measuring(live_pool(&chat.engine))();
        assert!(after.used == before.used && after.fragmentation() < before.fragmentation() - 0.2);
    }
}
