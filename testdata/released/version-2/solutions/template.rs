// {{title}}
// {{url}}
use solutions::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut out = Output::stdout();
    let n: i64 = input.read();
    out.line(n);
}
