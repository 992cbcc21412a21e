//! The instructions on integers, addresses and the flow of control.
//!
//! Most arithmetic also sets the *flags*, a few bits that describe its result. A comparison is a
//! subtraction that sets only those, and a conditional instruction reads them.

use super::operands::{Instruction, Operand};
use super::{Table, look_up};

/// By Intel's names, and by AT&T's where those differ in more than a last letter for the width.
const PATTERNS: Table = &[
    ("mov movabs", "{d} = {b}"),
    ("movzx movzbw movzbl movzbq movzwl movzwq", "{d} = {b}, widened with zeros"),
    ("movsx movsxd movsbw movsbl movsbq movswl movswq movslq", "{d} = {b}, widened with its sign"),
    ("movbe", "{d} = {b}, with its bytes in reverse order"),
    ("lea", "{d} = {&b}, with no access to memory"),
    ("xchg", "swaps the values of its two operands"),
    ("push", "puts {b} on the stack, lowering rsp by 8"),
    ("pop", "takes {d} from the stack, raising rsp by 8"),
    ("cbw cbtw", "ax = al, widened with its sign"),
    ("cwde cwtl", "eax = ax, widened with its sign"),
    ("cdqe cltq", "rax = eax, widened with its sign"),
    ("cwd cwtd", "fills dx with the sign of ax"),
    ("cdq cltd", "fills edx with the sign of eax"),
    ("cqo cqto", "fills rdx with the sign of rax"),
    // Arithmetic.
    ("add", "{d} = {a} + {b}"),
    ("sub", "{d} = {a} - {b}"),
    ("adc", "{d} = {a} + {b} + the carry flag"),
    ("sbb", "{d} = {a} - {b} - the carry flag"),
    ("inc", "{d} = {d} + 1"),
    ("dec", "{d} = {d} - 1"),
    ("neg", "{d} = -{d}"),
    ("imul", "{d} = {a} * {b}"),
    ("mulx", "multiplies {b} by rdx or edx, unsigned: the high half goes in {d}, the low in {a}"),
    ("xadd", "adds {b} to {d}, and leaves the old value of {d} in {b}"),
    (
        "cmpxchg",
        "if {d} equals the accumulator (rax), stores {b} there; if not, loads it into that",
    ),
    // Bits.
    ("and", "{d} = {a} & {b}"),
    ("or", "{d} = {a} | {b}"),
    ("xor", "{d} = {a} ^ {b}"),
    ("not", "{d} = !{d}, every bit flipped"),
    ("andn", "{d} = !{a} & {b}"),
    ("shl sal shlx", "{d} = {a} << {b}"),
    ("shr shrx", "{d} = {a} >> {b}, with zeros coming in"),
    ("sar sarx", "{d} = {a} >> {b}, with copies of the sign coming in"),
    ("rol", "{d} = {a} rotated left by {b}"),
    ("ror rorx", "{d} = {a} rotated right by {b}"),
    ("shld", "shifts {d} left by {i}, with the top bits of {b} coming in"),
    ("shrd", "shifts {d} right by {i}, with the low bits of {b} coming in"),
    ("bswap", "reverses the order of the bytes of {d}"),
    ("popcnt", "{d} = the number of ones in {b}"),
    ("lzcnt", "{d} = the number of zeros above the highest one of {b}"),
    ("tzcnt", "{d} = the number of zeros below the lowest one of {b}"),
    ("bsf rep-bsf", "{d} = the position of the lowest one of {b}, if it has any"),
    ("bsr", "{d} = the position of the highest one of {b}, if it has any"),
    ("bt", "copies bit {b} of {a} into the carry flag"),
    ("bts", "sets bit {b} of {d}"),
    ("btr", "clears bit {b} of {d}"),
    ("btc", "flips bit {b} of {d}"),
    ("blsi", "{d} = {b} with only its lowest one kept"),
    ("blsr", "{d} = {b} with its lowest one cleared"),
    ("blsmsk", "{d} = ones up to and including the lowest one of {b}"),
    ("bzhi", "{d} = {a} with the bits from position {b} up cleared"),
    ("bextr", "{d} = the run of bits of {a} whose start and length are in {b}"),
    ("pdep", "{d} = the low bits of {a}, spread out to where {b} has ones"),
    ("pext", "{d} = the bits of {a} where {b} has ones, packed together"),
    // Control.
    ("cmp", "compares {a} with {b}, and keeps the outcome in the flags"),
    ("test", "sets the flags by {a} & {b}"),
    ("ret", "returns, to the address that is on top of the stack"),
    ("ud2", "stops the program: this place should never be reached"),
    ("int3", "stops in the debugger"),
    ("nop", "does nothing"),
    ("pause", "tells the processor that this loop is only waiting"),
    ("mfence", "finishes every earlier load and store before any later one"),
    ("syscall", "asks the kernel for the service whose number is in rax"),
    ("rep-movs", "copies rcx items from the address in rsi to that in rdi"),
    ("rep-stos", "fills rcx items, from the address in rdi on, with the accumulator (rax)"),
];

/// What the flags say of the last comparison or result.
const CONDITIONS: Table = &[
    ("e", "the two were equal, or the result was zero"),
    ("ne", "the two differed, or the result was not zero"),
    ("b", "the first was less (unsigned), or there was a carry"),
    ("ae", "the first was not less (unsigned), or there was no carry"),
    ("a", "the first was greater (unsigned)"),
    ("be", "the first was not greater (unsigned)"),
    ("l", "the first was less (signed)"),
    ("ge", "the first was not less (signed)"),
    ("g", "the first was greater (signed)"),
    ("le", "the first was not greater (signed)"),
    ("s", "the result was negative"),
    ("ns", "the result was not negative"),
    ("o", "the result overflowed"),
    ("no", "the result did not overflow"),
    ("p", "the parity flag is set, as it is by comparing a NaN"),
    ("np", "the parity flag is clear, as it is by comparing two numbers that are not NaN"),
];

const WIDTHS: [(char, u32); 4] = [('b', 8), ('w', 16), ('l', 32), ('q', 64)];

pub(super) fn pattern(instruction: &Instruction) -> Option<String> {
    let name = instruction.name.as_str();
    // The name is tried as it is first, since `sub` and `shl` end in such letters themselves.
    let without_width = |(letter, bits)| named(name.strip_suffix(letter)?, Some(bits), instruction);
    named(name, None, instruction).or_else(|| WIDTHS.into_iter().find_map(without_width))
}

fn named(name: &str, bits: Option<u32>, instruction: &Instruction) -> Option<String> {
    let pattern = match (name, &instruction.operands[..]) {
        ("xor", _) if instruction.has_equal_sources() => "{d} = 0",
        ("test", _) if instruction.has_equal_sources() => {
            "sets the flags by whether {b} is zero or negative"
        }
        ("jmp", [Operand::Register(_) | Operand::Memory { .. }]) => "jumps to the address in {b}",
        ("jmp", _) => "jumps to {b}",
        ("call", [Operand::Register(_) | Operand::Memory { .. }]) => {
            "calls the address in {b}, leaving the way back on the stack"
        }
        ("call", _) => "calls {b}, leaving the way back on the stack",
        ("shl" | "shr" | "sar" | "rol" | "ror", [_]) => {
            return Some(look_up(PATTERNS, name)?.replace("{a}", "{d}").replace("{b}", "1"));
        }
        ("mul" | "imul" | "div" | "idiv", [only]) => {
            return on_the_accumulator(name, bits.or(only.bits())?);
        }
        _ => return look_up(PATTERNS, name).map(str::to_owned).or_else(|| conditional(name)),
    };
    Some(pattern.to_owned())
}

/// These work on a number of twice the width, in a fixed pair of registers.
fn on_the_accumulator(name: &str, bits: u32) -> Option<String> {
    let (high, low) = match bits {
        8 => ("ah", "al"),
        16 => ("dx", "ax"),
        32 => ("edx", "eax"),
        64 => ("rdx", "rax"),
        _ => return None,
    };
    let sign = if name.starts_with('i') { "signed" } else { "unsigned" };
    Some(if name.ends_with("mul") {
        format!("{high}:{low} = {low} * {{b}}, {sign}, at twice the width")
    } else {
        format!(
            "divides {high}:{low} by {{b}}, {sign}: {low} is the quotient and {high} the remainder"
        )
    })
}

fn conditional(name: &str) -> Option<String> {
    let condition = |prefix| look_up(CONDITIONS, name.strip_prefix(prefix)?);
    let jump = condition("j").map(|holds| format!("jumps to {{b}} if {holds}"));
    let copy = condition("cmov").map(|holds| format!("{{d}} = {{b}} if {holds}"));
    let set = condition("set").map(|holds| format!("{{d}} = 1 if {holds}; otherwise 0"));
    jump.or(copy).or(set)
}
