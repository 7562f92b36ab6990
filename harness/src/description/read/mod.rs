//! Reads an input according to its description, to validate it or to recover its instance.
//!
//! The input is streamed. Only the values that a bound or a condition needs stay in memory, unless
//! the caller wants the instance.

mod conditions;
mod reader;
mod stream;
mod text;
mod values;

use super::arguments::field_values;
use super::model::scope::Scope;
use super::model::{Description, Instance};
use super::{Aim, Plan};
use crate::base::blob::Blob;
use crate::base::text::escape::brief;
use crate::leetcode::{self, Signature};
use anyhow::{Result, ensure};
use reader::InputReader;
use std::fmt;
use stream::{InputStream, ValueStream};
use text::TextStream;

/// This many inputs are generated and read back, to tell an ambiguous description from a bad input.
const PROBES: u64 = 24;
/// Probing stops at an instance with more values than this.
const LARGEST_PROBE: usize = 10_000;

/// Why an input does not fit its description.
#[derive(Clone, Debug)]
pub struct Invalid {
    pub line: usize,
    pub message: String,
}

impl fmt::Display for Invalid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.message)
    }
}

/// What the caller wants from an input, apart from its faults.
#[derive(Clone, Copy, PartialEq)]
enum ReadGoal {
    Validation,
    Instance,
    /// The instance at the start of the input, whatever follows it.
    Prefix,
    TestOffsets,
}

/// What was read from a valid input.
struct ParsedInput {
    /// It is complete only if the goal asked for it.
    instance: Instance,
    /// The byte offsets at which the tests start and end, if the goal asked for them.
    test_offsets: Vec<u64>,
}

/// The result of reading a whole input.
type Reading = Result<ParsedInput, Invalid>;

impl Description {
    /// Returns what is wrong with the input, if anything is. Returns `Err` if the description is at
    /// fault instead: it is ambiguous, or does not match the signature.
    pub fn validate(&self, input: &Blob, signature: Option<&Signature>) -> Result<Option<Invalid>> {
        let Err(invalid) = self.read_input(input, signature, ReadGoal::Validation)? else {
            return Ok(None);
        };
        // If an input that the description generates is rejected too, the description is at fault.
        let probes = (0..PROBES).filter_map(|seed| {
            self.generate(Plan { size: 4, bits: 2, aim: Aim::Varied }, seed).ok()
        });
        for probe in probes.take_while(|probe| probe.value_count() <= LARGEST_PROBE) {
            let written = self.write(&probe, signature)?.into();
            ensure!(
                self.read_input(&written, signature, ReadGoal::Validation)?.is_ok(),
                "the input description is ambiguous: an input made from it does not read back\n  \
                 help: a list whose length is a range has to end its line, and such a block has \
                 to end the input"
            );
        }
        Ok(Some(invalid))
    }

    /// The inverse of [`write`](Self::write).
    pub fn read(
        &self,
        input: &Blob,
        signature: Option<&Signature>,
    ) -> Result<Result<Instance, Invalid>> {
        Ok(self.read_input(input, signature, ReadGoal::Instance)?.map(|parsed| parsed.instance))
    }

    /// Like `read`, but ignores anything that follows the described input.
    pub fn read_start(
        &self,
        input: &Blob,
        signature: Option<&Signature>,
    ) -> Result<Result<Instance, Invalid>> {
        Ok(self.read_input(input, signature, ReadGoal::Prefix)?.map(|parsed| parsed.instance))
    }

    /// Returns the text of each test, if the input is valid and starts with the number of tests.
    pub fn split_tests(&self, input: &Blob) -> Option<Vec<String>> {
        // Only a description with a number of tests can be split.
        self.tests?;
        let test_offsets =
            self.read_stream(TextStream::new(input), ReadGoal::TestOffsets).ok()?.test_offsets;
        let text = input.to_text().ok()?;
        test_offsets
            .windows(2)
            .map(|pair| Some(text.get(pair[0] as usize..pair[1] as usize)?.to_string()))
            .collect()
    }

    fn read_input(
        &self,
        input: &Blob,
        signature: Option<&Signature>,
        goal: ReadGoal,
    ) -> Result<Reading> {
        let Some(signature) = signature else {
            return Ok(self.read_stream(TextStream::new(input), goal));
        };
        let positions = self.parameter_positions(signature)?;
        let input = leetcode::text_of(input)?;
        let arguments = match signature.arguments(&input) {
            Ok(arguments) => arguments,
            Err(error) => return Ok(Err(Invalid { line: 1, message: format!("{error:#}") })),
        };
        let reading = self
            .read_stream(ValueStream::new(&field_values(&arguments, &positions, signature)), goal);
        // A `ValueStream` gives a field's number in place of a line, so look up the real line.
        Ok(reading.map_err(|Invalid { line: field, message }| {
            // A design problem's case is two lists, and the second holds all the arguments.
            let position = match signature {
                Signature::Function(_) => positions.get(field - 1).copied().unwrap_or(0),
                Signature::Design { .. } => 1,
            };
            Invalid { line: leetcode::line_of_value(&input, position), message }
        }))
    }

    fn read_stream(&self, stream: impl InputStream, goal: ReadGoal) -> Reading {
        let values = self.variables.iter().map(|variable| variable.bounds.0).collect();
        let scope = Scope { values, ..self.scope() };
        let mut reader = InputReader {
            description: self,
            stream,
            scope,
            unbound: Vec::new(),
            unknown: Vec::new(),
            collecting: None,
            held: 0,
            keeps_values: matches!(goal, ReadGoal::Instance | ReadGoal::Prefix),
            test_offsets: (goal == ReadGoal::TestOffsets).then(Vec::new),
            is_lookahead: false,
        };
        let result = reader.fields(self.root.fields()).and_then(|instance| {
            if goal == ReadGoal::Prefix || !reader.stream.has_more(None) {
                return Ok(instance);
            }
            let extra = reader.stream.token().unwrap_or_default();
            Err(format!("expected the end of the input, found `{}`", brief(&*extra, 30)))
        });
        match result {
            Ok(instance) => {
                Ok(ParsedInput { instance, test_offsets: reader.test_offsets.unwrap_or_default() })
            }
            Err(message) => Err(Invalid { line: reader.stream.line(), message }),
        }
    }
}

/// The error is a message about the input, without its line number.
type ReadResult<T> = Result<T, String>;
