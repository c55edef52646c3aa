//! Which fields each element of a plan has, and what they hold.

use alloc::vec::Vec;

use sector0_formats::Plan;
use sector0_level::{Goal, Id, Role};

use crate::document::Element;
use crate::document::fields::{Field, Value, condition_text, flag_bit, tag_text};

const MAX_PORTAL_WALLS: usize = 64;

/// A field of which there may be several.
type Numbered = fn(u8) -> Field;

/// The index in a sector's roles of the plate or `when` line that a field belongs to.
pub(super) fn role_place(roles: &[Role], field: Field) -> Option<usize> {
    use Field::*;
    let (Plate(n) | When(n) | Part(n) | Goal(n) | Speed(n)) = field else { return None };
    let is_alike = |&place: &usize| matches!(roles[place], Role::Plate(_)) == (field == Plate(n));
    (0..roles.len()).filter(is_alike).nth(n.into())
}

/// An element's fields, in a panel's order. A list, such as that of a sector's plates, ends in an
/// empty entry for adding another.
pub(super) fn fields(plan: &Plan, element: Element) -> Vec<Field> {
    use Field::*;
    #[rustfmt::skip]
    let fixed: &[Field] = match element {
        Element::Level => &[Sky, View, LightMap],
        Element::Vertex(_) => &[X, Y],
        Element::Sidedef(linedef, _) if plan.linedefs.get(linedef.index()).is_some_and(|it| it.back.is_none()) => {
            &[Middle, OffsetX, OffsetY, Action, Tag, LowerUnpegged, Hidden, Mapped]
        }
        Element::Sidedef(..) => &[
            Upper, Middle, Lower, OffsetX, OffsetY, Action, Tag, Blocking, BlocksMonsters,
            BlocksSound, Opaque, UpperUnpegged, LowerUnpegged, Secret, Hidden, Mapped,
            BlocksLandMonsters, BlocksPlayers, PassesUse,
        ],
        Element::Sector(_) => &[
            FloorHeight, CeilingHeight, FloorMaterial, CeilingMaterial, Light, Effect, Tag, Name, Hint,
        ],
        Element::Thing(_) => &[
            Kind, Angle, Easy, Medium, Hard, Ambush, Multiplayer, X, Y, NotCoop, NotDeathmatch, Friendly,
        ],
        Element::Decal(_) => &[Picture, Along, Height, Action, Tag, OnPicture],
        Element::Lamp(_) => &[Light, Reach, Height, X, Y],
        Element::Mouth(..) => &[Along, Height, When(0)],
        Element::Cell(..) | Element::Brush => &[],
    };
    if fixed.first().and_then(|&first| get(plan, element, first)).is_none() {
        return Vec::new();
    }
    let mut fields = fixed.to_vec();
    let lists: &[&[Numbered]] = match element {
        Element::Level => &[&[PortalWall]],
        Element::Sector(_) => &[&[Plate], &[When, Part, Goal, Speed]],
        _ => &[],
    };
    for list in lists {
        for n in 0..=u8::MAX {
            let before = fields.len();
            fields
                .extend(list.iter().map(|it| it(n)).filter(|&it| get(plan, element, it).is_some()));
            if fields.len() == before {
                break;
            }
        }
    }
    fields
}

pub(super) fn get(plan: &Plan, element: Element, field: Field) -> Option<Value> {
    let settings = &plan.settings;
    let tag = |tag| Value::Text(tag_text(&settings.tags, tag));
    let code = |code: u16| Value::Number(code.into());
    let flag =
        |flags: u16| Some(Value::Flag((flags & flag_bit(field)? != 0) != (field == Field::Opaque)));
    let place = |at: sector0_math::Point| match field {
        Field::X => Some(at.x.into()),
        Field::Y => Some(at.y.into()),
        _ => None,
    };
    Some(match element {
        Element::Level => match field {
            Field::Sky => Value::Picture(Some(settings.sky)),
            Field::View => code(settings.field_of_view.to_degrees() as u16),
            Field::LightMap if !settings.is_light_mapped => code(0),
            Field::LightMap => code(1 + u16::from(settings.spares_ceilings)),
            Field::PortalWall(n) => {
                let (n, walls) = (usize::from(n), &settings.portal_walls);
                (n <= walls.len() && n < MAX_PORTAL_WALLS).then_some(())?;
                Value::Material(walls.get(n).copied())
            }
            _ => return None,
        },
        Element::Vertex(vertex) => place(*plan.vertices.get(vertex.index())?)?,
        Element::Sidedef(linedef, face) => {
            let linedef = plan.linedefs.get(linedef.index())?;
            let side = linedef.side(face)?;
            match field {
                Field::Upper => Value::Material(side.upper),
                Field::Middle => Value::Material(side.middle),
                Field::Lower => Value::Material(side.lower),
                Field::OffsetX => side.offset.x.into(),
                Field::OffsetY => side.offset.y.into(),
                Field::Action => code(linedef.special),
                Field::Tag => tag(linedef.tag),
                Field::Easy | Field::Medium | Field::Hard => return None,
                Field::Ambush | Field::Multiplayer => return None,
                Field::NotCoop | Field::NotDeathmatch | Field::Friendly => return None,
                Field::Opaque if linedef.back.is_none() => return None,
                _ => flag(linedef.flags.bits())?,
            }
        }
        Element::Sector(sector) => {
            let sector = plan.sectors.get(sector.index())?;
            match field {
                Field::FloorHeight => sector.floor.height.into(),
                Field::CeilingHeight => sector.ceiling.height.into(),
                Field::FloorMaterial => Value::Material(Some(sector.floor.material)),
                Field::CeilingMaterial => Value::Material(Some(sector.ceiling.material)),
                Field::Light => code(sector.light.into()),
                Field::Effect => code(sector.special),
                Field::Tag => tag(sector.tag),
                Field::Name => Value::Text(sector.name.clone()),
                Field::Hint => Value::Text(sector.hint.clone()),
                _ => role(plan, &sector.roles, field)?,
            }
        }
        Element::Thing(thing) => {
            let thing = plan.things.get(thing)?;
            match field {
                Field::Kind => code(thing.kind),
                Field::Angle => code(thing.angle.to_degrees() as u16),
                Field::Easy | Field::Medium | Field::Hard => flag(thing.flags.bits())?,
                Field::Ambush | Field::Multiplayer => flag(thing.flags.bits())?,
                Field::NotCoop | Field::NotDeathmatch | Field::Friendly => {
                    flag(thing.flags.bits())?
                }
                _ => place(thing.at)?,
            }
        }
        Element::Decal(decal) => {
            let decal = plan.decals.get(decal)?;
            match field {
                Field::Picture => Value::Picture(Some(decal.picture)),
                Field::OnPicture => Value::Picture(decal.on),
                Field::Along => decal.along.into(),
                Field::Height => decal.height.into(),
                Field::Action => code(decal.special),
                Field::Tag => tag(decal.tag),
                _ => return None,
            }
        }
        Element::Lamp(lamp) => {
            let lamp = plan.lamps.get(lamp)?;
            match field {
                Field::Light => code(lamp.light.into()),
                Field::Reach => code(lamp.reach),
                Field::Height => lamp.height.into(),
                _ => place(lamp.at)?,
            }
        }
        Element::Mouth(portal, end) => {
            let portal = plan.portals.get(portal)?;
            match (field, portal.mouths.get(end)?) {
                (Field::Along, mouth) => mouth.along.into(),
                (Field::Height, mouth) => mouth.height.into(),
                (Field::When(0), _) => Value::Text(condition_text(&settings.tags, &portal.when)),
                _ => return None,
            }
        }
        Element::Cell(..) | Element::Brush => return None,
    })
}

fn role(plan: &Plan, roles: &[Role], field: Field) -> Option<Value> {
    let names = &plan.settings.tags;
    let Some(place) = role_place(roles, field) else {
        let is_next = match field {
            Field::Plate(0) | Field::When(0) => true,
            Field::Plate(n) => role_place(roles, Field::Plate(n - 1)).is_some(),
            Field::When(n) => role_place(roles, Field::When(n - 1)).is_some(),
            _ => false,
        };
        return is_next.then_some(Value::Text("".into()));
    };
    let (when, goal, speed) = match roles[place] {
        Role::Plate(tag) => return Some(Value::Text(tag_text(names, tag))),
        Role::Follows { when, goal, speed } => (when, goal, speed),
    };
    let (part, to) = match goal {
        Goal::Floor(height) => (0, Some(height.into())),
        Goal::Ceiling(height) => (1, Some(height.into())),
        Goal::Light(light) => (2, Some(Value::Number(light.into()))),
        Goal::Open => (3, None),
    };
    Some(match field {
        Field::When(_) => Value::Text(condition_text(names, &when)),
        Field::Part(_) => Value::Number(part),
        Field::Goal(_) => to?,
        _ => speed.into(),
    })
}
