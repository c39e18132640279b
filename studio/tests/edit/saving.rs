//! Saving, changes on disk under unsaved edits, and crashes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use backtick_studio::project::edit::{Change, Draft, Journal, Keep, Recovered, SaveError};
use backtick_studio::project::{self, Sources, Template};
use tempfile::TempDir;

use crate::{ROOM, set, text};

const HERO: &str = "heroes/hero.toml";

/// A blank project on disk, with a folder for recovery files beside it.
struct Disk {
    _folder: TempDir,
    root: PathBuf,
    recovery: PathBuf,
}

impl Disk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let (root, recovery) = (folder.path().join("game"), folder.path().join("recovery"));
        project::create(&root, Template::Blank).unwrap();
        Self { _folder: folder, root, recovery }
    }

    fn read(&self) -> Sources {
        Sources::read(&self.root).unwrap()
    }

    /// A draft in which the hero has 9 health.
    fn edited(&self) -> Draft {
        let mut draft = Draft::new(self.read());
        draft.apply("Edit", &set(HERO, "health", "9")).unwrap();
        draft
    }

    fn leftovers(&self) -> Option<Recovered> {
        Recovered::find(&self.recovery, Some(&self.root), &self.read()).unwrap()
    }

    fn journal(&self, draft: &Draft) -> Journal {
        let journal = Journal::start(&self.recovery, Some(&self.root)).unwrap();
        journal.keep(draft.saved(), draft.sources()).unwrap();
        journal
    }
}

fn rename(kind: &'static str, id: &str, to: &str) -> Change {
    Change::Rename { kind, id: id.to_owned(), to: to.to_owned() }
}

#[test]
fn saving_makes_the_folder_the_draft_and_undo_still_works_after_it() {
    let disk = Disk::new();
    let (original, mut draft) = (disk.read(), disk.edited());
    draft.apply("Rename", &rename("heroes", "hero", "Hero")).unwrap();
    draft
        .apply(
            "Create",
            &Change::Create {
                kind: "enemies",
                id: "é 1".into(),
                value: crate::value("{ health = 2 }"),
            },
        )
        .unwrap();
    draft.save(&disk.root).unwrap();
    assert_eq!((&disk.read(), draft.unsaved().len()), (draft.sources(), 0));

    draft.undo();
    draft.save(&disk.root).unwrap();
    assert_eq!(disk.read(), original);
}

#[test]
fn a_file_with_no_edits_follows_the_disk() {
    let disk = Disk::new();
    let mut draft = disk.edited();
    fs::write(disk.root.join(ROOM), "name = \"Elsewhere\"\n").unwrap();
    draft.follow_disk(&disk.read());
    assert_eq!(text(draft.sources(), ROOM), "name = \"Elsewhere\"\n");
    assert_eq!((draft.unsaved(), draft.conflicts().count()), (vec![HERO.to_owned()], 0));
    assert_eq!(draft.undo(), [HERO]);
}

#[test]
fn saving_never_writes_over_a_change_that_the_author_has_not_seen() {
    let disk = Disk::new();
    let mut draft = disk.edited();
    fs::write(disk.root.join(HERO), "health = 5\n").unwrap();
    assert!(matches!(draft.save(&disk.root), Err(SaveError::Conflicts(files)) if files == [HERO]));
    assert_eq!(text(&disk.read(), HERO), "health = 5\n");

    draft.settle(HERO, Keep::Mine);
    draft.save(&disk.root).unwrap();
    assert!(text(&disk.read(), HERO).contains("health = 9"));
}

#[test]
fn taking_the_disk_s_version_can_be_undone() {
    let disk = Disk::new();
    let mut draft = disk.edited();
    fs::write(disk.root.join(HERO), "health = 5\n").unwrap();
    draft.follow_disk(&disk.read());
    draft.settle(HERO, Keep::Disk);
    assert_eq!((text(draft.sources(), HERO).as_str(), draft.unsaved().len()), ("health = 5\n", 0));
    draft.undo();
    assert!(text(draft.sources(), HERO).contains("health = 9"));
}

#[test]
fn a_save_that_fails_names_the_file_and_keeps_the_edits() {
    let disk = Disk::new();
    let (original, mut draft) = (disk.read(), disk.edited());
    draft
        .apply(
            "Create",
            &Change::Create { kind: "enemies", id: "bat".into(), value: crate::value("{}") },
        )
        .unwrap();
    // Permissions don't stop root, but a file in a folder's place stops everyone.
    fs::write(disk.root.join("enemies"), "").unwrap();
    assert!(draft.save(&disk.root).unwrap_err().to_string().contains("bat.toml"));
    assert_eq!((disk.read(), draft.unsaved().len()), (original, 2));

    fs::remove_file(disk.root.join("enemies")).unwrap();
    assert_eq!(draft.save(&disk.root).unwrap(), 2);
}

#[test]
fn edits_are_offered_again_only_once_their_studio_is_gone() {
    let disk = Disk::new();
    let lost = disk.edited();
    let journal = disk.journal(&lost);
    assert!(disk.leftovers().is_none());
    drop(journal);

    let mut draft = Draft::new(disk.read());
    let journal = disk.leftovers().unwrap().restore(&mut draft);
    assert_eq!((draft.sources(), draft.conflicts().count()), (lost.sources(), 0));
    draft.save(&disk.root).unwrap();
    drop(journal);
    assert!(disk.leftovers().is_none());
}

#[test]
fn recovered_edits_to_a_file_that_has_changed_since_are_a_conflict() {
    let disk = Disk::new();
    drop(disk.journal(&disk.edited()));
    fs::write(disk.root.join(HERO), "health = 5\n").unwrap();
    let mut draft = Draft::new(disk.read());
    disk.leftovers().unwrap().restore(&mut draft);
    assert_eq!(Vec::from_iter(draft.conflicts()), [HERO]);
}

#[test]
fn a_rename_reaches_a_test_in_a_folder_of_its_own() {
    let disk = Disk::new();
    let test = disk.root.join("replays/first/Walk.INPUTS");
    fs::create_dir(test.parent().unwrap()).unwrap();
    fs::write(&test, "level room\n30 right\n").unwrap();
    let mut draft = Draft::new(disk.read());
    draft.refresh_inputs(&disk.root).unwrap();
    let rename = Change::Rename { kind: "levels", id: "room".into(), to: "hall".into() };
    draft.apply("Rename", &rename).unwrap();
    draft.save(&disk.root).unwrap();
    assert_eq!(fs::read_to_string(test).unwrap(), "level hall\n30 right\n");
}

#[test]
fn a_damaged_recovery_file_is_reported_once_and_set_aside() {
    let disk = Disk::new();
    drop(disk.journal(&disk.edited()));
    let mut files = fs::read_dir(&disk.recovery).unwrap().map(|entry| entry.unwrap().path());
    let file = files.find(|file| file.extension().unwrap() == "draft").unwrap();
    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() - 1]).unwrap();

    let error = Recovered::find(&disk.recovery, Some(&disk.root), &disk.read()).unwrap_err();
    assert!(error.to_string().contains("damaged"), "{error}");
    assert!(file.with_extension("unread").exists() && disk.leftovers().is_none());
}

/// Each of these saves renames the hero and the level, and so writes or deletes five files.
fn save_until_killed(folder: &Path) {
    let root = folder.join("game");
    let journal = Journal::start(&folder.join("recovery"), Some(&root)).unwrap();
    let mut draft = Draft::new(Sources::read(&root).unwrap());
    let name = |stem: &str, round: u32| {
        if round == 0 { stem.to_owned() } else { format!("{stem}{round}") }
    };
    for round in 0..100_000 {
        for (kind, stem) in [("heroes", "hero"), ("levels", "room")] {
            draft
                .apply("Rename", &rename(kind, &name(stem, round), &name(stem, round + 1)))
                .unwrap();
        }
        journal.keep(draft.saved(), draft.sources()).unwrap();
        if round == 0 {
            println!("\nsaving");
        }
        draft.save(&root).unwrap();
    }
}

#[test]
fn killed_at_a_hundred_moments_while_saving_the_project_opens_and_recovery_ends_the_save() {
    const CHILD: &str = "BACKTICK_TEST_SAVE_IN";
    if let Some(folder) = std::env::var_os(CHILD) {
        return save_until_killed(Path::new(&folder));
    }
    for moment in 0..100 {
        let disk = Disk::new();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["saving::killed_at_a_hundred_moments", "--nocapture"])
            .env(CHILD, disk.root.parent().unwrap());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "saving"));
        // Whenever the kill lands, what follows must hold.
        std::thread::sleep(Duration::from_micros(moment * 97));
        child.kill().unwrap();
        child.wait().unwrap();

        let mut draft = Draft::new(disk.read());
        project::compile_gameplay(draft.sources())
            .unwrap_or_else(|errors| panic!("at moment {moment}: {errors}"));
        if let Some(recovered) = disk.leftovers() {
            recovered.restore(&mut draft);
        }
        draft.save(&disk.root).unwrap();
        let definitions = project::compile_gameplay(&disk.read()).unwrap();
        assert_eq!(
            (definitions.heroes.len(), definitions.levels.len()),
            (1, 1),
            "at moment {moment}"
        );
        assert_ne!(definitions.game.hero.as_str(), "hero");
    }
}
