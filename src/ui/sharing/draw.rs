//! The buttons that pass a game on, which the result and the viewer both have.

use crate::ui::{
    Share, Target,
    kit::canvas::{Canvas, Line, Pen, Rect, text},
};

/// A button's words, and what it does.
pub type Button = (Line, Target);

pub fn buttons(canvas: &Canvas) -> [Button; 3] {
    Share::BUTTONS.map(|(share, key, pad)| {
        let key = canvas.fixed_key(key, pad);
        let words = match (share, canvas.shared.clip_percent) {
            (Share::Clip, Some(percent)) => text!("CLIP {percent}%"),
            (Share::Clip, None) => text!("{key} CLIP"),
            (Share::File, _) => text!("{key} FILE"),
            (Share::Challenge, _) => text!("{key} CHALLENGE"),
        };
        (words, Target::Share(share))
    })
}

/// One above the other, at the bottom of `rect`.
pub fn column(canvas: &mut Canvas, mut rect: Rect, pitch: i32) {
    for (words, target) in buttons(canvas).into_iter().rev() {
        canvas.aside_button(rect.take_bottom(pitch), &words, target);
    }
}

/// Spread across `rect`.
pub fn row(canvas: &mut Canvas, mut rect: Rect, buttons: &[Button]) {
    let width = |words: &Line| Pen::SMALL.width(words);
    let spare = rect.w - buttons.iter().map(|(words, _)| width(words)).sum::<i32>();
    for (words, target) in buttons {
        canvas.aside_button(rect.take_left(width(words)), words, *target);
        rect.take_left(spare / (buttons.len() as i32 - 1).max(1));
    }
}
