//! Finds the classes and methods of a Python source.

use super::statements::{self, Statement};
use super::types::read_type;
use crate::leetcode::outline::{
    Access, Class, MAX_CLASSES, MAX_MEMBERS, Member, Outline, SOLUTION, Start, is_announced,
};
use crate::leetcode::signature::{Function, Parameter, Type};
use std::ops::Range;

/// A source that uses one of these reads its own input. After a dot, only the first two count.
const INPUT_WORDS: [&str; 7] = ["stdin", "argv", "input", "raw_input", "open", "read", "fileinput"];

/// A statement, with those that are indented below it.
#[derive(Clone, Copy)]
struct Block<'a> {
    head: &'a Statement<'a>,
    body: &'a [Statement<'a>],
}

fn blocks<'a>(mut all: &'a [Statement<'a>]) -> Vec<Block<'a>> {
    let mut blocks = Vec::new();
    while let [head, rest @ ..] = all {
        let body;
        (body, all) =
            rest.split_at(rest.iter().take_while(|next| next.indent > head.indent).count());
        blocks.push(Block { head, body });
    }
    blocks
}

impl<'a> Block<'a> {
    /// The name after `keyword`, if the block starts with that.
    fn name_after(&self, keyword: &str) -> Option<&'a str> {
        self.head.words.get(1).copied().filter(|_| self.head.words[0] == keyword)
    }

    fn bytes(&self) -> Range<usize> {
        let last = self.body.last().unwrap_or(self.head);
        self.head.bytes(1).start..last.bytes(last.words.len()).end
    }

    fn has_words(&self, wanted: &[&str]) -> bool {
        let mut all = [self.head].into_iter().chain(self.body);
        all.any(|statement| statement.words.windows(wanted.len()).any(|words| words == wanted))
    }
}

pub fn read(text: &str) -> Outline {
    let all = statements::of(text);
    let top = blocks(&all);
    let is_class =
        |block: &&Block| block.name_after("class").is_some() && block.head.words.contains(&":");
    let classes = top.iter().filter(is_class).take(MAX_CLASSES);
    let classes: Vec<Class> = classes.map(|&block| class(block, &top, text)).collect();
    let is_named =
        classes.iter().any(|class| class.name == SOLUTION || is_announced(&class.name, text));
    let is_definition = |block: &Block| match block.head.words[..] {
        ["class" | "def" | "import" | "from" | "@", ..] | [_, "=" | ":", ..] => true,
        [only] => only.starts_with(['"', '\'']),
        _ => false,
    };
    let is_demo = |block: &Block| {
        let tries_class = classes.iter().any(|class| block.has_words(&[&class.name, "("]));
        !matches!(block.head.words[0], "class" | "def")
            && (block.has_words(&["__name__"]) || tries_class && !is_definition(block))
    };
    // Code that never uses the class and prints nothing is no program, whatever files it opens.
    let is_at_work = |block: &Block| {
        let is_other = block.name_after("class") != Some(SOLUTION);
        is_other && [SOLUTION, "print", "stdout"].iter().any(|word| block.has_words(&[word]))
    };
    let is_only_class =
        classes.iter().any(|class| class.name == SOLUTION) && !top.iter().any(is_at_work);
    let start = if is_only_class {
        Start::Nothing
    } else if all.iter().any(reads_input) {
        Start::Program
    } else if top.iter().any(is_demo) {
        Start::Demo
    } else if is_named || top.iter().all(is_definition) {
        // Other statements at the top then only fill tables.
        Start::Nothing
    } else {
        Start::Program
    };
    Outline { start, classes, ..Outline::default() }
}

fn reads_input(statement: &Statement) -> bool {
    let words = &statement.words;
    (0..words.len()).any(|at| {
        let before = at.checked_sub(1).map_or("", |before| words[before]);
        let is_called = words.get(at + 1) == Some(&"(") && !matches!(before, "." | "def");
        INPUT_WORDS[..2].contains(&words[at])
            || is_called && INPUT_WORDS.contains(&words[at])
            || words[at..].starts_with(&["os", ".", "read"])
    })
}

fn class(block: Block, top: &[Block], text: &str) -> Class {
    let name = block.head.words[1];
    let inside = blocks(block.body);
    let uses_nodes = block.has_words(&[".", "val"])
        || block.has_words(&[".", "left"])
        || block.has_words(&[".", "next"]);
    let mut constructor = None;
    let mut methods = Vec::new();
    for (index, &definition) in inside.iter().enumerate().take(MAX_MEMBERS) {
        let Some(method) = definition.name_after("def") else { continue };
        let decorators =
            inside[..index].iter().rev().take_while(|block| block.head.words[0] == "@");
        let is_static = decorators.into_iter().any(|block| block.has_words(&["staticmethod"]));
        let Some(mut member) = member(definition, is_static, text) else { continue };
        let is_caller = |other: &Block| {
            other.name_after("def") != Some(method) && other.has_words(&[".", method])
        };
        member.is_helper = inside.iter().any(is_caller);
        let untyped =
            member.function.parameters.iter().find(|parameter| parameter.kind == Type::Any);
        member.flaw = untyped.filter(|_| uses_nodes && name == SOLUTION).map(|parameter| {
            format!(
                "`{method}` does not say which of its parameters are nodes\n  help: give each a \
                 type as LeetCode's editor does, such as `{}: Optional[TreeNode]`",
                parameter.name
            )
        });
        if method == "__init__" {
            member.function.name = name.to_string();
            constructor = Some(member);
        } else if !method.starts_with("__") {
            // A later definition replaces an earlier one.
            methods.retain(|earlier: &Member| earlier.function.name != method);
            methods.push(member);
        }
    }
    let is_user = |other: &Block| {
        other.name_after("class").is_some_and(|user| user != name) && other.has_words(&[name])
    };
    Class {
        name: name.to_string(),
        header: String::new(),
        bytes: block.bytes(),
        has_state: constructor
            .as_ref()
            .is_some_and(|member| !member.function.parameters.is_empty()),
        constructor,
        methods,
        is_helper: top.iter().any(is_user),
    }
}

/// The indices of `separator` in `words`, where it is outside every bracket.
fn outer<'a>(words: &'a [&str], separator: &'a str) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..words.len()).filter(move |&at| {
        depth += i32::from(matches!(words[at], "(" | "[" | "{"))
            - i32::from(matches!(words[at], ")" | "]" | "}"));
        depth == 0 && words[at] == separator
    })
}

fn member(definition: Block, is_static: bool, text: &str) -> Option<Member> {
    let words = &definition.head.words;
    let close = outer(words, ")").next()?;
    let colon = outer(words, ":").next()?;
    // Older starting code gives the types in the docstring.
    let docstring = definition.body.first().filter(|first| first.words[0].starts_with(['"', '\'']));
    let docstring = docstring.map_or("", |first| first.words[0]);
    let documented = |label: &str| {
        let line = docstring.split_once(label)?.1.lines().next()?;
        Some(line.split(" Do not ").next()?.trim().to_string())
    };
    let parameter = |words: &[&str]| {
        let (name, annotation) = words.split_first()?;
        let annotated = annotation.split_first().map(|(_, words)| words.concat());
        let written = annotated
            .or_else(|| documented(&format!(":type {name}:")))
            .unwrap_or("Any".to_string());
        let is_optional = name.starts_with(['*', '/']) || outer(words, "=").next().is_some();
        let parameter = Parameter::new(name, read_type(&written), &written);
        (!is_optional).then_some(Parameter { may_hold_letters: true, ..parameter })
    };
    let inside = words.get(3..close)?;
    let ends: Vec<usize> = outer(inside, ",").chain([inside.len()]).collect();
    let starts = [0].into_iter().chain(ends.iter().map(|end| end + 1));
    let pieces = starts.zip(&ends).map(|(start, &end)| &inside[start..end]);
    let parameters = pieces.skip(usize::from(!is_static)).filter_map(parameter).collect();
    let annotated = words.get(close + 3..colon).map(<[&str]>::concat);
    let returns = annotated
        .or_else(|| documented(":rtype:"))
        .or_else(|| docstring.contains("Do not return anything").then(|| "None".to_string()))
        .map_or(Type::Any, |written| read_type(&written));

    let decorator = if is_static { "@staticmethod\n    " } else { "" };
    let types =
        if docstring.contains("type") { format!("\n        {docstring}") } else { String::new() };
    let header = format!("{decorator}{}{types}", &text[definition.head.bytes(colon + 1)]);
    let access = if words[1].starts_with('_') && words[1] != "__init__" {
        Access::Private
    } else {
        Access::Public
    };
    Some(Member {
        access,
        ..Member::new(Function::new(words[1], parameters, returns).with_inferred_result(), header)
    })
}
