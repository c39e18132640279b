//! The music panel and lane, and the File menu's sound export and shipping.

use backtick_studio::project::Template;
use backtick_studio::ui::Panel;
use backtick_studio::ui::command::{File, Notice};

use crate::harness::Window;

/// The demo's tracks over a bare room: the boss comes after a second, and a third track is queued.
fn concert() -> Window {
    let room = "start = [24, 4]\nmusic = 'jungle'\nlayers = [{ rows = ['', '########'] }]
        [[rules]]
        id = 'alarm'
        when = 'start'
        do = [
            { action = 'push_music', target = 'boss', delay = 1, fade_out = 1, fade_in = 1 },
            { action = 'queue_music', target = 'skyway' },
            { action = 'sound', target = 'siren' },
            { action = 'sound', target = 'siren' },
        ]";
    let mut window = Window::project(Template::Demo, &[("levels/room.toml", room)]);
    window.play("level room\n200");
    window
}

#[test]
fn the_panel_shows_a_cross_fade_the_stack_the_queue_and_the_voices() {
    let mut window = concert();
    window.seek(90).show(Panel::Music);
    let pushed = window.view().simulation.state().music.requests.last().unwrap().tick;
    window.seek(pushed + 30);
    let labels = window.labels();
    assert_eq!(labels.iter().filter(|label| label.ends_with("at 71%")).count(), 2, "{labels:#?}");
    for text in
        ["1. boss", "2. jungle", "1. skyway", "push boss, by rule alarm", "siren", "already began"]
    {
        assert!(window.has(text), "no {text} in {labels:#?}");
    }
    window.click(&format!("queue at tick {pushed}"));
    assert_eq!(window.tick(), pushed);
    assert!(!window.seek(30).has("1. boss") && !window.has("siren"));
    assert!(window.show(Panel::Timeline).has("Music lane"));
}

#[test]
fn the_menu_exports_the_sound_of_a_run() {
    let mut window = concert();
    let path = window.path("mix.wav");
    window.send(File::ExportTo(path.clone()));
    let wav = hound::WavReader::open(path).unwrap();
    assert_eq!(wav.duration(), 201 * 735);
    assert!(wav.into_samples::<i16>().any(|sample| sample.unwrap() > 1000));
}

#[test]
fn shipping_from_the_menu_names_a_missing_asset() {
    let art = [("presentation/art.toml", "sprites.hero.image = 'art/hero.png'")];
    let mut window = Window::project(Template::Blank, &art);
    let folder = window.path("dist");
    window.send(File::ShipTo(folder.clone()));
    assert!(matches!(window.notice(), Some(Notice::Failed(text)) if text.contains("art/hero.png")));
    assert!(!folder.exists());
}
