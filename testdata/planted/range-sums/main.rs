use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let (n, q): (usize, usize) = input.read();
    let a: Vec<i64> = input.vec(n);
    let mut sums = vec![0; n + 1];
    for i in 0..n {
        sums[i + 1] = sums[i] + a[i];
    }
    for _ in 0..q {
        let (l, r): (usize, usize) = input.read();
        println!("{}", sums[r] - sums[l - 1]);
    }
}
