fn main() {
    let mut checker = solutions::Checker::from_args();
    let (expected, found): (i64, i64) = (checker.answer.read(), checker.output.read());
    checker.require(expected == found, format!("expected {expected}"));
    checker.accept();
}
