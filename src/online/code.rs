//! The invitation code: one word that says where the host is, and proves that the guest was asked.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    str::FromStr,
};

use data_encoding::BASE32_NOPAD;

use super::{Cause, VERSION, relay};
use crate::text::codes::{self, Miss};

const PREFIX: &str = codes::INVITATION_MARKER;
/// More would only make the code longer.
pub const MAX_ADDRESSES: usize = 8;

pub type Secret = [u8; 16];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// The host's public key.
    pub key: [u8; 32],
    pub secret: Secret,
    pub addresses: Vec<SocketAddr>,
    /// The web address of the relay at which the host can be met.
    pub relay: Option<String>,
}

impl Invitation {
    /// Twice the length of a code with the most addresses and the longest relay.
    pub const MAX_LETTERS: usize = 2048;

    /// Whether the text is meant as a code, though it may be a bad one.
    pub fn is_meant(text: &str) -> bool {
        text.parse::<Self>() != Err(Cause::NotACode)
    }

    pub fn relay(&self) -> Option<&str> {
        self.relay.as_deref()
    }

    pub fn addresses(&self) -> &[SocketAddr] {
        &self.addresses
    }

    /// The relay that a guest would contact. One who `is_local` goes by direct addresses only.
    pub fn relay_for(&self, is_local: bool) -> Result<Option<&str>, Cause> {
        if is_local && self.addresses.is_empty() {
            Err(Cause::NeedsRelay)
        } else {
            Ok(if is_local { None } else { self.relay() })
        }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let addresses = &self.addresses[..self.addresses.len().min(MAX_ADDRESSES)];
        let mut bytes = [&self.key[..], &self.secret, &[addresses.len() as u8]].concat();
        for address in addresses {
            match address.ip() {
                IpAddr::V4(ip) => bytes.extend([4].into_iter().chain(ip.octets())),
                IpAddr::V6(ip) => bytes.extend([6].into_iter().chain(ip.octets())),
            }
            bytes.extend(address.port().to_le_bytes());
        }
        bytes.extend(self.relay().unwrap_or_default().bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut rest, _) =
            bytes.split_last_chunk().filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum)?;
        let (key, secret, [count]) = (take(&mut rest)?, take(&mut rest)?, take(&mut rest)?);
        let mut address = || {
            let ip = match take(&mut rest)? {
                [4] => IpAddr::from(take::<4>(&mut rest)?),
                [6] => IpAddr::from(take::<16>(&mut rest)?),
                _ => return None,
            };
            Some(SocketAddr::new(ip, u16::from_le_bytes(take(&mut rest)?)))
        };
        let addresses: Vec<_> = (0..count).map(|_| address()).collect::<Option<_>>()?;
        let is_sound = addresses.len() <= MAX_ADDRESSES && addresses.iter().all(|address| is_one_machine(address.ip()));
        let relay = Some(String::from_utf8_lossy(rest).into_owned()).filter(|relay| !relay.is_empty());
        is_sound.then_some(Self { key, secret, addresses, relay })
    }
}

/// An IPv4 address in the form of an IPv6 one would not be what it looks like.
fn is_one_machine(ip: IpAddr) -> bool {
    !ip.is_multicast() && !ip.is_unspecified() && ip != Ipv4Addr::BROADCAST && ip == ip.to_canonical()
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{VERSION}-{}", BASE32_NOPAD.encode(&self.to_bytes()).to_ascii_lowercase())
    }
}

impl FromStr for Invitation {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        let read = |digits: &str| Self::from_bytes(&BASE32_NOPAD.decode(digits.as_bytes()).ok()?);
        let invitation = codes::invitation(text, VERSION.into(), read).map_err(|miss| match miss {
            Miss::Absent => Cause::NotACode,
            Miss::Damaged => Cause::DamagedCode,
            Miss::Version(other) => Cause::Version(other),
        })?;
        let is_disguised = invitation.relay().is_some_and(|address| relay::host_of(address).is_none());
        if is_disguised { Err(Cause::DisguisedRelay) } else { Ok(invitation) }
    }
}
