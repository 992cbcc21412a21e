//! `#[global_allocator]`: writes the four functions through which the library gets its memory.
//!
//! ```text
//! #[global_allocator]               #[unsafe(no_mangle)]
//! static HEAP: Arena = ..;    =>    unsafe extern "C" fn __rust_alloc(size, align) -> *mut u8 {
//!                                       GlobalAlloc::alloc(&HEAP, Layout { size, align })
//!                                   }
//! ```
//!
//! They are ordinary code, so it is the type checker that finds a static which is no allocator.

use base::Symbol;
use syntax::ast::{Attribute, Item, ItemKind};

use crate::expander::Expander;
use crate::quote::{self, Quote};

/// Each method of `GlobalAlloc`, whether it takes a block and a new size, and what it gives.
#[rustfmt::skip]
const METHODS: [(&str, bool, bool, &str); 4] = [
    ("alloc", false, false, BLOCK), ("alloc_zeroed", false, false, BLOCK),
    ("dealloc", true, false, "()"), ("realloc", true, true, BLOCK),
];

const BLOCK: &str = "*mut $crate::primitive::u8";
const NUMBER: &str = "$crate::primitive::usize";

/// The item that is to follow `item`, if that is the global allocator.
pub(crate) fn hooks_for(expander: &mut Expander, item: &Item) -> Option<Item> {
    let attribute = Attribute::find(&item.attributes, "global_allocator")?;
    let ItemKind::Static { value: Some(_), .. } = item.kind else { return None };
    expander.cx.journal().applied(attribute.span, || {
        let name = item.name;
        format!(
            "`{name}` is the allocator, so four functions with fixed symbols are written for it"
        )
    });

    let expansion =
        expander.expansion_without_macro(Symbol::new("global_allocator"), attribute.span);
    let quote = Quote::new(expander.cx, expansion).at(item.name.span);
    let functions: String = METHODS.into_iter().map(function).collect();
    Some(quote.item(&format!("const _: () = {{ {functions} }};"), &[&quote::name(item.name)]))
}

fn function((method, has_block, has_new_size, output): (&str, bool, bool, &str)) -> String {
    let mut parameters = format!("__size: {NUMBER}, __align: {NUMBER}");
    let mut arguments =
        "$crate::alloc::Layout::from_size_align_unchecked(__size, __align)".to_owned();
    if has_block {
        parameters = format!("__block: {BLOCK}, {parameters}");
        arguments = format!("__block, {arguments}");
    }
    if has_new_size {
        parameters += &format!(", __new_size: {NUMBER}");
        arguments += ", __new_size";
    }
    format!(
        "#[unsafe(no_mangle)]
        unsafe extern \"C\" fn __rust_{method}({parameters}) -> {output} {{
            unsafe {{ $crate::alloc::GlobalAlloc::{method}(&*&raw const $0, {arguments}) }}
        }}"
    )
}
