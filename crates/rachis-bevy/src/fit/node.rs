//! Fitting into a `bevy_ui` node.

use super::SpineFit;
use crate::space;
use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;

/// Shows a character in a node: [`SpineFit::rect`] is kept on the node's content box, as the node's camera sees it.
///
/// It is drawn over the node's background and under its children, and is clipped, hidden and picked with the node. The
/// entity stays in the world, and so do sprites attached to it. Under a 3D camera, make it a child of the camera, so
/// that it faces the screen. While the node has no room, neither has the art.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component, Clone)]
#[require(SpineFit)]
pub struct FitNode(#[entities] pub Entity);

/// Runs after layout and before transforms are propagated, so that the first frame is right.
pub(crate) fn follow_nodes(
    mut fits: Query<(Entity, &FitNode, &mut SpineFit)>,
    nodes: Query<(&ComputedNode, &UiGlobalTransform, &ComputedUiTargetCamera)>,
    cameras: Query<&Camera>,
    transforms: TransformHelper,
) {
    let rect_of = |character, node| {
        let (node, on_screen, camera) = nodes.get(node).ok()?;
        let [character, view] =
            [character, camera.get()?].map(|entity| transforms.compute_global_transform(entity).ok());
        let camera = cameras.get(camera.get()?).ok()?;
        let Rect { min, max } = node.content_box();
        let corners = [min, Vec2::new(min.x, max.y), Vec2::new(max.x, min.y), max];
        corners.into_iter().try_fold(Rect::EMPTY, |rect, corner| {
            // Layout is in physical pixels from the viewport's corner; cameras take logical ones from the target's.
            let logical = on_screen.transform_point2(corner) / camera.target_scaling_factor()?;
            let ray = camera.viewport_to_world(&view?, logical + camera.logical_viewport_rect()?.min).ok()?;
            Some(rect.union_point(space::meet_plane(ray, character?.affine())?.0))
        })
    };
    for (character, node, mut fit) in &mut fits {
        // A hidden node is not the game's mistake, so this is no change for the fit to be checked for.
        fit.bypass_change_detection().rect = rect_of(character, node.0).unwrap_or_default();
    }
}
