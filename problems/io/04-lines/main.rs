use solutions::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut out = Output::stdout();
    let n: usize = input.read();
    for _ in 0..n {
        let line = input.line();
        out.joined(line.split_whitespace().rev());
    }
}
