//! The instructions of SSE and AVX, which work on floats and on vectors.
//!
//! A vector register holds several values side by side, each in a *lane*. The end of a name says
//! what they are: `paddw` adds integers of 16 bits, `addps` several `f32`s, and `addsd` one `f64`.
//! AVX puts a `v` in front, and lets the destination be a third register.

use super::operands::{Instruction, Operand};
use super::{Table, look_up};

/// Those whose names are not made of parts.
const WHOLE_NAMES: Table = &[
    (
        "movaps movapd movdqa movdqa32 movdqa64",
        "{d} = {b}, a whole vector, which in memory must be aligned",
    ),
    (
        "movups movupd movdqu lddqu movdqu8 movdqu16 movdqu32 movdqu64",
        "{d} = {b}, a whole vector, aligned or not",
    ),
    ("movd", "copies the low 32 bits of {b} to {d}"),
    ("movq", "copies the low 64 bits of {b} to {d}"),
    ("movss", "copies one f32 from {b} to {d}"),
    ("movsd", "copies one f64 from {b} to {d}"),
    ("movlps movlpd", "copies 64 bits from {b} to {d}, in the low half of the register"),
    ("movhps movhpd", "copies 64 bits from {b} to {d}, in the high half of the register"),
    ("movlhps", "{d} = the low half of {a}, and then the low half of {b}"),
    ("movhlps", "{d} = the high half of {b}, and then the high half of {a}"),
    ("movddup", "{d} = {b}, with each even lane of 64 bits copied over the odd one after it"),
    ("movsldup", "{d} = {b}, with each even lane of 32 bits copied over the odd one after it"),
    ("movshdup", "{d} = {b}, with each odd lane of 32 bits copied over the even one before it"),
    ("pmovmskb", "{d} = the top bit of each byte of {b}"),
    ("movmskps", "{d} = the top bit of each lane of 32 bits of {b}"),
    ("movmskpd", "{d} = the top bit of each lane of 64 bits of {b}"),
    (
        "zeroupper",
        "clears the upper halves of the vector registers, so that SSE code is not slowed",
    ),
    // Bits.
    ("pand pandd pandq andps andpd", "{d} = {a} & {b}, on the whole vector"),
    ("pandn pandnd pandnq andnps andnpd", "{d} = !{a} & {b}, on the whole vector"),
    ("por pord porq orps orpd", "{d} = {a} | {b}, on the whole vector"),
    ("pxor pxord pxorq xorps xorpd", "{d} = {a} ^ {b}, on the whole vector"),
    (
        "pternlogd pternlogq",
        "{d} = the function of the bits of {d}, {a} and {b} whose table is {i}",
    ),
    ("ptest", "sets the flags by {a} & {b}, on the whole vector"),
    ("testps testpd", "sets the flags by the top bit of each lane of {a} & {b}"),
    ("pslldq", "{d} = {a} moved up by {b} bytes, within each 128 bits"),
    ("psrldq", "{d} = {a} moved down by {b} bytes, within each 128 bits"),
    // Moving lanes about.
    ("pshufd", "{d} = the lanes of 32 bits of {b}, in the order that {i} encodes"),
    (
        "pshuflw",
        "{d} = {b}, with the low four of each eight 16-bit lanes in the order that {i} encodes",
    ),
    (
        "pshufhw",
        "{d} = {b}, with the high four of each eight 16-bit lanes in the order that {i} encodes",
    ),
    ("pshufb", "{d} = the bytes of {a}, picked by the numbers in {b}"),
    ("shufps shufpd", "{d} = lanes of {a} and of {b}, picked as {i} encodes"),
    ("permilps permilpd", "{d} = the lanes of {a}, rearranged within each 128 bits as {b} says"),
    ("permd permps", "{d} = the lanes of 32 bits of {b}, picked by the numbers in {a}"),
    ("perm2i128 perm2f128", "{d} = two halves from {a} and {b}, picked as {i} encodes"),
    ("palignr", "{d} = {b} moved down by {i} bytes, with those of {a} coming in, in each 128 bits"),
    ("pblendw pblendd blendps blendpd", "{d} = lanes of {b} where {i} has a one, and else of {a}"),
    (
        "pblendvb blendvps blendvpd",
        "{d} = lanes of {b} where {i} has its top bit set, and else of {a}",
    ),
    ("insertps", "{d} = {a}, with one f32 from {b} put in the lane that {i} encodes"),
    ("extractps", "{d} = lane {i} of {b}, of 32 bits"),
    ("inserti128 insertf128", "{d} = {a}, with {b} as half number {i}"),
    ("extracti128 extractf128", "{d} = half number {i} of {b}"),
    ("broadcastss", "fills {d} with copies of the f32 at the start of {b}"),
    ("broadcastsd", "fills {d} with copies of the f64 at the start of {b}"),
    ("broadcasti128 broadcastf128", "fills both halves of {d} with {b}"),
    ("unpcklps punpckldq", "{d} = the low 32-bit lanes of {a} and {b} by turns, in each 128 bits"),
    ("unpckhps punpckhdq", "{d} = the high 32-bit lanes of {a} and {b} by turns, in each 128 bits"),
    ("unpcklpd punpcklqdq", "{d} = the low 64 bits of {a} and then of {b}, in each 128 bits"),
    ("unpckhpd punpckhqdq", "{d} = the high 64 bits of {a} and then of {b}, in each 128 bits"),
    ("punpcklbw", "{d} = the low bytes of {a} and {b} by turns, in each 128 bits"),
    ("punpckhbw", "{d} = the high bytes of {a} and {b} by turns, in each 128 bits"),
    ("punpcklwd", "{d} = the low 16-bit lanes of {a} and {b} by turns, in each 128 bits"),
    ("punpckhwd", "{d} = the high 16-bit lanes of {a} and {b} by turns, in each 128 bits"),
    ("packsswb", "{d} = the 16-bit lanes of {a} and {b}, each clamped to an i8"),
    ("packuswb", "{d} = the 16-bit lanes of {a} and {b}, each clamped to a u8"),
    ("packssdw", "{d} = the 32-bit lanes of {a} and {b}, each clamped to an i16"),
    ("packusdw", "{d} = the 32-bit lanes of {a} and {b}, each clamped to a u16"),
    // Arithmetic that changes the width of the lanes.
    ("pmuludq", "{d} = the even 32-bit lanes of {a} times those of {b}, unsigned, in 64 bits each"),
    ("pmuldq", "{d} = the even 32-bit lanes of {a} times those of {b}, signed, in 64 bits each"),
    ("pmaddwd", "{d} = the 16-bit lanes of {a} times those of {b}, with neighbours added in pairs"),
    ("pmaddubsw", "{d} = the bytes of {a} times those of {b}, with neighbours added in pairs"),
    ("psadbw", "{d} = the distances between the bytes of {a} and {b}, summed in eights"),
    ("phminposuw", "{d} = the least unsigned 16-bit lane of {b}, and its position"),
    // Floats.
    ("ucomiss comiss", "compares the f32 in {a} with {b}, and keeps the outcome in the flags"),
    ("ucomisd comisd", "compares the f64 in {a} with {b}, and keeps the outcome in the flags"),
    ("cvtsi2ss cvtsi2ssl cvtsi2ssq", "{d} = the signed integer in {b}, as an f32"),
    ("cvtsi2sd cvtsi2sdl cvtsi2sdq", "{d} = the signed integer in {b}, as an f64"),
    ("cvttss2si", "{d} = the f32 in {b} as a signed integer, rounded towards zero"),
    ("cvttsd2si", "{d} = the f64 in {b} as a signed integer, rounded towards zero"),
    ("cvtss2sd", "{d} = the f32 in {b}, as an f64"),
    ("cvtsd2ss", "{d} = the f64 in {b}, as an f32"),
    ("cvtdq2ps", "{d} = each i32 of {b}, as an f32"),
    ("cvtdq2pd", "{d} = the low i32s of {b}, each as an f64"),
    ("cvtps2pd", "{d} = the low f32s of {b}, each as an f64"),
    ("cvtpd2ps cvtpd2psx cvtpd2psy", "{d} = each f64 of {b}, as an f32"),
    ("cvttps2dq", "{d} = each f32 of {b} as an i32, rounded towards zero"),
    ("cvttpd2dq cvttpd2dqx cvttpd2dqy", "{d} = each f64 of {b} as an i32, rounded towards zero"),
];

/// These are followed by `b`, `w`, `d` or `q`, and do the same in every lane.
const ON_INTEGERS: Table = &[
    ("padd", "{d} = {a} + {b}"),
    ("psub", "{d} = {a} - {b}"),
    ("padds", "{d} = {a} + {b}, signed and saturating"),
    ("paddus", "{d} = {a} + {b}, unsigned and saturating"),
    ("psubs", "{d} = {a} - {b}, signed and saturating"),
    ("psubus", "{d} = {a} - {b}, unsigned and saturating"),
    ("pmull", "{d} = {a} * {b}"),
    ("pmulh", "{d} = the high half of {a} * {b}, signed"),
    ("pmulhu", "{d} = the high half of {a} * {b}, unsigned"),
    ("pavg", "{d} = the mean of {a} and {b}, rounded up"),
    ("pabs", "{d} = the absolute value of {b}"),
    ("pmins", "{d} = the lesser of {a} and {b}, signed"),
    ("pminu", "{d} = the lesser of {a} and {b}, unsigned"),
    ("pmaxs", "{d} = the greater of {a} and {b}, signed"),
    ("pmaxu", "{d} = the greater of {a} and {b}, unsigned"),
    ("pcmpeq", "{d} = all ones if {a} == {b}, and else 0"),
    ("pcmpgt", "{d} = all ones if {a} > {b}, signed, and else 0"),
    ("psll psllv", "{d} = {a} << {b}"),
    ("psrl psrlv", "{d} = {a} >> {b}, with zeros coming in"),
    ("psra psrav", "{d} = {a} >> {b}, with copies of the sign coming in"),
    ("pbroadcast", "{d} = the first value of {b}"),
    ("pmaskmov", "{d} = {b} where {a} has its top bit set"),
];

/// These are followed by the same letters, and work on one lane.
const ON_ONE_LANE: Table =
    &[("pextr", "{d} = lane {i} of {b}"), ("pinsr", "{d} = {a}, with {b} in lane {i}")];

/// These are followed by `ss`, `sd`, `ps` or `pd`.
const ON_FLOATS: Table = &[
    ("add", "{d} = {a} + {b}"),
    ("sub", "{d} = {a} - {b}"),
    ("mul", "{d} = {a} * {b}"),
    ("div", "{d} = {a} / {b}"),
    ("sqrt", "{d} = the square root of {b}"),
    ("min", "{d} = {a} if that is less than {b}, and else {b}"),
    ("max", "{d} = {a} if that is greater than {b}, and else {b}"),
    ("round", "{d} = {b}, rounded to a whole number in the way that {i} encodes"),
    ("maskmov", "{d} = {b} where {a} has its top bit set"),
    ("cmpeq", "{d} = all ones if {a} == {b}, and else 0"),
    ("cmpneq", "{d} = all ones if {a} != {b}, and else 0"),
    ("cmplt", "{d} = all ones if {a} < {b}, and else 0"),
    ("cmple", "{d} = all ones if {a} <= {b}, and else 0"),
    ("cmpgt", "{d} = all ones if {a} > {b}, and else 0"),
    ("cmpge", "{d} = all ones if {a} >= {b}, and else 0"),
    ("cmpnlt", "{d} = 0 if {a} < {b}, and else all ones"),
    ("cmpnle", "{d} = 0 if {a} <= {b}, and else all ones"),
    ("cmpngt", "{d} = 0 if {a} > {b}, and else all ones"),
    ("cmpnge", "{d} = 0 if {a} >= {b}, and else all ones"),
    ("cmpord", "{d} = 0 if {a} or {b} is NaN, and else all ones"),
    ("cmpunord", "{d} = all ones if {a} or {b} is NaN, and else 0"),
    ("fmadd132", "{d} = {d} * {b} + {a}, rounded once"),
    ("fmadd213", "{d} = {a} * {d} + {b}, rounded once"),
    ("fmadd231", "{d} = {a} * {b} + {d}, rounded once"),
];

const LANES: [(char, u32); 4] = [('b', 8), ('w', 16), ('d', 32), ('q', 64)];

pub(super) fn pattern(instruction: &Instruction) -> Option<String> {
    let name = instruction.name.strip_prefix('v').unwrap_or(&instruction.name);
    let Some(bits) = instruction.operands.iter().filter_map(Operand::vector_bits).max() else {
        // With no vector register, `movq` and `movsd` are other instructions.
        return look_up(WHOLE_NAMES, name).filter(|_| name == "zeroupper").map(str::to_owned);
    };
    // The comparisons of AVX-512 give a mask, with one bit for each lane.
    if matches!(instruction.operands[0], Operand::Register(name) if name.starts_with('k')) {
        return None;
    }

    let special = special_case(name, instruction).or(look_up(WHOLE_NAMES, name));
    let by_parts = || on_integers(name, bits).or(on_floats(name, bits)).or(widening(name));
    special.map(str::to_owned).or_else(by_parts)
}

fn special_case(name: &str, instruction: &Instruction) -> Option<&'static str> {
    let ends_in_constant = matches!(instruction.operands.last()?, Operand::Constant(_));
    match name {
        "pxor" | "xorps" | "xorpd" if instruction.has_equal_sources() => Some("{d} = 0"),
        "pcmpeqb" | "pcmpeqd" if instruction.has_equal_sources() => Some("{d} = all ones"),
        "permq" | "permpd" if ends_in_constant => {
            Some("{d} = the lanes of 64 bits of {b}, in the order that {i} encodes")
        }
        _ => None,
    }
}

fn on_integers(name: &str, bits: u32) -> Option<String> {
    let (stem, lane) = without_lane(name)?;
    if let Some(pattern) = look_up(ON_ONE_LANE, stem) {
        return Some(format!("{pattern}, counting in lanes of {lane} bits"));
    }
    Some(format!(
        "{}, in each of {} lanes of {lane} bits",
        look_up(ON_INTEGERS, stem)?,
        bits / lane
    ))
}

fn on_floats(name: &str, bits: u32) -> Option<String> {
    let (stem, ending) = name.split_at_checked(name.len().checked_sub(2)?)?;
    let pattern = look_up(ON_FLOATS, stem)?;
    match ending {
        "ss" => Some(format!("{pattern}, on one f32")),
        "sd" => Some(format!("{pattern}, on one f64")),
        "ps" => Some(format!("{pattern}, in each of {} lanes of f32", bits / 32)),
        "pd" => Some(format!("{pattern}, in each of {} lanes of f64", bits / 64)),
        _ => None,
    }
}

/// `pmovzxbd` makes lanes of `d` out of lanes of `b`.
fn widening(name: &str) -> Option<String> {
    let (rest, to) = without_lane(name)?;
    let (stem, from) = without_lane(rest)?;
    let filling = look_up(&[("pmovzx", "zeros"), ("pmovsx", "its sign")], stem)?;
    Some(format!(
        "{{d}} = the first {from}-bit lanes of {{b}}, each widened to {to} with {filling}"
    ))
}

/// A name without its last letter, and the width that the letter stands for.
fn without_lane(name: &str) -> Option<(&str, u32)> {
    LANES.into_iter().find_map(|(letter, bits)| Some((name.strip_suffix(letter)?, bits)))
}
