//! Swaps a new bundle into a running UI.

use std::{collections::BTreeMap, sync::Arc};

use quoin_draw::internal::Scene;
use quoin_formats::{
    Bundle, Element, FileError, Project, Source,
    internal::{atlas_of, reopen, reopen_bytes, screen_file, stacked},
    make,
};

use crate::{problem::Pass, resources::Resources, ui::Ui};

impl Ui {
    /// Goes on with another export of the project. The open screens, the data, the locale, the focus and scrolling stay,
    /// and so do handles, all that the game or the player changed in elements that the export left alone, and the
    /// fonts, files, styles and bundles that the game added.
    ///
    /// If it fails, nothing has changed.
    pub fn reload(&mut self, bundle: Bundle) -> Result<(), FileError> {
        self.show_bundles(bundle, self.content.added_bundles.clone())
    }

    pub(super) fn show_bundles(
        &mut self,
        first: Bundle,
        added: Vec<(String, Bundle)>,
    ) -> Result<(), FileError> {
        let bundle =
            added.iter().try_fold(first.clone(), |lower, (name, upper)| stacked(&lower, name, upper))?;
        let mut project = self.content.additions.applied_to(&bundle.project);
        if let Some(name) =
            self.screens().filter_map(|(_, name)| name).find(|name| !project.screens.contains_key(*name))
        {
            return Err(FileError::new(
                screen_file(name),
                "is open, and the new bundle lacks it; close it first",
            ));
        }
        let mut fonts = self.graphics.resources.fonts.clone();
        fonts.load(&project);
        fonts.keep_default_group(&first.project);
        fonts.errors.first().cloned().map_or(Ok(()), Err)?;
        if project.manifest.page_size() == self.content.project.manifest.page_size() {
            // What is in the pool stays, as far as it comes from the same fonts and pages.
            self.graphics.resources.adopt(atlas_of(&bundle), fonts)?;
            self.graphics.resources.images.reload(&project);
        } else {
            let mut resources = Resources::new(&project);
            resources.adopt(atlas_of(&bundle), fonts)?;
            self.replace_resources(resources);
        }
        share_all(&mut project.screens, &self.content.project.screens);
        share_all(&mut project.components, &self.content.project.components);
        let defaults = project.sample_data(Project::DEFAULT_DATA).unwrap_or_default();

        (self.content.project.manifest, self.content.project.assets) =
            (project.manifest.clone(), project.assets.clone());
        self.replace_project(&project);
        self.apply_theme();
        self.content.shipped = make!(Project {
            screens: project.screens.clone(),
            components: project.components.clone(),
            ..bundle.project
        });
        (self.content.bundle, self.content.added_bundles) = (Some(first), added);
        for (field, value) in defaults.as_object().into_iter().flatten() {
            if self.data(field).is_none() {
                // A name that is no path cannot be bound to.
                _ = self.put_data(field, value.clone());
            }
        }
        Ok(())
    }

    /// The same from a bundle's file or folder, of which it reads only what differs from the bundle that it has.
    pub fn reload_from(&mut self, source: &Source) -> Result<(), FileError> {
        self.reload(
            self.content.bundle.as_ref().map_or_else(|| Bundle::open(source), |old| reopen(old, source))?,
        )
    }

    /// The same from the bytes of a bundle.
    pub fn reload_from_bytes(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let old = self.content.bundle.as_ref();
        self.reload(old.map_or_else(|| Bundle::from_bytes(bytes), |old| reopen_bytes(old, bytes))?)
    }

    /// Has every element placed and painted again, in a new scene. What the elements hold stays.
    pub(crate) fn replace_resources(&mut self, resources: Resources) {
        let old = std::mem::replace(&mut self.graphics.resources, resources);
        (self.graphics.resources.entries.budget, self.graphics.resources.text_records) =
            (old.entries.budget, old.text_records);
        self.graphics.resources.images.set_takes_blocks(old.images.takes_blocks());
        self.graphics.preloads.clear();
        (self.graphics.scene, self.graphics.lent_pool) = (Scene::default(), None);
        for (element, _) in self.tree.pending.removed.drain(..) {
            self.problems.forget(element);
        }
        self.graphics.stack.clear();
        self.problems.forget_pass(Pass::Paint);
        for id in self.tree.walk().collect::<Vec<_>>() {
            let node = &mut self.tree[id];
            (node.scene_ids, node.paragraph, node.virtual_root) = Default::default();
            (node.has_turned_virtual, node.moves_as_one) = (false, false);
            self.tree.request_placement(id);
        }
        self.tree.pending.order = true;
        self.switch_locale(&old.locale);
        self.apply_theme();
    }
}

fn share_all(new: &mut BTreeMap<String, Arc<Element>>, old: &BTreeMap<String, Arc<Element>>) {
    new.iter_mut()
        .filter_map(|(name, root)| Some((root, old.get(name)?)))
        .for_each(|(new, old)| share(new, old));
}

/// The engine leaves alone what is the very same allocation as before.
fn share(new: &mut Arc<Element>, old: &Arc<Element>) {
    if Arc::ptr_eq(new, old) || new == old {
        return *new = old.clone();
    }
    let before: rustc_hash::FxHashMap<_, _> = old.children.iter().map(|child| (&child.id, child)).collect();
    for child in &mut Arc::make_mut(new).children {
        before.get(&child.id).into_iter().for_each(|old| share(child, old));
    }
}
