use std::{
    fmt,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU32, Ordering},
    },
};

use quoin_formats::{Bytes, FileError, Picture, limits};

use crate::{
    FaceInfo, field,
    font::{
        outlines::{self, OutlineFace},
        shaping::ShapingFace,
        tables,
    },
    outline::{Point, Polygons},
};

/// The vertical room that a face asks for, in ems.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Metrics {
    /// Above the baseline.
    pub ascent: f32,
    /// Below the baseline, as a positive number.
    pub descent: f32,
    /// Between one line's descent and the next one's ascent.
    pub line_gap: f32,
}

/// A glyph as texels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GlyphImage {
    /// The texels.
    pub picture: Picture,
    /// From the pen to the top left corner, y down.
    pub offset: [i32; 2],
}

struct Parsed<'a> {
    shaping: ShapingFace<'a>,
    outlines: OutlineFace<'a>,
}

self_cell::self_cell!(
    struct Tables {
        owner: Bytes,
        #[covariant]
        dependent: Parsed,
    }
);

struct Opened {
    id: u32,
    file: String,
    info: FaceInfo,
    metrics: Metrics,
    /// A bit for each ASCII character that it has.
    ascii: u128,
    characters: OnceLock<Box<[char]>>,
    tables: Tables,
}

/// One style of a font, ready to shape and draw. Copies share it.
#[derive(Clone)]
pub struct Face(Arc<Opened>);

impl Face {
    pub(crate) fn open(file: &str, bytes: Bytes, info: &FaceInfo) -> Result<Self, String> {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        tables::check(&bytes, info.index)?;
        let tables = Tables::try_new(bytes, |bytes| {
            Ok::<_, String>(Parsed {
                shaping: ShapingFace::new(bytes, info)?,
                outlines: OutlineFace::new(bytes, info)?,
            })
        })?;
        let shaping = &tables.borrow_dependent().shaping;
        let ascii = (0..128_u8).filter(|byte| shaping.glyph(char::from(*byte)).is_some());
        Ok(Self(Arc::new(Opened {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            file: file.to_owned(),
            info: info.clone(),
            metrics: shaping.metrics(),
            ascii: ascii.fold(0, |bits, byte| bits | 1 << byte),
            characters: OnceLock::new(),
            tables,
        })))
    }

    /// A number that no other face in this process has, for use in cache keys.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// The name of its file.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// Its names and axes.
    pub fn info(&self) -> &FaceInfo {
        &self.0.info
    }

    /// The vertical room that it asks for.
    pub fn metrics(&self) -> Metrics {
        self.0.metrics
    }

    /// The glyph for a character, before any shaping.
    pub fn glyph(&self, character: char) -> Option<u16> {
        self.shaping().glyph(character)
    }

    /// Every character that it has a glyph for, in order.
    pub fn characters(&self) -> &[char] {
        self.0.characters.get_or_init(|| self.shaping().characters().into())
    }

    /// What to call a glyph: its character, or else the font's name for it, or else its id.
    pub fn describe(&self, glyph: u16) -> String {
        match self.characters().iter().find(|character| self.glyph(**character) == Some(glyph)) {
            Some(character) => format!("{character} U+{:04X}", u32::from(*character)),
            None => self.shaping().glyph_name(glyph).map_or_else(|| format!("glyph {glyph}"), str::to_owned),
        }
    }

    pub(crate) fn has(&self, character: char) -> bool {
        if character.is_ascii() {
            self.0.ascii >> character as u32 & 1 == 1
        } else {
            self.glyph(character).is_some()
        }
    }

    pub(crate) fn shaping(&self) -> &ShapingFace<'_> {
        &self.0.tables.borrow_dependent().shaping
    }

    /// A glyph's coverage at `size` pixels per em, moved right by `shift`. `None` if it has no ink.
    pub fn bitmap(&self, glyph: u16, size: f32, shift: f32) -> Result<Option<GlyphImage>, FileError> {
        let mut polygons = self.polygons(glyph, size);
        polygons.translate(Point::new(shift, 0.0));
        self.draw(glyph, polygons, 0.0, |polygons, size| outlines::coverage(polygons.edges(), size))
    }

    /// A glyph's signed distance field, whose values span `range` texels. `None` if it has no ink.
    pub fn field(&self, glyph: u16, size: f32, range: f32) -> Result<Option<GlyphImage>, FileError> {
        let polygons = self.polygons(glyph, size).merged();
        self.draw(glyph, polygons, range / 2.0, |polygons, size| {
            field::signed_distance(polygons, size, range)
        })
    }

    fn polygons(&self, glyph: u16, size: f32) -> Polygons {
        let scale = size / self.shaping().units_per_em();
        let outline = self.0.tables.borrow_dependent().outlines.outline(glyph, [scale; 2]);
        outline.map(|outline| outline.flatten()).unwrap_or_default()
    }

    fn draw(
        &self,
        glyph: u16,
        mut polygons: Polygons,
        margin: f32,
        draw: impl FnOnce(&Polygons, [u32; 2]) -> Picture,
    ) -> Result<Option<GlyphImage>, FileError> {
        let Some([min, max]) = polygons.bounds() else { return Ok(None) };
        let origin = (min - margin).floor();
        let size = ((max + margin).ceil() - origin).max(Point::ONE);
        if !size.is_finite() || size.max_element() > limits::PAGE_SIDE as f32 {
            let cause =
                format!("would be {} x {} pixels; the limit is {} a side", size.x, size.y, limits::PAGE_SIDE);
            return Err(FileError::new(self.file(), cause).at(format!("glyph {glyph}")));
        }
        polygons.translate(-origin);
        let picture = draw(&polygons, [size.x as u32, size.y as u32]);
        Ok(Some(GlyphImage { picture, offset: [origin.x as i32, origin.y as i32] }))
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.info().family, self.info().style)
    }
}
