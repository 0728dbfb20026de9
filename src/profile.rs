//! What a player has, as data: settings, bindings, modes, records, challenges, custom games and the journey.
//! `desktop` keeps it on disk.

pub mod benchmark;
pub mod challenge;
pub mod custom;
pub mod date;
pub mod input;
pub mod journey;
pub mod modes;
pub mod records;
pub mod settings;
