//! Asks which features the processor has. Only the kernel may ask an Arm itself, and it hands the
//! answer to each process as two words of bits.

use crate::sys::getauxval;

/// Whether the processor that runs the program has the feature with this name.
#[pub_macro]
macro_rules! is_aarch64_feature_detected {
    ($name:tt $(,)?) => {
        $crate::arch::aarch64::detect::has_all(
            const { $crate::arch::aarch64::detect::bits_of($name) },
        )
    };
}

pub use is_aarch64_feature_detected;

/// `AT_HWCAP` and `AT_HWCAP2`
const WORDS: [usize; 2] = [16, 26];

/// A name, and the bits that must be set. Those of the second word count from 64. Linux runs this
/// target's programs only where there are the first three.
const FEATURES: &[(&str, &[u32])] = &[
    ("neon", &[]),
    ("asimd", &[]),
    ("fp", &[]),
    ("aes", &[3, 4]),
    ("pmull", &[4]),
    ("sha2", &[5, 6]),
    ("crc", &[7]),
    ("lse", &[8]),
    ("fp16", &[9, 10]),
    ("rdm", &[12]),
    ("jsconv", &[13]),
    ("fcma", &[14]),
    ("rcpc", &[15]),
    ("dpb", &[16]),
    ("sha3", &[5, 6, 17, 21]),
    ("sm4", &[18, 19]),
    ("dotprod", &[20]),
    ("sve", &[22]),
    ("fhm", &[23]),
    ("dit", &[24]),
    ("lse2", &[25]),
    ("rcpc2", &[15, 26]),
    ("flagm", &[27]),
    ("ssbs", &[28]),
    ("sb", &[29]),
    ("paca", &[30]),
    ("pacg", &[31]),
    ("dpb2", &[64]),
    ("sve2", &[65]),
    ("sve2-aes", &[66, 67]),
    ("sve2-bitperm", &[68]),
    ("sve2-sha3", &[69]),
    ("sve2-sm4", &[70]),
    ("frintts", &[72]),
    ("f32mm", &[74]),
    ("f64mm", &[75]),
    ("i8mm", &[77]),
    ("bf16", &[78]),
    ("rand", &[80]),
    ("bti", &[81]),
    ("mte", &[82]),
];

pub fn has_all(bits: u128) -> bool {
    // SAFETY: it only reads what the kernel has left.
    let [first, second] = WORDS.map(|key| unsafe { getauxval(key) } as u128);
    (second << 64 | first) & bits == bits
}

pub const fn bits_of(name: &str) -> u128 {
    let mut features = FEATURES;
    while let [(known, positions), others @ ..] = features {
        if known.eq_ignore_ascii_case(name) {
            return with_bits(positions);
        }
        features = others;
    }
    panic!("unsupported: detecting this feature of AArch64, if there is such a one")
}

const fn with_bits(positions: &[u32]) -> u128 {
    match positions {
        [first, others @ ..] => 1 << *first | with_bits(others),
        [] => 0,
    }
}
