// With an argument, it adds the numbers up as they come instead of keeping them.
use solutions::Input;

fn main() {
    let mut input = Input::stdin();
    let n: usize = input.read();
    if std::env::args().len() > 1 {
        return println!("{}", (0..n).map(|_| input.read::<i64>()).sum::<i64>());
    }
    println!("{}", input.vec::<i64>(n).iter().sum::<i64>());
}
