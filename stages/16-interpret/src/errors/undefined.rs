//! Every kind of undefined behaviour that the machine catches in one step, each with code that has
//! it. Those that take several are in `aliasing` and `races`.

use std::fmt;

use base::{Symbol, with_article};
use types::Ty;

/// Something that no Rust program may do.
pub(crate) enum Undefined {
    /// `*ptr::null::<u8>()`
    NullPointer,
    /// `*(64 as *const u8)`
    NoAllocation(u128),
    /// `drop(boxed); *pointer`
    UseAfterFree,
    /// The same, when the slot has been used again and its history is lost.
    UseLongAfterFree,
    /// `let pointer = { let x = 1; &raw const x }; *pointer`
    UseAfterScope,
    /// `*[1, 2].as_ptr().wrapping_add(2)`
    OutOfBounds { size: u64, offset: i64, allocated: usize },
    /// `MaybeUninit::<u8>::uninit().assume_init()`
    Uninitialised,
    /// `transmute::<(u8, u16), u32>((1, 2))`
    Padding,
    /// `*bytes.as_ptr().add(1).cast::<u32>()`
    Misaligned { ty: Ty, align: u64, excess: u64 },
    /// `*"text".as_ptr().cast_mut() = 0`
    WriteToConstant,
    /// `static LIMIT: u8 = 1; *(&raw const LIMIT).cast_mut() = 2`
    WriteToStatic(Symbol),

    /// Two boxes from one `Box::into_raw`.
    DoubleFree,
    /// `Box::from_raw(block.add(1))`
    FreeInsideBlock,
    /// `Box::from_raw(&raw mut local)`
    FreeOutsideHeap,

    /// `[1, 2].as_ptr().add(3)`
    OffsetOutOfBounds { offset: i64, allocated: u64 },
    /// `[1_u32].as_ptr().add(1 << 62)`
    OffsetOverflows { count: i64, size: u64 },
    /// `a.as_ptr().offset_from(b.as_ptr())`
    UnrelatedPointers,
    /// `copy_nonoverlapping(start, start.add(1), 2)`
    OverlappingCopy,

    /// `transmute::<u8, bool>(2)`
    InvalidBits { ty: Ty, bits: u128 },
    /// `transmute::<u8, Ordering>(7)`
    InvalidTag { ty: Ty, tag: u128 },
    /// `transmute::<(), Infallible>(())`
    ImpossibleValue(Ty),
    /// A `transmute` in generic code, whose two types turn out to differ in size.
    TransmuteChangesSize,
    /// `unchecked_div(1, 0)`, which the library alone can write.
    ImpossibleDivision,
    /// `200_u8.unchecked_add(100)`
    UncheckedOverflow { method: Symbol, operands: Vec<String>, ty: Ty },

    /// `transmute::<&u8, fn()>(&0)()`
    CallOfData,
    /// A `&dyn Trait` was put together from two pointers to data.
    NoVTable,
    /// A `&dyn Trait` was given another trait's vtable.
    MissingMethod,
    /// `transmute::<fn(), fn() -> !>(f)()`
    UnexpectedReturn,
    /// MIR's `unreachable`, as after a `match` on a value that cannot exist.
    ReachedUnreachable,
    /// `hint::unreachable_unchecked()`
    BrokenPromise,

    // These are found in the finished value of a constant or a static.
    /// `const NEVER: &Infallible = transmute(&());`
    HoldsImpossibleValue(Ty),
    /// `const ADDRESS: usize = transmute(&0);`
    HoldsPointerAsNumber(Ty),
    /// `const CALL: fn() = transmute(&0);`
    HoldsDataAsFunction(Ty),
    /// `const COUNT: &Cell<u8> = transmute(&0_u8);`
    HoldsReadOnlyCell,
    /// `const WORD: &u32 = transmute(&[0_u8; 4]);`
    HoldsMisalignedReference { ty: Ty, align: u64 },
    /// `const BYTE: &mut u8 = transmute(&0_u8);`
    HoldsMutToReadOnly(Ty),
}

impl fmt::Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NullPointer => write!(f, "a null pointer is used"),
            Self::NoAllocation(address) => {
                write!(f, "the address {address:#x} does not point into any allocation")
            }
            Self::UseAfterFree => write!(f, "memory is used after it was freed"),
            Self::UseLongAfterFree => write!(f, "memory is used long after it was freed"),
            Self::UseAfterScope => write!(f, "a local is used after it went out of scope"),
            Self::OutOfBounds { size, offset, allocated } => write!(
                f,
                "an access of {size} bytes at offset {offset} is outside an allocation of \
                 {allocated} bytes"
            ),
            Self::Uninitialised => write!(f, "uninitialised memory is read"),
            Self::Padding => write!(f, "padding is read: bytes outside every field hold nothing"),
            Self::Misaligned { ty, align, excess } => write!(
                f,
                "a pointer is misaligned: `{ty}` needs a multiple of {align}, and the \
                 address is {excess} past one"
            ),
            Self::WriteToConstant => write!(f, "memory that belongs to a constant is written"),
            Self::WriteToStatic(name) => {
                write!(f, "the static `{name}` is written, but is not `mut` and has no cell")
            }

            Self::DoubleFree => write!(f, "memory is freed twice"),
            Self::FreeInsideBlock => {
                write!(f, "a pointer that is freed is not the start of its block")
            }
            Self::FreeOutsideHeap => write!(f, "memory that is freed is not on the heap"),

            Self::OffsetOutOfBounds { offset, allocated } => write!(
                f,
                "a pointer is moved to offset {offset}, outside an allocation of {allocated} \
                 bytes"
            ),
            Self::OffsetOverflows { count, size } => write!(
                f,
                "a pointer is moved by {count} elements of {size} bytes, which overflows an `isize`"
            ),
            Self::UnrelatedPointers => {
                write!(f, "a distance is taken between pointers into different allocations")
            }
            Self::OverlappingCopy => write!(f, "the two sides of `copy_nonoverlapping` overlap"),

            Self::InvalidBits { ty, bits } => write!(f, "{bits:#x} is not a valid `{ty}`"),
            Self::InvalidTag { ty, tag } => {
                write!(f, "{tag:#x} is not the tag of any variant of `{ty}`")
            }
            Self::ImpossibleValue(ty) => {
                write!(f, "{} is made, and that type has no values", with_article(ty))
            }
            Self::TransmuteChangesSize => {
                write!(f, "`transmute` is between types of different sizes")
            }
            Self::ImpossibleDivision => write!(f, "a division is by zero, or overflows"),
            Self::UncheckedOverflow { method, operands, ty } => {
                let operands = operands.join(" and ");
                write!(f, "`{method}` of {operands} overflows `{ty}`")
            }

            Self::CallOfData => write!(f, "a pointer that is called does not point to a function"),
            Self::NoVTable => write!(f, "a `dyn` pointer has no vtable"),
            Self::MissingMethod => write!(f, "a vtable lacks the method that is called"),
            Self::UnexpectedReturn => write!(f, "a function that cannot return did"),
            Self::ReachedUnreachable => write!(f, "code that cannot be reached was reached"),
            Self::BrokenPromise => write!(f, "what was promised to be impossible happened"),

            Self::HoldsImpossibleValue(ty) => {
                write!(f, "it holds {}, and that type has no values", with_article(ty))
            }
            Self::HoldsPointerAsNumber(ty) => {
                write!(f, "{} holds a pointer, which has no address yet", with_article(ty))
            }
            Self::HoldsDataAsFunction(ty) => {
                write!(f, "{} does not point to a function", with_article(ty))
            }
            Self::HoldsReadOnlyCell => {
                write!(f, "it refers to a cell in memory that cannot be written")
            }
            Self::HoldsMisalignedReference { ty, align } => {
                write!(f, "{} is not aligned to {align} bytes", with_article(ty))
            }
            Self::HoldsMutToReadOnly(ty) => {
                write!(f, "{} points to memory that cannot be written", with_article(ty))
            }
        }
    }
}
