//! What Cranelift has no one instruction for. It must print the same as when rustc builds it.

use std::hint::black_box;

fn wide_arithmetic() {
    let edges = [0, 1, -1, 3, i128::MIN, i128::MAX, 1 << 63, 1 << 64, -(1 << 64), (1 << 64) - 1];
    for a in black_box(edges) {
        for b in black_box(edges) {
            let (x, y) = (a as u128, b as u128);
            print!("{:?} {:?} ", a.overflowing_mul(b), x.overflowing_mul(y));
            print!("{:?} {:?} ", a.overflowing_add(b), x.overflowing_sub(y));
            print!("{:?} {:?} {:?} ", a.checked_div(b), a.checked_rem(b), x.checked_div(y));
            println!("{} {}", a.wrapping_shr(b as u32), x.wrapping_shl(y as u32));
        }
        print!("{} {} {} ", a.count_ones(), a.leading_zeros(), a.trailing_zeros());
        println!("{} {} {} {}", a.swap_bytes(), a.reverse_bits(), a as f32, a as u128 as f64);
    }
}

fn conversions() {
    let two_to_127 = 170141183460469231731687303715884105728.0;
    let large = [two_to_127, -two_to_127, 2.0 * two_to_127, f64::INFINITY, f64::NEG_INFINITY];
    let small = [0.0, -0.9, 2.5, -2.5, 127.9, -129.0, 255.5, 256.0, 70000.0, -1e19, f64::NAN];
    for x in black_box(small).into_iter().chain(large) {
        let y = x as f32;
        print!("{} {} {} {} ", x as i8, x as u8, y as i16, y as u16);
        print!("{} {} {} {} ", x as i32, x as u32, y as i64, y as u64);
        print!("{} {} {} {} ", x as i128, x as u128, y as i128, y as u128);
        print!("{} {} {} {} ", x.round(), y.round_ties_even(), x.floor(), y.ceil());
        println!("{} {} {} {}", x % 2.0, y % 0.75, x.mul_add(2.0, 1.0), y.copysign(-1.0));
    }
    println!("{} {}", black_box(-3_i8) as f32, black_box(200_u8) as f64);
}

fn switches() {
    fn close(n: i64) -> u8 {
        match n {
            3 => 1,
            4 => 2,
            6 => 3,
            7 | 8 => 4,
            _ => 0,
        }
    }
    fn scattered(n: i128) -> u8 {
        match n {
            -5 => 1,
            -4 => 2,
            -2 => 3,
            -1 => 4,
            0 => 5,
            900 => 6,
            0x1_0000_0000_0000_0000 => 7,
            i128::MIN => 8,
            _ => 0,
        }
    }
    for n in black_box([-6, -5, -3, -1, 0, 3, 5, 8, 9, 900, (1 << 32) + 3, 1 << 64, i128::MIN]) {
        println!("{} {}", close(n as i64), scattered(n));
    }
}

fn frames() {
    #[repr(align(256))]
    struct Aligned(u8);
    let aligned = black_box(Aligned(7));
    let large = black_box([1_u8; 100_000]);
    println!("{} {} {}", &raw const aligned as usize % 256, aligned.0, large[99_999]);

    // Each is read and written in two ways, and neither has its address taken.
    union Pun {
        whole: u64,
        float: f64,
        halves: (u32, u32),
    }
    let mut pun = Pun { float: black_box(1.5) };
    for _ in 0..black_box(2) {
        unsafe { pun.whole += 1 << 52 };
    }
    let mut parts = Pun { whole: black_box(5) };
    parts.halves.1 = 1;
    println!("{} {}", unsafe { pun.float }, unsafe { parts.whole }.count_ones());
}

fn c_library() {
    unsafe extern "C" {
        fn snprintf(to: *mut u8, room: usize, format: *const std::ffi::c_char, ...) -> i32;
    }
    let mut text = [0; 40];
    let length = unsafe { snprintf(text.as_mut_ptr(), 40, c"%.2f %d %g".as_ptr(), 1.25, 7, 0.5) };
    println!("{}", String::from_utf8_lossy(&text[..length as usize]));

    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::*;
        println!("{} {}", is_x86_feature_detected!("sse4.2"), is_x86_feature_detected!("avx2"));
        let (before, mut processor) = (_rdtsc(), u32::MAX);
        _mm_clflush(text.as_ptr());
        _mm_lfence();
        println!("{} {}", __rdtscp(&mut processor).abs_diff(before) < 1 << 40, processor < u32::MAX);
    }
}

fn unwinding() {
    struct Loud(u32);
    impl Drop for Loud {
        fn drop(&mut self) {
            println!("dropped {}", self.0);
        }
    }
    std::panic::set_hook(Box::new(|_| {}));
    let outcome = std::panic::catch_unwind(|| {
        let mut last = Loud(0);
        for turn in 1.. {
            let kept = Loud(100 / (3 - turn));
            last = Loud(last.0 + kept.0);
        }
    });
    println!("{}", outcome.is_err());
}

fn main() {
    wide_arithmetic();
    conversions();
    switches();
    frames();
    c_library();
    unwinding();
}
