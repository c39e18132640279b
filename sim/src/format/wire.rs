//! The encodings that the binary formats are made of: sections, deflate, CBOR and postcard.

use miniz_oxide::inflate::TINFLStatus;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::FormatError;

/// For what is written while a run is recorded.
pub(super) const QUICK: u8 = 1;
/// For what is written once and kept.
pub(super) const SMALL: u8 = 6;

/// The bytes of a file that are still to be read.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], FormatError> {
        self.0.split_off(..count).ok_or(FormatError::Truncated)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(FormatError::Truncated)?;
        self.0 = rest;
        Ok(*bytes)
    }

    pub fn u32(&mut self) -> Result<u32, FormatError> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Result<u64, FormatError> {
        self.array().map(u64::from_le_bytes)
    }

    /// The tag and the contents of the next section, or `None` at the end.
    pub fn section(&mut self) -> Result<Option<(u8, &'a [u8])>, FormatError> {
        let Some(tag) = self.0.split_off_first() else { return Ok(None) };
        let length = self.u32()?;
        Ok(Some((*tag, self.take(length as usize)?)))
    }
}

/// Appends a section: a tag, a length and the contents. Readers skip the tags they don't know.
pub(super) fn put_section(bytes: &mut Vec<u8>, tag: u8, contents: &[u8]) {
    bytes.push(tag);
    bytes.extend((contents.len() as u32).to_le_bytes());
    bytes.extend(contents);
}

pub(super) fn deflate(bytes: &[u8], effort: u8) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, effort)
}

/// Unpacks at most `limit_bytes` of `what`, taking memory only as the data comes.
pub(super) fn inflate(
    bytes: &[u8],
    what: &'static str,
    limit_bytes: usize,
) -> Result<Vec<u8>, FormatError> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, limit_bytes).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => FormatError::TooLarge { what, limit_bytes },
            _ => FormatError::damaged(format_args!("{what} does not unpack")),
        }
    })
}

/// Writing to memory fails only for types that refuse to be serialized, and we have none. The same
/// goes for [`to_postcard`].
pub(super) fn to_cbor<T: Serialize>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::new();
    let written = ciborium::into_writer(value, &mut bytes);
    debug_assert!(written.is_ok());
    bytes
}

pub(super) fn from_cbor<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, FormatError> {
    use ciborium::de::Error;
    ciborium::from_reader(bytes).map_err(|error| match error {
        Error::Semantic(_, message) => FormatError::Damaged(message),
        Error::RecursionLimitExceeded => FormatError::damaged("its values are nested too deeply"),
        Error::Io(_) | Error::Syntax(_) => FormatError::damaged("it holds malformed CBOR"),
    })
}

pub(crate) fn to_postcard<T: Serialize>(value: &T) -> Vec<u8> {
    let bytes = postcard::to_allocvec(value);
    debug_assert!(bytes.is_ok());
    bytes.unwrap_or_default()
}

/// Unlike postcard itself, refuses bytes that are left over.
pub(crate) fn from_postcard<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, FormatError> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        Ok(_) => Err(FormatError::damaged("a record has bytes left over")),
        Err(error) => Err(FormatError::damaged(format_args!("a record does not decode ({error})"))),
    }
}
