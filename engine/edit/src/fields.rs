//! The properties of elements.

use sector0_level::Plan;

use crate::{Element, Outcome};

/// A property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {}

/// What a property holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {}

pub(crate) fn set(_: &mut Plan, _: Element, field: Field, _: &Value) -> Outcome {
    match field {}
}
