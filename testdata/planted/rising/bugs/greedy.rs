// Never replaces an end.
use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let n: usize = input.read();
    let a: Vec<i64> = input.vec(n);
    let mut ends: Vec<i64> = Vec::new();
    for value in a {
        let place = ends.partition_point(|&end| end < value);
        if place == ends.len() {
            ends.push(value)
        }
    }
    println!("{}", ends.len());
}
