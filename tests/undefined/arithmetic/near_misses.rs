pub fn an_unsigned_sum() {
    assert_eq!(unsafe { 200_u8.unchecked_add(55) }, 255);
}

pub fn a_signed_sum() {
    assert_eq!(unsafe { i32::MIN.unchecked_add(i32::MAX) }, -1);
}

pub fn a_difference_of_zero() {
    assert_eq!(unsafe { 2_usize.unchecked_sub(2) }, 0);
}

pub fn a_signed_difference() {
    assert_eq!(unsafe { (-1_i8).unchecked_sub(-128) }, 127);
}

pub fn a_product() {
    assert_eq!(unsafe { 255_u16.unchecked_mul(257) }, u16::MAX);
}

pub fn the_widest_product() {
    assert_eq!(unsafe { i128::MAX.unchecked_mul(-1) }, i128::MIN + 1);
}

pub fn a_negation() {
    assert_eq!(unsafe { (-127_i8).unchecked_neg() }, 127);
}

pub fn a_shift_left_that_loses_bits() {
    assert_eq!(unsafe { 3_u32.unchecked_shl(31) }, 1 << 31);
}

pub fn a_shift_right() {
    assert_eq!(unsafe { i64::MIN.unchecked_shr(63) }, -1);
}

pub fn the_largest_float_that_fits() {
    assert_eq!(unsafe { 255.9_f32.to_int_unchecked::<u8>() }, 255);
}

pub fn a_float_whose_whole_part_is_zero() {
    assert_eq!(unsafe { (-0.9_f64).to_int_unchecked::<u8>() }, 0);
}

pub fn the_smallest_float_that_fits() {
    assert_eq!(unsafe { (-2147483648_f32).to_int_unchecked::<i32>() }, i32::MIN);
}

pub fn any_positive_f32_fits_the_widest_type() {
    assert_eq!(unsafe { f32::MAX.to_int_unchecked::<u128>() >> 127 }, 1);
}

pub fn an_offset_of_no_bytes() {
    assert_eq!(unsafe { [()].as_ptr().add(1 << 62).read() }, ());
}
