use solutions::Input;

fn main() {
    let (a, b): (i32, i32) = Input::stdin().read();
    println!("{}", a * b);
}
