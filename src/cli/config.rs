use super::output::Failure;
pub fn run(_: Option<&std::path::Path>) -> Result<(), Failure> {
    Err(Failure::Usage("this command is not built yet".into()))
}
