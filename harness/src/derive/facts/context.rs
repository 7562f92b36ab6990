//! What is in view while one sentence is read.

use crate::derive::grammar::{Noun, Phrase};
use crate::derive::model::expr::{Comparison, Expr, NodeId};
use crate::derive::model::fact::{Fact, Facts, all};
use crate::derive::model::layout::{Form, Layout, ROOT};
use crate::derive::model::resolve::in_step;
use crate::derive::text::{Section, Sentence, Token};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// How much of a sentence is about the input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strictness {
    /// All of it, as in a constraint or a guarantee. Every word has to be understood.
    Strict,
    /// It also explains, as the Input section does. Only the words that may restrict count.
    Lenient,
    /// Only what it calls given.
    Story,
}

/// Facts that hold or fall together.
pub struct Claim {
    pub sentence: usize,
    pub facts: Vec<Fact>,
    /// Whether its sentence is unread if it falls.
    pub restricts: bool,
}

impl Claim {
    pub fn comparisons(&self) -> impl Iterator<Item = &Comparison> {
        self.facts.iter().filter_map(Fact::comparison)
    }
}

/// What some tokens say.
pub struct Finding {
    pub span: Range<usize>,
    pub facts: Facts,
}

impl Finding {
    pub fn of(phrase: &Phrase, facts: Facts) -> Finding {
        Finding { span: phrase.span.clone(), facts }
    }
}

pub fn joined(findings: Vec<Finding>) -> Facts {
    all(findings.into_iter().map(|finding| finding.facts))
}

/// What a noun phrase stands for.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    /// Its values. Those of a list are its elements.
    pub values: Vec<Expr>,
    pub lengths: Vec<Expr>,
    pub noun: Option<Noun>,
    /// The names that it is written with.
    pub names: Vec<Expr>,
    /// Whether a name is written as a run, such as `a_1, …, a_n`.
    pub has_run: bool,
    /// Whether these very words bring it into the input.
    pub is_declared: bool,
}

impl Subject {
    /// The nodes of its values.
    pub fn nodes(&self) -> Vec<NodeId> {
        let quantities = self.values.iter().flat_map(Expr::quantities);
        let mut nodes: Vec<NodeId> = quantities
            .filter(|quantity| !quantity.is_length)
            .map(|quantity| quantity.node)
            .collect();
        nodes.dedup();
        nodes
    }

    pub fn is(&self, nouns: &[Noun]) -> bool {
        self.noun.is_some_and(|noun| nouns.contains(&noun))
    }

    pub fn is_length(&self) -> bool {
        self.values.iter().all(|value| value.quantity().is_some_and(|quantity| quantity.is_length))
    }

    /// Whether it is one of these nouns, with no name.
    pub fn is_just(&self, nouns: &[Noun]) -> bool {
        self.is(nouns) && self.names.is_empty()
    }

    /// Whether each of its values stands for all the values of a node.
    pub fn is_whole(&self) -> bool {
        self.values.iter().all(|value| value.node().is_some())
    }

    pub fn as_noun(&self, noun: Option<Noun>) -> Subject {
        Subject { noun, ..self.clone() }
    }

    pub fn with_values(&self, values: Vec<Expr>) -> Subject {
        Subject { values, lengths: Vec::new(), ..self.clone() }
    }

    /// Joins the facts about its parts. Of all that a noun without a name may mean, some will do.
    pub fn join(&self, each: impl Iterator<Item = Facts>) -> Facts {
        all(each.filter(|facts| facts.is_some() || !self.names.is_empty()))
    }

    pub fn for_nodes(&self, facts_of: impl Fn(NodeId) -> Facts) -> Facts {
        self.join(self.nodes().into_iter().map(facts_of))
    }
}

/// All the sentences of the statement.
pub struct Page<'a> {
    pub sentences: &'a [Sentence],
    /// What each says that its names stand for, once that has been needed.
    pub explanations: Vec<OnceCell<Vec<Rc<Phrase>>>>,
}

impl Page<'_> {
    pub fn new(sentences: &[Sentence]) -> Page<'_> {
        Page { sentences, explanations: vec![OnceCell::new(); sentences.len()] }
    }
}

#[derive(Clone)]
pub struct Context<'a> {
    pub layout: &'a Layout,
    pub page: &'a Page<'a>,
    /// The number of this sentence.
    pub sentence: usize,
    /// The tokens of the sentence, or of one of its asides.
    pub tokens: &'a [Token],
    /// Where the aside stands in its sentence, if this is one.
    pub aside_at: Option<usize>,
    pub strictness: Strictness,
    /// Whether its sums are over all the tests.
    pub is_overall: bool,
    /// The lines of a choice that it is about. If there are none, it is about all.
    pub options: Vec<NodeId>,
    /// What was last spoken of.
    pub antecedent: Option<Subject>,
}

impl Context<'_> {
    pub fn strictly(&self) -> Self {
        Context { strictness: Strictness::Strict, ..self.clone() }
    }

    pub fn is_strict(&self) -> bool {
        self.strictness == Strictness::Strict
    }

    pub fn is_in_input(&self) -> bool {
        self.page.sentences[self.sentence].section == Section::Input
    }

    /// The tokens with which this sentence brings the node in, if it does.
    pub fn place_of(&self, id: NodeId) -> Option<&Range<usize>> {
        let place =
            self.layout[id].place.as_ref().filter(|place| place.sentence == self.sentence)?;
        Some(&place.tokens)
    }

    /// The values that this sentence brings in.
    pub fn placed(&self) -> Vec<NodeId> {
        let values = self.layout.values_in(ROOT).into_iter();
        values.filter(|&id| self.place_of(id).is_some()).collect()
    }

    /// The values that the last words before this token bring in.
    pub fn placed_last_before(&self, at: usize) -> Vec<NodeId> {
        let start =
            |id: &NodeId| self.place_of(*id).map(|place| place.start).filter(|&start| start < at);
        let mut values = self.placed();
        let latest = values.iter().filter_map(start).max();
        values.retain(|id| latest.is_some() && start(id) == latest);
        values
    }

    /// The nodes near which its names are looked up, since several rows may use one name.
    fn anchors(&self) -> Vec<NodeId> {
        let layout = self.layout;
        let last_field = |row: &NodeId| layout.fields(*row).last().copied();
        if !self.options.is_empty() {
            return self.options.iter().filter_map(last_field).collect();
        }
        let rows: Vec<NodeId> =
            (0..layout.nodes.len()).filter(|&id| matches!(layout[id].form, Form::Row(_))).collect();
        let is_here = |field: &&NodeId| {
            self.place_of(**field).is_some() && !matches!(layout[**field].form, Form::Block(_))
        };
        let here: Vec<NodeId> = rows
            .iter()
            .filter_map(|&row| layout.fields(row).iter().rfind(is_here))
            .copied()
            .collect();
        if here.is_empty() { rows.iter().filter_map(last_field).collect() } else { here }
    }

    /// Resolves formulas that stand together, once for each thing that they may mean.
    pub fn resolve(&self, formulas: &[Expr]) -> Vec<Vec<Expr>> {
        let layout = self.layout;
        let mut all = Vec::new();
        for anchor in self.anchors() {
            let each: Vec<Vec<Expr>> =
                formulas.iter().map(|formula| layout.resolve(formula, anchor)).collect();
            for step in in_step(&each) {
                let quantities = step.iter().flat_map(Expr::quantities);
                let mut options: Vec<NodeId> =
                    quantities.filter_map(|quantity| layout.option_of(quantity.node)).collect();
                options.dedup();
                let is_meant =
                    |option: &NodeId| self.options.is_empty() || self.options.contains(option);
                if options.len() < 2 && options.iter().all(is_meant) && !all.contains(&step) {
                    all.push(step);
                }
            }
        }
        all
    }

    /// What one formula stands for. `None` if that is nothing of the input.
    pub fn meanings(&self, formula: &Expr) -> Option<Vec<Expr>> {
        let all = self.resolve(std::slice::from_ref(formula)).concat();
        let is_index = |meaning: &Expr| matches!(meaning, Expr::Each(_));
        (!all.is_empty() && !all.iter().any(is_index)).then_some(all)
    }
}
