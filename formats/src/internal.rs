//! What Quoin's own crates share. None of it is promised to games.

pub use crate::{
    archive::Fingerprint,
    art::{
        ALL_FRAMES, Cut, Frame, IMAGE_EXTENSIONS, ImageContents, Shown, decode_pictures, image_setting,
        is_image, is_nearest, part_names, resolve, sheet_description, sheet_image, split_name,
    },
    assets::{IMPORT_RECORDS, PLAY_TESTS, is_picture},
    atlas_font::{AtlasFont, AtlasGlyph, SheetLayout, font_extension, is_bmfont},
    bundle::{
        Atlas, AtlasPage, BakedFace, BakedGlyph, BakedImage, Emphasis, LARGEST_DEFLATED_ASSET, PageKind,
        Region, atlas_of, bundle_of, is_bundle, reopen, reopen_bytes, stacked,
    },
    declared::{DeclaredPaths, keep_declared_paths},
    error::{NoSuch, count, located_under, nearest_name, no_such},
    expand::{ExpandError, Expanded, Expander},
    git::{CONFLICT_MARKERS, check_not_lfs_pointer, sides_of_conflict, write_git_files},
    json::{own_weight, read as read_json, write as write_json},
    lock::LOCK_FILE,
    look::{Look, StyleError, find_style, look_in_states, part_origin, whole_style},
    model::{
        Condition, KerningError, NAMED_EASINGS, Ramp, TextLayer, changed_source, check_kerning, data_fields,
        edges_along, effect_layers, effect_reach, font_source, if_set, is_unset, kerning_by_precedence,
        kerning_pairs, kerning_side, names_variant, part_bindings_mut, point_along, raster_channels,
        same_style_name, scaled_effects,
    },
    output::{BAKED_TTF_MARK, Output, check_no_sources, require_empty_folder},
    picture::{
        Blocks, check_sides, cropped, decode_as_stored, decode_size, decode_within, flipped, halved,
        ink_bounds, is_opaque, mirrored, paint_over, paste, resized, single_channel, to_jpeg, to_stored_png,
        without_metadata,
    },
    picture_names::{characters_named, private_characters},
    pixel_font::{INK, PIXEL_FONT_EXTENSION, PixelFont, PixelGlyph, Pixels},
    project::{
        STAND_INS, changed_files, is_script, path_beside, save_with, schemas, screen_file, with_files,
    },
    property::{
        DefaultValue, Invalidation, Property, PropertyError, PropertyPath, PropertyValue, Range, Section,
        Unit, ValueKind, bound_path, differing_fields, differing_properties, normalize_numbers, number_value,
        paths_overlap, property_manual, read_property, set_part_property, set_property, takes_tokens, unbind,
        whole_number,
    },
    recipe::{GlyphRecipe, LetteringLayers, LetteringPart, lettering_id},
    references::{
        Holder, Mentions, NameKind, Pattern, Reference, References, TreeName, font_files, for_each_reference,
        glyph_images, image_files, in_long_brackets, in_quotes, lies_in, names_given_to, rename_references,
        retarget, rewrite_names, with_ids_renamed, with_linked_images,
    },
    replace::{Contents, is_read_only, write_atomically, write_together},
    sample_data::{is_group_of_fields, lay_over, read_sample_data, samples_among_start_values},
    save::{ReadOnly, save_files},
    sounds::{SOUND_EXTENSIONS, SOUND_FOLDER, check_sound, sound_file, sound_name, sound_names},
    source::{
        check_path, decode_text, files_under, folder_entries, read_file, root_of, source_folder,
        with_replaced,
    },
    strings::{
        column_names_for, column_tags, match_columns, match_string_columns, nearest_text, shown_in,
        write_for_spreadsheets,
    },
    svg::Svg,
    svg_glyphs::SvgGlyphs,
    swap::{SWAP, inner_component, swaps},
    tokens::{
        ReadError, TokenError, Tokens, assign, element_from_json, element_keeping_unknown, refresh_tokens,
        refreshed_style, release_tokens, themed_manifest,
    },
    translations::{Translations, checksum, follow_string_edits, rename_translated},
    validate::{Invalid, Mistake, validate_element, validate_manifest, validate_style},
    woff::{unpack_font, unreadable_font},
    xml::parse_xml,
};

#[cfg(feature = "source-art")]
pub use crate::picture::with_profile;

/// Names that every system can hold.
pub mod file_name {
    pub use crate::file_name::*;
}

/// The words and signs of bindings.
pub mod formula {
    pub use crate::formula::*;
}

/// The built-in styles and tokens.
pub mod kit {
    pub use crate::kit::*;
}

/// How much a project may hold.
pub mod limits {
    pub use crate::limits::*;
}

/// Language tags.
pub mod locale {
    pub use crate::locale::*;
}
