//! Messages as bytes: each is its length in one byte, and then its postcard encoding.

#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

use crate::online::{Cause, Message, SILENCE_TIMEOUT_MS};

/// The longest is a hello, at 60 bytes.
const MAX_BYTES: usize = 64;
/// A bot that places a piece every millisecond stays under this, and a person under a hundredth of it.
const MESSAGES_A_MS: u64 = 20;
/// What piles up at that rate during the longest silence comes all at once.
pub const BURST_MESSAGES: u64 = SILENCE_TIMEOUT_MS * MESSAGES_A_MS;

pub fn write(message: &Message, bytes: &mut Vec<u8>) {
    let mut room = [0; MAX_BYTES];
    let body = postcard::to_slice(message, &mut room).expect("every message fits");
    bytes.push(body.len() as u8);
    bytes.extend_from_slice(body);
}

/// Trusts none of the bytes, and never holds more than one message of them.
pub struct Reader {
    /// Of the message that has begun.
    length: Option<usize>,
    body: ArrayVec<u8, MAX_BYTES>,
    /// How many more messages may come at `now_ms`.
    allowance: u64,
    now_ms: u64,
}

impl Reader {
    pub fn new() -> Self {
        Self { length: None, body: ArrayVec::new(), allowance: BURST_MESSAGES, now_ms: 0 }
    }

    /// Takes the next bytes of the stream, and hands over each message that they complete. It is not to be fed again
    /// after an error.
    pub fn feed(&mut self, bytes: &[u8], now_ms: u64, mut deliver: impl FnMut(Message)) -> Result<(), Cause> {
        let elapsed_ms = now_ms - std::mem::replace(&mut self.now_ms, now_ms);
        self.allowance = (self.allowance + elapsed_ms * MESSAGES_A_MS).min(BURST_MESSAGES);
        for &byte in bytes {
            match self.length {
                None if usize::from(byte) > MAX_BYTES => return Err(Cause::Impossible("a message that is too long")),
                None => self.length = Some(byte.into()),
                Some(_) => self.body.push(byte),
            }
            if self.length.take_if(|length| *length == self.body.len()).is_some() {
                self.allowance = self.allowance.checked_sub(1).ok_or(Cause::Impossible("too many messages"))?;
                match postcard::take_from_bytes(&self.body) {
                    Ok((message, [])) => deliver(message),
                    _ => return Err(Cause::Impossible("a malformed message")),
                }
                self.body.clear();
            }
        }
        Ok(())
    }
}
