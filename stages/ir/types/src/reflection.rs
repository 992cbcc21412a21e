//! What a running program can ask the compiler: the name of a type, and the place of a call.
//!
//! The interpreter and the back end must give the same answers, so both take them from here.

use base::target::POINTER_SIZE;
use base::{DefId, Interned, LineColumn, Origin, Symbol, stable_hash};
use hir::{Asyncness, HirLookups, LangItem};
use query::Cx;
use unicode_width::UnicodeWidthChar;

use crate::*;

pub fn type_id(ty: Ty) -> u64 {
    stable_hash(&ty)
}

pub fn type_name(ty: Ty) -> AllocId {
    Allocation::of_bytes(full_name(ty).as_bytes())
}

/// A type with the whole path of each definition, where a message has only the last name.
pub fn full_name(ty: Ty) -> String {
    let list = |types: &[Ty]| types.iter().map(|&it| full_name(it)).collect::<Vec<_>>().join(", ");

    use TyKind::*;
    base::with_stack(|| match ty.kind() {
        Adt(def, args) | FnDef(def, args) => applied(def, &args, []),
        Closure(def, _) | Coroutine(def, _) => closure_name(def),
        Tuple(elements) if elements.len() == 1 => format!("({},)", list(&elements)),
        Tuple(elements) => format!("({})", list(&elements)),
        Array(element, length) => format!("[{}; {length}]", full_name(element)),
        Slice(element) => format!("[{}]", full_name(element)),
        Ref(_, Mutability::Not, pointee) => format!("&{}", full_name(pointee)),
        Ref(_, Mutability::Mut, pointee) => format!("&mut {}", full_name(pointee)),
        RawPtr(Mutability::Not, pointee) => format!("*const {}", full_name(pointee)),
        RawPtr(Mutability::Mut, pointee) => format!("*mut {}", full_name(pointee)),
        Dyn(Binder(bounds), _) => object_name(bounds),
        Bool | Char | Int(_) | Float(_) | Str | Never | FnPtr(_) | Projection(..) | Opaque(..)
        | Param(_) | Infer(_) | Error => format!("{ty:?}"),
    })
}

/// To a running program, every kind of `async` body is a closure too.
fn closure_name(def: DefId) -> String {
    let mut name = def.to_string().replace("{closure}", "{{closure}}");
    for asyncness in [Asyncness::Block, Asyncness::Function, Asyncness::Closure] {
        name = name.replace(asyncness.def_name(), "{{closure}}");
    }
    name
}

fn object_name(bounds: DynTy) -> String {
    let equation = |DynProjection { assoc, ty }| format!("{} = {}", assoc.name(), full_name(ty));
    let equations = bounds.projections.iter().map(equation);
    let principal = bounds.principal.map(|def| applied(def, &bounds.args, equations));
    let others = bounds.auto_traits.iter().map(|def| def.to_string());
    format!("dyn {}", principal.into_iter().chain(others).collect::<Vec<_>>().join(" + "))
}

/// The path of `def`, with its arguments and then `extra` in angle brackets.
fn applied(def: DefId, args: &[GenericArg], extra: impl IntoIterator<Item = String>) -> String {
    let name = |arg: &GenericArg| arg.as_type().map_or_else(|| arg.to_string(), full_name);
    let args: Vec<String> = args.iter().map(name).chain(extra).collect();
    if args.is_empty() { def.to_string() } else { format!("{def}<{}>", args.join(", ")) }
}

/// The file and position of what the user wrote: for code from a macro, its outermost call.
pub fn position(cx: &Cx, origin: Origin) -> Option<(Symbol, LineColumn)> {
    let span = cx.span_of(origin.into())?.source_call_site();
    Some((span.file, cx.source_beside(origin.node.owner, span.file)?.position(span.start)))
}

/// A `Location` counts columns as a terminal does, where `column!()` counts characters.
fn position_on_screen(cx: &Cx, origin: Origin) -> Option<(Symbol, LineColumn)> {
    let (name, at) = position(cx, origin)?;
    let file = cx.source_beside(origin.node.owner, name)?;
    let before = file.snippet(file.line_span(at.line)?).chars().take(at.column as usize - 1);
    let width: usize = before.map(|c| if c == '\t' { 4 } else { c.width().unwrap_or(1) }).sum();
    Some((file.shown_name, LineColumn { column: width as u32 + 1, ..at }))
}

/// The bytes of the library's `Location { file, line, column }` for a place in the source.
pub fn location(cx: &Cx, origin: Origin) -> AllocId {
    let nowhere = (Symbol::new("<unknown>"), LineColumn { line: 0, column: 0 });
    let (file, at) = position_on_screen(cx, origin).unwrap_or(nowhere);

    let ty = Ty::adt(cx.lang_item(LangItem::Location), [GenericArg::Lifetime(Region::Erased)]);
    let layout = cx.layout_of(TypingEnv::monomorphic(), ty).expect("`Location` has a layout");
    let [file_at, line_at, column_at] = [0, 1, 2].map(|index| layout.field(0, index).offset);

    // `file` is a `&CStr`: a pointer, which is listed apart from the bytes, and then a length.
    let file = format!("{file}\0");
    let mut bytes = vec![0; layout.size as usize];
    let mut write =
        |at: u64, value: &[u8]| bytes[at as usize..][..value.len()].copy_from_slice(value);
    write(file_at + POINTER_SIZE, &(file.len() as u64).to_le_bytes());
    write(line_at, &at.line.to_le_bytes());
    write(column_at, &at.column.to_le_bytes());
    let name = PointerTarget::Memory(Allocation::of_bytes(file.as_bytes()));
    let pointers = vec![(file_at, name)];
    Interned::new(Allocation { bytes, align: layout.align, pointers, mutable_in: None })
}
