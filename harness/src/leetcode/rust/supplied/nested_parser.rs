// 385: the solution builds a `NestedInteger`. The harness gets it as a string.
#[derive(Debug, PartialEq, Eq)]
pub enum NestedInteger {
    Int(i32),
    List(Vec<NestedInteger>),
}

fn text_of(nested: &NestedInteger) -> String {
    match nested {
        NestedInteger::Int(integer) => integer.to_string(),
        NestedInteger::List(items) => {
            format!("[{}]", items.iter().map(text_of).collect::<Vec<_>>().join(","))
        }
    }
}

pub struct Adapter;

impl Adapter {
    pub fn call(text: String) -> String {
        text_of(&super::Solution::deserialize(text))
    }
}
