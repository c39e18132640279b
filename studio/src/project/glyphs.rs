//! The characters that a layer's legend can give to its tiles.

use backtick_sim::definitions::Material;

/// Narrow ones first, so that the columns of a file line up for as long as they can. No two of
/// them compose into one.
pub(super) fn spare_glyphs() -> impl Iterator<Item = char> {
    let ascii = ('a'..='z').chain('A'..='Z').chain('0'..='9').chain("@%&*+?!$<>".chars());
    let narrow = ('\u{c0}'..='\u{24f}').chain('\u{400}'..='\u{481}');
    let wide =
        ('\u{4e00}'..='\u{9fff}').chain('\u{ac00}'..='\u{d7a3}').chain('\u{20000}'..='\u{2a6df}');
    let all = ascii.chain(narrow).chain(wide);
    all.filter(|glyph| Material::BUILT_IN.iter().all(|(built_in, _)| built_in != glyph))
}
