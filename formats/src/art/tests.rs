use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::{Bytes, Channels};

/// Each texel's red is its place in the picture, counted from 1.
fn numbered(size: [u32; 2]) -> Picture {
    let mut picture = Picture::blank(size, Channels::Four);
    (1..)
        .zip(picture.pixels_mut().chunks_mut(4))
        .for_each(|(number, texel)| texel.copy_from_slice(&[number, 0, 0, 255]));
    picture
}

fn project_with<const N: usize>(files: [(&str, Vec<u8>); N]) -> Project {
    let assets = files.into_iter().map(|(path, bytes)| (path.to_owned(), Bytes::new(bytes)));
    Project { assets: Arc::new(assets.collect()), ..Project::default() }
}

fn sheet(description: &Value) -> Project {
    project_with([
        ("images/a.png", numbered([4, 3]).to_png()),
        ("images/a.json", description.to_string().into()),
    ])
}

fn shown(project: &Project, name: &str) -> Result<Shown, FileError> {
    let mut contents = |file: &str| ImageContents::read(project, file, &project.assets[file]).map(Arc::new);
    resolve(&project.manifest, name, "en", &mut contents)
}

/// The reds of each frame, row by row.
fn reds(project: &Project, name: &str) -> Vec<Vec<u8>> {
    let of_frame = |frame: &Frame| {
        let pictures = decode_pictures(&frame.file, &project.assets[&*frame.file]).unwrap();
        frame.cut.apply(&pictures[frame.cut.picture as usize]).pixels().iter().step_by(4).copied().collect()
    };
    shown(project, name).unwrap().frames.iter().map(of_frame).collect()
}

#[test]
fn a_rotated_and_trimmed_frame_comes_out_upright_at_its_own_size() {
    let frame = json!({
        "frame": { "x": 1, "y": 0, "w": 3, "h": 2 }, "rotated": true, "trimmed": true,
        "spriteSourceSize": { "x": 1, "y": 0, "w": 3, "h": 2 }, "sourceSize": { "w": 4, "h": 3 },
    });
    let mut listed = frame.clone();
    listed["filename"] = "sword.png".into();
    for frames in [json!({ "sword.png": frame }), json!([listed])] {
        assert_eq!(
            reds(&sheet(&json!({ "frames": frames })), "images/a.png#sword.png"),
            [[0, 3, 7, 11, 0, 2, 6, 10, 0, 0, 0, 0]]
        );
    }
}

#[test]
fn a_sheets_tags_keep_their_timing_and_direction_and_its_slices_their_middles() {
    let frame = |x: u32| json!({ "filename": format!("a {x}"), "frame": { "x": x, "y": 0, "w": 1, "h": 1 }, "duration": 250 * (x + 1) });
    let tag = |name: &str, more: &str| json!({ "name": name, "from": 0, "to": 2, "direction": name, "repeat": more });
    let slice = json!({ "frame": 0, "bounds": { "x": 0, "y": 0, "w": 10, "h": 8 }, "center": { "x": 1, "y": 2, "w": 6, "h": 2 } });
    let meta = json!({ "frameTags": [tag("reverse", "1"), tag("pingpong", "")], "slices": [{ "name": "panel", "keys": [slice] }] });
    let project = sheet(&json!({ "frames": [frame(0), frame(1), frame(2)], "meta": meta }));
    assert_eq!(reds(&project, "images/a.png#pingpong"), [[1], [2], [3], [2]]);
    let once = shown(&project, "images/a.png#reverse").unwrap();
    assert_eq!(
        (once.loops, once.frames.iter().map(|frame| frame.end).collect()),
        (false, vec![0.75, 1.25, 1.5])
    );
    assert_eq!(shown(&project, "images/a.png#panel").unwrap().frames[0].slice, Sides([2.0, 3.0, 4.0, 1.0]));
}

#[test]
fn a_wrong_description_is_named_where_a_part_is_asked_for() {
    let error =
        |description: Value| shown(&sheet(&description), "images/a.png#sword").unwrap_err().to_string();
    assert!(
        error(json!({ "frames": { "sword": { "frame": 3 } } })).starts_with("images/a.json, frame sword: ")
    );
    let outside = error(json!({ "frames": { "sword": { "frame": { "x": 3, "y": 0, "w": 2, "h": 1 } } } }));
    assert_eq!(outside, "images/a.png: its region \"sword\" reaches outside its 4 x 3 texels");
    assert_eq!(reds(&sheet(&json!("something else")), "images/a.png")[0].len(), 12);
}

#[cfg(feature = "source-art")]
mod aseprite {
    use super::*;

    fn words(words: &[u16]) -> Vec<u8> {
        words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    fn text(text: &str) -> Vec<u8> {
        [words(&[text.len() as u16]), text.into()].concat()
    }

    fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
        let body = parts.concat();
        [words(&[body.len() as u16 + 6, 0, kind]), body].concat()
    }

    /// 2 x 1, with two frames, a hidden layer, a half transparent one, a tag and a slice.
    fn file() -> Vec<u8> {
        let layer =
            |flags, opacity| block(0x2004, &[words(&[flags, 0, 0, 0, 0, 0, opacity, 0]), text("Layer")]);
        let cel = |layer, x, red| {
            block(
                0x2005,
                &[words(&[layer, x, 0]), vec![255], vec![0; 9], words(&[1, 1]), vec![red, 0, 0, 255]],
            )
        };
        let tag = block(0x2018, &[words(&[1, 0, 0, 0, 0, 0, 1]), vec![1], vec![0; 12], text("back")]);
        let slice = block(
            0x2022,
            &[words(&[1, 0, 0, 0, 0, 0]), text("right"), words(&[0, 0, 1, 0, 0, 0, 1, 0, 1, 0])],
        );
        let frame = |milliseconds, chunks: &[Vec<u8>]| {
            block(0xf1fa, &[words(&[chunks.len() as u16, milliseconds, 0, 0, 0]), chunks.concat()])
        };
        let first = [layer(1, 255), layer(0, 255), layer(1, 128), tag, slice, cel(0, 1, 10), cel(1, 0, 99)];
        let mut header = words(&[0, 0, 0xa5e0, 2, 2, 1, 32, 1, 0]);
        header.resize(128, 0);
        [header, frame(250, &first), frame(500, &[cel(0, 0, 200), cel(2, 0, 100)])].concat()
    }

    #[test]
    fn layers_are_flattened_and_tags_and_slices_are_parts() {
        let project = project_with([("images/a.aseprite", file())]);
        assert_eq!(reds(&project, "images/a.aseprite"), [[0, 10], [150, 0]]);
        assert_eq!(reds(&project, "images/a.aseprite#right"), [[10]]);
        let back = shown(&project, "images/a.aseprite#back").unwrap();
        assert_eq!(
            back.frames.iter().map(|frame| (frame.cut.picture, frame.end)).collect::<Vec<_>>(),
            [(1, 0.5), (0, 0.75)]
        );
    }

    #[test]
    fn a_damaged_file_is_refused_by_name_or_read() {
        let (whole, mut random) = (file(), fastrand::Rng::with_seed(1));
        for length in 0..whole.len() {
            assert_eq!(decode_pictures("a.ase", &whole[..length]).unwrap_err().file, "a.ase");
        }
        for _ in 0..2000 {
            let mut damaged = whole.clone();
            damaged[random.usize(128..whole.len())] = random.u8(..);
            assert!(decode_pictures("a.ase", &damaged).ok().is_none_or(|pictures| pictures.len() == 2));
        }
    }
}
