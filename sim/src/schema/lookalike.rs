//! Characters that come with pasted text, and look like the plain ones that were meant.

/// Advice for one that stands where only the plain character will do.
pub fn lookalike_help(character: char) -> Option<String> {
    let (what, advice) = match character {
        '‘' | '’' | '‚' | '“' | '”' | '„' => {
            ("a curly quote", "type a straight one, ' or \"")
        }
        '‐' | '‑' | '–' | '—' | '−' => ("a typographic dash", "type - in its place"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            ("an invisible character", "delete it")
        }
        '\u{a0}' | '\u{202f}' => ("a no-break space", "type a plain space in its place"),
        _ if character.is_whitespace() && !character.is_ascii() => {
            ("a special space", "type a plain space in its place")
        }
        _ => return None,
    };
    Some(format!("there is {what} (U+{:04X}) here: {advice}", u32::from(character)))
}
