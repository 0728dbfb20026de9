use super::*;

const VERSUS: Mode = Mode::versus(0);
const FOUR_LINES: &str = "cw right*4 hard";

/// Both players start with an I, over a well that is ready for it.
fn ready() -> Table {
    let setups = (0..).map(|seed| VERSUS.setup(seed).on(Board::from_text(&["XXXXXXXXX."; 5]).unwrap()));
    setups.map(Table::new).find(|table| table.game().active().unwrap().piece == Piece::I).unwrap()
}

fn waiting(table: &Table) -> [u32; 2] {
    [0, 1].map(|player| table.arena.games()[player].waiting_garbage())
}

#[test]
fn an_attack_waits_then_rises_with_one_gap_after_a_lock_that_clears_nothing() {
    let mut table = ready();
    assert_eq!(waiting(table.play_as(1, FOUR_LINES)), [4, 0]);
    assert_eq!(waiting(table.play("hard")), [0, 0]);
    let rows = &table.game().board().bits()[..4];
    assert!(rows.iter().all(|&row| row == rows[0] && row.count_ones() == 9));
    assert_eq!(table.board().len(), 10);
}

#[test]
fn an_attack_cancels_waiting_garbage_before_it_is_sent() {
    assert_eq!(waiting(ready().play_as(1, FOUR_LINES).play(FOUR_LINES)), [0, 0]);
    let mut garbage = garbage::Garbage::new(&GUIDELINE.delivery, Barrage::default(), 0);
    [2, 3].into_iter().for_each(|rows| garbage.receive(rows, None, 0));
    let mut cancel = |rows| (garbage.cancel(Parts([0, 0, 0, rows, 0]), 1).rows(), garbage.waiting_rows());
    assert_eq!([cancel(3), cancel(6)], [(0, 2), (4, 0)]);
}

fn attacked(rows: u8, board: &[&str]) -> Game {
    let mut game = Game::new(&setup(VERSUS, board).dealing(&[Piece::I; 2]), 0);
    game.receive_garbage(rows, None);
    game.act(Action::HardDrop);
    game
}

#[test]
fn clearing_a_line_holds_garbage_back() {
    let game = attacked(3, &["X.........", "XXX....XXX"]);
    assert_eq!((game.waiting_garbage(), game.board().height()), (3, 1));
}

#[test]
fn garbage_that_pushes_a_cell_out_of_the_field_tops_out() {
    assert_eq!(attacked(10, &["X........."; 30]).ending(), None);
    assert_eq!(attacked(11, &["X........."; 30]).ending(), Some(Ending::TopOut));
}

#[test]
fn two_rounds_win_the_match_and_each_deals_both_players_new_pieces() {
    let mut table = Table::new(setup(VERSUS, &[]));
    let first_previews = table.game().previews().to_vec();
    assert_eq!(table.play_as(1, "hard*30").arena.wins(), [1, 0]);
    assert_eq!(table.play("wait:3000").arena.round(), 1);
    assert_eq!(table.game().previews(), table.arena.games()[1].previews());
    assert_ne!(table.game().previews(), first_previews);
    assert_eq!(table.play("hard*30 wait:3000").arena.winner(), None);
    assert!(table.play_as(1, "hard*30").arena.finish(0) == Finish::Won);
}

#[test]
fn a_round_that_both_lose_on_one_tick_is_played_again() {
    let mut table = Table::new(setup(VERSUS, &[]));
    table.play("wait:400000");
    assert!(table.arena.round() > 0 && table.arena.wins() == [0, 0]);
}

#[test]
fn giving_up_loses_the_match() {
    assert_eq!(Table::new(setup(VERSUS, &[])).send(Input::Forfeit).arena.winner(), Some(1));
}

#[test]
fn the_coach_does_not_hand_one_player_the_other_s_well() {
    let mut table = Table::new(Setup { coach: Coach::Retry, ..setup(VERSUS, &[]) });
    table.play("hard*3").play_as(1, "left right hard");
    assert_eq!(table.arena.games()[1].stats().pieces, 1);
}

#[test]
fn the_totals_and_the_rounds_cover_the_whole_match() {
    let mut table = Table::new(setup(VERSUS, &[]));
    table.play("hard*2").play_as(1, "hard*30 wait:3000").play("hard*3").play_as(1, "hard*30");
    let rounds: Vec<_> = table.arena.rounds().map(|round| (round.winner, round.stats[0].pieces)).collect();
    assert_eq!((rounds, table.arena.totals(0).pieces), (vec![(Some(0), 2), (Some(0), 3)], 5));
}

#[test]
fn against_someone_remote_garbage_arrives_only_as_an_input() {
    let mut setup = ready().arena.setup().clone();
    setup.seats[0].driver = Driver::Remote;
    let mut table = Table::new(setup);
    assert_eq!((waiting(table.play_as(1, FOUR_LINES)), table.arena.setup().home_seat()), ([0, 0], 1));
    table.send(Input::Garbage { rows: 2, gap: Some(3) }).play("hard");
    assert_eq!(table.board()[table.board().len() - 2..], ["XXX.XXXXXX"; 2]);
}
