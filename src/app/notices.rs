//! Messages for the player, such as a file that could not be read.

use super::{App, Screen};

const MAX_NOTICES: usize = 8;

pub struct Notice {
    text: String,
    /// `None` until it is showing.
    pub(super) until_ms: Option<u64>,
}

impl App {
    pub fn notice(&self) -> Option<&str> {
        self.notices.front().filter(|notice| notice.until_ms.is_some()).map(|notice| notice.text.as_str())
    }

    pub(super) fn notify(&mut self, text: impl Into<String>) {
        let text = text.into();
        if self.notices.len() < MAX_NOTICES && self.notices.iter().all(|notice| notice.text != text) {
            self.notices.push_back(Notice { text, until_ms: None });
            self.update_notices();
        }
    }

    /// Shows notices in turn, each long enough to read. Versus has no room for one, so there they wait.
    pub(super) fn update_notices(&mut self) {
        self.notices.pop_front_if(|notice| notice.until_ms.is_some_and(|until_ms| self.now_ms >= until_ms));
        let is_crowded =
            self.screen() == Screen::Game && self.play.as_ref().is_some_and(|play| play.mode().players() > 1);
        if let Some(notice) = self.notices.front_mut() {
            let reading_ms = 1500 + 60 * notice.text.len().min(200) as u64;
            notice.until_ms = (!is_crowded).then(|| notice.until_ms.unwrap_or(self.now_ms + reading_ms));
        }
    }
}
