//! `benchmarks.jsonl`, with a line for each run of BENCHMARK, and the reports in `benchmarks/`.

use std::{io, path::PathBuf};

use super::{
    Folders, disk,
    lines::{self, LineFile},
    whole,
};
use crate::profile::benchmark::Run;

/// It holds over 20,000 runs.
const FILE: LineFile = LineFile { name: "benchmarks.jsonl", max_bytes: 16 << 20 };
const VERSION: u32 = 1;

fn parse(line: &str) -> Option<Run> {
    lines::parse(line, VERSION).filter(|run: &Run| run.score > 0.0)
}

/// The oldest first, and a notice if not all could be read.
pub fn read(folders: &Folders) -> (Vec<Run>, Option<String>) {
    let mut notices = Vec::new();
    let mut runs = FILE.load(folders, parse, &mut notices);
    runs.sort_by_key(|run| run.started_unix_s);
    (runs, notices.pop())
}

pub fn add(folders: &Folders, run: &Run) -> io::Result<()> {
    FILE.append(folders, &lines::write(run, VERSION))
}

/// Returns the file's name, which is the run's local time.
pub fn save_report(folders: &Folders, run: &Run, page: &str) -> io::Result<String> {
    let started = jiff::Timestamp::from_second(run.started_unix_s).unwrap_or_default();
    let name = jiff::tz::TimeZone::system().to_datetime(started).strftime("%Y-%m-%d-%H%M%S.html");
    let path = whole::create(&folders.benchmarks().join(name.to_string()), page.as_bytes())?;
    Ok(path.file_name().unwrap_or_default().to_string_lossy().into())
}

/// The name is from a file, and the system will be asked to open it. So it can only be that of a page in our folder.
pub fn find_report(folders: &Folders, name: &str) -> Option<PathBuf> {
    let is_it = |(other, _): &(String, PathBuf)| other == name && name.ends_with(".html");
    std::path::absolute(disk::list(&folders.benchmarks()).into_iter().find(is_it)?.1).ok()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{
        desktop::store::tests::folder_with,
        profile::benchmark::{Caveat, Preset},
    };

    const SAMPLE: &str = include_str!("../../../tests/samples/benchmarks-v1.jsonl");

    #[test]
    fn the_sample_of_version_1_opens_and_is_written_the_same() {
        let (runs, notice) = read(&folder_with(FILE.name, SAMPLE.as_bytes()).1);
        let brief = Vec::from_iter(runs.iter().map(|run| (run.preset, run.score, &run.caveats[..])));
        let flawed = (None, 41.5, &[Caveat::Custom, Caveat::TooShort, Caveat::Software][..]);
        assert_eq!((brief, notice), (vec![(Some(Preset::Standard), 12_000.0, &[][..]), flawed], None));
        let (_folder, folders) = folder_with(FILE.name, b"");
        runs.iter().for_each(|run| add(&folders, run).unwrap());
        assert_eq!(fs::read(folders.data.join(FILE.name)).unwrap(), SAMPLE.as_bytes());
    }

    #[test]
    fn damage_costs_only_its_lines_and_no_byte_is_ever_dropped() {
        let sound = SAMPLE.lines().next().unwrap();
        let text = format!("{}\n{sound}\n{}", sound.replace("\"version\":1", "\"version\":2"), &sound[..40]);
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for before in [&[text.as_bytes(), b"\xff"].concat(), &utf16[..], &utf16[..utf16.len() - 1]] {
            let (_folder, folders) = folder_with(FILE.name, before);
            add(&folders, &parse(sound).unwrap()).unwrap();
            let (runs, notice) = read(&folders);
            assert!(
                runs.len() == 2
                    && notice.unwrap().contains(": 2.")
                    && fs::read(folders.data.join(FILE.name)).unwrap().starts_with(before)
            );
        }
    }

    #[test]
    fn a_line_that_gives_a_key_twice_is_counted_and_not_guessed_at() {
        let twice = SAMPLE.replacen("\"score\":", "\"score\":1.0,\"score\":", 1);
        let (runs, notice) = read(&folder_with(FILE.name, twice.as_bytes()).1);
        assert!(runs.len() == 1 && notice.unwrap().contains(": 1."));
    }

    #[test]
    fn a_file_never_grows_past_the_size_that_can_be_read() {
        let (_folder, folders) = folder_with(FILE.name, SAMPLE.as_bytes());
        let small = LineFile { max_bytes: SAMPLE.len() + 10, ..FILE };
        assert!(small.append(&folders, SAMPLE).is_err_and(|error| error.to_string().contains("is full")));
        assert_eq!(small.load(&folders, parse, &mut Vec::new()).len(), 2);
    }

    #[test]
    fn reports_of_one_second_are_both_kept_and_only_a_report_can_be_found() {
        let ((_folder, folders), run) = (folder_with(FILE.name, b""), parse(SAMPLE.lines().next().unwrap()).unwrap());
        let names = ["first", "second"].map(|page| save_report(&folders, &run, page).unwrap());
        assert_eq!(
            names.map(|name| fs::read_to_string(find_report(&folders, &name).unwrap()).unwrap()),
            ["first", "second"]
        );
        ["benchmarks/run.exe", "other.html"].iter().for_each(|name| fs::write(folders.data.join(name), "").unwrap());
        assert_eq!(
            ["run.exe", "../other.html", "gone.html"].map(|name| find_report(&folders, name)),
            [None, None, None]
        );
    }
}
