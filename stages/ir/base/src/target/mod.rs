//! Every fact about the machine that we compile for, which need not be the one that we run on.
//!
//! What may differ between machines is a field of [`Target`], and a stage reads it from the
//! [`Options`](crate::Options). Two things are the same for all of ours, and so are not fields: a
//! pointer has 64 bits, and a number is stored with its lowest byte first. That lets a type say how
//! wide it is without being told the target.

mod aarch64;
mod x86_64;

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
    pub arch: Arch,
    /// The oldest processor that the code must run on.
    pub cpu: &'static str,
    /// The processors that `-C target-cpu` can name, with spaces between them.
    pub cpus: &'static str,
    /// What `-C target-feature` and `#[target_feature]` can name. There are 64 at most.
    pub features: &'static [Feature],
    /// Those that cannot be turned off, since floats are passed in their registers.
    pub required_features: &'static [&'static str],
    /// Those that are to LLVM one feature, so that a program must ask for all or for none.
    pub tied_features: &'static [&'static str],
    /// The size of C's `int`. A `repr(C)` enum's tag and an argument to C take at least this much.
    pub c_int_size: u64,
    /// The number of the system call that threads wait in. The interpreter must recognise it.
    pub futex_call: u64,
    /// What `#[cfg]` finds true of it.
    pub cfg: &'static [(&'static str, Option<&'static str>)],
    pub cross: CrossTools,
}

/// A set of instructions. Whatever has rules of its own for each matches on this, with no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arch {
    X86_64,
    /// Arm's, with 64 bits.
    AArch64,
}

/// Some instructions that not every processor of the kind has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature {
    pub name: &'static str,
    pub llvm_name: &'static str,
    /// A processor that has this one has those too.
    pub builds_on: &'static [&'static str],
}

/// What a machine of another kind needs, to link and run the target's programs. The names are
/// Debian's and Ubuntu's.
#[derive(Debug, PartialEq, Eq)]
pub struct CrossTools {
    /// The C compiler that starts the linker.
    pub linker: &'static str,
    /// The packages with that, and with the target's C library.
    pub packages: &'static str,
    /// Where they put that library.
    pub root: &'static str,
    pub emulator: &'static str,
}

/// What the code may use beyond the oldest processor of its target.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Processor {
    /// One of [`Target::cpus`].
    pub name: Option<String>,
    /// Each with its sign, as in `+avx2`. A later one wins.
    pub features: Vec<String>,
}

impl Target {
    pub const X86_64_LINUX: &Target = &x86_64::LINUX;
    pub const AARCH64_LINUX: &Target = &aarch64::LINUX;
    pub const ALL: [&Target; 2] = [Target::X86_64_LINUX, Target::AARCH64_LINUX];

    /// What a session compiles for until it is told. Only the native driver knows the host.
    pub const DEFAULT: &Target = Target::X86_64_LINUX;

    pub fn named(triple: &str) -> Option<&'static Target> {
        Target::ALL.into_iter().find(|target| target.triple == triple)
    }

    pub fn feature(&self, name: &str) -> Option<&'static Feature> {
        self.features.iter().find(|feature| feature.name == name)
    }
}

impl Arch {
    /// As people write it.
    pub fn name(self) -> &'static str {
        match self {
            Arch::X86_64 => "x86-64",
            Arch::AArch64 => "AArch64",
        }
    }

    /// What starts a comment in its assembly. To Arm, `#` starts a number.
    pub fn comment_sign(self) -> &'static str {
        match self {
            Arch::X86_64 => "#",
            Arch::AArch64 => "//",
        }
    }
}

impl Feature {
    const fn new(name: &'static str, builds_on: &'static [&'static str]) -> Feature {
        Feature { name, llvm_name: name, builds_on }
    }

    const fn to_llvm(self, llvm_name: &'static str) -> Feature {
        Feature { llvm_name, ..self }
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
