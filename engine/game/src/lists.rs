//! Linked lists of actors, one for each block or sector, threaded through an array.
//!
//! An actor is on one list at a time, so one `next` for each actor serves all the lists, and moving
//! between them allocates nothing.

use alloc::vec::Vec;
use core::iter::successors;

use sector0_level::{Id, NoMemory};

use crate::ActorId;

const END: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists {
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Lists {
    pub fn new(lists: usize, actors: usize) -> Result<Self, NoMemory> {
        let ends = |count| {
            let mut links = Vec::new();
            links.try_reserve_exact(count)?;
            links.resize(count, END);
            Ok::<_, NoMemory>(links)
        };
        Ok(Self { first: ends(lists)?, next: ends(actors)? })
    }

    pub fn insert(&mut self, list: usize, actor: ActorId) {
        self.next[actor.index()] = self.first[list];
        self.first[list] = actor.0;
    }

    pub fn transfer(&mut self, actor: ActorId, from: usize, to: usize) {
        if from == to {
            return;
        }
        let after = self.next[actor.index()];
        match self.members(from).take_while(|&other| other != actor).last() {
            Some(before) => self.next[before.index()] = after,
            None => self.first[from] = after,
        }
        self.insert(to, actor);
    }

    pub fn members(&self, list: usize) -> impl Iterator<Item = ActorId> + '_ {
        let linked = |link| (link != END).then_some(ActorId(link));
        successors(linked(self.first[list]), move |actor| linked(self.next[actor.index()]))
    }
}
