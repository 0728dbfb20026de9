//! What the bot cares about under each kind of rules. Every worth is in lines of attack.

use std::sync::LazyLock;

use crate::{rules::well::RuleSet, search::bot::network::Network};

pub struct Style {
    pub network: LazyLock<Network>,
    /// Taken off every piece's attack, which keeps the values of ordinary positions near zero.
    pub usual_attack: f32,
    /// Of a row that cancels one instead of being sent. The garbage that it spares counts besides.
    pub cancelled_row: f32,
    /// Of a row that a chain has stored for its surge. The rest of its worth comes when it is released.
    pub stored_row: f32,
    /// Each row by which the opponent stands above `rival_safe_rows` makes a row sent worth this much more.
    pub killer_instinct: f32,
    pub rival_safe_rows: f32,
    /// Whether the network has learnt to judge rows whose gap is not known yet, risen or waiting.
    pub knows_unseen_rows: bool,
}

/// What losing the round is worth.
pub const DEFEAT: f32 = -50.0;

static GUIDELINE: Style = Style {
    network: LazyLock::new(|| parse(include_str!("../../../../assets/bot-weights.txt"))),
    usual_attack: 0.8,
    cancelled_row: 1.0,
    stored_row: 0.0,
    killer_instinct: 0.0,
    rival_safe_rows: 0.0,
    knows_unseen_rows: false,
};

static LEAGUE: Style = Style {
    network: LazyLock::new(|| parse(include_str!("../../../../assets/bot-weights-league.txt"))),
    usual_attack: 1.1,
    cancelled_row: 1.0,
    stored_row: 0.8,
    killer_instinct: 0.05,
    rival_safe_rows: 10.0,
    knows_unseen_rows: true,
};

fn parse(weights: &str) -> Network {
    Network::parse(weights).expect("the weights match the features")
}

impl Style {
    pub fn under(rules: &RuleSet) -> &'static Self {
        if rules.attack.surge_from.is_some() { &LEAGUE } else { &GUIDELINE }
    }

    /// What it is worth that the opponent's well is this full.
    pub fn threat(&self, rival_rows: u8) -> f32 {
        /// Beyond this the opponent is as good as beaten.
        const FATAL_ROWS: u8 = 28;
        let excess = (f32::from(rival_rows.min(FATAL_ROWS)) - self.rival_safe_rows).max(0.0);
        self.killer_instinct * excess * excess / 2.0
    }
}
