//! A level being edited. Nothing here draws or reads input.
//!
//! ```text
//!   Edit --> Document --+-- a Plan: shape, items, doors, fields --+--> history
//!                       +-- Cells: cells -------------------------+
//! ```
//!
//! An edit is plain code that changes a plan, and may give up at any point. The [`Document`] finds
//! what it changed, and either takes that back or keeps it for undo.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod cells;
mod document;
mod doors;
mod edit;
mod fields;
mod history;
mod items;
pub mod shape;
mod stock;
mod subject;
mod trouble;

pub use cells::{cell_at, choice_of, plain_brush};
pub use document::Document;
pub use edit::{Edit, Element, Outcome, Refusal};
pub use fields::*;
pub use history::MAX_HISTORY_BYTES;
pub use stock::GameStock;
pub use trouble::Trouble;
