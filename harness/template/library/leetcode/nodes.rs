//! Linked lists and binary trees as text, in linear time and without recursion.

use super::text::{Decode, Encode, Reader};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

type Link<T> = Option<Rc<RefCell<T>>>;

/// The shape of `ListNode`.
pub trait List: Sized + 'static {
    fn join(val: i32, next: Option<Box<Self>>) -> Self;
    fn parts(&self) -> (i32, Option<&Self>);
}

/// The shape of `TreeNode`.
pub trait Tree: Sized + 'static {
    fn leaf(val: i32) -> Self;
    fn parts(&mut self) -> (i32, [&mut Link<Self>; 2]);
}

impl<T: List> Decode for Option<Box<T>> {
    fn decode(reader: &mut Reader) -> Self {
        let values = Vec::<i32>::decode(reader).into_iter();
        values.rev().fold(None, |next, val| Some(Box::new(T::join(val, next))))
    }
}

impl<T: List> Encode for Option<Box<T>> {
    fn encode(&self, out: &mut String) {
        let nodes = std::iter::successors(self.as_deref(), |node| node.parts().1);
        nodes.map(|node| node.parts().0).collect::<Vec<i32>>().encode(out);
    }
}

impl<T: Tree> Decode for Link<T> {
    fn decode(reader: &mut Reader) -> Self {
        if reader.peek() != Some('[') {
            let root = reader.tree.as_ref()?.upgrade()?.downcast().ok()?;
            return find(root, i32::decode(reader));
        }
        let values = Vec::<Option<i32>>::decode(reader).into_iter();
        let mut nodes = values.map(|val| Some(Rc::new(RefCell::new(T::leaf(val?)))));
        let root = nodes.next()??;
        let mut parents = VecDeque::from([Rc::clone(&root)]);
        while let Some(parent) = parents.pop_front() {
            for child in parent.borrow_mut().parts().1 {
                *child = nodes.next().flatten();
                parents.extend(child.clone());
            }
        }
        reader.tree = reader.peek().map(|_| Rc::downgrade(&root) as _);
        Some(root)
    }
}

/// The node with this value itself, not a copy: solutions compare such nodes by address.
fn find<T: Tree>(root: Rc<RefCell<T>>, wanted: i32) -> Link<T> {
    let mut unvisited = vec![root];
    while let Some(link) = unvisited.pop() {
        let mut node = link.borrow_mut();
        let (val, children) = node.parts();
        if val == wanted {
            return Some(Rc::clone(&link));
        }
        unvisited.extend(children.into_iter().filter_map(|child| child.clone()));
    }
    None
}

impl<T: Tree> Encode for Link<T> {
    fn encode(&self, out: &mut String) {
        let mut values: Vec<Option<i32>> = Vec::new();
        let mut queue = VecDeque::from([self.clone()]);
        while let Some(link) = queue.pop_front() {
            values.push(link.map(|node| {
                let mut node = node.borrow_mut();
                let (val, children) = node.parts();
                queue.extend(children.map(|child| child.clone()));
                val
            }));
            assert!(values.len() < 1 << 23, "the returned tree has a cycle, or millions of nodes");
        }
        while values.last() == Some(&None) {
            values.pop();
        }
        values.encode(out);
    }
}
