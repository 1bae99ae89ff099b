//! What a screen costs the GPU.

use quoin_ui::internal::{live_pool, pool_entries};

use super::View;

impl View<'_> {
    pub(super) fn budgets(&mut self) {
        let sheets = self.ui.draw_list().passes().iter().filter_map(|pass| pass.sheet).map(|size| (size, 4));
        let (sheets, ui) = (sheets.collect::<Vec<_>>(), &self.ui);
        let pooled = pool_entries(ui).filter(|entry| entry.users > 0);
        let pooled = pooled.map(|entry| {
            (entry.region.size, live_pool(ui).pages()[entry.region.page as usize].picture().channels() as u32)
        });
        let bytes: f64 = pooled
            .chain(sheets)
            .map(|([width, height], channels)| f64::from(width) * f64::from(height) * f64::from(channels))
            .sum();
        let (checks, calls, mib) =
            (&ui.project().manifest.checks, ui.stats().draw_calls, (bytes / 1_048_576.0) as f32);
        let (most_calls, most_mib) = (checks.max_draw_calls(), checks.max_texture_mib());
        let found = [
            (calls > most_calls).then(|| {
                ("draw-calls", calls as f32, format!("takes {calls} draw calls; the budget is {most_calls}"))
            }),
            (mib > most_mib).then(|| {
                (
                    "texture-memory",
                    mib,
                    format!("draws from {mib:.2} MiB of textures; the budget is {most_mib}"),
                )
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
