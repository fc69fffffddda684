#pragma once

#include <string>

#include "c_api/handles.hpp"
#include "c_api/options.hpp"
#include "noisec/export.hpp"

/// What the two kinds of export share.
namespace noisec::c_api {

inline KernelOptions kernel_options(const noisec_kernel_options* given) {
    const noisec_kernel_options known = read_struct(given, "options");
    KernelOptions options;
    options.name = optional_text(known.name, "noise");
    options.outputs = strings(known.outputs, known.output_count, "outputs");
    options.dims = known.dims == 0 ? options.dims : known.dims;
    options.lod =
        level_of_detail({NOISEC_LOD_GRID, known.lod_flags, 0, known.nyquist}).value_or(Lod{});
    return options;
}

/// The body of a function that makes two blobs, from the pair that `make` returns.
template <class Make>
noisec_status create_files(noisec_blob** header, noisec_blob** code, std::string_view code_name,
                           Make make) noexcept {
    for (noisec_blob** const blob : {header, code}) {
        if (blob != nullptr) {
            *blob = nullptr;
        }
    }
    return guarded([&] {
        required(header, "header");
        required(code, code_name);
        auto [header_text, code_bytes] = make();
        auto first = std::make_unique<noisec_blob>(noisec_blob{std::move(header_text)});
        *code = std::make_unique<noisec_blob>(noisec_blob{std::move(code_bytes)}).release();
        *header = first.release();
    });
}

}  // namespace noisec::c_api
