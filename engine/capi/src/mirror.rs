//! Frames for a render thread: what has changed is copied out, and a mirror there makes a whole frame of it again.

use std::{mem::take, ptr, slice};

use crate::{
    QuoinUi,
    frame::{Passes, QuoinBuffer, QuoinFrame, QuoinRange, QuoinUpload},
    guard::{Outcome, guarded, with},
    simple::{Calls, QuoinSimpleFrame, QuoinSimpleUpload},
};

/// A copy of what one frame has changed. It belongs to no UI, and may go to any thread.
pub struct QuoinChanges {
    form: Form,
    buffers: Vec<BufferChanges>,
    #[expect(dead_code, reason = "only C reads these, through the uploads")]
    texels: Vec<Vec<u8>>,
    sequence: u64,
}

/// Keeps a UI's buffers on a render thread. Any one thread at a time may use it.
#[derive(Default)]
pub struct QuoinMirror {
    buffers: [Vec<Word>; 8],
    last: Option<Box<QuoinChanges>>,
}

/// The bytes of vertices and indices have to be aligned as they are.
type Word = u32;

/// A frame, and all that it points to but its buffers and its texels.
#[expect(dead_code, reason = "only C reads the passes and the calls, through the frame")]
enum Form {
    Full(Box<QuoinFrame>, [Vec<QuoinUpload>; 2], Passes),
    Simple(QuoinSimpleFrame, Vec<QuoinSimpleUpload>, Calls),
}

impl Form {
    fn buffers(&mut self) -> Vec<&mut QuoinBuffer> {
        match self {
            Self::Full(frame, ..) => {
                let QuoinFrame { vertices, indices, specs, clips, order, quads, brushes, placements, .. } =
                    &mut **frame;
                vec![vertices, indices, specs, clips, order, quads, brushes, placements]
            }
            Self::Simple(frame, ..) => vec![&mut frame.vertices, &mut frame.indices],
        }
    }
}

struct BufferChanges {
    ranges: Vec<QuoinRange>,
    /// Those of each range, one after another.
    bytes: Vec<u8>,
}

/// Copies rows that lie `pitch` bytes apart, with nothing between them.
unsafe fn packed(first: *const u8, row: u32, rows: u32, pitch: u32) -> Vec<u8> {
    let row_at = |index: u32| unsafe {
        slice::from_raw_parts(first.add(index as usize * pitch as usize), row as usize)
    };
    (0..rows).map(row_at).collect::<Vec<_>>().concat()
}

/// `form` points into a UI that has had no call since.
unsafe fn copy_out(mut form: Form, sequence: u64) -> *mut QuoinChanges {
    let copy = |buffer: &mut QuoinBuffer| {
        let ranges = unsafe { slice::from_raw_parts(buffer.changes, buffer.change_count) }.to_vec();
        let all = unsafe { slice::from_raw_parts(buffer.bytes, buffer.size) };
        let bytes =
            ranges.iter().map(|range| &all[range.offset..][..range.size]).collect::<Vec<_>>().concat();
        buffer.changes = ranges.as_ptr();
        BufferChanges { ranges, bytes }
    };
    let (buffers, mut texels) = (form.buffers().into_iter().map(copy).collect(), Vec::new());
    match &mut form {
        Form::Full(frame, [plain, bc7], _) => {
            for upload in plain.iter_mut().chain(bc7.iter_mut()) {
                // A row of blocks is four texels high, and has four bytes for each texel across.
                let (bytes, rows) = if upload.channels == 0 {
                    (4, upload.height / 4)
                } else {
                    (upload.channels, upload.height)
                };
                let own = unsafe { packed(upload.texels, bytes * upload.width, rows, bytes * upload.stride) };
                (upload.texels, upload.stride) = (texels.push_mut(own).as_ptr(), upload.width);
            }
            (frame.uploads, frame.bc7_uploads) = (plain.as_ptr(), bc7.as_ptr());
        }
        Form::Simple(frame, uploads, _) => {
            for upload in uploads.iter_mut() {
                let own = unsafe { packed(upload.pixels, 4 * upload.width, upload.height, upload.pitch) };
                (upload.pixels, upload.pitch) = (texels.push_mut(own).as_ptr(), 4 * upload.width);
            }
            frame.uploads = uploads.as_ptr();
        }
    }
    Box::into_raw(Box::new(QuoinChanges { form, buffers, texels, sequence }))
}

/// In place of quoin_frame: a copy of what that would change, to give to quoin_mirror_frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_copy_frame(ui: *mut QuoinUi, everything: bool) -> *mut QuoinChanges {
    let copy = |own: &mut QuoinUi| unsafe {
        let frame = *own.next_frame(everything);
        let uploads = [(frame.uploads, frame.upload_count), (frame.bc7_uploads, frame.bc7_upload_count)]
            .map(|(first, count)| slice::from_raw_parts(first, count).to_vec());
        Ok(copy_out(Form::Full(Box::new(frame), uploads, take(&mut own.frame.passes)), own.frame.sequence))
    };
    unsafe { with(ui, copy) }.unwrap_or_default()
}

/// The same in place of quoin_simple_frame, for quoin_mirror_simple_frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_copy_simple_frame(ui: *mut QuoinUi, everything: bool) -> *mut QuoinChanges {
    let copy = |own: &mut QuoinUi| unsafe {
        let frame = *own.next_simple_frame(everything);
        let uploads = slice::from_raw_parts(frame.uploads, frame.upload_count).to_vec();
        Ok(copy_out(Form::Simple(frame, uploads, take(&mut own.simple.calls)), own.simple.sequence))
    };
    unsafe { with(ui, copy) }.unwrap_or_default()
}

/// Frees a copy that no mirror will get. The next has to be one of everything. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_changes_free(changes: *mut QuoinChanges) {
    guarded(|| Ok((!changes.is_null()).then(|| drop(unsafe { Box::from_raw(changes) }))));
}

/// A mirror for one UI.
#[unsafe(no_mangle)]
pub extern "C" fn quoin_mirror_new() -> *mut QuoinMirror {
    Box::into_raw(Box::default())
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_mirror_free(mirror: *mut QuoinMirror) {
    guarded(|| Ok((!mirror.is_null()).then(|| drop(unsafe { Box::from_raw(mirror) }))));
}

unsafe fn apply<'a>(mirror: *mut QuoinMirror, changes: *mut QuoinChanges) -> Outcome<&'a Form> {
    let mut changes =
        unsafe { Box::from_raw(ptr::NonNull::new(changes).ok_or("the changes are NULL")?.as_ptr()) };
    let mirror = unsafe { mirror.as_mut() }.ok_or("the mirror is NULL")?;
    if changes.sequence != 1 && mirror.last.as_ref().is_none_or(|last| last.sequence + 1 != changes.sequence)
    {
        return Err("the mirror has missed a frame; copy one with `everything`".into());
    }
    for ((buffer, changed), words) in
        changes.form.buffers().into_iter().zip(&changes.buffers).zip(&mut mirror.buffers)
    {
        words.resize(buffer.size.div_ceil(size_of::<Word>()), 0);
        let (whole, mut rest) = (bytemuck::cast_slice_mut::<_, u8>(words), &changed.bytes[..]);
        for range in &changed.ranges {
            let own;
            (own, rest) = rest.split_at(range.size);
            whole[range.offset..][..range.size].copy_from_slice(own);
        }
        buffer.bytes = whole.as_ptr();
    }
    Ok(&mirror.last.insert(changes).form)
}

/// Takes over a copy from quoin_copy_frame, and returns the frame that quoin_frame would have. That lasts until the
/// mirror's next call. It has to get every copy, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_mirror_frame(
    mirror: *mut QuoinMirror,
    changes: *mut QuoinChanges,
) -> *const QuoinFrame {
    let frame = guarded(|| match unsafe { apply(mirror, changes) }? {
        Form::Full(frame, ..) => Ok(ptr::from_ref(&**frame)),
        Form::Simple(..) => Err("the copy is of simple triangles".into()),
    });
    frame.unwrap_or_default()
}

/// The same for a copy from quoin_copy_simple_frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_mirror_simple_frame(
    mirror: *mut QuoinMirror,
    changes: *mut QuoinChanges,
) -> *const QuoinSimpleFrame {
    let frame = guarded(|| match unsafe { apply(mirror, changes) }? {
        Form::Simple(frame, ..) => Ok(ptr::from_ref(frame)),
        Form::Full(..) => Err("the copy is not of simple triangles".into()),
    });
    frame.unwrap_or_default()
}
