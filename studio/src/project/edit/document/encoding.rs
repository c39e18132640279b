//! Saves edited text as its file was saved: the same encoding, byte order mark and line ends.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Encodes `text`, which has `\n` line ends, in the manner of `original`.
pub(in crate::project::edit) fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let (old, _) = encoding.decode_without_bom_handling(&original[mark_length..]);
    let restored = old.contains("\r\n").then(|| restore_line_ends(&old, text));
    let text = restored.as_deref().unwrap_or(text);
    let mut bytes = original[..mark_length].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend_from_slice(text.as_bytes());
    }
    bytes
}

/// Lines before and after the edit keep their own ends, and the others get the file's usual one.
fn restore_line_ends(old: &str, new: &str) -> String {
    let old: Vec<&str> = old.split_inclusive('\n').collect();
    let new: Vec<&str> = new.split_inclusive('\n').collect();
    let same = |(old, new): &(&&str, &&str)| {
        old == new
            || old.strip_suffix("\r\n").is_some_and(|old| Some(old) == new.strip_suffix('\n'))
    };
    let head = old.iter().zip(&new).take_while(same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
    let mostly_crlf = old.iter().filter(|line| line.ends_with("\r\n")).count() * 2 >= old.len();
    let middle = new[head..new.len() - tail].concat();
    let middle = if mostly_crlf { middle.replace('\n', "\r\n") } else { middle };
    old[..head].concat() + &middle + &old[old.len() - tail..].concat()
}
