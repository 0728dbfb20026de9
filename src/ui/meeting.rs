//! A connection to another player carries on under whichever screen covers it.

use super::{App, Event, Screen, screens::Meeting};

impl App {
    fn meeting_place(&self) -> Option<usize> {
        self.screens.iter().position(|screen| matches!(screen, Screen::Meeting(_)))
    }

    pub fn meeting(&self) -> Option<&Meeting> {
        if let Screen::Meeting(meeting) = &self.screens[self.meeting_place()?] { Some(meeting) } else { None }
    }

    /// A match that begins takes the screen back.
    pub(super) fn keep_meeting_up(&mut self, event: &Event) {
        let Some(place) = self.meeting_place() else { return };
        if let Screen::Meeting(meeting) = &mut self.screens[place]
            && meeting.keep_up(event, &mut self.shared)
            && place + 1 < self.screens.len()
        {
            self.close_down_to(place + 1, &Event::Uncovered);
        }
    }

    /// For when the game closes. A match that is under way is given up, and saved.
    pub fn hang_up(&mut self) {
        self.meeting_place().into_iter().for_each(|place| self.close_down_to(place, &Event::Uncovered));
    }
}
