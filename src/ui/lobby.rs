//! A connection to another player carries on under whichever screen covers it.

use super::{App, Event, Screen, screens::Lobby};

impl App {
    fn lobby_place(&self) -> Option<usize> {
        self.screens.iter().position(|screen| matches!(screen, Screen::Lobby(_)))
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        if let Screen::Lobby(lobby) = &self.screens[self.lobby_place()?] { Some(lobby) } else { None }
    }

    /// A match that begins takes the screen back.
    pub(super) fn keep_lobby_up(&mut self, event: &Event) {
        let Some(place) = self.lobby_place() else { return };
        if let Screen::Lobby(lobby) = &mut self.screens[place]
            && lobby.keep_up(event, &mut self.shared)
        {
            self.uncover(place);
        }
    }

    /// A match that is under way is given up, and saved.
    pub(super) fn hang_up(&mut self) {
        self.lobby_place().into_iter().for_each(|place| self.close_down_to(place, &Event::Uncovered));
    }
}
