//! Set pieces in the pit, for screenshots.

use crate::{
    rules::pit::{Action, Game, PRESETS, Setup, Stack},
    ui::{App, Screen},
};

/// The lowest layer lacks just a T.
const LAYERS: [&str; 5] = [
    "X..../...../...../...../.....",
    "XX..X/X..../...../...../.....",
    "XXXXX/XX..X/X...X/...../.....",
    "XXXXX/XXX.X/XX.XX/X...X/X...X",
    "XXXXX/XXXXX/XX.XX/X...X/XXXXX",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PitShot {
    Above,
    Aside,
    /// As the piece lands, and a layer goes.
    Clear,
    /// Likewise, when that was the only layer.
    Emptied,
}

impl PitShot {
    /// When there is most to see.
    pub fn best_ms(self) -> u64 {
        match self {
            Self::Above | Self::Aside => 0,
            Self::Clear => 400,
            Self::Emptied => 1250,
        }
    }
}

impl App {
    pub(super) fn go_to_pit_shot(&mut self, shot: PitShot) {
        let (size, set) = PRESETS[0];
        let layers = if shot == PitShot::Emptied { &LAYERS[4..] } else { &LAYERS };
        let mut game = Game::new(Setup {
            stack: Stack::from_text(size, layers).expect("the layers fit their pit"),
            queue: ["T4", "L4", "S4"].map(|name| name.parse().expect("these pieces exist")).into(),
            ..Setup::new(size, set)
        });
        [Action::Right, Action::Far].into_iter().for_each(|action| game.act(action));
        if shot == PitShot::Above || shot == PitShot::Aside {
            [Action::Right, Action::Far, Action::TipFar, Action::Clockwise]
                .into_iter()
                .for_each(|action| game.act(action));
            game.lower(3);
        }
        game.take_events();
        self.shared.settings.video.pit_from_side |= shot == PitShot::Aside;
        self.shared.pit_camera = crate::ui::PitCamera::at_rest(&self.shared.settings);
        self.show_pit(game);
        if let (Some(Screen::Pit(playing)), PitShot::Clear | PitShot::Emptied) = (self.screens.last_mut(), shot) {
            playing.session.tap(Action::HardDrop, &mut Vec::new());
        }
    }
}
