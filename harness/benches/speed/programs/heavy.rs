// Small functions in several modules, collections and a sort: what a split build could slow down.
use solutions::Random;
use std::collections::{BTreeSet, BinaryHeap, HashMap};

mod fenwick {
    pub struct Fenwick(pub Vec<u64>);

    impl Fenwick {
        pub fn add(&mut self, mut index: usize, amount: u64) {
            while index < self.0.len() {
                self.0[index] = super::modular::sum(self.0[index], amount);
                index |= index + 1;
            }
        }
    }
}

mod modular {
    pub fn sum(a: u64, b: u64) -> u64 {
        (a + b) % 998_244_353
    }
}

fn main() {
    let mut random = Random::new(1);
    let mut values: Vec<u64> = (0..1_500_000).map(|_| random.bits() >> 40).collect();
    let (mut tree, mut counts) = (fenwick::Fenwick(vec![0; 1 << 14]), HashMap::new());
    let (mut set, mut heap) = (BTreeSet::new(), BinaryHeap::new());
    for &value in &values {
        tree.add(value as usize % (1 << 14), value);
        *counts.entry(value % 5000).or_insert(0) += 1;
        set.insert(value % 20_000);
        heap.push(value);
        if heap.len() > 1000 {
            heap.pop();
        }
    }
    values.sort();
    let mut best = vec![0; 20_000];
    for item in values.iter().step_by(200).map(|value| (value % 97 + 1) as usize) {
        for room in (item..best.len()).rev() {
            best[room] = best[room].max(best[room - item] + item * item % 13);
        }
    }
    println!(
        "{} {} {} {:?} {}",
        tree.0[16_383],
        counts.len(),
        set.len(),
        heap.peek(),
        best[19_999]
    );
}
