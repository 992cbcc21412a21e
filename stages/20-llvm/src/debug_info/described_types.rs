//! Describes types to a debugger.
//!
//! ```text
//! enum Shape { Dot, Circle(f64) }    =>    struct Shape { tag: enum { Dot, Circle },
//!                                                         variants: union { Circle { __0: f64 } } }
//! ```
//!
//! DWARF can say which member of a union is in use, but LLVM's C interface cannot, so the reader
//! goes by the tag. gdb knows tuples and slices by the names of their fields.

use base::target::POINTER_SIZE;
use base::{HashMap, IndexMap, stable_hash};
use inkwell::AddressSpace;
use inkwell::debug_info::{
    AsDIScope, DIDerivedType, DIFile, DIFlags, DIFlagsConstants, DIScope, DIType,
};
use inkwell::llvm_sys::debuginfo::LLVMMetadataReplaceAllUsesWith;
use mir::unit::VariantNames;
use types::layout::{ScalarAt, ScalarKind, Shape, VariantLayout};
use types::{IntTy, Layout, Ty, TyKind};

use super::DebugInfo;

// How DWARF says to read a number.
const BOOLEAN: u32 = 0x02;
const FLOAT: u32 = 0x04;
const SIGNED: u32 = 0x05;
const UNSIGNED: u32 = 0x07;
const UNICODE: u32 = 0x10;

#[derive(Default)]
pub(super) struct Known<'ll> {
    types: HashMap<Ty, DIType<'ll>>,
    /// A type may point to itself, so each pointer's target is a hole until the end.
    holes: IndexMap<Ty, DIDerivedType<'ll>>,
}

/// A name, an offset and a type.
type Member<'ll> = (String, u64, DIType<'ll>);

impl<'ll> DebugInfo<'_, 'll> {
    pub(super) fn ty(&self, ty: Ty) -> DIType<'ll> {
        if let Some(&known) = self.types.borrow().types.get(&ty) {
            return known;
        }
        let described = base::with_stack(|| self.describe(ty));
        self.types.borrow_mut().types.insert(ty, described);
        described
    }

    pub(super) fn finish_types(&self) {
        // Describing one target may leave more holes.
        let hole =
            |position| self.types.borrow().holes.get_index(position).map(|(&ty, &hole)| (ty, hole));
        let filled: Vec<_> = (0..).map_while(hole).map(|(ty, hole)| (hole, self.ty(ty))).collect();
        for (hole, target) in filled {
            // SAFETY: each hole is a temporary node, and is not used after this.
            unsafe { LLVMMetadataReplaceAllUsesWith(hole.as_mut_ptr(), target.as_mut_ptr()) };
        }
    }

    fn describe(&self, ty: Ty) -> DIType<'ll> {
        let name = format!("{ty:?}");
        // It is too many pointers away from any variable, so only its name is known.
        let Some(layout) = self.unit.layouts.get(&ty) else {
            return self.structure(ty, &name, 0, Vec::new());
        };
        match ty.kind() {
            TyKind::Bool => self.number(&name, 1, BOOLEAN),
            TyKind::Char => self.number(&name, 4, UNICODE),
            TyKind::Float(_) => self.number(&name, layout.size, FLOAT),
            TyKind::Int(_) => self.integer(&name, layout.size, ty.is_signed()),
            TyKind::FnPtr(_) => self.pointer(&name, Ty::unit()),
            TyKind::Ref(_, _, target) | TyKind::RawPtr(_, target) => {
                if let Shape::Pair(..) = layout.shape {
                    self.structure(ty, &name, layout.size, self.wide_pointer(target))
                } else {
                    self.pointer(&name, target)
                }
            }
            TyKind::Array(element, length) => {
                let indices = 0..length.as_usize().unwrap_or(0) as i64;
                let bits = 8 * layout.size;
                self.raw.create_array_type(self.ty(element), bits, 0, &[indices]).as_type()
            }
            TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Closure(..) => {
                self.compound(ty, &name, layout)
            }
            TyKind::Coroutine(..) => {
                let states = self.unit.debug_info.as_ref().and_then(|info| info.futures.get(&ty));
                self.compound(ty, &name, states.unwrap_or(layout))
            }
            TyKind::Never
            | TyKind::FnDef(..)
            | TyKind::Str
            | TyKind::Slice(_)
            | TyKind::Dyn(..) => self.structure(ty, &name, layout.size, Vec::new()),
            TyKind::Param(_)
            | TyKind::Projection(..)
            | TyKind::Opaque(..)
            | TyKind::Infer(_)
            | TyKind::Error => {
                base::bug!("`{ty}` should be monomorphic")
            }
        }
    }

    /// A type with fields. Those of a tuple or a closure have no names.
    fn compound(&self, ty: Ty, name: &str, layout: &Layout) -> DIType<'ll> {
        let names = self.unit.debug_info.as_ref().and_then(|info| info.variants.get(&ty));
        let names = names.map_or(&[][..], Vec::as_slice);
        let members = if let Some(tag) = layout.tag() {
            let described = self.tag(name, layout, tag, names);
            // An enum such as `Ordering` is nothing but its tag.
            if names.iter().all(|variant| variant.fields.is_empty()) {
                return described;
            }
            vec![("tag".into(), tag.offset, described), self.variants(ty, layout, names)]
        } else if names.len() > 1 {
            // `Result<u8, !>` has two variants, and no tag.
            vec![self.variants(ty, layout, names)]
        } else {
            layout.variants.first().map_or(Vec::new(), |only| self.fields(only, names.first()))
        };
        self.structure(ty, name, layout.size, members)
    }

    fn wide_pointer(&self, target: Ty) -> Vec<Member<'ll>> {
        let (address, target, metadata) = match target.kind() {
            TyKind::Str => ("data_ptr", Ty::int(IntTy::U8), "length"),
            TyKind::Slice(element) => ("data_ptr", element, "length"),
            TyKind::Dyn(..) => ("pointer", Ty::unit(), "vtable"),
            _ => ("pointer", target, "metadata"),
        };
        let word = self.integer("usize", POINTER_SIZE, false);
        let pointer = self.pointer(&format!("*const {target}"), target);
        vec![(address.into(), 0, pointer), (metadata.into(), POINTER_SIZE, word)]
    }

    /// An integer cannot point back here, so only another target needs a hole.
    fn pointer(&self, name: &str, target: Ty) -> DIType<'ll> {
        let target = if let TyKind::Int(int) = target.kind() {
            self.integer(&target.to_string(), u64::from(int.bits() / 8), int.is_signed())
        } else {
            // SAFETY: `finish_types` replaces it.
            let new = || unsafe { self.raw.create_placeholder_derived_type(self.llvm.context) };
            self.types.borrow_mut().holes.entry(target).or_insert_with(new).as_type()
        };
        self.raw
            .create_pointer_type(name, target, 8 * POINTER_SIZE, 0, AddressSpace::default())
            .as_type()
    }

    fn integer(&self, name: &str, size: u64, is_signed: bool) -> DIType<'ll> {
        self.number(name, size, if is_signed { SIGNED } else { UNSIGNED })
    }

    fn number(&self, name: &str, size: u64, encoding: u32) -> DIType<'ll> {
        let described = self.raw.create_basic_type(name, 8 * size, encoding, DIFlags::ZERO);
        described.expect("the type has a name").as_type()
    }

    fn fields(&self, variant: &VariantLayout, names: Option<&VariantNames>) -> Vec<Member<'ll>> {
        let member = |(index, field): (usize, &types::layout::FieldLayout)| {
            let name = names.map(|names| names.fields[index].as_str());
            let name = name.filter(|name| !name.starts_with(char::is_numeric));
            (name.map_or(format!("__{index}"), str::to_owned), field.offset, self.ty(field.ty))
        };
        variant.fields.iter().enumerate().map(member).collect()
    }

    /// A tag in a niche has no name for the variant that lends it, and then shows as a number.
    fn tag(
        &self,
        name: &str,
        layout: &Layout,
        tag: ScalarAt,
        names: &[VariantNames],
    ) -> DIType<'ll> {
        let size = tag.scalar.size.min(8);
        let is_signed = tag.scalar.kind == ScalarKind::Signed;
        let values = (0..).zip(names).filter_map(|(variant, names)| {
            let bits = layout.tag_for(variant)?.1 as i64;
            let unused = 64 - 8 * size;
            let value = if is_signed { bits << unused >> unused } else { bits };
            Some(self.raw.create_enumerator(names.name.as_str(), value, !is_signed))
        });
        let (scope, file) = self.top_level();
        let values: Vec<_> = values.collect();
        let integer = self.integer("tag", size, is_signed);
        self.raw
            .create_enumeration_type(scope, name, file, 0, 8 * size, 0, &values, integer)
            .as_type()
    }

    fn variants(&self, ty: Ty, layout: &Layout, names: &[VariantNames]) -> Member<'ll> {
        let with_fields =
            layout.variants.iter().zip(names).filter(|(placed, _)| !placed.fields.is_empty());
        let members = with_fields.map(|(variant, names)| {
            let name = names.name.as_str();
            let fields = self.fields(variant, Some(names));
            (name.to_owned(), 0, self.structure(ty, name, layout.size, fields))
        });
        let members = self.members(members.collect());

        let (scope, file) = self.top_level();
        let union = self.raw.create_union_type(
            scope,
            &format!("{ty:?}"),
            file,
            0,
            8 * layout.size,
            0,
            DIFlags::ZERO,
            &members,
            0,
            &identity(ty, "union"),
        );
        ("variants".into(), 0, union.as_type())
    }

    fn structure(&self, ty: Ty, name: &str, size: u64, members: Vec<Member<'ll>>) -> DIType<'ll> {
        let (scope, file) = self.top_level();
        let members = self.members(members);
        let id = identity(ty, name);
        let bits = 8 * size;
        self.raw
            .create_struct_type(
                scope,
                name,
                file,
                0,
                bits,
                0,
                DIFlags::ZERO,
                None,
                &members,
                0,
                None,
                &id,
            )
            .as_type()
    }

    /// The scope and the file that every type is said to be in.
    fn top_level(&self) -> (DIScope<'ll>, DIFile<'ll>) {
        (self.root.as_debug_info_scope(), self.root.get_file())
    }

    fn members(&self, members: Vec<Member<'ll>>) -> Vec<DIType<'ll>> {
        let (scope, file) = self.top_level();
        let member = |(name, offset, ty): Member<'ll>| {
            let bits = ty.get_size_in_bits();
            self.raw
                .create_member_type(scope, &name, file, 0, bits, 0, 8 * offset, DIFlags::ZERO, ty)
                .as_type()
        };
        members.into_iter().map(member).collect()
    }
}

/// Keeps apart two types that look alike, which LLVM would otherwise merge.
fn identity(ty: Ty, part: &str) -> String {
    format!("{:016x}", stable_hash(&(ty, part)))
}
