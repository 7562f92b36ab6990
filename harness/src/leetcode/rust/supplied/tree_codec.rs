// 297 and 449: one codec writes the tree, and another reads it back.
use super::{Codec, TreeNode};

type Tree = Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>;

pub struct Adapter;

impl Adapter {
    pub fn call(root: Tree) -> Tree {
        let text: String = Codec::new().serialize(root);
        Codec::new().deserialize(text)
    }
}
