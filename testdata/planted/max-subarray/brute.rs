use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let n: usize = input.read();
    let a: Vec<i64> = input.vec(n);
    let sums =
        (0..n).flat_map(|l| (l..n).map(move |r| (l, r))).map(|(l, r)| a[l..=r].iter().sum::<i64>());
    println!("{}", sums.max().unwrap());
}
