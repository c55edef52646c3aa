//! What a game's rules say of lines and things, as far as it bears on the ways through a level.

/// How the player sets a line off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Activation {
    Walk,
    Use,
    Shoot,
}

/// What a special does that may open a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayEffect {
    /// It moves a ceiling, or a sliding door.
    Door,
    /// It lowers a floor, which comes back.
    Lift,
    /// It moves a floor in any other way.
    Floor,
    /// It takes the player to a sector.
    Teleport,
    /// It takes the player to a line with its tag.
    LineTeleport,
    /// It ends the level.
    Exit,
    /// It writes a tag's value.
    Write,
}

/// A line type that the player can set off.
#[derive(Clone, Copy, Debug)]
pub struct LineWay {
    /// How.
    pub activation: Activation,
    /// None if it opens no way, as with a light.
    pub effect: Option<WayEffect>,
    /// A bit for each key that opens its lock, or 0 if it has none.
    pub keys: u8,
    /// Those keys in words, such as `blue key`.
    pub key_name: &'static str,
}

/// What may come of a thing, or of anything that it drops or makes.
#[derive(Clone, Copy, Debug)]
pub enum ThingWay {
    /// Keys, as in [`LineWay::keys`].
    Keys(u8),
    /// A weapon that shoots portals.
    PortalGun,
    /// Its death has an effect on the sectors with a tag.
    Death(WayEffect, u16),
}

/// The rules of a game, for one who looks for a way through a level without playing it.
pub trait Foresight {
    /// A line type, if there is one of this number that the player can set off.
    fn line_way(&self, special: u16) -> Option<LineWay>;
    /// What a sector type does by itself.
    fn sector_way(&self, special: u16) -> Option<WayEffect>;
    /// Tells all that may come of a type of thing, in the map of that name.
    fn thing_ways(&self, kind: u16, map: &str, tell: &mut dyn FnMut(ThingWay));
}
