//! The edits that change walls and sectors.

use sector0_level::Plan;

use crate::{Edit, Outcome};

pub(crate) fn apply(_: &mut Plan, _: &Edit) -> Outcome {
    Err("walls cannot be changed".into())
}
