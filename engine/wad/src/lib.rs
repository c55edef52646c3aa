//! WAD directories, stacked so that later files override earlier ones.

#![no_std]
