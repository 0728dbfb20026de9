use super::output::Failure;
#[derive(clap::Args)]
pub struct Arguments {}
pub fn run(_: &Arguments) -> Result<(), Failure> {
    Err(Failure::Usage("this command is not built yet".into()))
}
