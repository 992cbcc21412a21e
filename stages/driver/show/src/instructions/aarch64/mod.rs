//! What one of Arm's instructions does.
//!
//! ```text
//! madd    w0, w1, w2, w0                   w0 = w0 + w1 * w2
//! add     v0.4s, v1.4s, v0.4s              v0 = v1 + v0, in each of 4 lanes of 32 bits
//! ```
//!
//! Only a load or a store touches memory, and most of the others name their destination and their
//! sources apart. So a pattern just numbers the operands: `{0}` is the first. It fits only an
//! instruction that has exactly as many.

mod operands;
mod patterns;

use operands::{Instruction, Step};
use patterns::{ACROSS_LANES, CONDITIONS, EACH_LANE, SCALAR};

use super::look_up;

pub(super) fn meaning(text: &str) -> Option<String> {
    let instruction = Instruction::parse(text)?;
    let has_lanes = instruction.operands.iter().any(|operand| lanes_of(operand).is_some());
    let effect = if has_lanes { of_vectors(&instruction) } else { of_scalars(&instruction) }?;
    Some(match instruction.step {
        Some(Step::Before(step)) => format!("{step}; then {effect}"),
        Some(Step::After(step)) => format!("{effect}; then {step}"),
        None => effect,
    })
}

fn of_scalars(Instruction { name, operands, .. }: &Instruction) -> Option<String> {
    if let Some(condition) = name.strip_prefix("b.") {
        let holds = look_up(CONDITIONS, condition)?;
        return filled(&format!("jumps to {{0}} if {holds}"), operands);
    }
    let pattern = look_up(SCALAR, name)?;
    if pattern.contains("{if}") {
        let (condition, others) = operands.split_last()?;
        return filled(&pattern.replace("{if}", look_up(CONDITIONS, condition)?), others);
    }
    filled(pattern, operands)
}

fn of_vectors(Instruction { name, operands, .. }: &Instruction) -> Option<String> {
    let mut shapes = operands.iter().filter_map(|operand| lanes_of(operand));
    let (count, bits) = shapes.next()?;
    if shapes.any(|other| other != (count, bits)) {
        return None;
    }
    let registers: Vec<String> = operands.iter().map(|it| without_lanes(it).to_owned()).collect();

    // A copy and the logic do not care where one lane ends, and are always written for bytes.
    if ["mov", "and", "orr", "eor", "bic", "orn", "mvn"].contains(name) {
        return filled(look_up(SCALAR, name)?, &registers);
    }
    if let Some(pattern) = look_up(ACROSS_LANES, name) {
        return filled(&pattern.replace("{lanes}", &format!("{count} lanes")), &registers);
    }
    let effect = filled(look_up(EACH_LANE, name)?, &registers)?;
    let lane = if name.starts_with('f') { format!("f{bits}") } else { format!("{bits} bits") };
    Some(format!("{effect}, in each of {count} lanes of {lane}"))
}

/// How many, and how wide: `v0.4s` has 4 of 32 bits.
fn lanes_of(operand: &str) -> Option<(u32, u32)> {
    let (_, shape) = operand.strip_prefix('v')?.split_once('.')?;
    let (count, letter) = shape.split_at_checked(shape.len().checked_sub(1)?)?;
    let widths = [("b", 8), ("h", 16), ("s", 32), ("d", 64)];
    let (_, bits) = widths.into_iter().find(|&(known, _)| known == letter)?;
    Some((count.parse().ok()?, bits))
}

fn without_lanes(operand: &str) -> &str {
    match operand.split_once('.') {
        Some((register, _)) if lanes_of(operand).is_some() => register,
        Some(_) | None => operand,
    }
}

/// `None` unless the pattern has holes for just these operands.
fn filled(pattern: &str, operands: &[String]) -> Option<String> {
    let hole = |number: usize| format!("{{{number}}}");
    let holes = (0..).take_while(|&number| pattern.contains(&hole(number))).count();
    if holes != operands.len() {
        return None;
    }
    let mut text = pattern.to_owned();
    for (number, operand) in operands.iter().enumerate() {
        text = text.replace(&hole(number), operand);
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::meaning;

    #[test]
    fn each_form_of_operand_is_read() {
        let cases = [
            ("add     x0, x1, x2, lsl #3", "x0 = x1 + (x2 << 3)"),
            ("ldr     w8, [x0, w9, sxtw #2]", "w8 = memory[x0 + ((w9 as i32) << 2)]"),
            ("ldur    x8, [x29, #-8]", "x8 = memory[x29 - 8]"),
            ("ldr     w8, [x0], #4", "w8 = memory[x0]; then x0 += 4"),
            (
                "stp     x29, x30, [sp, #-16]!",
                "sp -= 16; then memory[sp] = x29, and the place after it = x30",
            ),
            ("str     wzr, [sp]", "memory[sp] = 0"),
            ("b.vs    .LBB0_2", "jumps to .LBB0_2 if the result overflowed, or a NaN was compared"),
            (
                "csel    w0, w1, w2, gt",
                "w0 = w1 if the first was greater (signed, or as floats); otherwise w2",
            ),
            ("fadd    v0.2d, v1.2d, v2.2d", "v0 = v1 + v2, in each of 2 lanes of f64"),
            ("addv    s0, v0.4s", "s0 = the sum of the 4 lanes of v0"),
        ];
        for (instruction, expected) in cases {
            assert_eq!(meaning(instruction).as_deref(), Some(expected));
        }
    }

    #[test]
    fn nothing_is_guessed() {
        let unknown =
            ["sev", "add x0, x1", "ret x3", "ld2 { v0.4s, v1.4s }, [x0]", "bic v0.4s, #1", ""];
        for instruction in unknown {
            assert_eq!(meaning(instruction), None, "{instruction}");
        }
    }
}
