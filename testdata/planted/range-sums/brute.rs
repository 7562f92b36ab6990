use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let (n, q): (usize, usize) = input.read();
    let a: Vec<i64> = input.vec(n);
    for _ in 0..q {
        println!("{}", a[input.index()..=input.index()].iter().sum::<i64>());
    }
}
