//! Checks a sound file without decoding it, so that one which would play as silence is named instead.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use kira::sound::streaming::StreamingSoundData;

/// Sound is decoded whole, at 8 bytes a frame. This is 20 minutes at 48 kHz.
const MAX_FRAMES: usize = 57_600_000;
const UNREADABLE: &str = "is not a readable OGG Vorbis or WAV file";
const TRUNCATED: &str = "is truncated or damaged: export it again";
/// Up to and including the count of segments.
const OGG_PAGE_HEADER: usize = 27;
const OGG_LAST_PAGE: u8 = 4;

/// How long a file plays, or else what is wrong with it, to follow its name.
pub(super) fn seconds(bytes: Arc<[u8]>) -> Result<f64, String> {
    match &*bytes {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', chunks @ ..] => wav(chunks)?,
        [b'O', b'g', b'g', b'S', ..] => ogg(&bytes)?,
        _ => return Err(UNREADABLE.to_owned()),
    }
    // The decoder's arithmetic overflows on some damaged headers.
    let opened = AssertUnwindSafe(|| StreamingSoundData::from_cursor(Cursor::new(bytes)));
    let data = catch_unwind(opened).map_err(|_| UNREADABLE)?;
    let data = data.map_err(|cause| format!("{UNREADABLE}: {cause}"))?;
    match data.num_frames() {
        0 => Err("holds no samples".to_owned()),
        1..=MAX_FRAMES => Ok(data.duration().as_secs_f64()),
        _ => Err("is too long: the limit is 20 minutes at 48 kHz".to_owned()),
    }
}

fn wav(mut chunks: &[u8]) -> Result<(), String> {
    loop {
        let (name, rest) = chunks.split_first_chunk::<4>().ok_or(TRUNCATED)?;
        let (length, rest) = rest.split_first_chunk().ok_or(TRUNCATED)?;
        let length = u32::from_le_bytes(*length) as usize;
        let (body, rest) = rest.split_at_checked(length).ok_or(TRUNCATED)?;
        match (name, body) {
            (b"data", _) => return Ok(()),
            (b"fmt ", &[_, _, low, high, a, b, c, d, ..]) => {
                playable(u16::from_le_bytes([low, high]), [a, b, c, d])?
            }
            _ => {}
        }
        chunks = rest.get(length % 2..).ok_or(TRUNCATED)?;
    }
}

fn ogg(mut pages: &[u8]) -> Result<(), String> {
    loop {
        let (header, rest) = pages.split_first_chunk::<OGG_PAGE_HEADER>().ok_or(TRUNCATED)?;
        let [b'O', b'g', b'g', b'S', _, flags, .., segments] = *header else {
            return Err(TRUNCATED.to_owned());
        };
        let (lengths, rest) = rest.split_at_checked(segments.into()).ok_or(TRUNCATED)?;
        let length = lengths.iter().copied().map(usize::from).sum();
        let (body, rest) = rest.split_at_checked(length).ok_or(TRUNCATED)?;
        if body.starts_with(b"OpusHead") {
            return Err("is OGG Opus: export it as OGG Vorbis or WAV".to_owned());
        }
        if let Some(&[_, _, _, _, channels, a, b, c, d, ..]) = body.strip_prefix(b"\x01vorbis") {
            playable(channels.into(), [a, b, c, d])?;
        }
        if flags & OGG_LAST_PAGE != 0 {
            return Ok(());
        }
        pages = rest;
    }
}

fn playable(channels: u16, sample_rate: [u8; 4]) -> Result<(), String> {
    match (channels, u32::from_le_bytes(sample_rate)) {
        (_, 0) => Err("has a sample rate of 0".to_owned()),
        (1 | 2, _) => Ok(()),
        _ => Err(format!("has {channels} channels: export it as mono or stereo")),
    }
}
