//! `waybreaker batch`.

mod jobs;
mod tally;
mod worker;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;

use self::jobs::Source;
use self::tally::Tally;
use self::worker::{Brief, Worker};
use crate::exit::Exit;
use crate::input::ReadArgs;
use crate::search::SearchArgs;
use crate::{interrupt, ordered, output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// Packs, scenarios, array stacks or single maps; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Give each route's path, moves and broken walls, not just its counts
    #[arg(long)]
    routes: bool,
    /// Changes nothing: the output is always JSON Lines
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    threads: ordered::Threads,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (began, threads) = (Instant::now(), self.threads.count());
        let mut reader = self.read.reader(Path::new(""))?;
        let options = reader.options.clone();
        // Files are opened as their turn comes, but standard input before Ctrl-C is caught.
        let mut sources =
            self.files.iter().map(|path| (path, Source::open(path, &mut reader))).peekable();
        sources.peek();
        let brief =
            Brief { question: self.search.question(threads), options, with_routes: self.routes };

        let bar = progress::Bar::new();
        let jobs = sources.flat_map(|(path, source)| {
            bar.expect(source.items());
            source.into_jobs(path, &brief.question)
        });
        let jobs = jobs.take_while(|_| !brief.question.is_interrupted());
        let mut total = Tally::default();
        let work = |worker: &mut Worker, job| worker.run(job, &brief);
        ordered::for_each(threads, jobs, work, |(lines, tally)| {
            total += tally;
            // With nowhere to print, the searches under way are of no use either.
            bar.advance(tally.items(), || output::print(|out| out.write_all(&lines)))
                .inspect_err(|_| interrupt::catch().cancel())
        })?;
        drop(bar);

        let interrupted = brief.question.is_interrupted();
        let ending = if interrupted { ", then interrupted" } else { "" };
        output::remark(format_args!("{total} in {:.2} s{ending}", began.elapsed().as_secs_f64()));
        Ok(if total.errors > 0 {
            Exit::BadInput
        } else if total.limits > 0 || interrupted {
            Exit::Limit
        } else {
            Exit::Success
        })
    }
}
