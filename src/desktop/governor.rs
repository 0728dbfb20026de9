//! The level to draw at, from the settings, the adapter, its memory, and where `auto` settled before.

#[cfg(test)]
mod tests;

use std::time::Duration;

use super::{
    auto_quality::{self, AutoQuality, Frame, Limits, Pace},
    pacing::Presenting,
    quality::{self, Level},
    store::levels::Settled,
};
use crate::{
    profile::settings::Video,
    render::{Gpu, Quality},
};

/// What the choice needs to know of an adapter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    name: String,
    /// Where `auto` starts.
    first_tier: Quality,
    /// Where a change of tier freezes play, none is made for the sake of looks.
    may_rise: bool,
    /// The highest that it can run at all.
    best_tier: Quality,
}

impl Card {
    pub fn of(gpu: &Gpu) -> Self {
        let (first_tier, best_tier) = (gpu.default_quality(), gpu.tier_for(Quality::Ultra).0);
        Self { name: gpu.to_string(), first_tier, may_rise: gpu.compiles_in_background(), best_tier }
    }

    /// Whether a run may start at this level. From a tier that it could not rise from, one slow spell would last for ever.
    fn may_recall(&self, level: Level) -> bool {
        self.may_rise || level.tier >= self.first_tier
    }
}

pub struct Governor {
    card: Card,
    /// The settings. `None` is `auto`.
    tier: Option<Quality>,
    percent: Option<u8>,
    size: [u32; 2],
    /// The highest tier that has not run out of video memory.
    roomiest: Quality,
    auto: AutoQuality,
    remembered: Vec<Settled>,
}

impl Governor {
    pub fn new(card: Card, video: &Video, size: [u32; 2], remembered: Vec<Settled>) -> Self {
        let mut governor = Self {
            auto: AutoQuality::new(Level::full(card.first_tier)),
            card,
            tier: quality::chosen(video.quality),
            percent: video.render_scale,
            size,
            roomiest: Quality::Ultra,
            remembered,
        };
        governor.start_afresh();
        governor
    }

    pub fn level(&self) -> Level {
        self.auto.level()
    }

    /// The scale for the tier that is drawn, which lags behind the level's. `None` leaves it as it is.
    pub fn scale_at(&self, tier: Quality) -> Option<f32> {
        [self.level(), self.auto.stopgap()].into_iter().find(|level| level.tier == tier).map(Level::scale)
    }

    pub fn chooses_tier(&self) -> bool {
        self.tier.is_none()
    }

    /// Takes up any change in the settings or the window's size.
    pub fn follow(&mut self, video: &Video, size: [u32; 2]) {
        let settings = (quality::chosen(video.quality), video.render_scale);
        let has_resized = std::mem::replace(&mut self.size, size) != size;
        if settings != (self.tier, self.percent) {
            (self.tier, self.percent) = settings;
            self.start_afresh();
        } else if has_resized {
            self.start_at(self.recalled().unwrap_or(self.level()));
        }
    }

    pub fn set_card(&mut self, card: Card) {
        if card != self.card {
            self.card = card;
            self.start_afresh();
        }
    }

    /// Goes no higher than this until the settings or the adapter change.
    pub fn keep_within(&mut self, roomiest: Quality) {
        self.roomiest = roomiest;
        self.start_at(self.level());
    }

    /// Takes a frame that was drawn at [`Self::level`]. Returns the pace, if that frame ended a group.
    pub fn count(&mut self, frame: Frame, video: &Video, refresh: Duration, presenting: Presenting) -> Option<Pace> {
        let tier = self.level().tier;
        let top_tier = if self.card.may_rise { self.top_tier() } else { tier };
        let limits = Limits {
            tiers: if self.chooses_tier() { Quality::Low..=top_tier } else { tier..=tier },
            may_scale: self.percent.is_none(),
            budget: auto_quality::budget(video.pacing, refresh).as_secs_f32(),
            vsync_wait: if presenting == Presenting::Waits { refresh.as_secs_f32() } else { 0.0 },
        };
        self.auto.count(frame, &limits)
    }

    /// Where `auto` has settled, once, if a new run should start there and would not.
    pub fn take_settled(&mut self) -> Option<Settled> {
        let is_all_auto = self.tier.is_none() && self.percent.is_none();
        let is_news = self.card.may_recall(self.level()) && self.level() != self.first_level();
        if !is_all_auto || !self.auto.has_settled() || !is_news {
            return None;
        }
        let settled = Settled { adapter: self.card.name.clone(), size: self.size, level: self.level() };
        self.remembered.retain(|other| !other.is_for(&settled.adapter, settled.size));
        self.remembered.push(settled.clone());
        Some(settled)
    }

    fn top_tier(&self) -> Quality {
        if self.card.may_rise { self.card.best_tier } else { self.card.first_tier }.min(self.roomiest)
    }

    fn recalled(&self) -> Option<Level> {
        let settled = self.remembered.iter().rfind(|settled| settled.is_for(&self.card.name, self.size));
        settled.map(|settled| settled.level).filter(|&level| self.chooses_tier() && self.card.may_recall(level))
    }

    fn first_level(&self) -> Level {
        self.recalled().unwrap_or(Level::full(self.card.first_tier))
    }

    fn start_afresh(&mut self) {
        self.roomiest = Quality::Ultra;
        self.start_at(self.first_level());
    }

    fn start_at(&mut self, level: Level) {
        let tier = match self.tier {
            Some(tier) => tier.min(self.card.best_tier).min(self.roomiest),
            None => level.tier.min(self.top_tier()),
        };
        self.auto = AutoQuality::new(Level { tier, percent: self.percent.unwrap_or(level.percent) });
    }
}
