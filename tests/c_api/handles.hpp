#pragma once

#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "noisec/noisec.h"
#include "tests/api/terrain.hpp"

namespace noisec::test {

/// Owns a handle. `out()` is for the call that makes it.
template <class Handle, void (*Destroy)(Handle*)>
class Owned {
public:
    Owned() = default;
    Owned(Owned&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    ~Owned() { Destroy(handle_); }

    operator Handle*() const { return handle_; }
    Handle** out() {
        Destroy(std::exchange(handle_, nullptr));
        return &handle_;
    }

private:
    Handle* handle_ = nullptr;
};

using CBlob = Owned<noisec_blob, noisec_blob_destroy>;
using CDiagnostics = Owned<noisec_diagnostics, noisec_diagnostics_destroy>;
using CEngine = Owned<noisec_engine, noisec_engine_destroy>;
using CExplanation = Owned<noisec_explanation, noisec_explanation_destroy>;
using CGenerator = Owned<noisec_generator, noisec_generator_destroy>;
using CJit = Owned<noisec_jit, noisec_jit_destroy>;
using CProgram = Owned<noisec_program, noisec_program_destroy>;
using CScatter = Owned<noisec_scatter, noisec_scatter_destroy>;

template <class Struct>
Struct sized() {
    Struct value{};
    value.struct_size = sizeof(Struct);
    return value;
}

inline void ok(noisec_status status) {
    if (status != NOISEC_OK) {
        throw std::runtime_error(std::string(noisec_status_name(status)) + ": " +
                                 noisec_last_error());
    }
}

inline ::testing::AssertionResult fails(noisec_status status, noisec_status expected,
                                        std::string_view cause) {
    const std::string message = noisec_last_error();
    noisec_set_last_error(nullptr);
    if (status == expected && message.find(cause) != std::string::npos) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << noisec_status_name(status) << ": " << message;
}

inline std::string text_of(const noisec_blob* blob) {
    const char* data = nullptr;
    uint64_t size = 0;
    ok(noisec_blob_data(blob, &data, &size));
    EXPECT_EQ(data[size], '\0');
    return {data, size};
}

inline CProgram c_compile(const char* source, const noisec_compile_options* options = nullptr) {
    CProgram program;
    ok(noisec_compile(source, NOISEC_ZERO_TERMINATED, options, program.out(), nullptr));
    return program;
}

/// The engine and the JIT are gone by the time this returns.
inline CGenerator c_load(const noisec_program* program,
                         const std::vector<const char*>& outputs = {},
                         int32_t backend = NOISEC_BACKEND_SIMD) {
    CJit jit;
    ok(noisec_jit_create(NOISEC_SIMD_BEST, jit.out()));
    CEngine engine;
    ok(noisec_engine_create(jit, nullptr, engine.out()));
    auto options = sized<noisec_load_options>();
    options.backend = backend;
    options.outputs = outputs.data();
    options.output_count = outputs.size();
    CGenerator generator;
    ok(noisec_engine_load(engine, program, &options, generator.out()));
    return generator;
}

inline noisec_grid c_grid(int64_t width, int64_t height, int64_t depth = 0) {
    auto grid = sized<noisec_grid>();
    grid.dims = depth == 0 ? 2 : 3;
    grid.size[0] = width;
    grid.size[1] = height;
    grid.size[2] = depth;
    return grid;
}

inline std::vector<float> c_filled(const noisec_generator* generator, const noisec_grid& grid,
                                   const noisec_fill_options* options = nullptr) {
    uint64_t length = 0;
    ok(noisec_grid_buffer_size(&grid, &length));
    std::vector<float> values(length);
    ok(noisec_generator_fill(generator, &grid, options, values.data(), length));
    return values;
}

}  // namespace noisec::test
