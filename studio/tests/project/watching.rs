//! The watcher tells of changes in contents, and of nothing else.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use backtick_studio::project::{self, LoadError, Sources, Watcher};

use crate::fixture::Desk;
use crate::tiled::{floor, tmx, with_objects};

type News = Receiver<Result<Sources, LoadError>>;

fn watch(desk: &Desk) -> (Watcher, News) {
    let (sender, news) = mpsc::channel();
    (Watcher::start(&desk.root(), desk.sources(), move |read| drop(sender.send(read))), news)
}

fn next(news: &News) -> Result<Sources, LoadError> {
    news.recv_timeout(Duration::from_secs(120)).expect("the watcher has news")
}

#[test]
fn the_first_news_is_of_the_one_save_that_changed_something() {
    let desk = Desk::new();
    let (before, (_watcher, news)) = (desk.sources(), watch(&desk));
    desk.write("game/game.toml", desk.read("game/game.toml"));
    desk.write("game/enemies/.crab.toml.swp", "swap");
    desk.write("game/run.timeline", "a run");
    desk.write("game/hazards/new.toml", "on = 2");
    assert_eq!(next(&news).unwrap().changed(&before), ["hazards/new.toml"]);
    std::fs::remove_file(desk.path("game/hazards/new.toml")).unwrap();
    assert_eq!(next(&news).unwrap(), before);
}

#[test]
fn saving_a_linked_map_reloads_its_level_and_a_broken_one_keeps_the_last_import() {
    let desk = Desk::new();
    desk.import("maps/cave.tmx", &tmx(&floor()));
    let (before, (_watcher, news)) = (desk.sources(), watch(&desk));
    desk.write("maps/cave.tmx", "<map");
    assert!(next(&news).unwrap_err().to_string().contains("cave.tmx"));
    assert_eq!(desk.sources(), before);
    desk.write("maps/cave.tmx", with_objects("<object id='1' type='coin' x='8' y='8'/>"));
    let definitions = project::compile_gameplay(&next(&news).unwrap()).unwrap();
    assert_eq!(definitions.levels.find("cave").unwrap().pickups.len(), 1);
}
