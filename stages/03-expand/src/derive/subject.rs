//! Lets a derive treat a struct and an enum alike.
//!
//! A type is a list of *cases*: the one of a struct, or one for each variant. A derive says what to
//! do with the fields of a case, and this module supplies the way to reach them:
//!
//! ```text
//! struct      self.x == other.x
//! enum        match (self, other) { (E::A(a), E::A(b)) => *a == *b, .. }
//! ```

use syntax::ast::{Attribute, FieldDef, Fields, Ident, Item, ItemKind, Meta, Shape, Variant};

use crate::quote::{self, Quote, Tokens};

pub(super) struct Subject<'a> {
    pub item: &'a Item,
    pub quote: Quote<'a>,
    pub cases: Vec<Case<'a>>,
    pub derives_copy: bool,
}

pub(super) struct Case<'a> {
    pub name: Ident,
    pub attributes: &'a [Attribute],
    pub shape: Shape,
    pub fields: Vec<Field<'a>>,
    path: Tokens,
    quote: Quote<'a>,
}

pub(super) struct Field<'a> {
    pub name: Option<Ident>,
    position: usize,
    access: Access,
    /// Blames this field for any error in the code that it writes.
    pub quote: Quote<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Direct,
    /// A field of a packed struct may be misaligned, so only a copy of it can be borrowed.
    Copied,
    /// Through the variable that a `match` bound to it.
    Bound,
}

impl<'a> Subject<'a> {
    pub fn new(item: &'a Item, quote: Quote<'a>, derives_copy: bool) -> Subject<'a> {
        // A union has no case: nobody knows which of its fields it holds.
        let mut cases = Vec::new();
        if let ItemKind::Struct(_, fields) = &item.kind {
            cases.push(Case::of_struct(item, fields, quote));
        } else if let ItemKind::Enum(_, variants) = &item.kind {
            cases.extend(variants.iter().map(|variant| Case::of_variant(item, variant, quote)));
        }
        Subject { item, quote, cases, derives_copy }
    }

    /// `Pair<'a, T>`, for `struct Pair<'a, T: Clone = u8>`.
    pub fn ty(&self) -> Tokens {
        let name = quote::name(self.item.name);
        let generics = self.item.kind.generics().expect("a data type has generics");
        if generics.params.is_empty() {
            return name;
        }
        let params = generics.params.iter().map(|param| quote::name(param.name));
        self.quote.at(self.item.name.span).with("$0<$1>", &[&name, &self.quote.join(",", params)])
    }

    pub fn is_enum(&self) -> bool {
        matches!(self.item.kind, ItemKind::Enum(..))
    }

    pub fn is_union(&self) -> bool {
        matches!(self.item.kind, ItemKind::Union(..))
    }

    pub fn has_fields(&self) -> bool {
        self.cases.iter().any(|case| !case.fields.is_empty())
    }

    pub fn copies_fields(&self) -> bool {
        self.is_union() || is_packed(self.item)
    }

    /// An expression that does `body` for whichever case `self` is.
    pub fn match_self(&self, body: impl Fn(&Case) -> Tokens) -> Tokens {
        let arm = |case: &Case| self.quote.with("$0 => $1,", &[&case.pattern("self"), &body(case)]);
        match self.cases.as_slice() {
            [] => self.quote.text("match *self {}"),
            [only] if !self.is_enum() => body(only),
            cases => self
                .quote
                .with("match self { $0 }", &[&cases.iter().flat_map(arm).collect::<Tokens>()]),
        }
    }

    /// An expression that does `body` if `self` and `other` are the same case, and it has fields.
    /// If not, `by_variant` compares their discriminants, which it gets as `$0` and `$1`.
    pub fn match_both(&self, by_variant: &str, body: impl Fn(&Case) -> Tokens) -> Tokens {
        let quote = self.quote;
        let arm = |case: &Case| {
            quote.with(
                "($0, $1) => $2,",
                &[&case.pattern("self"), &case.pattern("other"), &body(case)],
            )
        };
        match self.cases.as_slice() {
            [] => quote.text("match *self {}"),
            [only] if !self.is_enum() => body(only),
            [only] => quote.with("match (self, other) { $0 }", &[&arm(only)]),
            cases => {
                let arms: Tokens =
                    cases.iter().filter(|case| !case.fields.is_empty()).flat_map(arm).collect();
                let otherwise = quote
                    .with(by_variant, &[&self.discriminant("self"), &self.discriminant("other")]);
                if arms.is_empty() {
                    return otherwise;
                }
                quote.with("match (self, other) { $0 _ => $1 }", &[&arms, &otherwise])
            }
        }
    }

    pub fn discriminant(&self, of: &str) -> Tokens {
        self.quote.text(&format!("$crate::intrinsics::discriminant_value({of})"))
    }

    pub fn discriminant_type(&self) -> Tokens {
        let mut hints = repr_hints(self.item).map(|hint| hint.name().as_str());
        let name = hints.find(|hint| hint.starts_with(['i', 'u'])).unwrap_or("isize");
        self.quote.text(&format!("$crate::primitive::{name}"))
    }
}

fn repr_hints(item: &Item) -> impl Iterator<Item = Meta> {
    let reprs = item.attributes.iter().filter(|attribute| attribute.meta.is("repr"));
    reprs.filter_map(|repr| repr.meta.list()).flatten()
}

fn is_packed(item: &Item) -> bool {
    repr_hints(item).any(|hint| hint.is("packed"))
}

impl<'a> Case<'a> {
    fn of_struct(item: &'a Item, fields: &Fields, quote: Quote<'a>) -> Case<'a> {
        let access = if is_packed(item) { Access::Copied } else { Access::Direct };
        Case {
            name: item.name,
            attributes: &item.attributes,
            shape: fields.shape,
            fields: Field::all(fields, access, quote),
            path: quote::name(item.name),
            quote,
        }
    }

    fn of_variant(item: &Item, variant: &'a Variant, quote: Quote<'a>) -> Case<'a> {
        Case {
            name: variant.name,
            attributes: &variant.attributes,
            shape: variant.fields.shape,
            fields: Field::all(&variant.fields, Access::Bound, quote),
            path: quote.join("::", [item.name, variant.name].map(quote::name)),
            quote,
        }
    }

    /// An expression or a pattern of this case, with `part` of each field inside.
    pub fn construct(&self, part: impl Fn(&Field) -> Tokens) -> Tokens {
        let entry = |field: &Field| match field.name {
            Some(name) => field.quote.with("$0: $1", &[&quote::name(name), &part(field)]),
            None => part(field),
        };
        let template = match self.shape {
            Shape::Named => "$0 { $1 }",
            Shape::Tuple => "$0 ($1)",
            Shape::Unit => "$0",
        };
        self.quote
            .with(template, &[&self.path, &self.quote.join(",", self.fields.iter().map(entry))])
    }

    fn pattern(&self, of: &str) -> Tokens {
        self.construct(|field| field.reference(of))
    }
}

impl<'a> Field<'a> {
    fn all(fields: &Fields, access: Access, quote: Quote<'a>) -> Vec<Field<'a>> {
        let field = |(position, field): (usize, &FieldDef)| Field {
            name: field.name,
            position,
            access,
            quote: quote.at(field.span),
        };
        fields.fields.iter().enumerate().map(field).collect()
    }

    /// This field of `self` or of `other`.
    pub fn place(&self, of: &str) -> Tokens {
        let name =
            self.name.map_or_else(|| self.quote.text(&self.position.to_string()), quote::name);
        match self.access {
            Access::Direct => self.quote.with(&format!("{of}.$0"), &[&name]),
            Access::Copied => self.quote.with(&format!("({{ {of}.$0 }})"), &[&name]),
            Access::Bound => self.quote.with("*$0", &[&self.reference(of)]),
        }
    }

    pub fn reference(&self, of: &str) -> Tokens {
        match self.access {
            Access::Direct | Access::Copied => self.quote.with("&$0", &[&self.place(of)]),
            Access::Bound => self.quote.text(&format!("__{of}_{}", self.position)),
        }
    }
}
