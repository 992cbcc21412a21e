//! `cfg_select!` keeps the first arm that holds, as items, statements or an expression.

cfg_select! {
    any(windows, target_os = "none") => {
        compile_error!("an arm that does not hold is never expanded");
    }
    all(unix, not(test)) => {
        const FAMILY: &str = "unix";
        fn separator() -> char { '/' }
    }
    _ => {
        const FAMILY: &str = "a later arm";
    }
}

macro_rules! either {
    ($condition:meta, $yes:block, $no:expr) => { cfg_select! { $condition => $yes _ => $no } };
}

fn main() {
    println!("{}", either!(unix, { 'y' }, 'n'));
    let bits = cfg_select! { false => missing(1, 2), true => 8 * 8, _ => 0 };
    cfg_select! {
        windows => {}
        _ => { let doubled = bits * 2; }
    }
    let row: [char; 3] = [separator(); (_)];
    println!("{FAMILY} {row:?} {doubled} {}", cfg!(any(unix, windows)));
}
