#include <variant>

#include "c_api/grid.hpp"
#include "c_api/handles.hpp"
#include "c_api/options.hpp"

using namespace noisec::c_api;

struct noisec_scatter {
    using Points = std::variant<noisec::ScatterPoints<2>, noisec::ScatterPoints<3>>;

    Points points;
};

namespace {

template <std::size_t Dims>
noisec::ScatterBox<Dims> to_box(const noisec_scatter_box& known) {
    noisec::ScatterBox<Dims> box;
    std::copy_n(known.min, Dims, box.min.begin());
    std::copy_n(known.max, Dims, box.max.begin());
    if (known.most_cells != 0) {
        box.most_cells = known.most_cells;
    }
    return box;
}

}  // namespace

noisec_status noisec_generator_scatter(const noisec_generator* generator,
                                       const noisec_scatter_box* box,
                                       const noisec_fill_options* options,
                                       noisec_scatter** scatter) {
    return create(scatter, "scatter", [&] {
        const noisec::Generator& source = required(generator, "generator").generator;
        const noisec_scatter_box known = read_struct(&required(box, "box"), "box");
        return with_dims(known.dims, [&](auto dims) -> noisec_scatter::Points {
            return source.scatter(to_box<dims>(known), fill_options(options));
        });
    });
}

noisec_status noisec_scatter_points(const noisec_scatter* scatter, const double** positions,
                                    const uint32_t** ids, uint64_t* count) {
    const auto hand_over = [&](const auto& points) {
        required(count, "count") = points.ids.size();
        if (positions != nullptr) {
            *positions = reinterpret_cast<const double*>(points.positions.data());
        }
        if (ids != nullptr) {
            *ids = points.ids.data();
        }
    };
    return guarded([&] { std::visit(hand_over, required(scatter, "scatter").points); });
}

void noisec_scatter_destroy(noisec_scatter* scatter) {
    delete scatter;
}
