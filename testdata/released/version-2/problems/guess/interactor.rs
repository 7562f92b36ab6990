// Sends the case's number, and wants it back. Put the statement's conversation in its place.
fn main() {
    let mut interactor = solutions::Interactor::from_args();
    let n: i64 = interactor.input.read();
    interactor.send(n);
    let reply: i64 = interactor.solution.read();
    interactor.require(reply == n, format!("expected {n}, found {reply}"));
    interactor.accept();
}
