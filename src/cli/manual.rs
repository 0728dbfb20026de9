//! `tetris3d manual`: the manual page and shell completions, made from the same definitions as `--help`.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::output::{self, Failure};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print completions for this shell instead
    #[arg(long, value_name = "SHELL", ignore_case = true)]
    completions: Option<Shell>,
}

const CLOSING_SECTIONS: &str = r#".SH "EXIT STATUS"
0 when done, 1 on failure and 2 for wrong usage.
Results go to standard output, and messages to standard error.
"#;

pub fn run(arguments: &Arguments, command: Command) -> Result<(), Failure> {
    let text = match arguments.completions {
        Some(shell) => completions(shell, command),
        None => page(command).map_err(|error| format!("cannot make the manual page: {error}; use --help"))?,
    };
    output::print(text.trim_end())
}

fn completions(shell: Shell, mut command: Command) -> String {
    // Not straight to standard output, because the generator panics when its pipe is closed.
    let mut script = Vec::new();
    let name = command.get_name().to_owned();
    clap_complete::generate(shell, &mut command, name, &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// One page for everything, where clap_mangen would refer to a page for each command.
fn page(command: Command) -> io::Result<String> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut roff = Vec::new();
    // Section 6 is games.
    writeln!(roff, r#".TH TETRIS3D 6 "" "tetris3d {}" Games"#, env!("CARGO_PKG_VERSION"))?;
    let manual = Man::new(command.clone());
    manual.render_name_section(&mut roff)?;
    manual.render_synopsis_section(&mut roff)?;
    manual.render_description_section(&mut roff)?;
    manual.render_options_section(&mut roff)?;
    writeln!(roff, ".SH COMMANDS")?;
    command.get_subcommands().try_for_each(|command| write_command(command, &mut roff))?;
    Ok(String::from_utf8_lossy(&roff).into_owned() + CLOSING_SECTIONS)
}

fn write_command(command: &Command, roff: &mut Vec<u8>) -> io::Result<()> {
    if command.is_hide_set() {
        return Ok(());
    }
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|command| write_command(command, roff));
    }
    // The options that every command takes are listed once, at the top.
    let own = command.get_arguments().filter(|argument| !argument.is_global_set() && argument.get_id() != "help");
    let name = command.get_bin_name().unwrap_or(command.get_name());
    let shown = Command::new("").bin_name(name).disable_help_flag(true).args(own.cloned());
    let manual = Man::new(shown.about(command.get_long_about().or(command.get_about()).cloned().unwrap_or_default()));
    let mut sections = Vec::new();
    manual.render_synopsis_section(&mut sections)?;
    manual.render_description_section(&mut sections)?;
    manual.render_options_section(&mut sections)?;

    writeln!(roff, r#".SS "{name}""#)?;
    for line in String::from_utf8_lossy(&sections).lines() {
        // Inside a subsection, each of those sections is only a paragraph.
        match line {
            ".SH DESCRIPTION" => writeln!(roff, ".PP")?,
            _ if line.starts_with(".SH ") => {}
            _ => writeln!(roff, "{line}")?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    fn command() -> Command {
        crate::cli::Arguments::command()
    }

    /// Every visible long flag, of commands at any depth.
    fn flags(command: &Command) -> Vec<String> {
        let own = command.get_arguments().filter(|flag| !flag.is_hide_set()).filter_map(|flag| flag.get_long());
        let commands = command.get_subcommands().filter(|command| !command.is_hide_set());
        own.map(str::to_owned).chain(commands.flat_map(flags)).collect()
    }

    #[test]
    fn the_page_has_nested_commands_and_every_flag() {
        let page = page(command()).unwrap().replace(r"\-", "-");
        assert!(page.contains(r#".SS "tetris3d replay verify""#));
        assert_eq!(page.matches(".SH OPTIONS").count(), 1);
        for flag in flags(&command()) {
            assert!(page.contains(&format!("--{flag}")), "--{flag} is missing");
        }
    }

    #[test]
    fn completions_have_every_flag() {
        for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
            let script = completions(shell, command());
            for flag in flags(&command()) {
                assert!(script.contains(&flag), "--{flag} is missing for {shell}");
            }
        }
    }
}
