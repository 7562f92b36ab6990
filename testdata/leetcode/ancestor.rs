use std::cell::RefCell;
use std::rc::Rc;

type Tree = Option<Rc<RefCell<TreeNode>>>;

impl Solution {
    pub fn ancestor(root: Tree, p: Tree, q: Tree) -> Tree {
        let node = root?;
        if [&p, &q].into_iter().flatten().any(|wanted| Rc::ptr_eq(wanted, &node)) {
            return Some(node);
        }
        let sides = [node.borrow().left.clone(), node.borrow().right.clone()];
        match sides.map(|side| Self::ancestor(side, p.clone(), q.clone())) {
            [Some(_), Some(_)] => Some(node),
            [left, right] => left.or(right),
        }
    }
}
