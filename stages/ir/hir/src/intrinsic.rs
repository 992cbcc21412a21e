//! The functions that cannot be written in Rust, so that the compiler must supply them.
//!
//! ```text
//! #[intrinsic] pub const fn ctpop<T>(value: T) -> u32;     =>     Bits(BitOp::CountOnes)
//! ```
//!
//! `library/intrinsics.rs` declares each one, and lowering looks its name up here. The interpreter
//! and the back end then match on the result with no wildcard. So to add an intrinsic, declare it
//! there, give it a line here, and follow the compile errors.

use serde::{Deserialize, Serialize};

/// Declares an enum for each family, and [`Intrinsic`] with a variant for each family.
macro_rules! intrinsics {
    ($(
        #[$family_doc:meta]
        $family:ident($members:ident) { $(#[$doc:meta] $member:ident = $name:literal,)* }
    )*) => {
        /// What a function that is marked `#[intrinsic]` does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Intrinsic {
            $(#[$family_doc] $family($members),)*
            /// Runs the program's own instructions. `asm!` declares a function for each use.
            Assembly(crate::Assembly),
        }

        $(
            #[$family_doc]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
            pub enum $members {
                $(#[$doc] $member,)*
            }
        )*

        impl Intrinsic {
            /// The intrinsic that the library declares under this name.
            pub fn named(name: &str) -> Option<Intrinsic> {
                match name {
                    $($($name => Some(Intrinsic::$family($members::$member)),)*)*
                    _ => None,
                }
            }
        }
    };
}

intrinsics! {
    /// Asks something about its type argument `T`.
    Type(TypeFact) {
        /// The size of a `T`, in bytes.
        SizeOf = "size_of",
        /// The alignment of a `T`.
        AlignOf = "align_of",
        /// Where the field with a given position starts. Only a constant asks.
        OffsetOf = "offset_of",
        /// The size of what a pointer points to, which may be unsized.
        SizeOfVal = "size_of_val",
        /// The alignment of what a pointer points to.
        AlignOfVal = "align_of_val",
        /// Whether dropping a `T` may do anything.
        NeedsDrop = "needs_drop",
        /// The name of `T`, with whole paths.
        TypeName = "type_name",
        /// A hash that tells `T` from other types.
        TypeId = "type_id",
    }

    /// Takes or gives a value of any type.
    Value(ValueOp) {
        /// Gives the same bytes as another type of the same size.
        Transmute = "transmute",
        /// Takes a value, and does not drop it.
        Forget = "forget",
        /// Gives a value whose bytes were never written.
        Uninit = "uninit",
        /// The discriminant of an enum's variant, as an `i128`.
        DiscriminantValue = "discriminant_value",
        /// The position of an enum's variant among the others.
        VariantIndex = "variant_index",
        /// Gives its argument back, in a way that the optimiser cannot see through.
        BlackBox = "black_box",
        /// Picks one of two numbers without a branch.
        SelectUnpredictable = "select_unpredictable",
    }

    /// Has to do with what runs next, or with who is running or called.
    Control(ControlOp) {
        /// Ends the process at once.
        Abort = "abort",
        /// Promises that it is never called.
        Unreachable = "unreachable",
        /// Promises that its argument is `true`.
        Assume = "assume",
        /// The place in the source that a panic from here would blame.
        CallerLocation = "caller_location",
        /// The address of a word that the running thread has to itself, or null if there is none.
        ThreadWord = "thread_word",
        /// Calls a function, and says whether it panicked.
        CatchUnwind = "catch_unwind",
        /// Calls an `FnOnce` behind a pointer. It resolves to a shim or to a virtual call.
        CallOnceInPlace = "call_once_in_place",
    }

    /// Computes with pointers, and follows none. Distances are in elements.
    Pointer(PointerOp) {
        /// Moves a pointer, which must stay inside its allocation.
        Offset = "offset",
        /// Moves a pointer anywhere.
        WrappingOffset = "wrapping_offset",
        /// The distance between two pointers into one allocation.
        OffsetFrom = "ptr_offset_from",
        /// Joins an address and a length.
        SliceFromRawParts = "slice_from_raw_parts",
        /// The length in a pointer to a slice.
        SliceLen = "slice_len",
        /// Joins an address and another pointer's length or vtable.
        WithAddressOf = "with_address_of",
        /// A function pointer of any signature, as a raw pointer.
        FnPtrAddress = "fn_ptr_address",
    }

    /// Reads or writes through raw pointers. Counts are in elements.
    Memory(MemoryOp) {
        /// Copies a value out, whether or not its type is `Copy`.
        Read = "read",
        /// Puts a value there, and does not drop the old one.
        Write = "write",
        /// A read that the optimiser must keep.
        VolatileLoad = "volatile_load",
        /// A write that the optimiser must keep.
        VolatileStore = "volatile_store",
        /// Copies elements between two stretches that may overlap.
        Copy = "copy",
        /// Copies elements between two stretches that must not overlap.
        CopyNonoverlapping = "copy_nonoverlapping",
        /// Sets every byte of some elements to one value.
        WriteBytes = "write_bytes",
        /// Orders two stretches of bytes: negative, zero or positive.
        CompareBytes = "compare_bytes",
    }

    /// Is one of MIR's own operators, without the check that `a + b` gets.
    Integer(IntegerOp) {
        /// Adds, and keeps the bits that fit.
        WrappingAdd = "wrapping_add",
        /// Subtracts, and keeps the bits that fit.
        WrappingSub = "wrapping_sub",
        /// Multiplies, and keeps the bits that fit.
        WrappingMul = "wrapping_mul",
        /// Shifts left, by the amount modulo the width.
        WrappingShl = "wrapping_shl",
        /// Shifts right, by the amount modulo the width.
        WrappingShr = "wrapping_shr",
        /// Adds, and says whether the sum wrapped.
        AddWithOverflow = "add_with_overflow",
        /// Subtracts, and says whether the difference wrapped.
        SubWithOverflow = "sub_with_overflow",
        /// Multiplies, and says whether the product wrapped.
        MulWithOverflow = "mul_with_overflow",
        /// Divides, where that is known not to be by zero or to overflow.
        UncheckedDiv = "unchecked_div",
        /// The remainder of such a division.
        UncheckedRem = "unchecked_rem",
    }

    /// Counts or rearranges the bits of one integer.
    Bits(BitOp) {
        /// How many bits are set.
        CountOnes = "ctpop",
        /// How many bits are clear above the highest that is set.
        LeadingZeros = "ctlz",
        /// How many bits are clear below the lowest that is set.
        TrailingZeros = "cttz",
        /// Reverses the order of the bytes.
        SwapBytes = "bswap",
        /// Reverses the order of the bits.
        ReverseBits = "bitreverse",
    }

    /// Computes an `f32` or an `f64` from others of the same type.
    Float(FloatOp) {
        /// The square root.
        Sqrt = "float_sqrt",
        /// Clears the sign.
        Abs = "float_abs",
        /// Rounds down.
        Floor = "float_floor",
        /// Rounds up.
        Ceil = "float_ceil",
        /// Rounds toward zero.
        Trunc = "float_trunc",
        /// Rounds to the nearest whole number, and a half away from zero.
        Round = "float_round",
        /// Rounds to the nearest whole number, and a half to the even one.
        RoundEven = "float_round_even",
        /// The first argument with the sign of the second.
        CopySign = "float_copysign",
        /// `a * b + c`, rounded only once.
        MulAdd = "float_fma",
        /// Raises to a power that is an `i32`.
        Powi = "float_powi",
    }

    /// Touches an integer in one step. The last argument is a [`MemoryOrder`].
    Atomic(AtomicOp) {
        /// Reads it.
        Load = "atomic_load",
        /// Writes it.
        Store = "atomic_store",
        /// Writes it if it has the expected value. Gives the old value, and whether it did.
        CompareExchange = "atomic_compare_exchange",
        /// Keeps other reads and writes from moving across this point.
        Fence = "atomic_fence",
        /// Keeps the compiler from moving them, and leaves the processor free to.
        CompilerFence = "atomic_compiler_fence",
    }

    /// Changes an integer in one such step, and gives its old value.
    AtomicUpdate(AtomicUpdate) {
        /// Replaces it.
        Swap = "atomic_swap",
        /// Adds to it, wrapping.
        Add = "atomic_add",
        /// Subtracts from it, wrapping.
        Sub = "atomic_sub",
        /// Keeps the bits that the operand has too.
        And = "atomic_and",
        /// Sets the bits that the operand has.
        Or = "atomic_or",
        /// Flips the bits that the operand has.
        Xor = "atomic_xor",
    }
}

/// The library's `atomic::Ordering`, which has the same discriminants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryOrder {
    Relaxed,
    Release,
    Acquire,
    AcqRel,
    SeqCst,
}

/// The library panics at any order that an operation cannot have. Each list ends with the strongest.
impl MemoryOrder {
    pub const OF_LOADS: &[Self] = &[Self::Relaxed, Self::Acquire, Self::SeqCst];
    pub const OF_STORES: &[Self] = &[Self::Relaxed, Self::Release, Self::SeqCst];
    pub const OF_FENCES: &[Self] = &[Self::Release, Self::Acquire, Self::AcqRel, Self::SeqCst];
    pub const OF_UPDATES: &[Self] =
        &[Self::Relaxed, Self::Release, Self::Acquire, Self::AcqRel, Self::SeqCst];
}
