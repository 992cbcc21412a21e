//! Operations that cannot be written in Rust. The compiler replaces each call
//! with a few instructions or a constant; the rest of the library wraps them.

use crate::panic::Location;
use crate::sync::atomic::Ordering;

// Facts about types.
#[intrinsic]
pub const fn size_of<T>() -> usize;

#[intrinsic]
pub const fn align_of<T>() -> usize;

/// Where the field with this position starts. Only for `offset_of!`, and only in a constant.
#[intrinsic]
#[lang = "offset_of"]
pub const fn offset_of<T: ?Sized>(field: usize) -> usize;

#[intrinsic]
pub const unsafe fn size_of_val<T: ?Sized>(value: *const T) -> usize;

#[intrinsic]
pub const unsafe fn align_of_val<T: ?Sized>(value: *const T) -> usize;

#[intrinsic]
pub const fn needs_drop<T: ?Sized>() -> bool;

#[intrinsic]
pub const fn type_name<T: ?Sized>() -> &'static str;

#[intrinsic]
pub const fn type_id<T: ?Sized>() -> u64;

// Values.
#[intrinsic]
#[stable]
pub const unsafe fn transmute<Source, Target>(value: Source) -> Target;

#[intrinsic]
pub const fn forget<T>(value: T);

#[intrinsic]
pub const unsafe fn uninit<T>() -> T;

#[intrinsic]
pub const fn discriminant_value<T>(value: &T) -> i128;

#[intrinsic]
pub const fn variant_index<T>(value: &T) -> usize;

#[intrinsic]
pub const fn black_box<T>(value: T) -> T;

/// Picks one of two positions without a branch.
#[intrinsic]
pub const fn select_unpredictable(test: bool, yes: usize, no: usize) -> usize;

// Control.
#[intrinsic]
pub fn abort() -> !;

#[intrinsic]
pub const unsafe fn unreachable() -> !;

#[intrinsic]
pub const unsafe fn assume(condition: bool);

#[intrinsic]
pub const fn caller_location() -> &'static Location<'static>;

/// The address of a word that this thread has to itself, which starts as null. The address is null
/// if the back end has no such thing.
#[intrinsic]
pub fn thread_word() -> *mut *const u8;

/// Calls `try_fn(data)` and says whether it unwound.
#[intrinsic]
pub unsafe fn catch_unwind(try_fn: fn(*mut u8), data: *mut u8) -> bool;

/// Calls `*function` by value, moving out of it, although its size may be unknown.
#[intrinsic]
pub unsafe fn call_once_in_place<F: ?Sized + FnOnce<A>, A>(
    function: *mut F,
    args: A,
) -> <F as FnOnce<A>>::Output;

// Pointers and memory. Offsets and counts are in elements.
#[intrinsic]
pub const unsafe fn offset<T>(pointer: *const T, count: isize) -> *const T;

#[intrinsic]
pub const fn wrapping_offset<T>(pointer: *const T, count: isize) -> *const T;

#[intrinsic]
pub const unsafe fn ptr_offset_from<T>(pointer: *const T, origin: *const T) -> isize;

#[intrinsic]
pub const unsafe fn read<T>(source: *const T) -> T;

#[intrinsic]
pub const unsafe fn write<T>(target: *mut T, value: T);

#[intrinsic]
#[stable]
pub const unsafe fn copy<T>(source: *const T, target: *mut T, count: usize);

#[intrinsic]
#[stable]
pub const unsafe fn copy_nonoverlapping<T>(source: *const T, target: *mut T, count: usize);

#[intrinsic]
#[stable]
pub const unsafe fn write_bytes<T>(target: *mut T, byte: u8, count: usize);

#[intrinsic]
pub const unsafe fn compare_bytes(left: *const u8, right: *const u8, count: usize) -> i32;

#[intrinsic]
pub const fn slice_from_raw_parts<T>(data: *const T, len: usize) -> *const [T];

#[intrinsic]
pub const fn slice_len<T>(slice: *const [T]) -> usize;

/// A pointer to `address` with the length or vtable of `metadata_from`.
#[intrinsic]
pub const fn with_address_of<T: ?Sized>(address: *const u8, metadata_from: *const T) -> *const T;

#[intrinsic]
pub fn fn_ptr_address<F>(function: F) -> *const ();

#[intrinsic]
pub unsafe fn volatile_load<T>(source: *const T) -> T;

#[intrinsic]
pub unsafe fn volatile_store<T>(target: *mut T, value: T);

// Integers.
#[intrinsic]
pub const fn wrapping_add<T>(left: T, right: T) -> T;

#[intrinsic]
pub const fn wrapping_sub<T>(left: T, right: T) -> T;

#[intrinsic]
pub const fn wrapping_mul<T>(left: T, right: T) -> T;

#[intrinsic]
pub const fn add_with_overflow<T>(left: T, right: T) -> (T, bool);

#[intrinsic]
pub const fn sub_with_overflow<T>(left: T, right: T) -> (T, bool);

#[intrinsic]
pub const fn mul_with_overflow<T>(left: T, right: T) -> (T, bool);

#[intrinsic]
pub const unsafe fn unchecked_div<T>(left: T, right: T) -> T;

#[intrinsic]
pub const unsafe fn unchecked_rem<T>(left: T, right: T) -> T;

#[intrinsic]
pub const fn wrapping_shl<T>(value: T, bits: u32) -> T;

#[intrinsic]
pub const fn wrapping_shr<T>(value: T, bits: u32) -> T;

#[intrinsic]
pub const fn ctpop<T>(value: T) -> u32;

#[intrinsic]
pub const fn ctlz<T>(value: T) -> u32;

#[intrinsic]
pub const fn cttz<T>(value: T) -> u32;

#[intrinsic]
pub const fn bswap<T>(value: T) -> T;

#[intrinsic]
pub const fn bitreverse<T>(value: T) -> T;

// Floats.
#[intrinsic]
pub fn float_sqrt<T>(value: T) -> T;

#[intrinsic]
pub const fn float_abs<T>(value: T) -> T;

#[intrinsic]
pub const fn float_floor<T>(value: T) -> T;

#[intrinsic]
pub const fn float_ceil<T>(value: T) -> T;

#[intrinsic]
pub const fn float_trunc<T>(value: T) -> T;

#[intrinsic]
pub const fn float_round<T>(value: T) -> T;

#[intrinsic]
pub const fn float_round_even<T>(value: T) -> T;

#[intrinsic]
pub const fn float_copysign<T>(magnitude: T, sign: T) -> T;

#[intrinsic]
pub fn float_fma<T>(left: T, right: T, addend: T) -> T;

#[intrinsic]
pub fn float_powi<T>(base: T, exponent: i32) -> T;

// Atomics: integers only. Updates return the old value.
#[intrinsic]
pub unsafe fn atomic_load<T>(source: *const T, order: Ordering) -> T;

#[intrinsic]
pub unsafe fn atomic_store<T>(target: *mut T, value: T, order: Ordering);

#[intrinsic]
pub unsafe fn atomic_swap<T>(target: *mut T, value: T, order: Ordering) -> T;

#[intrinsic]
pub unsafe fn atomic_add<T>(target: *mut T, value: T, order: Ordering) -> T;

#[intrinsic]
pub unsafe fn atomic_sub<T>(target: *mut T, value: T, order: Ordering) -> T;

#[intrinsic]
pub unsafe fn atomic_and<T>(target: *mut T, value: T, order: Ordering) -> T;

#[intrinsic]
pub unsafe fn atomic_or<T>(target: *mut T, value: T, order: Ordering) -> T;

#[intrinsic]
pub unsafe fn atomic_xor<T>(target: *mut T, value: T, order: Ordering) -> T;

#[intrinsic]
pub unsafe fn atomic_compare_exchange<T>(
    target: *mut T,
    old: T,
    new: T,
    success: Ordering,
    failure: Ordering,
) -> (T, bool);

#[intrinsic]
pub fn atomic_fence(order: Ordering);

#[intrinsic]
pub fn atomic_compiler_fence(order: Ordering);
