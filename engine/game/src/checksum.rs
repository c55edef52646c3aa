//! One number that tells whether two worlds are in step.

use crate::save::hangings;
use crate::things::Flags;
use crate::{Power, World};

/// Folds words into one. Each step is reversible, so a change to any one word always shows.
#[derive(Default)]
pub(crate) struct Digest(pub u32);

impl Digest {
    #[inline(never)]
    pub fn add(&mut self, words: &[i32]) {
        for &word in words {
            self.0 = (self.0.rotate_left(13) ^ word as u32).wrapping_mul(0x9E37_79B1);
        }
    }
}

impl World {
    /// A digest of the dice, the actors, the player's kit and the moving parts of the level. It is
    /// the same on every machine, and leaves out how types, states and materials are numbered.
    pub fn checksum(&self) -> u32 {
        let (mut digest, kit, tally) = (Digest::default(), self.kit(), self.tally);
        let counts = [self.tic, self.random.0, tally.kills.got, tally.items.got, tally.secrets.got];
        digest.add(&counts.map(u32::cast_signed));
        digest.add(&[kit.armour.into(), kit.keys.bits().into(), self.pitch(), self.eye_z().0]);
        if kit.score > 0 {
            digest.add(&[kit.score.cast_signed()]);
        }
        digest.add(&kit.ammo.map(i32::from));
        digest.add(&kit.powers.map(i32::from)[..Power::Rewind as usize]);
        if kit.has(Power::Rewind) {
            digest.add(&[kit.tics_left(Power::Rewind).into(), self.rewindable_tics() as i32]);
            self.echo_tics().for_each(|(left, all)| digest.add(&[left as i32, all as i32]));
        }
        for it in self.actors.iter().filter(|actor| !actor.is(Flags::GONE)) {
            digest.add(&[it.at.x.0, it.at.y.0, it.z.0, it.angle.signed(), it.health]);
            digest.add(&[it.velocity.x.0, it.velocity.y.0, it.rise.0, it.tics_left.into()]);
        }
        for it in self.level.sectors.iter() {
            digest.add(&[it.floor.height.0, it.ceiling.height.0, it.light.into()]);
        }
        self.level.walls.iter().for_each(|it| digest.add(&[it.slid.0, it.action.into()]));
        for hole in self.level.holes() {
            digest.add(&hangings::of_mouth(Some(hole.mouth)));
            digest.add(&[hole.rim as i32, hole.twin.is_some().into()]);
        }
        let marks = self.level.marks().iter().filter(|mark| mark.is_some());
        marks.for_each(|&mark| digest.add(&hangings::of_mark(mark)));
        self.digest_tags(&mut digest);
        digest.0
    }
}
