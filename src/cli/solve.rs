//! `solve`: the odds of a perfect clear, and on request its solutions, the queues that fail and the best first move.

use std::{
    io::{self, IsTerminal, Write},
    num::NonZero,
    path::{Path, PathBuf},
    sync::{
        Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use serde::Serialize;

use super::{
    fumen,
    output::{self, Failure},
};
use crate::{
    rules::{
        diagram,
        well::{Board, Kicks, Piece, WIDTH},
    },
    search::{
        Progress,
        bot::Turning,
        solver::{Best, CommentOptions, Cover, Found, MAX_SOLUTIONS, Odds, Pattern, Puzzle, Queues, Rules, SolveError},
        trainer::in_grey,
    },
    text::counted,
};

/// Between two lines of progress. Work that ends sooner shows none.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);
const DEFAULT_LINES: usize = 4;
/// Ends each case's queue, so that the last piece can come out of hold.
const SPARE_PIECE: char = 'T';

#[derive(clap::Args)]
#[command(
    after_help = "Example: tetris3d solve --board XXXXX.....,XXXXXX....,XXXXXXX...,XXXXXX.... --patterns 'I,*p4'"
)]
pub struct Arguments {
    /// Rows from the top down, joined by commas: . or _ is empty and X is filled. The board is empty if left out
    #[arg(long, value_name = "ROWS")]
    board: Option<String>,
    /// In place of --board: a diagram's first page, with its piece and the solution-finder options in its comment.
    /// With -, it is read from standard input
    #[arg(long, value_name = "TEXT", conflicts_with = "board")]
    fumen: Option<String>,
    /// The height to clear [default: 4]
    #[arg(long, value_name = "N")]
    lines: Option<usize>,
    /// The queues, such as TIOS, T,*p4 or [^T]!, or several with one a line. A piece in hold comes first
    #[arg(long, value_name = "P", required_unless_present = "fumen")]
    patterns: Option<String>,
    /// Do not use hold
    #[arg(long)]
    no_hold: bool,
    /// Turn and shift only above the stack
    #[arg(long)]
    hard_drop: bool,
    /// Use hold, whatever the diagram's comment says
    #[arg(long, conflicts_with = "no_hold")]
    hold: bool,
    /// Allow tucks and spins, whatever the diagram's comment says
    #[arg(long, conflicts_with = "hard_drop")]
    soft_drop: bool,
    /// The wall kicks [default: srs]
    #[arg(long, value_name = "TABLE")]
    kicks: Option<KickTable>,
    /// Allow turns by 180 degrees
    #[arg(long)]
    half_turns: bool,
    /// Use at most this many threads, in place of all cores
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Also draw up to this many solutions, those that the most queues can build first
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_SOLUTIONS as i64))]
    solutions: Option<u8>,
    /// Also find the first placement that works for the greatest share of the queues that can play it
    #[arg(long)]
    best: bool,
    /// Also list the queues that have no solution
    #[arg(long)]
    failed: bool,
    /// Also draw a smallest set of solutions that covers all the other queues
    #[arg(long)]
    cover: bool,
    /// Also write a `sim` case for each solved queue to this file
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// By the names that `sim` has for them.
#[derive(Clone, Copy, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum KickTable {
    Srs,
    #[value(name = "srs+")]
    #[serde(rename = "srs+")]
    SrsPlus,
    Jstris,
}

impl From<KickTable> for Kicks {
    fn from(table: KickTable) -> Self {
        match table {
            KickTable::Srs => Self::Srs,
            KickTable::SrsPlus => Self::SrsPlus,
            KickTable::Jstris => Self::Jstris,
        }
    }
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    odds: Odds,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<BestAnswer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<SolutionAnswer>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed: Option<Vec<String>>,
    /// `null` if it was asked for and is beyond the bounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    cover: Option<Option<CoverAnswer>>,
}

#[derive(Serialize)]
struct CoverAnswer {
    proven_smallest: bool,
    solutions: Vec<SolutionAnswer>,
}

#[derive(Serialize)]
struct BestAnswer {
    piece: Piece,
    cells: [(i8, i8); 4],
    solved: usize,
    /// The queues that can play it.
    total: usize,
    board: Board,
}

#[derive(Serialize)]
struct SolutionAnswer {
    solved: usize,
    board: Board,
    fumen: String,
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    board: Board,
    queue: String,
    moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    handling: Option<CaseHandling>,
}

#[derive(Clone, Copy, Serialize)]
struct CaseHandling {
    kicks: KickTable,
}

/// What every part of the answer is worked out from.
struct Task {
    /// Without its full rows.
    board: Board,
    puzzle: Puzzle,
    queues: Queues,
    threads: usize,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let task = Task::of(arguments)?;
    let failures = match &arguments.cases {
        Some(path) => Some(task.write_cases(path, arguments.kicks.map(|kicks| CaseHandling { kicks }))?),
        None => (arguments.failed || arguments.cover).then(|| task.failures()).transpose()?,
    };
    let odds = match &failures {
        Some(failures) => Odds::of(&task.queues, failures),
        None => watched("queues", |progress| task.puzzle.odds(&task.queues, task.threads, progress))?,
    };
    let best = if arguments.best { task.best()? } else { None };
    let solutions = arguments.solutions.map(|most| task.solutions(most.into())).transpose()?;
    let cover = failures.as_ref().filter(|_| arguments.cover).map(|failures| task.cover(failures)).transpose()?;
    let failed = failures.filter(|_| arguments.failed).map(|failures| failures.names().collect());
    let answer = Answer { odds, best, solutions, failed, cover };
    if arguments.json { output::print_json(&answer) } else { output::print(answer.to_text()) }
}

impl Task {
    fn of(arguments: &Arguments) -> Result<Self, Failure> {
        let refuse = |error| match error {
            SolveError::TooManyQueues(_) => Failure::from(error),
            _ => Failure::Usage(error.to_string()),
        };
        let (mut board, comment) = position(arguments)?;
        comment.check().map_err(refuse)?;
        let patterns = flag_or(arguments.patterns.clone(), || comment.patterns()).map_err(refuse)?;
        let patterns = patterns.ok_or_else(|| {
            Failure::Usage("the diagram's comment names no queues; give them, as in --patterns 'T,*p4'".into())
        })?;
        let pattern = Pattern::parse(&patterns).map_err(refuse)?;
        let puzzle = puzzle(arguments, &comment, &board, &pattern).map_err(refuse)?;
        let queues = puzzle.queues(&pattern).map_err(refuse)?;
        let cores = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        board.clear_rows(|_, _| {});
        Ok(Self { board, puzzle, queues, threads: arguments.threads.unwrap_or(cores).min(cores).get() })
    }

    /// Returns the queues that have none.
    fn write_cases(&self, path: &Path, handling: Option<CaseHandling>) -> Result<Queues, Failure> {
        let file = Mutex::new(Ok(output::OutputFile::create(path)?));
        let failures = watched("queues", |progress| {
            self.puzzle.each_solution(&self.queues, self.threads, progress, |pieces, solution| {
                let name: String = pieces.iter().map(|piece| piece.letter()).collect();
                let queue = format!("{name}{SPARE_PIECE}");
                let moves = solution.moves(&self.board, pieces, self.puzzle.rules().turning);
                let line = serde_json::to_string(&Case { name: &name, board: self.board, queue, moves, handling });
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                if let Ok(writer) = &mut *file
                    && let Err(error) = writeln!(writer, "{}", line.expect("a case is plain data"))
                {
                    *file = Err(error);
                    progress.cancel();
                }
            })
        });
        let file = file.into_inner().unwrap_or_else(PoisonError::into_inner);
        let file = file.map_err(|error| output::cannot_write(path, &error))?;
        let failures = failures?;
        file.finish()?;
        Ok(failures)
    }

    fn best(&self) -> Result<Option<BestAnswer>, Failure> {
        let best = watched("first moves", |progress| self.puzzle.best_placement(&self.queues, self.threads, progress))?;
        Ok(best.map(|Best { placement, odds: Odds { solved, total } }| {
            let mut board = in_grey(&self.board);
            board.place(placement);
            BestAnswer { piece: placement.piece, cells: placement.sorted_cells(), solved, total, board }
        }))
    }

    fn solutions(&self, most: usize) -> Result<Vec<SolutionAnswer>, Failure> {
        let found = watched("solutions", |progress| self.puzzle.solutions(&self.queues, self.threads, progress))?;
        Ok(self.drawn(found.into_iter().take(most)))
    }

    fn failures(&self) -> Result<Queues, Failure> {
        Ok(watched("queues", |progress| self.puzzle.failures(&self.queues, self.threads, progress))?)
    }

    fn cover(&self, failures: &Queues) -> Result<Option<CoverAnswer>, Failure> {
        let cover = watched("cover", |progress| self.puzzle.cover(&self.queues.without(failures), progress))?;
        Ok(cover.map(|Cover { solutions, is_smallest }| CoverAnswer {
            proven_smallest: is_smallest,
            solutions: self.drawn(solutions),
        }))
    }

    fn drawn(&self, found: impl IntoIterator<Item = Found>) -> Vec<SolutionAnswer> {
        let grey = in_grey(&self.board);
        let answer = |Found { solution, queues }| SolutionAnswer {
            solved: queues,
            board: solution.picture(&grey),
            fumen: diagram::write(&diagram::played(grey, solution.placements)),
        };
        found.into_iter().map(answer).collect()
    }
}

/// The comment is not even asked about what a flag has settled.
fn flag_or<T>(
    flag: Option<T>,
    in_comment: impl FnOnce() -> Result<Option<T>, SolveError>,
) -> Result<Option<T>, SolveError> {
    if flag.is_some() { Ok(flag) } else { in_comment() }
}

fn puzzle(
    arguments: &Arguments,
    comment: &CommentOptions,
    board: &Board,
    pattern: &Pattern,
) -> Result<Puzzle, SolveError> {
    let half_turns = arguments.half_turns;
    let either = |yes: bool, no: bool| (yes || no).then_some(yes);
    let hold = flag_or(either(arguments.hold, arguments.no_hold), || comment.hold())?;
    let hard_drop = flag_or(either(arguments.hard_drop, arguments.soft_drop), || comment.hard_drop(half_turns))?;
    let kicks = flag_or(arguments.kicks.map(Kicks::from), || comment.kicks())?.unwrap_or_default();
    let lines = flag_or(arguments.lines, || comment.lines(board, pattern))?;
    let turning = Turning { kicks, half_turns, ..Turning::PLAIN };
    let rules = Rules { hold: hold.unwrap_or(true), hard_drop: hard_drop.unwrap_or(false), turning };
    Puzzle::new(board, lines.unwrap_or(DEFAULT_LINES), rules)
}

/// The board, and the options that came with it.
fn position(arguments: &Arguments) -> Result<(Board, CommentOptions), Failure> {
    if let Some(text) = &arguments.fumen {
        let mut page = fumen::read(text)?.swap_remove(0);
        page.locked().into_iter().for_each(|piece| page.board.place(piece));
        return Ok((page.board, CommentOptions::read(&page.comment)));
    }
    let text = arguments.board.as_deref().unwrap_or_default().trim_start_matches('\u{FEFF}');
    let rows = text.split(['\n', '\r']).flat_map(|line| without_comment(line).split(',')).map(str::trim);
    let mut rows = rows.filter(|row| !row.is_empty()).peekable();
    // solution-finder's field files begin with the height.
    let height = rows.next_if(|row| row.len() < WIDTH && row.parse::<usize>().is_ok()).unwrap_or_default();
    let board = Board::from_text(&rows.collect::<Vec<_>>()).map_err(|error| Failure::Usage(error.to_string()))?;
    Ok((board, CommentOptions::read(height)))
}

/// A row that is drawn with `#` is kept, to be refused, since it would otherwise vanish.
fn without_comment(line: &str) -> &str {
    let Some((before, _)) = line.split_once('#') else { return line };
    let row = line[before.rfind(',').map_or(0, |comma| comma + 1)..].split(',').next().unwrap_or_default();
    let row = row.split_whitespace().next().filter(|row| row.contains('#')).unwrap_or_default();
    if Board::from_text(&[row.replace('#', "X")]).is_ok() { line } else { before }
}

/// Does the work, and meanwhile keeps a line of progress on the terminal, if there is one.
fn watched<T>(what: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let (progress, (working, done)) = (&Progress::default(), mpsc::channel::<()>());
    let show = move || {
        let mut width = 0;
        while done.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let line = format!("{what}: {:3.0}%", 100.0 * progress.fraction());
            width = line.len();
            let _ = write!(io::stderr(), "{line}\r");
        }
        let _ = write!(io::stderr(), "{:width$}\r", "");
    };
    thread::scope(|scope| {
        let _working = working;
        if io::stderr().is_terminal() {
            scope.spawn(show);
        }
        work(progress)
    })
}

impl Answer {
    fn to_text(&self) -> String {
        let mut parts = vec![format!("A perfect clear for {}", share(self.odds, ""))];
        parts.extend(self.best.iter().map(|&BestAnswer { piece, solved, total, board, .. }| {
            let share = share(Odds { solved, total }, " that can play it");
            format!("Best first piece: {}, for {share}\n{}", piece.letter(), board.to_text().join("\n"))
        }));
        parts.extend(self.solutions.iter().flat_map(|solutions| self.numbered("Solution", solutions)));
        parts.extend(self.failed.iter().map(|failed| match failed.len() {
            0 => "No queue fails".into(),
            count => format!("No solution for {}\n{}", counted(count, "queue"), failed.join("\n")),
        }));
        match &self.cover {
            Some(Some(CoverAnswer { proven_smallest, solutions })) => {
                let (size, queues) = (counted(solutions.len(), "solution"), counted(self.odds.solved, "solved queue"));
                let proof = if *proven_smallest { "the smallest possible" } else { "not proven smallest" };
                parts.push(format!("A cover of the {queues} by {size}: {proof}"));
                parts.extend(self.numbered("Cover", solutions));
            }
            Some(None) => {
                parts.push("No cover: it takes more solutions or queues than are tried. Narrow the pattern".into())
            }
            None => {}
        }
        parts.join("\n\n")
    }

    fn numbered(&self, title: &str, solutions: &[SolutionAnswer]) -> Vec<String> {
        let text = |(SolutionAnswer { solved, board, fumen }, number): (&SolutionAnswer, usize)| {
            let share = share(Odds { solved: *solved, ..self.odds }, "");
            format!("{title} {number}, for {share}\n{}\n{fumen}", board.to_text().join("\n"))
        };
        solutions.iter().zip(1..).map(text).collect()
    }
}

fn share(odds: Odds, which: &str) -> String {
    format!("{} of {}{which} ({})", odds.solved, counted(odds.total, "queue"), odds.percent())
}
