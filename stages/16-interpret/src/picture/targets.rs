//! Says what a pointer points at, in the names that the picture has.
//!
//! ```text
//! &player.name        &#1[0..5]        → #2        &‹#1, freed on line 9›
//! ```

use base::{Claim, Class, Origin, Outcome, Reason};
use query::Cx;
use types::{IntTy, Mutability, Ty, TyKind, code_in_words, written_text};

use super::roots::{Root, Section};
use super::values::{Extent, Form, Key, Pointer, Shown, Sign, extent_of};
use crate::machine::Machine;
use crate::memory::{Allocation, Kind};
use crate::watching::SourceLine;

/// A pointer, as it is printed.
#[derive(Default)]
pub(super) struct Target {
    pub words: Vec<(Class, String)>,
    pub remarks: Vec<String>,
    /// What it points at, if that is in the picture.
    pub extent: Option<Extent>,
    pub is_read_only: bool,
    pub reason: Option<Reason>,
}

pub(super) struct Namer<'s, 'm, 'a> {
    pub machine: &'m mut Machine<'a>,
    pub sections: &'s [Section],
}

impl<'s> Namer<'s, '_, '_> {
    /// `home` is the section that the pointer itself is in, and `at` is the source of its root.
    pub fn target(&mut self, pointer: &Pointer, home: &Section, at: Option<Origin>) -> Target {
        let sign = match pointer.sign {
            Sign::Reference(Mutability::Not) => "&",
            Sign::Reference(Mutability::Mut) => "&mut ",
            Sign::Raw | Sign::Owner => "→ ",
        };
        let mut target = self.without_sign(pointer, home, at);
        // A string literal is a reference already.
        if !target.words[0].1.starts_with('"') || pointer.sign == Sign::Raw {
            target.words.insert(0, (Class::Plain, sign.to_owned()));
        }

        if let (TyKind::Dyn(..), Ok(value)) =
            (pointer.target.ty.kind(), self.machine.behind_dyn(pointer.target))
        {
            target.remarks.push(format!("with the vtable of {}", value.ty));
        }
        target
    }

    fn without_sign(&mut self, pointer: &Pointer, home: &Section, at: Option<Origin>) -> Target {
        let cx = self.machine.cx;
        let extent = extent_of(self.machine, pointer.target);
        let start = pointer.target.pointer;
        let Some(allocation) = self.machine.memory.origin_of(start) else {
            return self.unallocated(pointer, extent);
        };
        if allocation.is_freed {
            return dangling(cx, allocation, at);
        }

        let named = |name| Target { words: vec![(Class::Name, name)], ..Target::default() };
        let mut target = match allocation.kind {
            Kind::Constant(_) => return self.read_only(pointer),
            Kind::Function(instance) => return named(instance.describe(cx)),
            Kind::CFunction(name) => return named(name.to_owned()),
            Kind::VTable(ty, _) => return named(format!("the vtable of {ty}")),
            Kind::System | Kind::Local | Kind::Heap | Kind::Static(_) => {
                named(within(allocation, extent.address))
            }
        };

        if let Some((section, root)) = self.root_around(extent, pointer.sign) {
            let is_whole =
                pointer.sign == Sign::Owner && root.shown.extent.address == extent.address;
            let path = if is_whole { String::new() } else { self.path(&root.shown, extent) };
            target = Target { extent: Some(extent), ..named(format!("{}{path}", root.name)) };
            if section.origin.is_some() && !std::ptr::eq(section, home) {
                target.remarks.push(format!("in {}", section.title));
            }
        }
        if pointer.sign != Sign::Owner && pointer.target.ty.kind() == TyKind::Str {
            target.remarks.insert(0, self.machine.describe(pointer.target));
        }
        target
    }

    fn root_around(&self, extent: Extent, sign: Sign) -> Option<(&'s Section, &'s Root)> {
        let roots =
            || self.sections.iter().flat_map(|it| it.roots.iter().map(move |root| (it, root)));
        let around = roots().find(|(_, root)| root.shown.extent.contains(extent));
        around.or_else(|| roots().find(|(_, root)| root.shown.extent.ends_at(extent, sign)))
    }

    /// What follows the name of `whole`, to name the part of it at `wanted`.
    fn path(&mut self, whole: &Shown, wanted: Extent) -> String {
        let Extent { address, ty, .. } = whole.extent;
        let offset = wanted.address - address;
        // A slice says how long it is, even if it is all that there is.
        let is_slice = matches!(wanted.ty.kind(), TyKind::Slice(_) | TyKind::Str);
        if whole.extent.is_same(wanted) && !is_slice {
            return String::new();
        }

        let element =
            if ty.kind() == TyKind::Str { Some(Ty::int(IntTy::U8)) } else { ty.element() };
        let stride = element.and_then(|it| self.machine.layout(it).ok()).map_or(0, |it| it.size);
        let is_run =
            is_slice && (wanted.ty.kind() == TyKind::Str || wanted.ty.element() == element);
        if stride > 0 && is_run {
            return format!("[{}..{}]", offset / stride, (offset + wanted.size) / stride);
        }

        if let Form::Parts(parts) = &whole.form
            && let Some((key, part)) = parts.parts.iter().find(|(_, it)| it.extent.contains(wanted))
        {
            let step = match key {
                Key::Field(name) => format!(".{name}"),
                Key::Position(position) => format!(".{position}"),
                Key::Index(index) => format!("[{index}]"),
                Key::Inside => String::new(),
            };
            return step + &self.path(part, wanted);
        }

        // It is in a part that is not drawn.
        let (index, rest) = match stride {
            0 => (String::new(), offset),
            _ => (format!("[{}]", offset / stride), offset % stride),
        };
        if rest == 0 { index } else { format!("{index}+{rest}") }
    }

    fn read_only(&mut self, pointer: &Pointer) -> Target {
        let words = vec![(Class::Literal, self.machine.describe(pointer.target))];
        Target { words, is_read_only: true, ..Target::default() }
    }

    /// A value of no bytes needs no memory, and an empty `Vec` has none.
    fn unallocated(&mut self, pointer: &Pointer, extent: Extent) -> Target {
        let start = pointer.target.pointer;
        let words = match pointer.sign {
            _ if start.provenance.is_some() => (Class::Keyword, "‹freed long ago›".to_owned()),
            _ if start.is_null() => (Class::Keyword, "null".to_owned()),
            Sign::Owner => (Class::Keyword, "nothing".to_owned()),
            Sign::Reference(_) if extent.size == 0 => {
                (Class::Literal, self.machine.describe(pointer.target))
            }
            Sign::Reference(_) | Sign::Raw => (Class::Literal, format!("{:#x}", extent.address)),
        };
        Target { words: vec![words], ..Target::default() }
    }
}

/// The name of an allocation, with how far into it `address` is.
pub(super) fn within(allocation: &Allocation, address: u64) -> String {
    let name = match allocation.kind {
        Kind::Heap if allocation.number > 0 => format!("#{}", allocation.number),
        Kind::Static(def) => def.name().to_string(),
        Kind::Local => return "the stack".to_owned(),
        Kind::Heap
        | Kind::System
        | Kind::Constant(_)
        | Kind::Function(_)
        | Kind::CFunction(_)
        | Kind::VTable(..) => {
            return format!("{address:#x}");
        }
    };
    match address.wrapping_sub(allocation.address).cast_signed() {
        0 => name,
        offset => format!("{name}{offset:+}"),
    }
}

/// `at` is the source of the root that holds the pointer.
fn dangling(cx: &Cx, gone: &Allocation, at: Option<Origin>) -> Target {
    let own = |origin: Option<Origin>| origin.filter(|origin| cx.is_local(origin.node.owner));
    let (what, fate) = if gone.kind == Kind::Local {
        let text = own(gone.made_at).and_then(|origin| written_text(cx, origin.node));
        (text.map_or("a temporary".to_owned(), |text| format!("`{text}`")), "ended")
    } else {
        (within(gone, gone.address), "was freed")
    };
    let line = own(gone.freed_at).and_then(|origin| SourceLine::of(cx, origin));
    let when = line.map_or("in the library".to_owned(), |line| format!("on {}", line.in_words(cx)));

    let culprit = own(gone.freed_at).filter(|origin| origin.part != base::Part::ClosingBrace);
    let by = culprit.map(|origin| format!(", during {}", code_in_words(cx, origin.node)));
    let sentence = format!(
        "this pointer dangles: {what} {fate} {when}{}, and the pointer still has its address",
        by.unwrap_or_default()
    );
    Target {
        words: vec![(Class::Keyword, format!("‹dangling: {what} {fate} {when}›"))],
        reason: at.map(|at| reason(at, sentence)),
        ..Target::default()
    }
}

#[track_caller]
pub(super) fn reason(at: Origin, sentence: String) -> Reason {
    Reason::new(at.into(), Outcome::Applied, Claim::from(sentence), std::panic::Location::caller())
}
