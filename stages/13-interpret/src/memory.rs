//! Memory as a set of separate allocations, and the checks on every access to it.
//!
//! A pointer is an address *and* the allocation that it was derived from, its *provenance*. So a
//! pointer that has walked into a neighbour, or outlived its target, is wrong even though the
//! address is that of some live byte.

use std::collections::{BTreeMap, VecDeque};
use std::num::NonZeroU32;

use base::{DefId, HashMap, Origin};
use types::{AllocId, Binder, DynTy, Instance, Ty};

use crate::machine::{Fallible, Stop, undefined};

/// How many freed allocations are remembered, to say where a dangling pointer's target went.
const GRAVEYARD_SIZE: usize = 1 << 16;

pub(crate) type Provenance = NonZeroU32;

/// A number or a thin pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Word {
    pub bits: u128,
    pub provenance: Option<Provenance>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Byte {
    /// `None` until it is written.
    pub value: Option<u8>,
    pub provenance: Option<Provenance>,
}

pub(crate) struct Allocation {
    pub kind: Kind,
    pub address: u64,
    pub align: u64,
    pub bytes: Vec<Byte>,
    pub made_at: Option<Origin>,
    pub freed_at: Option<Origin>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Local,
    Constant(AllocId),
    /// Filled when it is first used, so that statics can point to each other.
    Static(DefId),
    Function(Instance),
    VTable(Ty, Binder<DynTy>),
}

#[derive(Default)]
pub(crate) struct Memory {
    allocations: HashMap<Provenance, Allocation>,
    count: u32,
    last_address: u64,
    graveyard: VecDeque<Provenance>,
    /// The allocations that a pointer cast to an integer has pointed into, by address.
    exposed: BTreeMap<u64, Provenance>,
}

impl From<u128> for Word {
    fn from(bits: u128) -> Word {
        Word { bits, provenance: None }
    }
}

impl Word {
    pub fn number(number: u64) -> Word {
        u128::from(number).into()
    }

    pub fn as_u64(self) -> u64 {
        self.bits as u64
    }

    pub fn offset(self, bytes: u64) -> Word {
        Word { bits: self.as_u64().wrapping_add(bytes).into(), ..self }
    }
}

impl Memory {
    pub fn allocate(&mut self, kind: Kind, size: u64, align: u64, made_at: Option<Origin>) -> Word {
        self.count += 1;
        let provenance = Provenance::new(self.count).expect("it was just counted");
        // Aligned no better than was asked, so that a wrong assumption shows.
        let address = (self.last_address.max(1 << 16) + 1).next_multiple_of(2 * align) + align;
        self.last_address = address + size;
        let bytes = vec![Byte::default(); size as usize];
        let allocation = Allocation { kind, address, align, bytes, made_at, freed_at: None };
        self.allocations.insert(provenance, allocation);
        Word { bits: address.into(), provenance: Some(provenance) }
    }

    pub fn free(&mut self, pointer: Word, at: Origin) {
        let Some(provenance) = pointer.provenance else { return };
        let Some(allocation) = self.allocations.get_mut(&provenance) else { return };
        (allocation.freed_at, allocation.bytes) = (Some(at), Vec::new());
        self.graveyard.push_back(provenance);
        if self.graveyard.len() > GRAVEYARD_SIZE {
            let oldest =
                self.graveyard.pop_front().and_then(|oldest| self.allocations.remove(&oldest));
            oldest.inspect(|oldest| _ = self.exposed.remove(&oldest.address));
        }
    }

    /// From now on, an integer with an address in this allocation may be made into a pointer to it.
    pub fn expose(&mut self, pointer: Word) {
        if let (Some(provenance), Ok(allocation)) = (pointer.provenance, self.target(pointer)) {
            self.exposed.insert(allocation.address, provenance);
        }
    }

    pub fn pointer_from_address(&self, address: u64) -> Word {
        let candidate =
            self.exposed.range(..=address).next_back().map(|(_, &provenance)| provenance);
        let holds = |provenance: &Provenance| {
            let allocation = &self.allocations[provenance];
            address <= allocation.address + allocation.bytes.len() as u64
        };
        Word { bits: address.into(), provenance: candidate.filter(holds) }
    }

    /// The live allocation that a pointer points into.
    pub fn target(&self, pointer: Word) -> Fallible<&Allocation> {
        let Some(provenance) = pointer.provenance else {
            return undefined(match pointer.bits {
                0 => "a null pointer is used".to_owned(),
                address => format!("the address {address:#x} does not point into any allocation"),
            });
        };
        let message = "memory is used after it was freed".to_owned();
        match self.allocations.get(&provenance) {
            Some(allocation) if allocation.freed_at.is_none() => Ok(allocation),
            Some(allocation) => Err(allocation.fault(message)),
            None => undefined(message),
        }
    }

    /// The positions in its allocation of the `size` bytes at a pointer.
    fn range(&self, pointer: Word, size: u64) -> Fallible<std::ops::Range<usize>> {
        let allocation = self.target(pointer)?;
        let (start, len) =
            (pointer.as_u64().wrapping_sub(allocation.address), allocation.bytes.len());
        match start.checked_add(size) {
            Some(end) if end <= len as u64 => Ok(start as usize..end as usize),
            _ => Err(allocation.fault(format!(
                "an access of {size} bytes at offset {} is outside an allocation of {len} bytes",
                start as i64
            ))),
        }
    }

    /// An access of no bytes is allowed at any address.
    pub fn bytes(&self, pointer: Word, size: u64) -> Fallible<&[Byte]> {
        if size == 0 {
            return Ok(&[]);
        }
        Ok(&self.target(pointer)?.bytes[self.range(pointer, size)?])
    }

    pub fn bytes_mut(&mut self, pointer: Word, size: u64) -> Fallible<&mut [Byte]> {
        if size == 0 {
            return Ok(&mut []);
        }
        let range = self.range(pointer, size)?;
        let allocation =
            pointer.provenance.and_then(|provenance| self.allocations.get_mut(&provenance));
        Ok(&mut allocation.expect("the range was checked").bytes[range])
    }
}

impl Allocation {
    pub fn fault(&self, message: String) -> Stop {
        Stop::Undefined { message, allocated_at: self.made_at, freed_at: self.freed_at }
    }
}

/// The number in some bytes. It is a pointer only if all of them came from the same one.
pub(crate) fn decode(bytes: &[Byte]) -> Fallible<Word> {
    let mut bits = 0;
    for byte in bytes.iter().rev() {
        let Some(value) = byte.value else { return undefined("uninitialised memory is read") };
        bits = bits << 8 | u128::from(value);
    }
    let first = bytes.first().and_then(|byte| byte.provenance);
    Ok(Word {
        bits,
        provenance: first.filter(|_| bytes.iter().all(|byte| byte.provenance == first)),
    })
}

pub(crate) fn encode(word: Word, bytes: &mut [Byte]) {
    for (byte, value) in bytes.iter_mut().zip(word.bits.to_le_bytes()) {
        *byte = Byte { value: Some(value), provenance: word.provenance };
    }
}
