use super::output::Failure;
#[derive(clap::Args)]
pub struct PerftArguments {}
pub fn perft(_: &PerftArguments) -> Result<(), Failure> {
    Err(Failure::Usage("this command is not built yet".into()))
}
#[derive(clap::Args)]
pub struct ServeArguments {}
pub fn serve(_: &ServeArguments) -> Result<(), Failure> {
    Err(Failure::Usage("this command is not built yet".into()))
}
#[derive(clap::Args)]
pub struct MatchArguments {}
pub fn play_match(_: &MatchArguments) -> Result<(), Failure> {
    Err(Failure::Usage("this command is not built yet".into()))
}
