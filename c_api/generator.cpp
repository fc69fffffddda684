#include "c_api/grid.hpp"
#include "c_api/handles.hpp"
#include "c_api/options.hpp"
#include "c_api/value_type.hpp"

using namespace noisec::c_api;

namespace {

const noisec::Generator& unwrap(const noisec_generator* generator) {
    return required(generator, "generator").generator;
}

noisec::Layout to_layout(int32_t layout) {
    check_choice(layout, NOISEC_LAYOUT_NARROW, "layout");
    return static_cast<noisec::Layout>(layout);
}

std::span<float> to_buffer(const noisec_buffer& buffer) {
    return array(buffer.values, buffer.length, "values");
}

noisec::TypedBuffer to_buffer(const noisec_typed_buffer& buffer) {
    check_reserved(buffer.reserved, "noisec_typed_buffer");
    const noisec::ValueType type = to_value_type(buffer.type, "noisec_typed_buffer.type");
    return {buffer.values, checked_length(buffer.values, buffer.length, type, "values"), type};
}

/// The buffers of one call, in memory that the thread keeps.
template <class Buffer>
class CallBuffers {
public:
    CallBuffers(const Buffer* buffers, uint64_t count) {
        memory_->clear();
        for (const Buffer& buffer : array(buffers, count, "buffers")) {
            memory_->push_back(to_buffer(buffer));
        }
    }

    [[nodiscard]] noisec::Buffers get() const { return *memory_; }

private:
    noisec::ThreadMemory<std::vector<decltype(to_buffer(std::declval<Buffer>()))>> memory_;
};

/// Throws the Error that is being handled again, with its own status if a buffer is short.
[[noreturn]] void rethrow(const noisec::Error& error, const noisec_generator& generator,
                          const noisec::Buffers& buffers, int dims, std::size_t samples) {
    if (buffers.size() == generator.outputs.size()) {
        for (std::size_t i = 0; i < buffers.size(); ++i) {
            const noisec::Output& output = generator.outputs[i];
            const auto components = static_cast<std::size_t>(std::max(output.components(dims), 1));
            if (!output.is_scatter && buffers[i].length / components < samples) {
                throw Failure(NOISEC_ERROR_SHORT_BUFFER, error.what());
            }
        }
    }
    throw;
}

template <class Buffer>
noisec_status fill(const noisec_generator* generator, const noisec_grid* grid,
                   const noisec_fill_options* options, const Buffer* buffers, uint64_t count) {
    return guarded([&] {
        const noisec::Generator& source = unwrap(generator);
        const noisec::FillOptions& settings = fill_options(options);
        const CallBuffers out(buffers, count);
        with_grid(grid, [&]<std::size_t Dims>(const noisec::Grid<Dims>& known) {
            try {
                source.fill(known, out.get(), settings);
            } catch (const noisec::Error& error) {
                rethrow(error, *generator, out.get(), Dims, known.buffer_size());
            }
        });
    });
}

template <class Buffer>
noisec_status sample(const noisec_generator* generator, int32_t dims, const double* points,
                     uint64_t point_count, const noisec_fill_options* options,
                     const Buffer* buffers, uint64_t buffer_count) {
    return guarded([&] {
        const noisec::Generator& source = unwrap(generator);
        const noisec::FillOptions& settings = fill_options(options);
        const CallBuffers out(buffers, buffer_count);
        with_dims(dims, [&](auto count) {
            using Point = noisec::Point<count>;
            static_assert(sizeof(Point) == count * sizeof(double));
            const auto list = array(reinterpret_cast<const Point*>(points), point_count, "points");
            try {
                source.sample(list, out.get(), settings);
            } catch (const noisec::Error& error) {
                rethrow(error, *generator, out.get(), dims, list.size());
            }
        });
    });
}

}  // namespace

noisec_status noisec_generator_fill(const noisec_generator* generator, const noisec_grid* grid,
                                    const noisec_fill_options* options, float* values,
                                    uint64_t length) {
    const noisec_buffer buffer{values, length};
    return noisec_generator_fill_many(generator, grid, options, &buffer, 1);
}

noisec_status noisec_generator_fill_many(const noisec_generator* generator, const noisec_grid* grid,
                                         const noisec_fill_options* options,
                                         const noisec_buffer* buffers, uint64_t buffer_count) {
    return fill(generator, grid, options, buffers, buffer_count);
}

noisec_status noisec_generator_fill_typed(const noisec_generator* generator,
                                          const noisec_grid* grid,
                                          const noisec_fill_options* options,
                                          const noisec_typed_buffer* buffers,
                                          uint64_t buffer_count) {
    return fill(generator, grid, options, buffers, buffer_count);
}

noisec_status noisec_generator_sample_points(const noisec_generator* generator, int32_t dims,
                                             const double* points, uint64_t point_count,
                                             const noisec_fill_options* options, float* values,
                                             uint64_t length) {
    const noisec_buffer buffer{values, length};
    return noisec_generator_sample_points_many(generator, dims, points, point_count, options,
                                               &buffer, 1);
}

noisec_status noisec_generator_sample_points_many(const noisec_generator* generator, int32_t dims,
                                                  const double* points, uint64_t point_count,
                                                  const noisec_fill_options* options,
                                                  const noisec_buffer* buffers,
                                                  uint64_t buffer_count) {
    return sample(generator, dims, points, point_count, options, buffers, buffer_count);
}

noisec_status noisec_generator_sample_points_typed(const noisec_generator* generator, int32_t dims,
                                                   const double* points, uint64_t point_count,
                                                   const noisec_fill_options* options,
                                                   const noisec_typed_buffer* buffers,
                                                   uint64_t buffer_count) {
    return sample(generator, dims, points, point_count, options, buffers, buffer_count);
}

noisec_status noisec_generator_sample_2d(const noisec_generator* generator, double x, double y,
                                         const noisec_fill_options* options, float* value) {
    return guarded(
        [&] { required(value, "value") = unwrap(generator).sample(x, y, fill_options(options)); });
}

noisec_status noisec_generator_sample_3d(const noisec_generator* generator, double x, double y,
                                         double z, const noisec_fill_options* options,
                                         float* value) {
    return guarded([&] {
        required(value, "value") = unwrap(generator).sample(x, y, z, fill_options(options));
    });
}

noisec_status noisec_generator_range(const noisec_generator* generator, const noisec_grid* grid,
                                     const noisec_fill_options* options, uint64_t output,
                                     noisec_range* range) {
    return guarded([&] {
        const noisec::Generator& source = unwrap(generator);
        required(range, "range") = with_grid(grid, [&](const auto& known) {
            return to_c(source.range(known, fill_options(options), output));
        });
    });
}

noisec_status noisec_generator_prepare(const noisec_generator* generator, int32_t dims,
                                       int32_t layout) {
    return guarded([&] { unwrap(generator).prepare(dims, to_layout(layout)); });
}

noisec_status noisec_generator_backend(const noisec_generator* generator, int32_t dims,
                                       int32_t layout, int32_t* backend) {
    return guarded([&] {
        required(backend, "backend") = constant(unwrap(generator).backend(dims, to_layout(layout)));
    });
}

noisec_status noisec_generator_dump(const noisec_generator* generator, const char* stage,
                                    int32_t dims, int32_t layout, noisec_blob** text) {
    return create(text, "text", [&] {
        return unwrap(generator).dump(required_text(stage, "stage"), dims, to_layout(layout));
    });
}

void noisec_generator_destroy(noisec_generator* generator) {
    delete generator;
}
