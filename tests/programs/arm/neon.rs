//@ only: aarch64
//@ not-interpreted: it would take too long
//! Tries each instruction on many operands, and prints a hash of what each family of them gives. That
//! is of the results as text, so it covers their types, and any NaN is as good as another.

use std::arch::aarch64::*;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::mem::transmute_copy;

const ROUNDS: usize = 40;

struct Trial {
    seed: u64,
    memory: Box<[u64; 3]>,
    hashes: BTreeMap<&'static str, u64>,
}

impl Trial {
    fn random(&mut self) -> u64 {
        self.seed ^= self.seed << 13;
        self.seed ^= self.seed >> 7;
        self.seed ^= self.seed << 17;
        self.seed
    }

    /// Often small numbers, lanes at their limits, or floats that are zero or NaN.
    fn word(&mut self) -> u64 {
        const EDGES: [u64; 6] =
            [0, !0, 1 << 63, 0x8000_8000_8000_8000, 0x7FFF_FFFF_8080_7F7F, 0x3FF8_0000_3FC0_0000];
        match self.random() % 4 {
            0 => self.random() & 0x1F0F_1F03_0F01_070F,
            1 => EDGES[self.random() as usize % EDGES.len()],
            _ => self.random(),
        }
    }

    #[inline(never)]
    fn bits(&mut self) -> [u64; 2] {
        [self.word(), self.word()]
    }

    /// A place that is aligned for a lane, and not for a whole vector.
    fn place<Lane>(&mut self) -> *mut Lane {
        *self.memory = [self.word(), self.word(), self.word()];
        self.memory.as_mut_ptr().cast::<Lane>().wrapping_add(1)
    }

    #[inline(never)]
    fn run(&mut self, name: &'static str, call: fn(&mut Trial) -> Box<dyn Debug>) {
        for _ in 0..ROUNDS {
            let text = format!("{:?} {:?}", call(self), self.memory);
            let hash = self.hashes.entry(name.split('_').find(|it| !it.is_empty()).unwrap());
            let hash = hash.or_default();
            for byte in text.bytes() {
                *hash = (hash.rotate_left(23) ^ u64::from(byte)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            }
        }
    }
}

trait Operand {
    fn make(trial: &mut Trial) -> Self;
}

macro_rules! any_bits {
    ($($Type:ty)*) => {$(
        impl Operand for $Type {
            fn make(trial: &mut Trial) -> Self {
                unsafe { transmute_copy(&trial.bits()) }
            }
        }
    )*};
}

any_bits! {
    i8 i16 i32 i64 u8 u16 u32 u64 u128 f32 f64 int8x8_t int8x16_t int16x4_t int16x8_t int32x2_t
    int32x4_t int64x1_t int64x2_t uint8x8_t uint8x16_t uint16x4_t uint16x8_t uint32x2_t uint32x4_t
    uint64x1_t uint64x2_t float32x2_t float32x4_t float64x1_t float64x2_t poly8x8_t poly8x16_t
    poly16x4_t poly16x8_t poly64x1_t poly64x2_t
}

impl<Lane> Operand for *mut Lane {
    fn make(trial: &mut Trial) -> Self {
        trial.place()
    }
}

impl<Lane> Operand for *const Lane {
    fn make(trial: &mut Trial) -> Self {
        trial.place()
    }
}

macro_rules! call {
    ([$($operand:ident)*] $function:path) => {
        |trial| {
            $(let $operand = Operand::make(trial);)*
            Box::new(unsafe { $function($($operand),*) })
        }
    };
}

#[rustfmt::skip]
fn main() {
    let mut trial = Trial { seed: 1, memory: Box::default(), hashes: BTreeMap::new() };
    macro_rules! try_each {
        ($operands:tt: $($function:path),*) => {
            $(trial.run(stringify!($function), call!($operands $function));)*
        };
    }

    try_each! { [a]:
        vneg_s8, vnegq_s8, vneg_s16, vnegq_s16, vneg_s32, vnegq_s32, vneg_s64, vnegq_s64, vabs_s8,
        vabsq_s8, vabs_s16, vabsq_s16, vabs_s32, vabsq_s32, vabs_s64, vabsq_s64, vaddv_s8,
        vaddvq_s8, vaddv_s16, vaddvq_s16, vaddv_s32, vaddvq_s32, vaddvq_s64, vaddv_u8, vaddvq_u8,
        vaddv_u16, vaddvq_u16, vaddv_u32, vaddvq_u32, vaddvq_u64, vminv_s8, vminvq_s8, vminv_s16,
        vminvq_s16, vminv_s32, vminvq_s32, vminv_u8, vminvq_u8, vminv_u16, vminvq_u16, vminv_u32,
        vminvq_u32, vmaxv_s8, vmaxvq_s8, vmaxv_s16, vmaxvq_s16, vmaxv_s32, vmaxvq_s32, vmaxv_u8,
        vmaxvq_u8, vmaxv_u16, vmaxvq_u16, vmaxv_u32, vmaxvq_u32, vmovl_s8, vmovl_s16, vmovl_s32,
        vmovl_u8, vmovl_u16, vmovl_u32, vmovn_s16, vmovn_s32, vmovn_s64, vmovn_u16, vmovn_u32,
        vmovn_u64, vpaddl_s8, vpaddlq_s8, vpaddl_s16, vpaddlq_s16, vpaddl_s32, vpaddlq_s32,
        vpaddl_u8, vpaddlq_u8, vpaddl_u16, vpaddlq_u16, vpaddl_u32, vpaddlq_u32, vmvn_s8, vmvnq_s8,
        vmvn_s16, vmvnq_s16, vmvn_s32, vmvnq_s32, vmvn_u8, vmvnq_u8, vmvn_u16, vmvnq_u16, vmvn_u32,
        vmvnq_u32, vcnt_s8, vcntq_s8, vcnt_u8, vcntq_u8, vclz_s8, vclzq_s8, vclz_s16, vclzq_s16,
        vclz_s32, vclzq_s32, vclz_u8, vclzq_u8, vclz_u16, vclzq_u16, vclz_u32, vclzq_u32, vceqz_s8,
        vceqzq_s8, vceqz_s16, vceqzq_s16, vceqz_s32, vceqzq_s32, vceqz_s64, vceqzq_s64, vceqz_u8,
        vceqzq_u8, vceqz_u16, vceqzq_u16, vceqz_u32, vceqzq_u32, vceqz_u64, vceqzq_u64, vceqz_f32,
        vceqzq_f32, vceqz_f64, vceqzq_f64, vcltz_s8, vcltzq_s8, vcltz_s16, vcltzq_s16, vcltz_s32,
        vcltzq_s32, vcltz_s64, vcltzq_s64, vcltz_f32, vcltzq_f32, vcltz_f64, vcltzq_f64, vcgtz_s8,
        vcgtzq_s8, vcgtz_s16, vcgtzq_s16, vcgtz_s32, vcgtzq_s32, vcgtz_s64, vcgtzq_s64, vcgtz_f32,
        vcgtzq_f32, vcgtz_f64, vcgtzq_f64, vclez_s8, vclezq_s8, vclez_s16, vclezq_s16, vclez_s32,
        vclezq_s32, vclez_s64, vclezq_s64, vclez_f32, vclezq_f32, vclez_f64, vclezq_f64, vcgez_s8,
        vcgezq_s8, vcgez_s16, vcgezq_s16, vcgez_s32, vcgezq_s32, vcgez_s64, vcgezq_s64, vcgez_f32,
        vcgezq_f32, vcgez_f64, vcgezq_f64, vneg_f32, vnegq_f32, vneg_f64, vnegq_f64, vabs_f32,
        vabsq_f32, vabs_f64, vabsq_f64, vsqrt_f32, vsqrtq_f32, vsqrt_f64, vsqrtq_f64, vld1_s8,
        vld1q_s8, vld1_s16, vld1q_s16, vld1_s32, vld1q_s32, vld1_s64, vld1q_s64, vld1_u8, vld1q_u8,
        vld1_u16, vld1q_u16, vld1_u32, vld1q_u32, vld1_u64, vld1q_u64, vld1_f32, vld1q_f32,
        vld1_f64, vld1q_f64, vld1_p8, vld1q_p8, vld1_p16, vld1q_p16, vdup_n_s8, vdupq_n_s8,
        vdup_n_s16, vdupq_n_s16, vdup_n_s32, vdupq_n_s32, vdup_n_s64, vdupq_n_s64, vdup_n_u8,
        vdupq_n_u8, vdup_n_u16, vdupq_n_u16, vdup_n_u32, vdupq_n_u32, vdup_n_u64, vdupq_n_u64,
        vdup_n_f32, vdupq_n_f32, vdup_n_f64, vdupq_n_f64, vdup_n_p8, vdupq_n_p8, vdup_n_p16,
        vdupq_n_p16, vdup_n_p64, vdupq_n_p64, vmov_n_s8, vmovq_n_s8, vmov_n_s16, vmovq_n_s16,
        vmov_n_s32, vmovq_n_s32, vmov_n_s64, vmovq_n_s64, vmov_n_u8, vmovq_n_u8, vmov_n_u16,
        vmovq_n_u16, vmov_n_u32, vmovq_n_u32, vmov_n_u64, vmovq_n_u64, vmov_n_f32, vmovq_n_f32,
        vmov_n_f64, vmovq_n_f64, vcreate_s8, vcreate_s16, vcreate_s32, vcreate_s64, vcreate_u8,
        vcreate_u16, vcreate_u32, vcreate_u64, vcreate_f32, vcreate_f64, vget_low_s8, vget_low_s16,
        vget_low_s32, vget_low_s64, vget_low_u8, vget_low_u16, vget_low_u32, vget_low_u64,
        vget_low_f32, vget_low_f64, vget_high_s8, vget_high_s16, vget_high_s32, vget_high_s64,
        vget_high_u8, vget_high_u16, vget_high_u32, vget_high_u64, vget_high_f32, vget_high_f64,
        vrev16_s8, vrev16q_s8, vrev16_u8, vrev16q_u8, vrev32_s8, vrev32q_s8, vrev32_s16,
        vrev32q_s16, vrev32_u8, vrev32q_u8, vrev32_u16, vrev32q_u16, vrev64_s8, vrev64q_s8,
        vrev64_s16, vrev64q_s16, vrev64_s32, vrev64q_s32, vrev64_u8, vrev64q_u8, vrev64_u16,
        vrev64q_u16, vrev64_u32, vrev64q_u32, vrev64_f32, vrev64q_f32, vget_lane_s8::<7>,
        vgetq_lane_s8::<15>, vget_lane_s16::<3>, vgetq_lane_s16::<7>, vget_lane_s32::<1>,
        vgetq_lane_s32::<3>, vget_lane_s64::<0>, vgetq_lane_s64::<1>, vget_lane_u8::<7>,
        vgetq_lane_u8::<15>, vget_lane_u16::<3>, vgetq_lane_u16::<7>, vget_lane_u32::<1>,
        vgetq_lane_u32::<3>, vget_lane_u64::<0>, vgetq_lane_u64::<1>, vget_lane_f32::<1>,
        vgetq_lane_f32::<3>, vget_lane_f64::<0>, vgetq_lane_f64::<1>, vget_lane_p8::<7>,
        vgetq_lane_p8::<15>, vget_lane_p16::<3>, vgetq_lane_p16::<7>, vget_lane_p64::<0>,
        vgetq_lane_p64::<1>, vshl_n_s8::<3>, vshlq_n_s8::<3>, vshl_n_s16::<3>, vshlq_n_s16::<3>,
        vshl_n_s32::<3>, vshlq_n_s32::<3>, vshl_n_s64::<3>, vshlq_n_s64::<3>, vshl_n_u8::<3>,
        vshlq_n_u8::<3>, vshl_n_u16::<3>, vshlq_n_u16::<3>, vshl_n_u32::<3>, vshlq_n_u32::<3>,
        vshl_n_u64::<3>, vshlq_n_u64::<3>, vshr_n_s8::<8>, vshrq_n_s8::<8>, vshr_n_s16::<16>,
        vshrq_n_s16::<16>, vshr_n_s32::<32>, vshrq_n_s32::<32>, vshr_n_s64::<64>, vshrq_n_s64::<64>,
        vshr_n_u8::<8>, vshrq_n_u8::<8>, vshr_n_u16::<16>, vshrq_n_u16::<16>, vshr_n_u32::<32>,
        vshrq_n_u32::<32>, vshr_n_u64::<64>, vshrq_n_u64::<64>, vshll_n_s8::<3>, vshll_n_s16::<3>,
        vshll_n_s32::<3>, vshll_n_u8::<3>, vshll_n_u16::<3>, vshll_n_u32::<3>, vshrn_n_s16::<3>,
        vshrn_n_s32::<3>, vshrn_n_s64::<3>, vshrn_n_u16::<3>, vshrn_n_u32::<3>, vshrn_n_u64::<3>,
        vreinterpret_s8_s16, vreinterpret_s8_s32, vreinterpret_s8_s64, vreinterpret_s8_u8,
        vreinterpret_s8_u16, vreinterpret_s8_u32, vreinterpret_s8_u64, vreinterpret_s8_f32,
        vreinterpret_s8_f64, vreinterpret_s8_p8, vreinterpret_s8_p16, vreinterpret_s16_s8,
        vreinterpret_s16_s32, vreinterpret_s16_s64, vreinterpret_s16_u8, vreinterpret_s16_u16,
        vreinterpret_s16_u32, vreinterpret_s16_u64, vreinterpret_s16_f32, vreinterpret_s16_f64,
        vreinterpret_s16_p8, vreinterpret_s16_p16, vreinterpret_s32_s8, vreinterpret_s32_s16,
        vreinterpret_s32_s64, vreinterpret_s32_u8, vreinterpret_s32_u16, vreinterpret_s32_u32,
        vreinterpret_s32_u64, vreinterpret_s32_f32, vreinterpret_s32_f64, vreinterpret_s32_p8,
        vreinterpret_s32_p16, vreinterpret_s64_s8, vreinterpret_s64_s16, vreinterpret_s64_s32,
        vreinterpret_s64_u8, vreinterpret_s64_u16, vreinterpret_s64_u32, vreinterpret_s64_u64,
        vreinterpret_s64_f32, vreinterpret_s64_f64, vreinterpret_s64_p8, vreinterpret_s64_p16,
        vreinterpret_s64_p64, vreinterpret_u8_s8, vreinterpret_u8_s16, vreinterpret_u8_s32,
        vreinterpret_u8_s64, vreinterpret_u8_u16, vreinterpret_u8_u32, vreinterpret_u8_u64,
        vreinterpret_u8_f32, vreinterpret_u8_f64, vreinterpret_u8_p8, vreinterpret_u8_p16,
        vreinterpret_u16_s8, vreinterpret_u16_s16, vreinterpret_u16_s32, vreinterpret_u16_s64,
        vreinterpret_u16_u8, vreinterpret_u16_u32, vreinterpret_u16_u64, vreinterpret_u16_f32,
        vreinterpret_u16_f64, vreinterpret_u16_p8, vreinterpret_u16_p16, vreinterpret_u32_s8,
        vreinterpret_u32_s16, vreinterpret_u32_s32, vreinterpret_u32_s64, vreinterpret_u32_u8,
        vreinterpret_u32_u16, vreinterpret_u32_u64, vreinterpret_u32_f32, vreinterpret_u32_f64,
        vreinterpret_u32_p8, vreinterpret_u32_p16, vreinterpret_u64_s8, vreinterpret_u64_s16,
        vreinterpret_u64_s32, vreinterpret_u64_s64, vreinterpret_u64_u8, vreinterpret_u64_u16,
        vreinterpret_u64_u32, vreinterpret_u64_f32, vreinterpret_u64_f64, vreinterpret_u64_p8,
        vreinterpret_u64_p16, vreinterpret_u64_p64, vreinterpret_f32_s8, vreinterpret_f32_s16,
        vreinterpret_f32_s32, vreinterpret_f32_s64, vreinterpret_f32_u8, vreinterpret_f32_u16,
        vreinterpret_f32_u32, vreinterpret_f32_u64, vreinterpret_f32_f64, vreinterpret_f32_p8,
        vreinterpret_f32_p16, vreinterpret_f32_p64, vreinterpret_f64_s8, vreinterpret_f64_s16,
        vreinterpret_f64_s32, vreinterpret_f64_s64, vreinterpret_f64_u8, vreinterpret_f64_u16,
        vreinterpret_f64_u32, vreinterpret_f64_u64, vreinterpret_f64_f32, vreinterpret_f64_p8,
        vreinterpret_f64_p16, vreinterpret_f64_p64, vreinterpret_p8_s8, vreinterpret_p8_s16,
        vreinterpret_p8_s32, vreinterpret_p8_s64, vreinterpret_p8_u8, vreinterpret_p8_u16,
        vreinterpret_p8_u32, vreinterpret_p8_u64, vreinterpret_p8_f32, vreinterpret_p8_f64,
        vreinterpret_p8_p16, vreinterpret_p16_s8, vreinterpret_p16_s16, vreinterpret_p16_s32,
        vreinterpret_p16_s64, vreinterpret_p16_u8, vreinterpret_p16_u16, vreinterpret_p16_u32,
        vreinterpret_p16_u64, vreinterpret_p16_f32, vreinterpret_p16_f64, vreinterpret_p16_p8,
        vreinterpret_p64_s64, vreinterpret_p64_u64, vreinterpret_p64_f32, vreinterpret_p64_f64,
        vreinterpretq_s8_s16, vreinterpretq_s8_s32, vreinterpretq_s8_s64, vreinterpretq_s8_u8,
        vreinterpretq_s8_u16, vreinterpretq_s8_u32, vreinterpretq_s8_u64, vreinterpretq_s8_f32,
        vreinterpretq_s8_f64, vreinterpretq_s8_p8, vreinterpretq_s8_p16, vreinterpretq_s16_s8,
        vreinterpretq_s16_s32, vreinterpretq_s16_s64, vreinterpretq_s16_u8, vreinterpretq_s16_u16,
        vreinterpretq_s16_u32, vreinterpretq_s16_u64, vreinterpretq_s16_f32, vreinterpretq_s16_f64,
        vreinterpretq_s16_p8, vreinterpretq_s16_p16, vreinterpretq_s32_s8, vreinterpretq_s32_s16,
        vreinterpretq_s32_s64, vreinterpretq_s32_u8, vreinterpretq_s32_u16, vreinterpretq_s32_u32,
        vreinterpretq_s32_u64, vreinterpretq_s32_f32, vreinterpretq_s32_f64, vreinterpretq_s32_p8,
        vreinterpretq_s32_p16, vreinterpretq_s64_s8, vreinterpretq_s64_s16, vreinterpretq_s64_s32,
        vreinterpretq_s64_u8, vreinterpretq_s64_u16, vreinterpretq_s64_u32, vreinterpretq_s64_u64,
        vreinterpretq_s64_f32, vreinterpretq_s64_f64, vreinterpretq_s64_p8, vreinterpretq_s64_p16,
        vreinterpretq_s64_p64, vreinterpretq_u8_s8, vreinterpretq_u8_s16, vreinterpretq_u8_s32,
        vreinterpretq_u8_s64, vreinterpretq_u8_u16, vreinterpretq_u8_u32, vreinterpretq_u8_u64,
        vreinterpretq_u8_f32, vreinterpretq_u8_f64, vreinterpretq_u8_p8, vreinterpretq_u8_p16,
        vreinterpretq_u16_s8, vreinterpretq_u16_s16, vreinterpretq_u16_s32, vreinterpretq_u16_s64,
        vreinterpretq_u16_u8, vreinterpretq_u16_u32, vreinterpretq_u16_u64, vreinterpretq_u16_f32,
        vreinterpretq_u16_f64, vreinterpretq_u16_p8, vreinterpretq_u16_p16, vreinterpretq_u32_s8,
        vreinterpretq_u32_s16, vreinterpretq_u32_s32, vreinterpretq_u32_s64, vreinterpretq_u32_u8,
        vreinterpretq_u32_u16, vreinterpretq_u32_u64, vreinterpretq_u32_f32, vreinterpretq_u32_f64,
        vreinterpretq_u32_p8, vreinterpretq_u32_p16, vreinterpretq_u64_s8, vreinterpretq_u64_s16,
        vreinterpretq_u64_s32, vreinterpretq_u64_s64, vreinterpretq_u64_u8, vreinterpretq_u64_u16,
        vreinterpretq_u64_u32, vreinterpretq_u64_f32, vreinterpretq_u64_f64, vreinterpretq_u64_p8,
        vreinterpretq_u64_p16, vreinterpretq_u64_p64, vreinterpretq_f32_s8, vreinterpretq_f32_s16,
        vreinterpretq_f32_s32, vreinterpretq_f32_s64, vreinterpretq_f32_u8, vreinterpretq_f32_u16,
        vreinterpretq_f32_u32, vreinterpretq_f32_u64, vreinterpretq_f32_f64, vreinterpretq_f32_p8,
        vreinterpretq_f32_p16, vreinterpretq_f32_p64, vreinterpretq_f64_s8, vreinterpretq_f64_s16,
        vreinterpretq_f64_s32, vreinterpretq_f64_s64, vreinterpretq_f64_u8, vreinterpretq_f64_u16,
        vreinterpretq_f64_u32, vreinterpretq_f64_u64, vreinterpretq_f64_f32, vreinterpretq_f64_p8,
        vreinterpretq_f64_p16, vreinterpretq_f64_p64, vreinterpretq_p8_s8, vreinterpretq_p8_s16,
        vreinterpretq_p8_s32, vreinterpretq_p8_s64, vreinterpretq_p8_u8, vreinterpretq_p8_u16,
        vreinterpretq_p8_u32, vreinterpretq_p8_u64, vreinterpretq_p8_f32, vreinterpretq_p8_f64,
        vreinterpretq_p8_p16, vreinterpretq_p16_s8, vreinterpretq_p16_s16, vreinterpretq_p16_s32,
        vreinterpretq_p16_s64, vreinterpretq_p16_u8, vreinterpretq_p16_u16, vreinterpretq_p16_u32,
        vreinterpretq_p16_u64, vreinterpretq_p16_f32, vreinterpretq_p16_f64, vreinterpretq_p16_p8,
        vreinterpretq_p64_s64, vreinterpretq_p64_u64, vreinterpretq_p64_f32, vreinterpretq_p64_f64,
        vaesmcq_u8, vaesimcq_u8, vsha1h_u32, vreinterpretq_u8_p128, vreinterpretq_p128_u8,
        vreinterpretq_u64_p128, vreinterpretq_p128_u64, vreinterpretq_p64_p128,
        vreinterpretq_p128_p64
    }
    try_each! { [a b]:
        vadd_s8, vaddq_s8, vadd_s16, vaddq_s16, vadd_s32, vaddq_s32, vadd_s64, vaddq_s64, vadd_u8,
        vaddq_u8, vadd_u16, vaddq_u16, vadd_u32, vaddq_u32, vadd_u64, vaddq_u64, vsub_s8, vsubq_s8,
        vsub_s16, vsubq_s16, vsub_s32, vsubq_s32, vsub_s64, vsubq_s64, vsub_u8, vsubq_u8, vsub_u16,
        vsubq_u16, vsub_u32, vsubq_u32, vsub_u64, vsubq_u64, vmul_s8, vmulq_s8, vmul_s16, vmulq_s16,
        vmul_s32, vmulq_s32, vmul_u8, vmulq_u8, vmul_u16, vmulq_u16, vmul_u32, vmulq_u32, vqadd_s8,
        vqaddq_s8, vqadd_s16, vqaddq_s16, vqadd_s32, vqaddq_s32, vqadd_s64, vqaddq_s64, vqadd_u8,
        vqaddq_u8, vqadd_u16, vqaddq_u16, vqadd_u32, vqaddq_u32, vqadd_u64, vqaddq_u64, vqsub_s8,
        vqsubq_s8, vqsub_s16, vqsubq_s16, vqsub_s32, vqsubq_s32, vqsub_s64, vqsubq_s64, vqsub_u8,
        vqsubq_u8, vqsub_u16, vqsubq_u16, vqsub_u32, vqsubq_u32, vqsub_u64, vqsubq_u64, vabd_s8,
        vabdq_s8, vabd_s16, vabdq_s16, vabd_s32, vabdq_s32, vabd_u8, vabdq_u8, vabd_u16, vabdq_u16,
        vabd_u32, vabdq_u32, vmin_s8, vminq_s8, vmin_s16, vminq_s16, vmin_s32, vminq_s32, vmin_u8,
        vminq_u8, vmin_u16, vminq_u16, vmin_u32, vminq_u32, vmax_s8, vmaxq_s8, vmax_s16, vmaxq_s16,
        vmax_s32, vmaxq_s32, vmax_u8, vmaxq_u8, vmax_u16, vmaxq_u16, vmax_u32, vmaxq_u32, vpadd_s8,
        vpaddq_s8, vpadd_s16, vpaddq_s16, vpadd_s32, vpaddq_s32, vpaddq_s64, vpadd_u8, vpaddq_u8,
        vpadd_u16, vpaddq_u16, vpadd_u32, vpaddq_u32, vpaddq_u64, vpmin_s8, vpminq_s8, vpmin_s16,
        vpminq_s16, vpmin_s32, vpminq_s32, vpmin_u8, vpminq_u8, vpmin_u16, vpminq_u16, vpmin_u32,
        vpminq_u32, vpmax_s8, vpmaxq_s8, vpmax_s16, vpmaxq_s16, vpmax_s32, vpmaxq_s32, vpmax_u8,
        vpmaxq_u8, vpmax_u16, vpmaxq_u16, vpmax_u32, vpmaxq_u32, vqdmulh_n_s16, vqdmulhq_n_s16,
        vqdmulh_n_s32, vqdmulhq_n_s32, vmull_s8, vmull_s16, vmull_s32, vmull_u8, vmull_u16,
        vmull_u32, vaddl_s8, vaddl_s16, vaddl_s32, vaddl_u8, vaddl_u16, vaddl_u32, vaddw_s8,
        vaddw_s16, vaddw_s32, vaddw_u8, vaddw_u16, vaddw_u32, vpadal_s8, vpadalq_s8, vpadal_s16,
        vpadalq_s16, vpadal_s32, vpadalq_s32, vpadal_u8, vpadalq_u8, vpadal_u16, vpadalq_u16,
        vpadal_u32, vpadalq_u32, vand_s8, vandq_s8, vand_s16, vandq_s16, vand_s32, vandq_s32,
        vand_s64, vandq_s64, vand_u8, vandq_u8, vand_u16, vandq_u16, vand_u32, vandq_u32, vand_u64,
        vandq_u64, vorr_s8, vorrq_s8, vorr_s16, vorrq_s16, vorr_s32, vorrq_s32, vorr_s64, vorrq_s64,
        vorr_u8, vorrq_u8, vorr_u16, vorrq_u16, vorr_u32, vorrq_u32, vorr_u64, vorrq_u64, veor_s8,
        veorq_s8, veor_s16, veorq_s16, veor_s32, veorq_s32, veor_s64, veorq_s64, veor_u8, veorq_u8,
        veor_u16, veorq_u16, veor_u32, veorq_u32, veor_u64, veorq_u64, vbic_s8, vbicq_s8, vbic_s16,
        vbicq_s16, vbic_s32, vbicq_s32, vbic_s64, vbicq_s64, vbic_u8, vbicq_u8, vbic_u16, vbicq_u16,
        vbic_u32, vbicq_u32, vbic_u64, vbicq_u64, vorn_s8, vornq_s8, vorn_s16, vornq_s16, vorn_s32,
        vornq_s32, vorn_s64, vornq_s64, vorn_u8, vornq_u8, vorn_u16, vornq_u16, vorn_u32, vornq_u32,
        vorn_u64, vornq_u64, vceq_s8, vceqq_s8, vceq_s16, vceqq_s16, vceq_s32, vceqq_s32, vceq_s64,
        vceqq_s64, vceq_u8, vceqq_u8, vceq_u16, vceqq_u16, vceq_u32, vceqq_u32, vceq_u64, vceqq_u64,
        vceq_f32, vceqq_f32, vceq_f64, vceqq_f64, vclt_s8, vcltq_s8, vclt_s16, vcltq_s16, vclt_s32,
        vcltq_s32, vclt_s64, vcltq_s64, vclt_u8, vcltq_u8, vclt_u16, vcltq_u16, vclt_u32, vcltq_u32,
        vclt_u64, vcltq_u64, vclt_f32, vcltq_f32, vclt_f64, vcltq_f64, vcle_s8, vcleq_s8, vcle_s16,
        vcleq_s16, vcle_s32, vcleq_s32, vcle_s64, vcleq_s64, vcle_u8, vcleq_u8, vcle_u16, vcleq_u16,
        vcle_u32, vcleq_u32, vcle_u64, vcleq_u64, vcle_f32, vcleq_f32, vcle_f64, vcleq_f64, vcgt_s8,
        vcgtq_s8, vcgt_s16, vcgtq_s16, vcgt_s32, vcgtq_s32, vcgt_s64, vcgtq_s64, vcgt_u8, vcgtq_u8,
        vcgt_u16, vcgtq_u16, vcgt_u32, vcgtq_u32, vcgt_u64, vcgtq_u64, vcgt_f32, vcgtq_f32,
        vcgt_f64, vcgtq_f64, vcge_s8, vcgeq_s8, vcge_s16, vcgeq_s16, vcge_s32, vcgeq_s32, vcge_s64,
        vcgeq_s64, vcge_u8, vcgeq_u8, vcge_u16, vcgeq_u16, vcge_u32, vcgeq_u32, vcge_u64, vcgeq_u64,
        vcge_f32, vcgeq_f32, vcge_f64, vcgeq_f64, vtst_s8, vtstq_s8, vtst_s16, vtstq_s16, vtst_s32,
        vtstq_s32, vtst_s64, vtstq_s64, vtst_u8, vtstq_u8, vtst_u16, vtstq_u16, vtst_u32, vtstq_u32,
        vtst_u64, vtstq_u64, vadd_f32, vaddq_f32, vadd_f64, vaddq_f64, vsub_f32, vsubq_f32,
        vsub_f64, vsubq_f64, vmul_f32, vmulq_f32, vmul_f64, vmulq_f64, vdiv_f32, vdivq_f32,
        vdiv_f64, vdivq_f64, vmul_n_f32, vmulq_n_f32, vmul_n_f64, vmulq_n_f64, vmin_f32, vminq_f32,
        vmin_f64, vminq_f64, vmax_f32, vmaxq_f32, vmax_f64, vmaxq_f64, vst1_s8, vst1q_s8, vst1_s16,
        vst1q_s16, vst1_s32, vst1q_s32, vst1_s64, vst1q_s64, vst1_u8, vst1q_u8, vst1_u16, vst1q_u16,
        vst1_u32, vst1q_u32, vst1_u64, vst1q_u64, vst1_f32, vst1q_f32, vst1_f64, vst1q_f64, vst1_p8,
        vst1q_p8, vst1_p16, vst1q_p16, vcombine_s8, vcombine_s16, vcombine_s32, vcombine_s64,
        vcombine_u8, vcombine_u16, vcombine_u32, vcombine_u64, vcombine_f32, vcombine_f64, vzip1_s8,
        vzip1q_s8, vzip1_s16, vzip1q_s16, vzip1_s32, vzip1q_s32, vzip1q_s64, vzip1_u8, vzip1q_u8,
        vzip1_u16, vzip1q_u16, vzip1_u32, vzip1q_u32, vzip1q_u64, vzip1_f32, vzip1q_f32, vzip1q_f64,
        vzip2_s8, vzip2q_s8, vzip2_s16, vzip2q_s16, vzip2_s32, vzip2q_s32, vzip2q_s64, vzip2_u8,
        vzip2q_u8, vzip2_u16, vzip2q_u16, vzip2_u32, vzip2q_u32, vzip2q_u64, vzip2_f32, vzip2q_f32,
        vzip2q_f64, vuzp1_s8, vuzp1q_s8, vuzp1_s16, vuzp1q_s16, vuzp1_s32, vuzp1q_s32, vuzp1q_s64,
        vuzp1_u8, vuzp1q_u8, vuzp1_u16, vuzp1q_u16, vuzp1_u32, vuzp1q_u32, vuzp1q_u64, vuzp1_f32,
        vuzp1q_f32, vuzp1q_f64, vuzp2_s8, vuzp2q_s8, vuzp2_s16, vuzp2q_s16, vuzp2_s32, vuzp2q_s32,
        vuzp2q_s64, vuzp2_u8, vuzp2q_u8, vuzp2_u16, vuzp2q_u16, vuzp2_u32, vuzp2q_u32, vuzp2q_u64,
        vuzp2_f32, vuzp2q_f32, vuzp2q_f64, vqtbl1q_s8, vqtbl1q_u8, vset_lane_s8::<7>,
        vsetq_lane_s8::<15>, vset_lane_s16::<3>, vsetq_lane_s16::<7>, vset_lane_s32::<1>,
        vsetq_lane_s32::<3>, vset_lane_s64::<0>, vsetq_lane_s64::<1>, vset_lane_u8::<7>,
        vsetq_lane_u8::<15>, vset_lane_u16::<3>, vsetq_lane_u16::<7>, vset_lane_u32::<1>,
        vsetq_lane_u32::<3>, vset_lane_u64::<0>, vsetq_lane_u64::<1>, vset_lane_f32::<1>,
        vsetq_lane_f32::<3>, vset_lane_f64::<0>, vsetq_lane_f64::<1>, vext_s8::<4>, vextq_s8::<8>,
        vext_s16::<2>, vextq_s16::<4>, vext_s32::<1>, vextq_s32::<2>, vextq_s64::<1>, vext_u8::<4>,
        vextq_u8::<8>, vext_u16::<2>, vextq_u16::<4>, vext_u32::<1>, vextq_u32::<2>, vextq_u64::<1>,
        vext_f32::<1>, vextq_f32::<2>, vext_f64::<0>, vextq_f64::<1>, __crc32b, __crc32h, __crc32w,
        __crc32d, __crc32cb, __crc32ch, __crc32cw, __crc32cd, vmull_p64, vmull_high_p64, vaeseq_u8,
        vaesdq_u8, vsha1su1q_u32, vsha256su0q_u32, vsha512su0q_u64
    }
    try_each! { [a b c]:
        vmla_s8, vmlaq_s8, vmla_s16, vmlaq_s16, vmla_s32, vmlaq_s32, vmla_u8, vmlaq_u8, vmla_u16,
        vmlaq_u16, vmla_u32, vmlaq_u32, vmla_n_s16, vmlaq_n_s16, vmla_n_s32, vmlaq_n_s32,
        vmla_n_u16, vmlaq_n_u16, vmla_n_u32, vmlaq_n_u32, vmlal_s8, vmlal_s16, vmlal_s32, vmlal_u8,
        vmlal_u16, vmlal_u32, vmlal_high_s8, vmlal_high_s16, vmlal_high_s32, vmlal_high_u8,
        vmlal_high_u16, vmlal_high_u32, vbsl_s8, vbslq_s8, vbsl_s16, vbslq_s16, vbsl_s32, vbslq_s32,
        vbsl_s64, vbslq_s64, vbsl_u8, vbslq_u8, vbsl_u16, vbslq_u16, vbsl_u32, vbslq_u32, vbsl_u64,
        vbslq_u64, vbsl_f32, vbslq_f32, vbsl_f64, vbslq_f64, vfma_f32, vfmaq_f32, vfma_f64,
        vfmaq_f64, vsha1cq_u32, vsha1pq_u32, vsha1mq_u32, vsha1su0q_u32, vsha256hq_u32,
        vsha256h2q_u32, vsha256su1q_u32, vsha512hq_u64, vsha512h2q_u64, vsha512su1q_u64
    }

    for (family, hash) in trial.hashes {
        println!("{family} {hash:x}");
    }
}
