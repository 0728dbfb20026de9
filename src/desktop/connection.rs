//! The link to another player, while there is one. Its reports join the keys in the inbox.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use super::{inbox::Inbox, network::Link};
use crate::{
    online::{self, Message, Request},
    ui::Event,
};

#[derive(Default)]
pub struct Connection {
    link: Option<Link>,
    /// Waits for the last link's farewell to be read.
    closing: Option<JoinHandle<()>>,
}

impl Connection {
    pub fn connect(&mut self, number: u64, request: Request, inbox: Arc<Inbox>) {
        self.link = Some(Link::open(request, move |report| inbox.post_event(Event::Link(number, report))));
    }

    pub fn send(&mut self, message: Message) {
        self.link.iter_mut().for_each(|link| link.send(message));
    }

    pub fn disconnect(&mut self) {
        if let Some(link) = self.link.take() {
            self.closing = Some(thread::spawn(move || link.close(online::CLOSE_TIMEOUT)));
        }
    }

    pub fn wait_until_closed(&mut self) {
        let _ = self.closing.take().map(JoinHandle::join);
    }
}
