//! The pads module.
