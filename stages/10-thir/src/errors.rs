//! The wording of the errors about sizes and types.

use base::{DefId, Diagnostic, HirId, Origin, Part};
use types::{Ty, TyKind};

use crate::checks::transmute::Size;

pub(crate) fn address_of_temporary(at: Origin) -> Diagnostic {
    Diagnostic::coded("E0745", at, "a temporary has no address to take")
}

pub(crate) fn size_needed(ty: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded("E0277", at, format!("the size of a `{ty}` is not known at compile time"))
        .help("keep it behind a pointer, such as `&` or `Box`")
}

pub(crate) fn unsized_move(ty: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded("E0161", at, format!("a `{ty}` has no known size, and cannot be moved"))
}

pub(crate) fn unsized_result(ty: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded("E0161", at, format!("a `{ty}` has no known size, and cannot be returned"))
}

pub(crate) fn transmute_sizes(from: (Ty, Size), to: (Ty, Size), at: Origin) -> Diagnostic {
    let describe = |(ty, size): (Ty, Size)| match size {
        Size::Bytes(bytes) => format!("`{ty}` takes {}", base::counted(bytes, "byte")),
        Size::Pointer { tail, .. } => format!("`{ty}` is as large as a pointer to `{tail}`"),
        Size::Unknown => format!("the size of `{ty}` depends on a generic parameter"),
    };
    // A function's own type has no bytes, and is easily taken for a pointer.
    let meant_a_pointer = matches!(from.0.kind(), TyKind::FnDef(..))
        && matches!(to.1, Size::Bytes(base::target::POINTER_SIZE));
    let code = if meant_a_pointer { "E0591" } else { "E0512" };
    Diagnostic::coded(code, at, "`transmute` needs two types of one size").note(format!(
        "{}, and {}",
        describe(from),
        describe(to)
    ))
}

pub(crate) fn private_type(private: DefId, at: HirId) -> Diagnostic {
    Diagnostic::error(at, format!("this uses the type `{}`, which is private", private.name()))
        .label(HirId::of_owner(private).part(Part::Name), "it is not visible there")
}

pub(crate) fn endless_drop(ty: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded("E0320", at, format!("working out how to drop a `{ty}` goes on for ever"))
        .note("it owns a larger type, which owns a still larger one, and so on")
}
