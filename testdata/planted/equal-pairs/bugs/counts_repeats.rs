// Counts repeats, not pairs.
use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let mut seen = std::collections::HashMap::new();
    for _ in 0..input.read::<usize>() {
        let n: usize = input.read();
        let a: Vec<i64> = input.vec(n);
        seen.clear();
        let mut pairs = 0;
        for value in a {
            let count = seen.entry(value).or_insert(0);
            pairs += *count;
            *count = 1;
        }
        println!("{pairs}");
    }
}
