//! A whole page: its prose and its samples, in their order.

use super::blocks;
use super::blocks::Remarks;
use super::copied;
use super::fit::{self, Open};
use super::heading::{SectionKind, fenced, is_fence};
use super::markdown::markdown_of;
use super::outline::{Section, outline};
use super::{Doubt, Example, Judging, Powers, Skipped};
use super::{editorial, html, labels, packed, split, values};
use crate::base::units::Size;
use crate::derive::{self, Derived, Obstacle, Prose, Wording};
use crate::description::Description;
use crate::leetcode::Signature;
use anyhow::{Result, ensure};

/// A statement without its samples is smaller than this.
const PROSE_LIMIT: Size = Size(128 << 10);
const MAX_EXAMPLES: usize = 200;

enum Part {
    Text { kind: SectionKind, title: String, text: String },
    Sample(Result<Example, Skipped>),
}

pub struct Page {
    pub title: Option<String>,
    /// The files that the solution reads and writes, in place of standard input and output.
    pub files: [Option<String>; 2],
    /// On LeetCode, the difficulty and the topics.
    pub tags: Vec<String>,
    pub link: Option<String>,
    pub judging: Judging,
    /// The numbers that were taken for powers, as when a paste has `105` for `10^5`.
    pub powers: Powers,
    /// Whether the examples are LeetCode's values. Those also stay in the statement's text.
    pub are_values: bool,
    /// The page holds a program. One that follows the examples is left out of the statement.
    pub has_solution: bool,
    /// The text has no markup, so each line is a paragraph.
    is_plain: bool,
    wording: Wording,
    parts: Vec<Part>,
}

impl Page {
    /// Reads the page of one problem. `has_signature` says that the problem is known to be in
    /// LeetCode's style.
    pub fn read(pasted: &str, has_signature: bool) -> Result<Page> {
        Page::of_markdown(&markdown_of(pasted)?, pasted, has_signature)
    }

    /// `text` is the problem's part of what was `pasted`.
    pub(super) fn of_markdown(text: &str, pasted: &str, has_signature: bool) -> Result<Page> {
        let statement = editorial::without_solution(text);
        let whole = text;
        let text = statement.as_deref().unwrap_or(whole);
        let are_values = has_signature || values::are_in(text);
        let text = if are_values { text.to_string() } else { packed::unpacked(text) };
        let outline = outline(&text, are_values);
        let too_many = || format!("it has over {MAX_EXAMPLES} examples, the limit");
        ensure!(
            outline.sections.iter().filter(|section| section.is_sample).count() <= 2 * MAX_EXAMPLES,
            too_many()
        );
        let mut page = Page {
            link: outline.title.as_ref().and_then(|title| labels::link(pasted, title)),
            title: outline.title,
            files: outline.files,
            tags: if are_values { labels::tags(whole) } else { Vec::new() },
            judging: Judging::default(),
            powers: Powers::default(),
            are_values,
            has_solution: statement.is_some(),
            is_plain: false,
            wording: Wording::default(),
            parts: parts(&outline.sections, &text),
        };
        if are_values {
            let examples = values::find(&page.text_of(&[
                SectionKind::Story,
                SectionKind::Example,
                SectionKind::Other,
                SectionKind::Constraints,
            ]));
            page.parts.extend(examples.into_iter().map(Part::Sample));
            for part in &mut page.parts {
                if let Part::Sample(sample) = part
                    && let Some(fault) = sample.as_ref().ok().and_then(values::fault_in)
                {
                    *sample = Err(fault);
                }
            }
        }
        ensure!(page.samples().count() <= MAX_EXAMPLES, too_many());
        page.repair_formulas()?;
        page.judging.read_limits(&text);
        page.judging.interactive = outline.sections.iter().any(|section| {
            section.kind == SectionKind::Interaction && section.title.starts_with("Inter")
        });
        // An interactive problem's page often shows how to flush, with a whole program.
        page.has_solution &= !page.judging.interactive;
        let prose = page.prose();
        page.wording = page.read_wording();
        page.settle(|doubt| Ok(split::by_statement(doubt, &prose)))?;
        if !are_values {
            page.check_samples(&prose, &outline.sections, text.contains("\nOutputCopy"));
            page.settle(|doubt| Ok(split::by_statement(doubt, &prose)))?;
        }
        Ok(page)
    }

    /// Doubts each sample that does not fit the page. With `has_buttons`, each heading is marked,
    /// so only the last section can run on.
    fn check_samples(&mut self, prose: &Prose, sections: &[Section], has_buttons: bool) {
        let is_unfenced = |section: &Section| {
            section.is_sample && section.kind == SectionKind::Output && !is_fence(section.opening())
        };
        let may_run_on = !has_buttons && sections.iter().any(is_unfenced);
        let usual = if may_run_on { Open::Both } else { Open::Neither };
        let ends_page = !may_run_on && sections.last().is_some_and(is_unfenced);
        let mut open = if ends_page { Open::Answer } else { usual };
        let all = self.examples();
        for part in self.parts.iter_mut().rev() {
            if let Part::Sample(sample) = part {
                let fault =
                    sample.iter().find_map(|example| fit::fault(example, open, &all, prose));
                if let Some(fault) = fault {
                    *sample = Err(fault);
                }
                open = usual;
            }
        }
    }

    /// Restores the formulas that copying has flattened, if the page has no markup.
    fn repair_formulas(&mut self) -> Result<()> {
        let is_marked = |line: &str| line.matches('$').count() > 1 || line.contains('`');
        let formal = self.text_of(&[SectionKind::Input, SectionKind::Constraints]);
        let formal =
            if formal.trim().is_empty() { self.text_of(&[SectionKind::Story]) } else { formal };
        self.is_plain = !formal.lines().any(|line| is_marked(line) && !is_fence(line));
        let are_values = self.are_values;
        let mut texts: Vec<&mut String> = Vec::new();
        for part in &mut self.parts {
            if let Part::Text { kind, text, .. } = part
                && !(are_values && *kind == SectionKind::Example)
            {
                texts.push(text);
            }
        }
        ensure!(
            texts.iter().map(|text| text.trim().len() as u64).sum::<u64>() <= PROSE_LIMIT.0,
            "its text, without the samples, is longer than {PROSE_LIMIT}, the limit\n  help: \
             paste one problem's page"
        );
        texts.retain(|text| self.is_plain && !text.contains("```"));
        self.powers = copied::mend(&mut texts);
        Ok(())
    }

    fn text_of(&self, kinds: &[SectionKind]) -> String {
        let texts = self.parts.iter().filter_map(|part| match part {
            Part::Text { kind, text, .. } if kinds.contains(kind) => Some(text.as_str()),
            _ => None,
        });
        texts.collect::<Vec<_>>().join("\n\n")
    }

    /// The text of these sections, as `derive` takes it.
    fn plain_text_of(&self, kinds: &[SectionKind]) -> String {
        copied::plain_letters(&html::decoded(&self.text_of(kinds)))
    }

    /// An explanation of a sample may name another answer, so here those count as notes.
    fn read_wording(&self) -> Wording {
        let notes = self.plain_text_of(&[SectionKind::Other, SectionKind::Example]);
        derive::wording(
            &Prose { notes: copied::paragraphs(&notes), ..self.prose() },
            self.are_values,
        )
    }

    fn prose(&self) -> Prose {
        let text_of = |kinds: &[SectionKind]| self.plain_text_of(kinds);
        let story = text_of(&[SectionKind::Story]);
        let mut input = text_of(&[SectionKind::Input]);
        // Without an Input heading, the paragraphs that mention lines describe the input.
        if input.trim().is_empty() && !self.are_values {
            let describes_input = |paragraph: &&str| {
                paragraph.contains(" line")
                    && !["Print", "Output"]
                        .iter()
                        .any(|word| paragraph.trim_start().starts_with(word))
            };
            input = story.split("\n\n").filter(describes_input).collect::<Vec<_>>().join("\n\n");
        }
        Prose {
            story: copied::paragraphs(&story),
            input: copied::paragraphs(&input),
            output: copied::paragraphs(&text_of(&[SectionKind::Output])),
            constraints: copied::paragraphs(&text_of(&[SectionKind::Constraints])),
            notes: copied::paragraphs(&text_of(&[SectionKind::Other])),
        }
    }

    /// Whether the page has more than samples.
    pub fn has_statement(&self) -> bool {
        self.text_of(&[
            SectionKind::Story,
            SectionKind::Input,
            SectionKind::Output,
            SectionKind::Constraints,
        ])
        .split_whitespace()
        .count()
            > 3
    }

    /// Whether it has the headings of a problem, and is not just any text.
    pub fn has_sections(&self) -> bool {
        !self
            .text_of(&[SectionKind::Input, SectionKind::Output, SectionKind::Constraints])
            .trim()
            .is_empty()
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

    /// Settles the samples in doubt. `length_of` says how many lines the first block of each has.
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
        // What "in any order" allows depends on the answers.
        self.judging.follow(&self.wording, &self.examples(), self.are_values);
        Ok(())
    }

    /// Settles the samples in doubt by what a problem already has: its description, or else its
    /// statement.
    pub fn settle_by(
        &mut self,
        description: Option<&Description>,
        statement: Option<&Page>,
    ) -> Result<()> {
        let prose = statement.map(Page::prose);
        self.settle(|doubt| {
            let by_description =
                description.and_then(|description| split::by_description(doubt, description));
            Ok(by_description.or_else(|| split::by_statement(doubt, prose.as_ref()?)))
        })
    }

    /// How many lines the answer has to an input with this first line, if the statement says.
    pub fn answer_length(&self, first_line: &str) -> Option<usize> {
        derive::answer_length(&self.prose(), first_line)
    }

    /// Derives an input description from the page's words. The samples and `inputs` must fit it.
    pub fn describe(
        &self,
        signature: Option<&Signature>,
        inputs: &[String],
    ) -> Result<Derived, Obstacle> {
        let mut all: Vec<&str> =
            self.samples().flatten().map(|example| example.input.as_str()).collect();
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
                    let is_above_sample = *kind == SectionKind::Example && text.trim().is_empty();
                    if !title.is_empty() && *kind != SectionKind::Story && !is_above_sample {
                        out += &format!("\n## {title}\n");
                    }
                    out += &self.powers.as_saved(self.paragraphs(*kind, text));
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

    fn paragraphs(&self, kind: SectionKind, text: &str) -> String {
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
            SectionKind::Constraints => {
                lines()
                    .map(|line| format!("\n{}{line}", if is_item(line) { "" } else { "- " }))
                    .collect::<String>()
                    + "\n"
            }
            SectionKind::Example if self.are_values => format!("\n{}", fenced(text)),
            _ => lines().map(|line| format!("\n{line}\n")).collect(),
        }
    }
}

fn parts(sections: &[Section], page: &str) -> Vec<Part> {
    let text = |kind: SectionKind, title: &str, lines: &[&str]| Part::Text {
        kind,
        title: title.to_string(),
        text: lines.join("\n"),
    };
    // AtCoder numbers its samples in their headings, and gives their explanations no heading.
    let has_bare_remarks = page.contains("Sample Output 1")
        && (page.contains("Copy\n") || page.contains("Standard Input"));
    let remarks = match has_bare_remarks {
        false if page.contains("\nOutputCopy") => Remarks::Marked,
        false => Remarks::Headed,
        true if copied::has_doubled_formulas(page) => Remarks::Typeset,
        true => Remarks::Bare,
    };
    let mut parts = Vec::new();
    for (at, section) in sections.iter().enumerate() {
        if !section.is_sample {
            parts.push(text(section.kind, section.title, &section.lines));
        } else if section.kind == SectionKind::Input {
            // Some archives give all the inputs, and then all the outputs.
            let is_input =
                |section: &&Section| section.is_sample && section.kind == SectionKind::Input;
            let before = sections[..at].iter().rev().take_while(is_input).count();
            let after = sections[at..].iter().take_while(is_input).count();
            let outputs = sections[at + after..]
                .iter()
                .take_while(|section| section.kind == SectionKind::Output)
                .count();
            let output_index = if outputs == before + after { at + outputs } else { at + 1 };
            let output = sections.get(output_index).filter(|next| next.kind == SectionKind::Output);
            let sample = blocks::sample(section, output, remarks);
            parts.extend([sample.example].into_iter().chain(sample.further).map(Part::Sample));
            parts.push(text(SectionKind::Example, "", &sample.remark));
        }
    }
    parts
}
