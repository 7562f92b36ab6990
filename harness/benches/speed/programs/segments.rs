// A generic segment tree from one module, over a monoid from another.
mod monoid {
    pub trait Monoid: Copy {
        const EMPTY: Self;
        fn join(self, other: Self) -> Self;
    }

    /// The sum, and the best sum of a prefix.
    #[derive(Clone, Copy)]
    pub struct Prefix(pub i64, pub i64);

    impl Monoid for Prefix {
        const EMPTY: Prefix = Prefix(0, 0);
        fn join(self, other: Prefix) -> Prefix {
            Prefix(self.0 + other.0, self.1.max(self.0 + other.1))
        }
    }
}

mod tree {
    use crate::monoid::Monoid;

    pub struct Tree<M>(Vec<M>);

    impl<M: Monoid> Tree<M> {
        pub fn new(size: usize) -> Self {
            Tree(vec![M::EMPTY; 2 * size])
        }

        pub fn set(&mut self, index: usize, value: M) {
            let mut node = index + self.0.len() / 2;
            self.0[node] = value;
            while node > 1 {
                node /= 2;
                self.0[node] = self.0[2 * node].join(self.0[2 * node + 1]);
            }
        }

        pub fn suffix(&self, start: usize) -> M {
            let (mut node, mut end, mut total) = (start + self.0.len() / 2, self.0.len(), M::EMPTY);
            while node < end {
                if node % 2 == 1 {
                    total = total.join(self.0[node]);
                }
                (node, end) = (node.div_ceil(2), end / 2);
            }
            total
        }
    }
}

fn main() {
    let n: usize = solutions::Input::stdin().read();
    let mut tree = tree::Tree::new(1 << 16);
    let mut total = 0;
    for step in 0..n {
        let value = (step * 7919 % 201) as i64 - 100;
        tree.set(step * 40_503 % (1 << 16), monoid::Prefix(value, value.max(0)));
        total ^= tree.suffix(step * 9973 % (1 << 16)).1;
    }
    println!("{total}");
}
