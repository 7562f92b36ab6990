fn main() {
    let draft = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{draft}end");
}
