//! Loading a screen's images and glyphs before it opens.

use std::mem::{replace, swap};

use quoin_draw::internal::Entries;

use crate::{
    content::Content,
    error::Error,
    resources::{Preload, Tally},
    ui::Ui,
};

impl Ui {
    /// Finds what a screen would draw if it opened now, with the present data, locale and size, and is not in the pool.
    /// That takes one layout of it, and decodes nothing.
    ///
    /// Call [`Preload::step`] until it is done, on any thread, and then [`Self::take_preloaded`].
    ///
    /// ```
    /// # use quoin_ui::{Ui, formats::{Project, Source}};
    /// # let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/showcase");
    /// # let mut ui = Ui::from_project(Project::open(&Source::folder(folder))?.whole()?);
    /// let mut preload = ui.preload("inventory")?;
    /// let worker = std::thread::spawn(move || {
    ///     while preload.step() {}
    ///     preload
    /// });
    /// ui.take_preloaded(&mut worker.join().expect("the worker does not panic"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn preload(&mut self, screen: &str) -> Result<Preload, Error> {
        let mut twin = Self::from_project(Default::default());
        twin.content = Content::new(self.content.project.clone(), self.content.painters.clone());
        twin.content.theme.clone_from(&self.content.theme);
        twin.content.apply_theme();
        twin.content.set_locale(self.locale());
        twin.content.is_still = true;
        twin.tree.is_mirrored = self.tree.is_mirrored;
        (twin.graphics.unsafe_margins, twin.graphics.camera) =
            (self.graphics.unsafe_margins, self.graphics.camera);
        twin.graphics.player_scale = self.graphics.player_scale;
        twin.set_device(self.device());
        twin.set_gamepad_family(self.gamepad_family());
        twin.reset_data(self.data.root.clone());
        twin.open(screen)?;

        // The twin has this UI's fonts and shaped text for a moment, and a pool of its own.
        let resources = &mut self.graphics.resources;
        let mut entries = Entries::new(resources.entries.pool().page_size());
        entries.shelf = resources.entries.shelf.fork();
        let entries = replace(&mut resources.entries, entries);
        let playheads = std::mem::take(&mut resources.images.playheads);
        resources.tally = Some(Tally::default());
        swap(resources, &mut twin.graphics.resources);
        twin.update(self.graphics.size.unwrap_or(self.content.project.manifest.reference_size));
        swap(resources, &mut twin.graphics.resources);
        (resources.entries, resources.images.playheads) = (entries, playheads);

        let tally = resources.tally.take().unwrap_or_default();
        Ok(Preload::new(resources, &self.content.project, tally))
    }

    /// Moves what a preload has made so far into the pool, where it stays until the budget needs the room.
    pub fn take_preloaded(&mut self, preload: &mut Preload) {
        preload.deliver(&mut self.graphics.resources, &self.content.project);
    }

    /// Preloads a screen over the next updates, each of which decodes one image or makes a few glyphs.
    pub fn preload_gradually(&mut self, screen: &str) -> Result<(), Error> {
        let preload = self.preload(screen)?;
        self.graphics.preloads.push_back(preload);
        Ok(())
    }

    /// Whether [`Self::preload_gradually`] has work left.
    pub fn is_preloading(&self) -> bool {
        !self.graphics.preloads.is_empty()
    }

    pub(super) fn step_preloads(&mut self) {
        if let Some(mut preload) = self.graphics.preloads.pop_front() {
            let has_more = preload.step();
            self.take_preloaded(&mut preload);
            if has_more {
                self.graphics.preloads.push_front(preload);
            }
        }
    }
}
