//! What one instruction of x86-64 does, in a line.
//!
//! ```text
//! addl    (%rdi,%rcx,4), %eax              eax = eax + memory[rdi + 4*rcx]
//! paddd   xmm1, xmm4                       xmm1 = xmm1 + xmm4, in each of 4 lanes of 32 bits
//! ```
//!
//! `operands` reads both syntaxes into one form. `scalar` and `vector` have a pattern for each
//! instruction that they know, and of any other nothing is said. In a pattern:
//!
//! | Hole | Is |
//! |---|---|
//! | `{d}` | The destination, which is the first operand in Intel's order |
//! | `{a}` `{b}` | The last two operands, not counting `{i}`. So `{a}` is `{d}` if there are only two |
//! | `{i}` | The last operand, where that selects among several things to do |
//! | `{&b}` | The address of `{b}` |

mod operands;
mod scalar;
mod vector;

use operands::{Instruction, Operand};

use super::{Table, look_up};

pub(super) fn meaning(text: &str) -> Option<String> {
    if let Some(locked) = text.strip_prefix("lock ") {
        return Some(format!("as one atomic step: {}", meaning(locked.trim_start())?));
    }
    let instruction = Instruction::parse(text)?;
    let pattern = vector::pattern(&instruction).or_else(|| scalar::pattern(&instruction))?;
    filled(pattern, &instruction.operands)
}

/// `None` if the pattern wants an operand that is not there.
fn filled(mut pattern: String, mut operands: &[Operand]) -> Option<String> {
    if pattern.contains("{i}") {
        let (selector, others) = operands.split_last()?;
        pattern = pattern.replace("{i}", &selector.to_string());
        operands = others;
    }
    let from_the_end = |back| operands.iter().rev().nth(back);
    let holes = [
        ("{d}", operands.first().map(Operand::to_string)),
        ("{a}", from_the_end(1).map(Operand::to_string)),
        ("{b}", from_the_end(0).map(Operand::to_string)),
        ("{&b}", from_the_end(0).and_then(Operand::address)),
    ];
    for (hole, filling) in holes {
        if pattern.contains(hole) {
            pattern = pattern.replace(hole, &filling?);
        }
    }
    Some(pattern)
}

#[cfg(test)]
mod tests {
    use super::meaning;

    #[test]
    fn both_syntaxes_mean_the_same() {
        let cases = [
            (
                "subl 8(%rdi,%rcx,4), %eax",
                "sub eax, dword ptr [rdi + 4*rcx + 8]",
                "eax = eax - memory[rdi + 4*rcx + 8]",
            ),
            (
                "leaq -1(%rsi), %rax",
                "lea rax, [rsi - 1]",
                "rax = rsi - 1, with no access to memory",
            ),
            ("imull $7, %ecx, %eax", "imul eax, ecx, 7", "eax = ecx * 7"),
            ("shrq %rax", "shr rax", "rax = rax >> 1, with zeros coming in"),
            ("xorl %eax, %eax", "xor eax, eax", "eax = 0"),
            (
                "cmovbl %ecx, %eax",
                "cmovb eax, ecx",
                "eax = ecx if the first was less (unsigned), or there was a carry",
            ),
            (
                "divl (%rdi)",
                "div dword ptr [rdi]",
                "divides edx:eax by memory[rdi], unsigned: eax is the quotient and edx the remainder",
            ),
            (
                "vpsubw %ymm2, %ymm1, %ymm0",
                "vpsubw ymm0, ymm1, ymm2",
                "ymm0 = ymm1 - ymm2, in each of 16 lanes of 16 bits",
            ),
            ("divsd %xmm1, %xmm0", "divsd xmm0, xmm1", "xmm0 = xmm0 / xmm1, on one f64"),
        ];
        for (att, intel, expected) in cases {
            assert_eq!(meaning(att).as_deref(), Some(expected));
            assert_eq!(meaning(intel).as_deref(), Some(expected));
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for unknown in ["fsin", "addl", "vpaddd %zmm0, %zmm1, %zmm2 {%k1}", "movsd", ""] {
            assert_eq!(meaning(unknown), None, "{unknown}");
        }
    }
}
