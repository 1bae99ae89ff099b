//! The header, the frames and their chunks. Numbers are little-endian.

use super::{Cel, Fault, Layer, Slice, Sprite, SpriteFrame, Tag, Tileset};

const OLD_PALETTE: u16 = 0x0004;
const OLD_PALETTE_OF_6_BITS: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const PROFILE: u16 = 0x2007;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..count).ok_or("it is cut short")
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        Ok(self.take(N)?.try_into().expect("that many bytes were taken"))
    }

    fn byte(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_le_bytes)
    }

    fn dword(&mut self) -> Result<u32, Fault> {
        self.array().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> Result<[u32; 2], Fault> {
        Ok([self.word()?.into(), self.word()?.into()])
    }

    fn text(&mut self) -> Result<String, Fault> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    fn counted_bytes(&mut self) -> Result<&'a [u8], Fault> {
        let length = self.dword()?;
        self.take(length as usize)
    }

    /// A frame or a chunk, whose length counts the four bytes that give it.
    fn block(&mut self) -> Result<Self, Fault> {
        let length = self.dword()?.saturating_sub(4);
        self.take(length as usize).map(Self)
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Sprite<'_>, Fault> {
    let mut file = Reader(bytes);
    let mut header = Reader(&file.take(128)?[6..]);
    let frame_count = header.word()?;
    let size = header.size()?;
    let pixel_bytes = match header.word()? {
        bits @ (8 | 16 | 32) => usize::from(bits / 8),
        _ => return Err("its colour depth is unknown"),
    };
    let flags = header.dword()?;
    let usual_milliseconds = header.word()?;
    header.take(8)?;
    let mut sprite = Sprite {
        size,
        pixel_bytes,
        has_layer_opacity: flags & 1 != 0,
        flattens_groups: flags & 2 != 0,
        transparent_index: header.byte()?,
        ..Sprite::default()
    };
    let mut has_new_palette = false;
    for _ in 0..frame_count {
        let mut chunks = file.block()?;
        chunks.take(4)?;
        let milliseconds = Some(chunks.word()?).filter(|own| *own > 0).unwrap_or(usual_milliseconds);
        chunks.take(6)?;
        let mut frame = SpriteFrame { seconds: f32::from(milliseconds) / 1000.0, ..SpriteFrame::default() };
        while !chunks.0.is_empty() {
            let chunk = &mut chunks.block()?;
            match chunk.word()? {
                OLD_PALETTE if !has_new_palette => old_palette(chunk, 255, &mut frame)?,
                OLD_PALETTE_OF_6_BITS if !has_new_palette => old_palette(chunk, 63, &mut frame)?,
                PALETTE => {
                    has_new_palette = true;
                    palette(chunk, &mut frame)?;
                }
                LAYER => sprite.layers.push(layer(chunk)?),
                CEL => cel(chunk, &sprite.frames, &mut frame)?,
                PROFILE => sprite.profile = profile(chunk)?,
                TAGS => sprite.tags = tags(chunk)?,
                SLICE => sprite.slices.extend(slice(chunk)?),
                TILESET => sprite.tilesets.extend(tileset(chunk)?),
                _ => {}
            }
        }
        sprite.frames.push(frame);
    }
    Ok(sprite)
}

fn old_palette(chunk: &mut Reader<'_>, brightest: u32, frame: &mut SpriteFrame<'_>) -> Result<(), Fault> {
    let mut index = 0_u8;
    for _ in 0..chunk.word()? {
        index = index.wrapping_add(chunk.byte()?);
        // A count of 0 stands for 256.
        for _ in 0..=chunk.byte()?.wrapping_sub(1) {
            let [red, green, blue] =
                chunk.array()?.map(|value| (u32::from(value) * 255 / brightest).min(255) as u8);
            frame.colors.push((index, [red, green, blue, 255]));
            index = index.wrapping_add(1);
        }
    }
    Ok(())
}

fn palette(chunk: &mut Reader<'_>, frame: &mut SpriteFrame<'_>) -> Result<(), Fault> {
    chunk.take(4)?;
    let entries = chunk.dword()?..=chunk.dword()?;
    chunk.take(8)?;
    for index in entries {
        let has_name = chunk.word()? & 1 != 0;
        let color = chunk.array()?;
        if has_name {
            chunk.text()?;
        }
        frame.colors.extend(u8::try_from(index).map(|index| (index, color)));
    }
    Ok(())
}

fn layer(chunk: &mut Reader<'_>) -> Result<Layer, Fault> {
    const VISIBLE: u16 = 1;
    const BACKGROUND: u16 = 8;
    const REFERENCE: u16 = 64;
    let flags = chunk.word()?;
    let kind = chunk.word()?;
    let depth = chunk.word()?;
    chunk.take(4)?;
    let blend = chunk.word()?;
    let opacity = chunk.byte()?;
    chunk.take(3)?;
    chunk.text()?;
    Ok(Layer {
        is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE,
        is_background: flags & BACKGROUND != 0,
        is_group: kind == 1,
        depth,
        blend,
        opacity,
        tileset: if kind == 2 { Some(chunk.dword()?) } else { None },
    })
}

fn cel<'a>(
    chunk: &mut Reader<'a>,
    earlier: &[SpriteFrame<'a>],
    frame: &mut SpriteFrame<'a>,
) -> Result<(), Fault> {
    const RAW: u16 = 0;
    const LINKED: u16 = 1;
    const TILEMAP: u16 = 3;
    let layer = usize::from(chunk.word()?);
    let origin = [chunk.word()? as i16, chunk.word()? as i16];
    let opacity = chunk.byte()?;
    let kind = chunk.word()?;
    let z = chunk.word()? as i16;
    chunk.take(5)?;
    let cel = match kind {
        LINKED => {
            let linked = earlier.get(usize::from(chunk.word()?)).and_then(|frame| frame.cels.get(&layer));
            Cel { z, ..*linked.ok_or("a cel is linked to one that is not there")? }
        }
        RAW..=TILEMAP => {
            let size = chunk.size()?;
            let tile_masks = if kind == TILEMAP { Some(tile_masks(chunk)?) } else { None };
            Cel { origin, opacity, z, size, data: chunk.0, is_compressed: kind != RAW, tile_masks }
        }
        _ => return Err("a cel is of a kind that is newer than this Quoin"),
    };
    frame.cels.insert(layer, cel);
    Ok(())
}

fn tile_masks(chunk: &mut Reader<'_>) -> Result<[u32; 4], Fault> {
    if chunk.word()? != 32 {
        return Err("its tiles are not numbered with 32 bits");
    }
    let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
    chunk.take(10).map(|_| masks)
}

fn profile<'a>(chunk: &mut Reader<'a>) -> Result<Option<&'a [u8]>, Fault> {
    const EMBEDDED: u16 = 2;
    let kind = chunk.word()?;
    chunk.take(14)?;
    (kind == EMBEDDED).then(|| chunk.counted_bytes()).transpose()
}

fn tags(chunk: &mut Reader<'_>) -> Result<Vec<Tag>, Fault> {
    let count = chunk.word()?;
    chunk.take(8)?;
    let tag = |_| {
        let frames = [chunk.word()?.into(), chunk.word()?.into()];
        let direction = chunk.byte()?;
        let passes = chunk.word()?.into();
        chunk.take(10)?;
        Ok(Tag { name: chunk.text()?, frames, direction, passes })
    };
    (0..count).map(tag).collect()
}

/// A slice as its first key has it.
fn slice(chunk: &mut Reader<'_>) -> Result<Option<Slice>, Fault> {
    let keys = chunk.dword()?;
    let has_middle = chunk.dword()? & 1 != 0;
    chunk.take(4)?;
    let name = chunk.text()?;
    if keys == 0 {
        return Ok(None);
    }
    let frame = chunk.dword()?;
    let mut number = || chunk.dword().map(|number| number as i32);
    let origin = [number()?, number()?];
    let size = [number()? as u32, number()? as u32];
    let middle =
        if has_middle { Some([number()?, number()?, number()?, number()?].map(i64::from)) } else { None };
    Ok(Some(Slice { name, frame, origin, size, middle }))
}

/// `None` for one whose tiles lie in another file.
fn tileset<'a>(chunk: &mut Reader<'a>) -> Result<Option<(u32, Tileset<'a>)>, Fault> {
    const LINKS_TO_A_FILE: u32 = 1;
    const HOLDS_TILES: u32 = 2;
    let id = chunk.dword()?;
    let flags = chunk.dword()?;
    let count = chunk.dword()?;
    let tile_size = chunk.size()?;
    chunk.take(16)?;
    chunk.text()?;
    if flags & LINKS_TO_A_FILE != 0 {
        chunk.take(8)?;
    }
    (flags & HOLDS_TILES != 0)
        .then(|| Ok((id, Tileset { tile_size, count, data: chunk.counted_bytes()? })))
        .transpose()
}
