//! Every fact about the machine that we compile for, which need not be the one that we run on.
//!
//! What may differ between machines is a field of [`Target`], and a stage reads it from the
//! [`Options`](crate::Options). Two things are the same for all of ours, and so are not fields: a
//! pointer has 64 bits, and a number is stored with its lowest byte first. That lets a type say how
//! wide it is without being told the target.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// In bytes, like every size. A number or a pointer is aligned to its own size.
pub const POINTER_SIZE: u64 = 8;
/// The width of `usize` and `isize`.
pub const POINTER_BITS: u32 = 8 * POINTER_SIZE as u32;
/// The target's `isize::MAX`.
pub const ISIZE_MAX: u64 = (1 << (POINTER_BITS - 1)) - 1;
/// No value is this large, so that even its size in bits fits in a `u64`.
pub const SIZE_LIMIT: u64 = 1 << 61;

/// A kind of processor, and the system that runs on it.
#[derive(Debug, PartialEq, Eq)]
pub struct Target {
    /// Its name, to `--target` and to LLVM. LLVM works out its own data layout from this.
    pub triple: &'static str,
    /// The oldest processor that the code must run on.
    pub cpu: &'static str,
    /// The size of C's `int`. A `repr(C)` enum's tag and an argument to C take at least this much.
    pub c_int_size: u64,
    /// The number of the system call that threads wait in. The interpreter must recognise it.
    pub futex_call: u64,
    /// What `#[cfg]` finds true of it.
    pub cfg: &'static [(&'static str, Option<&'static str>)],
}

const X86_64_LINUX: Target = Target {
    triple: "x86_64-unknown-linux-gnu",
    cpu: "x86-64",
    c_int_size: 4,
    futex_call: 202,
    cfg: &[
        ("unix", None),
        ("target_abi", Some("")),
        ("target_arch", Some("x86_64")),
        ("target_endian", Some("little")),
        ("target_env", Some("gnu")),
        ("target_family", Some("unix")),
        ("target_has_atomic", Some("16")),
        ("target_has_atomic", Some("32")),
        ("target_has_atomic", Some("64")),
        ("target_has_atomic", Some("8")),
        ("target_has_atomic", Some("ptr")),
        ("target_os", Some("linux")),
        ("target_pointer_width", Some("64")),
        ("target_vendor", Some("unknown")),
    ],
};

impl Target {
    /// What is compiled for unless something else is asked.
    pub const DEFAULT: &Target = &X86_64_LINUX;
    const ALL: &[&Target] = &[&X86_64_LINUX];

    pub fn named(triple: &str) -> Option<&'static Target> {
        Target::ALL.iter().copied().find(|target| target.triple == triple)
    }
}

impl Default for &Target {
    fn default() -> Self {
        Target::DEFAULT
    }
}

/// A target is stored as its triple.
impl Serialize for Target {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.triple)
    }
}

impl<'de> Deserialize<'de> for &'static Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let triple = String::deserialize(deserializer)?;
        let unknown = || serde::de::Error::custom(format!("`{triple}` is no known target"));
        Target::named(&triple).ok_or_else(unknown)
    }
}
