#include "noisec/jit.hpp"

#include <utility>

#include "c_api/handles.hpp"
#include "c_api/options.hpp"

using namespace noisec::c_api;

noisec_status noisec_jit_create(int32_t simd_level, noisec_jit** jit) {
    return guarded([&] {
        required(jit, "jit") = nullptr;
        const std::optional<noisec::SimdLevel> limit = to_simd_level(simd_level);
        try {
            if (auto backend = noisec::jit(limit)) {
                *jit = new noisec_jit{std::move(backend)};
            }
        } catch (const noisec::Error& error) {
            throw Failure(NOISEC_ERROR_UNAVAILABLE, error.what());
        }
    });
}

void noisec_jit_destroy(noisec_jit* jit) {
    delete jit;
}
