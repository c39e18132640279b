//! A host plays a match of bots at 128 Hz, and feeds a spectator through a channel that drops a
//! tenth of the packets and reorders another tenth, both ways. Whatever the spectator shows is
//! exactly what the host captured at that tick.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;

use backtick_sim::bot::Bots;
use backtick_sim::net::{Frame, PacketError};
use backtick_sim::state::Rng;
use backtick_sim::{Batch, Config, Simulation, Tick, stress};

const TICKS: Tick = 10 * 128;
/// How long both ends keep a frame. A spectator that is further behind is sent a whole one.
const HISTORY_TICKS: Tick = 64;

/// Messages on their way, each with the tick at which it arrives.
struct Channel<T>(Vec<(Tick, T)>, Rng);

impl<T> Channel<T> {
    fn send(&mut self, now: Tick, message: T) {
        match self.1.below(10) {
            0 => {}
            1 => self.0.push((now + 4 + self.1.below(8), message)),
            _ => self.0.push((now + 2, message)),
        }
    }

    fn receive(&mut self, now: Tick) -> impl Iterator<Item = T> {
        self.0.extract_if(.., move |(due, _)| *due <= now).map(|(_, message)| message)
    }
}

#[derive(Default)]
struct History(BTreeMap<Tick, Frame>);

impl History {
    fn keep(&mut self, frame: Frame) {
        self.0.retain(|tick, _| tick + HISTORY_TICKS > frame.tick());
        self.0.insert(frame.tick(), frame);
    }

    /// Gives the tick to acknowledge.
    fn receive(&mut self, packet: &[u8]) -> Result<Tick, PacketError> {
        let base = Frame::base_tick(packet)?.and_then(|tick| self.0.get(&tick));
        let frame = Frame::decode(packet, base)?;
        let tick = frame.tick();
        self.keep(frame);
        Ok(tick)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let scene = stress::scene(20, 128).map_err(|problem| problem.message)?;
    let mut game = Simulation::new(Arc::new(scene), Config::default(), 1)?;
    let (mut bots, mut batch) = (Bots::new(1, 10), Batch::default());
    let mut packets = Channel(Vec::new(), Rng::new(2));
    let mut acknowledgements = Channel(Vec::new(), Rng::new(3));
    let (mut host, mut spectator) = (History::default(), History::default());
    let (mut acknowledged, mut bytes, mut received, mut worst_lag) = (0, 0, 0, 0);

    for now in 1..=TICKS {
        batch.clear();
        bots.act(&game, &mut batch);
        game.step(&batch);
        acknowledged = acknowledgements.receive(now).fold(acknowledged, Tick::max);
        let (frame, mut packet) = (Frame::capture(&game), Vec::new());
        frame.encode(host.0.get(&acknowledged), &mut packet);
        host.keep(frame);
        bytes += packet.len();
        packets.send(now, packet);

        for packet in packets.receive(now) {
            acknowledgements.send(now, spectator.receive(&packet)?);
            received += 1;
        }
        if let Some((tick, shown)) = spectator.0.last_key_value() {
            assert_eq!(Some(shown), host.0.get(tick), "the spectator is wrong at tick {now}");
            worst_lag = worst_lag.max(now - tick);
        }
    }
    assert!(received > TICKS * 8 / 10 && received < TICKS * 95 / 100);
    println!(
        "{received} of {TICKS} packets arrived, of {} bytes on average",
        bytes / TICKS as usize
    );
    println!("the spectator was always right, and at most {worst_lag} ticks behind");
    Ok(())
}

#[test]
fn the_spectator_stays_right() {
    main().unwrap();
}
