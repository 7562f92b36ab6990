// Accepts the answer's tokens. Read `checker.input` too, and require what the statement does.
fn main() {
    let mut checker = solutions::Checker::from_args();
    while let Some(expected) = checker.answer.try_read::<String>() {
        let found: String = checker.output.read();
        checker.require(found == expected, format!("expected {expected}, found {found}"));
    }
    checker.accept();
}
