//! Edits documents as the editor does.
