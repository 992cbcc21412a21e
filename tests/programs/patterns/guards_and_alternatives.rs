//! A guard is asked once for each way in which its pattern matches.

fn main() {
    let mut asked = 0;
    let mut refuse = || {
        asked += 1;
        false
    };
    match (Some(4), 'x', true) {
        (Some(4 | 0..=9) | None, 'a'..='z' | 'x', true | _) if refuse() => {}
        (None | Some(1), _, _) if refuse() => {}
        _ => {}
    }
    println!("{asked}");

    match ((1, 2), [3, 4]) {
        ((a, _) | (_, a), [b, _] | [_, b]) if a * b == 6 => println!("{a} and {b}"),
        _ => println!("none"),
    }
}
