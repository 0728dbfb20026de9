//! Counting placements, which tests and times the move generator.

use super::{
    field::Field,
    moves::{LOW_STACK_ROWS, Moves},
};
use crate::rules::well::{Board, GUIDELINE, Piece};

/// The number of ways to place the whole queue in order on an empty board, without hold.
pub fn perft(queue: &[Piece]) -> u64 {
    count_sequences(&Field::default(), queue)
}

fn count_sequences(field: &Field, queue: &[Piece]) -> u64 {
    match *queue {
        [] => 1,
        [last] => moves(field, last).count() as u64,
        [piece, ref rest @ ..] => {
            let mut total = 0;
            moves(field, piece).for_each_placement(|placement| {
                let mut next = *field;
                next.place(placement);
                total += count_sequences(&next, rest);
            });
            total
        }
    }
}

/// The published counts start each piece on row 19, and nowhere else. In play it starts there too, but may stay on
/// row 20 if that is taken. Five I pieces on end are the first to tell the two apart.
#[inline]
fn moves(field: &Field, piece: Piece) -> Moves<'_> {
    if field.height() <= LOW_STACK_ROWS {
        Moves::from_spawn(field, piece)
    } else {
        Moves::from_placement(field, GUIDELINE.spawn(piece).moved(0, -1))
    }
}

/// The different sets of cells on which a new piece can come to rest.
pub fn count_placements(board: &Board, piece: Piece) -> usize {
    Moves::from_spawn(&Field::from(board), piece).count()
}

/// Named boards, from the easiest for the move generator to the most awkward.
pub fn benchmark_boards() -> Vec<(&'static str, Board)> {
    let tower = ["XXXXXXXX.."; 13].into_iter().chain(["XXXX.XXXXX"; 5]).collect::<Vec<_>>();
    let boards: [(_, &[&str]); 6] = [
        ("empty", &[]),
        ("flat", &["XX....XXX.", "XXXX.XXXX.", "XXXXXXXXX.", "XXXXXXXXX."]),
        ("t_spin_double", &["XX........", "X...XXXXXX", "XX.XXXXXXX"]),
        ("t_spin_triple", &["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"]),
        ("tower", &tower),
        (
            "caves",
            &[
                "XXX....XXX",
                "X.......XX",
                "X...XX...X",
                "XX..XXX...",
                "....X.....",
                "...XX..XXX",
                "X......X..",
                "XX..X.....",
                "X...XX...X",
                "X..XXXX..X",
            ],
        ),
    ];
    boards.into_iter().map(|(name, rows)| (name, Board::from_text(rows).expect("rows of ten cells"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::well::Piece::{I, J, L, O};

    #[test]
    fn short_queues_give_the_known_counts() {
        let counts = [1, 2, 3, 4].map(|length| perft(&[I, O, L, J][..length]));
        assert_eq!(counts, [17, 153, 5266, 188_374]);
    }

    #[test]
    fn a_stack_on_row_19_ends_a_sequence() {
        let board = Board::from_text(&["....X....."; 20]).unwrap();
        assert_eq!((count_sequences(&Field::from(&board), &[I]), count_placements(&board, I)), (0, 17));
    }

    #[test]
    #[ignore = "counts 2.7 billion sequences"]
    fn slow_long_queues_give_the_published_counts() {
        assert_eq!(perft(&[I; 6]), 33_325_345);
        assert_eq!(perft(&[I, O, L, J, Piece::S, Piece::Z, Piece::T]), 2_647_076_135);
    }

    #[test]
    fn every_piece_has_placements_on_every_benchmark_board() {
        for (name, board) in benchmark_boards() {
            assert!(Piece::ALL.into_iter().all(|piece| count_placements(&board, piece) >= 9), "{name}");
        }
    }
}
