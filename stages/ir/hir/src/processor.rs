//! What a program can say to the processor itself: its own instructions, and the features it needs.
//!
//! ```text
//! asm!("add {0}, 1", inout(reg) n)                a call of an intrinsic, with an `Assembly`
//! #[target_feature(enable = "avx2")] fn f()       a function with `Features`
//! ```

use base::{DefId, Options, Symbol};
use serde::{Deserialize, Serialize};

/// One `asm!`, in LLVM's terms. The call has its inputs and then its constants. It gives a tuple of
/// its outputs, and then, if it has labels, the number of the one that it jumped to or else 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Assembly {
    pub placement: Placement,
    /// `${const:0}` stands for the first constant, and `$$` for the assembler's own `$`.
    pub template: Symbol,
    /// Where each output and then each input is, and what else is changed.
    pub constraints: Symbol,
    /// How many operands are a `const` or a `sym`. The second is a pointer to what it names.
    pub constants: usize,
    pub labels: usize,
    pub is_att_syntax: bool,
    pub uses_stack: bool,
}

/// Where some instructions go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Placement {
    /// `asm!`: among those that the compiler makes.
    Inline,
    /// `naked_asm!`: under the symbol of their function, in place of any that the compiler makes.
    Naked,
    /// `global_asm!`: by themselves. The function around them is only there to hold the constants.
    Global,
}

/// Some optional features of the processor, with all that they build on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Features(u64);

/// Each feature of x86-64 that stable Rust names, with those that it builds on.
#[rustfmt::skip]
const FEATURES: &[(&str, &[&str])] = &[
    ("adx", &[]), ("aes", &["sse2"]), ("avx", &["sse4.2"]), ("avx2", &["avx"]),
    ("avx512bf16", &["avx512bw"]), ("avx512bitalg", &["avx512bw"]), ("avx512bw", &["avx512f"]),
    ("avx512cd", &["avx512f"]), ("avx512dq", &["avx512f"]), ("avx512f", &["avx2", "f16c", "fma"]),
    ("avx512fp16", &["avx512bw"]), ("avx512ifma", &["avx512f"]), ("avx512vbmi", &["avx512bw"]),
    ("avx512vbmi2", &["avx512bw"]), ("avx512vl", &["avx512f"]), ("avx512vnni", &["avx512f"]),
    ("avx512vp2intersect", &["avx512f"]), ("avx512vpopcntdq", &["avx512f"]), ("avxifma", &["avx2"]),
    ("avxneconvert", &["avx2"]), ("avxvnni", &["avx2"]), ("avxvnniint16", &["avx2"]),
    ("avxvnniint8", &["avx2"]), ("bmi1", &[]), ("bmi2", &[]), ("cmpxchg16b", &[]),
    ("f16c", &["avx"]), ("fma", &["avx"]), ("fxsr", &[]), ("gfni", &["sse2"]), ("kl", &["sse2"]),
    ("lzcnt", &[]), ("movbe", &[]), ("pclmulqdq", &["sse2"]), ("popcnt", &[]), ("rdrand", &[]),
    ("rdseed", &[]), ("sha", &["sse2"]), ("sha512", &["avx2"]), ("sm3", &["avx"]),
    ("sm4", &["avx2"]), ("sse", &[]), ("sse2", &["sse"]), ("sse3", &["sse2"]),
    ("sse4.1", &["ssse3"]), ("sse4.2", &["sse4.1"]), ("sse4a", &["sse3"]), ("ssse3", &["sse3"]),
    ("tbm", &[]), ("vaes", &["aes", "avx2"]), ("vpclmulqdq", &["avx", "pclmulqdq"]),
    ("widekl", &["kl"]), ("xsave", &[]), ("xsavec", &["xsave"]), ("xsaveopt", &["xsave"]),
    ("xsaves", &["xsave"]),
];

impl Features {
    pub fn named(name: &str) -> Option<Features> {
        let position = FEATURES.iter().position(|(known, _)| *known == name)?;
        let foundations = FEATURES[position].1.iter().filter_map(|it| Features::named(it));
        Some(foundations.fold(Features(1 << position), Features::with))
    }

    pub fn all_names() -> impl Iterator<Item = &'static str> {
        FEATURES.iter().map(|(name, _)| *name)
    }

    /// Those that `-C target-feature` names, and those that every x86-64 has.
    pub fn of_whole_crate(options: &Options) -> Features {
        let is_enabled = |theirs: &str| {
            let last_word = options.processor.features.iter().rfind(|word| word[1..] == *theirs);
            last_word.is_some_and(|word| word.starts_with('+'))
        };
        let asked = options.target.feature_names().filter(|(_, theirs)| is_enabled(theirs));
        let names = asked.map(|(ours, _)| ours).chain(["fxsr", "sse2"]);
        names.filter_map(Features::named).fold(Features::default(), Features::with)
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let numbered = Features::all_names().enumerate();
        numbered.filter(move |(position, _)| self.0 >> position & 1 == 1).map(|(_, name)| name)
    }

    pub fn with(self, others: Features) -> Features {
        Features(self.0 | others.0)
    }

    pub fn includes(self, others: Features) -> bool {
        self.with(others) == self
    }

    pub fn is_empty(self) -> bool {
        self == Features::default()
    }
}

impl crate::Item {
    /// Whether this function is unsafe only for features of the processor that `caller` has too.
    pub fn is_safe_inside(&self, caller: &crate::Item) -> bool {
        self.as_fn().is_some_and(|function| !function.decl.is_unsafe)
            && caller.attributes.features.includes(self.attributes.features)
    }
}

/// Whether `function` is one of `std::arch` whose constant may be written as its last argument:
/// `_mm_slli_epi16(lanes, 4)` means `_mm_slli_epi16::<4>(lanes)`.
pub fn takes_constant_last(function: DefId) -> bool {
    function.krate() == DefId::library()
        && function.parent().is_some_and(|module| module.name() == "immediates")
}
