use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let n: usize = input.read();
    let a: Vec<i64> = input.vec(n);
    let mut best = vec![1; n];
    for i in 0..n {
        for j in (0..i).filter(|&j| a[j] < a[i]) {
            best[i] = best[i].max(best[j] + 1);
        }
    }
    println!("{}", best.iter().max().unwrap());
}
