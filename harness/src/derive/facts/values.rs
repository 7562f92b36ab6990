//! What a list of choices says of a value, or of a string's letters.

use super::context::{Context, Subject};
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{Comparison, Condition, Expr, Function, NodeId, Relation};
use crate::derive::model::fact::{Choice, Fact, Facts, all};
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

impl Context<'_> {
    /// The subject is one of the choices or, with `Meaning::MadeOf`, its parts are.
    pub fn among(&self, phrase: &Phrase, subject: &Subject) -> Facts {
        let choices = choices_in(phrase)?;
        let is_of_parts = phrase.meaning == Meaning::MadeOf;
        let is_input = |choice: &Choice| matches!(choice, Choice::One(name @ Expr::Name(..)) if self.meanings(name).is_some());
        if is_of_parts && subject.is(&[Noun::Line]) && choices.iter().any(is_input) {
            // "The line contains n and m" is no list of values.
            return Some(Vec::new());
        } else if phrase.has(Meaning::Respectively) {
            let pairs = subject
                .values
                .iter()
                .zip(&choices)
                .filter(|_| subject.values.len() == choices.len());
            return all(pairs.map(|(value, choice)| {
                self.value_among(value, std::slice::from_ref(choice), false, subject)
            }));
        }
        let each = subject.values.iter().map(|value| {
            let facts = self.value_among(value, &choices, is_of_parts, subject)?;
            let limits = self.limits(phrase)?;
            let node = value.quantity().map(|quantity| quantity.node);
            let Some(text) = node.filter(|&id| self.layout.is_text(id) && !limits.is_empty())
            else {
                return Some(facts);
            };
            // "At least one digit" says nothing of the other letters.
            limits
                .iter()
                .any(|(relation, _)| !matches!(relation, Relation::AtLeast | Relation::Above))
                .then_some(())?;
            Some([facts, self.within(&[self.layout.stated_length(text)], &limits)?].concat())
        });
        // Of all that a noun may mean, some will do.
        all(each.filter(|facts| facts.is_some() || !subject.names.is_empty()))
    }

    pub fn value_among(
        &self,
        value: &Expr,
        choices: &[Choice],
        is_of_parts: bool,
        subject: &Subject,
    ) -> Facts {
        let layout = self.layout;
        let node =
            value.quantity().filter(|quantity| !quantity.is_length).map(|quantity| quantity.node);
        let whole = node.filter(|_| value.as_quantity().is_some());
        let is_other_string = |choice: &Choice| {
            let Choice::One(name) = choice else { return false };
            let meanings = self.meanings(name).unwrap_or_default();
            meanings
                .iter()
                .flat_map(Expr::quantities)
                .any(|quantity| layout.is_text(quantity.node) && !quantity.is_length)
        };
        let has_spare_index = |id: NodeId| {
            let is_letter = |name: &Expr| {
                name.indices().len() > layout.lists_above(id).count()
                    && name.indices().iter().all(is_running)
            };
            layout[id].value_type == ValueType::Unknown
                && layout[id].seen.has_long_text()
                && subject.names.iter().any(is_letter)
        };
        match whole {
            Some(id) if layout[id].value_type == ValueType::Bool => return Some(Vec::new()),
            Some(id)
                if layout.is_text(id)
                    && (choices.len() > 1 || !choices.iter().any(is_other_string)) =>
            {
                let is_of_letters = is_of_parts
                    || layout.is_letter(value)
                    || subject.is(&[Noun::Letter, Noun::Cell]);
                return self.text_among(id, choices, is_of_letters).map(|fact| vec![fact]);
            }
            // A number that is made of something is a string of digits.
            Some(id)
                if (is_of_parts || has_spare_index(id))
                    && layout.item(layout[id].parent).is_none()
                    && !layout.is_text(id) =>
            {
                let is_text = layout[id].seen.has_long_text()
                    && letters_of(choices)?.iter().all(char::is_ascii_digit);
                return is_text.then(|| vec![Fact::Text(id)]);
            }
            Some(id) if choices.len() > 1 && layout.is_number(id) => {
                if let Some(numbers) =
                    choices.iter().map(|choice| self.number_choice(id, choice)).collect()
                {
                    return Some(vec![Fact::Among(id, numbers)]);
                }
            }
            _ => {}
        }
        let is_text = node.is_some_and(|id| layout.is_text(id) || layout.is_choice(id));
        let operand = |operand: &Expr| match as_text(operand) {
            Some(text) if is_text && !is_other_string(&Choice::One(operand.clone())) => {
                Expr::Text(text)
            }
            Some(text) => text.parse().map_or(operand.clone(), Expr::Whole),
            None => operand.clone(),
        };
        let limits = |choice: &Choice| match choice {
            Choice::One(only) => vec![(Relation::Equal, operand(only))],
            Choice::Range(low, high) => {
                vec![(Relation::AtLeast, operand(low)), (Relation::AtMost, operand(high))]
            }
        };
        if let Some(choice) = whole.filter(|&id| layout.is_choice(id)) {
            let among = self.as_condition(&[Fact::Among(
                choice,
                choices.iter().map(|choice| choice.map(operand)).collect(),
            )])?;
            let is_all = self.options_where(&among)? == layout.fields(choice);
            return Some(if is_all { Vec::new() } else { vec![among.into()] });
        }
        let mut each =
            choices.iter().map(|choice| self.within(std::slice::from_ref(value), &limits(choice)));
        if choices.len() == 1 {
            return each.next()?;
        }
        let conditions = each.map(|facts| self.as_condition(&facts?)).collect::<Option<_>>()?;
        Some(vec![Condition::any(conditions).into()])
    }

    /// A choice for the number `id`, if it names only what is known before that.
    fn number_choice(&self, id: NodeId, choice: &Choice) -> Option<Choice> {
        let number = |operand: &Expr| match operand.as_text() {
            Some(text) => text.parse().ok().map(Expr::Whole),
            None => self.meanings(operand)?.pop().filter(|value| {
                value
                    .quantities()
                    .iter()
                    .all(|other| self.layout.list_of(other.node).is_none() && other.node != id)
            }),
        };
        Some(match choice {
            Choice::One(only) => Choice::One(number(only)?),
            Choice::Range(low, high) => Choice::Range(number(low)?, number(high)?),
        })
    }

    fn text_among(&self, id: NodeId, choices: &[Choice], is_of_letters: bool) -> Option<Fact> {
        let word =
            |choice: &Choice| if let Choice::One(word) = choice { as_text(word) } else { None };
        let has_long_word = choices.iter().filter_map(word).any(|word| word.chars().count() > 1);
        if has_long_word && !is_of_letters {
            let words = choices.iter().map(|choice| Some(Choice::One(Expr::Text(word(choice)?))));
            return Some(Fact::Among(id, words.collect::<Option<_>>()?));
        }
        Some(Fact::Letters(id, letters_of(choices)?))
    }

    /// The opposite of these facts, for each element.
    pub fn negated(&self, facts: &[Fact]) -> Facts {
        Some(vec![match facts {
            [Fact::Letters(id, letters)] => Fact::Without(*id, letters.clone()),
            [Fact::Is(..)] => return None,
            _ => self.as_condition(facts)?.negated().into(),
        }])
    }

    /// One of these holds. "a = 0 or a = 1" lists the values of `a`.
    pub fn either(&self, options: Vec<Vec<Fact>>) -> Facts {
        // "`a_i ≠ a_j` or `b_i ≠ b_j`".
        let column = |facts: &Vec<Fact>| match facts[..] {
            [Fact::Is(column, crate::derive::model::fact::Trait::Distinct)]
                if self.layout.item(column).is_none() =>
            {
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
