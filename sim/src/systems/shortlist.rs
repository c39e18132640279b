//! Picking the few projectiles that need a closer look out of the many that don't.

use crate::Vec2;
use crate::state::Projectile;

#[derive(Default)]
pub(super) struct Shortlist(Vec<u32>);

impl Shortlist {
    /// The places of the projectiles that pass a test, given each and where it started. Which pass
    /// can't be predicted, so this does not branch on it.
    #[inline(always)]
    pub fn pick(
        &mut self,
        shots: &[Projectile],
        starts: &[Vec2],
        mut test: impl FnMut(&Projectile, Vec2) -> bool,
    ) -> &[u32] {
        self.0.resize(shots.len().max(self.0.len()), 0);
        let (places, mut count) = (&mut self.0[..], 0);
        for (at, (shot, from)) in (0..).zip(shots.iter().zip(starts)) {
            places[count] = at;
            count += usize::from(test(shot, *from));
        }
        &self.0[..count]
    }
}
