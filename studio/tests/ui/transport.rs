//! Moving through time, and taking control.

use backtick_sim::Tick;
use backtick_studio::ui::command::{Notice, Transport};
use eframe::egui::{Event, Key, Modifiers, PointerButton};

use crate::harness::{WALK, Window};

/// The hash at `tick` by running straight from the start, with no seek.
pub fn straight_hash(window: &Window, tick: Tick) -> u64 {
    let view = window.view();
    let mut simulation = view.run().start().unwrap();
    while simulation.tick() < tick {
        view.run().advance(&mut simulation).unwrap();
    }
    simulation.hashes().state
}

#[track_caller]
fn assert_at(window: &Window, tick: Tick) {
    assert_eq!((window.tick(), window.view().playhead()), (tick, tick));
    assert!(window.has(&format!("{:016x}", straight_hash(window, tick))), "the hash is on show");
}

#[test]
fn buttons_move_the_playhead_and_leave_the_run_as_it_was() {
    let mut window = Window::blank();
    window.play(WALK);
    let before = window.view().run().prefix(100);
    assert_at(window.click("Go to end"), 100);
    assert_at(window.click("Step back").click("Step back"), 98);
    assert_at(window.click("Step forward"), 99);
    assert_at(window.click("Go to start"), 0);
    assert_at(window.click("Step back"), 0);
    assert_eq!(
        (window.view().run().prefix(100), window.view().timeline.branches().len()),
        (before, 1)
    );
}

#[test]
fn dragging_the_timeline_shows_the_tick_under_the_pointer() {
    let mut window = Window::blank();
    window.play(WALK).seek(100);
    let (from, to) = (window.point_in("Timeline ruler", 90), window.point_in("Timeline ruler", 37));
    assert_at(window.drag(from, to), 37);
}

#[test]
fn a_key_in_the_same_frame_as_the_end_of_a_drag_counts_after_it() {
    let mut window = Window::blank();
    window.play(WALK);
    let (from, to) = (window.point_in("Timeline ruler", 90), window.point_in("Timeline ruler", 37));
    let modifiers = Modifiers::NONE;
    let button = |pos, pressed| Event::PointerButton {
        pos,
        pressed,
        button: PointerButton::Primary,
        modifiers,
    };
    for event in [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to)] {
        window.harness.event(event);
    }
    assert_at(window.settle(), 37);
    let end =
        Event::Key { key: Key::End, physical_key: None, pressed: true, repeat: false, modifiers };
    window.harness.input_mut().events.extend([button(to, false), end]);
    assert_at(window.settle(), 100);
}

#[test]
fn any_speed_and_direction_reach_the_same_states() {
    let mut window = Window::blank();
    window.play("700 right jump\n700 left");
    window
        .send(Transport::Speed(64.0))
        .press(Key::Space)
        .until("the end", |window| !window.view().is_playing());
    assert_at(window.settle(), 1400);
    window.press(Key::Backspace).until("the start", |window| !window.view().is_playing());
    assert_at(window.settle(), 0);
    window
        .send(Transport::Speed(0.1))
        .press(Key::Space)
        .until("a slow tick", |window| window.tick() > 0);
    let tick = window.press(Key::Space).tick();
    assert_at(&window, tick);
}

#[test]
fn checkpoint_jumps_go_from_one_checkpoint_to_the_next() {
    let mut window = Window::blank();
    window.play("2000 right").seek(1000).press(Key::PageDown);
    let tick = window.tick();
    assert!(tick > 1000 && tick < 2000, "went to {tick}");
    assert_eq!(window.view().tape.checkpoints(tick..=tick), [tick]);
    assert!(window.press(Key::PageUp).tick() < tick);
}

#[test]
fn go_to_tick_takes_a_tick_or_a_time_and_refuses_one_past_the_end() {
    let mut window = Window::blank();
    window.play(WALK);
    assert_at(window.press_with(Modifiers::COMMAND, Key::G).type_text("42").press(Key::Enter), 42);
    assert_at(
        window.press_with(Modifiers::COMMAND, Key::G).type_text("0:01.5").press(Key::Enter),
        90,
    );
    assert_at(window.press_with(Modifiers::COMMAND, Key::G).type_text("101").press(Key::Enter), 90);
    assert!(window.has("from tick 0 to tick 100"));
}

#[test]
fn a_game_key_starts_a_new_run_and_is_recorded() {
    let mut window = Window::blank();
    let start = window.value("players[0].position.x");
    window.harness.key_down(Key::ArrowRight);
    window.until("twenty ticks", |window| window.tick() >= 20).press(Key::Escape);
    assert!(!window.view().is_playing());
    assert_ne!(window.value("players[0].position.x"), start);
    assert_at(&window, window.view().last_tick());
}

#[test]
fn taking_control_in_the_past_starts_a_branch_and_keeps_the_old_future() {
    let mut window = Window::blank();
    window.play(WALK).seek(20);
    let (old, old_end) = (window.view().timeline.active().id, straight_hash(&window, 100));
    window
        .click("Take control")
        .until("some play", |window| window.tick() >= 30)
        .press(Key::Escape);
    let view = window.view();
    assert_eq!((view.timeline.active().parent, view.timeline.active().forked_at), (Some(old), 20));
    let name = format!("Branch {}", view.timeline.branch(old).unwrap().name);
    window.click(&name).seek(100);
    assert_eq!(window.view().simulation.hashes().state, old_end);
}

#[test]
fn stalls_between_frames_never_change_the_outcome() {
    let mut window = Window::blank();
    window.play("100 right jump\n100 left").press(Key::Space);
    let mut stalls_seconds = [0.0, 7.0, 0.001, 0.09, 3600.0].into_iter().cycle();
    while window.view().is_playing() {
        let now = window.harness.ctx.input(|input| input.time);
        window.harness.input_mut().time = stalls_seconds.next().map(|stall| now + stall);
        window.harness.step();
    }
    assert_at(window.settle(), 200);
}

#[test]
fn going_to_another_window_pauses_the_recording() {
    let mut window = Window::blank();
    window.press(Key::Enter).until("some play", |window| window.tick() > 3);
    window.harness.event(Event::WindowFocused(false));
    assert!(!window.settle().view().is_playing());
}

#[test]
fn a_step_records_the_keys_that_are_held() {
    let mut window = Window::blank();
    window.play("10").seek(5);
    window.harness.key_down(Key::ArrowLeft);
    window.settle().press(Key::Period);
    assert_eq!((window.tick(), window.view().timeline.branches().len()), (6, 2));
    let (tick, held) = *window.view().run().held(0).last().unwrap();
    assert!(tick == 6 && held.movement.x < backtick_sim::Fx::ZERO);
}

#[test]
fn restart_plays_from_the_start_and_keeps_the_run() {
    let mut window = Window::blank();
    let old = window.play(WALK).seek(60).view().timeline.active().id;
    window
        .click("Restart")
        .until("a new branch", |window| window.view().timeline.active().id != old);
    let view = window.view();
    assert_eq!(
        (view.timeline.active().forked_at, view.timeline.branch(old).unwrap().run.last_tick()),
        (0, 100)
    );
}

#[test]
fn verification_passes_a_true_run_and_stops_on_the_tick_that_differs() {
    let mut window = Window::blank();
    window.play(WALK).click("Verify each step").send(Transport::Speed(8.0));
    window.press(Key::Space).until("the end", |window| !window.view().is_playing());
    assert_at(window.settle(), 100);
    crate::panels::open_with_wrong_hashes(&mut window, 40..=45);
    window
        .click("Verify each step")
        .press(Key::Space)
        .until("a stop", |window| !window.view().is_playing());
    assert_eq!(window.tick(), 40);
    assert!(matches!(window.notice(), Some(Notice::Failed(text)) if text.contains("tick 40")));
}

#[test]
fn slow_play_shows_pictures_between_two_ticks() {
    let mut window = Window::blank();
    window.play(WALK).send(Transport::Speed(0.1)).press(Key::Space);
    window.until("a picture halfway", |window| (0.4..0.6).contains(&window.view().alpha));
    assert_eq!(window.press(Key::Space).view().alpha, 1.0);
}
