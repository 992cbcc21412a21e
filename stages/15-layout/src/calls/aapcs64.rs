//! How C passes values on Arm, under the convention that is called AAPCS64.
//!
//! ```text
//! extern "C" fn draw(at: Point, colour: Rgba, frame: Rectangle, text: Label)
//!
//!     at       { f64, f64 }           d0, d1
//!     colour   { u8, u8, u8, u8 }     x0
//!     frame    { Point, Point }       d2, d3, d4, d5
//!     text     { [u8; 40] }           the address of a copy, in x1
//! ```
//!
//! Eight registers carry integers and eight carry floats. A [homogeneous](super::homogeneous) struct
//! takes one of the second kind for each member. Any other takes one of the first kind for each 8
//! bytes, or is passed by address if it has more than 16. A value that cannot have all its
//! registers goes on the stack, and so does every later one that wants that kind.
//!
//! A back end can place a scalar by itself. So for those, this file only keeps count.

use base::{HirId, counted};
use query::Cx;
use types::fn_abi::{ArgAbi, Bank, Chunk, FnAbi, PassMode};
use types::layout::ScalarKind;
use types::{Layout, LayoutQueries, SignatureQueries, Ty, TyKind, TypingEnv};

use super::homogeneous::{Member, member_of};
use super::{Role, Taken, is_c_struct};

/// In each bank.
const REGISTERS: u64 = 8;
/// The size of a register for integers, and of the least place on the stack.
const WORD: u64 = 8;
/// It carries the address for a large result, so that the arguments keep all of theirs.
const RESULT_ADDRESS: &str = "x8";

/// How many registers of each bank have been taken, or passed over.
#[derive(Default)]
struct Used {
    integers: u64,
    floats: u64,
}

/// The registers that a value asks for. They follow one another.
#[derive(Clone, Copy)]
struct Request {
    /// What each is to hold, if they are for floats.
    member: Option<Member>,
    count: u64,
    /// The value is aligned to 16 bytes. Two registers for integers then start at an even one.
    is_wide: bool,
}

const AN_ADDRESS: Request = Request { member: None, count: 1, is_wide: false };

pub(super) fn adjust(cx: &Cx, abi: &mut FnAbi) -> Vec<Taken> {
    // A result comes back where it would go if it were the first argument.
    let of_result = place(cx, &mut abi.result, &mut Used::default(), Role::Result);

    let mut used = Used::default();
    let place_argument = |argument| place(cx, argument, &mut used, Role::Argument);
    abi.arguments.iter_mut().map(place_argument).chain([of_result]).collect()
}

fn place(cx: &Cx, value: &mut ArgAbi, used: &mut Used, role: Role) -> Taken {
    let ty = value.ty;
    match value.mode {
        PassMode::Ignore => return Taken::new(),
        PassMode::Receiver => return used.take(AN_ADDRESS),
        PassMode::Direct(only) if !is_c_struct(cx, ty) => {
            let scalar = only.scalar;
            let member = (scalar.kind == ScalarKind::Float).then_some(Member::float(scalar.size));
            let count = scalar.size.div_ceil(WORD);
            return used.take(Request { member, count, is_wide: count == 2 });
        }
        PassMode::Direct(_) | PassMode::Pair(..) | PassMode::Indirect => {}
        PassMode::Chunks(..) | PassMode::OnStack => base::bug!("`{ty}` should be placed once"),
    }

    let layout = cx.layout_of(TypingEnv::monomorphic(), ty).expect("it has bytes");
    let (mode, taken) = match request_of(cx, ty, &layout) {
        Some(request) => by_value(cx, ty, &layout, request, used, role),
        None => (PassMode::Indirect, by_address(cx, ty, &layout, used, role)),
    };
    value.mode = mode;
    taken
}

/// `None` if the struct is too large.
fn request_of(cx: &Cx, ty: Ty, layout: &Layout) -> Option<Request> {
    let member = member_of(cx, ty);
    let count = match member {
        Some(member) => layout.size / member.size,
        None if layout.size <= 2 * WORD => layout.size.div_ceil(WORD),
        None => return None,
    };
    Some(Request { member, count, is_wide: natural_alignment(cx, ty) >= 2 * WORD })
}

/// That of a struct's most aligned field. A `repr(align)` on the struct itself does not count.
fn natural_alignment(cx: &Cx, ty: Ty) -> u64 {
    let layout_of = |ty| cx.layout_of(TypingEnv::monomorphic(), ty).expect("it is part of a value");
    let layout = layout_of(ty);
    let TyKind::Adt(def, _) = ty.kind() else { return layout.align };
    let repr = cx.adt_def(def).repr;
    if repr.vector {
        return layout.align;
    }

    let of_field =
        |ty| if repr.transparent { natural_alignment(cx, ty) } else { layout_of(ty).align };
    let fields = layout.variants.iter().flat_map(|variant| &variant.fields);
    let tag = layout.tag().map(|tag| tag.scalar.size);
    let widest = fields.map(|field| of_field(field.ty)).chain(tag).max().unwrap_or(1);
    // A packed struct is less aligned than its fields.
    widest.min(layout.align)
}

fn by_value(
    cx: &Cx,
    ty: Ty,
    layout: &Layout,
    request: Request,
    used: &mut Used,
    role: Role,
) -> (PassMode, Taken) {
    let at = HirId::of_owner(cx.local_crate());
    let left = REGISTERS - *used.of(request.bank());
    let taken = used.take(request);
    if taken.is_empty() {
        cx.journal().declined(at, || {
            format!("`{ty}` is copied onto the stack: {}", request.shortage(left))
        });
        return (request.on_the_stack(layout, left), taken);
    }

    cx.journal().applied(at, || {
        let registers: Vec<String> = taken.iter().map(|name| format!("`{name}`")).collect();
        let (verb, registers) = (role.verb(), base::in_a_row(&registers, "and"));
        format!("`{ty}` {verb} in {registers}: {}", request.contents(layout, left))
    });
    let chunk = match request.member {
        Some(Member { size, .. }) => {
            Chunk { offset: 0, size, bank: Bank::Float, count: request.count }
        }
        None => request.in_words(layout),
    };
    (PassMode::Chunks(chunk, None), taken)
}

fn by_address(cx: &Cx, ty: Ty, layout: &Layout, used: &mut Used, role: Role) -> Taken {
    let (how, taken) = match role {
        Role::Argument => ("is passed as the address of a copy", used.take(AN_ADDRESS)),
        Role::Result => {
            ("is returned in memory that `x8` points to", vec![RESULT_ADDRESS.to_owned()])
        }
    };
    cx.journal().declined(HirId::of_owner(cx.local_crate()), || {
        let size = layout.size;
        format!(
            "`{ty}` {how}: it takes {size} bytes, and registers get more than 16 only for up to \
             four floats or vectors of one kind"
        )
    });
    taken
}

impl Used {
    fn of(&mut self, bank: Bank) -> &mut u64 {
        match bank {
            Bank::Integer => &mut self.integers,
            Bank::Float => &mut self.floats,
        }
    }

    /// Takes all that is asked for. Or else it gives none, and leaves none for a later value.
    fn take(&mut self, request: Request) -> Taken {
        let used = self.of(request.bank());
        let first = if request.needs_even_start() { used.next_multiple_of(2) } else { *used };
        let end = first + request.count;
        *used = end.min(REGISTERS);
        if end > REGISTERS {
            return Taken::new();
        }
        let letter = request.member.map_or('x', Member::register_letter);
        (first..end).map(|number| format!("{letter}{number}")).collect()
    }
}

impl Request {
    fn bank(self) -> Bank {
        if self.member.is_some() { Bank::Float } else { Bank::Integer }
    }

    fn needs_even_start(self) -> bool {
        self.is_wide && self.member.is_none()
    }

    /// A back end knows where a chunk of 16 bytes must start, in registers as on the stack.
    fn in_words(self, layout: &Layout) -> Chunk {
        let size = if self.is_wide { 2 * WORD } else { WORD };
        Chunk { offset: 0, size, bank: self.bank(), count: layout.size.div_ceil(size) }
    }

    /// A back end would put the first chunks in the registers that are `left`. So those are filled
    /// first, with bytes that nobody reads.
    fn on_the_stack(self, layout: &Layout, left: u64) -> PassMode {
        let filling = Chunk { offset: 0, size: WORD, bank: self.bank(), count: left };
        PassMode::Chunks(filling, Some(self.in_words(layout)))
    }

    fn shortage(self, left: u64) -> String {
        let kind = if self.member.is_some() { "floats" } else { "integers" };
        let needed = counted(self.count, "register");
        format!("it needs {needed} for {kind}, and what comes before it has left {left}")
    }

    /// Why a struct gets these registers, when `left` of their bank were free.
    fn contents(self, layout: &Layout, left: u64) -> String {
        if let Some(member) = self.member {
            return format!("it is {}, and nothing else", counted(self.count, &member.to_string()));
        }
        let bytes = counted(layout.size, "byte");
        let why = format!("it takes {bytes}, which are not all floats or vectors of one kind");
        if self.needs_even_start() && left % 2 == 1 {
            return format!(
                "{why}. A field is aligned to 16 bytes, so it starts at an even register"
            );
        }
        why
    }
}
