//@ not-cranelift: it has no assembler
//@ only: x86_64
//! Naked functions, `global_asm!`, and the operands of `asm!` that are not general registers.
//@ not-interpreted: the interpreter runs no `asm!`

use std::arch::x86_64::*;
use std::arch::{asm, global_asm, naked_asm};
use std::mem::transmute;

const STEP: i8 = -3;
static TABLE: [u32; 3] = [10, 20, 30];
static mut COUNT: u64 = 0;

unsafe extern "C" {
    safe fn abs(n: i32) -> i32;
    safe fn from_table(index: usize) -> u32;
    safe fn stepped(n: i32) -> i32;
    static environ: *const *const u8;
}

global_asm!(
    ".globl from_table",
    "from_table:",
    "lea rax, [rip + {table}]",
    "mov eax, [rax + {width} * rdi]",
    "ret",
    table = sym TABLE,
    width = const size_of::<u32>(),
);

mod inner {
    std::arch::global_asm!(
        ".globl stepped",
        "stepped: addl ${}, %edi",
        "jmp {}",
        const super::STEP,
        sym super::abs,
        options(att_syntax),
    );
}

trait Measured: Sized {
    extern "C" fn size() -> usize {
        size_of::<Self>()
    }
}
impl<T> Measured for T {}

#[unsafe(naked)]
extern "C" fn add<const EXTRA: u64>(a: u64, b: u64) -> u64 {
    naked_asm!("lea rax, [rdi + rsi + {}]", "ret", const EXTRA)
}

#[unsafe(naked)]
extern "C" fn size<T>() -> usize {
    naked_asm!("jmp {}", sym <T as Measured>::size)
}

macro_rules! jump_to {
    ($name:ident, $target:path, $other:expr) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> u64 {
            naked_asm!("jmp {} # {}", sym $target, sym $other)
        }
    };
}
jump_to!(forwarded, seven, TABLE);

extern "C" fn seven() -> u64 {
    7
}

fn constants_and_symbols() {
    let large: u64;
    let (called, through_pointer, through_item): (u64, u64, u64);
    let variables: *const *const u8;
    let pointer: extern "C" fn() -> u64 = seven;
    unsafe {
        asm!("mov {}, {}", out(reg) large, const u64::MAX - 1);
        asm!("add qword ptr [rip + {}], {}", sym COUNT, const 2 + 3);
        asm!("call {}", sym seven, out("rax") called, clobber_abi("C"));
        asm!("call {}", in(reg) pointer, out("rax") through_pointer, clobber_abi("C"));
        asm!("call {}", in(reg) seven, out("rax") through_item, clobber_abi("C"));
        asm!("mov {0}, [rip + {1}@GOTPCREL]", "mov {0}, [{0}]", out(reg) variables, sym environ);
        println!("{large} {} {}", { COUNT }, variables == environ);
    }
    println!("{called} {through_pointer} {through_item}");
}

fn sign(n: i64) -> &'static str {
    let mut word = "positive";
    unsafe {
        asm!(
            "mov rax, {n}", "test rax, rax", "jz {zero}", "js {negative}",
            n = in(reg) n,
            zero = label { return "zero" },
            negative = label { word = "negative" },
            out("rax") _,
        );
    }
    word
}

fn always_jumps() -> u8 {
    unsafe { asm!("jmp {}", label { return 4; }, options(noreturn)) }
}

fn small_vectors() {
    let mut half = 3.0_f64;
    let doubled: __m128i;
    unsafe {
        asm!("mulsd {}, {}", inout(xmm_reg) half, in(xmm_reg) 0.5_f64, out("ymm5") _, out("k1") _);
        asm!(
            "movdqa {spare}, xmm2", "paddd xmm2, {spare}",
            spare = out(xmm_reg) _,
            inout("xmm2") transmute::<[i32; 4], __m128i>([1, 2, 3, 4]) => doubled,
        );
        println!("{half} {:?}", transmute::<__m128i, [i32; 4]>(doubled));
    }
}

#[target_feature(enable = "avx2")]
fn wide_sum() -> [i32; 8] {
    let a = _mm256_set1_epi32(20);
    let add = |b: __m256i| {
        let sum: __m256i;
        unsafe { asm!("vpaddd {}, {}, ymm3", out(ymm_reg) sum, in(ymm_reg) a, in("ymm3") b) };
        sum
    };
    unsafe { transmute(add(_mm256_set1_epi32(1))) }
}

#[target_feature(enable = "avx2")]
fn as_safe_pointer() -> fn() -> [i32; 8] {
    wide_sum
}

#[target_feature(enable = "avx512f")]
fn masked() -> [i32; 16] {
    unsafe {
        let mut lanes = transmute::<[i32; 16], __m512i>([4; 16]);
        asm!("vpaddd {0} {{{1}}}, {0}, {0}", inout(zmm_reg) lanes, in(kreg) 0b10_u16);
        transmute(lanes)
    }
}

fn main() {
    println!("{} {}", from_table(2), stepped(1));
    println!("{} {} {} {}", add::<0>(1, 2), add::<40>(1, 2), size::<[u8; 9]>(), forwarded());
    constants_and_symbols();
    println!("{:?} {}", [-1, 0, 1].map(sign), always_jumps());
    small_vectors();

    // What is printed must not depend on the processor.
    if is_x86_feature_detected!("avx2") {
        assert_eq!(unsafe { as_safe_pointer() }(), [21; 8]);
    }
    if is_x86_feature_detected!("avx512f") {
        assert_eq!(unsafe { masked() }[..3], [4, 8, 4]);
    }
}
