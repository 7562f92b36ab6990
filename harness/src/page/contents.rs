//! A whole page: its prose and its samples, in their order.

use super::blocks;
use super::blocks::Remarks;
use super::heading::{Kind, fenced, is_fence};
use super::html;
use super::outline::{Section, outline};
use super::split;
use super::values;
use super::{Doubt, Example, Judging, Skipped};
use crate::base::units::Size;
use crate::derive::text::copied::{self, Power};
use crate::derive::{self, Derived, Obstacle, Prose};
use crate::description::Description;
use crate::leetcode::Signature;
use anyhow::{Result, ensure};

/// A saved page with all its scripts is smaller than the first, and a statement than the second.
const PAGE_LIMIT: Size = Size::mib(4);
const PROSE_LIMIT: Size = Size(128 << 10);
const MAX_LINES: usize = 200_000;
const MAX_TAGS: usize = 100_000;
const MAX_EXAMPLES: usize = 200;

enum Part {
    Text { kind: Kind, title: String, text: String },
    Sample(Result<Example, Skipped>),
}

pub struct Page {
    pub title: Option<String>,
    pub judging: Judging,
    /// The numbers of a flattened text that were taken for powers.
    pub powers: Vec<Power>,
    /// Its examples are LeetCode's values, which stay in its text.
    pub are_values: bool,
    /// Its text has no markup, so each line is a paragraph.
    is_plain: bool,
    parts: Vec<Part>,
}

impl Page {
    /// `has_signature` says that the problem is known to be in LeetCode's style.
    pub fn read(pasted: &str, has_signature: bool) -> Result<Page> {
        ensure!(
            pasted.len() as u64 <= PAGE_LIMIT.0,
            "it is larger than {PAGE_LIMIT}, the limit for a page"
        );
        ensure!(
            !pasted.contains('\0'),
            "it is not text\n  help: select the page, copy it, and paste it into a file"
        );
        ensure!(
            pasted.matches('<').count() <= MAX_TAGS,
            "it has over {MAX_TAGS} tags, the limit for a page"
        );
        let text = html::to_markdown(pasted).replace("$$$", "$");
        ensure!(
            text.lines().count() <= MAX_LINES,
            "it has over {MAX_LINES} lines, the limit for a page"
        );
        let are_values = has_signature || values::are_in(&text);
        let outline = outline(&text, are_values);
        let too_many = || format!("it has over {MAX_EXAMPLES} examples, the limit");
        ensure!(
            outline.sections.iter().filter(|own| own.is_sample).count() <= 2 * MAX_EXAMPLES,
            too_many()
        );
        let mut page = Page {
            title: outline.title,
            judging: Judging::default(),
            powers: Vec::new(),
            are_values,
            is_plain: false,
            parts: parts(&outline.sections, &text),
        };
        if are_values {
            let examples = values::find(&page.text_of(&[
                Kind::Story,
                Kind::Example,
                Kind::Other,
                Kind::Constraints,
            ]));
            page.parts.extend(examples.into_iter().map(Part::Sample));
        }
        ensure!(page.samples().count() <= MAX_EXAMPLES, too_many());
        page.mend_formulas()?;
        page.judging.read_limits(&text);
        page.judging.interactive = outline
            .sections
            .iter()
            .any(|own| own.kind == Kind::Interaction && own.title.starts_with("Inter"));
        let prose = page.prose();
        page.settle(|doubt| Ok(split::by_statement(doubt, &prose)))?;
        Ok(page)
    }

    fn mend_formulas(&mut self) -> Result<()> {
        let is_marked = |line: &str| line.matches('$').count() > 1 || line.contains('`');
        let formal = self.text_of(&[Kind::Input, Kind::Constraints]);
        let formal = if formal.trim().is_empty() { self.text_of(&[Kind::Story]) } else { formal };
        self.is_plain = !formal.lines().any(|line| is_marked(line) && !is_fence(line));
        let are_values = self.are_values;
        let mut texts: Vec<&mut String> = Vec::new();
        for part in &mut self.parts {
            if let Part::Text { kind, text, .. } = part
                && !(are_values && *kind == Kind::Example)
            {
                texts.push(text);
            }
        }
        ensure!(
            texts.iter().map(|text| text.trim().len() as u64).sum::<u64>() <= PROSE_LIMIT.0,
            "its text, without the samples, is longer than {PROSE_LIMIT}, the limit\n  help: paste one problem's page"
        );
        texts.retain(|text| self.is_plain && !text.contains("```"));
        self.powers = copied::mend(&mut texts);
        Ok(())
    }

    fn text_of(&self, kinds: &[Kind]) -> String {
        let texts = self.parts.iter().filter_map(|part| match part {
            Part::Text { kind, text, .. } if kinds.contains(kind) => Some(text.as_str()),
            _ => None,
        });
        texts.collect::<Vec<_>>().join("\n\n")
    }

    fn prose(&self) -> Prose {
        let text_of = |kinds: &[Kind]| copied::plain_letters(&html::decoded(&self.text_of(kinds)));
        let story = text_of(&[Kind::Story]);
        let mut input = text_of(&[Kind::Input]);
        // A statement with no headings tells of its lines in some paragraph.
        if input.trim().is_empty() && !self.are_values {
            let is_of_input = |own: &&str| {
                own.contains(" line")
                    && !["Print", "Output"].iter().any(|word| own.trim_start().starts_with(word))
            };
            input = story.split("\n\n").filter(is_of_input).collect::<Vec<_>>().join("\n\n");
        }
        Prose {
            story,
            input,
            output: text_of(&[Kind::Output]),
            constraints: text_of(&[Kind::Constraints]),
            notes: text_of(&[Kind::Other]),
        }
    }

    /// Whether it is more than samples.
    pub fn has_statement(&self) -> bool {
        self.text_of(&[Kind::Story, Kind::Input, Kind::Output, Kind::Constraints])
            .split_whitespace()
            .count()
            > 3
    }

    /// Whether it has the headings of a problem, and is not just any text.
    pub fn has_sections(&self) -> bool {
        !self.text_of(&[Kind::Input, Kind::Output, Kind::Constraints]).trim().is_empty()
            || self.judging.interactive
    }

    pub fn samples(&self) -> impl Iterator<Item = &Result<Example, Skipped>> {
        self.parts
            .iter()
            .filter_map(|part| if let Part::Sample(sample) = part { Some(sample) } else { None })
    }

    pub fn examples(&self) -> Vec<Example> {
        self.samples().flatten().cloned().collect()
    }

    pub fn has_doubt(&self) -> bool {
        self.samples().any(|sample| matches!(sample, Err(Skipped::Unsure(_))))
    }

    /// Lets `length_of` say how many lines each block in doubt has.
    pub fn settle(
        &mut self,
        mut length_of: impl FnMut(&Doubt) -> Result<Option<usize>>,
    ) -> Result<()> {
        for part in &mut self.parts {
            if let Part::Sample(Err(Skipped::Unsure(doubt))) = part
                && let Some(example) = length_of(doubt)?.and_then(|length| doubt.settled(length))
            {
                *part = Part::Sample(Ok(example));
            }
        }
        // Which order is free depends on what the answers look like.
        let Prose { story, output, notes, constraints, .. } = self.prose();
        let story = if self.are_values { [story, constraints].join("\n") } else { story };
        let notes = notes.lines().filter(|line| line.contains("any case") || line.contains("rror"));
        let output = notes.fold(output, |output, line| output + "\n" + line);
        let [story, output] = [story, output].map(|text| copied::joined(&text).join("\n"));
        self.judging.read_wording(&story, &output, &self.examples(), self.are_values);
        Ok(())
    }

    /// Settles them by what a problem has already: its description, or else its statement.
    pub fn settle_by(
        &mut self,
        description: Option<&Description>,
        statement: Option<&Page>,
    ) -> Result<()> {
        let prose = statement.map(Page::prose);
        self.settle(|doubt| {
            let by_description = description.and_then(|own| split::by_description(doubt, own));
            Ok(by_description.or_else(|| split::by_statement(doubt, prose.as_ref()?)))
        })
    }

    /// The description that its words imply, and that its samples and these `inputs` fit.
    pub fn describe(
        &self,
        signature: Option<&Signature>,
        inputs: &[String],
    ) -> Result<Derived, Obstacle> {
        let mut all: Vec<&str> = self.samples().flatten().map(|own| own.input.as_str()).collect();
        all.extend(inputs.iter().map(String::as_str));
        match signature {
            _ if !self.has_statement() => Err(Obstacle::NoStatement),
            _ if self.judging.interactive => Err(Obstacle::Interactive),
            None if self.are_values => Err(Obstacle::NoSignature),
            _ => derive::describe(&self.prose(), signature, &all),
        }
    }

    /// The statement, without its title.
    pub fn markdown(&self) -> String {
        let mut out = String::new();
        let mut number = 0;
        for part in &self.parts {
            match part {
                Part::Text { kind, title, text } => {
                    let is_above_sample = *kind == Kind::Example && text.trim().is_empty();
                    if !title.is_empty() && *kind != Kind::Story && !is_above_sample {
                        out += &format!("\n## {title}\n");
                    }
                    out += &self.paragraphs(*kind, text);
                }
                Part::Sample(_) if self.are_values => {}
                Part::Sample(Ok(Example { input, answer })) => {
                    number += 1;
                    out += &format!("\n## Sample Input {number}\n\n{}", fenced(input));
                    out += &format!("\n## Sample Output {number}\n\n{}", fenced(answer));
                }
                Part::Sample(Err(Skipped::Unsure(Doubt { input, lines }))) => {
                    out += &format!(
                        "\n## Example\n\n{}",
                        fenced(&(input.clone().unwrap_or_default() + &lines.join("\n")))
                    );
                }
                Part::Sample(Err(_)) => {}
            }
        }
        out
    }

    fn paragraphs(&self, kind: Kind, text: &str) -> String {
        let text = text.trim_matches('\n').trim_end();
        let lines = || text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        let is_item = |line: &str| line.starts_with(['-', '*']) && line[1..].starts_with(' ');
        match kind {
            _ if text.is_empty() => String::new(),
            _ if !self.is_plain || text.contains("```") => {
                let all: Vec<&str> = text.lines().map(str::trim_end).collect();
                let runs = all.chunk_by(|a, b| a.is_empty() && b.is_empty());
                runs.fold(String::new(), |out, run| out + "\n" + run[0]) + "\n"
            }
            Kind::Constraints => {
                lines()
                    .map(|line| format!("\n{}{line}", if is_item(line) { "" } else { "- " }))
                    .collect::<String>()
                    + "\n"
            }
            Kind::Example if self.are_values => format!("\n{}", fenced(text)),
            _ => lines().map(|line| format!("\n{line}\n")).collect(),
        }
    }
}

fn parts(sections: &[Section], page: &str) -> Vec<Part> {
    let text = |kind: Kind, title: &str, lines: &[&str]| Part::Text {
        kind,
        title: title.to_string(),
        text: lines.join("\n"),
    };
    // AtCoder numbers its samples in their headings, and explains them under none.
    let has_bare_remarks = page.contains("Sample Output 1")
        && (page.contains("Copy\n") || page.contains("Standard Input"));
    let remarks = match has_bare_remarks {
        false if page.contains("\nOutputCopy") => Remarks::Marked,
        false => Remarks::Headed,
        true if copied::is_typeset(page) => Remarks::Typeset,
        true => Remarks::Bare,
    };
    let mut parts = Vec::new();
    for (at, section) in sections.iter().enumerate() {
        if !section.is_sample {
            parts.push(text(section.kind, section.title, &section.lines));
        } else if section.kind == Kind::Input {
            // Some archives give all the inputs, and then all the outputs.
            let is_input = |own: &&Section| own.is_sample && own.kind == Kind::Input;
            let before = sections[..at].iter().rev().take_while(is_input).count();
            let after = sections[at..].iter().take_while(is_input).count();
            let outputs =
                sections[at + after..].iter().take_while(|own| own.kind == Kind::Output).count();
            let place = if outputs == before + after { at + outputs } else { at + 1 };
            let output = sections.get(place).filter(|next| next.kind == Kind::Output);
            let sample = blocks::sample(section, output, remarks);
            parts.extend([Part::Sample(sample.example), text(Kind::Example, "", &sample.remark)]);
        }
    }
    parts
}
