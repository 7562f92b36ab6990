//! The classes of a source, as a dialect reads them, and the choice of what LeetCode would call.

use super::signature::{Function, Type};
use crate::base::text::folded;
use std::ops::Range;

pub const SOLUTION: &str = "Solution";
/// Only so many classes, and members of each, are looked at. That keeps a huge source quick.
pub const MAX_CLASSES: usize = 200;
pub const MAX_MEMBERS: usize = 200;
/// Lists in a type may be nested this deep.
pub const MAX_TYPE_DEPTH: usize = 16;

#[derive(Default)]
pub struct Outline {
    pub start: Start,
    /// Every class at the top level.
    pub classes: Vec<Class>,
    /// The function or class that the source itself names as the one to call, if any.
    pub preferred: String,
    /// Each name that the source gives to a type, with the statement that does so.
    pub aliases: Vec<(String, String)>,
}

/// What starts the code.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Start {
    /// The source says that it is in LeetCode's style.
    Marked,
    /// Nothing in the source does.
    Nothing,
    /// It has a `main` that reads no input, as people write to try their function.
    Demo,
    #[default]
    Program,
}

pub struct Class {
    pub name: String,
    /// Its declaration, up to its body.
    pub header: String,
    /// The bytes of its definition. They are empty in a language where that has several parts.
    pub bytes: Range<usize>,
    pub constructor: Option<Member>,
    pub methods: Vec<Member>,
    /// Whether cases construct it and call its methods, even if it is called `Solution`.
    pub has_state: bool,
    /// Whether other code of the source uses it.
    pub is_helper: bool,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub function: Function,
    /// Its declaration, up to its body.
    pub header: String,
    pub access: Access,
    /// Whether other code of the source calls it.
    pub is_helper: bool,
    /// Whether its form shows that it relies on something which LeetCode supplies.
    pub needs_api: bool,
    /// Why it cannot be called, apart from its types.
    pub flaw: Option<String>,
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Access {
    Public,
    /// It is not marked, but can be called from outside its class.
    Unmarked,
    Private,
}

/// What LeetCode calls: one function of `Solution`, or the constructor and methods of a class.
#[derive(Clone, Debug)]
pub struct Entry {
    pub class: String,
    pub class_header: String,
    pub is_design: bool,
    pub constructor: Option<Member>,
    pub methods: Vec<Member>,
    /// The functions that might as well have been chosen.
    pub rivals: Vec<String>,
    /// The statements that define the aliases which the headers use.
    pub aliases: Vec<String>,
}

impl Entry {
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.constructor.iter().chain(&self.methods)
    }

    pub fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.constructor.iter_mut().chain(&mut self.methods)
    }
}

impl Member {
    pub fn new(function: Function, header: String) -> Member {
        Member {
            function,
            header,
            access: Access::Public,
            is_helper: false,
            needs_api: false,
            flaw: None,
        }
    }

    pub fn is_callable(&self) -> bool {
        self.flaw.is_none() && self.function.unknown_type().is_none()
    }
}

/// Whether the comment that ends LeetCode's starting code for a design names this class.
pub fn is_announced(class: &str, text: &str) -> bool {
    text.contains(&format!("Your {class} object"))
}

/// Whether any of the `mentions` of a name lies outside all of its `definitions`.
pub fn is_used_outside(
    mut mentions: impl Iterator<Item = usize>,
    definitions: &[Range<usize>],
) -> bool {
    mentions.any(|at| !definitions.iter().any(|definition| definition.contains(&at)))
}

impl Outline {
    pub fn has_class(&self, name: &str) -> bool {
        self.classes.iter().any(|class| class.name == name)
    }

    /// Chooses what LeetCode would call, among all that the solver has written in `text`.
    pub fn entry(&self, text: &str) -> Option<Entry> {
        let mut entry = self.function_entry().or_else(|| self.design_entry(text))?;
        let is_used = |name: &String| entry.members().any(|member| member.header.contains(name));
        let used = self.aliases.iter().filter(|(name, _)| is_used(name));
        entry.aliases = used.map(|(_, statement)| statement.clone()).collect();
        Some(entry)
    }

    fn function_entry(&self) -> Option<Entry> {
        let class =
            self.classes.iter().rfind(|class| class.name == SOLUTION && !class.has_state)?;
        let rank = |member: &Member| {
            let is_other = member.function.name != self.preferred;
            (is_other, member.access, member.is_helper, !member.is_callable())
        };
        let best = class.methods.iter().map(rank).min()?;
        let equals: Vec<&Member> =
            class.methods.iter().filter(|member| rank(member) == best).collect();
        // A second attempt is usually named after the first, as in `twoSum2`. An overload with
        // more parameters is usually a helper.
        let extends = |longer: &Function, shorter: &Function| {
            folded(&longer.name).contains(&folded(&shorter.name))
                && (longer.name != shorter.name
                    || longer.parameters.len() > shorter.parameters.len())
        };
        let mut plain = equals.iter().filter(|member| {
            !equals.iter().any(|other| extends(&member.function, &other.function))
        });
        let chosen = plain.next().or(equals.first())?;
        Some(Entry {
            rivals: plain.map(|member| member.function.name.clone()).collect(),
            ..class.entry(false, vec![Member::clone(chosen)])
        })
    }

    fn design_entry(&self, text: &str) -> Option<Entry> {
        let candidates = self.classes.iter().filter(|class| !class.methods.is_empty());
        let class = candidates.min_by_key(|class| {
            let is_other = class.name != self.preferred;
            (is_other, !is_announced(&class.name, text), class.name != SOLUTION, class.is_helper)
        })?;
        let mut methods: Vec<Member> = Vec::new();
        for method in class.methods.iter().filter(|method| method.access != Access::Private) {
            let rank = |member: &Member| {
                (member.access, !member.is_callable(), member.function.parameters.len())
            };
            match methods.iter_mut().find(|known| known.function.name == method.function.name) {
                Some(overload) if rank(method) < rank(overload) => overload.clone_from(method),
                Some(_) => {}
                None => methods.push(method.clone()),
            }
        }
        // What a design's method does to its arguments is never judged.
        let parameters = methods.iter_mut().flat_map(|method| &mut method.function.parameters);
        parameters.for_each(|parameter| parameter.is_in_place = false);
        Some(class.entry(true, methods))
    }
}

impl Class {
    fn entry(&self, is_design: bool, methods: Vec<Member>) -> Entry {
        let mut constructor = self.constructor.clone().filter(|_| is_design);
        if let Some(Member { function, .. }) = &mut constructor {
            function.returns = Type::Unit;
            function.parameters.iter_mut().for_each(|parameter| parameter.is_in_place = false);
        }
        Entry {
            class: self.name.clone(),
            class_header: self.header.clone(),
            is_design,
            constructor,
            methods,
            rivals: Vec::new(),
            aliases: Vec::new(),
        }
    }
}
