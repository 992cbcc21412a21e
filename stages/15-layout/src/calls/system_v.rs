//! How C passes values on x86-64, under the convention that is called System V.
//!
//! ```text
//! extern "C" fn draw(at: Point, colour: Rgba, frame: Rectangle)
//!
//!     at       { f64, f64 }          xmm0, xmm1
//!     colour   { u8, u8, u8, u8 }    rdi
//!     frame    { Point, Point }      the stack
//! ```
//!
//! Six registers carry integers and eight carry floats, and the arguments take them in order. A
//! struct takes one for each of its [eightbytes](super::eightbytes). If it cannot have them all it
//! takes none, and a later argument may still get what is left.
//!
//! A back end can place a scalar by itself. So for those, this file only keeps count.

use base::{HirId, counted};
use query::Cx;
use types::fn_abi::{ArgAbi, Bank, Chunk, FnAbi, PassMode};
use types::layout::{Scalar, ScalarKind};
use types::{Layout, LayoutQueries, Ty, TypingEnv};

use super::eightbytes::{Class, EIGHTBYTE, Unfit, classify};
use super::{Role, Taken, is_c_struct};

type Names = &'static [&'static str];

const FOR_ARGUMENTS: Free = Free {
    integers: &["rdi", "rsi", "rdx", "rcx", "r8", "r9"],
    floats: &["xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7"],
};
const FOR_THE_RESULT: Free = Free { integers: &["rax", "rdx"], floats: &["xmm0", "xmm1"] };

/// The registers that nothing has taken yet.
#[derive(Clone, Copy)]
struct Free {
    integers: Names,
    floats: Names,
}

pub(super) fn adjust(cx: &Cx, abi: &mut FnAbi) -> Vec<Taken> {
    let mut free = FOR_ARGUMENTS;

    // The result comes first, since an address for it would be the first argument.
    let mut of_result = place(cx, &mut abi.result, &mut { FOR_THE_RESULT }, Role::Result);
    if abi.result.mode == PassMode::Indirect {
        of_result = free.take(&[Bank::Integer]).expect("all are still free");
    }

    let place_argument = |argument| place(cx, argument, &mut free, Role::Argument);
    abi.arguments.iter_mut().map(place_argument).chain([of_result]).collect()
}

fn place(cx: &Cx, value: &mut ArgAbi, free: &mut Free, role: Role) -> Taken {
    let ty = value.ty;
    match value.mode {
        PassMode::Ignore => return Taken::new(),
        PassMode::Receiver => return free.take(&[Bank::Integer]).unwrap_or_default(),
        PassMode::Direct(only) if !is_c_struct(cx, ty) => {
            return free.take(banks_of(only.scalar)).unwrap_or_default();
        }
        PassMode::Direct(_) | PassMode::Pair(..) | PassMode::Indirect => {}
        PassMode::Chunks(..) | PassMode::OnStack => base::bug!("`{ty}` should be placed once"),
    }

    let layout = cx.layout_of(TypingEnv::monomorphic(), ty).expect("it has bytes");
    let (mode, taken) = place_struct(cx, ty, &layout, free, role).unwrap_or(match role {
        Role::Argument => (PassMode::OnStack, Taken::new()),
        Role::Result => (PassMode::Indirect, Taken::new()),
    });
    value.mode = mode;
    taken
}

/// `None` if it must be in memory.
fn place_struct(
    cx: &Cx,
    ty: Ty,
    layout: &Layout,
    free: &mut Free,
    role: Role,
) -> Option<(PassMode, Taken)> {
    let at = HirId::of_owner(cx.local_crate());
    let in_memory = match role {
        Role::Argument => "is copied onto the stack",
        Role::Result => "is returned in memory that the caller points to",
    };

    let classes = match classify(cx, ty, layout) {
        Ok(classes) => classes,
        Err(unfit) => {
            cx.journal().declined(at, || format!("`{ty}` {in_memory}: {}", why(unfit, layout)));
            return None;
        }
    };

    let chunks = chunks_of(classes);
    let banks: Vec<Bank> = chunks.iter().map(|chunk| chunk.bank).collect();
    let Some(taken) = free.take(&banks) else {
        cx.journal().declined(at, || format!("`{ty}` {in_memory}: {}", free.shortage(&banks)));
        return None;
    };

    cx.journal().applied(at, || {
        let registers: Vec<String> = taken.iter().map(|name| format!("`{name}`")).collect();
        let verb = role.verb();
        format!("`{ty}` {verb} in {}: {}", registers.join(" and "), contents(&chunks, layout))
    });
    Some((PassMode::Chunks(chunks[0], chunks.get(1).copied()), taken))
}

fn banks_of(scalar: Scalar) -> &'static [Bank] {
    match scalar.kind {
        ScalarKind::Float => &[Bank::Float],
        _ if scalar.size > EIGHTBYTE => &[Bank::Integer, Bank::Integer],
        ScalarKind::Unsigned | ScalarKind::Signed | ScalarKind::Pointer => &[Bank::Integer],
    }
}

fn chunks_of(classes: [Class; 2]) -> Vec<Chunk> {
    let mut chunks: Vec<Chunk> = Vec::new();
    for (offset, class) in [0, EIGHTBYTE].into_iter().zip(classes) {
        let chunk = |bank| Chunk { offset, size: EIGHTBYTE, bank, count: 1 };
        match class {
            Class::Padding => {}
            Class::UpperHalf => chunks[0].size += EIGHTBYTE,
            Class::Float => chunks.push(chunk(Bank::Float)),
            Class::Integer => chunks.push(chunk(Bank::Integer)),
        }
    }
    chunks
}

impl Free {
    /// Takes a register from each of `banks`, or else none at all.
    fn take(&mut self, banks: &[Bank]) -> Option<Taken> {
        let mut left = *self;
        let mut taken = Taken::new();
        for &bank in banks {
            let names = match bank {
                Bank::Integer => &mut left.integers,
                Bank::Float => &mut left.floats,
            };
            taken.push(names.split_off_first()?.to_string());
        }
        *self = left;
        Some(taken)
    }

    /// Why `banks` could not be taken.
    fn shortage(&self, banks: &[Bank]) -> String {
        let needed = |wanted| banks.iter().filter(|&&bank| bank == wanted).count();
        let (kind, needed, left) = if needed(Bank::Integer) > self.integers.len() {
            ("integers", needed(Bank::Integer), self.integers.len())
        } else {
            ("floats", needed(Bank::Float), self.floats.len())
        };
        let needed = counted(needed, "register");
        format!("it needs {needed} for {kind}, and what comes before it has left {left}")
    }
}

fn why(unfit: Unfit, layout: &Layout) -> String {
    match unfit {
        Unfit::TooLarge => format!("it takes {} bytes, and registers get 16 at most", layout.size),
        Unfit::Misaligned(part, offset) => format!("the `{part}` at byte {offset} is misaligned"),
    }
}

/// Such as "bytes 0..8 hold no integer or pointer".
fn contents(chunks: &[Chunk], layout: &Layout) -> String {
    let describe = |chunk: &Chunk| {
        let end = layout.size.min(chunk.offset + chunk.size);
        let what = match chunk.bank {
            Bank::Float if chunk.size > EIGHTBYTE => "are one vector",
            Bank::Float => "hold no integer or pointer",
            Bank::Integer => "hold an integer or a pointer",
        };
        format!("bytes {}..{end} {what}", chunk.offset)
    };
    chunks.iter().map(describe).collect::<Vec<_>>().join(", and ")
}
