#[repr(C)]
struct Sample {
    x: f32,
    y: f32,
    count: u16,
}

#[repr(C)]
struct Weights([f64; 3]);

extern "C" fn weigh(sample: Sample, weights: Weights) -> f64 {
    let [a, b, c] = weights.0;
    a * f64::from(sample.x) + b * f64::from(sample.y) + c * f64::from(sample.count)
}

fn main() {
    println!("{}", weigh(Sample { x: 1.0, y: 2.0, count: 3 }, Weights([1.0; 3])));
}
