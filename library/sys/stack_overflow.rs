//! Says so when a thread runs out of stack.
//!
//! Below each stack lies a page that may not be touched, so an overflow is a segmentation fault.
//! Its handler needs a stack too, and each thread sets a little of its own aside for that.

use crate::mem::MaybeUninit;
use crate::ptr;

const SIGSEGV: i32 = 11;
const SIG_DFL: usize = 0;
const SA_SIGINFO: i32 = 0x4;
const SA_ONSTACK: i32 = 0x0800_0000;
const SS_DISABLE: i32 = 2;

pub(crate) const SPARE_STACK: usize = 32 * 1024;

/// Where the kernel puts the faulting address and the stack pointer, counted in words.
const ADDRESS_IN_INFO: usize = 2;
const STACK_POINTER_IN_CONTEXT: usize = if cfg!(target_arch = "x86_64") { 20 } else { 54 };
/// The same for Arm's `x16`.
const X16_IN_CONTEXT: usize = 39;

#[repr(C)]
struct Action {
    handler: extern "C" fn(i32, *const usize, *const usize),
    mask: [u64; 16],
    flags: i32,
    restorer: usize,
}

#[repr(C)]
struct Stack {
    start: *mut u8,
    flags: i32,
    size: usize,
}

unsafe extern "C" {
    fn sigaction(signal: i32, action: *const Action, old: *mut Action) -> i32;
    fn sigaltstack(stack: *const Stack, old: *mut Stack) -> i32;
}

pub(crate) fn install_handler() {
    let flags = SA_SIGINFO | SA_ONSTACK;
    let action = Action { handler: on_fault, mask: [0; 16], flags, restorer: 0 };
    unsafe { sigaction(SIGSEGV, &action, ptr::null_mut()) };
}

/// Runs all that a thread does. It must not unwind.
pub(crate) fn with_spare_stack<R>(body: impl FnOnce() -> R) -> R {
    let mut spare = MaybeUninit::<[u8; SPARE_STACK]>::uninit();
    let stack = Stack { start: spare.as_mut_ptr().cast(), flags: 0, size: SPARE_STACK };
    unsafe { sigaltstack(&stack, ptr::null_mut()) };
    let result = body();
    unsafe { sigaltstack(&Stack { flags: SS_DISABLE, ..stack }, ptr::null_mut()) };
    result
}

extern "C" fn on_fault(_: i32, info: *const usize, context: *const usize) {
    let (address, stack_pointer) =
        unsafe { (*info.add(ADDRESS_IN_INFO), *context.add(STACK_POINTER_IN_CONTEXT)) };
    // A large frame is touched a page at a time, so an overflow is never further off.
    let is_near = address.abs_diff(stack_pointer) <= 4096;
    // But on Arm, Cranelift leaves the stack pointer where it is meanwhile, and counts down in `x16`.
    let is_probe = cfg!(target_arch = "aarch64")
        && address == stack_pointer.wrapping_add(unsafe { *context.add(X16_IN_CONTEXT) })
        && stack_pointer.wrapping_sub(address) <= 1 << 31;
    if is_near || is_probe {
        let _ = super::write_all(super::STDERR, b"\nfatal runtime error: stack overflow\n");
        unsafe { super::abort() }
    }
    // Any other fault happens again on return, and then ends the process in the usual way.
    unsafe { super::signal(SIGSEGV, SIG_DFL) };
}
