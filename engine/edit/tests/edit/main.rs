//! Edits documents as the editor does.

mod cells;
mod shape;
