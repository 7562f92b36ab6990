//! Runs trials with a problem's real programs.
//!
//! Programs in LeetCode's style first get an input in a process that has run others, since starting
//! one takes far longer than most inputs do. Only an input that does not pass there is run alone.

use super::corpus::AnswerClass;
use super::detector::{Detectors, detectors};
use super::results::{BruteFailure, Note};
use super::trial::{
    Candidate, Failure, Pass, Setup, ShrinkLimits, TIME_PER_VALUE, Trial, TrialRunner,
};
use crate::base::blob::Blob;
use crate::base::paths::name_of;
use crate::base::text::escape::brief;
use crate::base::verdict::Verdict;
use crate::compile::Program;
use crate::description::{Instance, Plan};
use crate::judge::{
    Cause, Contention, Fault, Generated, Generator, Judge, Outcome, Run, Solution, Test, Validator,
    Worker,
};
use crate::leetcode::{self, BadResult, Signature};
use crate::process::{HOST, Limits};
use crate::session::Session;
use anyhow::{Result, anyhow, bail};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

/// The brute force is stopped when it takes this much longer than it needs to start and to read.
pub const BRUTE_LIMIT: Duration = Duration::from_secs(1);

pub struct Programs<'a> {
    pub session: &'a Session<'a>,
    pub judge: &'a Judge<'a>,
    pub solution: &'a Solution<'a>,
    pub brute: Option<Program>,
    pub generator: Generator<'a>,
    pub validator: Validator<'a>,
    pub contention: Contention,
    pub setup: Setup<'a>,
    detectors: Detectors<'a>,
    /// The CPU time of the brute force's first run.
    brute_startup: OnceLock<Duration>,
    /// Set when the solution fails after other inputs, on one that it passes alone.
    pub leftover_state: OnceLock<Note>,
}

impl<'a> Programs<'a> {
    /// Only a description can shrink a case, so `gen.rs` is ignored if `shrinks_a_case`.
    pub fn new(
        session: &'a Session,
        judge: &'a Judge,
        solution: &'a Solution,
        brute: Option<&Path>,
        shrinks_a_case: bool,
    ) -> Result<Programs<'a>> {
        let problem = judge.problem;
        let signature = session.signature_for(problem, &solution.first);
        let generator = if shrinks_a_case {
            session.described(problem, signature.clone())?
        } else {
            session.generator(problem, signature.clone())?
        };
        let brute = brute.filter(|_| !judge.is_interactive());
        let brute = brute.map(|path| session.build_helper(problem, path)).transpose()?;
        let setup = Setup {
            description: generator.description(),
            largest_size: generator.largest_size(),
            limits: problem.limits(),
            has_brute: brute.is_some(),
            knows_answers: brute.is_some() || !judge.compares(),
            solution_starts_slowly: has_runtime(&solution.first),
            brute_starts_slowly: brute.as_ref().is_some_and(has_runtime),
            jobs: session.jobs,
            clock_step: HOST.clock_step,
        };
        Ok(Programs {
            session,
            judge,
            solution,
            brute,
            generator,
            detectors: detectors(session, judge, solution, setup.knows_answers)?,
            validator: session.validator(problem, signature)?,
            contention: session.contention(usize::MAX),
            setup,
            brute_startup: OnceLock::new(),
            leftover_state: OnceLock::new(),
        })
    }

    /// Runs the programs on an input. `earlier` is the solution's run in an attempt that failed
    /// while some program shared its process.
    fn attempt(
        &self,
        worker: &mut Worker,
        candidate: Candidate,
        shrinking: Option<ShrinkLimits>,
        earlier: Option<Run>,
    ) -> Result<Trial> {
        let mut test = Test::unanswered(candidate.generated.input.clone());
        let mut trusted = None;
        let mut finished_run = earlier.clone().filter(|run| !run.is_shared);
        if let Some(brute) = &self.brute {
            let (run, solution_run) = self.run_brute(worker, brute, &candidate, shrinking)?;
            if let Some(cause) = run.failure.clone().or_else(|| self.misfit(&run.output)) {
                let program = name_of(&brute.source.path);
                let input = input_start(&test);
                return Ok(Trial::BruteFailed(BruteFailure { program, input, cause }));
            }
            let startup = *self.brute_startup.get_or_init(|| run.execution.cpu);
            // Its time is compared with that of shared runs, which do not include the start.
            let unshared =
                if brute.source.has_driver && !run.is_shared { startup } else { Duration::ZERO };
            trusted =
                Some((run.execution.cpu.saturating_sub(unshared), AnswerClass::of(&run.output)));
            finished_run = finished_run.or(solution_run);
            test.answer = Some(self.judge.problem.answer(run.output));
        }
        let outcome = self.judge_solution(worker, &test, finished_run, shrinking)?;
        let last = shrinking.and_then(|shrinking| shrinking.last_detector);
        if let Some(finding) = self.detectors.first_finding(worker, &test, &outcome, last)? {
            return Ok(Trial::Failed(Box::new(Failure { candidate, test, outcome, finding })));
        }
        if let Some(shared) = earlier.filter(|run| run.is_shared) {
            self.note_if_wrong(worker, &test, shared)?;
        }
        let Run { execution, output, .. } = &outcome.run;
        let (time, answer_class) =
            trusted.unwrap_or_else(|| (execution.cpu, AnswerClass::of(output)));
        let value_count = candidate.value_count();
        let instance = candidate.generated.instance;
        Ok(Trial::Passed(Pass { time, answer_class, value_count, instance }))
    }

    /// Python's integers have no limit, so its result may be too large for the solution's type.
    /// LeetCode has no such inputs.
    fn misfit(&self, answer: &Blob) -> Option<Cause> {
        let signature @ Signature::Function(function) = self.solution.first.source.signature()?
        else {
            return None;
        };
        let answer = leetcode::text_of(answer).ok()?;
        signature.answer(&answer).err()?;
        Some(Cause::BadResult(BadResult::WrongType(
            brief(answer.trim(), 40),
            function.result().clone(),
        )))
    }

    /// The fault in the shared attempt may have been another program's, so this judges it again.
    fn note_if_wrong(&self, worker: &mut Worker, test: &Test, shared: Run) -> Result<()> {
        let program = &self.solution.first;
        if let Some(editor) = &program.source.leetcode
            && self.leftover_state.get().is_none()
            && self.judge.judge_run(worker, program, test, shared)?.verdict().is_failure()
        {
            let holders = editor.dialect.lasting_variables();
            _ = self.leftover_state.set(Note::LeftoverState { input: input_start(test), holders });
        }
        Ok(())
    }

    /// Returns the brute force's run, and the solution's too if the two ran side by side.
    fn run_brute(
        &self,
        worker: &mut Worker,
        brute: &Program,
        candidate: &Candidate,
        shrinking: Option<ShrinkLimits>,
    ) -> Result<(Run, Option<Run>)> {
        // A trusted solution may take long on every input, to fill its tables.
        let startup = self.brute_startup.get().copied().unwrap_or(self.setup.limits.cpu);
        let allowed = BRUTE_LIMIT + 2 * startup + TIME_PER_VALUE * candidate.value_count() as u32;
        let time = shrinking.map_or(allowed, |shrinking| shrinking.brute_time.min(allowed));
        let limits = Limits { cpu: time, idle: time, ..self.setup.limits };
        let input = &candidate.generated.input;
        let run = |worker: &mut Worker| self.judge.run(worker, brute, input, limits);
        let Some(shrinking) = shrinking.filter(|shrinking| shrinking.is_side_by_side) else {
            return Ok((run(worker)?, None));
        };
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new()
                .spawn_scoped(scope, || self.session.with_worker(run))?;
            let solution_run =
                self.judge.run(worker, &self.solution.first, input, shrinking.solution)?;
            let brute_run = thread
                .join()
                .map_err(|_| anyhow!("the harness failed, through a bug of its own"))??;
            Ok((brute_run, Some(solution_run)))
        })
    }

    /// Judges `finished_run`, or else a new run. A failure of the judge itself is an error.
    fn judge_solution(
        &self,
        worker: &mut Worker,
        test: &Test,
        finished_run: Option<Run>,
        shrinking: Option<ShrinkLimits>,
    ) -> Result<Outcome> {
        let Programs { judge, solution, .. } = self;
        let outcome = match (finished_run, shrinking) {
            (Some(run), _) => judge.judge_run(worker, &solution.first, test, run)?,
            (_, Some(limits)) => judge.judge(worker, &solution.first, test, limits.solution)?,
            _ => judge.judge_in_parallel(&self.contention, worker, solution, test)?,
        };
        if outcome.verdict() == Verdict::JudgeError {
            bail!("on the input `{}`, {}", input_start(test), outcome.cause);
        }
        Ok(outcome)
    }
}

impl Drop for Programs<'_> {
    fn drop(&mut self) {
        self.session.end_shared_processes();
    }
}

impl TrialRunner for Programs<'_> {
    type Worker = Worker;

    fn setup(&self) -> &Setup<'_> {
        &self.setup
    }

    fn in_order<T: Send>(
        &self,
        first: usize,
        lead: usize,
        work: impl Fn(&mut Worker, usize) -> Result<T> + Sync,
        mut deliver: impl FnMut(usize, T) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        self.session.in_order_within(
            lead,
            first..usize::MAX / 2,
            |worker, number| {
                self.session.cancel.check()?;
                work(worker, number)
            },
            |_, number, result| deliver(number, result),
        )
    }

    fn generate(&self, worker: &mut Worker, plan: Plan, seed: u64) -> Result<Generated> {
        self.generator.generate(worker, plan, seed)
    }

    fn draft(&self, worker: &mut Worker, plan: Plan, seed: u64) -> Result<Option<Generated>> {
        self.generator.draft(worker, plan, seed)
    }

    fn render(&self, worker: &mut Worker, instance: Instance) -> Result<Option<Generated>> {
        self.generator.render(worker, instance)
    }

    fn validate(&self, worker: &mut Worker, generated: &Generated) -> Result<Option<Fault>> {
        self.validator.fault_in_generated(worker, generated)
    }

    fn run(
        &self,
        worker: &mut Worker,
        candidate: Candidate,
        shrinking: Option<ShrinkLimits>,
    ) -> Result<Trial> {
        // The brute force's first run measures how long it takes to start.
        let is_measured = self.brute.is_none() || self.brute_startup.get().is_some();
        let may_share = shrinking.is_none_or(|limits| limits.may_share);
        if !may_share || !is_measured || self.solution.first.source.leetcode.is_none() {
            return self.attempt(worker, candidate, shrinking, None);
        }
        let in_turn = shrinking.map(|limits| ShrinkLimits { is_side_by_side: false, ..limits });
        match worker.sharing(|worker| self.attempt(worker, candidate.clone(), in_turn, None)) {
            (Ok(Trial::Failed(failure)), true) => {
                self.attempt(worker, candidate, shrinking, Some(failure.outcome.run))
            }
            (Err(_), true) => self.attempt(worker, candidate, shrinking, None),
            (trial, _) => trial,
        }
    }

    fn judge_exactly(&self, worker: &mut Worker, test: &Test) -> Result<Outcome> {
        self.judge.judge(worker, self.solution.judge_build()?, test, self.setup.limits)
    }
}

/// Whether the program runs in an interpreter or a virtual machine.
fn has_runtime(program: &Program) -> bool {
    program.source.language.run != ["{program}"]
}

/// The start of the input, short enough for a message.
pub fn input_start(test: &Test) -> String {
    brief(test.input.slice(0, 400).unwrap_or_default().trim_ascii_end(), 80)
}
