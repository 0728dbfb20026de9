//! Unsigned LEB128 numbers, and the list of stamped inputs that every version ends with.

use super::require;
use crate::rules::replay::{AnyInput, Cause, Stamped, limits::MAX_INPUTS};

pub fn write(number: u64, bytes: &mut Vec<u8>) {
    let mut rest = number;
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

/// The bytes not yet read.
pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    /// It must fit in `T`.
    pub(super) fn number<T: TryFrom<u128>>(&mut self, what: &'static str) -> Result<T, Cause> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.0.split_off_first().ok_or(Cause::CutShort)?;
            number |= u128::from(byte & 0x7F) << shift;
            if byte & 0x80 == 0 {
                return number.try_into().map_err(|_| Cause::Impossible(what));
            }
        }
        Err(Cause::Impossible(what))
    }

    pub(super) fn one_of<T: Copy>(&mut self, table: &[T], what: &'static str) -> Result<T, Cause> {
        table.get(self.number::<usize>(what)?).copied().ok_or(Cause::Impossible(what))
    }

    /// `next` reads one input, and its stamp: the ticks since the one before, times `seats`, plus its seat.
    pub(super) fn inputs(
        &mut self,
        seats: usize,
        last_tick: u32,
        next: impl Fn(&mut Self) -> Result<(u64, AnyInput), Cause>,
    ) -> Result<Vec<Stamped>, Cause> {
        let (count, seats): (usize, _) = (self.number("number of inputs")?, seats as u64);
        // Each takes a byte at least, so a small file cannot ask for a large allocation.
        require(count <= MAX_INPUTS.min(self.0.len()), "number of inputs")?;
        require(seats > 0, "number of seats")?;
        let (mut inputs, mut tick) = (Vec::with_capacity(count), 0);
        for _ in 0..count {
            let (stamp, input) = next(self)?;
            require(stamp / seats <= u64::from(last_tick - tick), "time of an input")?;
            tick += (stamp / seats) as u32;
            inputs.push(Stamped { tick, seat: (stamp % seats) as u8, input });
        }
        Ok(inputs)
    }
}
