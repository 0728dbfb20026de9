//! The `.t3r` file, as `docs/replays.md` describes it: a container, and in it a body of one of its versions.

mod numbers;
mod version_1;
mod version_2;

use numbers::Reader;

use super::{Cause, Replay, limits};

const MAGIC: &[u8] = b"T3DR";
pub const VERSION: u8 = 2;
const CHECKSUM_BYTES: usize = 4;

pub fn encode(replay: &Replay) -> Vec<u8> {
    let mut bytes = [MAGIC, &[VERSION]].concat();
    version_2::write(replay, &mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Trusts none of the bytes. The version is judged before the checksum, as a later one may have none.
pub(super) fn decode(bytes: &[u8]) -> Result<Replay, Cause> {
    let rest = match bytes.strip_prefix(MAGIC) {
        None if bytes.is_empty() => return Err(Cause::Empty),
        None if MAGIC.starts_with(bytes) => return Err(Cause::CutShort),
        None => return Err(Cause::NotAReplay),
        Some(rest) => rest,
    };
    let (&version, rest) = rest.split_first().ok_or(Cause::CutShort)?;
    let read = match version {
        0 => return Err(Cause::Impossible("version")),
        1 => version_1::read,
        2 => version_2::read,
        _ => return Err(Cause::Newer(format!("format {version}"))),
    };
    if bytes.len() > limits::MAX_FILE_BYTES {
        return Err(Cause::TooLarge);
    }
    let (body, checksum) = rest.split_last_chunk::<CHECKSUM_BYTES>().ok_or(Cause::CutShort)?;
    if crc32fast::hash(&bytes[..bytes.len() - CHECKSUM_BYTES]) != u32::from_le_bytes(*checksum) {
        return Err(Cause::Checksum);
    }
    let mut reader = Reader(body);
    let replay = read(&mut reader)?;
    require(reader.0.is_empty(), "data after the inputs")?;
    limits::check(&replay).map(|()| replay)
}

pub(super) fn require(possible: bool, what: &'static str) -> Result<(), Cause> {
    if possible { Ok(()) } else { Err(Cause::Impossible(what)) }
}
