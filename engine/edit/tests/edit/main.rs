//! Edits documents as the editor does.

mod shape;
