//! What a screen costs the GPU.

use quoin_atlas::{Layout, PageFormat};
use quoin_ui::{
    Ui,
    internal::{entry_footprint, is_in_view, live_pool, pool_entries_of},
};
use rustc_hash::FxHashSet;

use super::View;

/// A renderer's sheets grow in steps of this many pixels.
const SHEET_STEP: u32 = 256;

/// The texture arrays of a pool that holds just what is in view, with compressed images as a bundle has them.
fn page_bytes(ui: &Ui) -> u64 {
    let (pool, mut seen) = (live_pool(ui), FxHashSet::default());
    let in_view = ui.elements().filter(|placed| is_in_view(ui, placed.id));
    let entries =
        in_view.flat_map(|placed| pool_entries_of(ui, placed.id)).filter(|entry| seen.insert(*entry));
    let sizes = entries.filter_map(|entry| entry_footprint(ui, entry));
    let (sizes, mut layout) = (sizes.collect::<Vec<_>>(), Layout::new(pool.page_size()));
    for format in PageFormat::ALL {
        let own = sizes.iter().filter(|(other, _)| *other == format).map(|(_, size)| *size);
        let texels: u64 =
            own.clone().map(|[width, height]| u64::from(width + 4) * u64::from(height + 4)).sum();
        // An array has at least two layers, so what fills half of one costs as much as its first entry.
        let is_little = texels <= u64::from(pool.page_size()).pow(2) / 2;
        own.take(if is_little { 1 } else { usize::MAX }).for_each(|size| layout.insert(format, size));
    }
    layout.bytes()
}

/// The textures of groups. One with a blur has a twin.
fn sheet_bytes(ui: &mut Ui) -> u64 {
    let bytes = |pass: &quoin_ui::plain::Pass| {
        let [width, height] = pass.sheet?.map(|side| u64::from(side.next_multiple_of(SHEET_STEP)));
        Some(4 * width * height * if pass.blurs.is_empty() { 1 } else { 2 })
    };
    ui.draw_list().passes().iter().filter_map(bytes).sum()
}

impl View<'_> {
    pub(super) fn budgets(&mut self) {
        let bytes = (sheet_bytes(self.ui) + page_bytes(self.ui)) as f64;
        let ui = &*self.ui;
        let (checks, calls, mib) =
            (&ui.project().manifest.checks, ui.stats().draw_calls, (bytes / 1_048_576.0) as f32);
        let (most_calls, most_mib) = (checks.max_draw_calls(), checks.max_texture_mib());
        let found = [
            (calls > most_calls).then(|| {
                ("draw-calls", calls as f32, format!("takes {calls} draw calls; the budget is {most_calls}"))
            }),
            (mib > most_mib).then(|| {
                ("texture-memory", mib, format!("needs {mib:.2} MiB of textures; the budget is {most_mib}"))
            }),
        ];
        let found: Vec<_> = found
            .into_iter()
            .flatten()
            .map(|(rule, amount, message)| self.finding(rule, None, amount, message))
            .collect();
        self.found.add(found);
    }
}
