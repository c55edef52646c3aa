//! Reads what follows the name in a `deed` line.

use alloc::format;

use sector0_math::Fixed;
use sector0_text::{Error, Lexer};

use super::effects::*;
use super::values::ActionValues;
use crate::definitions::basics::Exit;

const KINDS: &str = "floor, ceiling, stop, light, blink, teleport, exit, tag, scroll";
/// A deed of one of these names hides it.
const BOOM_KINDS: &str = "silent-teleport, line-teleport, change, scroller, transfer, nothing";
const MOTION_OPTIONS: &str = "up, down, back, speed, delay, wait, forever, pauses, yields, crushes, \
    grinds, takes, stairs, any-stairs, donut, with-ceiling, sound, back-sound, slide-sound, hum, \
    end-sound";
const LIGHT_OPTIONS: &str = "bright, dark, fade, jitter, or-black, in-step";
const HEIGHT_REFS: &str = "here, floor, lowest-floor, highest-floor, next-floor, lowest-ceiling, \
    highest-ceiling, texture, ceiling, next-lower-floor, next-ceiling, next-lower-ceiling, \
    by-texture, line-floor";
const SCROLLED: &str =
    "ceilings, floors, things, floors-and-things, walls, own-wall, walls-by-offsets";
const TRANSFERS: &str = "floor-light, ceiling-light, heights, sky, mirrored-sky, translucency, \
    friction, wind, current, point-push";

impl Effect {
    /// `earlier` takes the name of a deed, and gives its effect.
    #[cold]
    pub(super) fn read(
        words: &mut Lexer<'_>,
        earlier: &dyn Fn(&mut Lexer<'_>) -> Option<Self>,
    ) -> Result<Self, Error> {
        let mut effect = match words.accept_any(KINDS) {
            Some(kind) => Self::read_kind(kind, words)?,
            None => match earlier(words) {
                Some(effect) => effect,
                None => {
                    let unknown = format!("an earlier deed or one of {KINDS}, {BOOM_KINDS}");
                    let kind = words.accept_any(BOOM_KINDS);
                    Self::read_kind(kind.ok_or_else(|| words.expected(&unknown))?, words)?
                }
            },
        };
        while !words.is_empty() {
            match &mut effect {
                Self::Move(motion) => motion.read_option(words)?,
                Self::Blink(light_pattern) => light_pattern.read_option(words)?,
                _ => words.end()?,
            }
        }
        Ok(effect)
    }

    #[cold]
    fn read_kind(kind: &str, words: &mut Lexer<'_>) -> Result<Self, Error> {
        use Surface::{Ceiling, Floor};
        let moving =
            |surface| Self::Move(Motion { surface, speed: Fixed::ONE, ..Motion::default() });
        Ok(match kind {
            "floor" => moving(Floor),
            "ceiling" => moving(Ceiling),
            "stop" => Self::Stop(words.choice("floor, ceiling", &[Floor, Ceiling])?),
            "light" if words.accept("brightest") => Self::Light(Brightness::Brightest),
            "light" if words.accept("darkest") => Self::Light(Brightness::Darkest),
            "light" => Self::Light(Brightness::Exactly(words.number(0, 255)? as u8)),
            "blink" => Self::Blink(LightPattern { holds: [[1; 2]; 2], ..LightPattern::default() }),
            "teleport" => Self::Teleport(words.number(1, u16::MAX)?),
            "silent-teleport" => Self::SilentTeleport(words.number(1, u16::MAX)?),
            "line-teleport" => Self::LineTeleport { is_reversed: words.accept("reversed") },
            "exit" => Self::Exit(words.choice("normal, secret", &[Exit::Normal, Exit::Secret])?),
            "tag" => Self::Write(match words.expect_any("set, clear, toggle, pulse")? {
                "set" => TagWrite::Set,
                "clear" => TagWrite::Clear,
                "toggle" => TagWrite::Toggle,
                _ => TagWrite::Pulse(words.number(1, 60_000)?),
            }),
            "nothing" => Self::Nothing,
            "change" => Self::Change(FlatChange::read(words)?),
            "scroller" => Self::Scroller(Scroller::read(words)?),
            "transfer" => Self::Transfer(words.choice(
                TRANSFERS,
                &[
                    Transfer::Light(Floor),
                    Transfer::Light(Ceiling),
                    Transfer::Heights,
                    Transfer::Sky { is_mirrored: false },
                    Transfer::Sky { is_mirrored: true },
                    Transfer::Translucency,
                    Transfer::Friction,
                    Transfer::Wind,
                    Transfer::Current,
                    Transfer::PointPush,
                ],
            )?),
            _ => Self::Scroll(words.speed(Fixed::int(-1024))?),
        })
    }
}

impl Scroller {
    fn read(words: &mut Lexer<'_>) -> Result<Self, Error> {
        use Scrolled::*;
        let all = [Ceilings, Floors, Things, FloorsAndThings, Walls, OwnWall, WallsByOffsets];
        let moves = words.choice(SCROLLED, &all)?;
        let drive = match words.accept_any("displaced, accelerated") {
            Some("displaced") => Drive::Displacement,
            Some(_) => Drive::Acceleration,
            None => Drive::Constant,
        };
        Ok(Self { moves, drive })
    }
}

impl FlatChange {
    fn read(words: &mut Lexer<'_>) -> Result<Self, Error> {
        let kind = words.expect_any("flat, safe-flat, flat-and-type, neighbour")?;
        let sector_type = match kind {
            "flat" => TypeChange::Kept,
            "safe-flat" => TypeChange::Cleared,
            _ => TypeChange::Copied,
        };
        let is_from_neighbour = kind == "neighbour";
        Ok(Self { is_from_neighbour, is_late: is_from_neighbour, sector_type })
    }
}

impl Motion {
    #[cold]
    fn read_option(&mut self, words: &mut Lexer<'_>) -> Result<(), Error> {
        match words.expect_any(MOTION_OPTIONS)? {
            "up" => (self.rises, self.out) = (true, Height::read(words)?),
            "down" => (self.rises, self.out) = (false, Height::read(words)?),
            "back" => self.back = Some(Height::read(words)?),
            "speed" => self.speed = words.speed(Fixed(8))?,
            "delay" => self.delay = words.number(0, u16::MAX)?,
            "wait" => self.wait = words.number(0, u16::MAX)?,
            "forever" => self.is_endless = true,
            "pauses" => self.pauses = true,
            "yields" => self.when_blocked = WhenBlocked::Yields,
            "crushes" => self.when_blocked = WhenBlocked::Crushes,
            "grinds" => self.when_blocked = WhenBlocked::Grinds,
            "takes" => self.flat_change = Some(FlatChange::read(words)?),
            "stairs" => self.spread = Spread::Stairs,
            "any-stairs" => self.spread = Spread::AnyStairs,
            "with-ceiling" => self.spread = Spread::Ceiling,
            "donut" => self.spread = Spread::Donut,
            "sound" => self.start_sounds[0] = words.sound()?,
            "back-sound" => self.start_sounds[1] = words.sound()?,
            "slide-sound" => self.slide_sound = words.sound()?,
            "hum" => self.hum = words.sound()?,
            _ => self.end_sound = words.sound()?,
        }
        Ok(())
    }
}

impl Height {
    fn read(words: &mut Lexer<'_>) -> Result<Self, Error> {
        use HeightRef::*;
        let references = [
            Here,
            Floor,
            LowestFloor,
            HighestFloor,
            NextFloor,
            LowestCeiling,
            HighestCeiling,
            Texture,
            Ceiling,
            NextLowerFloor,
            NextCeiling,
            NextLowerCeiling,
            ByTexture,
            LineFloor,
        ];
        let reference = words.choice(HEIGHT_REFS, &references)?;
        let offset = words.accept_with(|word| word.parse::<i16>().ok()).unwrap_or(0);
        Ok(Self { reference, offset: Fixed::int(offset.into()) })
    }
}

impl LightPattern {
    #[cold]
    fn read_option(&mut self, words: &mut Lexer<'_>) -> Result<(), Error> {
        match words.expect_any(LIGHT_OPTIONS)? {
            "bright" => self.holds[0] = words.tics()?,
            "dark" => self.holds[1] = words.tics()?,
            "fade" => self.fade = words.number(0, 255)? as u8,
            "jitter" => self.jitter = words.number(0, 64)? as u8,
            "or-black" => self.or_black = true,
            _ => self.is_in_step = true,
        }
        Ok(())
    }
}
