use super::output::Failure;
pub fn verify(_: &std::path::Path) -> Result<(), Failure> {
    Err(Failure::Usage("this command is not built yet".into()))
}
