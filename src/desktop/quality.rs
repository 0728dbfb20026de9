//! The QUALITY and RENDER SCALE settings in the renderer's terms. Neither folder may use the other.

use crate::{
    profile::settings::{MIN_RENDER_SCALE, QualitySetting},
    render::{MIN_SCALE, Quality},
};

const _: () = assert!(MIN_RENDER_SCALE as f32 == 100.0 * MIN_SCALE);

pub const TIERS: [Quality; 4] = [Quality::Low, Quality::Medium, Quality::High, Quality::Ultra];

/// A tier and a render scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    pub tier: Quality,
    /// The scenery's width and height, in per cent of the window's.
    pub percent: u8,
}

impl Level {
    pub fn full(tier: Quality) -> Self {
        Self { tier, percent: 100 }
    }

    pub fn scale(self) -> f32 {
        f32::from(self.percent) / 100.0
    }
}

/// `None` leaves it to the adapter.
pub fn chosen(setting: QualitySetting) -> Option<Quality> {
    match setting {
        QualitySetting::Auto => None,
        QualitySetting::Low => Some(Quality::Low),
        QualitySetting::Medium => Some(Quality::Medium),
        QualitySetting::High => Some(Quality::High),
        QualitySetting::Ultra => Some(Quality::Ultra),
    }
}

pub fn setting_for(quality: Quality) -> QualitySetting {
    match quality {
        Quality::Low => QualitySetting::Low,
        Quality::Medium => QualitySetting::Medium,
        Quality::High => QualitySetting::High,
        Quality::Ultra => QualitySetting::Ultra,
    }
}

pub fn below(tier: Quality) -> Option<Quality> {
    TIERS.into_iter().rfind(|&other| other < tier)
}

pub fn above(tier: Quality) -> Option<Quality> {
    TIERS.into_iter().find(|&other| other > tier)
}
