use solutions::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut out = Output::stdout();
    while let Some((a, b)) = input.try_read::<(i64, i64)>() {
        out.line(a.abs_diff(b));
    }
}
