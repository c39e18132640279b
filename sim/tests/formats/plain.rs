//! A file's sections with no checksum or compression, so that a change to them reaches the code
//! behind those. It follows `docs/formats.md`.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub const HEADER_BYTES: usize = 28;

/// The tag and contents of each section, as far as there are whole ones.
pub fn sections(mut body: &[u8]) -> Vec<(u8, Vec<u8>)> {
    let mut sections = Vec::new();
    while let Some(([tag, length @ ..], rest)) = body.split_first_chunk::<5>() {
        let (contents, rest) = rest.split_at(rest.len().min(u32::from_le_bytes(*length) as usize));
        sections.push((*tag, contents.to_vec()));
        body = rest;
    }
    sections
}

pub fn join(sections: impl IntoIterator<Item = (u8, Vec<u8>)>) -> Vec<u8> {
    let framed =
        |(tag, it): (u8, Vec<u8>)| [&[tag], &(it.len() as u32).to_le_bytes()[..], &it].concat();
    sections.into_iter().flat_map(framed).collect()
}

/// The body of a file, unpacked.
pub fn unseal(file: &[u8]) -> Vec<u8> {
    recode(&file[..8], &file[HEADER_BYTES..], |packed| {
        decompress_to_vec(packed).unwrap_or_default()
    })
}

/// The file that has this unpacked body.
pub fn seal(magic: &[u8], plain: &[u8]) -> Vec<u8> {
    envelop(magic, &recode(magic, plain, |unpacked| compress_to_vec(unpacked, 0)))
}

pub fn envelop(magic: &[u8], body: &[u8]) -> Vec<u8> {
    let (length, checksum) = (body.len() as u64, xxh3_64_with_seed(body, 1));
    [magic, &1_u32.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), body].concat()
}

fn recode(magic: &[u8], body: &[u8], code: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    join(sections(body).into_iter().map(|(tag, contents)| match (magic, tag, &contents[..]) {
        (b"BTICKRUN", b'R', [kind @ (b'H' | b'D' | b'T'), rest @ ..]) => {
            (tag, [vec![*kind], code(rest)].concat())
        }
        (b"BTICKPAK", b'D' | b'P', _) | (b"BTICKSAV", b'S' | b'P' | b'D', _) => {
            (tag, code(&contents))
        }
        _ => (tag, contents),
    }))
}

/// Flips a bit in one byte of a tick's recorded hashes: 0 is in the state's, 4 in the outcome's,
/// and from 8 on they are the subsystems'.
pub fn with_wrong_hash(file: &[u8], tick: usize, byte: usize) -> Vec<u8> {
    let mut all = sections(&unseal(file));
    let (_, page) = all.iter_mut().filter(|(_, part)| part[0] == b'T').nth(tick / 512).unwrap();
    let count = u32::from_le_bytes(page[1..5].try_into().unwrap()) as usize;
    page[6 + byte * count + tick % 512] ^= 1;
    seal(&file[..8], &join(all))
}
