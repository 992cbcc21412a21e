//@ not-cranelift: it has no assembler
//@ only: x86_64
//@ not-interpreted: it has instructions of its own

use std::arch::asm;

extern "C" fn triple(n: u64) -> u64 {
    n * 3
}

fn next_index(calls: &mut usize) -> usize {
    *calls += 1;
    1
}

fn main() {
    let mut sum = 40_u64;
    let copy: u32;
    let (low, high): (u64, u64);
    unsafe {
        asm!("add {0}, {step}", inout(reg) sum, step = in(reg) 2_u64, options(nomem, nostack));
        asm!("mov {:e}, {:e}", lateout(reg) copy, in(reg) 7_u32, options(pure, nomem));
        asm!("mul {}", in(reg) u64::MAX, inlateout("rax") 6_u64 => low, lateout("rdx") high);
    }
    println!("{sum} {copy} {low} {high}");

    // A place is worked out once, and a scratch register is nobody's input.
    let mut pair = [1_u64, 2];
    let mut calls = 0;
    unsafe {
        asm!(
            "mov {tmp}, 100",
            concat!("add {0}, ", "{tmp}"),
            inout(reg) pair[next_index(&mut calls)],
            tmp = out(reg) _,
        );
    }
    println!("{pair:?} {calls}");

    let mut byte = 0x0f_u8;
    let mut cell = 0_u32;
    let tripled: u64;
    unsafe {
        asm!("not {}", inout(reg_byte) byte);
        asm!("movl $9, ({0})", in(reg) &raw mut cell, options(att_syntax));
        asm!("call {}", in(reg) triple as *const (), in("rdi") sum, lateout("rax") tripled, clobber_abi("C"));
    }
    println!("{byte} {cell} {tripled}");
    println!("{} {}", is_x86_feature_detected!("sse2"), is_x86_feature_detected!("avx2"));
}
