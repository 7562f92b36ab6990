fn main() {
    std::fs::write("out.txt", std::fs::read("in.txt").unwrap()).unwrap();
}
