//! Reads from the editor's text what is to be called, and with which types.

use crate::base::rust_syntax::{Item, Syntax};
use crate::base::text::escape::brief;
use anyhow::{Result, anyhow, bail};
use std::fmt;
use std::ops::Range;

/// The most parameters that the library's driver can pass.
const MAX_PARAMETERS: usize = 10;
const MAX_TYPE_DEPTH: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Unit,
    Bool,
    Integer {
        is_signed: bool,
        bits: u32,
    },
    Float,
    Char,
    Text,
    Vec(Box<Type>),
    /// `Option<i32>`.
    Nullable,
    List,
    Tree,
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Type::Integer { is_signed, bits } => {
                return write!(out, "{}{bits}", if *is_signed { 'i' } else { 'u' });
            }
            Type::Vec(item) => return write!(out, "Vec<{item}>"),
            Type::Unit => "()",
            Type::Bool => "bool",
            Type::Float => "f64",
            Type::Char => "char",
            Type::Text => "String",
            Type::Nullable => "Option<i32>",
            Type::List => "Option<Box<ListNode>>",
            Type::Tree => "Option<Rc<RefCell<TreeNode>>>",
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    pub is_in_place: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
}

impl Function {
    /// The type of what is judged: the returned value or, with none, the changed argument.
    pub fn result(&self) -> &Type {
        let changed = self
            .parameters
            .iter()
            .find(|parameter| parameter.is_in_place && self.returns == Type::Unit);
        changed.map_or(&self.returns, |parameter| &parameter.kind)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Signature {
    Function(Function),
    Design { class: String, new: Function, methods: Vec<Function> },
}

/// A function of an `impl` block without a trait.
pub struct Member {
    pub owner: String,
    pub item: Item,
}

pub fn members(syntax: &Syntax) -> Vec<Member> {
    let blocks = syntax
        .items(syntax.all())
        .into_iter()
        .filter(|item| syntax.kind(item) == "impl" && syntax.at(item.keyword + 2) == "{");
    let functions = blocks.flat_map(|block| {
        let owner = syntax.name(&block).to_string();
        syntax
            .items(block.body.unwrap_or_default())
            .into_iter()
            .map(move |item| Member { owner: owner.clone(), item })
    });
    functions.filter(|member| syntax.kind(&member.item) == "fn").collect()
}

impl Signature {
    /// `preferred` is the function or class that was chosen before, if any.
    pub fn find(syntax: &Syntax, preferred: &str) -> Result<Signature> {
        let finder = EntryFinder { syntax, members: members(syntax), preferred };
        match finder.solution_function() {
            Some(member) => finder.function_signature(&member.item),
            None => finder.design_signature(),
        }
    }

    pub fn functions(&self) -> Vec<&Function> {
        match self {
            Signature::Function(function) => vec![function],
            Signature::Design { new, methods, .. } => methods.iter().chain([new]).collect(),
        }
    }

    /// Whether a parameter or a result is, or holds, this type.
    pub fn involves(&self, wanted: &Type) -> bool {
        let innermost = |mut kind: &Type| {
            while let Type::Vec(item) = kind {
                kind = item;
            }
            kind == wanted
        };
        self.functions().iter().any(|function| {
            innermost(&function.returns)
                || function.parameters.iter().any(|parameter| innermost(&parameter.kind))
        })
    }
}

/// Chooses what LeetCode would call, among all that the solver has written.
struct EntryFinder<'a> {
    syntax: &'a Syntax,
    members: Vec<Member>,
    preferred: &'a str,
}

impl EntryFinder<'_> {
    fn name(&self, member: &Member) -> &str {
        self.syntax.name(&member.item)
    }

    fn members_of(&self, owner: &str) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.owner == owner)
    }

    /// Whether `owner` has a constructor and a method, as the class of a design problem does.
    fn is_class(&self, owner: &str) -> bool {
        self.members_of(owner).any(|member| self.name(member) == "new")
            && self.members_of(owner).any(|member| takes_self(self.syntax, &member.item))
    }

    /// Whether `name` is used outside its `definition`. What other code calls or holds is a helper.
    fn is_helper(&self, name: &str, definition: &[&Range<usize>]) -> bool {
        let syntax = self.syntax;
        syntax.all().any(|index| {
            syntax.at(index) == name
                && !definition.iter().any(|tokens| tokens.contains(&index))
                && !matches!(syntax.before(index, 1), "struct" | "impl" | "for")
        })
    }

    /// The function of `impl Solution` that is most likely the one to judge.
    fn solution_function(&self) -> Option<&Member> {
        let is_class = self.is_class("Solution");
        let candidates = self.members_of("Solution").filter(|member| {
            self.name(member) != "new"
                && (!is_class || member.item.is_public && !takes_self(self.syntax, &member.item))
        });
        candidates.take(200).min_by_key(|member| {
            (
                self.name(member) != self.preferred,
                !member.item.is_public,
                self.is_helper(self.name(member), &[&member.item.tokens]),
                function(self.syntax, &member.item).is_err(),
            )
        })
    }

    fn function_signature(&self, item: &Item) -> Result<Signature> {
        let syntax = self.syntax;
        let declares_api =
            ["API is already defined", "API is defined for you", "Forward declaration of"]
                .iter()
                .any(|phrase| syntax.text.contains(phrase));
        if takes_self(syntax, item) || syntax.before(item.keyword, 1) == "unsafe" || declares_api {
            bail!(
                "`{}` relies on an API that only LeetCode has, so it cannot be judged here",
                syntax.name(item)
            );
        }
        function(syntax, item).map(Signature::Function)
    }

    /// The `new` of the class that is most likely the one to judge.
    fn constructor(&self) -> Option<&Member> {
        let is_constructor =
            |member: &&Member| self.name(member) == "new" && self.is_class(&member.owner);
        self.members.iter().filter(is_constructor).take(50).min_by_key(|new| {
            let definition: Vec<&Range<usize>> =
                self.members_of(&new.owner).map(|member| &member.item.tokens).collect();
            let is_announced = self.syntax.text.contains(&format!("Your {} object", new.owner));
            (new.owner != self.preferred, !is_announced, self.is_helper(&new.owner, &definition))
        })
    }

    fn design_signature(&self) -> Result<Signature> {
        let syntax = self.syntax;
        let Some(Member { owner, item }) = self.constructor() else {
            bail!(
                "found neither `impl Solution` with a function, nor a struct with `new` and \
                 methods; paste all the text of LeetCode's Rust editor"
            )
        };
        // A method with types that no case can hold is the solver's helper.
        let methods: Vec<Function> = self
            .members_of(owner)
            .filter(|member| takes_self(syntax, &member.item))
            .filter_map(|member| function(syntax, &member.item).ok())
            .collect();
        if methods.is_empty() {
            bail!(
                "no method of `{owner}` has types that a case can hold, so it cannot be judged \
                 here"
            );
        } else if owner == "Codec" {
            bail!(
                "LeetCode judges `{owner}` by a round trip that its cases do not spell out, so it \
                 cannot be judged here"
            );
        }
        Ok(Signature::Design { class: owner.clone(), new: function(syntax, item)?, methods })
    }
}

/// The tokens of each parameter, and the index of the token after the closing parenthesis.
fn parameter_tokens(syntax: &Syntax, item: &Item) -> (Vec<Range<usize>>, usize) {
    let open = syntax
        .outer(item.keyword..item.tokens.end)
        .find(|&index| syntax.at(index) == "(")
        .unwrap_or(item.keyword);
    let inside = syntax.inside(open);
    let mut parameters = Vec::new();
    let mut start = inside.start;
    let mut angles = 0;
    for index in syntax.outer(inside.clone()) {
        angles += i32::from(syntax.at(index) == "<") - i32::from(syntax.at(index) == ">");
        if syntax.at(index) == "," && angles == 0 {
            parameters.push(start..index);
            start = index + 1;
        }
    }
    if start < inside.end {
        parameters.push(start..inside.end);
    }
    (parameters, syntax.after(open))
}

fn takes_self(syntax: &Syntax, item: &Item) -> bool {
    parameter_tokens(syntax, item)
        .0
        .first()
        .is_some_and(|tokens| syntax.before(tokens.end, 1) == "self")
}

fn function(syntax: &Syntax, item: &Item) -> Result<Function> {
    let name = syntax.name(item).to_string();
    let read = |tokens: Range<usize>| {
        let text = brief(&syntax.text[syntax.bytes(tokens.clone())], 60);
        parse_type(&spelled_out(syntax, tokens, 0), 0).ok_or_else(|| {
            anyhow!(
                "`{name}` uses `{text}`, a type that no case can hold, so it cannot be judged here"
            )
        })
    };
    let (parameter_ranges, after) = parameter_tokens(syntax, item);
    let mut parameters = Vec::new();
    for tokens in parameter_ranges.into_iter().skip(takes_self(syntax, item).into()) {
        let colon = syntax
            .outer(tokens.clone())
            .find(|&index| syntax.at(index) == ":")
            .unwrap_or(tokens.start);
        let lead = (colon + 1..tokens.end)
            .take_while(|&index| {
                matches!(syntax.at(index), "&" | "mut") || syntax.at(index).starts_with('\'')
            })
            .count();
        let name = syntax.before(colon, 1).to_string();
        let start = colon + 1 + lead;
        parameters.push(Parameter {
            name,
            kind: read(start..tokens.end)?,
            is_in_place: syntax.before(start, 1) == "mut",
        });
    }
    let end = item.body.as_ref().map_or(item.tokens.end, |body| body.start) - 1;
    let returns =
        if syntax.at(after) == "-" && name != "new" { read(after + 2..end)? } else { Type::Unit };
    let consumes_self =
        takes_self(syntax, item) && syntax.at(parameter_tokens(syntax, item).0[0].start) != "&";
    if parameters.len() > MAX_PARAMETERS || consumes_self {
        bail!(
            "`{name}` takes `self` by value or over {MAX_PARAMETERS} parameters, so it cannot be \
             judged here"
        );
    }
    Ok(Function { name, parameters, returns })
}

/// A type's text without spaces or module paths, and with the file's `type` aliases replaced.
fn spelled_out(syntax: &Syntax, tokens: Range<usize>, depth: usize) -> String {
    let words = tokens
        .take(64)
        .filter(|&index| syntax.at(index) != ":" && !syntax.is_path_separator(index + 1));
    let spell = |index: usize| {
        let is_alias = |&at: &usize| {
            syntax.at(at) == "type"
                && syntax.at(at + 1) == syntax.at(index)
                && syntax.at(at + 2) == "="
        };
        match syntax
            .outer(syntax.all())
            .take_while(|_| depth < 2 && syntax.is_word(index))
            .find(is_alias)
        {
            Some(at) => spelled_out(
                syntax,
                at + 3..(at..syntax.all().end).find(|&end| syntax.at(end) == ";").unwrap_or(at),
                depth + 1,
            ),
            None => syntax.at(index).to_string(),
        }
    };
    words.map(spell).collect()
}

fn parse_type(text: &str, depth: usize) -> Option<Type> {
    let item = text
        .strip_prefix("Vec<")
        .and_then(|rest| rest.strip_suffix('>'))
        .or(text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')));
    if let Some(item) = item.filter(|_| depth < MAX_TYPE_DEPTH) {
        return Some(Type::Vec(Box::new(parse_type(item, depth + 1)?)));
    }
    Some(match text {
        "()" => Type::Unit,
        "bool" => Type::Bool,
        "f32" | "f64" => Type::Float,
        "char" => Type::Char,
        "String" | "str" => Type::Text,
        "Option<i32>" => Type::Nullable,
        "Option<Box<ListNode>>" => Type::List,
        "Option<Rc<RefCell<TreeNode>>>" => Type::Tree,
        _ => {
            let width = text.strip_prefix(['i', 'u'])?;
            let bits = if width == "size" {
                usize::BITS
            } else {
                width.parse().ok().filter(|bits| [8, 16, 32, 64, 128].contains(bits))?
            };
            Type::Integer { is_signed: text.starts_with('i'), bits }
        }
    })
}
