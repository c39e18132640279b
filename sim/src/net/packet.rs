//! The bytes of a frame, in full or as its difference from an earlier one.
//!
//! A packet holds the tick; the base's tick, if any; the ids that are gone; for each new or changed
//! entity its id, a mask and the fields that differ; and a checksum, which also covers the base.
//! A new entity is written as its difference from the entity before it, which it often resembles.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::bits::{BitReader, BitWriter, Widths};
use super::entity::{FIELDS, Words};
use super::{Entity, Frame};
use crate::{EntityId, Tick};

const TICK: Widths = [8, 16, 24, 32];
const AGE: Widths = [3, 6, 12, 32];
const COUNT: Widths = [0, 4, 10, 32];
const ID_GAP: Widths = [0, 3, 9, 32];
const CHECKSUM_BYTES: usize = 4;

enum Coding {
    /// The change, whose sign goes in the lowest bit.
    Change(Widths),
    /// The new value, in this many bits.
    Whole(u32),
}

/// In the order of [`Words`]. The first [`COMMON`] change often, and the rest share a bit of the mask.
const CODINGS: [Coding; FIELDS] = [
    Coding::Change([6, 11, 15, 32]), // x
    Coding::Change([6, 11, 15, 32]), // y
    Coding::Change([5, 8, 10, 32]),  // velocity x
    Coding::Change([5, 8, 10, 32]),  // velocity y
    Coding::Whole(super::entity::AIM_BITS),
    Coding::Whole(8),                // flags
    Coding::Change([4, 10, 18, 32]), // sequence
    Coding::Change([3, 8, 12, 32]),  // health
    Coding::Change([3, 8, 12, 32]),  // armor
    Coding::Change([2, 4, 8, 32]),   // weapon
    Coding::Change([3, 8, 12, 32]),  // ammo
    Coding::Change([2, 5, 10, 32]),  // definition
    Coding::Change([2, 4, 8, 32]),   // role
];
const COMMON: u32 = 7;
const RARE: u32 = FIELDS as u32 - COMMON;

/// Why a packet gave no frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PacketError {
    #[error("the packet is a difference from tick {needed}, and that frame was not given")]
    WrongBase { needed: Tick },
    #[error("the packet is damaged, or its base is from another run")]
    Damaged,
}

impl Frame {
    /// Replaces `bytes` with a packet: the whole frame, or what has changed since `base`.
    pub fn encode(&self, base: Option<&Frame>, bytes: &mut Vec<u8>) {
        bytes.clear();
        let mut writer = BitWriter::new(bytes);
        writer.number(self.tick(), TICK);
        writer.flag(base.is_some());
        if let Some(base) = base {
            writer.number(self.tick().wrapping_sub(base.tick()), AGE);
        }

        let gone: Vec<&Entity> =
            base.into_iter().flat_map(|base| self.despawns_since(base)).collect();
        writer.number(gone.len() as u32, COUNT);
        let mut ids = Ids::default();
        gone.iter().for_each(|old| ids.write(&mut writer, old.id()));

        let pairs =
            self.entities().iter().map(|new| (new, base.and_then(|base| base.get(new.id()))));
        let changed: Vec<_> = pairs.filter(|(new, old)| Some(*new) != *old).collect();
        writer.number(changed.len() as u32, COUNT);
        let (mut ids, mut neighbour) = (Ids::default(), Words::default());
        for (new, old) in changed {
            ids.write(&mut writer, new.id());
            write_fields(&mut writer, old.map_or(&neighbour, |old| &old.words), &new.words);
            neighbour = new.words;
        }
        writer.finish();
        let checksum = checksum(bytes, base);
        bytes.extend(checksum);
    }

    /// The tick of the frame that [`Frame::decode`] needs for this packet, if it needs one.
    pub fn base_tick(packet: &[u8]) -> Result<Option<Tick>, PacketError> {
        read_ticks(&mut BitReader::new(packet)).map(|(_, base)| base).ok_or(PacketError::Damaged)
    }

    /// Gives exactly the frame that was encoded. A whole frame ignores `base`.
    pub fn decode(packet: &[u8], base: Option<&Frame>) -> Result<Frame, PacketError> {
        let (body, sum) = packet.split_last_chunk().ok_or(PacketError::Damaged)?;
        let mut reader = BitReader::new(body);
        let (tick, needed) = read_ticks(&mut reader).ok_or(PacketError::Damaged)?;
        let matching = |needed| {
            base.filter(|base| base.tick() == needed).ok_or(PacketError::WrongBase { needed })
        };
        let base = needed.map(matching).transpose()?;
        if checksum(body, base) != *sum {
            return Err(PacketError::Damaged);
        }
        let entities = read_entities(&mut reader, base).filter(|_| reader.is_finished());
        entities.map(|entities| Frame::new(tick, entities)).ok_or(PacketError::Damaged)
    }
}

fn checksum(body: &[u8], base: Option<&Frame>) -> [u8; CHECKSUM_BYTES] {
    (xxh3_64_with_seed(body, base.map_or(0, Frame::digest)) as u32).to_le_bytes()
}

fn read_ticks(reader: &mut BitReader<'_>) -> Option<(Tick, Option<Tick>)> {
    let tick = reader.number(TICK)?;
    let base = if reader.flag()? { Some(tick.wrapping_sub(reader.number(AGE)?)) } else { None };
    Some((tick, base))
}

fn read_entities(reader: &mut BitReader<'_>, base: Option<&Frame>) -> Option<Vec<Entity>> {
    let mut ids = Ids::default();
    let gone: Vec<EntityId> =
        (0..reader.number(COUNT)?).map(|_| ids.read(reader)).collect::<Option<_>>()?;
    let (mut ids, mut neighbour, mut entities) = (Ids::default(), Words::default(), Vec::new());
    for _ in 0..reader.number(COUNT)? {
        let id = ids.read(reader)?;
        let old = base.and_then(|base| base.get(id));
        neighbour = read_fields(reader, old.map_or(neighbour, |old| old.words))?;
        entities.push(Entity::from_words(id, neighbour)?);
    }
    // The frame keeps the first entity of each id, which is the changed one.
    let kept = base
        .into_iter()
        .flat_map(Frame::entities)
        .filter(|old| gone.binary_search(&old.id()).is_err());
    entities.extend(kept);
    Some(entities)
}

/// Rising ids, each as its gap from the last.
#[derive(Default)]
struct Ids {
    next: u64,
}

impl Ids {
    fn write(&mut self, writer: &mut BitWriter<'_>, id: EntityId) {
        writer.number((u64::from(id.0) - self.next) as u32, ID_GAP);
        self.next = u64::from(id.0) + 1;
    }

    fn read(&mut self, reader: &mut BitReader<'_>) -> Option<EntityId> {
        let id = self.next + u64::from(reader.number(ID_GAP)?);
        self.next = id + 1;
        u32::try_from(id).ok().map(EntityId)
    }
}

fn write_fields(writer: &mut BitWriter<'_>, old: &Words, new: &Words) {
    let mask =
        (0..FIELDS).fold(0, |mask, field| mask | u32::from(old[field] != new[field]) << field);
    writer.bits(mask, COMMON);
    writer.flag(mask >> COMMON != 0);
    if mask >> COMMON != 0 {
        writer.bits(mask >> COMMON, RARE);
    }
    for field in (0..FIELDS).filter(|field| mask >> field & 1 == 1) {
        let change = new[field].wrapping_sub(old[field]);
        match CODINGS[field] {
            Coding::Change(widths) => {
                writer.number(((change << 1) ^ (change >> 31)) as u32, widths)
            }
            Coding::Whole(width) => writer.bits(new[field] as u32, width),
        }
    }
}

fn read_fields(reader: &mut BitReader<'_>, mut words: Words) -> Option<Words> {
    let mut mask = reader.bits(COMMON)?;
    if reader.flag()? {
        mask |= reader.bits(RARE)? << COMMON;
    }
    for field in (0..FIELDS).filter(|field| mask >> field & 1 == 1) {
        words[field] = match CODINGS[field] {
            Coding::Change(widths) => {
                let folded = reader.number(widths)?;
                words[field].wrapping_add((folded >> 1) as i32 ^ -((folded & 1) as i32))
            }
            Coding::Whole(width) => reader.bits(width)? as i32,
        };
    }
    Some(words)
}
