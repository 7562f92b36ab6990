//! Finds the classes and functions of a C++ or Java source. Their dialects read the types.

use super::outline::{
    Access, Class, MAX_CLASSES, MAX_MEMBERS, Member, Outline, SOLUTION, Start, is_used_outside,
};
use super::signature::Function;
use crate::base::curly_syntax::{CurlyTokenKind, Dialect, tokens};
use std::collections::HashMap;
use std::ops::Range;

const CLASS_KEYWORDS: [&str; 5] = ["class", "struct", "interface", "enum", "record"];

/// A source as words, without its comments and its lines for the preprocessor.
pub struct Code<'a> {
    text: &'a str,
    pub words: Vec<&'a str>,
    starts: Vec<usize>,
    /// For each word, the index of the word after it, or after the group that it opens.
    after: Vec<usize>,
    /// The text of each line for the preprocessor.
    pub directives: Vec<&'a str>,
    /// For each name, the indices at which it is called or referred to as a function.
    calls: HashMap<&'a str, Vec<usize>>,
}

/// A function as it is written.
pub struct Declaration<'a> {
    /// Its modifiers and its result's type.
    pub prefix: &'a [&'a str],
    pub name: &'a str,
    /// The words of each parameter that has no default value.
    pub parameters: Vec<&'a [&'a str]>,
    /// In C++, what the last label before it says.
    pub label: Access,
    header: Range<usize>,
    pub words: Range<usize>,
}

/// Some bytes of a source, and the text to put in their place.
pub type Edit = (Range<usize>, String);

/// Turns a declaration into a function, and tells who may call it.
pub type Reader<'a> = &'a dyn Fn(&Declaration) -> (Function, Access);

impl<'a> Code<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Code<'a> {
        let mut code = Code {
            text,
            words: Vec::new(),
            starts: Vec::new(),
            after: Vec::new(),
            directives: Vec::new(),
            calls: HashMap::new(),
        };
        let mut open = Vec::new();
        let mut all = tokens(text.as_bytes(), dialect);
        while let Some(token) = all.next() {
            let word = &text[token.bytes.clone()];
            if word == "#" {
                let end = all.find(|token| token.kind == CurlyTokenKind::LineEnd);
                code.directives
                    .push(&text[token.bytes.start..end.map_or(text.len(), |end| end.bytes.start)]);
            } else if !matches!(token.kind, CurlyTokenKind::Space | CurlyTokenKind::LineEnd) {
                let index = code.words.len();
                code.words.push(word);
                code.starts.push(token.bytes.start);
                code.after.push(index + 1);
                match word {
                    "(" | "[" | "{" => open.push(index),
                    ")" | "]" | "}" => {
                        open.pop().into_iter().for_each(|opener| code.after[opener] = index + 1)
                    }
                    _ => {}
                }
            }
        }
        // A group that is never closed runs to the end. The compiler will explain that.
        open.into_iter().for_each(|opener| code.after[opener] = code.words.len() + 1);
        for (index, word) in code.words.iter().enumerate() {
            let is_referred_to = code.words[..index].ends_with(&[":", ":"]);
            if is_referred_to || code.words.get(index + 1) == Some(&"(") {
                code.calls.entry(word).or_default().push(index);
            }
        }
        code
    }

    pub fn at(&self, index: usize) -> &'a str {
        self.words.get(index).copied().unwrap_or_default()
    }

    pub fn bytes(&self, words: Range<usize>) -> Range<usize> {
        let last = words.end.min(self.words.len()) - 1;
        self.starts[words.start]..self.starts[last] + self.words[last].len()
    }

    /// The indices in `words` that are not inside a group.
    pub fn outer(&self, words: Range<usize>) -> impl Iterator<Item = usize> {
        let end = words.end.min(self.words.len());
        let first = (words.start < end).then_some(words.start);
        std::iter::successors(first, move |&index| {
            Some(self.after[index]).filter(|&next| next < end)
        })
    }

    pub fn inside(&self, opener: usize) -> Range<usize> {
        opener + 1..self.after[opener] - 1
    }

    /// The index of the `}` that closes the block in which the word at `index` stands.
    pub fn end_of_block(&self, index: usize) -> Option<usize> {
        self.outer(index..usize::MAX).find(|&index| self.at(index) == "}")
    }

    /// Whether the word at `index` is in a function's body, and not directly in a class or a file.
    pub fn is_in_function(&self, index: usize) -> bool {
        let mut around = (1..index).filter(|&opener| self.after[opener] > index);
        around.any(|opener| self.at(opener) == "{" && self.at(opener - 1) == ")")
    }

    /// Splits `words` into declarations. Each ends with a `;`, a body, or a label's `:`.
    pub fn statements(&self, words: Range<usize>) -> Vec<Range<usize>> {
        let mut all = Vec::new();
        let mut start = words.start;
        let mut is_initialising = false;
        let mut has_value = false;
        for index in self.outer(words) {
            let before = self.at(index.wrapping_sub(1));
            let ends = match self.at(index) {
                ";" => true,
                ":" => index == start + 1 && label_access(before).is_some(),
                // In `Grid() : rows{3} {}`, only the second group is the body.
                "{" => !has_value && (!is_initialising || matches!(before, ")" | "}")),
                _ => false,
            };
            is_initialising |= self.at(index) == ":" && before == ")";
            has_value |= self.at(index) == "="
                && !self.words[start..index]
                    .iter()
                    .take(12)
                    .any(|word| matches!(*word, "operator" | "template"));
            if ends {
                all.push(start..self.after[index]);
                start = self.after[index];
                is_initialising = false;
                has_value = false;
            }
        }
        all
    }

    pub fn top_level(&self) -> Vec<Range<usize>> {
        self.statements(0..self.words.len())
    }

    /// The indices in a statement that are outside every group and all angle brackets.
    fn plain(&self, statement: Range<usize>) -> impl Iterator<Item = usize> {
        let mut angles = 0;
        self.outer(statement).filter(move |&index| {
            angles += i32::from(self.at(index) == "<") - i32::from(self.at(index) == ">");
            angles <= 0 && self.at(index) != ">"
        })
    }

    /// The function that a statement defines or declares, if it does.
    pub fn declaration(&self, statement: Range<usize>, label: Access) -> Option<Declaration<'_>> {
        let is_annotation = |opener: usize| {
            self.at(opener.wrapping_sub(2)) == "@"
                || self.at(opener.wrapping_sub(1)).starts_with("__")
        };
        let mut plain = self.plain(statement.clone());
        let opener = plain.find(|&index| {
            matches!(self.at(index), "=" | "{") || self.at(index) == "(" && !is_annotation(index)
        })?;
        let prefix = self.words.get(statement.start..opener.checked_sub(1)?)?;
        let is_other = prefix.iter().any(|word| {
            CLASS_KEYWORDS[2..].contains(word) || matches!(*word, "operator" | "~" | "friend")
        });
        if self.at(opener) != "(" || is_other || !is_name(self.at(opener - 1)) {
            return None;
        }
        let inside = self.inside(opener);
        let mut ends: Vec<usize> =
            self.plain(inside.clone()).filter(|&index| self.at(index) == ",").collect();
        ends.push(inside.end.min(self.words.len()));
        let starts = [inside.start].into_iter().chain(ends.iter().map(|end| end + 1));
        let parameters = starts.zip(&ends).map(|(start, &end)| &self.words[start.min(end)..end]);
        let body = self.outer(statement.clone()).last()?;
        Some(Declaration {
            prefix,
            name: self.at(opener - 1),
            parameters: parameters
                .filter(|words| !matches!(words, [] | ["void"]) && !words.contains(&"="))
                .collect(),
            label,
            // A constructor's initialisers are a part of the solution, unless they call its base.
            header: statement.start
                ..self
                    .outer(opener..body)
                    .find(|&index| {
                        self.at(index) == ":" && !self.at(index + 1).starts_with(char::is_uppercase)
                    })
                    .unwrap_or(body),
            words: statement,
        })
    }

    /// The class that a statement defines, if it does.
    fn class(&self, statement: Range<usize>, default: Access, read: Reader) -> Option<Class> {
        let keyword = self
            .plain(statement.clone())
            .take_while(|&index| self.at(index) != "(")
            .find(|&index| CLASS_KEYWORDS.contains(&self.at(index)))?;
        let body = self.outer(statement.clone()).last().filter(|&index| self.at(index) == "{")?;
        let name = Some(self.at(keyword + 1)).filter(|name| is_name(name))?;
        let is_function = self.at(keyword) == "struct"
            && self.outer(keyword..body).any(|index| self.at(index) == "(");
        if is_function {
            return None;
        }
        let mut label = if self.at(keyword) == "struct" { Access::Public } else { default };
        let mut declarations = Vec::new();
        for member in self.statements(self.inside(body)) {
            match label_access(self.at(member.start)).filter(|_| self.at(member.start + 1) == ":") {
                Some(access) => label = access,
                None => declarations.extend(self.declaration(member, label)),
            }
        }
        let mut definitions = HashMap::<&str, Vec<Range<usize>>>::new();
        for declaration in &declarations {
            definitions.entry(declaration.name).or_default().push(declaration.words.clone());
        }
        let is_helper = |name: &str| {
            let calls = self.calls.get(name).into_iter().flatten().copied();
            // A `main` that tries the solution calls the very function that is wanted.
            let mains = definitions.get("main").into_iter().flatten().cloned();
            let own: Vec<Range<usize>> = definitions[name].iter().cloned().chain(mains).collect();
            is_used_outside(calls.filter(|at| statement.contains(at)), &own)
        };
        // A static function may be an argument, as in `sort(begin, end, less)`.
        let is_passed = |declaration: &Declaration| {
            let mut words =
                self.words[statement.start..statement.end.min(self.words.len())].windows(3);
            declaration.prefix.contains(&"static")
                && words.any(|words| words == [",", declaration.name, ")"])
        };
        let member = |declaration: &Declaration| {
            let (function, access) = read(declaration);
            let header = self.text[self.bytes(declaration.header.clone())].to_string();
            Member {
                access,
                is_helper: is_helper(declaration.name) || is_passed(declaration),
                ..Member::new(function, header)
            }
        };
        let members =
            declarations.iter().filter(|declaration| declaration.name != "main").take(MAX_MEMBERS);
        let (constructors, methods): (Vec<Member>, Vec<Member>) =
            members.map(member).partition(|member| member.function.name == name);
        let constructor = constructors.into_iter().min_by_key(|member| {
            (member.access, !member.is_callable(), member.function.parameters.is_empty())
        });
        let mentions = (0..self.words.len()).filter(|&index| self.at(index) == name);
        Some(Class {
            name: name.to_string(),
            header: self.text[self.bytes(statement.start..body)].to_string(),
            bytes: self.bytes(statement.clone()),
            has_state: constructor
                .as_ref()
                .is_some_and(|member| !member.function.parameters.is_empty()),
            constructor,
            methods,
            is_helper: name != SOLUTION && is_used_outside(mentions, &[statement]),
        })
    }

    /// `default` is the access of a class's members before any label. A source that has a `main`
    /// and one of the `input_words` is a program.
    pub fn outline(&self, default: Access, input_words: &[&str], read: Reader) -> Outline {
        let has_main = self.calls.contains_key("main")
            || self.directives.iter().any(|line| line.contains("main"));
        let reads_input = self.words.iter().any(|word| input_words.contains(word))
            || self
                .directives
                .iter()
                .any(|line| input_words.iter().any(|word| line.contains(word)));
        let start = match (has_main, reads_input) {
            (false, _) => Start::Nothing,
            (true, false) => Start::Demo,
            (true, true) => Start::Program,
        };
        let classes = self
            .top_level()
            .into_iter()
            .filter_map(|statement| self.class(statement, default, read));
        Outline { start, classes: classes.take(MAX_CLASSES).collect(), ..Outline::default() }
    }
}

fn label_access(word: &str) -> Option<Access> {
    match word {
        "public" => Some(Access::Public),
        "private" | "protected" => Some(Access::Private),
        _ => None,
    }
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
}

/// The words as one text, with spaces only where they are needed.
pub fn joined(words: &[&str]) -> String {
    let mut text = String::new();
    for word in words {
        if is_name(word) && text.ends_with(|letter: char| letter.is_alphanumeric() || letter == '_')
        {
            text.push(' ');
        }
        text += word;
    }
    text
}
