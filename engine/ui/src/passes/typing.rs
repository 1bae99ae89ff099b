//! Text that appears letter by letter.

use quoin_text::graphemes;

use super::animate::Steps;
use crate::{
    content::Content,
    handle::{ElementId, NodeId},
    messages::CueKind,
    tree::{Tree, Typing},
};

/// Starts a node's text anew if it has changed. One that has only grown goes on from where it was.
pub(super) fn follow(tree: &mut Tree, content: &Content, node: NodeId) {
    let own = &tree[node];
    let old = own.extras().and_then(|extras| extras.typing.as_ref());
    let Some((speed, text)) = own.element.motion.typing_speed.zip(own.text()).filter(|_| !content.is_still)
    else {
        if old.is_some() {
            tree[node].extras_mut().typing = None;
            tree.request_paint(node);
        }
        return;
    };
    let shown = old.filter(|old| text.starts_with(&old.text)).map_or(0, |old| old.shown);
    let cues = own.state.iter().flat_map(|state| &state.text).flat_map(|text| &text.cues);
    let mut pauses = cues.filter(|cue| cue.kind == CueKind::Pause).peekable();
    let mut time = 0.0;
    let timed = |end: usize| {
        while let Some(pause) = pauses.next_if(|pause| pause.bytes.start < end) {
            time += pause.amount;
        }
        time += speed.recip();
        (time, end)
    };
    let letters: Vec<_> = graphemes(text).skip(1).map(timed).collect();
    let elapsed = match old {
        Some(old) if old.text == text && old.letters == letters => return,
        _ => letters.iter().take_while(|(_, end)| *end <= shown).last().map_or(0.0, |(time, _)| *time),
    };
    let typing = Typing { text: text.to_owned(), letters, elapsed, shown };
    tree[node].extras_mut().typing = Some(typing);
    resume(tree, node);
}

/// Has a node's text, if that appears letter by letter, do so from its start.
pub(crate) fn restart(tree: &mut Tree, node: NodeId) {
    if let Some(typing) = typing_of(tree, node) {
        (typing.elapsed, typing.shown) = (0.0, 0);
        resume(tree, node);
    }
}

fn resume(tree: &mut Tree, node: NodeId) {
    let element = tree.handle(node);
    if typing_of(tree, node).is_some_and(|typing| !typing.is_done())
        && !tree.listeners.typing.contains(&element)
    {
        tree.listeners.typing.push(element);
    }
    tree.request_paint(node);
}

fn typing_of(tree: &mut Tree, node: NodeId) -> Option<&mut Typing> {
    tree[node].state.as_mut()?.extras.as_mut()?.typing.as_mut()
}

/// Shows all of a node's text.
pub(crate) fn finish(tree: &mut Tree, node: NodeId) {
    let Some(typing) = typing_of(tree, node) else { return };
    typing.shown = typing.text.len();
    tree.request_paint(node);
    let element = tree.handle(node);
    tree.listeners.typing.retain(|other| *other != element);
}

/// Shows the letters that are due, and returns the elements whose last letter that was.
pub(crate) fn run(tree: &mut Tree, steps: Steps) -> Vec<ElementId> {
    let mut finished = Vec::new();
    let mut all = std::mem::take(&mut tree.listeners.typing);
    all.retain(|element| {
        // One that is hidden starts again when it is shown.
        let Some(node) = tree.resolve(*element).filter(|node| tree[*node].shown) else { return false };
        let seconds = steps.on(tree.clock_of(node));
        let Some(typing) = typing_of(tree, node) else { return false };
        typing.elapsed += seconds;
        // A clock that adds up steps lands a hair before the letter that they come to.
        let due = typing.letters.partition_point(|(time, _)| *time <= typing.elapsed + 1e-4);
        let shown = due.checked_sub(1).map_or(0, |last| typing.letters[last].1);
        let is_change = std::mem::replace(&mut typing.shown, shown) != shown;
        let is_done = typing.is_done();
        if is_change {
            tree.request_paint(node);
        }
        finished.extend(is_done.then_some(*element));
        !is_done
    });
    tree.listeners.typing = all;
    finished
}
