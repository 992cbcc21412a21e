const STEP: u32 = 1;

fn main() {
    let step = STEP;
    fn next(n: u32) -> u32 {
        n + step
    }
    next(1);
}
