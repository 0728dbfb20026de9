mod assists;
mod geometry;
mod play;

use super::*;

/// With these pieces and no others.
fn setup(size: &str, layers: &[&str], queue: &str) -> Setup {
    let size = size.parse().unwrap();
    let queue = queue.split_whitespace().map(|name| name.parse().unwrap()).collect();
    Setup { stack: Stack::from_text(size, layers).unwrap(), queue, queue_is_all: true, ..Setup::new(size, Set::Flat) }
}

fn game(size: &str, layers: &[&str], queue: &str) -> Game {
    Game::new(setup(size, layers, queue))
}

impl Game {
    fn tap(&mut self, actions: &[Action]) -> &mut Self {
        for &action in actions {
            self.apply(Input::Press(action));
            self.apply(Input::Release(action));
        }
        self
    }

    fn wait(&mut self, ms: u32) -> &mut Self {
        self.advance_to(self.tick() + ms);
        self
    }

    fn cells(&self) -> Vec<Cell> {
        self.active().unwrap().cells().collect()
    }

    fn corner(&self) -> Cell {
        self.active().unwrap().corner
    }

    fn last_lock(&mut self) -> Lock {
        self.take_events().rev().find_map(Event::lock).unwrap()
    }
}
