// Disjoint sets from one module, joined at the whim of a generator from another.
mod sets {
    pub struct Sets(Vec<usize>);

    impl Sets {
        pub fn new(size: usize) -> Sets {
            Sets((0..size).collect())
        }

        fn root(&mut self, mut item: usize) -> usize {
            while self.0[item] != item {
                self.0[item] = self.0[self.0[item]];
                item = self.0[item];
            }
            item
        }

        pub fn join(&mut self, a: usize, b: usize) -> bool {
            let (a, b) = (self.root(a), self.root(b));
            self.0[a] = b;
            a != b
        }
    }
}

mod noise {
    pub struct Noise(pub u64);

    impl Noise {
        pub fn below(&mut self, bound: usize) -> usize {
            self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (self.0 >> 33) as usize % bound
        }
    }
}

fn main() {
    let n: usize = solutions::Input::stdin().read();
    let mut sets = sets::Sets::new(n);
    let mut noise = noise::Noise(1);
    println!("{}", (0..4 * n).filter(|_| sets.join(noise.below(n), noise.below(n))).count());
}
