pub fn an_unsigned_sum() {
    let _result = unsafe { 200_u8.unchecked_add(56) }; //~ `unchecked_add` of 200 and 56 overflows `u8`
}

pub fn a_signed_sum() {
    let _result = unsafe { i32::MIN.unchecked_add(-1) }; //~ `unchecked_add` of -2147483648 and -1 overflows `i32`
}

pub fn a_difference_below_zero() {
    let _result = unsafe { 1_usize.unchecked_sub(2) }; //~ `unchecked_sub` of 1 and 2 overflows `usize`
}

pub fn a_signed_difference() {
    let _result = unsafe { 0_i8.unchecked_sub(-128) }; //~ `unchecked_sub` of 0 and -128 overflows `i8`
}

pub fn a_product() {
    let _result = unsafe { 256_u16.unchecked_mul(256) }; //~ `unchecked_mul` of 256 and 256 overflows `u16`
}

pub fn the_widest_product() {
    let _result = unsafe { i128::MIN.unchecked_mul(-1) }; //~ and -1 overflows `i128`
}

pub fn a_negation() {
    let _result = unsafe { i8::MIN.unchecked_neg() }; //~ `unchecked_neg` of -128 overflows `i8`
}

pub fn a_shift_left() {
    let _result = unsafe { 1_u32.unchecked_shl(32) }; //~ `unchecked_shl` of 1 and 32 overflows `u32`
}

pub fn a_shift_right() {
    let _result = unsafe { 1_i64.unchecked_shr(64) }; //~ `unchecked_shr` of 1 and 64 overflows `i64`
}

pub fn a_float_that_is_too_large() {
    let _result = unsafe { 2147483648_f32.to_int_unchecked::<i32>() }; //~ overflows `i32`
}

pub fn a_float_that_is_too_small() {
    let _result = unsafe { (-1.0_f64).to_int_unchecked::<u8>() }; //~ `to_int_unchecked` of -1.0 overflows `u8`
}

pub fn a_float_that_is_no_number() {
    let _result = unsafe { f64::NAN.to_int_unchecked::<u64>() }; //~ `to_int_unchecked` of NaN
}

pub fn an_offset_in_bytes() {
    let _result = unsafe { [1_u32].as_ptr().add(1 << 62) }; //~ elements of 4 bytes, which overflows an `isize`
}
