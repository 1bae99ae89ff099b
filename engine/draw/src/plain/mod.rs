//! A draw list as plain indexed triangles, for a host with no storage buffers or with a renderer of its own.
//!
//! This is the one draw format that stays the same between releases. `docs/hosts/renderers.md` says how to draw it.

pub(crate) mod vertex;

use std::{ops::Range, sync::Arc};

use quoin_atlas::{Area, Page, Texels};
use quoin_formats::{Blend, Picture};

pub use self::vertex::Vertex;
use crate::{
    DrawList,
    cursor::{Cursor, News},
    gpu::Quad,
    internal::frame_of,
    table::Table,
};

/// The bytes of a buffer, and which of them changed in the last update.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Data<'a> {
    /// All of it.
    pub bytes: &'a [u8],
    /// In order, and apart.
    pub changes: &'a [Range<usize>],
}

/// What is drawn into one texture.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pass {
    /// The least size of the transparent texture that it draws groups into; `None` for the target.
    pub sheet: Option<[u32; 2]>,
    /// Its part of [`DrawList::batches`].
    pub batches: Range<usize>,
    /// Its part of [`DrawList::blurs`], which follow the batches.
    pub blurs: Range<usize>,
}

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    /// Its part of the index buffer.
    pub indices: Range<u32>,
    /// The name of a game's shader.
    pub material: Option<Arc<str>>,
    /// How it blends. This is never `Add`, which is `Normal` with no alpha.
    pub blend: Blend,
    /// What it samples beside the pool.
    pub texture: Option<Texture>,
    /// Its part of the indirect commands, which have one draw for each item.
    pub(crate) commands: Range<u32>,
}

/// A texture that is not part of the pool.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Texture {
    /// The one that the game gave this name.
    Slot(Arc<str>),
    /// The one that an earlier pass drew into, by that pass's index.
    Sheet(usize),
}

/// A Gaussian blur of a rectangle of a sheet, which counts all outside that as transparent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blur {
    /// The top left corner.
    pub origin: [u32; 2],
    /// Width and height.
    pub size: [u32; 2],
    /// The standard deviation in pixels.
    pub deviation: f32,
}

/// A rectangle of a page to copy to the GPU.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PageUpdate<'a> {
    /// The whole page. Its channels say which of the two arrays it belongs to.
    pub page: &'a Picture,
    /// Its layer in that array.
    pub layer: u32,
    /// The top left corner of what changed.
    pub origin: [u32; 2],
    /// The width and height of what changed.
    pub size: [u32; 2],
}

/// A rectangle of a BC7 page to copy to the GPU. Its corner and its size are multiples of four.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BlockUpdate<'a> {
    /// The page's blocks, from the first of the rectangle on.
    pub blocks: &'a [u8],
    /// The page's width and height in texels. A row of its blocks has four bytes for each texel of that.
    pub side: u32,
    /// Its layer in the array of BC7 pages.
    pub layer: u32,
    /// The top left corner of what changed.
    pub origin: [u32; 2],
    /// The width and height of what changed.
    pub size: [u32; 2],
}

/// The vertices of a draw list, kept from frame to frame so that only those which changed are made again.
///
/// ```
/// use quoin_ui::{Ui, formats::Element, plain::{Triangles, Vertex}};
///
/// let (mut ui, mut triangles) = (Ui::default(), Triangles::default());
/// let root = ui.push_tree(Element::new("root"))?;
/// ui.set(root, "fill", "#101820")?;
/// ui.update([640, 360]);
/// triangles.update(ui.draw_list());
/// assert!(triangles.vertices().bytes.len() >= 4 * size_of::<Vertex>());
///
/// // An idle frame has nothing to upload.
/// ui.update([640, 360]);
/// triangles.update(ui.draw_list());
/// assert!(triangles.vertices().changes.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Triangles {
    vertices: Table<[Vertex; 4]>,
    indices: Table<[u32; 6]>,
    cursor: Cursor,
    news: News,
    page_cursor: Cursor,
    page_news: News,
    /// The whole of each of [`tables_of`].
    wholes: [Range<usize>; 6],
    stale: [Vec<bool>; 3],
}

impl Triangles {
    /// Catches up with a list. After a skipped or a different one, all that it gives counts as changed.
    pub fn update(&mut self, list: DrawList<'_>) {
        self.catch_up(list, true);
    }

    fn catch_up(&mut self, list: DrawList<'_>, makes_vertices: bool) {
        let frame = frame_of(&list);
        self.news = self.cursor.advance(frame.identity, frame.revision);
        self.page_news = self.page_cursor.advance(frame.pool_identity, frame.pool_revision);
        if self.news == News::Everything {
            (self.vertices, self.indices) = Default::default();
            self.wholes = tables_of(list).map(|data| 0..data.bytes.len());
        }
        if makes_vertices && self.news != News::Nothing {
            self.make_vertices(list);
        }
        for quad in self.indices.len()..frame.order.bytes.len() / size_of::<u32>() {
            self.indices.set(quad, [0, 1, 2, 2, 1, 3].map(|corner| quad as u32 * 4 + corner));
        }
        self.vertices.publish();
        self.indices.publish();
    }

    fn make_vertices(&mut self, list: DrawList<'_>) {
        let (frame, is_all) = (frame_of(&list), self.news == News::Everything);
        let tables = vertex::Tables::of(frame);
        let order: &[u32] = bytemuck::cast_slice(frame.order.bytes);
        let sizes = [size_of::<u32>(), size_of::<Quad>(), size_of_val(&tables.placements[0])];
        for ((stale, data), size) in
            self.stale.iter_mut().zip([frame.order, frame.quads, frame.placements]).zip(sizes)
        {
            stale.clear();
            stale.resize(data.bytes.len() / size, is_all);
            data.changes
                .iter()
                .for_each(|bytes| stale[bytes.start / size..bytes.end.div_ceil(size)].fill(true));
        }
        let [ranks, quads, placements] = &self.stale;
        let has_moved = |quad: &Quad| {
            let first = (quad.placement != Quad::TAIL).then_some(quad.placement & !Quad::TRIANGLE);
            std::iter::successors(first, |id| {
                Some(tables.placements[*id as usize].base).filter(|base| *base != 0)
            })
            .any(|id| placements[id as usize])
        };

        self.vertices.resize(order.len());
        for (rank, index) in order.iter().map(|index| *index as usize).enumerate() {
            // A triangle's second record may change alone.
            if ranks[rank]
                || quads[index]
                || quads.get(index + 1) == Some(&true)
                || has_moved(&tables.quads[index])
            {
                self.vertices.set(rank, tables.vertices(index));
            }
        }
    }

    /// Every [`Vertex`]. Four make a quad, and their place in the buffer is their depth.
    pub fn vertices(&self) -> Data<'_> {
        self.vertices.view()
    }

    /// Indices of 32 bits, three to a triangle.
    pub fn indices(&self) -> Data<'_> {
        self.indices.view()
    }

    /// The texels of the spec texture, four 32-bit words each. `list` is that of the last update.
    pub fn specs<'a>(&'a self, list: DrawList<'a>) -> Data<'a> {
        self.news_of(frame_of(&list).specs, &self.wholes[..1])
    }

    /// The texels of the clip texture, likewise.
    pub fn clips<'a>(&'a self, list: DrawList<'a>) -> Data<'a> {
        self.news_of(frame_of(&list).clips, &self.wholes[1..2])
    }

    fn news_of<'a>(&self, data: Data<'a>, whole: &'a [Range<usize>]) -> Data<'a> {
        let changes = match self.news {
            News::Nothing => &[],
            News::Changes => data.changes,
            News::Everything => whole,
        };
        Data { changes, ..data }
    }

    /// What to copy into the two texture arrays. With `all`, as after an array has grown, that is every page.
    pub fn page_updates<'a>(
        &self,
        list: DrawList<'a>,
        all: bool,
    ) -> impl Iterator<Item = PageUpdate<'a>> + use<'a> {
        self.page_changes(list, all).filter_map(|(page, Area { origin, size })| {
            let Texels::Plain(picture) = page.texels() else { return None };
            Some(PageUpdate { page: picture, layer: page.layer(), origin, size })
        })
    }

    /// The same for the third array, of BC7 pages. There are none unless the game has said that it draws them.
    pub fn block_updates<'a>(
        &self,
        list: DrawList<'a>,
        all: bool,
    ) -> impl Iterator<Item = BlockUpdate<'a>> + use<'a> {
        self.page_changes(list, all).filter_map(|(page, Area { origin, size })| {
            let Texels::Compressed(blocks, _) = page.texels() else { return None };
            let side = blocks.size()[0];
            let blocks = &blocks.bytes()[(origin[1] * side + origin[0] * 4) as usize..];
            Some(BlockUpdate { blocks, side, layer: page.layer(), origin, size })
        })
    }

    fn page_changes<'a>(
        &self,
        list: DrawList<'a>,
        all: bool,
    ) -> impl Iterator<Item = (&'a Page, Area)> + use<'a> {
        let is_all = all || self.news == News::Everything;
        frame_of(&list).page_changes(if is_all { News::Everything } else { self.page_news })
    }
}

/// Specs, clips, the order, quads, brushes and placements.
fn tables_of(list: DrawList<'_>) -> [Data<'_>; 6] {
    let frame = frame_of(&list);
    [frame.specs, frame.clips, frame.order, frame.quads, frame.brushes, frame.placements]
}

pub(crate) mod from_tables {
    use super::{Data, DrawList, Triangles, tables_of};

    /// In place of [`Triangles::update`], for a shader that makes the vertices itself.
    pub fn update_without_vertices(triangles: &mut Triangles, list: DrawList<'_>) {
        triangles.catch_up(list, false);
    }

    /// What that shader makes them from: the order, quads, brushes and placements.
    pub fn vertex_tables<'a>(triangles: &'a Triangles, list: DrawList<'a>) -> [Data<'a>; 4] {
        [2, 3, 4, 5].map(|table| triangles.news_of(tables_of(list)[table], &triangles.wholes[table..=table]))
    }
}
