//! Checks an input against the description.

mod reader;
mod stream;
mod values;

use super::expr::Scope;
use super::model::Description;
use super::{Aim, Plan};
use crate::leetcode::{Signature, Value};
use crate::text::escape::brief;
use anyhow::{Result, ensure};
use reader::Reader;
use std::fmt;
use stream::{Stream, Text, Values};

/// Inputs that are made and read back, to tell an ambiguous description from a bad input.
const PROBES: u64 = 24;
const LARGEST_PROBE: usize = 10_000;

/// Why an input does not fit.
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

impl Description {
    /// `Err` if the description is at fault: it is ambiguous, or does not go with the signature.
    pub fn validate(&self, input: &str, signature: Option<&Signature>) -> Result<Option<Invalid>> {
        let Some(invalid) = self.fault_in(input, signature)? else { return Ok(None) };
        let probes = (0..PROBES).filter_map(|seed| {
            self.generate(Plan { size: 4, bits: 2, aim: Aim::Varied }, seed).ok()
        });
        for probe in probes.take_while(|probe| probe.value_count() <= LARGEST_PROBE) {
            ensure!(
                self.fault_in(&self.write(&probe, signature)?, signature)?.is_none(),
                "the input description is ambiguous: an input made from it does not read back\n  \
                 help: a list whose length is a range has to end its line, and such a block has \
                 to end the input"
            );
        }
        Ok(Some(invalid))
    }

    fn fault_in(&self, input: &str, signature: Option<&Signature>) -> Result<Option<Invalid>> {
        let Some(signature) = signature else { return Ok(self.read(Text::new(input)).err()) };
        let parameters = self.parameters(signature)?;
        let arguments = match signature.arguments(input) {
            Ok(arguments) => arguments,
            Err(error) => return Ok(Some(Invalid { line: 1, message: format!("{error:#}") })),
        };
        let in_our_order: Vec<Value> =
            parameters.iter().map(|(place, _)| arguments[*place].clone()).collect();
        let invalid = self.read(Values::new(&in_our_order)).err();
        Ok(invalid.map(|Invalid { line: field, message }| {
            let line = crate::leetcode::line_of_value(
                input,
                parameters.get(field - 1).map_or(0, |(place, _)| *place),
            );
            Invalid { line, message }
        }))
    }

    /// The text of each test, if the input is valid and opens with their number.
    pub fn split_tests<'a>(&self, input: &'a str) -> Option<Vec<&'a str>> {
        let borders = self.tests.and_then(|_| self.read(Text::new(input)).ok())?;
        Some(borders.windows(2).map(|pair| &input[pair[0]..pair[1]]).collect())
    }

    /// Returns the offsets at which the tests start and end.
    fn read(&self, stream: impl Stream) -> Result<Vec<usize>, Invalid> {
        let scope = Scope {
            values: self.variables.iter().map(|variable| variable.bounds.0).collect(),
            index: 1,
        };
        let mut reader = Reader {
            description: self,
            stream,
            scope,
            unbound: Vec::new(),
            sums: vec![0; self.constraints.len()],
            borders: Vec::new(),
            is_scout: false,
        };
        let read =
            reader.fields(self.root.fields()).and_then(|_| match reader.stream.has_more(None) {
                true => Err(format!(
                    "expected the end of the input, found `{}`",
                    brief(&*reader.stream.token().unwrap_or_default(), 30)
                )),
                false => Ok(()),
            });
        read.map(|()| reader.borders)
            .map_err(|message| Invalid { line: reader.stream.line(), message })
    }
}

type Checked<T> = Result<T, String>;
