fn main() {
    let mut input = solutions::Input::stdin();
    for _ in 0..input.read::<u32>() {
        let count = input.read();
        let mut weights: Vec<u64> = input.vec(count);
        weights.sort();
        println!("{}", weights.iter().rev().take(2).sum::<u64>());
    }
}
