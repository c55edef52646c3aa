//! The level model, its readers and the node builder.

#![no_std]
