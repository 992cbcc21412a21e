// What the library says about a bad range of a string, and how its values print.

use std::panic;
use std::sync::mpsc::TrySendError;

fn bad_ranges() {
    panic::set_hook(Box::new(|info| println!("{}", info.payload_as_str().unwrap())));
    let text = "héllo";
    for (start, end) in [(2, 4), (0, 2), (9, 10), (2, 9), (4, 3)] {
        assert!(panic::catch_unwind(|| &text[start..end]).is_err());
    }
    for last in [1, 6, 9] {
        assert!(panic::catch_unwind(|| &text[..=last]).is_err());
    }
}

fn main() {
    bad_ranges();
    println!("{:?} {:?}", [1, 2].iter(), [3].iter_mut());
    println!("{:?}", [1, 2].iter().map(|n| n + 1));
    println!("{:?} {:?}", TrySendError::Full(1), TrySendError::Disconnected(1));
}
