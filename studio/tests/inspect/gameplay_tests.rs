//! A project's replays as its tests.

use std::sync::Arc;

use backtick_sim::Definitions;
use backtick_studio::inspect::{self, Shard, Trial, Verdict};
use backtick_studio::project::Project;
use backtick_studio::timeline::{self, Progress};
use tempfile::TempDir;

use crate::scene::{self, content, content_with, run_under};

fn project(files: &[(&str, &[u8])]) -> (TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("replays")).unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join("replays").join(name), bytes).unwrap();
    }
    let project = Project { root: Some(folder.path().into()), sources: scene::sources() };
    (folder, project)
}

fn trials(project: &Project, today: &Arc<Definitions>) -> Vec<Trial> {
    inspect::run_cases(&inspect::cases(project).unwrap(), today, &Progress::default()).unwrap()
}

#[test]
fn a_failure_gives_the_tick_the_line_and_the_values() {
    let inputs = b"expect tick == 0\n20\nexpect players[0].health > 5 or count(enemies) == 0\n5\nexpect tick == 25";
    let (_folder, project) = project(&[("a.inputs", inputs), ("notes.md", b"no test")]);
    let [trial] = &trials(&project, &content())[..] else { panic!() };
    let reason = "tick 20, line 3: expected players[0].health > 5 or count(enemies) == 0\nplayers[0].health = 3\ncount(enemies) = 1";
    assert_eq!(trial.verdict, Verdict::Failed { tick: 20, reason: reason.into() });
}

#[test]
fn a_name_whose_accent_is_written_as_macos_does_is_found() {
    let (_folder, project) = project(&[("cafe\u{301}.inputs", b"5\nexpect tick == 5")]);
    assert_eq!(trials(&project, &content())[0].verdict, Verdict::Passed);
}

#[test]
fn a_broken_file_fails_by_itself() {
    let files: [(&str, &[u8]); 4] = [
        ("a.inputs", b"5\nexpect players[0].helth > 0"),
        ("b.inputs", b"set players[0].health true\n5"),
        ("c.replay", b"not a replay"),
        ("d.inputs", b"5 right"),
    ];
    let (_folder, project) = project(&files);
    let trials = trials(&project, &content());
    let message = |at: usize| trials[at].verdict.message().unwrap();
    assert!(
        message(0).contains("a.inputs:2:19") && message(0).contains("did you mean \"health\""),
        "{}",
        message(0)
    );
    assert!(message(1).contains("takes a whole number"), "{}", message(1));
    assert!(message(2).contains("c.replay"), "{}", message(2));
    assert_eq!(trials[3].verdict, Verdict::Passed);
}

#[test]
fn a_changed_replay_fails_until_it_is_accepted() {
    let [jump, walk] =
        ["10\n30 jump", "40 right"].map(|inputs| run_under(content(), inputs).to_bytes());
    let (folder, project) = project(&[("jump.replay", &jump), ("walk.replay", &walk)]);
    let ticks = |today| {
        trials(&project, today).iter().map(|trial| trial.verdict.tick()).collect::<Vec<_>>()
    };
    let unused = content_with("enemies/aardvark.toml", "", "health = 9");
    assert_eq!(ticks(&unused), [None, None]);

    let higher = content_with("heroes/hero.toml", "56", "70");
    assert_eq!(ticks(&higher), [Some(11), None]);
    assert!(
        trials(&project, &higher)[0]
            .verdict
            .message()
            .unwrap()
            .contains("players[0].position.y was ")
    );
    inspect::accept(&folder.path().join("replays/jump.replay"), &higher, &Progress::default())
        .unwrap();
    assert_eq!(ticks(&higher), [None, None]);
}

#[test]
fn timelines_and_bug_reports_are_tests_too() {
    let (folder, project) = project(&[]);
    let (tape, progress) = (scene::tape("10\n30 jump"), Progress::default());
    let file = |name| folder.path().join("replays").join(name);
    timeline::export(&tape, &file("a.timeline"), 0..=40, &progress).unwrap();
    inspect::report::write(&tape, &file("b.zip"), 0..=40, &progress).unwrap();
    let verdicts = |today: &_| trials(&project, today).into_iter().map(|trial| trial.verdict);
    assert_eq!(verdicts(&content()).collect::<Vec<_>>(), [Verdict::Passed, Verdict::Passed]);
    let higher = content_with("heroes/hero.toml", "56", "70");
    assert_eq!(verdicts(&higher).map(|verdict| verdict.tick()).collect::<Vec<_>>(), [Some(11); 2]);
}

#[test]
fn shards_take_each_file_once() {
    let names: Vec<_> = (0..7).map(|number| format!("{number}.inputs")).collect();
    let (_folder, project) =
        project(&names.iter().map(|name| (name.as_str(), &b"1"[..])).collect::<Vec<_>>());
    let shard = |text: &str| text.parse::<Shard>().unwrap().pick(inspect::cases(&project).unwrap());
    let mut files: Vec<_> =
        ["1/3", "2/3", "3/3"].into_iter().flat_map(shard).map(|case| case.file).collect();
    files.sort();
    assert_eq!(files, names.iter().map(|name| format!("replays/{name}")).collect::<Vec<_>>());
    for wrong in ["0/3", "4/3", "1/0", "1", "a/b"] {
        assert!(wrong.parse::<Shard>().is_err(), "{wrong}");
    }
}

#[test]
fn text_in_junit_stays_text() {
    let reason = "a < b & \"c\" ]]> \u{1}\nsecond line";
    let failed = Trial {
        verdict: Verdict::Failed { tick: 3, reason: reason.into() },
        ..Trial::unreadable("<é>.inputs", String::new())
    };
    let xml = inspect::junit(&[failed, Trial::unreadable("b.replay", "cut short".into())]);
    let document = roxmltree::Document::parse(&xml).unwrap();
    let find = |name| document.descendants().find(|node| node.has_tag_name(name)).unwrap();
    assert_eq!(
        ["tests", "failures", "errors"].map(|key| find("testsuite").attribute(key).unwrap()),
        ["2", "1", "1"]
    );
    assert_eq!(find("testcase").attribute("name"), Some("<é>.inputs"));
    assert_eq!(find("failure").text().unwrap(), reason.replace('\u{1}', "\u{fffd}"));
}
