//! Reads and sets the fields of a brush, which is everything that can be said of one cell.

use alloc::vec::Vec;

use sector0_formats::{Brush, CellKind, CellSettings, CellStyle, Compass, STOCK_DOOR, usual_face};
use sector0_level::{Material, Thing, ThingFlags};
use sector0_math::Angle;
use sector0_memory::push;
use sector0_wad::Name;

use crate::document::fields::{condition_of, condition_text, flag_bit, tag_number, tag_text};
use crate::document::specials::{DESTINATION, OPEN};
use crate::document::{EditError, Field, FieldType, Value};

/// The fields of every cell that is not a wall.
pub(super) const STYLE: &[Field] = {
    use Field::*;
    &[FloorMaterial, CeilingMaterial, Light, Effect, CellTag, Plate(0), Hint]
};

/// The default brush for a choice of [`Field::CellKind`].
pub fn plain_brush(choice: usize) -> Brush {
    let rock = Material::Texture(Name::new("GRID1"));
    Brush::new(match choice {
        0 => CellKind::Open,
        1 => CellKind::wall(rock),
        2 => CellKind::Door { texture: STOCK_DOOR, frame: None },
        3 => CellKind::Pit { shaft: rock },
        4 => return Brush { special: OPEN[1], ..Brush::new(CellKind::Trip) },
        5 => CellKind::thing(DESTINATION, Angle::ZERO),
        _ => CellKind::thing(Thing::PLAYER_START, Angle::ZERO),
    })
}

/// Which choice of [`Field::CellKind`] a brush is.
pub fn choice_of(brush: &Brush) -> usize {
    match brush.kind {
        CellKind::Open => 0,
        CellKind::Wall { .. } => 1,
        CellKind::Door { .. } => 2,
        CellKind::Pit { .. } => 3,
        CellKind::Trip => 4,
        CellKind::Thing { kind, .. } => 5 + usize::from(kind == Thing::PLAYER_START),
    }
}

pub(super) fn fields(brush: &Brush) -> Vec<Field> {
    use Field::{Action, Ambush, Angle, Decal, East, Easy, Frame, Hard, Height, Kind, Medium};
    use Field::{
        Multiplayer, North, OnPicture, Portal, Secret, South, Speed, Tag, Wall, West, When,
    };
    let own: &[Field] = match brush.kind {
        CellKind::Open => &[],
        CellKind::Wall { .. } => &[
            Wall,
            North,
            South,
            East,
            West,
            Decal,
            Height,
            OnPicture,
            Action,
            Tag,
            Portal,
            When(0),
        ],
        CellKind::Door { .. } if brush.when.is_empty() => &[Wall, Frame, Action, When(0), Secret],
        CellKind::Door { .. } => &[Wall, Frame, Speed(0), When(0), Secret],
        CellKind::Pit { .. } => &[Wall],
        CellKind::Trip => &[Action, Tag],
        CellKind::Thing { .. } => &[
            Kind,
            Angle,
            Easy,
            Medium,
            Hard,
            Ambush,
            Multiplayer,
            Field::NotCoop,
            Field::NotDeathmatch,
            Field::Friendly,
        ],
    };
    let rest: [&[Field]; 2] = match brush.kind {
        CellKind::Wall { .. } => [&[], &[]],
        CellKind::Open => [&[], STYLE],
        _ => [&[Field::Borrows], STYLE],
    };
    let mut fields = [&[Field::CellKind], own, rest[0], rest[1]].concat();
    fields.retain(|field| match field {
        Height | OnPicture => brush.decal.is_some(),
        When(_) => !brush.is_wall() || brush.portal.is_some(),
        _ => true,
    });
    fields
}

fn face(field: Field) -> Option<usize> {
    Some(match field {
        Field::East => Compass::East,
        Field::North => Compass::North,
        Field::West => Compass::West,
        Field::South => Compass::South,
        _ => return None,
    } as usize)
}

/// Reads one of the brush's [`fields`]. `style` is its own or the one that it borrows.
pub(super) fn get(
    settings: &CellSettings,
    brush: &Brush,
    style: CellStyle,
    field: Field,
) -> Option<Value> {
    let tag = |tag| Value::Text(tag_text(&settings.tags, tag));
    let code = |code: u16| Value::Number(code.into());
    Some(match (field, brush.kind) {
        (Field::CellKind, _) => code(choice_of(brush) as u16),
        (Field::Wall, CellKind::Wall { faces }) => Value::Material(usual_face(faces.map(Some))),
        (Field::Wall, CellKind::Door { texture: it, .. } | CellKind::Pit { shaft: it }) => {
            Value::Material(Some(it))
        }
        (Field::Frame, CellKind::Door { frame, .. }) => Value::Material(frame),
        (Field::Decal, _) => Value::Picture(brush.decal),
        (Field::OnPicture, _) => Value::Picture(brush.decal_on),
        (Field::Height, _) => brush.decal_height.into(),
        (Field::Action, _) => code(brush.special),
        (Field::Tag, _) => tag(brush.tag),
        (Field::Portal, _) => code(brush.portal.map_or(0, |it| u16::from(it) + 1)),
        (Field::When(_), _) => Value::Text(condition_text(&settings.tags, &brush.when)),
        (Field::Speed(_), _) => brush.speed.into(),
        (Field::Secret, _) => Value::Flag(brush.is_secret),
        (Field::Borrows, _) => Value::Flag(brush.style.is_none()),
        (Field::FloorMaterial, _) => Value::Material(Some(style.floor)),
        (Field::CeilingMaterial, _) => Value::Material(Some(style.ceiling)),
        (Field::Light, _) => code(style.light.into()),
        (Field::Effect, _) => code(style.special),
        (Field::CellTag, _) => tag(style.tag),
        (Field::Plate(_), _) => tag(style.plate),
        (Field::Hint, _) => {
            let words = settings.hints.get(usize::from(style.hint).wrapping_sub(1));
            Value::Text(words.cloned().unwrap_or_default())
        }
        (Field::Kind, CellKind::Thing { kind, .. }) => code(kind),
        (Field::Angle, CellKind::Thing { angle, .. }) => code(angle.to_degrees() as u16),
        (_, CellKind::Thing { flags, .. }) => Value::Flag(flags.bits() & flag_bit(field)? != 0),
        (_, CellKind::Wall { faces }) => Value::Material(Some(faces[face(field)?])),
        _ => return None,
    })
}

/// Sets the floor, ceiling or light.
pub(super) fn set_style(style: &mut CellStyle, field: Field, value: &Value) {
    match (field, value.material()) {
        (Field::FloorMaterial, Some(material)) => style.floor = material,
        (Field::CeilingMaterial, Some(material)) => style.ceiling = material,
        (Field::Light, _) => style.light = value.number().unwrap_or(0) as u8,
        _ => {}
    }
}

/// The brush with one field set to a validated value. New tags and hints are added to the settings.
pub(super) fn changed(
    settings: &mut CellSettings,
    old: &Brush,
    mut style: CellStyle,
    field: Field,
    value: &Value,
) -> Result<Brush, EditError> {
    let (mut brush, material) = (*old, value.material());
    let code = match field.field_type() {
        FieldType::Tag => tag_number(&mut settings.tags, value.text())?,
        FieldType::Hint => hint_number(settings, value.text())?.into(),
        _ => value.number().unwrap_or(0) as u16,
    };
    match (field, &mut brush.kind) {
        (Field::CellKind, _) => brush = Brush { style: old.style, ..plain_brush(code.into()) },
        (Field::Wall, CellKind::Wall { faces }) => *faces = material.map_or(*faces, |it| [it; 4]),
        (Field::Wall, CellKind::Door { texture: it, .. } | CellKind::Pit { shaft: it }) => {
            *it = material.unwrap_or(*it)
        }
        (Field::Frame, CellKind::Door { frame, .. }) => *frame = material,
        (Field::Decal, _) => brush.decal = value.picture(),
        (Field::OnPicture, _) if old.tag == 0 => return Err("give it a tag first".into()),
        (Field::OnPicture, _) => brush.decal_on = value.picture(),
        (Field::Height, _) => brush.decal_height = value.length().unwrap_or_default(),
        (Field::Action, _) => brush.special = code,
        (Field::Tag, _) => (brush.tag, brush.decal_on) = (code, old.decal_on.filter(|_| code != 0)),
        (Field::Portal, _) => brush.portal = (code as u8).checked_sub(1),
        (Field::When(_), kind) => {
            // A door that no longer follows tags opens by hand again.
            brush.special = if old.is_wall() { old.special } else { Brush::new(*kind).special };
            brush.when = condition_of(&mut settings.tags, value.text())?;
        }
        (Field::Speed(_), _) => brush.speed = value.length().unwrap_or(old.speed),
        (Field::Secret, _) => brush.is_secret = code != 0,
        (Field::Borrows, _) => brush.style = (code == 0).then_some(style),
        _ if STYLE.contains(&field) => {
            match field {
                Field::Effect => style.special = code,
                Field::CellTag => style.tag = code,
                Field::Plate(_) => style.plate = code,
                Field::Hint => style.hint = code as u8,
                _ => set_style(&mut style, field, value),
            }
            brush.style = Some(style);
        }
        (Field::Kind, CellKind::Thing { kind, .. }) => *kind = code,
        (Field::Angle, CellKind::Thing { angle, .. }) => *angle = Angle::degrees(code.into()),
        (_, CellKind::Thing { flags, .. }) => {
            flags.set(ThingFlags::from_bits_retain(flag_bit(field).unwrap_or(0)), code != 0);
        }
        (_, CellKind::Wall { faces }) => {
            let new = material.or(usual_face(faces.map(Some)));
            face(field).zip(new).into_iter().for_each(|(face, new)| faces[face] = new);
        }
        _ => {}
    }
    brush.style.take_if(|style| brush.kind == CellKind::Open && *style == settings.plain);
    normalised(settings, brush)
}

/// A brush as it would be after saving and opening.
pub(super) fn normalised(settings: &CellSettings, mut brush: Brush) -> Result<Brush, EditError> {
    // Undo may have taken its hint away.
    if let Some(style) =
        brush.style.as_mut().filter(|it| usize::from(it.hint) > settings.hints.len())
    {
        style.hint = 0;
    }
    Ok(settings.admit(brush)?.1)
}

fn hint_number(
    CellSettings { hints, .. }: &mut CellSettings,
    words: &str,
) -> Result<u8, EditError> {
    if words.is_empty() {
        return Ok(0);
    }
    let index = hints.iter().position(|hint| hint == words).unwrap_or(hints.len());
    if index == hints.len() {
        push(hints, words.into())?;
    }
    u8::try_from(index + 1).or(Err("a level has at most 255 hints".into()))
}
