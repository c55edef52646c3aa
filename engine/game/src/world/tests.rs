//! What can only be tested from inside: a change to one field, and a voodoo doll.

use alloc::{boxed::Box, rc::Rc, string::String, vec::Vec};

use sector0_formats::Catalog;
use sector0_level::{BulletMark, Face, LinedefId, MaterialId, Mount, Mouth, SectorId};
use sector0_math::{Angle, Fixed, Point};
use sector0_wad::Library;

use super::*;
use crate::actor::MoveDir;
use crate::definitions::basics::Keys;
use crate::definitions::things::Flags;
use crate::specials::Triggers;

const SECOND: PlayerId = PlayerId(1);
const IMP: ActorId = ActorId(2);
const HALL: SectorId = SectorId(0);

/// Two players and an imp in a hall, whose light blinks and whose closet's door is about to open.
fn busy_world() -> World {
    let text = "sector0 sectors 1
        sector hall\neffect 2\n0,0 400,0 400,400 0,400
        sector closet\neffect 14\nceiling 0\n400,0 500,0 500,400 400,400
        thing 1 100,100\nthing 2 100,300\nthing 3001 300,200";
    let mut catalog = Catalog::default();
    catalog.add_text("test.txt", Box::new(String::from(text)));
    let level = catalog.load(&Library::default(), "test").unwrap().level;
    let rules = NetgameRules::of(crate::GameMode::Coop);
    let netgame = Some(NetgameSetup { rules, others: [None].into(), console_player: PlayerId(0) });
    let setup = Setup { netgame, ..Setup::default() };
    let mut world = World::new(level, Rc::new(Rules::doom()), setup).unwrap();
    (0..20).for_each(|_| world.tick_players(&[]));
    world
}

#[test]
fn a_change_to_any_part_changes_the_checksum() {
    type Edit = fn(&mut Simulation);
    const MOUTH: Mouth =
        Mouth { linedef: LinedefId(0), along: Fixed::int(64), height: Fixed::ZERO };
    let edits: &[(&str, Edit)] = &[
        ("nothing", |_| ()),
        ("frags", |it| it.scene.netgame.as_mut().unwrap().standings[1].frags += 1),
        ("tic", |it| it.scene.tic += 1),
        ("random numbers", |it| it.scene.random.0 += 1),
        ("skill", |it| it.scene.skill = Skill::Hard),
        ("tally", |it| it.scene.tally.kills.of += 1),
        ("exit", |it| it.specials.exit = Some(Exit::Secret)),
        ("place", |it| it.scene.actors[IMP].at.x.0 += 1),
        ("target", |it| it.scene.actors[IMP].target = Some(IMP)),
        ("owner", |it| it.scene.actors[IMP].owner = Some(IMP)),
        ("flags", |it| it.scene.actors[IMP].body.flags ^= Flags::AMBUSH),
        ("type", |it| it.scene.actors[IMP].kind.0 += 1),
        ("state", |it| it.scene.actors[IMP].state.as_mut().unwrap().0 += 1),
        ("direction", |it| it.scene.actors[IMP].ai.move_dir = Some(MoveDir(9))),
        ("threshold", |it| it.scene.actors[IMP].ai.threshold += 1),
        ("whose actor", |it| it.scene.actors[IMP].player = Some(SECOND)),
        ("first's weapons", |it| it.players[PlayerId::FIRST].inventory.weapons ^= 4),
        ("second's weapons", |it| it.players[SECOND].inventory.weapons ^= 4),
        ("weapon in hand", |it| it.players[SECOND].inventory.weapon = Some(0)),
        ("pending weapon", |it| it.players[SECOND].psprites.pending_weapon = Some(0)),
        ("gun's state", |it| it.players[SECOND].psprites.gun.as_mut().unwrap().state.0 += 1),
        ("refiring", |it| it.players[SECOND].psprites.is_refiring = true),
        ("ammunition", |it| it.players[SECOND].inventory.ammo[0] += 1),
        ("keys", |it| it.players[SECOND].inventory.keys = Keys::RED_CARD),
        ("last command", |it| it.players[SECOND].last_command.buttons = Buttons::USE),
        ("teleport's freeze", |it| it.players[SECOND].frozen_tics = 1),
        ("noise", |it| it.hearing.heard[0] = 1),
        ("noise's maker", |it| it.hearing.makers[0] = SECOND),
        ("specials' age", |it| it.specials.age += 1),
        ("mover's wait", |it| it.specials.movers.0[0].phase.wait_tics += 1),
        ("mover's goal", |it| it.specials.movers.0[0].route.out.0 += 1),
        ("light thinker", |it| it.specials.lights.0.clear()),
        ("floor", |it| it.scene.level.state.sectors[HALL].floor.height.0 += 1),
        ("sector's special", |it| it.scene.level.state.sectors[HALL].special = 9),
        ("flat", |it| {
            let flat = &mut it.scene.level.state.sectors[HALL].floor.material;
            *flat = MaterialId(u32::from(flat.0 == 0));
        }),
        ("mouth", |it| it.scene.level.set_shot_mouths([Some(MOUTH), None])),
        ("bullet mark", |it| {
            let (Mouth { linedef, along, .. }, mount) = (MOUTH, Mount::Floor(Fixed::ONE));
            it.scene.level.add_mark(BulletMark { linedef, face: Face::Front, along, mount });
        }),
    ];
    let (world, mut seen) = (busy_world(), Vec::new());
    for (part, edit) in edits {
        let mut changed = world.clone();
        edit(&mut changed.sim);
        assert!(!seen.contains(&changed.checksum()), "{part}");
        seen.push(changed.checksum());
    }
    assert_eq!(seen[0], busy_world().checksum());
}

#[test]
fn a_voodoo_doll_has_its_players_armour_drifts_and_is_saved() {
    let mut world = busy_world();
    let Simulation { scene, players, specials, .. } = &mut world.sim;
    let doll = scene.spawn(scene.rules.types.player, Point::int(200, 100), Angle::ZERO).unwrap();
    (scene.actors[doll].player, scene.actors[doll].ai.spawn_point) = (Some(SECOND), Some(0));
    (players[SECOND].inventory.armour, players[SECOND].inventory.armour_percent) = (50, 100);
    let dice = crate::definitions::things::Dice { count: 1, sides: 1, times: 20 };
    let shooter = players[PlayerId::FIRST].body;
    crate::attacks::Hitscan { triggers: Triggers::new(scene, players, specials) }.fire_bullets(
        shooter,
        1,
        dice,
        [Angle::ZERO; 2],
        false,
    );
    assert_eq!(players[SECOND].inventory.armour, 30);
    world.tick_players(&[]);
    assert!(world.actors()[doll].at.x > Fixed::int(200));

    let mut loaded = busy_world();
    loaded.restore(&world.snapshot().unwrap()).unwrap();
    assert_eq!(loaded.actors()[doll].player, Some(SECOND));
    assert!(loaded.actors() == world.actors());
}
