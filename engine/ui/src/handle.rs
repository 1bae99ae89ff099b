//! The two ways to name a node of the tree.

/// A handle to an element of an open screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementId {
    pub(crate) node: NodeId,
    /// Tells it from the elements that had its place in the arena before, and will have it after.
    pub(crate) generation: u32,
}

impl ElementId {
    /// The handle as a number that is never 0, for another language to keep.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.node.0)
    }

    /// The handle that gave a number. Any other number gives one whose element is gone.
    pub fn from_bits(bits: u64) -> Self {
        Self { node: NodeId(bits as u32), generation: (bits >> 32) as u32 }
    }
}

/// An index into the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub u32);

impl NodeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}
