//! Linked lists of actors, one for each block or sector, threaded through an array.
//!
//! An actor is on one list at a time, so one `next` for each actor serves all the lists, and moving
//! between them allocates nothing. Each list is in order of id, and so follows from where the
//! actors stand: a saved game need not hold it.

use alloc::vec::Vec;
use core::iter::from_fn;

use sector0_level::{Id, NoMemory};

use crate::ActorId;

const END: u32 = u32::MAX;

pub(crate) fn filled<T: Clone>(item: T, count: usize) -> Result<Vec<T>, NoMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(count)?;
    items.resize(count, item);
    Ok(items)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists {
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Lists {
    pub fn new(lists: usize, actors: usize) -> Result<Self, NoMemory> {
        Ok(Self { first: filled(END, lists)?, next: filled(END, actors)? })
    }

    pub fn clear(&mut self) {
        self.first.fill(END);
        self.next.fill(END);
    }

    /// The link that leads to `actor`, or would.
    fn link_to(&mut self, list: usize, actor: ActorId) -> &mut u32 {
        match self.members(list).take_while(|&other| other < actor).last() {
            Some(before) => &mut self.next[before.index()],
            None => &mut self.first[list],
        }
    }

    pub fn insert(&mut self, list: usize, actor: ActorId) {
        self.next[actor.index()] = core::mem::replace(self.link_to(list, actor), actor.0);
    }

    pub fn remove(&mut self, list: usize, actor: ActorId) {
        let after = core::mem::replace(&mut self.next[actor.index()], END);
        *self.link_to(list, actor) = after;
    }

    pub fn transfer(&mut self, actor: ActorId, from: usize, to: usize) {
        if from != to {
            self.remove(from, actor);
            self.insert(to, actor);
        }
    }

    pub fn after(&self, actor: ActorId) -> Option<ActorId> {
        Some(ActorId(self.next[actor.index()])).filter(|next| next.0 != END)
    }

    #[inline]
    pub fn members(&self, list: usize) -> impl Iterator<Item = ActorId> + '_ {
        let mut link = self.first[list];
        from_fn(move || {
            let actor = ActorId(link);
            // `END` is past the last actor.
            link = *self.next.get(actor.index())?;
            Some(actor)
        })
    }
}
