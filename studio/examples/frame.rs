//! Measures the studio's own work for a frame, with every panel open, and its memory while scrubbing.
//!
//! ```sh
//! backtick record --bot --ticks 216000 --stress 2000 -o hour.timeline
//! cargo run --profile measure --example frame -- hour.timeline
//! cargo run --profile measure --example frame -- --editor    # on a level of 4096 × 512 tiles
//! ```
//!
//! A frame is the studio's logic, layout and tessellation: all but the GL driver's part. The
//! window is 3840 × 2160, so that each panel has about the room that it has in use.

use std::collections::VecDeque;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use backtick_sim::reflect;
use backtick_studio::project::{self, Template};
use backtick_studio::ui::command::{Ask, Transport, Window};
use backtick_studio::ui::editor::{Editing, LevelEdit, Tool};
use backtick_studio::ui::{Folders, Start, Studio};
use eframe::egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};

const FRAMES: u32 = 600;
const FRAME_TIME: Duration = Duration::from_micros(16_667);

struct Bench {
    ctx: Context,
    studio: Studio,
    began: Instant,
    /// What the pointer does, one event to a frame.
    events: VecDeque<Event>,
}

impl Bench {
    fn new(start: Start) -> Result<Self, String> {
        let ctx = Context::default();
        let studio = Studio::new(&ctx, start)?;
        Ok(Self { studio, ctx, began: Instant::now(), events: VecDeque::new() })
    }

    /// Runs a frame, and waits out the rest of its sixtieth of a second. Gives the time that it
    /// took, and whether it asked for another.
    fn frame(&mut self) -> (Duration, bool) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(3840.0, 2160.0)));
        let input = RawInput {
            screen_rect,
            events: self.events.pop_front().into_iter().collect(),
            time: Some(self.began.elapsed().as_secs_f64()),
            ..RawInput::default()
        };
        let began = Instant::now();
        let mut output = self.ctx.run_ui(input, |ui| self.studio.show(ui));
        std::hint::black_box(
            self.ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
        );
        let spent = began.elapsed();
        let repaints =
            output.viewport_output.values().any(|viewport| viewport.repaint_delay < Duration::MAX);
        output.textures_delta.clear();
        std::thread::sleep(FRAME_TIME.saturating_sub(spent));
        (spent, repaints)
    }

    fn settle(&mut self) {
        for _ in 0..30 {
            while self.frame().1 && self.studio.is_busy() {}
        }
    }

    fn print_memory(&self, when: &str) {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak_kb = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok()
        });
        if let Some(peak_kb) = peak_kb {
            println!(
                "peak memory {when}: {} MB, with a checkpoint cap of {} MB",
                peak_kb / 1024,
                self.studio.view().settings.memory_cache_mb
            );
        }
    }

    fn measure(&mut self, name: &str, frames: u32, mut act: impl FnMut(&mut Studio, u32)) {
        let mut times: Vec<Duration> = (0..frames)
            .map(|frame| {
                act(&mut self.studio, frame);
                self.frame().0
            })
            .collect();
        times.sort();
        let [median, p99] =
            [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3);
        println!("{name:<34} frame p50 {median:5.2} ms   p99 {p99:5.2} ms");
    }
}

/// Pans and paints at every zoom, on rolling ground with 2,000 coins.
fn editor(home: &Path) -> Result<(), Box<dyn Error>> {
    let root = home.join("game");
    project::create(&root, Template::Demo)?;
    let glyph = |x: i32, y: i32| if (y + (x % 32 - 16).abs() / 2) % 16 < 6 { '#' } else { '.' };
    let rows: String =
        (0..512).flat_map(|y| (0..4096).map(move |x| glyph(x, y)).chain(['\n'])).collect();
    let coins: String = (0..2000)
        .map(|at| format!("{{ pickup = 'coin', at = [{}, 4232] }},\n", at * 32 + 8))
        .collect();
    let level =
        format!("start = [32768, 4224]\npickups = [{coins}]\n[[layers]]\nrows = '''\n{rows}'''\n");
    std::fs::write(root.join("levels/huge.toml"), level)?;

    let folders = Folders::under(home);
    let mut bench =
        Bench::new(Start { project: Some(root), runs: Vec::new(), folders, has_desktop: true })?;
    bench.studio.send(Editing::Open { file: "levels/huge.toml".to_owned(), path: String::new() });
    bench.studio.send(LevelEdit::Tool(Tool::Brush));
    bench.settle();
    bench.studio.send(LevelEdit::Zoom(2));
    for zoom in ["400%", "100%", "50%", "25%", "12.5%", "3%", "0.8%"] {
        bench.measure(&format!("panning at {zoom}"), FRAMES / 4, |studio, frame| {
            studio.send(LevelEdit::Nudge(if frame % 30 < 15 { 1 } else { -1 }, 0))
        });
        for stroke in 0..10 {
            let at = |step: u8| pos2(600.0 + f32::from(step) * 9.0, 300.0 + stroke as f32 * 37.0);
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            let button = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
            bench.events.extend([Event::PointerMoved(at(0)), button(at(0), true)]);
            bench.events.extend((1..28).map(|step| Event::PointerMoved(at(step))));
            bench.events.push_back(button(at(27), false));
        }
        bench.measure(&format!("painting at {zoom}"), FRAMES / 2, |_, _| {});
        bench.settle();
        bench.studio.send(LevelEdit::Zoom(if ["100%", "50%", "25%"].contains(&zoom) {
            -1
        } else {
            -2
        }));
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let original = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: frame RUN")?);
    let home = tempfile::tempdir()?;
    if original.as_os_str() == "--editor" {
        return editor(home.path());
    }
    // The benchmark records, so it works on a copy.
    let run = home.path().join(original.file_name().ok_or("usage: frame RUN")?);
    std::fs::copy(&original, &run).map_err(|error| format!("{}: {error}", original.display()))?;
    let start = Start {
        project: None,
        runs: vec![run],
        folders: Folders::under(home.path()),
        has_desktop: true,
    };
    let mut bench = Bench::new(start)?;
    let last = bench.studio.view().last_tick().max(1);
    let plotted =
        reflect::resolve("players[0].position.x").map_err(|mistake| mistake.to_string())?;
    for ask in [Ask::Watch, Ask::Why, Ask::History] {
        bench.studio.send(ask(plotted.clone()));
    }
    bench.studio.send(Window::Profile);
    bench.studio.send(Window::TileAll);
    bench.studio.send(Transport::Seek(last / 2));
    bench.measure("while the run is scanned", FRAMES / 4, |_, _| {});
    bench.settle();
    bench.measure("paused", FRAMES / 4, |_, _| {});
    bench.measure("dragging near the playhead", FRAMES, |studio, _| {
        studio.send(Transport::Step(-3))
    });
    let scattered = |frame: u32| (u64::from(frame) * 2_654_435_761 % u64::from(last)) as u32;
    bench.measure("scrubbing the whole run", FRAMES * 4, |studio, frame| {
        studio.send(Transport::Seek(scattered(frame)))
    });
    bench.print_memory("so far");
    bench.studio.send(Transport::Seek(last / 2));
    bench.studio.send(Transport::PlayPause);
    bench.measure("playing", FRAMES, |_, _| {});
    bench.studio.send(Transport::End);
    bench.studio.send(Transport::TakeControl);
    bench.measure("recording at the end", FRAMES / 2, |_, _| {});
    bench.studio.send(Transport::Pause);
    bench.studio.send(Ask::CompareFile(original));
    bench.studio.send(Transport::Seek(last / 2));
    bench.studio.send(Transport::PlayPause);
    bench.measure("playing beside a second run", FRAMES, |_, _| {});
    bench.studio.send(Transport::Pause);
    bench.settle();
    println!(
        "frames asked for in 120 while idle: {}",
        (0..120).filter(|_| bench.frame().1).count()
    );
    bench.print_memory("with the second run");
    Ok(bench.studio.finish()?)
}
