//! Checks a skeleton by loading and playing it.

use super::{CheckedSkeleton, Code, Finding, Limits, Severity, bytes_of, over_limit};
use crate::{Cost, Costs};
use rachis::files::FoundSkeleton;
use rachis::{Error, LoadError, Place, Resource, Runtime};

/// The result leaves the atlas's own findings out of account.
pub(super) fn check(found: &FoundSkeleton, limits: &Limits) -> (CheckedSkeleton, Vec<Finding>) {
    let file = found.file.name;
    let (cost, findings) = match play(found, limits) {
        Ok((resource, costs)) => (Some(costs.peak()), judge(file, &resource, &costs, limits)),
        Err(finding) => (None, vec![finding]),
    };
    let skeleton = CheckedSkeleton {
        file: file.to_owned(),
        version: found.header.tag.clone(),
        atlas: found.atlas.as_ref().ok().map(|atlas| atlas.name.to_owned()),
        premultiplied: false,
        usable: findings.iter().all(|finding| finding.severity != Severity::Error),
        cost,
    };
    (skeleton, findings)
}

fn play(found: &FoundSkeleton, limits: &Limits) -> Result<(Resource, Costs), Finding> {
    let file = found.file.name;
    if !limits.versions.contains(&found.header.version) {
        let allowed: Vec<String> = limits.versions.iter().map(ToString::to_string).collect();
        let message =
            format!("exported by Spine {}; the allowed versions are {}", found.header.tag, allowed.join(", "));
        return Err(Finding::new(Code::UnsupportedVersion, file, message));
    }
    let atlas = found.atlas.as_ref().map_err(|error| match error {
        LoadError::Invalid { place: Place::AtlasLine(_), .. } => {
            Finding::new(Code::DamagedAtlas, file, "its atlas is damaged, so it could not be played")
        }
        error => Finding::of_load_error(error, file, Code::DamagedAtlas),
    })?;
    let (what, bytes) = ("bytes with its atlas and pages", found.file.bytes.len().saturating_add(bytes_of(atlas)));
    over_limit(Code::TooManyBytes, file, what, bytes, limits.max_bytes).map_or(Ok(()), Err)?;
    let refused = |error| match error {
        Error::Load(error) => Finding::of_load_error(&error, file, Code::DamagedSkeleton),
        error => Finding::new(Code::DamagedSkeleton, file, error),
    };
    let resource = Runtime::all().load_geometry_only(found.file.bytes, atlas.text).map_err(refused)?;
    let costs = Costs::measure(&resource).map_err(refused)?;
    Ok((resource, costs))
}

fn judge(file: &str, resource: &Resource, costs: &Costs, limits: &Limits) -> Vec<Finding> {
    let peak = costs.peak();
    let findings = [
        over_limit(Code::TooManyVertices, file, "vertices in a frame", peak.vertices, limits.max_vertices),
        over_limit(Code::TooManyBatches, file, "batches in a frame", peak.batches, limits.max_batches),
        (costs.setup.triangles == 0).then(|| explain_empty_setup(file, resource, costs)),
    ];
    findings.into_iter().flatten().collect()
}

fn explain_empty_setup(file: &str, resource: &Resource, costs: &Costs) -> Finding {
    let skins = resource.skin_names().map(|name| ("skin", name)).zip(&costs.skins);
    let animations = resource.animations().map(|animation| ("animation", animation.name)).zip(&costs.animations);
    match skins.chain(animations).find(|(_, cost): &(_, &Cost)| cost.triangles > 0) {
        Some(((kind, name), _)) => {
            let message = format!("the setup pose shows nothing, but {kind} \"{name}\" does");
            Finding::new(Code::EmptySetupPose, file, message)
        }
        None => Finding::new(Code::NothingVisible, file, "no skin or animation shows anything"),
    }
}
