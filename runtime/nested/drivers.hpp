#pragma once

#include "runtime/nested/cells_driver.hpp"
#include "runtime/nested/descend_driver.hpp"
#include "runtime/nested/interpolate_driver.hpp"
#include "runtime/nested/map_driver.hpp"
#include "runtime/nested/per_cell_driver.hpp"

namespace noisec::drivers {

/// The memory that a driver needs, besides the scratch of its body.
inline std::size_t work_bytes(const Nested& nested) {
    if (nested.op == Op::interpolate) {
        return LatticeWork(nested).bytes;
    }
    if (nested.op == Op::map) {
        return MapWork(nested).bytes;
    }
    if (nested.op == Op::per_cell) {
        return PerCellWork(nested).bytes;
    }
    return nested.op == Op::over_cells ? CellsWork(nested).bytes : DescendWork(nested).bytes;
}

/// Computes the results of a `nested` step for a tile.
template <class M>
void run(const Host<M>& host) {
    const Nested& nested = host.nested;
    const bool is_wide = nested.type == Type::f64;
    if (nested.op == Op::interpolate) {
        InterpolateDriver<M>(host).run();
    } else if (nested.op == Op::map) {
        MapDriver<M>(host).run();
    } else if (nested.op == Op::per_cell) {
        PerCellDriver<M>(host).run();
    } else if (nested.op == Op::descend) {
        DescendDriver<M>(host).run();
    } else if (nested.region.dims == 2) {
        is_wide ? CellsDriver<M, 2, f64>(host).run() : CellsDriver<M, 2, f32>(host).run();
    } else {
        is_wide ? CellsDriver<M, 3, f64>(host).run() : CellsDriver<M, 3, f32>(host).run();
    }
}

}  // namespace noisec::drivers
