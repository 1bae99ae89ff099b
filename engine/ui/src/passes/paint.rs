//! Calls the painters of the nodes that need it, and puts what they draw in the scene.

use quoin_formats::internal::no_such;

use super::animate::Animations;
use crate::{
    content::Content,
    graphics::Graphics,
    handle::NodeId,
    paint::{Canvas, Context, Site, Subject},
    problem::{Cause, Pass, Problems},
    tree::Tree,
};

/// In bytes.
const SHORT_TEXT: usize = 48;

/// Paints the marked nodes that are shown. The others stay marked until they are.
pub(crate) fn run(
    tree: &mut Tree,
    graphics: &mut Graphics,
    content: &Content,
    problems: &mut Problems,
    animations: &Animations,
) {
    let mut pending = std::mem::take(&mut tree.pending.paint);
    for node in pending.drain(..) {
        if tree[node].needs_painting && tree[node].shown {
            paint(tree, graphics, content, problems, node, animations);
        }
    }
    tree.pending.paint = pending;
    // These gave up their drawings while they were out of view.
    for owner in graphics.scene.returning() {
        paint(tree, graphics, content, problems, NodeId(owner), animations);
    }
}

fn paint(
    tree: &mut Tree,
    graphics: &mut Graphics,
    content: &Content,
    problems: &mut Problems,
    id: NodeId,
    animations: &Animations,
) {
    let Graphics { scene, resources, drawing, view, .. } = graphics;
    let handle = tree.handle(id);
    let tick = tree.tick;
    let seconds = animations.time_for(tree, id);
    let node = &mut tree[id];
    let mut causes = Vec::new();
    let painter = content.painters.get(node.element.kind()).unwrap_or_else(|| {
        causes.push(Cause::UnknownKind(no_such(
            "kind of element",
            node.element.kind(),
            content.painters.kinds(),
        )));
        content.painters.plain()
    });

    let ids = node.scene_ids;
    let site = Site {
        item: ids.item,
        size: node.layout.local.size,
        magnification: node.magnification(),
        playing_in: (!content.is_still).then_some(handle),
        z: node.z,
        seconds,
        reduces_motion: content.reduces_motion,
    };
    let context =
        Context::new(Subject::of(node, false), view, &content.themed_project, resources, &mut causes);
    let mut canvas = Canvas::new(context, site, scene, drawing);
    painter.paint(&mut canvas);
    if ids.cut != 0 {
        canvas.set_mask(ids.cut);
    }
    let Canvas { links, caret, hit_masks, .. } = canvas;
    scene.set_drawing(ids.item, drawing, &mut resources.entries);
    if ids.picture != 0 {
        scene.touch(ids.picture);
    }

    if let Some(state) = &mut node.state {
        state.links = links;
        state.caret = caret;
        if !hit_masks.is_empty() || state.extras.is_some() {
            state.extras.get_or_insert_default().hit_masks = hit_masks;
        }
    }
    // A short one is in the shaper's cache for a while, and is soon shaped again after that.
    node.paragraph.take_if(|paragraph| paragraph.text().len() < SHORT_TEXT && paragraph.spans().len() == 1);
    node.needs_painting = false;
    node.painted_at = tick;
    node.reads_place = drawing.reads_place;
    node.reads_scale = drawing.reads_scale;
    let starts_reading_time = drawing.reads_time && !std::mem::replace(&mut node.reads_time, true);
    let has_other_text =
        std::mem::replace(&mut node.has_layered_text, drawing.has_layered_text) != drawing.has_layered_text;
    let may_regroup = has_other_text && (node.is_faded || ids.group != 0);
    if let Some(root) = node.virtual_root
        && drawing.reads_place
    {
        tree[root].moves_as_one = false;
    }
    if may_regroup {
        tree.request_placement(id);
    }
    if starts_reading_time {
        tree.listeners.clock.push(handle);
    }
    if let Some(records) = &mut resources.text_records {
        graphics.text_records.insert(handle, std::mem::take(records));
    }
    if let Some(tally) = &mut resources.tally {
        tally.painted.push((handle, std::mem::take(&mut tally.glyphs)));
    }
    resources.images.playheads.end_painting(handle);
    graphics.elements_painted += 1;
    problems.replace(handle, Pass::Paint, causes);
}
