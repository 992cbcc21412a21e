//! The address of a machine: a number of 32 or 128 bits, kept with its highest byte first.

use super::IpAddr;
use crate::fmt;
use crate::ops::scalars::{by_reference, unary_by_reference};
use crate::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Range};

/// What an address has because it is a number.
macro_rules! address {
    ($(#[$doc:meta])* $Address:ident, $Bits:ty, $len:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $Address([u8; $len]);

        impl $Address {
            /// How many bits an address has.
            pub const BITS: u32 = <$Bits>::BITS;

            /// All zeros, which stands for no address in particular.
            pub const UNSPECIFIED: Self = Self::from_bits(0);

            /// The address with this number.
            #[inline]
            pub const fn from_bits(bits: $Bits) -> Self {
                $Address(bits.to_be_bytes())
            }

            /// The address as one number.
            #[inline]
            pub const fn to_bits(self) -> $Bits {
                <$Bits>::from_be_bytes(self.0)
            }

            /// The address with these bytes.
            #[inline]
            pub const fn from_octets(octets: [u8; $len]) -> Self {
                $Address(octets)
            }

            /// The bytes, highest first.
            #[inline]
            pub const fn octets(&self) -> [u8; $len] {
                self.0
            }

            /// Whether it is all zeros.
            #[inline]
            pub const fn is_unspecified(&self) -> bool {
                self.to_bits() == 0
            }
        }

        impl From<$Bits> for $Address {
            #[inline]
            fn from(bits: $Bits) -> Self {
                Self::from_bits(bits)
            }
        }

        impl From<$Address> for $Bits {
            #[inline]
            fn from(address: $Address) -> Self {
                address.to_bits()
            }
        }

        impl From<[u8; $len]> for $Address {
            #[inline]
            fn from(octets: [u8; $len]) -> Self {
                $Address(octets)
            }
        }

        impl Not for $Address {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                Self::from_bits(!self.to_bits())
            }
        }

        unary_by_reference!($Address, Not, not, !);
        by_reference!($Address, BitAnd, bitand, BitAndAssign, bitand_assign, &);
        by_reference!($Address, BitOr, bitor, BitOrAssign, bitor_assign, |);
        masking!($Address, BitAnd, bitand, BitAndAssign, bitand_assign);
        masking!($Address, BitOr, bitor, BitOrAssign, bitor_assign);
    };
}

macro_rules! masking {
    ($Address:ident, $Op:ident, $op:ident, $OpAssign:ident, $op_assign:ident) => {
        impl $Op for $Address {
            type Output = Self;

            #[inline]
            fn $op(self, mask: Self) -> Self {
                Self::from_bits(self.to_bits().$op(mask.to_bits()))
            }
        }

        impl $OpAssign for $Address {
            #[inline]
            fn $op_assign(&mut self, mask: Self) {
                *self = $Op::$op(*self, mask)
            }
        }
    };
}

address! {
    /// An address of version 4, such as `192.0.2.1`.
    Ipv4Addr, u32, 4
}
address! {
    /// An address of version 6, such as `2001:db8::1`.
    Ipv6Addr, u128, 16
}

impl Ipv4Addr {
    /// This machine.
    pub const LOCALHOST: Self = Self::new(127, 0, 0, 1);

    /// Every machine on the local network.
    pub const BROADCAST: Self = Self::from_bits(u32::MAX);

    /// The address `a.b.c.d`.
    pub const fn new(a: u8, b: u8, c: u8, d: u8) -> Self {
        Ipv4Addr([a, b, c, d])
    }

    /// Whether it leads back to this machine.
    pub const fn is_loopback(&self) -> bool {
        self.0[0] == 127
    }

    /// Whether it is set aside for private networks.
    pub const fn is_private(&self) -> bool {
        matches!(self.0, [10, ..] | [172, 16..=31, ..] | [192, 168, ..])
    }

    /// Whether it is one that no router passes on.
    pub const fn is_link_local(&self) -> bool {
        matches!(self.0, [169, 254, ..])
    }

    /// Whether it names a group of machines.
    pub const fn is_multicast(&self) -> bool {
        matches!(self.0[0], 224..=239)
    }

    /// Whether it is `BROADCAST`.
    pub const fn is_broadcast(&self) -> bool {
        self.to_bits() == u32::MAX
    }

    /// Whether it is set aside for examples.
    pub const fn is_documentation(&self) -> bool {
        matches!(self.0, [192, 0, 2, _] | [198, 51, 100, _] | [203, 0, 113, _])
    }

    /// The address `::a.b.c.d`.
    pub const fn to_ipv6_compatible(&self) -> Ipv6Addr {
        Ipv6Addr::from_bits(self.to_bits() as u128)
    }

    /// The address `::ffff:a.b.c.d`.
    pub const fn to_ipv6_mapped(&self) -> Ipv6Addr {
        Ipv6Addr::from_bits(MAPPED << 32 | self.to_bits() as u128)
    }
}

display_padded!(Ipv4Addr, |address, f| {
    let [a, b, c, d] = address.0;
    write!(f, "{a}.{b}.{c}.{d}")
});

/// The upper 96 bits of an address of version 6 that stands for one of version 4.
const MAPPED: u128 = 0xFFFF;

impl Ipv6Addr {
    /// This machine.
    pub const LOCALHOST: Self = Self::from_bits(1);

    /// The address `a:b:c:d:e:f:g:h`.
    pub const fn new(a: u16, b: u16, c: u16, d: u16, e: u16, f: u16, g: u16, h: u16) -> Self {
        Self::from_segments([a, b, c, d, e, f, g, h])
    }

    /// The address with these groups of 16 bits.
    pub const fn from_segments(segments: [u16; 8]) -> Self {
        let (mut bits, mut index) = (0, 0);
        while index < 8 {
            bits = bits << 16 | segments[index] as u128;
            index += 1;
        }
        Self::from_bits(bits)
    }

    /// The groups of 16 bits, highest first.
    pub const fn segments(&self) -> [u16; 8] {
        let (mut segments, mut index) = ([0; 8], 0);
        while index < 8 {
            segments[index] = u16::from_be_bytes([self.0[2 * index], self.0[2 * index + 1]]);
            index += 1;
        }
        segments
    }

    /// Whether it leads back to this machine.
    pub const fn is_loopback(&self) -> bool {
        self.to_bits() == 1
    }

    /// Whether it is set aside for private networks.
    pub const fn is_unique_local(&self) -> bool {
        matches!(self.0[0], 0xFC | 0xFD)
    }

    /// Whether it names one machine, and no router passes it on.
    pub const fn is_unicast_link_local(&self) -> bool {
        matches!(self.0, [0xFE, 0x80..=0xBF, ..])
    }

    /// Whether it names a group of machines.
    pub const fn is_multicast(&self) -> bool {
        self.0[0] == 0xFF
    }

    /// Undoes `to_ipv6_mapped`.
    pub const fn to_ipv4_mapped(&self) -> Option<Ipv4Addr> {
        if self.to_bits() >> 32 == MAPPED { self.to_ipv4() } else { None }
    }

    /// Undoes `to_ipv6_mapped` or `to_ipv6_compatible`.
    pub const fn to_ipv4(&self) -> Option<Ipv4Addr> {
        let low = Ipv4Addr::from_bits(self.to_bits() as u32);
        if matches!(self.to_bits() >> 32, 0 | MAPPED) { Some(low) } else { None }
    }

    /// The address of version 4 that it stands for, or else itself.
    pub const fn to_canonical(&self) -> IpAddr {
        match self.to_ipv4_mapped() {
            Some(address) => IpAddr::V4(address),
            None => IpAddr::V6(*self),
        }
    }
}

impl From<[u16; 8]> for Ipv6Addr {
    fn from(segments: [u16; 8]) -> Self {
        Self::from_segments(segments)
    }
}

display_padded!(Ipv6Addr, |address, f| {
    if let Some(mapped) = address.to_ipv4_mapped() {
        return write!(f, "::ffff:{mapped}");
    }
    let segments = address.segments();
    let zeros = longest_zeros(&segments);
    if zeros.len() < 2 {
        return f.write_str(&in_hex(&segments));
    }
    write!(f, "{}::{}", in_hex(&segments[..zeros.start]), in_hex(&segments[zeros.end..]))
});

/// The run that `::` takes the place of. Of two that are as long, it is the first.
fn longest_zeros(segments: &[u16]) -> Range<usize> {
    let (mut longest, mut start) = (0..0, 0);
    for (index, &segment) in segments.iter().enumerate() {
        if segment != 0 {
            start = index + 1;
        } else if index + 1 - start > longest.len() {
            longest = start..index + 1;
        }
    }
    longest
}

#[inline]
fn in_hex(segments: &[u16]) -> String {
    Vec::from_iter(segments.iter().map(|segment| format!("{segment:x}"))).join(":")
}
