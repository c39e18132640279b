//! Picking the few projectiles that need a closer look out of the many that don't.

use crate::Vec2;
use crate::state::Projectile;

const WORD: usize = u64::BITS as usize;

/// A bit for each projectile.
#[derive(Default)]
pub(super) struct Shortlist(Vec<u64>);

impl Shortlist {
    /// Lists the projectiles that pass a test, given each and where it started.
    ///
    /// Which pass can't be predicted, so this does not branch on it. Nor does it write to a place
    /// that depends on it: where a processor may not load ahead of such a store, as in many virtual
    /// machines, each test would wait for the last.
    #[inline(always)]
    pub fn pick(
        &mut self,
        shots: &[Projectile],
        starts: &[Vec2],
        mut test: impl FnMut(&Projectile, Vec2) -> bool,
    ) {
        self.0.resize(shots.len().div_ceil(WORD), 0);
        for (word, (shots, starts)) in
            self.0.iter_mut().zip(shots.chunks(WORD).zip(starts.chunks(WORD)))
        {
            let from_the_last = shots.iter().zip(starts).rev();
            *word = from_the_last
                .fold(0, |bits, (shot, from)| bits << 1 | u64::from(test(shot, *from)));
        }
    }

    /// The places of those that passed, in order.
    #[inline(always)]
    pub fn places(&self) -> impl Iterator<Item = usize> {
        let (mut words, mut next, mut bits) = (self.0.iter(), 0, 0_u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                (bits, next) = (*words.next()?, next + WORD);
            }
            let place = next - WORD + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(place)
        })
    }
}
