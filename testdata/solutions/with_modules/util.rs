mod table;

pub fn pick(index: usize) -> u32 {
    let mut input = solutions::Input::new(&b"100"[..]);
    input.read::<u32>() + table::at(index)
}
