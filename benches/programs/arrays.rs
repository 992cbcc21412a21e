//! A sieve, and a product of matrices by index.

fn primes_below(limit: usize) -> usize {
    let mut is_prime = vec![true; limit];
    let mut count = 0;
    for n in 2..limit {
        if is_prime[n] {
            count += 1;
            for multiple in (n * n..limit).step_by(n) {
                is_prime[multiple] = false;
            }
        }
    }
    count
}

fn square(matrix: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let side = matrix.len();
    let mut product = vec![vec![0_u32; side]; side];
    for i in 0..side {
        for k in 0..side {
            for j in 0..side {
                product[i][j] = product[i][j].wrapping_add(matrix[i][k].wrapping_mul(matrix[k][j]));
            }
        }
    }
    product
}

fn main() {
    let mut matrix: Vec<Vec<u32>> =
        (0..300).map(|i| (0..300).map(|j| i * 7 + j).collect()).collect();
    for _ in 0..8 {
        matrix = square(&matrix);
    }
    println!("{} {}", (0..10).map(|n| primes_below(3_000_000 + n)).sum::<usize>(), matrix[5][9]);
}
