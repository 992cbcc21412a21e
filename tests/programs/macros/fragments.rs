macro_rules! is_small {
    ($value:expr, $ty:ty) => {
        $value as $ty < 3 && $value as $ty << 1 < 6
    };
}

macro_rules! if_enabled {
    ($condition:meta $value:expr) => {
        if cfg!($condition) { $value } else { 0 }
    };
}

#[macro_export]
macro_rules! double {
    ($value:expr) => {
        $value * 2
    };
}

#[macro_export(local_inner_macros)]
macro_rules! quadruple {
    ($value:expr) => {
        if !(false) { double!(double!($value)) } else { 0 }
    };
}

macro_rules! count_after {
    ($count:ident, $body:expr) => {
        $body
        $count += 1;
    };
}

macro_rules! on_windows {
    ($value:expr) => {
        #[cfg(windows)]
        {
            $value
        }
    };
}

fn quiet() {
    on_windows!(no_such_function())
}

#[repr(u8)]
#[allow(dead_code)]
enum Level {
    Low = 4,
    Middle,
    High = Level::Middle as u8 * 3,
}

fn main() {
    println!("{} {}", is_small!(2, u8), if_enabled!(target_os = "linux" 5));

    #[allow(unused_macros)]
    macro_rules! double {
        ($value:expr) => {
            0
        };
    }
    println!("{} {}", quadruple!(1), Level::High as u8);

    let mut count = 0;
    count_after!(count, if count == 0 { quiet() });
    println!("{:?}", [count, on_windows!(2), 3]);

    let byte = 1_u8;
    let pointer = &&raw const byte;
    'r#outer: loop {
        println!("{}", unsafe { **pointer });
        break 'outer;
    }
}
