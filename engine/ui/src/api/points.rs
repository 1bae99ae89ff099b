//! Elements that follow points in the game's world, such as nameplates and damage numbers.

use crate::{
    error::Error,
    handle::{ElementId, NodeId},
    ui::Ui,
};

impl Ui {
    /// Has an element sit on a pixel of the target, as its `follow` says, or with `None` where layout puts it. A point
    /// that is not finite, as for something behind the camera, takes it out of sight.
    ///
    /// That causes no layout and no painting, and rewrites one placement however much the element holds.
    pub fn set_point(&mut self, element: ElementId, point: Option<[f32; 2]>) -> Result<(), Error> {
        self.put_point(self.node(element)?, point);
        Ok(())
    }

    /// The same for the rows of an element whose `items` is bound: the first point is for the first item, and so on.
    pub fn set_row_points(&mut self, list: ElementId, points: &[[f32; 2]]) -> Result<(), Error> {
        // An item that has just come has no row yet.
        self.resolve_pending();
        let node = self.node(list)?;
        let (id, count) = (&self.tree[node].element.id, self.items(list).len());
        if points.len() != count {
            return Err(Error::Invalid(format!(
                "{id:?} has {count} items, and there are {} points",
                points.len()
            )));
        }
        for position in 0..self.tree[node].children.len() {
            let row = self.tree[node].children[position];
            let item = self.tree[row].item().filter(|item| !item.is_gone);
            if let Some(point) = item.and_then(|item| points.get(item.index)) {
                self.put_point(row, Some(*point));
            }
        }
        Ok(())
    }

    fn put_point(&mut self, node: NodeId, point: Option<[f32; 2]>) {
        let own = &mut self.tree[node];
        // NaN is unequal to itself, and would count as a move in every frame.
        let point =
            point.map(
                |point| if point.iter().all(|along| along.is_finite()) { point } else { [f32::INFINITY; 2] },
            );
        if own.extras().and_then(|extras| extras.point) != point {
            own.extras_mut().point = point;
            own.has_turned_virtual = true;
            self.tree.request_placement(node);
        }
    }
}
