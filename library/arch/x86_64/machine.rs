//! The instructions that ask about the processor, or talk to it.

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

/// The highest question in the range that starts at `leaf`, and the start of the maker's name.
#[inline]
pub fn __get_cpuid_max(leaf: u32) -> (u32, u32) {
    let answer = __cpuid(leaf);
    (answer.eax, answer.ebx)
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

/// The same count, taken after all that comes before. `processor` is told where it was taken.
#[inline]
pub unsafe fn __rdtscp(processor: *mut u32) -> u64 {
    let (low, high): (u32, u32);
    unsafe { asm!("rdtscp", out("eax") low, out("edx") high, out("ecx") *processor) };
    u64::from(high) << 32 | u64::from(low)
}

/// Hints that this is a loop which waits for another thread.
#[inline]
pub fn _mm_pause() {
    crate::hint::spin_loop()
}

instructions! {
    "sse2"
    /// Starts nothing that follows until all that comes before has ended.
    _mm_lfence() -> () = unsafe { asm!("lfence") };
}

unsafe_instructions! {
    "sse2"
    /// Takes an address out of every cache.
    _mm_clflush(address: *const u8) -> () = asm!("clflush [{}]", in(reg) address);
}
