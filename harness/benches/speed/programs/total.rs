use solutions::Input;

fn main() {
    let mut input = Input::stdin();
    let n: usize = input.read();
    println!("{}", input.vec::<i64>(n).iter().sum::<i64>());
}
