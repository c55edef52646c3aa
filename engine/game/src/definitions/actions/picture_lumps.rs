//! Boom's `ANIMATED` and `SWITCHES` lumps, each of which takes the place of Doom's own list.
//!
//! ```text
//!   ANIMATED  | 0 flats, 1 textures, 255 the end | last name: 9 | first name: 9 | tics: 4 |
//!   SWITCHES  | off: 9 | on: 9 | the games that have it, or 0 at the end: 2 |
//! ```

use alloc::vec::Vec;

use sector0_memory::collect;
use sector0_wad::{Cause, Error, Library, Name};

use super::pictures::{Animation, Pictures, Switch};

pub(crate) const ANIMATED: Name = Name::new("ANIMATED");
pub(crate) const SWITCHES: Name = Name::new("SWITCHES");
const MAX_RECORDS: usize = 4096;

impl Pictures {
    /// How many animations and switches there are.
    pub(super) fn counts(&self) -> [usize; 2] {
        [self.animations.len(), self.switches.len()]
    }

    /// `dooms` are those counts before a game's own lump added to the lists.
    #[cold]
    pub(super) fn read_lumps(&mut self, library: &Library, dooms: [usize; 2]) -> Result<(), Error> {
        let animations = records::<_, 23>(library, ANIMATED, &|it| {
            let tics =
                u32::from_le_bytes([it[19], it[20], it[21], it[22]]).clamp(1, u16::MAX.into());
            let ends = [name(&it[10..]), name(&it[1..])];
            (it[0] != 255).then(|| Animation::range(it[0] & 1 == 0, tics as u16, ends))
        })?;
        let sound = self.switches.first().and_then(|it| it.sound);
        let switches = records::<_, 20>(library, SWITCHES, &|it| {
            (it[18..] != [0, 0]).then(|| Switch { patterns: [name(it), name(&it[9..])], sound })
        })?;
        replace_first(&mut self.animations, dooms[0], animations);
        replace_first(&mut self.switches, dooms[1], switches);
        Ok(())
    }
}

fn name(bytes: &[u8]) -> Name {
    Name::from_bytes(&bytes[..8])
}

/// Those before the first that `read` makes nothing of. Many tools cut that last one short.
fn records<T, const BYTES: usize>(
    library: &Library,
    name: Name,
    read: &dyn Fn(&[u8; BYTES]) -> Option<T>,
) -> Result<Option<Vec<T>>, Error> {
    let Some(lump) = library.find(name) else { return Ok(None) };
    if library.size(lump) > (MAX_RECORDS + 1) * BYTES {
        return Err(library.error(lump, Cause::Damaged("it has more than 4096 entries")));
    }
    let bytes = library.read(lump)?;
    let all = collect(bytes.as_chunks().0.iter().map_while(read));
    all.map(Some).map_err(|_| library.error(lump, Cause::NoMemory(bytes.len())))
}

fn replace_first<T>(list: &mut Vec<T>, count: usize, by: Option<Vec<T>>) {
    if let Some(mut new) = by {
        new.extend(list.drain(count..));
        *list = new;
    }
}
