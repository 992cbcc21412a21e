//! The modules that share a name with a number type: `std::i32`, `std::f64::consts`.

/// Constants had to live in a module before they could belong to a type.
macro_rules! older_names {
    ($t:ident, $Type:ty: $($name:ident)*) => {$(
        /// The older spelling of the type's constant of this name.
        pub const $name: $Type = <$t>::$name;
    )*};
}

macro_rules! integer_module {
    ($t:ident, $unsigned:ident) => {
        /// The limits of the type of this name.
        pub mod $t {
            older_names!($t, $t: MIN MAX);
        }
    };
}

macro_rules! float_module {
    ($t:ident) => {
        /// Constants of the type of this name.
        pub mod $t {
            older_names!($t, $t: MIN MAX MIN_POSITIVE EPSILON NAN INFINITY NEG_INFINITY);
            older_names!($t, u32: RADIX DIGITS MANTISSA_DIGITS);
            older_names!($t, i32: MIN_EXP MAX_EXP MIN_10_EXP MAX_10_EXP);

            /// Numbers from mathematics. `FRAC_A_B` is a / b.
            pub mod consts {
                /// Half a turn, π.
                pub const PI: $t = 3.1415926535897932384626;
                /// A whole turn, 2π.
                pub const TAU: $t = 6.2831853071795864769253;
                /// The base of natural logarithms.
                pub const E: $t = 2.7182818284590452353603;
                /// √2.
                pub const SQRT_2: $t = 1.4142135623730950488017;
                /// (1 + √5) / 2.
                pub const GOLDEN_RATIO: $t = 1.6180339887498948482046;
                /// How far the harmonic series stays ahead of the logarithm.
                pub const EULER_GAMMA: $t = 0.5772156649015328606065;
                /// π / 2.
                pub const FRAC_PI_2: $t = 1.5707963267948966192313;
                /// π / 3.
                pub const FRAC_PI_3: $t = 1.0471975511965977461542;
                /// π / 4.
                pub const FRAC_PI_4: $t = 0.7853981633974483096157;
                /// π / 6.
                pub const FRAC_PI_6: $t = 0.5235987755982988730771;
                /// π / 8.
                pub const FRAC_PI_8: $t = 0.3926990816987241548078;
                /// 1 / π.
                pub const FRAC_1_PI: $t = 0.3183098861837906715378;
                /// 2 / π.
                pub const FRAC_2_PI: $t = 0.6366197723675813430755;
                /// 2 / √π.
                pub const FRAC_2_SQRT_PI: $t = 1.1283791670955125738962;
                /// 1 / √2.
                pub const FRAC_1_SQRT_2: $t = 0.7071067811865475244008;
                /// ln 2.
                pub const LN_2: $t = 0.6931471805599453094172;
                /// ln 10.
                pub const LN_10: $t = 2.3025850929940456840180;
                /// log₂ e.
                pub const LOG2_E: $t = 1.4426950408889634073599;
                /// log₂ 10.
                pub const LOG2_10: $t = 3.3219280948873623478703;
                /// log₁₀ e.
                pub const LOG10_E: $t = 0.4342944819032518276511;
                /// log₁₀ 2.
                pub const LOG10_2: $t = 0.3010299956639811952137;
            }
        }
    };
}

for_each_integer!(integer_module);
float_module!(f32);
float_module!(f64);
