//! Cuts Lua source into tokens. It accepts any text: Lua itself judges the syntax.

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// In bytes from the start of the source.
    pub offset: usize,
    pub line: u32,
}

impl Token<'_> {
    /// Whether this is a name or a keyword.
    pub fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }
}

const LONG_SYMBOLS: [&str; 10] = ["...", "..", "::", "<<", ">>", "//", "==", "~=", "<=", ">="];

/// The tokens of `source`, without its comments and spacing.
pub(super) fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut offset, mut line, mut counted) = (0, 1, 0);
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        if first.is_ascii_whitespace() || first == '\x0b' {
            offset += 1;
        } else if let Some(comment) = rest.strip_prefix("--") {
            let to_line_end = || comment.find(['\n', '\r']).unwrap_or(comment.len());
            offset += 2 + long_bracket(comment).unwrap_or_else(to_line_end);
        } else {
            line += line_breaks(&source[counted..offset]);
            counted = offset;
            let length = token_length(rest, first);
            tokens.push(Token { text: &rest[..length], offset, line });
            offset += length;
        }
    }
    tokens
}

fn line_breaks(text: &str) -> u32 {
    (text.matches(['\n', '\r']).count() - text.matches("\r\n").count()) as u32
}

fn token_length(rest: &str, first: char) -> usize {
    let bytes = rest.as_bytes();
    match first {
        '"' | '\'' => quoted(bytes),
        '0'..='9' => numeral(bytes),
        '.' if bytes.get(1).is_some_and(u8::is_ascii_digit) => numeral(bytes),
        'a'..='z' | 'A'..='Z' | '_' => {
            bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count()
        }
        '[' => long_bracket(rest).unwrap_or(1),
        _ => LONG_SYMBOLS
            .iter()
            .find(|symbol| rest.starts_with(**symbol))
            .map_or(first.len_utf8(), |symbol| symbol.len()),
    }
}

/// The length of the `[==[ … ]==]` with which `text` starts, if it does.
fn long_bracket(text: &str) -> Option<usize> {
    let after_level = text.strip_prefix('[')?.trim_start_matches('=');
    let body = after_level.strip_prefix('[')?;
    let opening = text.len() - body.len();
    let closing = format!("]{}]", "=".repeat(opening - 2));
    Some(body.find(&closing).map_or(text.len(), |end| opening + end + closing.len()))
}

fn quoted(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        if byte == bytes[0] {
            return at + 1;
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
    bytes.len()
}

fn numeral(bytes: &[u8]) -> usize {
    let hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let exponent = if hexadecimal { b'p' } else { b'e' };
    let continues = |pair: &&[u8]| match pair[1] {
        b'+' | b'-' => pair[0].to_ascii_lowercase() == exponent,
        byte => byte.is_ascii_alphanumeric() || byte == b'.',
    };
    1 + bytes.windows(2).take_while(continues).count()
}
