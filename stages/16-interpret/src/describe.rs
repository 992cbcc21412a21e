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
        self.looking(|machine| machine.part(place, 0))
    }

    /// Fails if the value as a whole cannot be read.
    pub fn try_to_describe(&mut self, place: Place) -> Fallible<String> {
        self.looking(|machine| machine.value(place, 1))
    }

    /// The place as its own type, if that is hidden behind a `dyn`.
    pub fn behind_dyn(&self, place: Place) -> Fallible<Place> {
        let (TyKind::Dyn(..), Some(vtable)) = (place.ty.kind(), place.metadata) else {
            return Ok(place);
        };
        Ok(Place::new(place.pointer, self.vtable_at(vtable)?.0))
    }

    fn part(&mut self, place: Place, depth: u32) -> String {
        self.value(place, depth + 1).unwrap_or_else(|_| "?".to_owned())
    }

    fn value(&mut self, place: Place, depth: u32) -> Fallible<String> {
        match place.ty.kind() {
            // These are short, and so are shown at any depth.
            TyKind::Bool | TyKind::Char | TyKind::Int(_) | TyKind::Float(_) => {
                Ok(scalar_literal(place.ty, self.read_word(Value::At(place))?.bits))
            }
            TyKind::Str => self.text(place),
            _ if depth > DEPTH_LIMIT => Ok("..".to_owned()),

            TyKind::Ref(_, mutability, _) => self.reference(place, mutability, depth),
            TyKind::RawPtr(..) => {
                Ok(format!("{:#x}", self.pointer_parts(Value::At(place))?.0.bits))
            }
            TyKind::FnPtr(_) => self.function_name(place),
            TyKind::Dyn(..) => self.value(self.behind_dyn(place)?, depth),

            TyKind::Array(..) | TyKind::Slice(_) => self.elements(place, depth),
            TyKind::Tuple(_) => self.tuple("", place, depth),
            TyKind::Closure(..) => self.tuple("closure", place, depth),
            TyKind::Coroutine(..) => self.future(place, depth),
            TyKind::Adt(def, args) => self.adt(place, &self.cx.adt_def(def), args, depth),

            TyKind::FnDef(..)
            | TyKind::Never
            | TyKind::Param(_)
            | TyKind::Projection(..)
            | TyKind::Opaque(..)
            | TyKind::Infer(_)
            | TyKind::Error => Ok(place.ty.to_string()),
        }
    }

    fn text(&mut self, place: Place) -> Fallible<String> {
        let bytes = self.read_plain_bytes(place.pointer, length(place).min(TEXT_LIMIT))?;
        let rest = if length(place) > TEXT_LIMIT { ".." } else { "" };
        Ok(format!("{:?}{rest}", String::from_utf8_lossy(&bytes)))
    }

    fn reference(&mut self, place: Place, mutability: Mutability, depth: u32) -> Fallible<String> {
        let pointee = self.dereference(Value::At(place), place.ty)?;
        let sign = match mutability {
            Mutability::Mut => "&mut ",
            // A string literal is a reference already.
            Mutability::Not if pointee.ty.kind() == TyKind::Str => "",
            Mutability::Not => "&",
        };
        Ok(format!("{sign}{}", self.part(pointee, depth)))
    }

    fn function_name(&mut self, place: Place) -> Fallible<String> {
        let pointer = self.read_word(Value::At(place))?;
        Ok(match self.memory.target(pointer)?.kind {
            Kind::Function(instance) => instance.describe(self.cx),
            Kind::CFunction(name) => name.to_owned(),
            _ => "?".to_owned(),
        })
    }

    fn elements(&mut self, place: Place, depth: u32) -> Fallible<String> {
        let shown = (0..length(place).min(ELEMENT_LIMIT)).map(|index| self.element(place, index));
        let shown = shown.collect::<Fallible<_>>()?;
        let rest = if length(place) > ELEMENT_LIMIT { ", .." } else { "" };
        Ok(format!("[{}{rest}]", self.list(shown, depth)))
    }

    fn tuple(&mut self, name: &str, place: Place, depth: u32) -> Fallible<String> {
        let (_, fields) = self.parts(place)?;
        Ok(format!("{name}({})", self.list(fields, depth)))
    }

    /// `brew::{async fn} { waits on line 4, minutes: 2 }`
    fn future(&mut self, place: Place, depth: u32) -> Fallible<String> {
        let future = self.future_at(place)?;
        let mut parts = vec![self.state_in_words(&future)];
        for field in future.machine.fields_in(future.state) {
            let value = self.field(place, field as u32)?;
            parts.push(format!(
                "{}: {}",
                future.machine.field_name(field),
                self.part(value, depth)
            ));
        }
        Ok(format!("{} {{ {} }}", place.ty, parts.join(", ")))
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
        let name = variant.def.name();
        let is_library = !self.cx.is_local(adt.def);
        if is_library && let Some(contents) = self.container(name.as_str(), place, args, depth)? {
            return Ok(contents);
        }

        // A reader has no use for the library's private fields, and a union's cannot be told apart.
        let is_private =
            variant.fields.iter().any(|field| field.visibility != hir::Visibility::Public);
        if adt.kind == AdtKind::Union || (is_library && is_private && !adt.is_enum()) {
            return Ok(format!("{name} {{ .. }}"));
        }

        Ok(if variant.shape == VariantShape::Unit {
            name.to_string()
        } else if variant.shape == VariantShape::Tuple {
            format!("{name}({})", self.list(fields, depth))
        } else {
            let named = variant.fields.iter().zip(fields);
            let named =
                named.map(|(field, at)| format!("{}: {}", field.name, self.part(at, depth)));
            format!("{name} {{ {} }}", named.collect::<Vec<_>>().join(", "))
        })
    }

    /// Four types of the library are shown by what they own. `None` for any other.
    fn container(
        &mut self,
        name: &str,
        place: Place,
        args: GenericArgs,
        depth: u32,
    ) -> Fallible<Option<String>> {
        Ok(Some(match name {
            "Box" => {
                let contents = self.dereference(Value::At(place), place.ty)?;
                format!("Box({})", self.part(contents, depth))
            }
            "Pin" => {
                let pointer = self.field(place, 0)?;
                format!("Pin({})", self.part(pointer, depth))
            }
            "Vec" => {
                let elements = self.vec_contents(place, TyKind::Slice(args.type_at(0)))?;
                format!("vec!{}", self.value(elements, depth)?)
            }
            "String" => {
                let bytes = self.field(place, 0)?;
                let text = self.vec_contents(bytes, TyKind::Str)?;
                self.value(text, depth)?
            }
            _ => return Ok(None),
        }))
    }

    /// The elements of a `Vec`, as a slice or a `str`.
    pub fn vec_contents(&mut self, vec: Place, kind: TyKind) -> Fallible<Place> {
        let path = ["buffer", "room", "start", "pointer"];
        let start = path.into_iter().try_fold(vec, |whole, name| self.field_named(whole, name))?;
        let pointer = self.read_word(Value::At(start))?;
        let len = self.field_named(vec, "len")?;
        let len = self.read_word(Value::At(len))?;
        Ok(Place { metadata: Some(len), ..Place::new(pointer, Ty::new(kind)) })
    }
}
