//! What frames and waits cost, on the clock model of `tools/bench`. `docs/develop/performance.md` gives the method.

mod breakdown;
mod counts;
mod disk;
mod frames;
mod growth;
mod loading;
mod meter;
mod netgame;
mod plugin;
mod replays;
mod report;
mod scenes;
mod slow_pc;
mod spots;
mod stage;
mod symbols;
mod table;
mod waits;
