//! What is tied to what: the two ends of each portal, and all that share a tag.
//!
//! Whatever answers to a tag is listed and sorted once, and whatever works a tag is looked up in
//! that list.

use alloc::vec::Vec;

use sector0_edit::Element;
use sector0_level::{Face, Id, NoMemory, Plan, Role, filled, push};
use sector0_math::{Bounds, Point, sort};

/// More would only hide the plan.
const MAX_LINKS: usize = 1024;

/// An element, and where its links end.
type End = (Element, Point);
/// From what works to what is worked.
pub(super) type Link = [End; 2];

pub(super) fn halfway([from, to]: [Point; 2]) -> Point {
    Point { x: (from.x >> 1) + (to.x >> 1), y: (from.y >> 1) + (to.y >> 1) }
}

pub(super) fn of(plan: &Plan) -> Result<Vec<Link>, NoMemory> {
    let (mut links, mut workers, mut worked) = (Vec::new(), Vec::new(), Vec::new());
    let mut boxes = filled(Bounds::EMPTY, plan.sectors.len())?;
    let mut note = |is_worker: bool, tag: u16, end: End| match tag {
        0 => Ok(()),
        _ => push(if is_worker { &mut workers } else { &mut worked }, (tag, end)),
    };
    for (id, wall) in plan.walls.entries() {
        for side in [Some(&wall.front), wall.back.as_ref()] {
            let Some(side) = side else { continue };
            let sector = &plan.sectors[side.sector];
            if sector.tag != 0 || !sector.roles.is_empty() {
                let ([from, to], bounds) = (plan.ends(id), &mut boxes[side.sector.index()]);
                *bounds = bounds.with(from).with(to);
            }
        }
        if wall.action != 0 {
            note(true, wall.tag, (Element::Side(id, Face::Front), halfway(plan.ends(id))))?;
        }
    }
    for ((id, sector), bounds) in plan.sectors.entries().zip(boxes) {
        if bounds.min.x > bounds.max.x {
            continue;
        }
        let end = (Element::Sector(id), halfway([bounds.min, bounds.max]));
        note(false, sector.tag, end)?;
        for role in &sector.roles {
            match role {
                Role::Plate(tag) => note(true, *tag, end)?,
                Role::Follows { when, .. } => {
                    when.terms().try_for_each(|it| note(false, it.tag, end))?
                }
            }
        }
    }
    for (index, decal) in plan.decals.iter().enumerate() {
        if decal.action != 0 || decal.on.is_some() {
            note(decal.action != 0, decal.tag, (Element::Decal(index), plan.decal_at(decal)))?;
        }
    }
    for (index, portal) in plan.portals.iter().enumerate() {
        let end = |end| (Element::Mouth(index, end), plan.mouth_at(&portal.mouths[end]));
        push(&mut links, [end(0), end(1)])?;
        portal.when.terms().try_for_each(|it| note(false, it.tag, end(0)))?;
    }
    sort::by_key(&mut worked, |it| it.0);
    for (tag, from) in workers {
        for &(other, to) in &worked[worked.partition_point(|it| it.0 < tag)..] {
            if other != tag || links.len() >= MAX_LINKS {
                break;
            }
            push(&mut links, [from, to])?;
        }
    }
    Ok(links)
}
