//! Reading and setting how far lists and scroll areas are scrolled.

use crate::{error::Error, event::Signal, handle::ElementId, tree::ScrollPosition, ui::Ui};

impl Ui {
    /// How far a list or a scroll area is scrolled. Any other element has no position, and nor has one that has not
    /// been through an update.
    pub fn scroll_position(&self, scroller: ElementId) -> Option<ScrollPosition> {
        self.tree[self.tree.resolve(scroller)?].extras()?.scroll_position
    }

    /// Scrolls to an offset at once, as far as it goes. Infinity is the end.
    pub fn set_scroll(&mut self, scroller: ElementId, offset: [f64; 2]) -> Result<(), Error> {
        if offset.iter().any(|along| along.is_nan()) {
            return Err(Error::Invalid(format!("the offset {offset:?} is not a number")));
        }
        // Its range may follow from data that has just been set.
        self.run_passes();
        let id = self.element(scroller)?.id.clone();
        let refusal = || Error::Invalid(format!("{id:?} is no list or scroll area"));
        self.signal(scroller, Signal::ScrollTo(offset)).then_some(()).ok_or_else(refusal)
    }

    /// Scrolls no further than it takes to show the row of an item. The element is the one whose `items` is bound, and
    /// may lie inside the one that scrolls.
    pub fn show_item(&mut self, list: ElementId, index: usize) -> Result<(), Error> {
        self.run_passes();
        let (id, count) = (&self.element(list)?.id, self.items(list).len());
        if index >= count {
            return Err(Error::Invalid(format!("{id:?} has {count} items, and so no item {index}")));
        }
        if !self.signal(list, Signal::ShowItem(index)) {
            let row = self.row(list, index)?;
            self.reveal(row);
        }
        Ok(())
    }

    /// For a painter that scrolls: says where it is. The game, the gamepad and a finger that lands go by that.
    pub fn report_scroll(&mut self, scroller: ElementId, position: ScrollPosition) -> Result<(), Error> {
        let node = self.node(scroller)?;
        self.tree[node].extras_mut().scroll_position = Some(position);
        Ok(())
    }
}
