//! MBF's friendly monsters, which fight the others and otherwise follow a player.

use sector0_math::{Bounds, Fixed};
use sector0_memory::push;

use crate::actor::{Actor, ActorId};
use crate::definitions::things::Flags;
use crate::physics::trace::can_see;
use crate::scene::Scene;

/// How far a friend looks for foes, on each axis.
const SEARCH_RANGE: Fixed = Fixed::int(1024);
/// The most lines of sight that one search tries.
const MAX_GLANCES: usize = 16;
/// A friend comes no nearer than this to whom it follows.
pub(super) const FRIEND_DISTANCE: u16 = 128;

fn is_fighter(actor: &Actor) -> bool {
    actor.body.flags.contains(Flags::MONSTER | Flags::SHOOTABLE)
}

/// Lists the friends for this tic, so that no sleeping monster has to search the map for them.
#[inline(never)]
pub(crate) fn list_friends(scene: &mut Scene) {
    scene.friends.clear();
    for (id, actor) in scene.actors.table.entries() {
        if actor.is(Flags::FRIEND) && is_fighter(actor) && push(&mut scene.friends, id).is_err() {
            return;
        }
    }
}

/// A monster of the other side that is in sight, and `is_noticed`.
#[inline(never)]
pub(super) fn find_foe(
    scene: &Scene,
    id: ActorId,
    is_noticed: &dyn Fn(&Actor) -> bool,
) -> Option<ActorId> {
    let (actors, actor, mut glances) = (&scene.actors, &scene.actors[id], 0);
    let mut suits = |it: &Actor| {
        let is_foe =
            is_fighter(it) && it.is(Flags::FRIEND) != actor.is(Flags::FRIEND) && is_noticed(it);
        glances += usize::from(is_foe);
        is_foe && glances <= MAX_GLANCES && can_see(&scene.level, actor, it)
    };
    if actor.is(Flags::FRIEND) {
        return [SEARCH_RANGE >> 2, SEARCH_RANGE].into_iter().find_map(|range| {
            actors.find_near(&scene.level, Bounds::around(actor.at, range), |_, it| suits(it))
        });
    }
    // Each look starts elsewhere in the list, so that in time all are tried.
    let start = (scene.tic as usize).checked_rem(scene.friends.len())?;
    let in_turn =
        scene.friends.iter().cycle().skip(start).take(scene.friends.len().min(MAX_GLANCES));
    in_turn.copied().find(|&it| suits(&actors[it]))
}
