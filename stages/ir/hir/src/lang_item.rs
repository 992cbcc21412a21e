//! The library items that the compiler must be able to find. The library marks each with
//! `#[lang = "name"]`, and the compiler knows nothing else about where it lives.

use serde::{Deserialize, Serialize};

macro_rules! lang_items {
    ($($variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum LangItem {
            $($variant,)*
        }

        impl LangItem {
            /// The item that `#[lang = "name"]` marks.
            pub fn named(name: &str) -> Option<LangItem> {
                match name {
                    $($name => Some(LangItem::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

lang_items! {
    // Marker traits.
    Sized = "sized",
    Copy = "copy",
    Clone = "clone",
    Drop = "drop",
    Unsize = "unsize",
    CoerceUnsized = "coerce_unsized",
    Freeze = "freeze",
    Unpin = "unpin",
    Send = "send",
    Sync = "sync",
    Tuple = "tuple_trait",
    FnPtr = "fn_ptr_trait",

    // The traits behind operators and calls.
    Deref = "deref",
    DerefMut = "deref_mut",
    Index = "index",
    IndexMut = "index_mut",
    Add = "add",
    Sub = "sub",
    Mul = "mul",
    Div = "div",
    Rem = "rem",
    Neg = "neg",
    Not = "not",
    BitAnd = "bitand",
    BitOr = "bitor",
    BitXor = "bitxor",
    Shl = "shl",
    Shr = "shr",
    AddAssign = "add_assign",
    SubAssign = "sub_assign",
    MulAssign = "mul_assign",
    DivAssign = "div_assign",
    RemAssign = "rem_assign",
    BitAndAssign = "bitand_assign",
    BitOrAssign = "bitor_assign",
    BitXorAssign = "bitxor_assign",
    ShlAssign = "shl_assign",
    ShrAssign = "shr_assign",
    PartialEq = "eq",
    PartialOrd = "partial_ord",
    Fn = "fn",
    FnMut = "fn_mut",
    FnOnce = "fn_once",
    AsyncFn = "async_fn",
    AsyncFnMut = "async_fn_mut",
    AsyncFnOnce = "async_fn_once",

    // Types with rules of their own.
    Box = "owned_box",
    Pin = "pin",
    PhantomData = "phantom_data",
    ManuallyDrop = "manually_drop",
    UnsafeCell = "unsafe_cell",
    String = "string",
    CStr = "c_str",
    Location = "location",
    PanicInfo = "panic_info",

    // What `for`, `?` and ranges become.
    Iterator = "iterator",
    IntoIterator = "into_iterator",
    IntoIter = "into_iter",
    Next = "next",
    Some = "Some",
    None = "None",
    Branch = "branch",
    FromResidual = "from_residual",
    Continue = "Continue",
    Break = "Break",
    Range = "Range",
    RangeFrom = "RangeFrom",
    RangeTo = "RangeTo",
    RangeFull = "RangeFull",
    RangeToInclusive = "RangeToInclusive",
    RangeInclusive = "RangeInclusive",
    RangeInclusiveNew = "range_inclusive_new",

    // What `async` and `.await` become.
    Future = "future_trait",
    IntoFuture = "into_future",
    Poll = "poll",
    Ready = "Ready",
    Pending = "Pending",
    Context = "Context",
    PinUnchecked = "new_unchecked",

    // What `offset_of!` becomes.
    OffsetOf = "offset_of",

    // What compiled code calls.
    DropInPlace = "drop_in_place",
    Panic = "panic",
    PanicFmt = "panic_fmt",
    PanicBoundsCheck = "panic_bounds_check",
    PanicCannotUnwind = "panic_cannot_unwind",
    KeepArguments = "keep_arguments",
    AbortOnPanic = "abort_on_panic",
    WriteProfileAtExit = "write_profile_at_exit",
    Start = "start",
    Termination = "termination",
}
