//! Shows the value in a place as Rust would write it, by following its type through memory.

use hir::VariantShape;
use types::*;

use crate::machine::{Fallible, Machine};
use crate::memory::Kind;
use crate::places::{Place, Value, length};

/// Values are cut short beyond this many levels, elements and bytes of text.
const DEPTH_LIMIT: u32 = 5;
const ELEMENT_LIMIT: u64 = 8;
const TEXT_LIMIT: u64 = 60;

impl Machine<'_> {
    /// A part that is uninitialised, invalid or freed is `?`.
    pub fn describe(&mut self, place: Place) -> String {
        self.part(place, 0)
    }

    fn part(&mut self, place: Place, depth: u32) -> String {
        self.value(place, depth + 1).unwrap_or_else(|_| "?".to_owned())
    }

    fn value(&mut self, place: Place, depth: u32) -> Fallible<String> {
        Ok(match place.ty.kind() {
            TyKind::Bool | TyKind::Char | TyKind::Int(_) | TyKind::Float(_) => {
                scalar_literal(place.ty, self.read_word(Value::At(place))?.bits)
            }
            TyKind::Str => {
                let bytes = self.read_plain_bytes(place.pointer, length(place).min(TEXT_LIMIT))?;
                let rest = if length(place) > TEXT_LIMIT { ".." } else { "" };
                format!("{:?}{rest}", String::from_utf8_lossy(&bytes))
            }
            _ if depth > DEPTH_LIMIT => "..".to_owned(),
            TyKind::Ref(_, mutability, pointee) => {
                let sign = match mutability {
                    Mutability::Mut => "&mut ",
                    Mutability::Not if pointee.kind() == TyKind::Str => "",
                    Mutability::Not => "&",
                };
                let pointee = self.dereference(Value::At(place), place.ty)?;
                format!("{sign}{}", self.part(pointee, depth))
            }
            TyKind::RawPtr(..) => format!("{:#x}", self.pointer_parts(Value::At(place))?.0.bits),
            TyKind::FnPtr(_) => {
                let pointer = self.read_word(Value::At(place))?;
                match self.memory.target(pointer)?.kind {
                    Kind::Function(instance) => instance.describe(self.cx),
                    _ => "?".to_owned(),
                }
            }
            TyKind::Dyn(..) => {
                let ty = self.vtable_at(place.metadata.expect("a `dyn` has a vtable"))?.0;
                self.value(Place::new(place.pointer, ty), depth)?
            }
            TyKind::Array(..) | TyKind::Slice(_) => {
                let shown =
                    (0..length(place).min(ELEMENT_LIMIT)).map(|index| self.element(place, index));
                let shown = shown.collect::<Fallible<_>>()?;
                let rest = if length(place) > ELEMENT_LIMIT { ", .." } else { "" };
                format!("[{}{rest}]", self.list(shown, depth))
            }
            TyKind::Tuple(_) | TyKind::Closure(..) => {
                let name = if let TyKind::Closure(..) = place.ty.kind() { "closure" } else { "" };
                let fields = self.parts(place)?.1;
                format!("{name}({})", self.list(fields, depth))
            }
            TyKind::Adt(def, args) => self.adt(place, &self.cx.adt_def(def), args, depth)?,
            _ => place.ty.to_string(),
        })
    }

    fn list(&mut self, places: Vec<Place>, depth: u32) -> String {
        places.into_iter().map(|place| self.part(place, depth)).collect::<Vec<_>>().join(", ")
    }

    fn adt(
        &mut self,
        place: Place,
        adt: &AdtDef,
        args: GenericArgs,
        depth: u32,
    ) -> Fallible<String> {
        let (variant, fields) = self.parts(place)?;
        let Some(variant) = adt.variants.get(variant as usize) else { return Ok("?".to_owned()) };
        let (name, is_library) = (variant.def.name(), !self.cx.is_local(adt.def));
        let is_private =
            variant.fields.iter().any(|field| field.visibility != hir::Visibility::Public);
        Ok(match (name.as_str(), variant.shape) {
            ("Box", _) if is_library => {
                let contents = self.dereference(Value::At(place), place.ty)?;
                format!("Box({})", self.part(contents, depth))
            }
            ("Vec", _) if is_library => {
                let elements = self.vec_contents(place, TyKind::Slice(args.type_at(0)))?;
                format!("vec!{}", self.value(elements, depth)?)
            }
            ("String", _) if is_library => {
                let text = self.vec_contents(fields[0], TyKind::Str)?;
                self.value(text, depth)?
            }
            _ if adt.kind == AdtKind::Union || is_library && is_private && !adt.is_enum() => {
                format!("{name} {{ .. }}")
            }
            (_, VariantShape::Unit) => name.to_string(),
            (_, VariantShape::Tuple) => format!("{name}({})", self.list(fields, depth)),
            _ => {
                let named = variant.fields.iter().zip(fields);
                let named = named
                    .map(|(field, place)| format!("{}: {}", field.name, self.part(place, depth)));
                format!("{name} {{ {} }}", named.collect::<Vec<_>>().join(", "))
            }
        })
    }

    /// The library's `Vec` keeps its pointer in `buffer.room.start`, and its length last.
    fn vec_contents(&mut self, vec: Place, kind: TyKind) -> Fallible<Place> {
        let fields = self.parts(vec)?.1;
        let (room, len) = (self.field(fields[0], 0)?, fields[fields.len() - 1]);
        let start = self.field(room, 1)?;
        let buffer = self.field(start, 0)?;
        let (pointer, len) = (self.read_word(Value::At(buffer))?, self.read_word(Value::At(len))?);
        Ok(Place { metadata: Some(len), ..Place::new(pointer, Ty::new(kind)) })
    }
}
