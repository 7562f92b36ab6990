// 341: the result is all that the iterator yields. The harness passes the list as a string.
#[derive(Debug, PartialEq, Eq)]
pub enum NestedInteger {
    Int(i32),
    List(Vec<NestedInteger>),
}

/// Reads the items of a list whose `[` has been taken, and its `]`.
fn items(tokens: &mut dyn Iterator<Item = &str>) -> Vec<NestedInteger> {
    let mut all = Vec::new();
    while let Some(token) = tokens.next().filter(|token| *token != "]") {
        all.push(match token.parse() {
            Ok(integer) => NestedInteger::Int(integer),
            Err(_) => NestedInteger::List(items(tokens)),
        });
    }
    all
}

pub struct Adapter;

impl Adapter {
    pub fn call(nested_list: String) -> Vec<i32> {
        let spaced = nested_list.replace('[', "[ ").replace(']', " ]").replace(',', " ");
        let mut iterator =
            super::NestedIterator::new(items(&mut spaced.split_whitespace().skip(1)));
        let mut values = Vec::new();
        while iterator.has_next() {
            values.push(iterator.next());
        }
        values
    }
}
