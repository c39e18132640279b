//! Undo gives back the very bytes, a gesture at a time.

use backtick_sim::definitions::Material;
use backtick_sim::{Rect, Value, Vec2};
use backtick_studio::project::edit::level::{
    Block, Cell, Easel, Kind, LevelFile, Outline, Stamp, blank_level,
};
use backtick_studio::project::edit::{Change, Draft};
use backtick_studio::project::{KINDS, Sources, toml};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::documents::{TANGLE, any_mutation, mutate};
use crate::{ROOM, project, seeded, set, text};

const HERO: &str = "heroes/hero.toml";

#[test]
fn all_that_one_gesture_changes_is_one_step() {
    let mut draft = Draft::new(project(&[]));
    for height in ["60", "70", "80"] {
        draft.apply("Drag", &set(HERO, "movement.jump_height", height)).unwrap();
    }
    draft.end_gesture();
    draft.apply("Type", &set(HERO, "health", "9")).unwrap();

    assert_eq!(draft.undo_label(), Some("Type"));
    assert_eq!(draft.undo(), [HERO]);
    assert!(text(draft.sources(), HERO).contains("jump_height = 80"));
    draft.undo();
    assert_eq!(
        (draft.sources(), draft.undo_label(), draft.redo_label()),
        (&project(&[]), None, Some("Drag"))
    );
    assert!(draft.unsaved().is_empty());
}

#[test]
fn an_edit_that_changes_nothing_is_no_step_and_keeps_redo() {
    let mut draft = Draft::new(project(&[]));
    draft.apply("First", &set(HERO, "health", "9")).unwrap();
    draft.undo();
    draft.apply("Nothing", &set(HERO, "name", "\"Hero\"")).unwrap();
    draft.end_gesture();
    assert_eq!((draft.undo_label(), draft.redo_label()), (None, Some("First")));
}

#[test]
fn a_change_that_fails_half_way_changes_nothing() {
    let sources = project(&[("levels/zz.toml", "hero = \"hero\"\nnot toml")]);
    let mut draft = Draft::new(sources.clone());
    let rename = Change::Rename { kind: "heroes", id: "hero".into(), to: "kit".into() };
    assert!(draft.apply("Rename", &rename).unwrap_err().to_string().contains("levels/zz.toml"));
    assert_eq!(draft.sources(), &sources);
}

#[derive(Clone, Debug)]
enum Deed {
    Mutate(Index, (u8, Index, Index, Value)),
    Paint(Index, (i32, i32), (i32, i32)),
    Place(Index, Index),
    Resize(Index, (i32, i32), (i32, i32)),
    Define(u8, Index, String),
    EndGesture,
    Undo,
    Redo,
}

fn any_deed() -> impl Strategy<Value = Deed> {
    let (pick, cell) = (any::<Index>, || (-2..45, -2..16));
    prop_oneof![
        3 => (pick(), any_mutation()).prop_map(|(file, mutation)| Deed::Mutate(file, mutation)),
        2 => (pick(), cell(), cell()).prop_map(|(level, from, to)| Deed::Paint(level, from, to)),
        1 => (pick(), pick()).prop_map(|(level, kind)| Deed::Place(level, kind)),
        1 => (pick(), cell(), (-3..3, -3..3)).prop_map(|(level, size, shift)| Deed::Resize(level, size, shift)),
        3 => (0..4_u8, pick(), "[aAé/]{1,2}").prop_map(|(how, which, id)| Deed::Define(how, which, id)),
        4 => Just(Deed::EndGesture),
        1 => Just(Deed::Undo),
        1 => Just(Deed::Redo),
    ]
}

/// Earlier deeds may have broken or deleted what this one needs.
fn change_for(deed: &Deed, sources: &Sources) -> Option<Change> {
    let pick = |index: &Index, count: usize| (count > 0).then(|| index.index(count));
    let level = |index| {
        LevelFile::open(
            sources,
            sources.ids("levels").nth(pick(index, sources.ids("levels").count())?)?,
        )
        .ok()
    };
    let cell = |(x, y): &(i32, i32)| Cell::new(*x, *y);
    Some(match deed {
        Deed::Mutate(file, mutation) => {
            let file = sources.paths().nth(pick(file, sources.paths().count())?)?;
            let mut value = toml::parse(&sources.text(file)?.ok()?).ok()?;
            mutate(&mut value, mutation);
            Change::Set { file: file.to_owned(), path: Vec::new(), value }
        }
        Deed::Paint(which, from, to) => {
            let mut file = level(which)?;
            let mut easel = Easel::new(file.level.layers.first_mut()?, file.size);
            easel.line(&Stamp::of_material(Material::SlopeDown), cell(from), cell(to));
            easel.shift(Block::between(cell(from), cell(to)), Cell::new(1, -1), false);
            drop(easel);
            file.painted([0])
        }
        Deed::Place(which, kind) => {
            let file = level(which)?;
            let mut arrangement = file.arrange();
            arrangement.place(
                *kind.get(&Kind::ALL),
                "a",
                &Outline::Body(Rect::new(Vec2::ZERO, Vec2::from_ints(9, 9))),
            );
            arrangement.into_change()
        }
        Deed::Resize(which, size, shift) => level(which)?.resized(cell(size), cell(shift)).ok()?,
        Deed::Define(how, which, to) => {
            let all = Vec::from_iter(
                KINDS
                    .into_iter()
                    .flat_map(|kind| sources.ids(kind).map(move |id| (kind, id.to_owned()))),
            );
            let ((kind, id), to) = (all[pick(which, all.len())?].clone(), to.clone());
            match how {
                0 => Change::Create {
                    kind: "levels",
                    id: to,
                    value: blank_level(Cell::new(9, 5), 16),
                },
                1 => Change::Duplicate { kind, id, to },
                2 => Change::Rename { kind, id, to },
                _ => Change::Delete { kind, id },
            }
        }
        Deed::EndGesture | Deed::Undo | Deed::Redo => return None,
    })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_sequence_of_edits_undone_restores_the_sources_exactly(deeds in prop::collection::vec(any_deed(), 1..30)) {
        let crlf_room = format!("\u{feff}# A room.\r\n{}", text(&project(&[]), ROOM).replace('\n', "\r\n"));
        let original = project(&[(ROOM, &crlf_room), ("enemies/tangle.toml", TANGLE), ("scripts/a.lua", "world.spawn('enemy', 'tangle', 0, 0)")]);
        let mut draft = Draft::new(original.clone());
        // A plain model of undo: a whole copy after each gesture, and a place among the copies.
        let (mut copies, mut place) = (vec![original.clone()], 0);
        for deed in deeds.iter().chain([&Deed::EndGesture]) {
            if !matches!(deed, Deed::EndGesture | Deed::Undo | Deed::Redo) {
                let before = draft.sources().clone();
                if change_for(deed, &before).is_some_and(|change| draft.apply("Edit", &change).is_err()) {
                    prop_assert_eq!(draft.sources(), &before);
                }
                continue;
            }
            draft.end_gesture();
            if *draft.sources() != copies[place] {
                place += 1;
                copies.splice(place.., [draft.sources().clone()]);
            }
            match deed {
                Deed::Undo => (_, place) = (draft.undo(), place.saturating_sub(1)),
                Deed::Redo => (_, place) = (draft.redo(), (place + 1).min(copies.len() - 1)),
                _ => {}
            }
            prop_assert_eq!(draft.sources(), &copies[place]);
        }
        for earlier in copies[..place].iter().rev() {
            draft.undo();
            prop_assert_eq!(draft.sources(), earlier);
        }
        prop_assert_eq!((draft.sources(), draft.undo_label()), (&original, None));
        for later in &copies[1..] {
            draft.redo();
            prop_assert_eq!(draft.sources(), later);
        }
    }
}
