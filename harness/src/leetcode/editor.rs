//! The text of LeetCode's editor, and the `leetcode!` line after it that makes it a program.

use super::signature::{Signature, Type, members};
use crate::base::rust_syntax::{Item, Syntax};
use crate::base::text::spliced;
use anyhow::Result;
use std::ops::Range;

const COMMENT: &str = "// What LeetCode supplies: `Solution`, the node types and `main`. `harness \
                       bundle` leaves it out.\n";
const CALL: &str = "solutions::leetcode!";
const LIST_NODE: &str = "#[derive(Clone, Debug, Eq, PartialEq)]
pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
impl ListNode { fn new(val: i32) -> Self { ListNode { val, next: None } } }
";
const TREE_NODE: &str = "#[derive(Debug, Eq, PartialEq)]
pub struct TreeNode {
    pub val: i32,
    pub left: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>,
    pub right: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>,
}

impl TreeNode { pub fn new(val: i32) -> Self { TreeNode { val, left: None, right: None } } }
";

/// A LeetCode-style solution.
#[derive(Clone, Debug)]
pub struct Editor {
    /// What LeetCode's editor accepts. Its lines are numbered as in the user's file.
    pub text: String,
    pub signature: Signature,
}

impl Editor {
    /// Reads `text` if it is in LeetCode's style. It then has the `leetcode!` line, or an `impl`
    /// and no `main`.
    pub fn detect(text: &str) -> Option<Result<Editor>> {
        let syntax = Syntax::new(text.to_string());
        let items = syntax.items(syntax.all());
        if !syntax.is_balanced {
            // The compiler explains unbalanced brackets best.
            return None;
        } else if items.iter().any(|item| is_call(&syntax, item)) {
            return Some(Editor::parse(text));
        }
        // A macro may hide a `main`.
        let may_have_main = syntax.all().any(|index| {
            syntax.at(index) == "main"
                && (matches!(syntax.before(index, 1), "fn" | ":") || syntax.at(index + 1) == "!")
        });
        let members = members(&syntax);
        if may_have_main || members.is_empty() {
            return None;
        }
        let editor = Editor::parse(text);
        (editor.is_ok() || members.iter().any(|member| member.owner == "Solution"))
            .then_some(editor)
    }

    pub fn parse(text: &str) -> Result<Editor> {
        let syntax = Syntax::new(text.to_string());
        let call = syntax.all().find(|&index| {
            syntax.at(index) == "solutions" && syntax.joined(index..index + 5) == CALL
        });
        let preferred = call
            .map_or("", |at| syntax.at(at + if syntax.is_path_separator(at + 7) { 9 } else { 6 }));
        let signature = Signature::find(&syntax, preferred)?;

        let is_node = |name: &str| {
            (name == "ListNode" && signature.involves(&Type::List))
                || (name == "TreeNode" && signature.involves(&Type::Tree))
        };
        let is_class = matches!(&signature, Signature::Design { class, .. } if class == "Solution");
        let is_supplied = |item: &Item| match (syntax.kind(item), syntax.name(item)) {
            ("fn", "main") => true,
            ("struct", name) => is_node(name) || (name == "Solution" && !is_class),
            ("impl", name) => {
                is_node(name)
                    && syntax
                        .items(item.body.clone().unwrap_or_default())
                        .iter()
                        .map(|item| syntax.name(item))
                        .eq(["new"])
            }
            _ => is_call(&syntax, item),
        };
        let mut removed = Vec::new();
        for item in syntax.items(syntax.all()).into_iter().filter(is_supplied) {
            // A doc comment before the `leetcode!` line ends the design template, so it is kept.
            removed.extend(
                syntax
                    .doc_comments_before(item.tokens.start)
                    .filter(|_| !is_call(&syntax, &item))
                    .cloned(),
            );
            removed.push(syntax.bytes(item.tokens));
        }
        let line_breaks =
            |range: Range<usize>| (range.clone(), "\n".repeat(text[range].matches('\n').count()));
        let kept = spliced(text, removed.into_iter().map(line_breaks).collect());
        Ok(Editor { text: kept.replace(COMMENT, "\n").trim_end().to_string() + "\n", signature })
    }

    /// `text` followed by the line that makes it a program.
    pub fn program(&self, text: &str) -> String {
        self.program_in("solutions", text)
    }

    /// Like [`program`](Self::program), with the library under the name `library`.
    pub fn program_in(&self, library: &str, text: &str) -> String {
        let target = match &self.signature {
            Signature::Function(function) => format!("Solution::{}", function.name),
            Signature::Design { class, methods, .. } => {
                let names: Vec<&str> = methods.iter().map(|method| method.name.as_str()).collect();
                format!("{class} {{ {} }}", names.join(", "))
            }
        };
        let end = if text.ends_with('\n') { "" } else { "\n" };
        format!("{text}{end}\n{COMMENT}{library}::leetcode!({target});\n")
    }

    /// As much as the compiler needs of what LeetCode puts around the text.
    pub fn surroundings(&self) -> String {
        let is_class =
            matches!(&self.signature, Signature::Design { class, .. } if class == "Solution");
        let parts = [
            (!is_class, "struct Solution;\n"),
            (self.signature.involves(&Type::List), LIST_NODE),
            (self.signature.involves(&Type::Tree), TREE_NODE),
            (true, "fn main() {}\n"),
        ];
        parts.into_iter().filter_map(|(is_there, text)| is_there.then_some(text)).collect()
    }

    /// The file to save for pasted text. It is that text, with the `leetcode!` line if it lacks
    /// one.
    pub fn file_for(&self, pasted: &str) -> String {
        let syntax = Syntax::new(pasted.to_string());
        let items = syntax.items(syntax.all());
        if items.iter().any(|item| is_call(&syntax, item)) {
            pasted.to_string()
        } else if items.iter().any(|item| syntax.name(item) == "main") {
            // Cargo uses the user's `main`, and the harness still sees the disabled line.
            self.program(pasted).replace(CALL, &format!("#[cfg(any())]\n{CALL}"))
        } else {
            self.program(pasted)
        }
    }

    /// The same signature with nothing solved, for a fresh attempt.
    pub fn blank(&self) -> String {
        let syntax = Syntax::new(self.text.clone());
        let (owner, declaration) = match &self.signature {
            Signature::Function(_) => ("Solution", String::new()),
            Signature::Design { class, .. } => (class.as_str(), format!("struct {class} {{}}\n\n")),
        };
        let imports = if self.signature.involves(&Type::Tree) {
            "use std::cell::RefCell;\nuse std::rc::Rc;\n\n"
        } else {
            ""
        };
        let is_judged =
            |name: &str| self.signature.functions().iter().any(|function| function.name == name);
        let judged = members(&syntax)
            .into_iter()
            .filter(|member| member.owner == owner && is_judged(syntax.name(&member.item)));
        let stubs: Vec<String> = judged
            .map(|member| {
                let header = member.item.keyword
                    ..member.item.body.map_or(member.item.tokens.end, |body| body.start) - 1;
                let visibility = if member.item.is_public { "pub " } else { "" };
                format!(
                    "    {visibility}{} {{\n        todo!()\n    }}\n",
                    &self.text[syntax.bytes(header)]
                )
            })
            .collect();
        let aliases: String = syntax
            .items(syntax.all())
            .into_iter()
            .filter(|item| syntax.kind(item) == "type")
            .filter(|item| stubs.iter().any(|stub| stub.contains(syntax.name(item))))
            .map(|item| format!("{}\n\n", &self.text[syntax.bytes(item.tokens)]))
            .collect();
        self.program(&format!(
            "{imports}{aliases}{declaration}impl {owner} {{\n{}}}\n",
            stubs.join("\n")
        ))
    }
}

fn is_call(syntax: &Syntax, item: &Item) -> bool {
    syntax.kind(item) == "solutions" && syntax.joined(item.keyword..item.keyword + 5) == CALL
}
