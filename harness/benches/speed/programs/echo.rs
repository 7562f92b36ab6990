// Adds one to each number of the input.
use solutions::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut out = Output::stdout();
    while let Some(number) = input.try_read::<u32>() {
        out.line(number + 1);
    }
}
