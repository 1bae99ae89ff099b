//! Big-endian numbers, strings and sections, with the place where one runs out.

/// What is wrong with a file, and at which byte.
#[derive(Debug)]
pub struct Damage {
    pub at: usize,
    pub cause: String,
}

pub type Read<T> = Result<T, Damage>;

#[derive(Clone, Copy, Default)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    /// The offset of `bytes` in the file.
    at: usize,
    /// What is being read, as that follows "in".
    what: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, what: "its header" }
    }

    pub fn within(self, what: &'static str) -> Self {
        Self { what, ..self }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes
    }

    pub fn damage(&self, cause: impl Into<String>) -> Damage {
        Damage { at: self.at, cause: cause.into() }
    }

    pub fn take(&mut self, count: usize) -> Read<&'a [u8]> {
        let taken = self
            .bytes
            .split_off(..count)
            .ok_or_else(|| self.damage(format!("is cut short or damaged in {}", self.what)))?;
        self.at += count;
        Ok(taken)
    }

    /// The next bytes, as a reader of their own.
    pub fn part(&mut self, count: usize) -> Read<Self> {
        let start = *self;
        Ok(Self { bytes: self.take(count)?, ..start })
    }

    /// Passes over what rounds a length up to a multiple, where that is there.
    pub fn skip_padding(&mut self, length: usize, multiple: usize) {
        _ = self.take((length.next_multiple_of(multiple) - length).min(self.bytes.len()));
    }

    pub fn array<const N: usize>(&mut self) -> Read<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn u8(&mut self) -> Read<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Read<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn i16(&mut self) -> Read<i16> {
        self.array().map(i16::from_be_bytes)
    }

    pub fn i32(&mut self) -> Read<i32> {
        self.array().map(i32::from_be_bytes)
    }

    pub fn f64(&mut self) -> Read<f64> {
        self.array().map(f64::from_be_bytes)
    }

    /// A count of four bytes, or of eight if it is long.
    pub fn length(&mut self, is_long: bool) -> Read<usize> {
        let length = if is_long {
            u64::from_be_bytes(self.array()?)
        } else {
            u32::from_be_bytes(self.array()?).into()
        };
        Ok(usize::try_from(length).unwrap_or(usize::MAX))
    }

    /// Bytes that follow their count.
    pub fn section(&mut self, is_long: bool) -> Read<Self> {
        let length = self.length(is_long)?;
        self.part(length)
    }

    /// Bytes that follow a count of one byte, the whole padded to a multiple.
    pub fn pascal_string(&mut self, multiple: usize) -> Read<String> {
        let length = self.u8()?.into();
        let text = String::from_utf8_lossy(self.take(length)?).into_owned();
        self.skip_padding(length + 1, multiple);
        Ok(text)
    }

    pub fn unicode_string(&mut self) -> Read<String> {
        let length = self.length(false)?;
        Ok(utf16(self.take(length.saturating_mul(2))?).trim_end_matches('\0').to_owned())
    }
}

pub fn utf16(bytes: &[u8]) -> String {
    String::from_utf16_lossy(
        &bytes.as_chunks().0.iter().map(|unit| u16::from_be_bytes(*unit)).collect::<Vec<_>>(),
    )
}
