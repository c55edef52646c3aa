//! The renderers, and the projection, lighting and pixel loops that they share.

#![no_std]
