//! A network snapshot is refused, or else it is encoded and decoded to the same frame.
#![no_main]

use std::sync::OnceLock;

use backtick_fuzz::midway;
use backtick_sim::net::Frame;
use xxhash_rust::xxh3::xxh3_64;

static BASE: OnceLock<Frame> = OnceLock::new();

fn seed() {
    let mut packet = Vec::new();
    for frame in midway().iter().map(Frame::capture) {
        for base in [None, Some(BASE.get_or_init(|| frame.clone()))] {
            frame.encode(base, &mut packet);
            backtick_fuzz::seed("packet", &packet);
        }
    }
}

libfuzzer_sys::fuzz_target!(init: seed(), |input: &[u8]| {
    // A whole frame gets a sound checksum, so that mutations reach the decoder.
    let body = &input[..input.len().saturating_sub(4)];
    let sealed = [body, &(xxh3_64(body) as u32).to_le_bytes()].concat();
    let decoded = Frame::decode(input, BASE.get()).or_else(|_| Frame::decode(&sealed, None));
    let Ok(frame) = decoded else { return };
    let mut packet = Vec::new();
    for base in [None, BASE.get()] {
        frame.encode(base, &mut packet);
        assert_eq!(Frame::decode(&packet, base).ok().as_ref(), Some(&frame));
    }
});
