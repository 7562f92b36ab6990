// Allows the empty subarray.
use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let n: usize = input.read();
    let a: Vec<i64> = input.vec(n);
    let (mut best, mut here) = (a[0].max(0), a[0]);
    for i in 1..n {
        here = a[i].max(here + a[i]);
        best = best.max(here);
    }
    println!("{best}");
}
