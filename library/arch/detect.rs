//! Asks the processor which features it has.

use super::x86_64::{__cpuid, __cpuid_count, _xgetbv};
use crate::sync::LazyLock;

/// Whether the processor that runs the program has the feature with this name.
#[macro_export]
macro_rules! is_x86_feature_detected {
    ($name:tt $(,)?) => {
        $crate::arch::detect::is_detected(const { $crate::arch::detect::position_of($name) })
    };
}

const EXTENDED: u32 = 0x8000_0001;
/// Stands for the second page of leaf 7.
const MORE_OF_7: u32 = u32::MAX;

const EAX: usize = 0;
const EBX: usize = 1;
const ECX: usize = 2;
const EDX: usize = 3;

// Wide registers are of use only if the system saves them when it switches threads.
const SMALL: u64 = 0;
const WIDE: u64 = 0b110;
const WIDEST: u64 = 0b1110_0110;

/// A name, the leaf of `cpuid` that tells of it, the register and the bit, and what must be saved.
const FEATURES: &[(&str, u32, usize, u32, u64)] = &[
    ("sse", 1, EDX, 25, SMALL),
    ("sse2", 1, EDX, 26, SMALL),
    ("mmx", 1, EDX, 23, SMALL),
    ("fxsr", 1, EDX, 24, SMALL),
    ("tsc", 1, EDX, 4, SMALL),
    ("sse3", 1, ECX, 0, SMALL),
    ("pclmulqdq", 1, ECX, 1, SMALL),
    ("ssse3", 1, ECX, 9, SMALL),
    ("cmpxchg16b", 1, ECX, 13, SMALL),
    ("sse4.1", 1, ECX, 19, SMALL),
    ("sse4.2", 1, ECX, 20, SMALL),
    ("movbe", 1, ECX, 22, SMALL),
    ("popcnt", 1, ECX, 23, SMALL),
    ("aes", 1, ECX, 25, SMALL),
    ("rdrand", 1, ECX, 30, SMALL),
    ("bmi1", 7, EBX, 3, SMALL),
    ("bmi2", 7, EBX, 8, SMALL),
    ("ermsb", 7, EBX, 9, SMALL),
    ("rtm", 7, EBX, 11, SMALL),
    ("rdseed", 7, EBX, 18, SMALL),
    ("adx", 7, EBX, 19, SMALL),
    ("sha", 7, EBX, 29, SMALL),
    ("gfni", 7, ECX, 8, SMALL),
    ("lzcnt", EXTENDED, ECX, 5, SMALL),
    ("abm", EXTENDED, ECX, 5, SMALL),
    ("sse4a", EXTENDED, ECX, 6, SMALL),
    ("tbm", EXTENDED, ECX, 21, SMALL),
    ("xsave", 1, ECX, 26, WIDE),
    ("fma", 1, ECX, 12, WIDE),
    ("avx", 1, ECX, 28, WIDE),
    ("f16c", 1, ECX, 29, WIDE),
    ("avx2", 7, EBX, 5, WIDE),
    ("vaes", 7, ECX, 9, WIDE),
    ("vpclmulqdq", 7, ECX, 10, WIDE),
    ("avxvnni", MORE_OF_7, EAX, 4, WIDE),
    ("avxifma", MORE_OF_7, EAX, 23, WIDE),
    ("avx512bf16", MORE_OF_7, EAX, 5, WIDEST),
    ("avx512fp16", 7, EDX, 23, WIDEST),
    ("avx512f", 7, EBX, 16, WIDEST),
    ("avx512dq", 7, EBX, 17, WIDEST),
    ("avx512ifma", 7, EBX, 21, WIDEST),
    ("avx512cd", 7, EBX, 28, WIDEST),
    ("avx512bw", 7, EBX, 30, WIDEST),
    ("avx512vl", 7, EBX, 31, WIDEST),
    ("avx512vbmi", 7, ECX, 1, WIDEST),
    ("avx512vbmi2", 7, ECX, 6, WIDEST),
    ("avx512vnni", 7, ECX, 11, WIDEST),
    ("avx512bitalg", 7, ECX, 12, WIDEST),
    ("avx512vpopcntdq", 7, ECX, 14, WIDEST),
];

/// One bit for each of the features.
static DETECTED: LazyLock<u64> = LazyLock::new(|| {
    let system_saves_some = __cpuid(1).ecx & (1 << 27) != 0;
    // SAFETY: that bit says that the instruction is there.
    let saved = if system_saves_some { unsafe { _xgetbv(0) } } else { 0 };

    let answers = [1, 7, MORE_OF_7, EXTENDED].map(|leaf| (leaf, registers_of(leaf)));
    let mut detected = 0;
    for (position, &(_, leaf, register, bit, needs)) in FEATURES.iter().enumerate() {
        let has_bit =
            answers.iter().any(|(it, answer)| *it == leaf && answer[register] >> bit & 1 != 0);
        detected |= u64::from(has_bit && saved & needs == needs) << position;
    }
    detected
});

fn registers_of(leaf: u32) -> [u32; 4] {
    let (leaf, page) = if leaf == MORE_OF_7 { (7, 1) } else { (leaf, 0) };
    let highest = __cpuid(leaf & 0x8000_0000).eax;
    let answer = __cpuid_count(leaf, page);
    if leaf <= highest { [answer.eax, answer.ebx, answer.ecx, answer.edx] } else { [0; 4] }
}

pub fn is_detected(position: usize) -> bool {
    *DETECTED >> position & 1 != 0
}

pub const fn position_of(name: &str) -> usize {
    let mut position = 0;
    while position < FEATURES.len() {
        if FEATURES[position].0.eq_ignore_ascii_case(name) {
            return position;
        }
        position += 1;
    }
    panic!("unsupported: detecting this feature of x86-64, if there is such a one")
}
