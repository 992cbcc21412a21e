use std::panic::{self, Location};

trait Probe {
    #[track_caller]
    fn line(&self) -> u32;

    fn unmarked(&self) -> u32;
}

impl Probe for u8 {
    fn line(&self) -> u32 {
        Location::caller().line()
    }

    #[track_caller]
    fn unmarked(&self) -> u32 {
        Location::caller().line()
    }
}

fn main() {
    let object: &dyn Probe = &1_u8;
    println!("{} {}", 1_u8.line(), 1_u8.unmarked());
    println!("{}", object.line());

    panic::set_hook(Box::new(|info| println!("column {}", info.location().unwrap().column())));
    let values = vec![1];
    assert!(panic::catch_unwind(|| values[1]).is_err());
}
