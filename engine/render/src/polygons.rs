//! What the renderers that sort out polygons have in common.

use alloc::vec::Vec;

use sector0_level::{Branch, Face, LeafId, Outlines};

use crate::far_to_near::Piece;
use crate::paint::{Facet, Painter, Take};
use crate::probe::Step;

/// Their working memory.
#[derive(Default)]
pub struct Polygons {
    /// The level's leaves as polygons. They are worked out when first needed.
    outlines: Option<Outlines>,
    waiting: Vec<Branch>,
    pub facets: Vec<Facet>,
    pub grilles: Vec<Facet>,
    /// The painter's pieces of sprites.
    pub pieces: Vec<Piece>,
    /// Warnock's lists of facets, one after another.
    pub lists: Vec<u32>,
}

/// Which of a node's sides comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum First {
    Near,
    Far,
}

impl Polygons {
    /// Gets ready for a frame. False if there is no memory for the outlines.
    pub fn begin(&mut self, painter: &Painter<'_>) -> bool {
        self.facets.clear();
        self.grilles.clear();
        if self.outlines.is_none() {
            self.outlines = Outlines::new(painter.level).ok();
        }
        self.outlines.is_some()
    }

    /// Gives `take` every facet in view, in no order that matters: the floors, and then the walls.
    pub fn all_facets<'a>(&self, painter: &mut Painter<'a>, take: Take<'_, 'a>) {
        let level = painter.level;
        level.tree.leaves.ids().for_each(|leaf| self.floor_facets(leaf, painter, take));
        for (id, wall) in level.walls.entries() {
            let (face, line) = (wall.line.face_of(painter.view.eye), &wall.line);
            let [left, right] =
                if face == Face::Front { [line.from, line.to] } else { [line.to, line.from] };
            if wall.side(face).is_some() {
                painter.wall_facets(id, face, painter.columns_between(left, right), take);
            }
        }
    }

    pub fn floor_facets<'a>(&self, leaf: LeafId, painter: &mut Painter<'a>, take: Take<'_, 'a>) {
        if let Some(outlines) = &self.outlines {
            painter.leaf_facets(painter.level.tree.leaves[leaf].sector, outlines.of(leaf), take);
        }
    }

    /// Starts a walk through the tree.
    pub fn start_walk(&mut self, painter: &Painter<'_>) {
        self.waiting.clear();
        self.waiting.push(painter.level.tree.root);
    }

    /// The walk's next leaf. Only the edges of the view cull, and nothing that is drawn does.
    pub fn next_leaf(&mut self, first: First, painter: &mut Painter<'_>) -> Option<LeafId> {
        loop {
            let id = match self.waiting.pop()? {
                Branch::Leaf(leaf) => {
                    painter.note(|| Step::Leaf(leaf));
                    return Some(leaf);
                }
                Branch::Node(id) => id,
            };
            let node = &painter.level.tree.nodes[id];
            let near = node.face_of(painter.view.eye);
            painter.note(|| Step::Node { id, near });
            // A node's boxes hold only walls, and a leaf's floor can reach beyond its own.
            if painter.view.columns_of_box(&node.bounds[0].union(node.bounds[1])).is_empty() {
                node.bounds.into_iter().for_each(|bounds| painter.note(|| Step::Culled { bounds }));
                continue;
            }
            let sooner = if first == First::Near { near } else { near.other() };
            self.waiting.extend([sooner.other(), sooner].map(|face| node.branches[face as usize]));
        }
    }
}
