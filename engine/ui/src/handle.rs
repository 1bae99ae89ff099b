//! The two ways to name a node of the tree.

/// A handle to an element of an open screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementId {
    pub(crate) node: NodeId,
    /// Tells it from the elements that had its place in the arena before, and will have it after.
    pub(crate) generation: u32,
}

/// An index into the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub u32);

impl NodeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}
