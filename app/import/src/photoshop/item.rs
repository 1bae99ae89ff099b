//! A layer on its way to being an element.

use super::{
    blend::Blend,
    raster::{Area, Plane, Raster, faded, over},
};
use crate::design::Node;

pub enum Content {
    Picture,
    /// Its node is a text element, with its place in the document.
    Text,
    /// Back to front.
    Group(Vec<Item>),
}

/// A layer as it is to be an element.
pub struct Item {
    pub node: Node,
    pub content: Content,
    /// How it looks, at full opacity. A group has none.
    pub picture: Raster,
    pub area: Area,
    pub opacity: f32,
    pub blend: Option<&'static str>,
    pub is_hidden: bool,
    /// What cuts a group.
    pub mask: Option<Plane>,
    pub doubt: Doubt,
}

/// Why an item's picture may differ from what Photoshop shows.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Doubt {
    None,
    /// It has effects or a blend that are drawn here in another way.
    Drawn,
    /// An adjustment layer changes its colours.
    Adjusted,
}

impl Item {
    pub fn new(node: Node, picture: Raster) -> Self {
        let area = picture.area;
        Self {
            node,
            content: Content::Picture,
            picture,
            area,
            opacity: 1.0,
            blend: None,
            is_hidden: false,
            mask: None,
            doubt: Doubt::None,
        }
    }

    pub fn doubt_all(&mut self, doubt: Doubt) {
        if doubt > self.doubt {
            self.doubt = doubt;
        }
        if let Content::Group(items) = &mut self.content {
            items.iter_mut().for_each(|item| item.doubt_all(doubt));
        }
    }

    /// Lays it over a picture, as Quoin will.
    pub fn draw_on(&self, back: &mut Raster, blend: &Blend, picture: &Raster) {
        if !self.is_hidden {
            back.change(picture.area, |point, back| {
                over(blend.flattened(faded(picture.at(point), self.opacity), back), back)
            });
        }
    }
}

pub fn has_blend(item: &Item) -> bool {
    item.blend.is_some() || matches!(&item.content, Content::Group(items) if items.iter().any(has_blend))
}

/// Items over nothing, each as if its blend were normal.
pub fn flatten(items: &[Item], area: Area) -> Raster {
    let mut all = Raster::blank(area);
    for item in items.iter().filter(|item| !item.is_hidden) {
        let Content::Group(inside) = &item.content else {
            item.draw_on(&mut all, Blend::normal(), &item.picture);
            continue;
        };
        let mut own = flatten(inside, item.area.intersection(area));
        if let Some(mask) = &item.mask {
            own.change(own.area, |point, own| faded(own, mask.at(point)));
        }
        item.draw_on(&mut all, Blend::normal(), &own);
    }
    all
}
