//! Feeds a frame's input to egui in the order in which it happened.
//!
//! egui takes all of a frame's events as one moment. On a slow frame, a path typed right after
//! Ctrl+O would arrive before the dialog has opened, and a quick drag would be a click. So each
//! press ends a pass, and the editor settles before it sees what came next.

use egui::{Context, Event, FullOutput, RawInput, Ui};

/// Enough for a command to run, its dialog to be measured, and the dialog's field to take the focus.
const SETTLING_PASSES: usize = 3;

pub fn run(context: &Context, mut input: RawInput, mut show: impl FnMut(&mut Ui)) -> FullOutput {
    let events = std::mem::take(&mut input.events);
    let mut output = FullOutput::default();
    let mut pass = |events: &[Event]| {
        output.append(context.run_ui(RawInput { events: events.to_vec(), ..input.take() }, &mut show));
    };
    if events.is_empty() {
        pass(&[]);
    }
    for batch in batches(&events) {
        pass(batch);
        if batch.iter().any(is_press) {
            (0..SETTLING_PASSES).for_each(|_| pass(&[]));
        }
    }
    output
}

fn is_press(event: &Event) -> bool {
    matches!(event, Event::PointerButton { .. } | Event::Key { pressed: true, .. })
}

/// A button has a batch of its own. A key ends one, with the text that it typed.
fn batches(events: &[Event]) -> impl Iterator<Item = &[Event]> {
    events.chunk_by(|earlier, later| match (earlier, later) {
        (Event::Key { .. }, Event::Text(_)) => true,
        (_, Event::PointerButton { .. }) | (Event::Text(_), _) => false,
        (earlier, _) => !is_press(earlier),
    })
}
