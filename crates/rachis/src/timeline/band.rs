//! Neighbouring lanes of a clip that are blended into a pose together.

use super::clip::{Clip, Kind};
use crate::rig::Rig;
use glam::{BVec4A, Vec4};

/// Up to four lanes with different targets. The last is repeated to fill it.
#[derive(Debug)]
pub(super) struct Band {
    pub first_lane: usize,
    pub count: usize,
    pub targets: [u32; 4],
    pub strands: [u32; 4],
    pub setup: Vec4,
    /// The times of their first keys, and for rotations of their last.
    pub starts: Vec4,
    pub ends: Vec4,
    /// The lanes that an additive entry adds, and the keyed values that add nothing.
    pub adds: BVec4A,
    pub neutral: Vec4,
    pub scales: BVec4A,
    pub colors: BVec4A,
}

#[derive(Debug)]
pub(super) struct Bands {
    pub rotations: Vec<Band>,
    pub others: Vec<Band>,
}

impl Bands {
    pub fn new(rig: &Rig, clip: &Clip) -> Self {
        let mut strands = vec![0; clip.table.lane_count()];
        for (number, strand) in (0..).zip(&clip.strands) {
            clip.links(strand).iter().for_each(|link| strands[link.lane as usize] = number);
        }
        let bands = |mut first: usize, end: usize| {
            Vec::from_iter(std::iter::from_fn(|| {
                let targets = &clip.targets[first..end.min(first + 4)];
                let count = (0..targets.len()).take_while(|&lane| !targets[..lane].contains(&targets[lane])).count();
                first += count;
                (count > 0).then(|| Band::new(rig, clip, &strands, first - count, count))
            }))
        };
        Self { rotations: bands(0, clip.rotation_count), others: bands(clip.rotation_count, clip.blended_count) }
    }
}

impl Band {
    fn new(rig: &Rig, clip: &Clip, strands: &[u32], first_lane: usize, count: usize) -> Self {
        let lanes = [0, 1, 2, 3].map(|lane| first_lane + lane.min(count - 1));
        let (targets, strands) = (lanes.map(|lane| clip.targets[lane]), lanes.map(|lane| strands[lane]));
        let data = strands.map(|strand| &clip.strands[strand as usize]);
        let are = |kind: fn(&Kind) -> bool| BVec4A::from(data.map(|strand| kind(&strand.kind)));
        let setup = targets.map(|target| rig.setup_values.as_flattened()[target as usize]).into();
        Self {
            first_lane,
            count,
            targets,
            strands,
            setup,
            starts: data.map(|strand| strand.start).into(),
            ends: data.map(|strand| if let Kind::Rotate { end } = strand.kind { end } else { 0.0 }).into(),
            adds: data.map(|strand| strand.adds).into(),
            neutral: Vec4::select(are(|kind| matches!(kind, Kind::Absolute)), Vec4::ZERO, setup),
            scales: are(|kind| matches!(kind, Kind::Scale)),
            colors: are(|kind| matches!(kind, Kind::Color)),
        }
    }
}
