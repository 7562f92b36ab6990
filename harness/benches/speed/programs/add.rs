use solutions::{Input, Output};

fn main() {
    let (a, b): (i64, i64) = Input::stdin().read();
    Output::stdout().line(a + b);
}
