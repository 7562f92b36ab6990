//! `scale` for a person: time against size, both on doubling scales.

use super::{Console, Report, paint, style};
use crate::base::text::count;
use crate::base::text::escape::visible;
use crate::base::units::{Size, readable_duration};
use crate::description::{Level, Pattern, Setting};
use crate::jobs::scale::{Base, Estimate, Fit, Point, SMALL_BOUND, ScaleResult, Shape, Tried};
use std::fmt::{self, Display, Formatter};
use std::time::Duration;

const ROWS: usize = 12;
const MOST_COLUMNS: usize = 18;
const COLUMN_WIDTH: usize = 3;
const TABLE_ROWS: usize = 4;
/// The time at the bottom of the plot, in seconds.
const FLOOR: f64 = 0.0002;

/// An estimate, so to two digits at most.
fn time_text(seconds: f64) -> String {
    let unit = if seconds < 120.0 { 10f64.powf(seconds.log10().floor() - 1.0) } else { 60.0 };
    let seconds = (seconds / unit).round() * unit;
    if seconds < 86_400.0 {
        readable_duration(Duration::from_secs_f64(seconds))
    } else {
        "days".to_string()
    }
}

pub fn show_progress(console: &Console, size: u64) {
    console.progress(|| format!("  measuring at size {size}"));
}

impl Report for ScaleResult {
    fn show(&self, console: &Console) {
        console
            .line(format!("{}  CPU time against size", paint(style::BOLD, visible(&self.problem))));
        plot(self).iter().chain(&table(self)).for_each(|line| console.line(line));
        let first = self.measured.first().map_or(0, |point| point.memory.0);
        let ceiling = Size(first + Size::mib(1).0);
        let is_flat = self.measured.iter().all(|point| point.memory < ceiling);
        console.line(format!(
            "\nTime: {}.\nMemory: {}.",
            growth(&self.time_growth),
            if is_flat { format!("stays under {ceiling}") } else { growth(&self.memory_growth) }
        ));
        effort(&self.tried).iter().for_each(|line| console.line(line));
        self.measured.last().iter().for_each(|last| console.line(conclusion(self, last)));
        if self.fits {
            self.unread.iter().for_each(|doubt| {
                console.say(format!("  note: the description leaves this out: {doubt}"))
            });
        } else {
            super::describe::show_doubts(console, &self.unread);
        }
    }
}

impl Display for Shape {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self.base {
            Base::Values(pattern) => out.write_str(pattern_name(pattern))?,
            Base::ManyTests => write!(out, "many tests")?,
            Base::Seed(seed) => write!(out, "seed {seed}")?,
        }
        self.tuning.0.iter().try_for_each(|(parameter, setting)| {
            let how = match *setting {
                Setting::Level(Level::Lowest) => "lowest",
                Setting::Level(Level::SecondLowest) => "second lowest",
                Setting::Level(Level::Root) => "at its square root",
                Setting::Level(Level::Middle) => "halfway",
                Setting::Level(Level::Highest) => "highest",
                Setting::Level(Level::Prime) => "at its largest prime",
                Setting::Level(Level::Power(exponent)) => &format!("nearest 1e{exponent}"),
                Setting::Pattern(pattern) => pattern_name(pattern),
                Setting::NumberClass(_) => "at notable values",
                Setting::Reuse(_) => "reusing earlier ones",
            };
            write!(out, ", {} {how}", parameter.name)
        })
    }
}

fn pattern_name(pattern: Pattern) -> &'static str {
    use Pattern::*;
    match pattern {
        Random => "random",
        Ascending => "ascending",
        Descending => "descending",
        Highest => "all largest",
        Lowest => "all smallest",
        Equal => "all equal",
        FewValues => "with few values",
        Extremes => "at the extremes",
        Negative => "negative",
        Runs => "in runs",
        Alternating => "alternating",
        Mirrored => "mirrored",
        Sparse => "mostly smallest",
        Caterpillar => "a caterpillar",
    }
}

fn effort(tried: &Tried) -> Vec<String> {
    let mut line = format!("Tried {}", count(tried.inputs, "input"));
    if !tried.varied.is_empty() {
        line += &format!(", varying {}", tried.varied.join(", "));
    }
    line += if tried.ran_out_of_time { ", until the time was up." } else { "." };
    let invalid = tried.first_fault.iter().map(|fault| {
        format!("Left out {}, such as: {fault}", count(tried.invalid, "invalid input"))
    });
    let unchecked =
        tried.skipped_validators.iter().map(|error| format!("Skipped a validator: {error}"));
    let smaller = (tried.smaller > 0).then(|| {
        let inputs = count(tried.smaller, "input");
        format!("{inputs} came out smaller than shown: no way was found to meet the conditions at that size.")
    });
    let unfinished = (tried.unfinished > 0)
        .then(|| format!("The finishing program left out {}.", count(tried.unfinished, "input")));
    [line]
        .into_iter()
        .chain(smaller)
        .chain(unfinished)
        .chain(invalid)
        .chain(unchecked)
        .map(visible)
        .collect()
}

/// The size then only caps the others.
fn is_set_apart(result: &ScaleResult, point: &Point) -> bool {
    point.shape.tuning.0.iter().any(|(parameter, _)| parameter.name == result.label)
}

/// What the sizes are of.
fn axis(result: &ScaleResult) -> String {
    let is_cap = result.measured.iter().any(|point| is_set_apart(result, point));
    visible(if is_cap { "size" } else { &result.label }).to_string()
}

fn table(result: &ScaleResult) -> Vec<String> {
    let mut lines = vec![format!("\n{:>14}  {:>10}  {:>10}", axis(result), "CPU time", "memory")];
    for point in &result.measured[result.measured.len().saturating_sub(TABLE_ROWS)..] {
        let (how, sign) = match point.verdict {
            Some(verdict) => (format!("measured until {verdict}"), ">"),
            None if point.is_smaller => ("measured on a smaller input".to_string(), ""),
            None => ("measured".to_string(), ""),
        };
        let cpu = format!("{sign}{}", readable_duration(point.cpu));
        let remark = paint(style::DIM, how);
        lines.push(format!("{:>14}  {cpu:>10}  {:>10}  {remark}", point.size, point.memory));
    }
    if let Some(Estimate { cpu_ms, memory_kib }) = result.extrapolated
        && cpu_ms.or(memory_kib).is_some()
    {
        let time = cpu_ms.map_or("?".to_string(), |ms| format!("~{}", time_text(ms / 1000.0)));
        let memory =
            memory_kib.map_or("?".to_string(), |kib| format!("~{}", Size((kib * 1024.0) as u64)));
        let remark = paint(style::YELLOW, "extrapolated");
        lines.push(format!("{:>14}  {time:>10}  {memory:>10}  {remark}", result.largest_size));
    }
    lines
}

fn growth(fit: &Option<Fit>) -> String {
    match fit {
        Some(Fit { name, rival: Some(rival), .. }) => {
            format!("grows like {name} ({rival} fits nearly as well)")
        }
        Some(Fit { name, .. }) => format!("grows like {name}"),
        None => "cannot tell how it grows from these sizes".to_string(),
    }
}

pub(super) fn place_of(result: &ScaleResult, point: &Point) -> String {
    let near = if point.is_smaller { "below" } else { "at" };
    if is_set_apart(result, point) {
        format!("{near} size {}", point.size)
    } else {
        format!("{near} {} = {}", visible(&result.label), point.size)
    }
}

fn conclusion(result: &ScaleResult, last: &Point) -> String {
    let place = place_of(result, last);
    let limits = result.limits;
    match &last.failure {
        Some(cause) => format!(
            "{} {place} ({}): {}",
            paint(style::of(cause.verdict()), format!("It does not fit: {}", cause.verdict())),
            last.shape,
            visible(cause.to_string())
        ),
        None => format!(
            "{} the slowest, {place} ({}), took {} of {}; none took over {} of {}.",
            paint(style::GREEN.bold(), "No slow input found:"),
            last.shape,
            readable_duration(last.cpu),
            readable_duration(limits.cpu),
            last.memory,
            limits.memory
        ),
    }
}

fn plot(result: &ScaleResult) -> Vec<String> {
    let measured = result.measured.iter().map(|point| {
        (point.size, point.cpu.as_secs_f64(), if point.failure.is_some() { '✕' } else { '●' })
    });
    let fit = result.time_growth.as_ref();
    let beyond = result.unreached().filter_map(|size| Some((size, fit?.at(size as f64), '○')));
    let mut marks: Vec<(u64, f64, char)> = measured.collect();

    // The limit lies two rows from the top, which leaves room for what is beyond it.
    let limit_row = ROWS - 3;
    let limit = result.limits.cpu.as_secs_f64();
    let step = (limit / FLOOR.min(limit / 10.0)).ln() / limit_row as f64;
    let row_of = |seconds: f64| {
        (limit_row as f64 + (seconds / limit).ln() / step).round().clamp(0.0, ROWS as f64 - 1.0)
            as usize
    };
    let top = limit * ((ROWS - limit_row) as f64 * step).exp();
    marks.extend(beyond.take(MOST_COLUMNS / 2).take_while(|mark| mark.1 < top));
    marks.drain(..marks.len().saturating_sub(MOST_COLUMNS));
    let mut lines = Vec::new();
    for row in (0..ROWS).rev() {
        let fill = if row == limit_row { paint(style::RED, "─") } else { " ".to_string() };
        let cell = |&(_, seconds, mark): &(u64, f64, char)| {
            format!(
                "{}{}",
                fill.repeat(COLUMN_WIDTH - 1),
                if row_of(seconds) == row { mark.to_string() } else { fill.clone() }
            )
        };
        let label = if row % 3 == limit_row % 3 {
            time_text(limit * ((row as f64 - limit_row as f64) * step).exp())
        } else {
            String::new()
        };
        let end = if row == limit_row { paint(style::RED, "─ limit") } else { String::new() };
        lines.push(
            format!("{label:>8} │{}{end}", marks.iter().map(cell).collect::<String>())
                .trim_end()
                .to_string(),
        );
    }
    let width = marks.len() * COLUMN_WIDTH;
    let [first, last] =
        [marks.first(), marks.last()].map(|mark| mark.map_or(0, |mark| mark.0).to_string());
    lines.push(format!("{:8} └{}", "", "─".repeat(width + 1)));
    lines.push(format!(
        "{:11} {first} {last:>1$}  {2}",
        "",
        width.saturating_sub(first.len() + COLUMN_WIDTH),
        axis(result)
    ));
    lines.push(paint(
        style::DIM,
        format!(
            "{:11} ● measured  ✕ stopped  ○ extrapolated{}",
            "",
            if result.largest_size > SMALL_BOUND { "  (sizes double)" } else { "" }
        ),
    ));
    lines
}
