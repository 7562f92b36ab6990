pub fn at(index: usize) -> u32 {
    [1, 2, 3][index]
}
