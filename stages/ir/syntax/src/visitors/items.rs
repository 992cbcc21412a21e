//! The walks over items, generics, paths and types.

macro_rules! define_item_walks {
    ($Visitor:ident $(<$lt:lifetime>)? $(, $mut:tt)?) => {
        pub fn walk_item$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, item: &$($lt)? $($mut)? Item) {
            let Item { id, visibility, kind, .. } = item;
            v.visit_id(id);
            v.visit_visibility(visibility);
            match kind {
                ItemKind::Fn(function) => walk_function(v, function),
                ItemKind::Struct(generics, fields) | ItemKind::Union(generics, fields) => {
                    v.visit_generics(generics);
                    v.visit_fields(fields);
                }
                ItemKind::Enum(generics, variants) => {
                    v.visit_generics(generics);
                    each(variants, |variant| v.visit_variant(variant));
                }
                ItemKind::Trait(definition) => walk_trait(v, definition),
                ItemKind::Impl(block) => walk_impl(v, block),
                ItemKind::TypeAlias { generics, bounds, ty } => {
                    v.visit_generics(generics);
                    each(bounds, |bound| v.visit_bound(bound));
                    each(ty, |ty| v.visit_ty(ty));
                }
                ItemKind::Const { ty, value } | ItemKind::Static { ty, value, .. } => {
                    v.visit_ty(ty);
                    each(value, |expr| v.visit_expr(expr));
                }
                ItemKind::Module { items, .. } | ItemKind::ExternBlock { items, .. } => {
                    v.visit_items(items)
                }
                ItemKind::Use(tree) => v.visit_use_tree(tree),
                ItemKind::MacroCall(call) => v.visit_macro_call(call),
                ItemKind::ExternCrate { .. } | ItemKind::MacroRules(_) | ItemKind::Refused(_) => {}
            }
        }

        pub fn walk_function$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            function: &$($lt)? $($mut)? Function,
        ) {
            let Function { generics, params, output, body, .. } = function;
            v.visit_generics(generics);
            each(params, |param| v.visit_param(param));
            each(output, |ty| v.visit_ty(ty));
            each(body, |block| v.visit_block(block));
        }

        pub fn walk_trait$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            definition: &$($lt)? $($mut)? Trait,
        ) {
            let Trait { generics, supertraits, items, .. } = definition;
            v.visit_generics(generics);
            each(supertraits, |bound| v.visit_bound(bound));
            v.visit_items(items);
        }

        pub fn walk_impl$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, block: &$($lt)? $($mut)? Impl) {
            let Impl { generics, of_trait, self_ty, items, .. } = block;
            v.visit_generics(generics);
            each(of_trait, |path| v.visit_path(path));
            v.visit_ty(self_ty);
            v.visit_items(items);
        }

        pub fn walk_visibility$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            visibility: &$($lt)? $($mut)? Visibility,
        ) {
            if let Visibility::Restricted(path) = visibility {
                v.visit_path(path);
            }
        }

        pub fn walk_use_tree$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            tree: &$($lt)? $($mut)? UseTree,
        ) {
            let UseTree { id, prefix, kind, .. } = tree;
            v.visit_id(id);
            v.visit_path(prefix);
            if let UseTreeKind::Nested(trees) = kind {
                each(trees, |tree| v.visit_use_tree(tree));
            }
        }

        pub fn walk_param$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, param: &$($lt)? $($mut)? Param) {
            let Param { id, pat, ty, .. } = param;
            v.visit_id(id);
            v.visit_pat(pat);
            v.visit_ty(ty);
        }

        pub fn walk_fields$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, fields: &$($lt)? $($mut)? Fields) {
            let Fields { id, fields, .. } = fields;
            v.visit_id(id);
            each(fields, |field| v.visit_field_def(field));
        }

        pub fn walk_field_def$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            field: &$($lt)? $($mut)? FieldDef,
        ) {
            let FieldDef { id, visibility, ty, .. } = field;
            v.visit_id(id);
            v.visit_visibility(visibility);
            v.visit_ty(ty);
        }

        pub fn walk_variant$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            variant: &$($lt)? $($mut)? Variant,
        ) {
            let Variant { id, fields, discriminant, .. } = variant;
            v.visit_id(id);
            v.visit_fields(fields);
            each(discriminant, |constant| v.visit_anon_const(constant));
        }

        pub fn walk_generics$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            generics: &$($lt)? $($mut)? Generics,
        ) {
            let Generics { params, predicates } = generics;
            each(params, |param| v.visit_generic_param(param));
            each(predicates, |predicate| v.visit_where_predicate(predicate));
        }

        pub fn walk_generic_param$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            param: &$($lt)? $($mut)? GenericParam,
        ) {
            let GenericParam { id, bounds, kind, .. } = param;
            v.visit_id(id);
            each(bounds, |bound| v.visit_bound(bound));
            match kind {
                GenericParamKind::Lifetime => {}
                GenericParamKind::Type { default } => each(default, |ty| v.visit_ty(ty)),
                GenericParamKind::Const { ty, default } => {
                    v.visit_ty(ty);
                    each(default, |constant| v.visit_anon_const(constant));
                }
            }
        }

        pub fn walk_where_predicate$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            predicate: &$($lt)? $($mut)? WherePredicate,
        ) {
            let WherePredicate { id, kind, .. } = predicate;
            v.visit_id(id);
            match kind {
                WherePredicateKind::Type { binder, ty, bounds } => {
                    each(binder, |param| v.visit_generic_param(param));
                    v.visit_ty(ty);
                    each(bounds, |bound| v.visit_bound(bound));
                }
                WherePredicateKind::Lifetime { lifetime, bounds } => {
                    v.visit_lifetime(lifetime);
                    each(bounds, |bound| v.visit_bound(bound));
                }
            }
        }

        pub fn walk_bound$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, bound: &$($lt)? $($mut)? Bound) {
            match bound {
                Bound::Trait(TraitBound { id, binder, path, .. }) => {
                    v.visit_id(id);
                    each(binder, |param| v.visit_generic_param(param));
                    v.visit_path(path);
                }
                Bound::Outlives(lifetime) => v.visit_lifetime(lifetime),
                Bound::Use(args, _) => each(args, |arg| v.visit_generic_arg(arg)),
            }
        }

        pub fn walk_lifetime$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            lifetime: &$($lt)? $($mut)? Lifetime,
        ) {
            let Lifetime { id, .. } = lifetime;
            v.visit_id(id);
        }

        pub fn walk_path$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, path: &$($lt)? $($mut)? Path) {
            let Path { id, qualifier, segments, .. } = path;
            v.visit_id(id);
            if let Some(qualifier) = qualifier {
                let Qualifier { self_ty, as_trait } = &$($mut)? **qualifier;
                v.visit_ty(self_ty);
                each(as_trait, |path| v.visit_path(path));
            }
            each(segments, |segment| v.visit_path_segment(segment));
        }

        pub fn walk_path_segment$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            segment: &$($lt)? $($mut)? PathSegment,
        ) {
            let PathSegment { id, args, .. } = segment;
            v.visit_id(id);
            let Some(args) = args else { return };
            match &$($mut)? **args {
                GenericArgs::Angled { args, .. } => each(args, |arg| v.visit_generic_arg(arg)),
                GenericArgs::Parenthesized { inputs, output, .. } => {
                    each(inputs, |ty| v.visit_ty(ty));
                    each(output, |ty| v.visit_ty(ty));
                }
            }
        }

        pub fn walk_generic_arg$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            arg: &$($lt)? $($mut)? GenericArg,
        ) {
            match arg {
                GenericArg::Lifetime(lifetime) => v.visit_lifetime(lifetime),
                GenericArg::Type(ty) => v.visit_ty(ty),
                GenericArg::Const(constant) => v.visit_anon_const(constant),
                GenericArg::Equals(name, ty) => {
                    v.visit_path_segment(name);
                    v.visit_ty(ty);
                }
                GenericArg::Bounded(name, bounds) => {
                    v.visit_path_segment(name);
                    each(bounds, |bound| v.visit_bound(bound));
                }
            }
        }

        pub fn walk_anon_const$(<$lt>)?(
            v: &mut impl $Visitor$(<$lt>)?,
            constant: &$($lt)? $($mut)? AnonConst,
        ) {
            let AnonConst { id, value } = constant;
            v.visit_id(id);
            v.visit_expr(value);
        }

        pub fn walk_ty$(<$lt>)?(v: &mut impl $Visitor$(<$lt>)?, ty: &$($lt)? $($mut)? Ty) {
            let Ty { id, kind, .. } = ty;
            v.visit_id(id);
            match kind {
                TyKind::Path(path) => v.visit_path(path),
                TyKind::Reference(lifetime, _, ty) => {
                    each(lifetime, |lifetime| v.visit_lifetime(lifetime));
                    v.visit_ty(ty);
                }
                TyKind::Pointer(_, ty) | TyKind::Paren(ty) | TyKind::Slice(ty) => v.visit_ty(ty),
                TyKind::Tuple(types) => each(types, |ty| v.visit_ty(ty)),
                TyKind::Array(ty, length) => {
                    v.visit_ty(ty);
                    v.visit_anon_const(length);
                }
                TyKind::FnPointer(pointer) => {
                    let FnPointer { binder, inputs, output, .. } = &$($mut)? **pointer;
                    each(binder, |param| v.visit_generic_param(param));
                    each(inputs, |ty| v.visit_ty(ty));
                    each(output, |ty| v.visit_ty(ty));
                }
                TyKind::Dyn(bounds) | TyKind::Impl(bounds) => {
                    each(bounds, |bound| v.visit_bound(bound))
                }
                TyKind::MacroCall(call) => v.visit_macro_call(call),
                TyKind::Never | TyKind::Infer | TyKind::Refused(_) | TyKind::Error => {}
            }
        }
    };
}

pub(super) use define_item_walks;
