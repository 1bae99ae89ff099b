//! How far each element's flipbooks have come.

use std::sync::Arc;

use quoin_draw::internal::Decoded;
use quoin_formats::internal::{ALL_FRAMES, Shown, split_name};
use rustc_hash::FxHashMap;

use crate::handle::ElementId;

/// A clock that adds up steps lands a hair before the frame that they come to.
const SLACK: f64 = 1e-5;

struct Playhead {
    name: Box<str>,
    /// On the UI's clock, less all the time for which it was paused.
    started: f64,
    /// Seconds into the flipbook.
    paused_at: Option<f64>,
    has_ended: bool,
    is_drawn: bool,
    /// The sheet that its frames are cut from, so that they are not decoded anew as they come up.
    sheet: Option<Arc<Decoded>>,
}

#[derive(Default)]
pub(crate) struct Playheads {
    by_element: FxHashMap<ElementId, Vec<Playhead>>,
    /// When each element's next frame is due.
    due: FxHashMap<ElementId, f64>,
    /// The flipbooks that have come to their end, by name.
    pub ended: Vec<(ElementId, String)>,
}

impl Playheads {
    /// The frame that an element shows now. A flipbook starts when the element first draws it.
    pub(crate) fn frame(
        &mut self,
        element: ElementId,
        name: &str,
        shown: &Shown,
        is_playing: bool,
        now: f64,
    ) -> usize {
        let own = self.by_element.entry(element).or_default();
        let index = own.iter().position(|playhead| *playhead.name == *name).unwrap_or_else(|| {
            let name = name.into();
            own.push(Playhead {
                name,
                started: now,
                paused_at: None,
                has_ended: false,
                is_drawn: true,
                sheet: None,
            });
            own.len() - 1
        });
        let playhead = &mut own[index];
        playhead.is_drawn = true;
        if !is_playing {
            playhead.paused_at.get_or_insert(now - playhead.started);
        } else if let Some(elapsed) = playhead.paused_at.take() {
            // One that had run out starts again.
            playhead.started = if std::mem::take(&mut playhead.has_ended) { now } else { now - elapsed };
        }

        let length = shown.frames.last().map_or(0.0, |frame| f64::from(frame.end));
        let elapsed = playhead.paused_at.unwrap_or(now - playhead.started) + SLACK;
        let within = if shown.loops { elapsed % length } else { elapsed };
        let index = shown.frames.partition_point(|frame| f64::from(frame.end) <= within);
        match shown.frames.get(index) {
            Some(frame) if is_playing => {
                let next = now + f64::from(frame.end) - within;
                self.due.entry(element).and_modify(|due| *due = due.min(next)).or_insert(next);
            }
            None if !std::mem::replace(&mut playhead.has_ended, true) => {
                self.ended.push((element, split_name(name).1.unwrap_or(ALL_FRAMES).to_owned()));
            }
            _ => {}
        }
        index.min(shown.frames.len() - 1)
    }

    pub(crate) fn keep_sheet(&mut self, element: ElementId, name: &str, sheet: Arc<Decoded>) {
        let mut own = self.by_element.get_mut(&element).into_iter().flatten();
        if let Some(playhead) = own.find(|playhead| *playhead.name == *name) {
            playhead.sheet = Some(sheet);
        }
    }

    /// Forgets the flipbooks that an element's painting has not drawn.
    #[inline]
    pub(crate) fn end_painting(&mut self, element: ElementId) {
        if !self.by_element.is_empty()
            && let Some(own) = self.by_element.get_mut(&element)
        {
            own.retain_mut(|playhead| std::mem::take(&mut playhead.is_drawn));
            if own.is_empty() {
                self.forget(element);
            }
        }
    }

    /// Its flipbooks start from their first frames when it is next painted.
    pub(crate) fn forget(&mut self, element: ElementId) {
        self.by_element.remove(&element);
        self.due.remove(&element);
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.due.is_empty()
    }

    /// The elements that have another frame to show by now.
    pub(crate) fn take_due(&mut self, now: f64) -> impl Iterator<Item = ElementId> {
        self.due.extract_if(move |_, due| *due <= now).map(|(element, _)| element)
    }
}
