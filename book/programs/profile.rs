#[inline(never)]
fn report(errors: u32) {
    if errors == 0 {
        std::hint::black_box(1_u8);
    } else {
        println!("trouble");
    }
}

fn main() {
    for run in 0..300 {
        report(run / 298);
    }
}
