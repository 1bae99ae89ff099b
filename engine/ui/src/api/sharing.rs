//! Several UIs with one pool. The pool is passed to whichever is in use, so no frame takes a lock.

use crate::ui::Ui;

/// UIs that share one bundle's fonts and one pool of glyphs and images, as for split screen.
///
/// Each has its own screens, data, locale, focus and input. In each frame, update all of them before you draw any.
///
/// ```
/// # use quoin_ui::{SharedUis, Ui, formats::{Project, Source}};
/// # let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/showcase");
/// # let ui = Ui::from_project(Project::open(&Source::folder(folder))?.whole()?);
/// let mut players = SharedUis::new(ui);
/// assert_eq!(players.add(), 1);
/// for (player, hull) in [80, 35].into_iter().enumerate() {
///     let ui = players.get_mut(player).ok_or("there are two")?;
///     ui.open("hud")?;
///     ui.set_data("ship.hull", hull)?;
///     ui.update([960, 1080]);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SharedUis {
    /// There is always one.
    uis: Vec<Ui>,
}

impl SharedUis {
    /// Starts with one, whose index is 0.
    pub fn new(first: Ui) -> Self {
        Self { uis: vec![first] }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.uis.len()
    }

    /// Adds one with all that the first has loaded, and no screen open. Returns its index.
    pub fn add(&mut self) -> usize {
        let sibling = self.uis[0].sibling();
        self.uis.push(sibling);
        self.uis.len() - 1
    }

    /// One of them.
    pub fn get_mut(&mut self, index: usize) -> Option<&mut Ui> {
        let (before, rest) = self.uis.split_at_mut_checked(index)?;
        let (ui, after) = rest.split_first_mut()?;
        ui.take_pool(before.iter_mut().chain(after));
        Some(ui)
    }

    /// Drops one, and those after it move down. Returns false if there is no such one, or it is the only one.
    pub fn remove(&mut self, index: usize) -> bool {
        if self.uis.len() == 1 || self.get_mut(index).is_none() {
            return false;
        }
        self.uis.remove(index).leave_pool(self.uis.iter_mut());
        true
    }
}

impl Ui {
    /// It must [take the pool](Self::take_pool) before each use, and so must this one from now on.
    pub(crate) fn sibling(&self) -> Self {
        let mut sibling = Self::with_resources(self.content.project.clone(), self.graphics.resources.fork());
        sibling.graphics.lent_pool =
            self.graphics.lent_pool.or(Some(self.graphics.resources.entries.identity()));
        let (own, content) = (&self.content, &mut sibling.content);
        (content.shipped, content.additions) = (own.shipped.clone(), own.additions.clone());
        (content.bundle, content.added_bundles) = (own.bundle.clone(), own.added_bundles.clone());
        content.painters = own.painters.clone();
        sibling.switch_locale(self.locale());
        sibling
    }

    /// Fetches its pool from whichever of the others has it.
    pub(crate) fn take_pool<'a>(&mut self, mut others: impl Iterator<Item = &'a mut Self>) {
        let Some(wanted) = self.graphics.lent_pool else { return };
        match others.find(|other| other.graphics.resources.entries.identity() == wanted) {
            Some(holder) => holder.pass_pool(self),
            // That one was replaced, or has reloaded with pages of another size.
            None => self.replace_resources(self.graphics.resources.fork()),
        }
    }

    /// Lets go of its entries, and leaves the pool to one of the others. It has to have the pool.
    pub(crate) fn leave_pool<'a>(mut self, mut others: impl Iterator<Item = &'a mut Self>) {
        let identity = self.graphics.resources.entries.identity();
        if let Some(heir) = others.find(|other| other.graphics.lent_pool == Some(identity)) {
            std::mem::take(&mut self.graphics.scene).release_entries(&mut self.graphics.resources.entries);
            self.pass_pool(heir);
        }
    }

    fn pass_pool(&mut self, to: &mut Self) {
        self.graphics.lent_pool = to.graphics.lent_pool.take();
        self.graphics.resources.swap_pools(&mut to.graphics.resources);
    }
}
