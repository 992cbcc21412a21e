//! The picture of a type: its parts in each variant, and what can be said of its tag and its niche.

use base::{HirId, Origin, counted};
use query::Cx;
use types::layout::{Scalar, ScalarAt, ScalarKind, Tagging};
use types::*;

use super::{Form, Part, Picture, Role, parts, states};

/// `None` for a type with nothing to draw: a function, `()`, or one with no size.
pub(super) fn picture(cx: &Cx, ty: Ty, uses: Vec<Origin>) -> Option<Picture> {
    if matches!(ty.kind(), TyKind::FnDef(..) | TyKind::Never) || ty == Ty::unit() {
        return None;
    }
    let layout = cx.layout_of(TypingEnv::monomorphic(), ty).ok().filter(|it| it.is_sized)?;
    let declared = match ty.kind() {
        TyKind::Adt(def, _) if cx.is_local(def) => Some(HirId::of_owner(def).into()),
        TyKind::Closure(def, _) | TyKind::Coroutine(def, _) => {
            parts::written_closure(cx, def).map(|(origin, _)| origin)
        }
        _ => None,
    };

    let subject = Subject { cx, ty, layout: &layout };
    let remarks = [
        subject.about_tag(),
        subject.about_niche(),
        subject.about_library(),
        states::about_state(ty),
    ];
    Some(Picture {
        name: ty.to_string(),
        ty: Some(ty),
        declared,
        uses,
        size: layout.size,
        align: layout.align,
        forms: states::forms(cx, ty, &layout).unwrap_or_else(|| subject.forms()),
        remarks: remarks.into_iter().flatten().collect(),
    })
}

struct Subject<'a> {
    cx: &'a Cx,
    ty: Ty,
    layout: &'a Layout,
}

impl Subject<'_> {
    fn forms(&self) -> Vec<Form> {
        let of_variant = |index| parts::of_variant(self.cx, self.ty, self.layout, index);
        let plain = |title, parts| Form { title, parts, niche: None };
        let mut forms: Vec<Form> = match self.kind() {
            Some(AdtKind::Enum) => {
                (0..self.layout.variants.len()).map(|it| self.variant(it)).collect()
            }
            // The fields of a union lie on top of each other, as variants do.
            Some(AdtKind::Union) => {
                let alone =
                    |part: Part| plain(Some((part.name.clone(), String::new())), vec![part]);
                of_variant(0).into_iter().map(alone).collect()
            }
            Some(AdtKind::Struct) | None => vec![plain(None, of_variant(0))],
        };
        for form in &mut forms {
            form.parts.sort_by_key(|part| (part.offset, part.size));
        }
        forms
    }

    fn kind(&self) -> Option<AdtKind> {
        let TyKind::Adt(def, _) = self.ty.kind() else { return None };
        Some(self.cx.adt_def(def).kind)
    }

    fn variant(&self, index: usize) -> Form {
        let name = variant_name(self.cx, self.ty, index as u32);
        if self.layout.variants[index].uninhabited {
            return Form {
                title: Some((name, "cannot exist".to_owned())),
                parts: Vec::new(),
                niche: None,
            };
        }

        let mut parts = parts::of_variant(self.cx, self.ty, self.layout, index);
        let mut niche = None;
        let remark = match (self.layout.tag_for(index as u32), self.layout.tag()) {
            (Some((ScalarAt { offset, scalar }, bits)), _) => {
                let (name, content) = ("tag".to_owned(), String::new());
                parts.push(Part {
                    role: Role::Tag,
                    name,
                    content,
                    offset,
                    size: scalar.size,
                    cause: None,
                });
                format!("tag {}", number(scalar, bits))
            }
            (None, Some(tag)) => {
                niche = Some(tag.offset..tag.offset + tag.scalar.size);
                "if the bytes in capitals hold none of the tags".to_owned()
            }
            (None, None) => "no tag".to_owned(),
        };
        Form { title: Some((name, remark)), parts, niche }
    }

    fn about_tag(&self) -> Option<String> {
        let tag = self.layout.tag()?;
        let place = format!("{} at {}", counted(tag.scalar.size, "byte"), tag.offset);
        let Tagging::Niche { untagged, .. } = self.layout.tagging else {
            return Some(format!("the tag is {place}"));
        };
        let (path, ty) = holder_of(self.cx, self.ty, untagged, tag)?;
        let variant = variant_name(self.cx, self.ty, untagged);
        Some(format!("the tag is {place}, in the niche of `{variant}.{path}: {ty}`"))
    }

    fn about_niche(&self) -> Option<String> {
        let niche = self.layout.niche?;
        let scalar = niche.scalar;
        let first = number(scalar, scalar.last.wrapping_add(1) & scalar.mask());
        let last = number(scalar, scalar.first.wrapping_sub(1) & scalar.mask());
        let values = if first == last {
            first
        } else if spare_values_wrap(scalar) {
            // The spare values wrap around, so it is plainer to say which are held.
            format!(
                "anything outside {}..={}",
                number(scalar, scalar.first),
                number(scalar, scalar.last)
            )
        } else {
            format!("{first}..={last}")
        };

        let holder = match holder_of(self.cx, self.ty, 0, niche) {
            _ if self.layout.tag().is_some() => "the tag".to_owned(),
            Some((path, ty)) if self.layout.variants.len() == 1 => {
                let whole = self.cx.layout_of(TypingEnv::monomorphic(), ty).ok()?;
                let part = if whole.size > scalar.size { "a part of " } else { "" };
                format!("{part}`{path}: {ty}`")
            }
            Some(_) | None if scalar.size == self.layout.size => "it".to_owned(),
            Some(_) | None => format!("the word at {}", niche.offset),
        };
        Some(format!("niche: {holder} never holds {values}"))
    }

    fn about_library(&self) -> Option<String> {
        let TyKind::Adt(def, _) = self.ty.kind() else { return None };
        let is_ours = def.is_within(base::DefId::library()) && parts::is_closed(self.cx, self.ty);
        let is_a_pointer = self.cx.boxed_ty(self.ty).is_some() || self.layout.scalars().len() == 1;
        let remark = "these are the private fields of cutaway's library; rustc's may differ";
        (is_ours && !is_a_pointer).then(|| remark.to_owned())
    }
}

fn variant_name(cx: &Cx, ty: Ty, index: u32) -> String {
    let TyKind::Adt(def, _) = ty.kind() else { base::bug!("`{ty}` should be an enum") };
    cx.adt_def(def).variants[index as usize].def.name().to_string()
}

/// The way to the field that has a niche, as far as the program can see, and the type there.
fn holder_of(cx: &Cx, mut ty: Ty, mut variant: u32, niche: ScalarAt) -> Option<(String, Ty)> {
    let env = TypingEnv::monomorphic();
    let mut names = Vec::new();
    let mut offset = niche.offset;
    loop {
        let layout = cx.layout_of(env, ty).ok()?;
        let is_open = match ty.kind() {
            TyKind::Adt(def, _) if cx.adt_def(def).is_enum() => names.is_empty(),
            TyKind::Adt(..) => !parts::is_closed(cx, ty),
            kind => matches!(kind, TyKind::Tuple(_) | TyKind::Closure(..)),
        };
        if !is_open {
            break;
        }

        let fields = parts::of_variant(cx, ty, &layout, variant as usize);
        let covers = |part: &Part| (part.offset..part.offset + part.size).contains(&offset);
        let index = fields.iter().position(covers)?;
        names.push(fields[index].name.clone());
        offset -= fields[index].offset;
        ty = layout.field(variant, index as u32).ty;
        variant = 0;
    }
    (!names.is_empty()).then(|| (names.join("."), ty))
}

/// Whether the values that it never holds lie on both sides of those that it does.
fn spare_values_wrap(scalar: Scalar) -> bool {
    // With the sign bit flipped, signed numbers are in the order of their bits.
    let flip = if scalar.kind == ScalarKind::Signed { scalar.mask() / 2 + 1 } else { 0 };
    let first = scalar.first ^ flip;
    let last = scalar.last ^ flip;
    0 < first && first <= last && last < scalar.mask()
}

/// Small numbers read best in decimal, and the others in hexadecimal.
fn number(scalar: Scalar, bits: u128) -> String {
    let is_negative = scalar.kind == ScalarKind::Signed && bits > scalar.mask() / 2;
    if is_negative {
        format!("-{}", scalar.mask() - bits + 1)
    } else if bits <= 0xffff {
        bits.to_string()
    } else if bits == scalar.mask() {
        "max".to_owned()
    } else {
        format!("{bits:#x}")
    }
}
