//! Running a program: with no shell, within limits, and leaving nothing behind.

use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result, anyhow, bail};

use super::Program;
use super::footprint::Footprint;
use super::usage::{self, IS_MEASURED, Reaped};
use crate::interrupt;

/// The longest right output of a shipped problem is a route through a million cells.
const MOST_OUTPUT: usize = 4 << 20;
/// Standard error may be any length, and this much of its end is kept.
const ERROR_TAIL: usize = 8 << 10;
/// How long to wait for a pipe that some process beyond our reach holds open.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// Runs programs, from any number of threads.
pub struct Runner {
    pub(super) footprint: Footprint,
    is_paused: AtomicBool,
}

/// What one run may take.
#[derive(Clone, Copy)]
pub struct Allowed {
    pub cpu: Duration,
    /// For a program that waits, and so uses no CPU time.
    pub clock: Duration,
    pub bytes: u64,
}

pub struct Run {
    pub ending: Ending,
    /// CPU time, where that [is measured](IS_MEASURED).
    pub time: Duration,
    /// Peak memory, or 0 if that is not known.
    pub bytes: u64,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    /// It had CPU time left when the time on the clock ran out.
    Stalled,
    OutOfMemory,
    /// It printed more than this many bytes.
    Flooded(usize),
    Interrupted,
}

impl Allowed {
    pub fn new(cpu: Duration, bytes: u64) -> Self {
        let clock = cpu.saturating_mul(3).max(cpu.saturating_add(Duration::from_secs(1)));
        Self { cpu, clock: if IS_MEASURED { clock } else { cpu }, bytes }
    }
}

impl Run {
    /// Why the run gave no answer, unless it ended well.
    pub fn failure(&self, allowed: Allowed) -> Option<String> {
        Some(match self.ending {
            Ending::Exited(status) if status.success() => return None,
            Ending::Exited(status) => status.to_string(),
            Ending::OutOfTime => format!("more than {} s of CPU time", allowed.cpu.as_secs_f64()),
            Ending::Stalled => format!("still running after {} s", allowed.clock.as_secs_f64()),
            Ending::OutOfMemory => {
                let [held, most] = [self.bytes, allowed.bytes].map(|bytes| bytes.div_ceil(1 << 20));
                format!("it held at least {held} MB, and the limit is {most} MB")
            }
            Ending::Flooded(most) => format!("more than {} MiB", most >> 20),
            Ending::Interrupted => "it was interrupted".to_owned(),
        })
    }
}

impl Runner {
    pub fn new() -> Result<Self> {
        let footprint = Footprint::new().context("can't start a thread to watch for Ctrl-C")?;
        Ok(Self { footprint, is_paused: AtomicBool::new(false) })
    }

    /// While it is paused, every run ends at once as [`Ending::Interrupted`].
    pub fn set_paused(&self, is_paused: bool) {
        self.is_paused.store(is_paused, Ordering::Relaxed);
    }

    pub fn run(&self, program: &Program, input: &str, allowed: Allowed) -> Result<Run> {
        let stdin = file_of(input).context("can't write the input to a temporary file")?;
        let mut command = Command::new(&program.command[0]);
        command
            .args(&program.command[1..])
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = self
            .footprint
            .groups()
            .start(&mut command)
            .map_err(|error| program.cannot_start(&error))?;
        let began = Instant::now();

        let (flooded, most_output) =
            (Arc::new(AtomicBool::new(false)), MOST_OUTPUT.max(4 * input.len()));
        let (stdout, stderr) =
            (child.stdout.take().expect("piped"), child.stderr.take().expect("piped"));
        let is_full = Arc::clone(&flooded);
        let flood = || flooded.load(Ordering::Relaxed).then_some(Ending::Flooded(most_output));
        let stdout = in_background(move || read_head(stdout, most_output, &is_full));
        let stderr = in_background(move || read_tail(stderr));
        let (Ok(stdout), Ok(stderr)) = (stdout, stderr) else {
            self.footprint.groups().end(&mut child, None);
            bail!("can't start a thread to read the program's output");
        };

        let mut seen_bytes = 0;
        let watched = self.watch(&mut child, began, allowed, &mut seen_bytes, flood);
        let clock = began.elapsed();
        let reaped =
            self.footprint.groups().end(&mut child, watched.as_ref().ok().and_then(|it| it.1));
        let [stdout, stderr] = [stdout, stderr].map(|pipe| {
            String::from_utf8_lossy(&pipe.recv_timeout(LAST_WORDS).unwrap_or_default()).into_owned()
        });
        let used = reaped.map(|reaped| reaped.1).unwrap_or_default();
        let (time, bytes) = (used.cpu.unwrap_or(clock), used.peak_bytes.unwrap_or(seen_bytes));
        let ending = match watched.context("can't wait for the program")?.0 {
            Ending::Exited(_) if bytes > allowed.bytes => Ending::OutOfMemory,
            Ending::Exited(_) | Ending::Stalled if IS_MEASURED && time > allowed.cpu => {
                Ending::OutOfTime
            }
            ending @ Ending::Exited(_) => flood().unwrap_or(ending),
            ending => ending,
        };
        Ok(Run { ending, time, bytes, stdout, stderr })
    }

    /// Waits until the child has ended, or must be ended.
    fn watch(
        &self,
        child: &mut Child,
        began: Instant,
        allowed: Allowed,
        seen_bytes: &mut u64,
        flood: impl Fn() -> Option<Ending>,
    ) -> io::Result<(Ending, Option<Reaped>)> {
        let (mut cpu, mut last_progress) = (None, Duration::ZERO);
        loop {
            // Looking less often as time passes wastes at most a tenth of any run.
            let pause = began.elapsed() / 10;
            thread::sleep(pause.clamp(Duration::from_micros(100), Duration::from_millis(10)));
            if interrupt::has_come() || self.is_paused.load(Ordering::Relaxed) {
                return Ok((Ending::Interrupted, None));
            } else if let Some(reaped) = usage::reap(child, false)? {
                return Ok((Ending::Exited(reaped.0), Some(reaped)));
            }
            *seen_bytes = usage::peak_so_far(child.id()).unwrap_or(*seen_bytes);
            let elapsed = began.elapsed();
            let cpu_now = (elapsed > allowed.cpu).then(|| usage::cpu_so_far(child.id())).flatten();
            if cpu_now > cpu {
                (cpu, last_progress) = (cpu_now, elapsed);
            }
            // On a busy machine, a program that is still working gets longer.
            let is_working = cpu.is_some() && elapsed - last_progress < allowed.clock / 4;
            let ending = match () {
                () if *seen_bytes > allowed.bytes => Some(Ending::OutOfMemory),
                () if cpu > Some(allowed.cpu) => Some(Ending::OutOfTime),
                () if elapsed > allowed.clock.saturating_mul(if is_working { 5 } else { 1 }) => {
                    Some(Ending::Stalled)
                }
                () => flood(),
            };
            if let Some(ending) = ending {
                return Ok((ending, None));
            }
        }
    }
}

impl Program {
    fn cannot_start(&self, error: &io::Error) -> anyhow::Error {
        let path = Path::new(&self.command[0]);
        let name = path.display();
        let advice = match error.kind() {
            io::ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
                format!("\nA program in this folder is named ./{name}")
            }
            io::ErrorKind::NotFound if name.to_string().contains(' ') => {
                "\nThere is no shell: give the program and each argument apart, without quotes."
                    .into()
            }
            io::ErrorKind::NotFound => String::new(),
            _ => format!(
                "\nA source file ({}) goes before any `--`, and is built. Any other needs its \
                 command, as in `-- go run main.go`.",
                super::known_extensions()
            ),
        };
        anyhow!("can't start {name}: {error}{advice}")
    }
}

/// Judges give input as a file, which a program may also map or seek in.
fn file_of(text: &str) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind().map(|()| file)
}

fn in_background(
    read: impl FnOnce() -> Vec<u8> + Send + 'static,
) -> io::Result<mpsc::Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(read()))?;
    Ok(receiver)
}

/// Raises `is_full` before it closes the pipe, so that a flood is not taken for a crash.
fn read_head(mut pipe: impl Read, most: usize, is_full: &AtomicBool) -> Vec<u8> {
    let mut head = Vec::new();
    // A pipe that fails has ended, and what came before is still the output.
    let _ = pipe.by_ref().take(most as u64 + 1).read_to_end(&mut head);
    is_full.store(head.len() > most, Ordering::Relaxed);
    head
}

fn read_tail(mut pipe: impl Read) -> Vec<u8> {
    let mut tail = Vec::new();
    while let Ok(1..) = pipe.by_ref().take(ERROR_TAIL as u64).read_to_end(&mut tail) {
        tail.drain(..tail.len().saturating_sub(ERROR_TAIL));
    }
    tail
}
