// The halves of an even number are the same.
use solutions::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut out = Output::stdout();
    let n: i64 = input.read();
    out.joined([n / 2, n - n / 2]);
}
