use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    for _ in 0..input.read::<usize>() {
        let n: usize = input.read();
        let a: Vec<i64> = input.vec(n);
        println!(
            "{}",
            (0..n).map(|i| a[..i].iter().filter(|&&b| b == a[i]).count()).sum::<usize>()
        );
    }
}
