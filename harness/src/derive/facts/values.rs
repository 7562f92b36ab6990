//! What a list of choices says of a value, or of a string's letters.

use super::context::{Context, Subject};
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{
    Comparison, Condition, Expr, Function, NodeId, Quantity, Relation,
};
use crate::derive::model::fact::{Choice, Fact, Facts, Trait, all};
use crate::derive::model::layout::{ValueType, is_running};

/// The choices that a phrase has among its parts.
pub fn choices_in(phrase: &Phrase) -> Option<Vec<Choice>> {
    let letter = |letter: char| Choice::One(Expr::Text(letter.to_string()));
    let mut all = Vec::new();
    for part in &phrase.part(Meaning::Choices)?.parts {
        match (part.meaning, part.formula()) {
            (Meaning::Word, _) => {}
            (Meaning::Literal, _) => all.extend(part.text().chars().map(letter)),
            (Meaning::Letters, _) => {
                let written: Vec<char> = part.text().chars().collect();
                all.extend(crate::description::letters_of(&written).ok()?.into_iter().map(letter));
            }
            (Meaning::Span, _) => {
                all.push(Choice::Range(part.formulas().first()?.clone(), part.formulas().pop()?))
            }
            (_, Some(Expr::Call(Function::Tuple, set))) if set.contains(&Expr::Dots) => {
                all.push(Choice::Range(set.first()?.clone(), set.last()?.clone()));
            }
            (_, Some(Expr::Call(Function::Tuple, set))) => {
                all.extend(set.into_iter().map(Choice::One))
            }
            // The letter `.` at the end of a sentence is followed by the full stop.
            (_, Some(Expr::Dots)) => all.push(letter('.')),
            (_, formula) => all.push(Choice::One(formula?)),
        }
    }
    Some(all)
}

/// As a string's letter or word, a name without indices stands for its own text.
pub fn as_text(value: &Expr) -> Option<String> {
    match value {
        Expr::Name(name, indices) if indices.is_empty() => Some(name.clone()),
        other => other.as_text(),
    }
}

/// Every letter of the choices.
fn letters_of(choices: &[Choice]) -> Option<Vec<char>> {
    let mut all = Vec::new();
    for choice in choices {
        match choice {
            Choice::One(value) => all.extend(as_text(value)?.chars()),
            Choice::Range(first, last) => {
                all.extend(as_text(first)?.parse::<char>().ok()?..=as_text(last)?.parse().ok()?)
            }
        }
    }
    all.sort_unstable();
    all.dedup();
    Some(all)
}

/// The string is one of these words, or is made of these letters.
fn text_among(id: NodeId, choices: &[Choice], is_of_letters: bool) -> Option<Fact> {
    let word = |choice: &Choice| if let Choice::One(word) = choice { as_text(word) } else { None };
    let has_long_word = choices.iter().filter_map(word).any(|word| word.chars().count() > 1);
    if has_long_word && !is_of_letters {
        let words = choices.iter().map(|choice| Some(Choice::One(Expr::Text(word(choice)?))));
        return Some(Fact::Among(id, words.collect::<Option<_>>()?));
    }
    Some(Fact::Letters(id, letters_of(choices)?))
}

impl Context<'_> {
    /// The subject is one of the choices or, with `Meaning::MadeOf`, its parts are.
    pub fn among(&self, phrase: &Phrase, subject: &Subject) -> Facts {
        let choices = choices_in(phrase)?;
        let is_of_parts = phrase.meaning == Meaning::MadeOf;
        let is_input = |choice: &Choice| match choice {
            Choice::One(name @ Expr::Name(..)) => self.meanings(name).is_some(),
            _ => false,
        };
        if is_of_parts && subject.is(&[Noun::Line]) && choices.iter().any(is_input) {
            // "The line contains n and m" is no list of values.
            return Some(Vec::new());
        } else if phrase.has(Meaning::Respectively) {
            let pairs = subject.values.iter().zip(choices.chunks(1));
            let each = pairs.map(|(value, choice)| self.value_among(value, choice, false, subject));
            return all(each).filter(|_| subject.values.len() == choices.len());
        }
        subject.join(subject.values.iter().map(|value| {
            let facts = self.value_among(value, &choices, is_of_parts, subject)?;
            Some([facts, self.number_of_letters(value, phrase)?].concat())
        }))
    }

    /// The "n" of "consists of n letters".
    fn number_of_letters(&self, value: &Expr, phrase: &Phrase) -> Facts {
        let limits = self.limits(phrase)?;
        let text =
            value.quantity().filter(|text| self.layout.is_text(text.node) && !limits.is_empty());
        let Some(text) = text else { return Some(Vec::new()) };
        // "At least one digit" says nothing of the other letters.
        let is_open = limits
            .iter()
            .all(|(relation, _)| matches!(relation, Relation::AtLeast | Relation::Above));
        self.within(&[self.layout.stated_length(text.node)], &limits).filter(|_| !is_open)
    }

    /// Whether it names a string of the input, and so does not stand for its own text.
    fn is_other_string(&self, name: &Expr) -> bool {
        let mut quantities =
            self.meanings(name).into_iter().flatten().flat_map(|meaning| meaning.quantities());
        quantities.any(|quantity| self.layout.is_text(quantity.node) && !quantity.is_length)
    }

    /// Whether the subject speaks of the letters of what seemed to be a number, as `s_i` does.
    fn has_spare_index(&self, id: NodeId, subject: &Subject) -> bool {
        let layout = self.layout;
        let is_letter = |name: &Expr| {
            name.indices().len() > layout.lists_above(id).count()
                && name.indices().iter().all(is_running)
        };
        layout[id].value_type == ValueType::Unknown
            && layout[id].seen.has_long_text()
            && subject.names.iter().any(is_letter)
    }

    fn value_among(
        &self,
        value: &Expr,
        choices: &[Choice],
        is_of_parts: bool,
        subject: &Subject,
    ) -> Facts {
        let layout = self.layout;
        let Some(id) = value.node() else { return self.compared_with(value, choices) };
        let is_copy = matches!(choices, [Choice::One(name)] if self.is_other_string(name));
        let is_element = layout.item(layout[id].parent).is_some();
        if layout[id].value_type == ValueType::Bool {
            Some(Vec::new())
        } else if layout.is_text(id) && !is_copy {
            let is_of_letters =
                is_of_parts || layout.is_letter(value) || subject.is(&[Noun::Letter, Noun::Cell]);
            Some(vec![text_among(id, choices, is_of_letters)?])
        } else if !layout.is_text(id)
            && !is_element
            && (is_of_parts || self.has_spare_index(id, subject))
        {
            // A number that is made of something is a string of digits.
            let is_digits = layout[id].seen.has_long_text()
                && letters_of(choices)?.iter().all(char::is_ascii_digit);
            is_digits.then(|| vec![Fact::Text(id)])
        } else if layout.is_choice(id) {
            let words = choices.iter().map(|choice| choice.map(|word| self.operand(word, true)));
            let among = self.as_condition(&[Fact::Among(id, words.collect())])?;
            Some(if self.options_where(&among)? == layout.fields(id) {
                Vec::new()
            } else {
                vec![among.into()]
            })
        } else {
            let numbers =
                choices.iter().map(|choice| self.number_choice(id, choice)).collect::<Option<_>>();
            let numbers = numbers.filter(|_| choices.len() > 1 && layout.is_number(id));
            numbers
                .map(|numbers| vec![Fact::Among(id, numbers)])
                .or_else(|| self.compared_with(value, choices))
        }
    }

    /// One side of a choice, as a word or as a number.
    fn operand(&self, written: &Expr, is_text: bool) -> Expr {
        match as_text(written) {
            Some(text) if is_text && !self.is_other_string(written) => Expr::Text(text),
            Some(text) => text.parse().map_or(written.clone(), Expr::Whole),
            None => written.clone(),
        }
    }

    /// Says by comparisons that the value is one of the choices.
    fn compared_with(&self, value: &Expr, choices: &[Choice]) -> Facts {
        let is_text = value.quantity().is_some_and(|text| {
            !text.is_length && (self.layout.is_text(text.node) || self.layout.is_choice(text.node))
        });
        let mut each = choices.iter().map(|choice| {
            let limits = match choice.map(|written| self.operand(written, is_text)) {
                Choice::One(only) => vec![(Relation::Equal, only)],
                Choice::Range(low, high) => {
                    vec![(Relation::AtLeast, low), (Relation::AtMost, high)]
                }
            };
            self.within(std::slice::from_ref(value), &limits)
        });
        if choices.len() == 1 {
            return each.next()?;
        }
        let conditions = each.map(|facts| self.as_condition(&facts?)).collect::<Option<_>>()?;
        Some(vec![Condition::any(conditions).into()])
    }

    /// A choice for the number `id`, if it names only what is known before that.
    fn number_choice(&self, id: NodeId, choice: &Choice) -> Option<Choice> {
        let is_scalar =
            |other: &Quantity| self.layout.list_of(other.node).is_none() && other.node != id;
        let number = |operand: &Expr| match operand.as_text() {
            Some(text) => text.parse().ok().map(Expr::Whole),
            None => self
                .meanings(operand)?
                .pop()
                .filter(|value| value.quantities().iter().all(is_scalar)),
        };
        Some(match choice {
            Choice::One(only) => Choice::One(number(only)?),
            Choice::Range(low, high) => Choice::Range(number(low)?, number(high)?),
        })
    }

    /// The opposite of these facts, for each element.
    pub fn negated(&self, facts: &[Fact]) -> Facts {
        Some(vec![match facts {
            [Fact::Letters(id, letters)] => Fact::Without(*id, letters.clone()),
            [Fact::Is(..)] => return None,
            _ => self.as_condition(facts)?.negated().into(),
        }])
    }

    /// "x and y are not 0" denies it of each. What one value alone cannot be, such as equal, is
    /// denied of them together.
    pub fn negated_for_each(
        &self,
        subject: &Subject,
        facts_of: impl Fn(&Subject) -> Facts,
    ) -> Facts {
        let of_one = |value: &Expr| {
            let one = Subject {
                values: vec![value.clone()],
                names: vec![value.clone()],
                ..subject.clone()
            };
            self.negated(&facts_of(&one).filter(|facts| !facts.is_empty())?)
        };
        let of_each: Option<Vec<Vec<Fact>>> = subject.values.iter().map(of_one).collect();
        match of_each {
            Some(each) if each.len() > 1 => Some(each.concat()),
            _ => self.negated(&facts_of(subject)?),
        }
    }

    /// One of these holds. "a = 0 or a = 1" lists the values of `a`.
    pub fn either(&self, options: Vec<Vec<Fact>>) -> Facts {
        // "`a_i ≠ a_j` or `b_i ≠ b_j`".
        let column = |facts: &Vec<Fact>| match facts[..] {
            [Fact::Is(column, Trait::Distinct)] if self.layout.item(column).is_none() => {
                Some(column)
            }
            _ => None,
        };
        if let Some(columns) = options.iter().map(column).collect() {
            return Some(vec![Fact::Key(columns)]);
        }
        let conditions: Vec<Condition> =
            options.iter().map(|facts| self.as_condition(facts)).collect::<Option<_>>()?;
        let listed: Option<Vec<(&Expr, Choice)>> = conditions.iter().map(as_choice).collect();
        if let Some(listed) =
            listed.filter(|listed| listed.iter().all(|(value, _)| *value == listed[0].0))
        {
            let choices: Vec<Choice> = listed.iter().map(|(_, choice)| choice.clone()).collect();
            return self.value_among(listed[0].0, &choices, false, &Subject::default());
        }
        Some(vec![Condition::any(conditions).into()])
    }
}

/// The value that a condition is about, and the choice that it leaves for that.
fn as_choice(condition: &Condition) -> Option<(&Expr, Choice)> {
    match condition.comparisons()[..] {
        _ if matches!(condition, Condition::Any(_)) => None,
        [Comparison { left, relation: Relation::Equal, right, .. }] => {
            Some((left, Choice::One(right.clone())))
        }
        [low, high]
            if low.right == high.left && [low.relation, high.relation] == [Relation::AtMost; 2] =>
        {
            Some((&low.right, Choice::Range(low.left.clone(), high.right.clone())))
        }
        _ => None,
    }
}
