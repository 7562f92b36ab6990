//! Finds what a noun phrase stands for: by its names, its place, its owner or its noun.

use super::context::{Context, Subject};
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{Expr, Function, NodeId, Quantity};
use crate::derive::model::fact::Trait;
use crate::derive::model::layout::{CALLS, NODE_VALUES, ROOT, ValueType, is_running};

pub fn owner_of(phrase: &Phrase) -> Option<&Phrase> {
    phrase.part(Meaning::Owner)?.part(Meaning::Thing)
}

impl Context<'_> {
    /// What the noun phrases and measures among the parts of this phrase stand for together.
    pub fn subject_in(&self, phrase: &Phrase) -> Option<Subject> {
        let mut subjects = phrase
            .children()
            .filter(|part| part.meaning.is_subject())
            .map(|part| self.subject(part));
        let mut all = subjects.next()??;
        for subject in subjects {
            let subject = subject?;
            all.values.extend(subject.values);
            all.lengths.extend(subject.lengths);
        }
        Some(all)
    }

    pub fn subject(&self, phrase: &Phrase) -> Option<Subject> {
        let of_each = |function: Function| {
            let values = self.subject_in(phrase)?.values.into_iter();
            Some(values.map(|value| Expr::call(function, value)).collect())
        };
        let values = match phrase.meaning {
            Meaning::Thing => return self.thing(phrase),
            Meaning::SumOf => {
                let terms = self.subject_in(phrase)?;
                // The sum of strings is that of their lengths.
                let is_of_text = !terms.lengths.is_empty()
                    && terms.nodes().iter().all(|&id| self.layout.is_text(id));
                let terms = if is_of_text { terms.lengths } else { terms.values };
                terms.into_iter().map(|term| Expr::call(Function::Sum, term)).collect()
            }
            Meaning::MagnitudeOf => of_each(Function::Abs)?,
            Meaning::LargestOf => of_each(Function::Max)?,
            Meaning::SmallestOf => of_each(Function::Min)?,
            Meaning::LengthOf => self.lengths(phrase)?,
            _ => self.number_of(phrase)?,
        };
        (!values.is_empty()).then(|| Subject { values, ..Subject::default() })
    }

    fn lengths(&self, measure: &Phrase) -> Option<Vec<Expr>> {
        // In "the length |s|", the name says it all.
        let names: Vec<Expr> = measure.names().filter_map(Phrase::formula).collect();
        if let [name] = &names[..] {
            return self.meanings(name);
        } else if measure.has(Meaning::Thing) {
            return Some(self.subject_in(measure)?.lengths);
        }
        let spoken_of = self.antecedent.clone().filter(|subject| !subject.lengths.is_empty());
        Some(spoken_of.or_else(|| self.by_noun(Some(Noun::Text), measure))?.lengths)
    }

    /// "The number of nodes in the tree", "the number of `a`s in s", "the number of monsters".
    fn number_of(&self, measure: &Phrase) -> Option<Vec<Expr>> {
        let layout = self.layout;
        let Some(thing) = measure.part(Meaning::Thing) else {
            return self.counts(measure, Some(&self.thing(owner_of(measure)?)?));
        };
        thing.properties().next().is_none().then_some(())?;
        let lengths_of = |spelling: &str| {
            layout.spelt(spelling).into_iter().map(|id| layout.length(id)).collect()
        };
        match (thing.noun(), self.named_owner(thing).or_else(|| self.named_owner(measure))) {
            (Some(Noun::Vertex), None) if layout.is_of_parameters => Some(lengths_of(NODE_VALUES)),
            (Some(Noun::Call), _) => Some(lengths_of(CALLS)),
            (Some(Noun::Vertex | Noun::Letter | Noun::Element | Noun::Integer), Some(owner))
                if !thing.has(Meaning::Word) =>
            {
                Some(owner.lengths)
            }
            _ => self.counter_of(thing).map(|id| vec![layout.value(id)]),
        }
    }

    /// The `s` of "the letters of s".
    pub fn named_owner(&self, phrase: &Phrase) -> Option<Subject> {
        self.thing(owner_of(phrase).filter(|owner| owner.has(Meaning::Names))?)
    }

    pub fn thing(&self, thing: &Phrase) -> Option<Subject> {
        let mut names: Vec<Expr> = thing.names().filter_map(Phrase::formula).collect();
        let declared = self.declared_by(thing);
        let is_declared = !declared.is_empty();
        if names.is_empty() && !is_declared {
            // In "the a_i values", the name stands before the noun.
            let count = thing.part(Meaning::Count).and_then(Phrase::formula);
            names.extend(count.filter(|count| !count.indices().is_empty()));
        }
        let subject = if !names.is_empty() {
            self.named(names, thing).or_else(|| self.nameless_text(thing))?
        } else if is_declared {
            self.of_nodes(&declared, thing.noun())
        } else if thing.has(Meaning::Pronoun) {
            self.antecedent.clone()?
        } else {
            self.at_positions(self.unnamed(thing)?, thing)?
        };
        Some(Subject { is_declared, ..subject })
    }

    /// A constraint may name the only string, which the Input section has left without a name.
    fn nameless_text(&self, thing: &Phrase) -> Option<Subject> {
        let noun = thing.noun().filter(|&noun| noun == Noun::Text && self.is_strict())?;
        let text = self.by_noun(Some(noun), thing)?;
        matches!(text.nodes()[..], [only] if self.layout[only].spellings.is_empty()).then_some(text)
    }

    /// The values that these very words bring in.
    pub fn declared_by(&self, thing: &Phrase) -> Vec<NodeId> {
        let owner_start =
            thing.part(Meaning::Owner).map_or(thing.span.end, |owner| owner.span.start);
        let overlaps = |&id: &NodeId| {
            self.place_of(id)
                .is_some_and(|place| place.start < owner_start && thing.span.start < place.end)
        };
        self.placed().into_iter().filter(|_| self.aside_at.is_none()).filter(overlaps).collect()
    }

    fn named(&self, names: Vec<Expr>, thing: &Phrase) -> Option<Subject> {
        let has_run = thing.names().any(|name| name.run().is_some());
        let mut subject = Subject { noun: thing.noun(), has_run, ..Subject::default() };
        for name in names.iter().flat_map(|name| name.operands_if(Function::Tuple)) {
            subject.values.extend(self.meanings(name)?);
            let length = Expr::Call(Function::Length, name.operands_if(Function::Bars).to_vec());
            subject.lengths.extend(self.meanings(&length).unwrap_or_default());
        }
        if has_run && subject.lengths.is_empty() {
            subject.lengths = self.of_nodes(&subject.nodes(), Some(Noun::List)).lengths;
        }
        Some(Subject { names, ..subject })
    }

    pub fn of_nodes(&self, nodes: &[NodeId], noun: Option<Noun>) -> Subject {
        let layout = self.layout;
        // The length of numbers is that of their list.
        let measured = |id: NodeId| match layout.list_of(id) {
            Some(list) if !layout.is_text(id) || noun == Some(Noun::List) => list,
            _ => id,
        };
        let values = nodes.iter().flat_map(|&id| layout.descend(id, Vec::new(), None));
        let lengths = nodes
            .iter()
            .flat_map(|&id| layout.descend(measured(id), Vec::new(), Some(Function::Length)));
        let mut subject = Subject {
            values: values.collect(),
            lengths: lengths.collect(),
            noun,
            ..Subject::default()
        };
        subject.lengths.dedup();
        subject
    }

    fn unnamed(&self, thing: &Phrase) -> Option<Subject> {
        let noun = thing.noun();
        let is_tree =
            thing.has(Meaning::Is(Trait::Tree)) || thing.has(Meaning::Is(Trait::SearchTree));
        if let Some(nodes) =
            self.by_noun(Some(Noun::Vertex), thing).filter(|_| is_tree && noun.is_none())
        {
            return Some(nodes);
        } else if noun == Some(Noun::Answer) {
            return None;
        } else if thing.has(Meaning::Word) {
            let explained = self.explained_by(thing).map(|nodes| self.of_nodes(&nodes, noun));
            // Of "the shortcut positions", the noun is enough just after those rows.
            let is_row = matches!(noun, Some(Noun::Point | Noun::Pair | Noun::Text));
            let is_sure = |subject: &Subject| {
                is_row
                    && (self.is_in_input() || noun == Some(Noun::Text) && subject.values.len() == 1)
            };
            return explained.or_else(|| self.by_noun(noun, thing).filter(is_sure));
        }
        let Some(owner) = owner_of(thing).filter(|owner| owner.noun() != Some(Noun::Line)) else {
            return self.by_noun(noun, thing);
        };
        match (self.thing(owner), noun) {
            // The digits of a number are no part of a description.
            (Some(owner), Some(Noun::Letter)) if owner.lengths.is_empty() => None,
            (Some(owner), Some(Noun::Point | Noun::Vertex)) if owner.names.is_empty() => {
                self.by_noun(noun, thing)
            }
            (Some(owner), _) => Some(Subject { noun, is_declared: false, ..owner }),
            (None, Some(Noun::Point | Noun::Edge)) => self.by_noun(noun, thing),
            // "The numbers on each card" are those of the list that has just been brought in.
            (None, Some(Noun::Element | Noun::Integer))
                if self.is_in_input() && owner.has(Meaning::Word) =>
            {
                self.by_noun(noun, thing).filter(|numbers| numbers.values.len() == 1)
            }
            (None, _) => None,
        }
    }

    /// Narrows a list or a string to the elements at the positions that the phrase gives.
    fn at_positions(&self, subject: Subject, thing: &Phrase) -> Option<Subject> {
        let is_position =
            |part: &&Phrase| matches!(part.meaning, Meaning::Position | Meaning::Last);
        let positions: Vec<&Phrase> = thing.children().filter(is_position).collect();
        let runs = |position: &&Phrase| position.formula().is_some_and(|index| is_running(&index));
        let is_of_parts = subject.is(&[Noun::Letter, Noun::Element, Noun::Integer]);
        if positions.is_empty()
            || subject.is(&[Noun::Line])
            || positions.iter().all(runs) && !subject.is(&[Noun::Letter])
        {
            return Some(subject);
        }
        let [whole] = &subject.values[..] else { return None };
        let values = positions
            .iter()
            .map(|position| self.element_at(whole, position).filter(|_| is_of_parts));
        Some(Subject { values: values.collect::<Option<_>>()?, lengths: Vec::new(), ..subject })
    }

    fn element_at(&self, whole: &Expr, position: &Phrase) -> Option<Expr> {
        let number = match position.formula() {
            Some(Expr::Name(index, _)) if index == "i" || index == "j" => {
                Expr::Each(index.parse().ok()?)
            }
            Some(number) => self.meanings(&number)?.pop()?,
            None => return self.end_of(whole, true),
        };
        self.element_number(whole, |_| number)
    }

    /// The first or the last element of a list, or letter of a string.
    pub fn end_of(&self, whole: &Expr, is_last: bool) -> Option<Expr> {
        self.element_number(whole, |length| if is_last { length } else { Expr::Whole(1) })
    }

    /// The element of a list or a string at a position from 1, which is worked out from its length.
    pub fn element_number(
        &self,
        whole: &Expr,
        position: impl FnOnce(Expr) -> Expr,
    ) -> Option<Expr> {
        let layout = self.layout;
        let node = whole.node()?;
        let mut indices: Vec<Expr> =
            whole.indices().iter().take(layout.lists_above(node).count()).cloned().collect();
        let holder =
            if layout.is_text(node) { node } else { indices.pop().and(layout.list_of(node))? };
        let position = position(layout.stated_length(holder));
        let shift = if matches!(position, Expr::Each(_)) { 0 } else { layout[holder].first - 1 };
        indices.push(position.plus(shift));
        Some(Expr::Of(Quantity::value(node), indices))
    }

    fn suits(&self, noun: Option<Noun>, id: NodeId) -> bool {
        let layout = self.layout;
        let depth =
            layout.lists_above(id).count() + usize::from(layout[id].value_type == ValueType::Text);
        let is_in_row = layout.list_of(id).is_some_and(|list| !layout.is_list(list) || depth > 1);
        match noun {
            None | Some(Noun::Line) => true,
            Some(Noun::Text | Noun::Letter) => layout.is_text(id),
            Some(Noun::Integer | Noun::Real) => layout.is_number(id),
            Some(Noun::Element) => layout.is_number(id) || layout.list_of(id).is_some(),
            Some(Noun::List) => layout.list_of(id).is_some(),
            Some(Noun::Grid | Noun::Cell) => depth > 1,
            Some(Noun::Point) => layout.is_number(id) && layout.list_of(id).is_some(),
            Some(Noun::Pair | Noun::Record | Noun::Edge | Noun::Graph) => is_in_row,
            Some(Noun::Vertex) => layout
                .list_of(id)
                .is_some_and(|list| layout[list].spellings.iter().any(|name| name == NODE_VALUES)),
            Some(Noun::Call | Noun::Answer) => false,
        }
    }

    /// What a noun means: in the Input section the last such thing, and elsewhere all such things.
    pub fn by_noun(&self, noun: Option<Noun>, phrase: &Phrase) -> Option<Subject> {
        let layout = self.layout;
        let mut nodes = layout.values_in(ROOT);
        // Cells may be given as pairs of coordinates.
        let noun = match noun {
            Some(Noun::Cell) if !nodes.iter().any(|&id| self.suits(noun, id)) => Some(Noun::Point),
            _ => noun,
        };
        nodes.retain(|&id| self.suits(noun, id));
        if self.is_in_input() {
            nodes = self.latest(nodes, noun, phrase);
        }
        let is_in_list = |id: &NodeId| layout.list_of(*id).is_some();
        if nodes.iter().any(is_in_list) && !matches!(noun, Some(Noun::Text | Noun::Letter)) {
            nodes.retain(|id| is_in_list(id) || noun.is_none() && layout.is_text(*id));
        }
        (!nodes.is_empty()).then(|| self.of_nodes(&nodes, noun))
    }

    /// Of these nodes, those that the Input section has just brought in, or is about to.
    fn latest(&self, mut nodes: Vec<NodeId>, noun: Option<Noun>, phrase: &Phrase) -> Vec<NodeId> {
        use Noun::*;
        let layout = self.layout;
        let start = |id: &NodeId| {
            layout[*id].place.as_ref().map(|place| (place.sentence, place.tokens.start))
        };
        let here = (self.sentence, self.aside_at.unwrap_or(phrase.span.end));
        let latest = nodes.iter().filter_map(start).filter(|&start| start <= here).max();
        let first_here =
            nodes.iter().filter_map(start).filter(|start| start.0 == self.sentence).min();
        let Some(chosen) = latest.max(first_here) else { return nodes };
        // "All 2n numbers" are more than the last list holds.
        let count =
            phrase.part(Meaning::Count).and_then(|count| self.meanings(&count.formula()?)?.pop());
        let is_counted_so =
            |&id: &NodeId| layout.list_of(id).is_some_and(|list| layout[list].count == count);
        if count.as_ref().is_some_and(Expr::is_variable)
            && matches!(noun, Some(Integer | Element))
            && !nodes.iter().any(is_counted_so)
        {
            return nodes
                .into_iter()
                .filter(|id| start(id).is_some_and(|start| start <= here))
                .collect();
        }
        // "Both strings" are all that have come so far.
        let is_all = phrase.has(Meaning::Every)
            && noun == Some(Text)
            && nodes.iter().all(|&id| layout.list_of(id).is_none());
        let is_one_value = matches!(noun, None | Some(Integer | Element | Text | Letter | List));
        let is_whole_line = chosen.0 < self.sentence || !is_one_value;
        let is_meant = |start: (usize, usize)| match is_all {
            true => start <= here,
            false => start == chosen || is_whole_line && start.0 == chosen.0,
        };
        nodes.retain(|id| start(id).is_some_and(is_meant));
        nodes
    }
}
