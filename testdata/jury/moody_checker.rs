// Rules as the first word of the case's input says.
fn main() {
    let input = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    match input.trim() {
        "crash" => panic!("a bug in the checker"),
        "hang" => std::thread::sleep(std::time::Duration::from_secs(60)),
        code => {
            eprintln!("the checker says {code}");
            std::process::exit(code.parse().unwrap());
        }
    }
}
