//! Running the code pointers of MBF and MBF21.

use sector0_level::Quirks;
use sector0_math::{Angle, Fixed, Point};

use super::Simulation;
use super::actions::Flow;
use crate::actor::{Actor, ActorId};
use crate::attacks::{Hitscan, seeking, spawning};
use crate::command::Buttons;
use crate::damage::{Damage, inflict};
use crate::definitions::things::{Condition, DoomBits, Flags, Link, MbfAction, labels};
use crate::physics::{rough_length, trace::can_see};
use crate::scene::Scene;

impl Simulation {
    #[inline(never)]
    pub(super) fn run_mbf_action(&mut self, id: ActorId, action: MbfAction) -> Flow {
        let Self { scene, players, hearing, .. } = self;
        let player = players.of(&scene.actors[id]);
        match action {
            MbfAction::Die => {
                let all = Damage::environmental(scene.actors[id].health);
                inflict(scene, players, id, all);
            }
            MbfAction::Halt => {
                let actor = &mut scene.actors[id];
                (actor.velocity, actor.rise) = (Point::ZERO, Fixed::ZERO);
            }
            MbfAction::Detonate => {
                let damage = scene.type_of(id).damage.times;
                self.combat().explode(id, damage.into(), damage);
            }
            MbfAction::Blast { damage, radius } => self.combat().explode(id, damage, radius),
            MbfAction::Mushroom { kind, slope, speed } => {
                self.combat().mushroom(id, kind, slope, speed)
            }
            MbfAction::Spawn { kind, up } => {
                let new = spawning::spawn_beside(
                    scene,
                    id,
                    kind,
                    Angle::ZERO,
                    [Fixed::ZERO, Fixed::ZERO, up],
                );
                if let Some(new) = new.filter(|_| !scene.level.quirks.contains(Quirks::OWN_SIDES)) {
                    scene.take_side_of(new, id);
                }
            }
            MbfAction::SpawnObject { kind, turn, offset, velocity } => {
                spawning::spawn_object(scene, id, kind, turn, [offset, velocity]);
            }
            MbfAction::Turn(angle) => scene.actors[id].angle += angle,
            MbfAction::Face(angle) => scene.actors[id].angle = angle,
            MbfAction::LineEffect { special, tag } => self.triggers().line_effect(id, special, tag),
            MbfAction::Projectile { kind, turn, pitch, right, up } => {
                self.combat().shoot_projectile(id, kind, [turn, pitch], [right, up]);
            }
            MbfAction::Melee { dice, berserk, range } => {
                let range = Some(range).filter(|&it| it > Fixed::ZERO);
                let has_hit =
                    Hitscan { triggers: self.triggers() }.strike(id, dice, berserk, range);
                return if has_hit { Flow::Next } else { Flow::Stop };
            }
            MbfAction::Alert => {
                let hunted =
                    if player.is_some() { Some(id) } else { scene.linked(id, Link::Target) };
                if let Some(hunted) = hunted.filter(|&it| scene.actors[it].player.is_some()) {
                    let noise =
                        Actor { sector: scene.actors[id].sector, ..scene.actors[hunted].clone() };
                    hearing.make_noise(scene, &noise);
                }
            }
            MbfAction::Seek { snap, most } => seeking::seek(scene, id, snap, most),
            MbfAction::FindTracer { field_of_view, blocks } => {
                seeking::find_tracer(scene, id, field_of_view, blocks)
            }
            MbfAction::ClearTracer => *scene.link_mut(id, Link::Tracer) = None,
            MbfAction::Jump { to, when } => {
                return if self.holds(id, when) { Flow::Enter(to) } else { Flow::Next };
            }
            MbfAction::AddBits(bits) => change_bits(scene, id, bits, |own, these| own | these),
            MbfAction::RemoveBits(bits) => change_bits(scene, id, bits, |own, these| own & !these),
            MbfAction::UseAmmo(amount) => {
                let amount = (amount != 0).then_some(amount.into());
                player
                    .into_iter()
                    .for_each(|it| players[it].inventory.use_ammo(amount, &scene.rules.types));
            }
            MbfAction::FlashTo(state) => {
                player.into_iter().for_each(|it| self.weapon(it).set_flash(Some(state)))
            }
        }
        Flow::Next
    }

    fn holds(&mut self, id: ActorId, condition: Condition) -> bool {
        let Self { scene, players, .. } = self;
        let (actor, types) = (&scene.actors[id], &scene.rules.types);
        let (player, other) = (players.of(actor).map(|it| &players[it]), |link| {
            Some(&scene.actors[scene.linked(id, link)?])
        });
        let lacks_ammo =
            |amount| player.is_some_and(|it| it.inventory.has_less_ammo_than(amount, types));
        match condition {
            Condition::Chance(times) => scene.random.chance(times.into()),
            Condition::HealthBelow(health) => actor.health < health,
            Condition::Sees(link, field_of_view) => other(link).is_some_and(|it| {
                seeking::is_in_view(actor, it.at, field_of_view) && can_see(&scene.level, actor, it)
            }),
            Condition::Closer(link, distance) => {
                other(link).is_some_and(|it| rough_length(it.at - actor.at) < distance.floor())
            }
            Condition::HasBits(bits) => bits_of(scene, id).contains(bits),
            Condition::AmmoBelow(amount) => lacks_ammo(amount),
            Condition::Firing { needs_ammo } => player.is_some_and(|it| {
                it.last_command.buttons.contains(Buttons::FIRE)
                    && it.psprites.pending_weapon.is_none()
                    && !(needs_ammo && lacks_ammo(0))
            }),
        }
    }
}

fn bits_of(scene: &Scene, id: ActorId) -> DoomBits {
    let actor = &scene.actors[id];
    DoomBits::of(actor.body.flags, scene.type_of(id).patched.bits ^ actor.toggled_bits)
}

fn change_bits(scene: &mut Scene, id: ActorId, bits: DoomBits, change: fn(u32, u32) -> u32) {
    let own = bits_of(scene, id);
    let new = DoomBits { doom: change(own.doom, bits.doom), mbf21: change(own.mbf21, bits.mbf21) };
    let (first, walks) = (scene.type_of(id).patched.bits, scene.has_sequence(id, labels::CHASE));
    let actor = &mut scene.actors[id];
    // One that has not hung so far is not to jump to the ceiling.
    let moves_freely = walks || !actor.is(Flags::HANGING);
    (actor.body.flags, actor.toggled_bits) =
        (new.applied_to(actor.body.flags, moves_freely), new.doom ^ first);
    scene.has_friends |= actor.is(Flags::FRIEND);
    scene.set_missile_gravity(id);
}
