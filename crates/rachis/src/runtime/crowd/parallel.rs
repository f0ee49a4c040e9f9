//! Draws a crowd on several threads.
//!
//! Where a member's vertices go is known only once all before it have been clipped. So each thread draws a few members
//! into a piece that stays in its cache, claims the next stretch of the output, and copies the piece there. Only
//! claiming takes turns, and a thread whose turn has not come leaves its piece for the one whose turn it is.

use super::member::{GROUP, Member, draw_group, update_group};
use crate::Geometry;
use crate::geometry::Joiner;
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};

pub(super) fn pays(members: &[Option<Member>]) -> bool {
    members.len() > GROUP && rayon::current_num_threads() > 1
}

pub(super) fn update(members: &mut [Option<Member>], seconds: f32) {
    members.par_chunks_mut(GROUP).for_each(|group| update_group(group, seconds));
}

pub(super) fn draw(members: &mut [Option<Member>], step: Option<f32>, spare: &mut Vec<Geometry>, out: &mut Geometry) {
    let threads = rayon::current_num_threads();
    let mut waiting = Vec::new();
    out.join(|joiner| {
        let undrawn = members.chunks_mut(GROUP).enumerate();
        let queue = Mutex::new(Queue { undrawn, waiting: &mut waiting, next: 0, spare, joiner });
        (0..threads).into_par_iter().with_max_len(1).for_each(|_| work(&queue, step));
    });
    // These found no room, as happens only while the output is still growing.
    for (_, piece) in waiting.into_iter().rev() {
        out.append(&piece);
        spare.push(piece);
    }
    spare.truncate(8 * threads);
    spare.iter_mut().for_each(Geometry::release);
}

struct Queue<'a, 'out> {
    undrawn: std::iter::Enumerate<std::slice::ChunksMut<'a, Option<Member>>>,
    /// Drawn pieces, by falling number.
    waiting: &'a mut Vec<(usize, Geometry)>,
    /// The number of the piece that is to be joined next.
    next: usize,
    spare: &'a mut Vec<Geometry>,
    joiner: Joiner<'out>,
}

fn work(queue: &Mutex<Queue<'_, '_>>, step: Option<f32>) {
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let mut queue = lock();
    loop {
        let Queue { undrawn, waiting, next, spare, joiner } = &mut *queue;
        let stretch = waiting.last().filter(|(number, _)| number == next).and_then(|(_, piece)| joiner.claim(piece));
        if let Some((stretch, (_, piece))) = stretch.and_then(|stretch| Some((stretch, waiting.pop()?))) {
            *next += 1;
            drop(queue);
            stretch.fill(&piece);
            queue = lock();
            queue.spare.push(piece);
        } else if let Some((number, members)) = undrawn.next() {
            let mut piece = spare.pop().unwrap_or_default();
            drop(queue);
            piece.clear();
            draw_group(members, step, &mut piece);
            queue = lock();
            let position = queue.waiting.partition_point(|&(other, _)| other > number);
            queue.waiting.insert(position, (number, piece));
        } else {
            return;
        }
    }
}
