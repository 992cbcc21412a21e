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
    /// The processors that `-C target-cpu` can name, with spaces between them.
    pub cpus: &'static str,
    /// The same for `-C target-feature`. `ours=theirs` is one that LLVM has another name for.
    pub features: &'static str,
    /// The size of C's `int`. A `repr(C)` enum's tag and an argument to C take at least this much.
    pub c_int_size: u64,
    /// The number of the system call that threads wait in. The interpreter must recognise it.
    pub futex_call: u64,
    /// What `#[cfg]` finds true of it.
    pub cfg: &'static [(&'static str, Option<&'static str>)],
}

/// What the code may use beyond the oldest processor of its target.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Processor {
    /// One of [`Target::cpus`].
    pub name: Option<String>,
    /// Each with its sign and LLVM's name, as in `+avx2`. A later one wins.
    pub features: Vec<String>,
}

const X86_64_LINUX: Target = Target {
    triple: "x86_64-unknown-linux-gnu",
    cpu: "x86-64",
    cpus: "native generic x86-64 x86-64-v2 x86-64-v3 x86-64-v4 alderlake amdfam10 arrowlake \
        arrowlake-s athlon-fx athlon64 athlon64-sse3 atom barcelona bdver1 bdver2 bdver3 bdver4 \
        bonnell broadwell btver1 btver2 cannonlake cascadelake clearwaterforest cooperlake \
        core-avx-i core-avx2 core2 corei7 corei7-avx diamondrapids emeraldrapids goldmont \
        goldmont-plus gracemont grandridge graniterapids graniterapids-d haswell icelake-client \
        icelake-server ivybridge k8 k8-sse3 knl knm lunarlake meteorlake nehalem nocona novalake \
        opteron opteron-sse3 pantherlake penryn raptorlake rocketlake sandybridge sapphirerapids \
        sierraforest silvermont skx skylake skylake-avx512 slm tigerlake tremont westmere \
        wildcatlake znver1 znver2 znver3 znver4 znver5",
    // Floats are passed in the registers of `sse` and `sse2`, so those two are no choice.
    features: "adx aes avx avx2 avx512bf16 avx512bitalg avx512bw avx512cd avx512dq avx512f \
        avx512fp16 avx512ifma avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vpopcntdq avxvnni \
        bmi1=bmi bmi2 cmpxchg16b=cx16 f16c fma fxsr gfni lzcnt movbe pclmulqdq=pclmul popcnt \
        rdrand=rdrnd rdseed sha sse3 sse4.1 sse4.2 sse4a ssse3 tbm vaes vpclmulqdq xsave xsavec \
        xsaveopt xsaves",
    c_int_size: 4,
    futex_call: 202,
    cfg: &[
        ("unix", None),
        ("target_abi", Some("")),
        ("target_arch", Some("x86_64")),
        ("target_endian", Some("little")),
        ("target_env", Some("gnu")),
        ("target_family", Some("unix")),
        ("target_feature", Some("fxsr")),
        ("target_feature", Some("sse")),
        ("target_feature", Some("sse2")),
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

    /// Rust's name and LLVM's, for each feature.
    pub fn feature_names(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.features.split(' ').map(|name| name.split_once('=').unwrap_or((name, name)))
    }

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
