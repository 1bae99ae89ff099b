//! Plays a project's sounds.

use std::io::Cursor;

use quoin_formats::{Bytes, FileError};
use rodio::{Decoder, DeviceSinkBuilder, MixerDeviceSink};

/// It opens the system's output when it is first needed, and stops what it plays when it is dropped.
#[derive(Default)]
pub struct Speaker {
    output: Option<Result<MixerDeviceSink, String>>,
}

impl Speaker {
    pub fn play(&mut self, path: &str, bytes: &Bytes) -> Result<(), FileError> {
        let failure =
            |cause: &dyn std::fmt::Display| FileError::new(path, format!("cannot be played: {cause}"));
        let sound = Decoder::try_from(Cursor::new(bytes.to_vec())).map_err(|error| failure(&error))?;
        let open = || {
            let mut output = DeviceSinkBuilder::open_default_sink()
                .map_err(|error| format!("no sound device opens ({error})"))?;
            output.log_on_drop(false);
            Ok(output)
        };
        self.output.get_or_insert_with(open).as_ref().map_err(|cause| failure(cause))?.mixer().add(sound);
        Ok(())
    }
}
