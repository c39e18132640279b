//! What a `.zip` bug report holds, and what is refused as one.

use std::io::{Read, Write};
use std::path::Path;

use backtick_sim::Hashes;
use backtick_studio::inspect::report::{self, Note};
use backtick_studio::timeline::{Caps, Progress, Tape, Timeline};
use serde_json::Value;

use crate::scene::{content, plain, run_under};

fn json(file: &Path, name: &str) -> Value {
    let mut text = String::new();
    let mut zip = zip::ZipArchive::new(std::fs::File::open(file).unwrap()).unwrap();
    zip.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn pack(file: &Path, entries: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(file).unwrap());
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn a_report_holds_the_hashes_the_markers_and_the_build() {
    let run = run_under(content(), "60 right");
    let hash = format!("{:016x}", plain(&run)[50].hashes().state);
    let mut timeline = Timeline::new(run, Caps::default()).unwrap();
    timeline.add_marker(20, "the coin");
    timeline.add_marker(55, "after the end");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bug.zip");
    report::write(&timeline.tape(), &file, 0..=50, &Progress::default()).unwrap();

    let summary = json(&file, "report.json");
    assert_eq!(
        (&summary["final_tick"], &summary["actual_hash"], &summary["expected_hash"]),
        (&50.into(), &hash.as_str().into(), &hash[8..].into())
    );
    assert_eq!(summary["build"]["backtick"], env!("CARGO_PKG_VERSION"));
    assert_eq!(json(&file, "verification/result.json")["ok"], true);
    assert_eq!(json(&file, "state.json")["tick"], 50);
    assert_eq!(
        report::read(&file).unwrap().markers,
        [Note { tick: 20, name: "the coin".into(), note: String::new() }]
    );
}

#[test]
fn a_report_that_becomes_a_timeline_keeps_its_markers() {
    let notes = vec![Note { tick: 20, name: "the coin".into(), note: "look".into() }];
    let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    let [zip, copy] = ["bug.zip", "copy.timeline"].map(|name| folder.path().join(name));
    let tape = Tape::marked(run_under(content(), "30 right"), notes);
    report::write(&tape, &zip, 0..=30, &progress).unwrap();
    let opened = report::open_run(&zip, None).unwrap();
    backtick_studio::timeline::export(&opened, &copy, 0..=30, &progress).unwrap();
    let [marker] = &Tape::open(&copy, None).unwrap().markers()[..] else { panic!() };
    assert_eq!((marker.tick, &*marker.name, &*marker.note), (20, "the coin", "look"));
}

#[test]
fn a_run_that_does_not_verify_is_reported_with_the_state_where_it_fails() {
    let mut run = run_under(content(), "30 right");
    let ticks = plain(&run);
    run.forget_hashes();
    ticks.iter().for_each(|at| {
        run.add_hashes(at.tick(), &if at.tick() == 12 { Hashes::default() } else { at.hashes() })
    });
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bug.zip");
    report::write(&Tape::new(run), &file, 0..=30, &Progress::default()).unwrap();
    assert_eq!(json(&file, "verification/result.json")["mismatch"]["tick"], 12);
    assert_eq!(json(&file, "verification/actual.json")["tick"], 12);
}

#[test]
fn other_archives_are_refused_by_name_and_nothing_is_unpacked() {
    let folder = tempfile::tempdir().unwrap();
    let (file, replay) = (folder.path().join("x.zip"), run_under(content(), "9").to_bytes());
    let refusal = |entries: &[(&str, &[u8])]| {
        pack(&file, entries);
        report::read(&file).unwrap_err().to_string()
    };
    assert!(refusal(&[("../escape.txt", b"hello")]).contains("x.zip: it is not a bug report"));
    assert!(refusal(&[("report.json", br#"{"version": 2}"#)]).contains("newer release"));
    assert!(refusal(&[("report.json", b"{")]).contains("report.json is damaged"));
    assert!(refusal(&[("report.json", &vec![b' '; 17 << 20])]).contains("more than 16 MB"));
    assert!(
        refusal(&[("report.json", br#"{"final_tick": 9}"#), ("run.replay", &replay[..40])])
            .contains("run.replay")
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);

    pack(
        &file,
        &[
            ("bug/report.json", br#"{"final_tick": 99, "added later": 1}"#),
            ("bug/run.replay", &replay),
        ],
    );
    assert_eq!(report::read(&file).unwrap().tick, 9);
}
