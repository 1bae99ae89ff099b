//! The sections of a PSD or PSB file, and its layers as a tree. Pixels stay packed until they are asked for.

use quoin_formats::internal::limits;
use serde_json::Value;

use super::{
    descriptor,
    raster::Area,
    reader::{Read, Reader},
};

/// Levels of groups. The screen's root and a layer's element take two more of what an element may nest.
const DEEPEST: usize = limits::NESTING - 4;
/// In a PSB file, these blocks have a length of eight bytes.
const LONG_BLOCKS: [&[u8; 4]; 21] = [
    b"LMsk", b"Lr16", b"Lr32", b"Layr", b"Mt16", b"Mt32", b"Mtrn", b"Alph", b"FMsk", b"lnk2", b"lnk3",
    b"lnkE", b"FEid", b"FXid", b"FELS", b"PxSD", b"pths", b"extd", b"extn", b"cinf", b"artd",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Bitmap,
    Grey,
    Indexed,
    Rgb,
}

#[derive(Clone, Copy)]
pub struct Header {
    /// Whether it is a PSB file.
    pub is_large: bool,
    pub channels: usize,
    pub canvas: Area,
    /// Bits in a sample.
    pub depth: usize,
    pub mode: Mode,
}

type Blocks<'a> = Vec<([u8; 4], Reader<'a>)>;

#[derive(Clone, Copy)]
pub struct Mask {
    pub channel: i16,
    pub area: Area,
    /// Its value outside that.
    pub outside: u8,
}

/// What softens a mask.
#[derive(Clone, Copy)]
pub struct Softness {
    pub density: f32,
    pub feather: f32,
}

impl Default for Softness {
    fn default() -> Self {
        Self { density: 1.0, feather: 0.0 }
    }
}

#[derive(Default)]
pub struct Layer<'a> {
    /// Photoshop's own, which stays with the layer.
    pub id: Option<i32>,
    pub name: String,
    pub area: Area,
    /// By id: 0 to 2 for colours, -1 for alpha, and less for masks.
    pub channels: Vec<(i16, Reader<'a>)>,
    pub blend: [u8; 4],
    pub opacity: f32,
    /// The opacity of its own pixels, and not of its effects.
    pub fill: f32,
    /// Whether it shows only where the layer under it does.
    pub is_clipped: bool,
    pub is_hidden: bool,
    /// Whether it shows only over some shades, as Blend If says.
    pub has_blend_ranges: bool,
    pub mask: Option<Mask>,
    /// Of its mask, and of its vector mask.
    pub softness: [Softness; 2],
    /// Back to front, if it is a group.
    pub children: Option<Vec<Layer<'a>>>,
    blocks: Blocks<'a>,
}

impl<'a> Layer<'a> {
    pub fn block(&self, key: &[u8; 4]) -> Option<Reader<'a>> {
        self.blocks.iter().find(|(own, _)| own == key).map(|(_, block)| *block)
    }

    /// The descriptor that follows so many bytes of a block.
    pub fn settings(&self, key: &[u8; 4], skipped: usize) -> Read<Option<Value>> {
        let read = |mut block: Reader<'_>| block.take(skipped).and_then(|_| descriptor::read(&mut block));
        self.block(key).map(read).transpose()
    }

    /// The first byte of a block.
    pub fn byte(&self, key: &[u8; 4]) -> Option<u8> {
        self.block(key)?.u8().ok()
    }
}

pub struct File<'a> {
    pub header: Header,
    /// All the reds, then the greens, then the blues.
    pub palette: &'a [u8],
    pub transparent_index: Option<u16>,
    pub profile: Option<&'a [u8]>,
    /// Where the light of effects comes from, in degrees.
    pub light: f32,
    /// Back to front.
    pub layers: Vec<Layer<'a>>,
    pub layer_count: usize,
    /// The picture of all the layers together.
    pub composite: Reader<'a>,
    /// Whether that is one, and not a blank that stands in for it.
    pub has_real_composite: bool,
    pub composite_has_alpha: bool,
}

impl<'a> File<'a> {
    pub fn read(bytes: &'a [u8]) -> Read<Self> {
        let mut reader = Reader::new(bytes);
        let header = header(&mut reader)?;
        reader = reader.within("its palette");
        let palette = reader.section(false)?.rest();
        let mut file = Self {
            header,
            palette,
            transparent_index: None,
            profile: None,
            light: 120.0,
            layers: Vec::new(),
            layer_count: 0,
            composite: Reader::default(),
            has_real_composite: true,
            composite_has_alpha: false,
        };
        reader = reader.within("its resources");
        file.read_resources(reader.section(false)?)?;
        reader = reader.within("its layers");
        file.read_layers(reader.section(header.is_large)?)?;
        file.composite = reader.within("its composite picture");
        Ok(file)
    }

    fn read_resources(&mut self, mut resources: Reader<'a>) -> Read<()> {
        while resources.rest().len() >= 12 {
            resources.take(4)?;
            let id = resources.u16()?;
            resources.pascal_string(2)?;
            let mut data = resources.section(false)?;
            resources.skip_padding(data.rest().len(), 2);
            match id {
                1037 => self.light = data.i32()? as f32,
                1039 => self.profile = Some(data.rest()),
                1047 => self.transparent_index = Some(data.u16()?),
                1057 => self.has_real_composite = data.rest().get(4) != Some(&0),
                _ => {}
            }
        }
        Ok(())
    }

    fn read_layers(&mut self, mut section: Reader<'a>) -> Read<()> {
        if section.rest().is_empty() {
            return Ok(());
        }
        let mut list = section.section(self.header.is_large)?;
        // What follows only matters to files of 16 and 32 bits, and other programs often leave it out.
        let blocks = section.section(false).and_then(|_| blocks(section, self.header, 4)).unwrap_or_default();
        for (key, block) in blocks {
            match &key {
                b"Lr16" | b"Lr32" | b"Layr" => list = block,
                b"Mtrn" | b"Mt16" | b"Mt32" => self.composite_has_alpha = true,
                _ => {}
            }
        }
        if list.rest().is_empty() {
            return Ok(());
        }
        let count = list.i16()?;
        self.composite_has_alpha |= count < 0;
        self.layer_count = count.unsigned_abs().into();
        let mut records =
            (0..self.layer_count).map(|_| layer(&mut list, self.header)).collect::<Read<Vec<_>>>()?;
        list = list.within("the pixels of a layer");
        for (layer, lengths) in &mut records {
            layer.channels =
                lengths.iter().map(|(id, length)| Ok((*id, list.part(*length)?))).collect::<Read<_>>()?;
        }
        self.layers = tree(records.into_iter().map(|(layer, _)| layer))?;
        Ok(())
    }
}

fn header(reader: &mut Reader<'_>) -> Read<Header> {
    let start = *reader;
    if !reader.rest().starts_with(b"8BPS") {
        return Err(start.damage("is not a Photoshop file: it does not start with \"8BPS\""));
    }
    let version = reader.take(4).and_then(|_| reader.u16())?;
    let channels = reader.take(6).and_then(|_| reader.u16())?.into();
    let (height, width, depth) = (reader.i32()?, reader.i32()?, reader.u16()?.into());
    let mode = match reader.u16()? {
        0 => Mode::Bitmap,
        1 => Mode::Grey,
        2 => Mode::Indexed,
        3 => Mode::Rgb,
        other => {
            let names = [(4, "CMYK"), (7, "Multichannel"), (8, "Duotone"), (9, "Lab")];
            let name = names
                .iter()
                .find(|(own, _)| *own == other)
                .map_or_else(|| format!("number {other}"), |(_, name)| (*name).to_owned());
            return Err(start.damage(format!("is in the colour mode {name}, which Quoin does not read; in Photoshop, choose Image > Mode > RGB Color")));
        }
    };
    if ![width, height].iter().all(|side| (1..=limits::IMAGE_SIDE as i32).contains(side)) {
        return Err(start.damage(format!(
            "is {width} x {height} pixels; the limit is 1 to {} a side",
            limits::IMAGE_SIDE
        )));
    }
    let depths: &[usize] = match mode {
        Mode::Bitmap => &[1],
        Mode::Indexed => &[8],
        Mode::Grey | Mode::Rgb => &[8, 16, 32],
    };
    if !matches!(version, 1 | 2) || !depths.contains(&depth) || !(mode.colors()..=56).contains(&channels) {
        return Err(start.damage(format!(
            "its header is damaged: version {version}, {channels} channels of {depth} bits"
        )));
    }
    Ok(Header { is_large: version == 2, channels, canvas: Area::new([0, 0], [width, height]), depth, mode })
}

impl Mode {
    /// Its channels, apart from alpha.
    pub fn colors(self) -> usize {
        if self == Self::Rgb { 3 } else { 1 }
    }
}

fn area(reader: &mut Reader<'_>) -> Read<Area> {
    let [top, left, bottom, right] = [reader.i32()?, reader.i32()?, reader.i32()?, reader.i32()?];
    if [top, left, bottom, right].iter().any(|edge| edge.unsigned_abs() > 300_000) {
        return Err(reader.damage("a layer lies more than 300000 pixels away, which is the limit"));
    }
    Ok(Area::new([left, top], [right, bottom]))
}

fn blocks(mut reader: Reader<'_>, header: Header, padding: usize) -> Read<Blocks<'_>> {
    let mut blocks = Vec::new();
    while reader.rest().starts_with(b"8B") {
        let key = reader.take(4).and_then(|_| reader.array())?;
        let block = reader.section(header.is_large && LONG_BLOCKS.contains(&&key))?;
        blocks.push((key, block.within("the settings of a layer")));
        if !reader.rest().starts_with(b"8B") {
            reader.skip_padding(block.rest().len(), padding);
        }
    }
    Ok(blocks)
}

/// A layer with no pixels yet, and the id and the length of each of its channels.
fn layer<'a>(reader: &mut Reader<'a>, header: Header) -> Read<(Layer<'a>, Vec<(i16, usize)>)> {
    let mut layer = Layer { area: area(reader)?, ..Layer::default() };
    let lengths = (0..reader.u16()?)
        .map(|_| Ok((reader.i16()?, reader.length(header.is_large)?)))
        .collect::<Read<Vec<_>>>()?;
    if reader.take(4)? != b"8BIM" {
        return Err(reader.damage("is damaged in its list of layers"));
    }
    layer.blend = reader.array()?;
    let [opacity, clipping, flags, _] = reader.array()?;
    layer.opacity = f32::from(opacity) / 255.0;
    layer.is_clipped = clipping != 0;
    layer.is_hidden = flags & 2 != 0;

    let mut extra = reader.section(false)?;
    let masks = extra.section(false)?;
    if !masks.rest().is_empty() {
        read_masks(masks, &mut layer, lengths.iter().any(|(id, _)| *id == -3))?;
    }
    layer.has_blend_ranges =
        extra.section(false)?.rest().as_chunks().0.iter().any(|range| *range != [0, 0, 255, 255]);
    layer.name = extra.pascal_string(4)?;
    layer.blocks = blocks(extra, header, 2)?;
    if let Some(mut name) = layer.block(b"luni") {
        layer.name = name.unicode_string()?;
    }
    layer.id = layer.block(b"lyid").and_then(|mut id| id.i32().ok());
    layer.fill = f32::from(layer.byte(b"iOpa").unwrap_or(255)) / 255.0;
    Ok((layer, lengths))
}

/// With a vector mask too, the first mask is a picture of both, and the painted one comes second.
fn read_masks(mut reader: Reader<'_>, layer: &mut Layer<'_>, has_second: bool) -> Read<()> {
    const DISABLED: u8 = 2;
    const RENDERED: u8 = 8;
    const HAS_SOFTNESS: u8 = 16;
    let mut mask = Mask { channel: -2, area: area(&mut reader)?, outside: reader.u8()? };
    let flags = reader.u8()?;
    let mut is_used = flags & (DISABLED | RENDERED) == 0;
    if has_second {
        is_used = reader.u8()? & DISABLED == 0;
        mask = Mask { channel: -3, outside: reader.u8()?, area: area(&mut reader)? };
    }
    layer.mask = is_used.then_some(mask);
    let given = if flags & HAS_SOFTNESS == 0 { 0 } else { reader.u8()? };
    for (softness, shift) in layer.softness.iter_mut().zip([0, 2]) {
        if given >> shift & 1 != 0 {
            softness.density = f32::from(reader.u8()?) / 255.0;
        }
        if given >> shift & 2 != 0 {
            softness.feather = descriptor::number(&reader.f64()?.into(), 0.0).clamp(0.0, 1000.0);
        }
    }
    Ok(())
}

/// A group's layers lie between a hidden divider and the group's own record.
fn tree<'a>(layers: impl Iterator<Item = Layer<'a>>) -> Read<Vec<Layer<'a>>> {
    let (mut current, mut outer) = (Vec::new(), Vec::new());
    for mut layer in layers {
        let divider = layer.block(b"lsdk").or(layer.block(b"lsct")).unwrap_or_default();
        match divider.rest().get(3) {
            Some(3) if outer.len() == DEEPEST => {
                return Err(
                    divider.damage(format!("its groups nest more than {DEEPEST} deep, which is the limit"))
                );
            }
            Some(3) => outer.push(std::mem::take(&mut current)),
            Some(1 | 2) => {
                layer.blend = divider
                    .rest()
                    .get(8..)
                    .and_then(|rest| rest.first_chunk().copied())
                    .unwrap_or(layer.blend);
                layer.children =
                    Some(outer.pop().map_or_else(Vec::new, |around| std::mem::replace(&mut current, around)));
                current.push(layer);
            }
            _ => current.push(layer),
        }
    }
    Ok(outer.into_iter().flatten().chain(current).collect())
}
