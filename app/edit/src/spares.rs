//! Reuses old copies of elements that have very many children.
//!
//! An edit copies each element above the one that it changes. Copying a list of 10,000 children, and dropping the
//! copy before it, touches each child's reference count twice. An old copy differs in only a child or two, so
//! bringing that up to date is several times quicker.

use std::{collections::VecDeque, sync::Arc};

use quoin_formats::{Element, internal::Property};

/// With fewer, a plain copy is as quick.
const MANY_CHILDREN: usize = 256;
/// The engine and the panels hold on to a copy for a frame or two.
const MOST_SPARES: usize = 4;

/// The elements that the latest edits have replaced.
#[derive(Default)]
pub(crate) struct Spares(VecDeque<Arc<Element>>);

impl Spares {
    /// Does what [`Arc::make_mut`] does.
    pub fn make_mut<'a>(&mut self, element: &'a mut Arc<Element>) -> &'a mut Element {
        if element.children.len() >= MANY_CHILDREN && Arc::strong_count(element) > 1 {
            let original = element.clone();
            if let Some(mut spare) = self.take_spare_for(&original) {
                bring_up_to_date(Arc::make_mut(&mut spare), &original);
                *element = spare;
            }
            self.0.push_front(original);
            self.0.truncate(MOST_SPARES);
        }
        Arc::make_mut(element)
    }

    fn take_spare_for(&mut self, element: &Element) -> Option<Arc<Element>> {
        let index = self.0.iter().position(|spare| {
            Arc::strong_count(spare) == 1
                && spare.id == element.id
                && spare.children.len() == element.children.len()
        })?;
        self.0.remove(index)
    }
}

fn bring_up_to_date(spare: &mut Element, original: &Element) {
    for field in Property::fields() {
        field.copy(original, spare);
    }
    spare.unknown.clone_from(&original.unknown);
    for (own, child) in spare.children.iter_mut().zip(&original.children) {
        if !Arc::ptr_eq(own, child) {
            *own = child.clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use quoin_formats::make;

    use super::*;

    #[test]
    fn a_reused_copy_is_the_same_as_a_new_one_and_leaves_what_is_held_alone() {
        let children =
            (0..MANY_CHILDREN).map(|index| Arc::new(Element::new(format!("tile{index}")))).collect();
        let mut root = Arc::new(make!(Element { children, ..Element::new("root") }));
        let mut expected = Element::clone(&root);
        let first = (root.clone(), expected.clone());
        let mut spares = Spares::default();
        let mut addresses = BTreeSet::new();
        for step in 0..20 {
            let shown = (root.clone(), expected.clone());
            for element in [spares.make_mut(&mut root), &mut expected] {
                Arc::make_mut(&mut element.children[step]).z = 1;
                element.opacity = (step % 3 == 0).then_some(0.5);
                if step == 7 {
                    element.clip = true;
                }
            }
            assert_eq!(*root, expected);
            assert_eq!(*shown.0, shown.1);
            addresses.insert(root.children.as_ptr());
        }
        assert_eq!(*first.0, first.1);
        assert_eq!(addresses.len(), 2);
    }
}
