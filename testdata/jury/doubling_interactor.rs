// Passes on the case's order, and wants to hear 42.
fn main() {
    let mut interactor = solutions::Interactor::from_args();
    let order: String = interactor.input.read();
    match order.as_str() {
        "jury-crashes" => panic!("a bug in the interactor"),
        "jury-hangs" => std::thread::sleep(std::time::Duration::from_secs(60)),
        "jury-floods" => (0..50_000).for_each(|_| interactor.send("jury-floods")),
        _ => interactor.send(&order),
    }
    let reply: i64 = interactor.solution.read();
    interactor.require(reply == 42, "that is not 42");
    interactor.accept();
}
