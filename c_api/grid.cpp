#include "c_api/grid.hpp"

using namespace noisec::c_api;

namespace {

template <std::size_t Dims>
noisec_grid chunk(const int64_t* index, int64_t size, double step) {
    typename noisec::Grid<Dims>::Indices indices{};
    std::ranges::copy(array(index, Dims, "index"), indices.begin());
    return from_grid(noisec::Grid<Dims>::chunk(indices, size, step));
}

}  // namespace

noisec_status noisec_grid_chunk(int32_t dims, const int64_t* index, int64_t size, double step,
                                noisec_grid* grid) {
    return guarded([&] {
        write_struct(grid, "grid",
                     with_dims(dims, [&](auto count) { return chunk<count>(index, size, step); }));
    });
}

noisec_status noisec_grid_buffer_size(const noisec_grid* grid, uint64_t* length) {
    return guarded([&] {
        required(length, "length") =
            with_grid(grid, [](const auto& known) { return known.buffer_size(); });
    });
}
