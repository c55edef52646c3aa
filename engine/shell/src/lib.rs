//! The main loop, menus and console.

#![no_std]
