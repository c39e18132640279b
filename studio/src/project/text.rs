//! Turns the bytes of a text file into text, whichever editor saved it.

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Bytes that are not text in any encoding we read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not {encoding} text; save the file as UTF-8")]
pub struct TextError {
    /// The line of the first bad byte, counted from 1.
    pub line: usize,
    encoding: &'static str,
}

/// Reads UTF-8, or UTF-16 with a byte order mark. The result has no mark, `\n` line ends, and
/// composed accents.
pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark_length..];
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(capacity.unwrap_or(bytes.len()));
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    if result != DecoderResult::InputEmpty {
        return Err(TextError { line: text.matches('\n').count() + 1, encoding: encoding.name() });
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(composed(text))
}

/// macOS writes "é" in a file's name as a letter and an accent, which no keyboard types.
pub(super) fn composed(text: String) -> String {
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

/// The line and column of a byte offset, both counted from 1, columns in characters.
pub(super) fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
}

/// "1 file", "2 files".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
