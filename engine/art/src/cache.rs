//! A cache of textures, flats and pictures that share one budget.
//!
//! Each item notes the frame in which it was last used, and the stalest go first. Whoever is
//! drawing with an item holds a reference of their own, and it stays for as long as they do.

use alloc::{collections::BTreeMap, rc::Rc, vec::Vec};
use core::marker::PhantomData;

use sector0_wad::{Error, LumpId};

use crate::{Art, Flat, Panel, Picture, Texture};

/// Where a cached item comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Lump(LumpId),
    Composite(usize),
    Panel(Panel),
    /// The sprite of that name, which its maker holds.
    Lent([u8; 4]),
    Placeholder,
}

/// Stands for one texture, flat or picture of the [`Art`](crate::Art) that gave it out.
pub struct Handle<T>(u32, PhantomData<T>);

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

/// Something that the cache can hold.
pub trait Cached: Sized {
    /// The shelf that holds this kind.
    fn shelf(cache: &mut Cache) -> &mut Shelf<Self>;
    /// Reads one, or gives `None` where the source calls for a placeholder.
    fn load(source: Source, art: &Art) -> Result<Option<Self>, Error>;
    /// The memory that it takes.
    fn bytes(&self) -> usize;
    /// A pattern of two colours.
    fn chequered(colours: [u8; 2]) -> Self;
}

struct Slot<T> {
    source: Source,
    item: Option<Rc<T>>,
    last_used: u32,
}

/// The items of one kind.
pub struct Shelf<T> {
    slots: Vec<Slot<T>>,
    by_source: BTreeMap<Source, u32>,
}

impl<T: Cached> Shelf<T> {
    fn new() -> Self {
        Self { slots: Vec::new(), by_source: BTreeMap::new() }
    }

    /// When the stalest item was last used, and its slot.
    fn stalest(&self) -> Option<(u32, usize)> {
        let held = self
            .slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| slot.item.as_ref().is_some_and(|it| Rc::strong_count(it) == 1));
        held.map(|(place, slot)| (slot.last_used, place)).min()
    }

    /// Drops every item that nobody is drawing with, and gives their size.
    fn drop_idle(&mut self) -> usize {
        let items = self.slots.iter_mut().map(|slot| &mut slot.item);
        let idle = items.filter_map(|item| item.take_if(|it| Rc::strong_count(it) == 1));
        idle.map(|item| item.bytes()).sum()
    }

    /// Drops an item, and gives its size.
    fn drop_item(&mut self, place: usize) -> usize {
        self.slots[place].item.take().map_or(0, |item| item.bytes())
    }
}

/// The three shelves.
pub struct Cache {
    pub(crate) textures: Shelf<Texture>,
    pub(crate) flats: Shelf<Flat>,
    pub(crate) pictures: Shelf<Picture>,
    budget: usize,
    held_bytes: usize,
    now: u32,
}

impl Cache {
    pub(crate) fn new() -> Self {
        let (textures, flats, pictures) = (Shelf::new(), Shelf::new(), Shelf::new());
        Self { textures, flats, pictures, budget: usize::MAX, held_bytes: 0, now: 0 }
    }

    pub(crate) fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
        self.shrink_to(bytes);
    }

    pub(crate) fn empty(&mut self) {
        self.shrink_to(0);
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.held_bytes
    }

    pub(crate) fn room(&self) -> usize {
        self.budget.saturating_sub(self.held_bytes)
    }

    pub(crate) fn tick(&mut self) {
        self.now = self.now.wrapping_add(1);
    }

    pub(crate) fn handle<T: Cached>(&mut self, source: Source) -> Handle<T> {
        let Shelf { slots, by_source } = T::shelf(self);
        let place = by_source.entry(source).or_insert_with(|| {
            slots.push(Slot { source, item: None, last_used: 0 });
            slots.len() as u32 - 1
        });
        Handle(*place, PhantomData)
    }

    pub(crate) fn source<T: Cached>(&mut self, handle: Handle<T>) -> Source {
        self.slot(handle).source
    }

    #[inline]
    pub(crate) fn get<T: Cached>(&mut self, handle: Handle<T>) -> Option<Rc<T>> {
        let now = self.now;
        let slot = self.slot(handle);
        slot.last_used = now;
        slot.item.clone()
    }

    /// Keeps an item, even one that is over the whole budget, until the next arrives.
    pub(crate) fn put<T: Cached>(&mut self, handle: Handle<T>, item: T) -> Rc<T> {
        self.shrink_to(self.budget.saturating_sub(item.bytes()));
        self.held_bytes -= T::shelf(self).drop_item(handle.0 as usize);
        self.held_bytes += item.bytes();
        self.slot(handle).item.insert(Rc::new(item)).clone()
    }

    #[inline]
    fn slot<T: Cached>(&mut self, handle: Handle<T>) -> &mut Slot<T> {
        &mut T::shelf(self).slots[handle.0 as usize]
    }

    fn shrink_to(&mut self, bytes: usize) {
        if bytes == 0 {
            // The order does not matter then, and each search for the stalest is long.
            self.held_bytes -=
                self.textures.drop_idle() + self.flats.drop_idle() + self.pictures.drop_idle();
        }
        while self.held_bytes > bytes {
            let stalest = [self.textures.stalest(), self.flats.stalest(), self.pictures.stalest()];
            let shelves = stalest.into_iter().zip(0..).filter_map(|(it, shelf)| Some((it?, shelf)));
            self.held_bytes -= match shelves.min() {
                Some(((_, place), 0)) => self.textures.drop_item(place),
                Some(((_, place), 1)) => self.flats.drop_item(place),
                Some(((_, place), _)) => self.pictures.drop_item(place),
                None => return,
            };
        }
    }
}

/// Which of a placeholder's two colours lies at a texel.
pub(crate) fn chequer(colours: [u8; 2], x: usize, y: usize) -> u8 {
    colours[(x / 8 + y / 8) % 2]
}
