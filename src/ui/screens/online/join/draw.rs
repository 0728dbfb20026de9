//! JOIN: the code, and what joining with it would contact.

use std::{fmt, net::SocketAddr};

use super::JoinPage;
use crate::ui::{
    kit::{Canvas, Paragraph, Pen, paragraph},
    screens::online::draw::{SHOWS_ADDRESS, dialog, said},
};

/// The page keeps its size while a code is typed, unless the words are longer than this.
const NOTE_LETTERS: i32 = 220;
/// Of a longer name only the end is shown, since that says whose it is.
const MAX_HOST_LETTERS: usize = 48;
const ADDRESSES_SHOWN: usize = 2;

impl JoinPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let is_local = canvas.shared.settings.online.local_only;
        let (words, pen) = match self.contacts(canvas.shared) {
            _ if self.field.text().is_empty() => (paragraph("PASTE THE CODE THAT THE HOST HAS SENT YOU."), Pen::MUTED),
            Err(cause) => (said(cause), Pen::ACCENT),
            Ok((addresses, relay)) => (contacts(addresses, relay, is_local), Pen::SMALL),
        };
        dialog(canvas, "JOIN", &self.menu.list, |page| {
            page.text_field(&self.field, true, " t3d...");
            page.note(&words, NOTE_LETTERS, pen);
        });
    }
}

fn contacts(addresses: &[SocketAddr], relay: Option<&str>, is_local: bool) -> Paragraph {
    paragraph(fmt::from_fn(|out| {
        if let Some(host) = relay {
            let cut = host.len().saturating_sub(MAX_HOST_LETTERS);
            let dots = if cut > 0 { "..." } else { "" };
            write!(out, "JOIN CONTACTS THE RELAY AT {dots}{}. ", host[cut..].trim_end_matches('.'))?;
        }
        for (index, address) in addresses.iter().take(ADDRESSES_SHOWN).enumerate() {
            let subject = if relay.is_some() { "IT" } else { "JOIN" };
            match index {
                0 => write!(out, "{subject} TRIES THE HOST AT {}", address.ip())?,
                _ => write!(out, ", {}", address.ip())?,
            }
        }
        if addresses.len() > ADDRESSES_SHOWN {
            write!(out, " AND {} MORE", addresses.len() - ADDRESSES_SHOWN)?;
        }
        match (addresses, is_local) {
            ([], _) => write!(out, "IT TRIES THE ADDRESSES THAT THE HOST THEN GIVES. ")?,
            (_, true) => write!(out, ", IF ON YOUR OWN NETWORK, WHICHEVER MACHINE IS THERE. ")?,
            (_, false) => write!(out, ", WHICH MAY REACH OTHER MACHINES ON YOUR OWN NETWORK. ")?,
        }
        write!(out, "{SHOWS_ADDRESS}")
    }))
}
