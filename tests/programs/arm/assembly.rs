//@ not-cranelift: it has no assembler
//@ only: aarch64
//@ not-interpreted: it has instructions of its own
//! Each kind of operand, in each class of register.

#![allow(asm_sub_register)]

use std::arch::aarch64::*;
use std::arch::{asm, global_asm, is_aarch64_feature_detected, naked_asm};
use std::hint::black_box;
use std::mem::transmute;

static STEP: u64 = 5;

global_asm!(".globl answer", "answer:", "mov x0, #{}", "ret", const 6 * 7);

unsafe extern "C" {
    safe fn answer() -> u64;
}

extern "C" fn triple(n: u64) -> u64 {
    black_box(n as f64 * 3.0) as u64
}

#[unsafe(naked)]
extern "C" fn triple_the_next(_: u64) -> u64 {
    naked_asm!("add x0, x0, #1", "b {}", sym triple)
}

fn general_registers() {
    let mut sum = 40_u64;
    let mut byte = 0x0f_u8;
    let (copy, bits, step): (i16, u32, u64);
    unsafe {
        asm!("add {0}, {0}, {step}", inout(reg) sum, step = in(reg) 2_u64, options(nomem, nostack));
        asm!("mvn {0:w}, {0:w}", inout(reg) byte);
        asm!("neg {:w}, {:w}", lateout(reg) copy, in(reg) 7_i16, options(pure, nomem));
        asm!("mov {:w}, {:w}", out(reg) bits, in(reg) 1.5_f32);
        asm!("adrp {0}, {1}", "ldr {0}, [{0}, :lo12:{1}]", out(reg) step, sym STEP);
    }
    println!("{sum} {byte} {copy} {bits:x} {step}");
}

/// Puts a value of each type through the register with this name.
macro_rules! through {
    ($instruction:literal, $from:tt, $to:tt: $($value:expr),*) => {$(
        let mut copy = $value;
        unsafe { asm!($instruction, in($from) black_box(copy), lateout($to) copy) };
        print!("{copy:?} ");
    )*};
}

fn chosen_registers() {
    let short: uint8x8_t = unsafe { transmute([1_u8, 2, 3, 4, 5, 6, 7, 8]) };
    let long: float32x4_t = unsafe { transmute([0.5_f32, 1.5, 2.5, 3.5]) };
    through!("mov x9, x3", "w3", "x9": 1_u8, -2_i16, 3_u32, -4_i64, 5.5_f32, 6.5_f64);
    through!("mov x30, x18", "x18", "lr": 7_u8, 8_u64);
    through!("mov v9.16b, v3.16b", "v3", "d9": 1_u8, -2_i16, 3_u32, -4_i64, 5.5_f32, 6.5_f64);
    through!("mov v31.16b, v0.16b", "s0", "q31": short, long);
    println!();
}

macro_rules! doubled {
    ($class:ident $instruction:literal: $($value:expr),*) => {$(
        let mut value = black_box($value);
        unsafe { asm!($instruction, inout($class) value) };
        print!("{value:?} ");
    )*};
}

fn vector_registers() {
    let lanes: uint32x4_t = unsafe { transmute([1_u32, 2, 3, 4]) };
    let pair: uint32x2_t = unsafe { transmute([5_u32, 6]) };
    doubled!(vreg "add {0}.4s, {0:v}.4s, {0}.4s": lanes, pair, 7_u32, 8_u64, 9_u16, 10_u8);
    doubled!(vreg_low16 "add {0}.4s, {0}.4s, {0}.4s": lanes, pair, 7_u32, 9_u16, 10_u8);
    doubled!(vreg "fadd {0:s}, {0:s}, {0:s}": 1.25_f32);
    doubled!(vreg "fadd {0:d}, {0:d}, {0:d}": 2.25_f64);

    let mut stored = [0_u8; 19];
    unsafe {
        asm!(
            "movi {all}.16b, #7",
            "str {all:q}, [{to}]",
            "str {all:h}, [{to}, #16]",
            "str {all:b}, [{to}, #18]",
            all = out(vreg) _,
            to = in(reg) &raw mut stored,
        );
    }
    println!("{stored:?}");
}

/// Both values are in registers before the call, and must be whole after it.
fn calls_and_clobbers() {
    let (number, float) = black_box((11_u64, 0.25_f64));
    let tripled: u64;
    unsafe {
        asm!("bl {}", sym triple, inlateout("x0") number => tripled, clobber_abi("C"));
        asm!("movi v8.16b, #0", "mov x20, #0", out("v8") _, out("x20") _, out("p3") _, out("ffr") _);
    }
    println!("{number} {float} {tripled} {} {}", answer(), triple_the_next(4));
}

fn is_zero(n: u64) -> bool {
    unsafe { asm!("cbz {}, {}", in(reg) n, label { return true }) };
    false
}

#[target_feature(enable = "crc")]
fn checksum(byte: u8) -> u32 {
    let sum;
    unsafe { asm!("crc32b {:w}, wzr, {:w}", lateout(reg) sum, in(reg) byte) };
    sum
}

fn main() {
    general_registers();
    chosen_registers();
    vector_registers();
    calls_and_clobbers();
    println!("{} {}", is_zero(0), is_zero(1));

    assert!(is_aarch64_feature_detected!("neon") && is_aarch64_feature_detected!("crc"));
    println!("{:x} {:x}", unsafe { checksum(200) }, unsafe { __crc32b(0, 200) });
}
