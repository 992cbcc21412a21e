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

/// A question for `cpuid`, and the page of its answer.
type Leaf = (u32, u32);

const BASIC: Leaf = (1, 0);
const LATER: Leaf = (7, 0);
const LATEST: Leaf = (7, 1);
const SAVING: Leaf = (13, 1);
const EXTENDED: Leaf = (0x8000_0001, 0);

const EAX: usize = 0;
const EBX: usize = 1;
const ECX: usize = 2;
const EDX: usize = 3;

// Wide registers are of use only if the system saves them when it switches threads.
const SMALL: u64 = 0;
const WIDE: u64 = 0b110;
const WIDEST: u64 = 0b1110_0110;

/// A name, the leaf of `cpuid` that tells of it, the register and the bit, and what must be saved.
const FEATURES: &[(&str, Leaf, usize, u32, u64)] = &[
    ("sse", BASIC, EDX, 25, SMALL),
    ("sse2", BASIC, EDX, 26, SMALL),
    ("mmx", BASIC, EDX, 23, SMALL),
    ("fxsr", BASIC, EDX, 24, SMALL),
    ("tsc", BASIC, EDX, 4, SMALL),
    ("sse3", BASIC, ECX, 0, SMALL),
    ("pclmulqdq", BASIC, ECX, 1, SMALL),
    ("ssse3", BASIC, ECX, 9, SMALL),
    ("cmpxchg16b", BASIC, ECX, 13, SMALL),
    ("sse4.1", BASIC, ECX, 19, SMALL),
    ("sse4.2", BASIC, ECX, 20, SMALL),
    ("movbe", BASIC, ECX, 22, SMALL),
    ("popcnt", BASIC, ECX, 23, SMALL),
    ("aes", BASIC, ECX, 25, SMALL),
    ("rdrand", BASIC, ECX, 30, SMALL),
    ("bmi1", LATER, EBX, 3, SMALL),
    ("bmi2", LATER, EBX, 8, SMALL),
    ("ermsb", LATER, EBX, 9, SMALL),
    ("rtm", LATER, EBX, 11, SMALL),
    ("rdseed", LATER, EBX, 18, SMALL),
    ("adx", LATER, EBX, 19, SMALL),
    ("sha", LATER, EBX, 29, SMALL),
    ("gfni", LATER, ECX, 8, SMALL),
    ("lzcnt", EXTENDED, ECX, 5, SMALL),
    ("abm", EXTENDED, ECX, 5, SMALL),
    ("sse4a", EXTENDED, ECX, 6, SMALL),
    ("tbm", EXTENDED, ECX, 21, SMALL),
    ("xsave", BASIC, ECX, 26, WIDE),
    ("xsaveopt", SAVING, EAX, 0, WIDE),
    ("xsavec", SAVING, EAX, 1, WIDE),
    ("xsaves", SAVING, EAX, 3, WIDE),
    ("fma", BASIC, ECX, 12, WIDE),
    ("avx", BASIC, ECX, 28, WIDE),
    ("f16c", BASIC, ECX, 29, WIDE),
    ("avx2", LATER, EBX, 5, WIDE),
    ("vaes", LATER, ECX, 9, WIDE),
    ("vpclmulqdq", LATER, ECX, 10, WIDE),
    ("avxvnni", LATEST, EAX, 4, WIDE),
    ("avxifma", LATEST, EAX, 23, WIDE),
    ("avxvnniint8", LATEST, EDX, 4, WIDE),
    ("avxneconvert", LATEST, EDX, 5, WIDE),
    ("avxvnniint16", LATEST, EDX, 10, WIDE),
    ("sha512", LATEST, EAX, 0, WIDE),
    ("sm3", LATEST, EAX, 1, WIDE),
    ("sm4", LATEST, EAX, 2, WIDE),
    ("avx512pf", LATER, EBX, 26, WIDEST),
    ("avx512er", LATER, EBX, 27, WIDEST),
    ("avx512vp2intersect", LATER, EDX, 8, WIDEST),
    ("avx512bf16", LATEST, EAX, 5, WIDEST),
    ("avx512fp16", LATER, EDX, 23, WIDEST),
    ("avx512f", LATER, EBX, 16, WIDEST),
    ("avx512dq", LATER, EBX, 17, WIDEST),
    ("avx512ifma", LATER, EBX, 21, WIDEST),
    ("avx512cd", LATER, EBX, 28, WIDEST),
    ("avx512bw", LATER, EBX, 30, WIDEST),
    ("avx512vl", LATER, EBX, 31, WIDEST),
    ("avx512vbmi", LATER, ECX, 1, WIDEST),
    ("avx512vbmi2", LATER, ECX, 6, WIDEST),
    ("avx512vnni", LATER, ECX, 11, WIDEST),
    ("avx512bitalg", LATER, ECX, 12, WIDEST),
    ("avx512vpopcntdq", LATER, ECX, 14, WIDEST),
];

/// One bit for each of the features.
static DETECTED: LazyLock<u128> = LazyLock::new(|| {
    let system_saves_some = __cpuid(1).ecx & (1 << 27) != 0;
    // SAFETY: that bit says that the instruction is there.
    let saved = if system_saves_some { unsafe { _xgetbv(0) } } else { 0 };

    let answers = [BASIC, LATER, LATEST, SAVING, EXTENDED].map(|leaf| (leaf, registers_of(leaf)));
    let mut detected = 0;
    for (position, &(_, leaf, register, bit, needs)) in FEATURES.iter().enumerate() {
        let has_bit =
            answers.iter().any(|(it, answer)| *it == leaf && answer[register] >> bit & 1 != 0);
        detected |= u128::from(has_bit && saved & needs == needs) << position;
    }
    detected
});

fn registers_of((leaf, page): Leaf) -> [u32; 4] {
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
