//! Names, named instances and sanity checks, through read-fonts.

use read_fonts::{
    FileRef, FontRef, ReadError, TableProvider,
    tables::{
        cmap::CmapSubtable,
        glyf::{Glyf, Glyph},
        head::MacStyle,
        loca::Loca,
        name::Name,
        os2::SelectionFlags,
    },
    types::{GlyphId, NameId},
};

use crate::{Axis, FaceInfo, internal::set_axis};

/// Components that one glyph may expand to. Real fonts stay in the dozens.
const MAX_COMPONENTS: u32 = 2048;
const MAX_COMPONENT_DEPTH: u32 = 32;
/// Characters that a face's maps may list between them: all of Unicode, sixteen times over.
const MAX_MAPPED: u64 = 16 * 0x11_0000;
/// Faces and named instances in one file, and axes in one face. Real fonts stay in the hundreds, and under twenty.
const MAX_STYLES: usize = 4096;
const MAX_AXES: u16 = 64;
/// Name records that listing a file's styles may search.
const MAX_NAMES_SEARCHED: u64 = 100_000_000;
/// What OS/2's width classes 1 to 9 stand for, in percent.
const WIDTHS: [f32; 9] = [50.0, 62.5, 75.0, 87.5, 100.0, 112.5, 125.0, 150.0, 200.0];

/// Every face of a font or collection, with a variable face listed once for each named instance.
pub(crate) fn faces(bytes: &[u8], default_family: &str) -> Result<Vec<FaceInfo>, ReadError> {
    let (mut faces, mut styles, mut searched) = (Vec::new(), 0, 0);
    for (index, font) in (0..).zip(FileRef::new(bytes)?.fonts()) {
        let font = font?;
        let (axis_count, instance_count) =
            font.fvar().map_or((0, 0), |fvar| (fvar.axis_count(), fvar.instance_count()));
        let records = font.name().map_or(0, |names| names.name_record().len() as u64);
        styles += 1 + usize::from(instance_count);
        searched += records * (4 + u64::from(axis_count) + u64::from(instance_count));
        if styles > MAX_STYLES || axis_count > MAX_AXES || searched > MAX_NAMES_SEARCHED {
            return Err(ReadError::MalformedData("it lists too many styles, axes or names"));
        }
        let base = base_face(&font, index, default_family)?;
        let instances = named_instances(&font, &base);
        // The default coordinates are a style too, unless an instance has taken their name.
        if !instances.iter().any(|instance| instance.axes == base.axes || instance.style == base.style) {
            faces.push(base);
        }
        faces.extend(instances);
    }
    Ok(faces)
}

fn base_face(font: &FontRef<'_>, index: u32, default_family: &str) -> Result<FaceInfo, ReadError> {
    let (head, names, os2) = (font.head()?, font.name().ok(), font.os2().ok());
    let named = |ids: &[NameId]| ids.iter().find_map(|id| name(names.as_ref()?, *id));
    let slanted = SelectionFlags::ITALIC | SelectionFlags::OBLIQUE;
    let axes = font.fvar().and_then(|fvar| fvar.axes()).unwrap_or_default().iter().map(|axis| Axis {
        tag: axis.axis_tag().to_string(),
        name: named(&[axis.axis_name_id()]).unwrap_or_else(|| axis.axis_tag().to_string()),
        min: axis.min_value().to_f32().min(axis.default_value().to_f32()),
        max: axis.max_value().to_f32().max(axis.default_value().to_f32()),
        value: axis.default_value().to_f32(),
    });
    let width_class =
        os2.as_ref().and_then(|os2| WIDTHS.get(usize::from(os2.us_width_class()).checked_sub(1)?));
    Ok(FaceInfo {
        // IDs 1 and 2 know only four styles to a family: they call Inter Black "Regular".
        family: named(&[NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::FAMILY_NAME])
            .unwrap_or(default_family.into()),
        style: named(&[NameId::TYPOGRAPHIC_SUBFAMILY_NAME, NameId::SUBFAMILY_NAME])
            .unwrap_or("Regular".into()),
        index,
        weight: os2.as_ref().map_or(400.0, |os2| os2.us_weight_class().into()),
        width: width_class.copied().unwrap_or(100.0),
        // Where another of these bits is set too, the less strict one counts.
        is_restricted: os2.as_ref().is_some_and(|os2| os2.fs_type() & 0xf == 2),
        has_color_layers: font.colr().is_ok() || font.svg().is_ok(),
        palettes: font.cpal().map_or(0, |cpal| cpal.num_palettes()),
        italic: head.mac_style().contains(MacStyle::ITALIC)
            || os2.is_some_and(|os2| os2.fs_selection().intersects(slanted)),
        axes: axes.collect(),
        is_first_of_atlas: false,
        nearest_style: None,
    })
}

fn named_instances(font: &FontRef<'_>, base: &FaceInfo) -> Vec<FaceInfo> {
    let (Ok(names), Ok(instances)) = (font.name(), font.fvar().and_then(|fvar| fvar.instances())) else {
        return Vec::new();
    };
    let faces = instances.iter().flatten().filter_map(|instance| {
        let mut face = FaceInfo { style: name(&names, instance.subfamily_name_id)?, ..base.clone() };
        for (axis, value) in base.axes.iter().zip(instance.coordinates) {
            set_axis(&mut face, &axis.tag, value.get().to_f32());
        }
        Some(face)
    });
    faces.collect()
}

/// A name in English if there is one, since that is what style names are compared in.
fn name(names: &Name<'_>, id: NameId) -> Option<String> {
    let mut records: Vec<_> = names.name_record().iter().filter(|record| record.name_id() == id).collect();
    records.sort_by_key(|record| match (record.platform_id(), record.language_id()) {
        (3, 0x409) => 0,
        (3, language) if language & 0xff == 9 => 1,
        (0, _) | (1, 0) => 2,
        _ => 3,
    });
    records.into_iter().find_map(|record| {
        let text = record.string(names.string_data()).ok()?.to_string();
        let text = text.trim_matches(|character: char| character.is_whitespace() || character == '\0');
        (!text.is_empty()).then(|| text.to_owned())
    })
}

/// Finds what would make a face draw nothing or hang: a table that the file is too short for, or a
/// character map or composite glyph that expands without measure.
pub(crate) fn check(bytes: &[u8], index: u32) -> Result<(), String> {
    let font = FontRef::from_index(bytes, index).map_err(|error| error.to_string())?;
    for record in font.table_directory().table_records() {
        if u64::from(record.offset()) + u64::from(record.length()) > bytes.len() as u64 {
            return Err(format!("the file is cut short inside its {} table", record.tag()));
        }
    }
    if !has_bounded_maps(&font) {
        return Err(format!("its cmap table lists over {MAX_MAPPED} characters"));
    }
    let (Ok(loca), Ok(glyf)) = (font.loca(None), font.glyf()) else { return Ok(()) };
    let mut known = vec![0; loca.len()];
    match (0..loca.len()).find(|glyph| components(&loca, &glyf, *glyph, 0, &mut known).is_none()) {
        Some(glyph) => Err(format!("glyph {glyph} contains itself or over {MAX_COMPONENTS} components")),
        None => Ok(()),
    }
}

/// Listing a face's characters walks each range from end to end, and one damaged byte can make that billions long.
fn has_bounded_maps(font: &FontRef<'_>) -> bool {
    let Ok(cmap) = font.cmap() else { return true };
    let mut listed = 0_u64;
    let mut fits = |first: u32, last: u32| {
        listed += u64::from(last.saturating_sub(first)) + 1;
        listed <= MAX_MAPPED
    };
    cmap.encoding_records().iter().all(|record| match record.subtable(cmap.offset_data()) {
        Ok(CmapSubtable::Format4(map)) => {
            let mut ranges = map.start_code().iter().zip(map.end_code());
            ranges.all(|(first, last)| fits(u32::from(first.get()), u32::from(last.get())))
        }
        Ok(CmapSubtable::Format12(map)) => {
            map.groups().iter().all(|group| fits(group.start_char_code(), group.end_char_code()))
        }
        Ok(CmapSubtable::Format13(map)) => {
            map.groups().iter().all(|group| fits(group.start_char_code(), group.end_char_code()))
        }
        _ => true,
    })
}

fn components(loca: &Loca<'_>, glyf: &Glyf<'_>, glyph: usize, depth: u32, known: &mut [u32]) -> Option<u32> {
    match known.get(glyph) {
        None => return Some(1),
        Some(0) => {}
        Some(count) => return Some(*count),
    }
    let mut count = 1;
    let found = loca.get(GlyphId::new(glyph as u32), glyf).and_then(|found| found.into_glyph());
    if let Some(Glyph::Composite(composite)) = found {
        for (component, _) in composite.component_glyphs_and_flags() {
            if depth == MAX_COMPONENT_DEPTH || count > MAX_COMPONENTS {
                return None;
            }
            count += components(loca, glyf, component.to_u32() as usize, depth + 1, known)?;
        }
    }
    known[glyph] = count;
    (count <= MAX_COMPONENTS).then_some(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A font that is one character map, of one range.
    fn mapping_up_to(last: u32) -> Vec<u8> {
        let directory = [0x0001_0000, 0x0001_0010, 0, u32::from_be_bytes(*b"cmap"), 0, 28, 40];
        let (records, map) = ([1, 0x0003_000a, 12], [0x000c_0000, 28, 0, 1, 0x41, last, 1]);
        directory.into_iter().chain(records).chain(map).flat_map(u32::to_be_bytes).collect()
    }

    #[test]
    fn a_range_of_characters_far_past_unicode_is_refused() {
        assert_eq!(check(&mapping_up_to(0x10_ffff), 0), Ok(()));
        assert!(check(&mapping_up_to(u32::MAX), 0).is_err_and(|cause| cause.contains("cmap")));
    }
}
