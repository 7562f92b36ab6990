fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let output = std::io::read_to_string(std::io::stdin()).unwrap();
    std::fs::write(format!("{}judgemessage.txt", arguments[3]), format!("flag {}", arguments[4]))
        .unwrap();
    std::process::exit(output.trim().parse().unwrap());
}
