//! One instruction of Arm's, spelled as LLVM would spell it. Each takes four bytes.

use cranelift_codegen::binemit::Reloc;
use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64::{InstDecoder, Operand};

use super::{Decoded, Flow, Holes, LABEL};

const LENGTH: usize = 4;

pub(super) fn decode(bytes: &[u8], at: usize, holes: &Holes) -> Decoded {
    let word: [u8; LENGTH] = bytes[at..][..LENGTH].try_into().expect("it has that length");
    let Ok(instruction) = InstDecoder::default().decode(&mut U8Reader::new(&word)) else {
        let text = format!(".inst\t{:#010x}", u32::from_le_bytes(word));
        return Decoded { length: LENGTH, text, flow: Flow::Next };
    };

    let printed = instruction.to_string();
    let (mnemonic, operands) = printed.split_once(' ').unwrap_or((&printed, ""));
    // The last operand is `$+0x10`, if it counts from the instruction's own address.
    let before_last = operands.rfind(", ").map_or("", |comma| &operands[..comma + 2]);
    let target = instruction.operands.iter().find_map(|operand| match *operand {
        Operand::PCOffset(distance) => at.checked_add_signed(distance as isize),
        _ => None,
    });

    let (operands, flow) = match (holes.get(&at), target) {
        (Some((Reloc::Aarch64Ld64GotLo12Nc, symbol)), _) => {
            (format!("{}, :got_lo12:{symbol}]", operands.trim_end_matches(']')), Flow::Next)
        }
        (Some((Reloc::Aarch64AdrGotPage21, symbol)), _) => {
            (format!("{before_last}:got:{symbol}"), Flow::Next)
        }
        (Some((Reloc::Aarch64AddAbsLo12Nc, symbol)), _) => {
            (format!("{before_last}:lo12:{symbol}"), Flow::Next)
        }
        (Some((_, symbol)), _) => (format!("{before_last}{symbol}"), Flow::Next),
        (None, Some(target)) => (format!("{before_last}{LABEL}"), flow_to(mnemonic, target)),
        (None, None) => (in_decimal(operands), flow_of(mnemonic)),
    };
    Decoded { length: LENGTH, text: format!("{mnemonic}\t{operands}"), flow }
}

fn flow_to(mnemonic: &str, target: usize) -> Flow {
    match mnemonic {
        "b" => Flow::Jump(target),
        "adr" | "ldr" | "ldrsw" => Flow::Reads(target),
        _ => Flow::NextOr(target),
    }
}

fn flow_of(mnemonic: &str) -> Flow {
    match mnemonic {
        "br" => Flow::Table,
        "ret" | "udf" => Flow::Nowhere,
        _ => Flow::Next,
    }
}

/// `#0x10` as `#16`. A large number is a pattern of bits, and stays as it is.
fn in_decimal(operands: &str) -> String {
    let number = |word: &str| {
        let (sign, digits) = word.split_once("0x")?;
        Some(format!("{sign}{}", u16::from_str_radix(digits, 16).ok()?))
    };
    codegen::listing::words(operands)
        .map(|word| number(word).unwrap_or_else(|| word.to_owned()))
        .collect()
}
