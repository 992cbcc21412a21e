//! The instructions that ask about the processor, and those that add with a carry.

use crate::arch::asm;

/// What the instruction `cpuid` leaves in four registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CpuidResult {
    /// The first.
    pub eax: u32,
    /// The second.
    pub ebx: u32,
    /// The third.
    pub ecx: u32,
    /// The fourth.
    pub edx: u32,
}

/// Asks the processor the question that has these two numbers.
#[inline]
pub fn __cpuid_count(leaf: u32, sub_leaf: u32) -> CpuidResult {
    let (eax, ebx, ecx, edx): (u32, u32, u32, u32);
    // SAFETY: every x86-64 has the instruction. LLVM keeps `rbx` for itself, so it is put back.
    unsafe {
        asm!(
            "mov rsi, rbx", "cpuid", "xchg rsi, rbx",
            inout("eax") leaf => eax, inout("ecx") sub_leaf => ecx, out("esi") ebx, out("edx") edx,
            options(nomem, nostack, preserves_flags),
        );
    }
    CpuidResult { eax, ebx, ecx, edx }
}

/// Asks a question that has only one number.
#[inline]
pub fn __cpuid(leaf: u32) -> CpuidResult {
    __cpuid_count(leaf, 0)
}

/// The number of the register that says which others the system saves.
pub const _XCR_XFEATURE_ENABLED_MASK: u32 = 0;

/// Reads an extended control register.
#[inline]
#[target_feature(enable = "xsave")]
pub unsafe fn _xgetbv(register: u32) -> u64 {
    let (low, high): (u32, u32);
    unsafe { asm!("xgetbv", in("ecx") register, out("eax") low, out("edx") high, options(nomem)) };
    u64::from(high) << 32 | u64::from(low)
}

/// The processor's count of its own ticks.
#[inline]
pub unsafe fn _rdtsc() -> u64 {
    let (low, high): (u32, u32);
    unsafe { asm!("rdtsc", out("eax") low, out("edx") high, options(nomem)) };
    u64::from(high) << 32 | u64::from(low)
}

/// Puts `a + b + carry` in `sum`, and gives the new carry.
#[inline]
pub fn _addcarry_u64(carry: u8, a: u64, b: u64, sum: &mut u64) -> u8 {
    let whole = u128::from(a) + u128::from(b) + u128::from(carry != 0);
    *sum = whole as u64;
    (whole >> 64) as u8
}

/// Puts `a - b - borrow` in `difference`, and gives the new borrow.
#[inline]
pub fn _subborrow_u64(borrow: u8, a: u64, b: u64, difference: &mut u64) -> u8 {
    let whole = i128::from(a) - i128::from(b) - i128::from(borrow != 0);
    *difference = whole as u64;
    u8::from(whole < 0)
}
