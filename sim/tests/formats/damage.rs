//! No file, however damaged or large, is misread or makes a reader panic.

use std::sync::LazyLock;

use backtick_sim::format::{FileKind, FormatError, Inputs, Pack, Run, Save, literal};
use miniz_oxide::deflate::compress_to_vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::files::pack;
use crate::plain::{HEADER_BYTES, envelop, join, seal, unseal};
use crate::runs::{recorded, scene, seeded};

static FILES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let (run, end) = recorded(45);
    [run.to_bytes(), pack().to_bytes(), end.save()]
});

fn read(kind: usize, file: &[u8]) -> Result<(), FormatError> {
    match kind {
        0 => Run::from_bytes(file).map(|run| drop(run.to_inputs())),
        1 => Pack::from_bytes(file).map(drop),
        _ => Save::from_bytes(file)?.resume(scene(12)).map(drop),
    }
}

#[test]
fn every_truncation_is_called_one() {
    for (kind, file) in FILES.iter().enumerate() {
        for length in 1..file.len() {
            assert_eq!(read(kind, &file[..length]), Err(FormatError::Truncated));
        }
    }
}

#[test]
fn every_changed_byte_is_noticed() {
    for (kind, file) in FILES.iter().enumerate() {
        for at in 0..file.len() {
            let mut changed = file.clone();
            changed[at] ^= 1 << (at % 8);
            assert!(read(kind, &changed).is_err(), "byte {at} of file {kind}");
        }
        assert!(read(kind, &[file, &[0][..]].concat()).is_err());
    }
}

#[test]
fn a_file_of_another_kind_or_a_newer_release_is_refused_by_name() {
    let (found, wanted) = (FileKind::Pack, FileKind::Replay);
    assert_eq!(read(0, &FILES[1]), Err(FormatError::OtherKind { found, wanted }));
    assert_eq!(read(0, b"\x89PNG\r\n\x1a\n and so on"), Err(FormatError::Foreign(wanted)));
    for (kind, file) in FILES.iter().enumerate() {
        let newer = [&file[..8], &2_u32.to_le_bytes(), b"in a form unknown today"].concat();
        assert!(matches!(read(kind, &newer), Err(FormatError::Newer { found: 2, known: 1, .. })));
    }
}

#[test]
fn what_unpacks_past_a_limit_is_refused() {
    let page = [vec![b'T'], compress_to_vec(&vec![0; 9 << 20], 1)].concat();
    let refusal = read(0, &envelop(b"BTICKRUN", &join([(b'R', page)]))).unwrap_err();
    assert!(matches!(refusal, FormatError::TooLarge { .. }), "{refusal}");

    let lists_in_lists = [vec![0x81; 5000], vec![0]].concat();
    let refusal = read(2, &seal(b"BTICKSAV", &join([(b'P', lists_in_lists)]))).unwrap_err();
    assert!(refusal.to_string().contains("nested"), "{refusal}");
    assert!(literal::parse(&"{".repeat(100_000)).is_err());
}

fn line() -> impl Strategy<Value = String> {
    let words = "1 30 0 3.0 -1 99999999999 right JUMP join leave | , = aim move= slot 1,-1 0.5 set expect \
        action press sequence level seed start players[0].health { } [ ] \" ' \\ # é \t \r";
    let word = prop::sample::select(words.split(' ').collect::<Vec<_>>());
    prop::collection::vec((word, any::<bool>()), 0..7).prop_map(|words| {
        words.into_iter().flat_map(|(word, gap)| [word, if gap { " " } else { "" }]).collect()
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn changes_behind_the_checksum_never_panic(
        kind in 0..3_usize,
        changes in prop::collection::vec((any::<Index>(), any::<bool>(), any::<u8>()), 1..4),
    ) {
        let mut plain = unseal(&FILES[kind]);
        for (at, is_early, byte) in changes {
            // Most of a file is the text of its level, and its structure is at the two ends.
            let at = at.index(plain.len().min(1500));
            let at = if is_early { at } else { plain.len() - 1 - at };
            plain[at] = byte;
        }
        let file = seal(&FILES[kind][..8], &plain);
        prop_assert!(file.len() > HEADER_BYTES);
        prop_assert!(read(kind, &file).map_or_else(|error| !error.to_string().is_empty(), |()| true));
    }

    #[test]
    fn any_text_is_read_as_inputs_or_refused_at_a_place_in_it(lines in prop::collection::vec(line(), 1..3)) {
        let text = lines.join("\n");
        if let Err(error) = Inputs::parse(&text) {
            let line = text.lines().flat_map(|line| line.split('\r')).nth(error.line as usize - 1).unwrap();
            prop_assert!((1..=line.chars().count() + 1).contains(&(error.column as usize)), "{error}");
        }
    }
}
