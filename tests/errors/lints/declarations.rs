//! The denied lints about items.

#[unsafe(no_mangle)] const VERSION: u8 = 1; //~ no_mangle_const_items

struct Reader<'text>(&'text str);

impl Reader<'_> {
    const NAME: &str = "reader"; //~ elided_lifetimes_in_associated_constant
    const TRIM: fn(&str) -> &str = str::trim;
}

#[deprecated] //~ useless_deprecated
impl Drop for Reader<'_> {
    fn drop(&mut self) {}
}

enum Reply {
    Output,
}

impl std::ops::Not for Reply {
    type Output = bool;
    fn not(self) -> Self::Output { //~ ambiguous_associated_items
        true
    }
}

#[repr(C)]
struct Marker;

#[repr(transparent)]
struct Id(u32, Marker); //~ repr_transparent_non_zst_fields

#[repr(transparent)]
struct Typed(u32, std::marker::PhantomData<Marker>);

fn main() {}
