#[unsafe(no_mangle)]
fn with_references(a: &mut u32, b: &mut u32) -> u32 {
    *a = 1;
    *b = 2;
    *a
}

#[unsafe(no_mangle)]
unsafe fn with_pointers(a: *mut u32, b: *mut u32) -> u32 {
    unsafe {
        *a = 1;
        *b = 2;
        *a
    }
}

fn main() {}
