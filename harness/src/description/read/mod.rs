//! Reads an input by its description: to check it, or to get back the sample that writes it.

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
use reader::Reader;
use std::fmt;
use stream::{Stream, Values};
use text::Text;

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

/// What is wanted of an input, beside its faults.
#[derive(Clone, Copy, PartialEq)]
enum Want {
    Nothing,
    Instance,
    /// The sample that its start is, whatever follows.
    Start,
    Borders,
}

/// The sample, whole only if it was wanted, and the offsets at which the tests start and end.
type Reading = Result<(Instance, Vec<u64>), Invalid>;

impl Description {
    /// `Err` if the description is at fault: it is ambiguous, or does not go with the signature.
    pub fn validate(&self, input: &Blob, signature: Option<&Signature>) -> Result<Option<Invalid>> {
        let Err(invalid) = self.read_input(input, signature, Want::Nothing)? else {
            return Ok(None);
        };
        let probes = (0..PROBES).filter_map(|seed| {
            self.generate(Plan { size: 4, bits: 2, aim: Aim::Varied }, seed).ok()
        });
        for probe in probes.take_while(|probe| probe.value_count() <= LARGEST_PROBE) {
            let written = self.write(&probe, signature)?.into();
            ensure!(
                self.read_input(&written, signature, Want::Nothing)?.is_ok(),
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
        Ok(self.read_input(input, signature, Want::Instance)?.map(|(instance, _)| instance))
    }

    /// The same for an input to which something may have been appended.
    pub fn read_start(
        &self,
        input: &Blob,
        signature: Option<&Signature>,
    ) -> Result<Result<Instance, Invalid>> {
        Ok(self.read_input(input, signature, Want::Start)?.map(|(instance, _)| instance))
    }

    /// The text of each test, if the input is valid and opens with their number.
    pub fn split_tests(&self, input: &Blob) -> Option<Vec<String>> {
        let (_, borders) =
            self.tests.and_then(|_| self.read_stream(Text::new(input), Want::Borders).ok())?;
        let text = input.to_text().ok()?;
        borders
            .windows(2)
            .map(|pair| Some(text.get(pair[0] as usize..pair[1] as usize)?.to_string()))
            .collect()
    }

    fn read_input(
        &self,
        input: &Blob,
        signature: Option<&Signature>,
        want: Want,
    ) -> Result<Reading> {
        let Some(signature) = signature else {
            return Ok(self.read_stream(Text::new(input), want));
        };
        let places = self.places(signature)?;
        let input = leetcode::text_of(input)?;
        let arguments = match signature.arguments(&input) {
            Ok(arguments) => arguments,
            Err(error) => return Ok(Err(Invalid { line: 1, message: format!("{error:#}") })),
        };
        let reading =
            self.read_stream(Values::new(&field_values(&arguments, &places, signature)), want);
        Ok(reading.map_err(|Invalid { line: field, message }| {
            // A design's arguments are all in its second value.
            let place = match signature {
                Signature::Function(_) => places.get(field - 1).copied().unwrap_or(0),
                Signature::Design { .. } => 1,
            };
            Invalid { line: leetcode::line_of_value(&input, place), message }
        }))
    }

    fn read_stream(&self, stream: impl Stream, want: Want) -> Reading {
        let values = self.variables.iter().map(|variable| variable.bounds.0).collect();
        let scope = Scope { values, ..self.scope() };
        let mut reader = Reader {
            description: self,
            stream,
            scope,
            unbound: Vec::new(),
            unknown: Vec::new(),
            collecting: None,
            keeps: matches!(want, Want::Instance | Want::Start),
            borders: (want == Want::Borders).then(Vec::new),
            is_scout: false,
        };
        let read = reader.fields(self.root.fields()).and_then(|instance| {
            if want == Want::Start || !reader.stream.has_more(None) {
                return Ok(instance);
            }
            let extra = reader.stream.token().unwrap_or_default();
            Err(format!("expected the end of the input, found `{}`", brief(&*extra, 30)))
        });
        read.map(|instance| (instance, reader.borders.unwrap_or_default()))
            .map_err(|message| Invalid { line: reader.stream.line(), message })
    }
}

type Checked<T> = Result<T, String>;
