use std::mem::transmute;

fn same<T>(value: T) -> T {
    value
}

fn take<T>(_: T) {}

/// A pointer to `take::<T>` that says it takes a `U`.
fn take_as<T, U>() -> fn(U) {
    unsafe { transmute(take::<T> as fn(T)) }
}

pub fn too_few_arguments() {
    let call: fn() = unsafe { transmute(take as fn(u8)) };
    call(); //~ is called through a `fn()`, but it takes 1 argument
}

pub fn too_many_arguments() {
    let call: fn(u8, u8) = unsafe { transmute(take as fn(u8)) };
    call(1, 2); //~ but it takes 1 argument
}

pub fn a_wider_number() {
    take_as::<u32, u64>()(1); //~ is called through a `fn(u64)`, but its parameter 1 is `u32`
}

pub fn an_integer_for_a_float() {
    take_as::<f32, u32>()(1); //~ its parameter 1 is `f32`
}

pub fn another_sign() {
    take_as::<i32, u32>()(1); //~ its parameter 1 is `i32`
}

pub fn a_number_for_a_pointer() {
    take_as::<*const u8, usize>()(1); //~ its parameter 1 is `*const u8`
}

pub fn a_thin_pointer_for_a_wide_one() {
    take_as::<&[u8], &u8>()(&1); //~ its parameter 1 is `&[u8]`
}

pub fn a_wrapper_that_is_not_transparent() {
    struct Metres(u32);
    take_as::<u32, Metres>()(Metres(1)); //~ its parameter 1 is `u32`
}

pub fn an_option_with_a_tag() {
    take_as::<u32, Option<u32>>()(None); //~ its parameter 1 is `u32`
}

pub fn a_tuple_of_other_parts() {
    take_as::<(u8, f32), (u8, u32)>()((1, 2)); //~ its parameter 1 is `(u8, f32)`
}

pub fn a_result_that_is_dropped() {
    let call: fn(u8) = unsafe { transmute(same as fn(u8) -> u8) };
    call(1); //~ but it returns `u8`
}

pub fn another_convention() {
    extern "C" fn from_c() {}
    let call: fn() = unsafe { transmute(from_c as extern "C" fn()) };
    call(); //~ but it has C's calling convention
}

pub fn a_closure_called_by_the_library() {
    let closure: fn(u16) -> u16 = |number| number + 1;
    let call: fn(u8) -> u16 = unsafe { transmute(closure) };
    Some(1).map(call); //~ its parameter 1 is `u16`
}
