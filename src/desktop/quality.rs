//! The QUALITY setting in the renderer's terms. Neither folder may use the other.

use crate::{profile::settings::QualitySetting, render::Quality};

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
    [QualitySetting::Low, QualitySetting::Medium, QualitySetting::High, QualitySetting::Ultra][quality as usize]
}
