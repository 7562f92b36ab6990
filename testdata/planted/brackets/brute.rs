use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let mut s: String = input.read();
    while s.contains("()") {
        s = s.replace("()", "");
    }
    println!("{}", s.is_empty());
}
