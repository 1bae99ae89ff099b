//! Unpacks the pixels of layers and of the composite, to 8 bits.

use std::io::Read as _;

use quoin_formats::internal::limits;

use super::{
    file::{File, Header, Layer, Mode},
    raster::{Area, Plane, Raster},
    reader::{Read, Reader},
};

/// Samples of `rows` rows. Memory is only spent as the file gives data, whatever size it declares.
fn unpack(mut reader: Reader<'_>, header: Header, [width, rows]: [usize; 2]) -> Read<Vec<u8>> {
    let row_bytes = (width * header.depth).div_ceil(8);
    let total = row_bytes * rows;
    match reader.u16()? {
        0 => Ok(reader.take(total)?.to_vec()),
        1 => {
            let mut lengths = reader.part(rows * if header.is_large { 4 } else { 2 })?;
            let mut bytes = Vec::new();
            for row in 1..=rows {
                let length = if header.is_large { lengths.length(false)? } else { lengths.u16()?.into() };
                unpack_runs(reader.take(length)?, &mut bytes);
                if bytes.len() < row * row_bytes {
                    return Err(reader.damage("is damaged: a row of pixels is too short"));
                }
                bytes.truncate(row * row_bytes);
            }
            Ok(bytes)
        }
        method @ (2 | 3) => {
            let mut bytes = Vec::new();
            let outcome =
                flate2::read::ZlibDecoder::new(reader.rest()).take(total as u64).read_to_end(&mut bytes);
            if outcome.is_err() || bytes.len() < total {
                return Err(reader.damage("is damaged: its zipped pixels cannot be unpacked"));
            }
            if method == 3 {
                bytes.chunks_mut(row_bytes).for_each(|row| undo_prediction(row, header.depth));
            }
            Ok(bytes)
        }
        other => Err(reader.damage(format!("is damaged: pixels are packed by the unknown method {other}"))),
    }
}

/// PackBits.
fn unpack_runs(mut packed: &[u8], bytes: &mut Vec<u8>) {
    while let Some(&code) = packed.split_off_first() {
        match (code, packed.first()) {
            (..=127, _) => {
                bytes.extend(packed.split_off(..packed.len().min(usize::from(code) + 1)).unwrap_or_default())
            }
            (129.., Some(&byte)) => {
                bytes.resize(bytes.len() + 257 - usize::from(code), byte);
                packed = &packed[1..];
            }
            _ => {}
        }
    }
}

/// Each sample is stored as its difference from the last. Floats have all their first bytes first, and so on.
fn undo_prediction(row: &mut [u8], depth: usize) {
    if depth == 16 {
        let mut sum = 0_u16;
        for sample in row.as_chunks_mut().0 {
            sum = sum.wrapping_add(u16::from_be_bytes(*sample));
            *sample = sum.to_be_bytes();
        }
        return;
    }
    (1..row.len()).for_each(|index| row[index] = row[index].wrapping_add(row[index - 1]));
    if depth == 32 {
        let (planar, width) = (row.to_vec(), row.len() / 4);
        row.iter_mut().enumerate().for_each(|(index, byte)| *byte = planar[index % 4 * width + index / 4]);
    }
}

/// Colours in floats are linear light.
fn to_bytes(samples: &[u8], depth: usize, width: usize, is_color: bool) -> Vec<u8> {
    let encoded =
        |light: f32| if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    match depth {
        1 => {
            let bit = |row: &[u8], x: usize| if row[x / 8] >> (7 - x % 8) & 1 == 1 { 0 } else { 255 };
            samples.chunks(width.div_ceil(8)).flat_map(|row| (0..width).map(move |x| bit(row, x))).collect()
        }
        16 => samples
            .as_chunks()
            .0
            .iter()
            .map(|sample| ((u32::from(u16::from_be_bytes(*sample)) + 128) / 257) as u8)
            .collect(),
        32 => {
            let floats = samples.as_chunks().0.iter().map(|sample| f32::from_be_bytes(*sample));
            floats
                .map(|sample| (255.0 * if is_color { encoded(sample) } else { sample }).round() as u8)
                .collect()
        }
        _ => samples.to_vec(),
    }
}

fn interleaved(area: Area, colors: &[Vec<u8>], alpha: Option<&[u8]>) -> Raster {
    let [red, green, blue] = [0, 1, 2].map(|channel| &colors[channel % colors.len()]);
    let pixels =
        (0..area.count()).map(|at| [red[at], green[at], blue[at], alpha.map_or(255, |alpha| alpha[at])]);
    Raster { area, pixels: pixels.collect() }
}

impl Layer<'_> {
    fn channel(&self, header: Header, id: i16, area: Area) -> Read<Option<Vec<u8>>> {
        let Some((_, reader)) = self.channels.iter().find(|(own, _)| *own == id).filter(|_| area.count() > 0)
        else {
            return Ok(None);
        };
        if area.count() as u64 > limits::IMAGE_TEXELS {
            return Err(reader.damage(format!(
                "a layer has {} pixels; the limit is {}",
                area.count(),
                limits::IMAGE_TEXELS
            )));
        }
        let samples = unpack(*reader, header, area.size())?;
        Ok(Some(to_bytes(&samples, header.depth, area.size()[0], id >= 0)))
    }

    /// Its own pixels, which may be none.
    pub fn pixels(&self, header: Header) -> Read<Raster> {
        let colors = (0..header.mode.colors()).map(|id| self.channel(header, id as i16, self.area));
        let Some(colors) = colors.collect::<Read<Option<Vec<_>>>>()? else { return Ok(Raster::default()) };
        Ok(interleaved(self.area, &colors, self.channel(header, -1, self.area)?.as_deref()))
    }

    /// Its painted mask over an area.
    pub fn mask_over(&self, header: Header, area: Area) -> Read<Option<Plane>> {
        let Some(mask) = self.mask else { return Ok(None) };
        let values = self.channel(header, mask.channel, mask.area)?.unwrap_or_default();
        let value = |point| {
            mask.area.index(point).and_then(|index| values.get(index)).copied().unwrap_or(mask.outside)
        };
        Ok(Some(Plane::of(area, |point| f32::from(value(point)) / 255.0)))
    }
}

impl File<'_> {
    /// The picture that the file stores of all its layers. Where it is transparent, its colours are over white.
    pub fn composite(&self) -> Read<Raster> {
        let Header { canvas, channels, depth, mode, .. } = self.header;
        let [width, height] = canvas.size();
        let samples = unpack(self.composite, self.header, [width, height * channels])?;
        let wanted = mode.colors() + usize::from(self.composite_has_alpha);
        let planes = samples.chunks(samples.len() / channels).take(wanted).enumerate();
        let mut planes: Vec<_> =
            planes.map(|(channel, plane)| to_bytes(plane, depth, width, channel < mode.colors())).collect();
        let alpha = planes.split_off(mode.colors()).pop();
        let mut raster = interleaved(canvas, &planes, alpha.as_deref());
        for pixel in raster.pixels.iter_mut().filter(|_| mode == Mode::Indexed) {
            let index = pixel[0];
            let [red, green, blue] =
                [0, 256, 512].map(|start| self.palette.get(start + usize::from(index)).copied().unwrap_or(0));
            *pixel = [red, green, blue, if self.transparent_index == Some(index.into()) { 0 } else { 255 }];
        }
        Ok(raster)
    }
}
