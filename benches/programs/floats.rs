//! Five bodies under gravity.

#[derive(Clone, Copy)]
struct Body {
    at: [f64; 3],
    speed: [f64; 3],
    mass: f64,
}

fn step(bodies: &mut [Body], dt: f64) {
    for i in 0..bodies.len() {
        let (a, others) = bodies[i..].split_first_mut().unwrap();
        for b in others {
            let gap: [f64; 3] = std::array::from_fn(|k| a.at[k] - b.at[k]);
            let square = gap.iter().map(|d| d * d).sum::<f64>() + 0.01;
            let pull = dt / (square * square.sqrt());
            for k in 0..3 {
                a.speed[k] -= gap[k] * b.mass * pull;
                b.speed[k] += gap[k] * a.mass * pull;
            }
        }
    }
    for body in bodies {
        for k in 0..3 {
            body.at[k] += dt * body.speed[k];
        }
    }
}

fn main() {
    let body =
        |n: f64| Body { at: [n, n * n / 3.0, 1.0 - n], speed: [0.0, 0.1 * n, 0.0], mass: 1.0 + n };
    let mut bodies: Vec<Body> = (0..5).map(|n| body(n.into())).collect();
    for _ in 0..3_000_000 {
        step(&mut bodies, 0.001);
    }
    println!("{:.3?}", bodies[0].at);
}
