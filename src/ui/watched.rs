//! What it takes to show and sound a game in the flat well or in the pit, whether it is live or a replay.

use crate::{
    audio::Music,
    profile::settings::Layout,
    rules::{
        pit,
        replay::Simulation,
        well::{self, Arena},
    },
    ui::{self, Effect, sounds},
    world::{GameView, PitRecent, PitView, Recent},
};

pub trait Watched: Simulation {
    /// What has lately happened, for the effects on screen.
    type Recent;

    const LAYOUT: Layout;

    fn recent_from(tick: u32) -> Self::Recent;
    fn clock(recent: &mut Self::Recent) -> &mut u32;
    fn note(recent: &mut Self::Recent, seat: usize, event: Self::Event);
    fn sounds(event: &Self::Event) -> impl Iterator<Item = Effect>;
    fn music(&self, recent: &Self::Recent, seat: usize) -> Music;
    /// What is left of its countdown, and its danger from 0 to 1.
    fn cues(&self, recent: &Self::Recent) -> (u16, f32);
}

impl Watched for Arena {
    type Recent = Recent;

    const LAYOUT: Layout = Layout::Solo;

    fn recent_from(tick: u32) -> Recent {
        Recent::starting_at(tick)
    }

    fn clock(recent: &mut Recent) -> &mut u32 {
        &mut recent.now
    }

    fn note(recent: &mut Recent, seat: usize, event: well::Event) {
        recent.note(seat, event);
    }

    fn sounds(event: &well::Event) -> impl Iterator<Item = Effect> {
        sounds::of(event)
    }

    fn music(&self, recent: &Recent, seat: usize) -> Music {
        sounds::music(GameView { arena: self, recent, seat })
    }

    fn cues(&self, recent: &Recent) -> (u16, f32) {
        let view = GameView::new(self, recent);
        (view.game().countdown_ms(), view.danger())
    }
}

impl Watched for pit::Game {
    type Recent = PitRecent;

    const LAYOUT: Layout = Layout::Pit;

    fn recent_from(tick: u32) -> PitRecent {
        PitRecent::starting_at(tick)
    }

    fn clock(recent: &mut PitRecent) -> &mut u32 {
        &mut recent.now
    }

    fn note(recent: &mut PitRecent, _: usize, event: pit::Event) {
        recent.note(event);
    }

    fn sounds(event: &pit::Event) -> impl Iterator<Item = Effect> {
        ui::pit::sounds_of(event)
    }

    fn music(&self, recent: &PitRecent, _: usize) -> Music {
        ui::pit::music(PitView { pit: self, recent })
    }

    fn cues(&self, recent: &PitRecent) -> (u16, f32) {
        (self.countdown_ms(), PitView { pit: self, recent }.danger())
    }
}
