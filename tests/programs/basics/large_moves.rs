//! A large value is not copied on the stack at each call that it passes through.

const SIZE: usize = 1 << 20;

struct Page([u8; 2048]);

fn first_bytes(mut old: Page, new: &Page) -> (u8, u8) {
    old.0[1] = 9;
    (old.0[0], new.0[0])
}

fn bumped(mut page: Page) -> Page {
    page.0[0] += 1;
    Page([page.0[0]; 2048])
}

/// The variable is given a new value between being moved and the call that it was moved for.
fn reused_variables() {
    let mut page = Page([1; 2048]);
    let pair = first_bytes(page, {
        page = Page([2; 2048]);
        &page
    });
    page = bumped(page);
    println!("{pair:?} {} {}", page.0[0], page.0[2047]);
}

fn main() {
    reused_variables();

    // There is room for the array once, and not twice.
    let thread = std::thread::Builder::new().stack_size(SIZE * 3 / 2);
    let boxed = thread.spawn(|| Box::new([7_u8; SIZE])).unwrap().join().unwrap();
    println!("{}", boxed[SIZE - 1]);
}
