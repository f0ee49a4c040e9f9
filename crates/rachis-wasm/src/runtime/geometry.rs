//! Drawing into geometry, and telling TypeScript where that lies.

use super::known;
use crate::call::{Call, Outcome, call};
use crate::reply::{Address, Reply};
use rachis::glam::Affine2;
use rachis::{Bounds, Geometry, Part};

/// Replies with a new geometry's handle.
#[unsafe(no_mangle)]
extern "C" fn geometry_new() -> Address {
    call(&|Call { reply, store, .. }| {
        reply.index(store.geometries.insert(Geometry::default()));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn geometry_drop(geometry: usize) -> Address {
    call(&|call| known(call.store.geometries.try_remove(geometry)).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn geometry_clear(geometry: usize) -> Address {
    call(&|call| known(call.store.geometries.get_mut(geometry)).map(Geometry::clear))
}

#[unsafe(no_mangle)]
extern "C" fn draw(geometry: usize, instance: usize) -> Address {
    call(&|Call { store, .. }| {
        known(store.players.get(instance))?.instance.draw(known(store.geometries.get_mut(geometry))?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn append(geometry: usize, instance: usize, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) -> Address {
    let transform = Affine2::from_cols_array(&[a, b, c, d, x, y]);
    call(&|Call { store, .. }| {
        known(store.players.get(instance))?.instance.append_to(known(store.geometries.get_mut(geometry))?, transform);
        Ok(())
    })
}

/// Replies with the counts of vertices and indices, and the five streams' addresses.
#[unsafe(no_mangle)]
extern "C" fn geometry_streams(geometry: usize) -> Address {
    inspect(geometry, |geometry, reply| {
        reply.indices([
            geometry.positions().len(),
            geometry.indices().len(),
            geometry.positions().as_ptr().addr(),
            geometry.uvs().as_ptr().addr(),
            geometry.light().as_ptr().addr(),
            geometry.dark().as_ptr().addr(),
            geometry.indices().as_ptr().addr(),
        ]);
    })
}

/// Replies with each batch's texture, material, blend mode, first index and count, for the indices from one on.
/// A batch whose texture or material has gone since is left out.
#[unsafe(no_mangle)]
extern "C" fn geometry_batches(geometry: usize, first_index: u32) -> Address {
    call(&|Call { reply, store, .. }| {
        let batches = known(store.geometries.get(geometry))?.batches();
        for batch in &batches[batches.partition_point(|batch| batch.indices.end <= first_index)..] {
            let texture = store.textures.iter().find(|&(_, texture)| *texture == batch.texture);
            let material =
                batch.material.data().filter(|&&handle| store.materials.get(handle) == Some(&batch.material));
            if let Some(((texture, _), &material)) = texture.zip(material) {
                let indices = batch.indices.start.max(first_index)..batch.indices.end;
                reply.indices([texture, material, batch.blend as usize, indices.start as usize, indices.len()]);
            }
        }
        Ok(())
    })
}

/// Replies with a list for each part: its slot, first vertex, vertex count, first index and index count.
#[unsafe(no_mangle)]
extern "C" fn geometry_parts(geometry: usize) -> Address {
    inspect(geometry, |geometry, reply| {
        for Part { slot, vertices, indices } in geometry.parts() {
            reply.index(5).indices([slot, vertices.start, vertices.len(), indices.start, indices.len()]);
        }
    })
}

/// Replies with three lists for each marker: its slot, place and visibility; its transform; its colour.
#[unsafe(no_mangle)]
extern "C" fn geometry_markers(geometry: usize) -> Address {
    inspect(geometry, |geometry, reply| {
        for marker in geometry.markers() {
            reply.list(&[marker.slot as f32, marker.batches_before as f32, marker.visible.into()]);
            reply.list(&marker.transform.to_cols_array()).list(&marker.color);
        }
    })
}

/// Replies with the bounds of the vertices from one on.
#[unsafe(no_mangle)]
extern "C" fn geometry_bounds(geometry: usize, first_vertex: usize) -> Address {
    inspect(geometry, |geometry, reply| {
        reply.bounds(geometry.positions().get(first_vertex..).and_then(Bounds::around));
    })
}

fn inspect(geometry: usize, look: impl Fn(&Geometry, &mut Reply)) -> Address {
    call(&|call| -> Outcome {
        look(known(call.store.geometries.get(geometry))?, &mut call.reply);
        Ok(())
    })
}
