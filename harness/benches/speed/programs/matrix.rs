// Products of a modint from one module, in a matrix from another.
mod modint {
    #[derive(Clone, Copy, Default)]
    pub struct Mod(pub u32);

    const MODULUS: u64 = 998_244_353;

    impl std::ops::Add for Mod {
        type Output = Mod;
        fn add(self, other: Mod) -> Mod {
            Mod(((self.0 as u64 + other.0 as u64) % MODULUS) as u32)
        }
    }

    impl std::ops::Mul for Mod {
        type Output = Mod;
        fn mul(self, other: Mod) -> Mod {
            Mod((self.0 as u64 * other.0 as u64 % MODULUS) as u32)
        }
    }
}

mod matrix {
    use crate::modint::Mod;

    #[derive(Clone, Copy)]
    pub struct Matrix<const N: usize>(pub [[Mod; N]; N]);

    impl<const N: usize> std::ops::Mul for Matrix<N> {
        type Output = Self;
        fn mul(self, other: Self) -> Self {
            let cell = |i: usize, j: usize| {
                (0..N).fold(Mod(0), |sum, k| sum + self.0[i][k] * other.0[k][j])
            };
            Matrix(std::array::from_fn(|i| std::array::from_fn(|j| cell(i, j))))
        }
    }
}

use matrix::Matrix;
use modint::Mod;

fn main() {
    let n: u32 = solutions::Input::stdin().read();
    let mut product = Matrix([[Mod(1), Mod(0)], [Mod(0), Mod(1)]]);
    for step in 0..3 * n {
        product = product * Matrix([[Mod(step), Mod(1)], [Mod(1), Mod(2)]]);
    }
    println!("{}", product.0[0][0].0);
}
