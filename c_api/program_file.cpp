#include "c_api/handles.hpp"
#include "c_api/options.hpp"

using namespace noisec::c_api;

namespace {

std::span<const std::byte> to_bytes(const void* bytes, uint64_t size) {
    return array(static_cast<const std::byte*>(bytes), size, "bytes");
}

template <class Body>
auto blaming_the_file(Body body) {
    try {
        return body();
    } catch (const noisec::Error& error) {
        throw Failure(NOISEC_ERROR_FILE, error.what());
    }
}

noisec_lod to_c(const noisec::Lod& lod) {
    return {.mode = NOISEC_LOD_SPACING,
            .flags = (lod.fade ? 0 : uint32_t{NOISEC_LOD_NO_FADE}) |
                     (lod.cull_layers ? uint32_t{NOISEC_LOD_CULL_LAYERS} : 0),
            .spacing = lod.spacing.value_or(0),
            .nyquist = lod.nyquist};
}

}  // namespace

noisec_status noisec_program_save(const noisec_program* program, noisec_blob** file) {
    return create(file, "file", [&] {
        const noisec::Program& source = required(program, "program").program;
        const std::vector<std::byte> bytes = blaming_the_file([&] { return source.save(); });
        return std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    });
}

noisec_status noisec_program_load(const void* bytes, uint64_t size, const noisec_limits* limits,
                                  noisec_program** program) {
    return create(program, "program", [&] {
        const std::span<const std::byte> file = to_bytes(bytes, size);
        const noisec::Limits allowed = to_limits(limits);
        return blaming_the_file([&] { return noisec::Program::load(file, allowed); });
    });
}

noisec_status noisec_is_program_file(const void* bytes, uint64_t size, int32_t* is_file) {
    return guarded([&] {
        required(is_file, "is_file") =
            flag(noisec::Program::is_program_file(to_bytes(bytes, size)));
    });
}

noisec_status noisec_program_fingerprint(const noisec_program* program,
                                         noisec_fingerprint* fingerprint) {
    return guarded([&] {
        std::ranges::copy(required(program, "program").program.fingerprint().bytes,
                          required(fingerprint, "fingerprint").bytes);
    });
}

noisec_status noisec_program_fixed_lod(const noisec_program* program, noisec_lod* lod) {
    return guarded([&] {
        const std::optional<noisec::Lod>& fixed = required(program, "program").program.fixed_lod();
        required(lod, "lod") = fixed ? to_c(*fixed) : noisec_lod{};
    });
}

noisec_status noisec_program_specialize(const noisec_program* program,
                                        const noisec_specialization* choices,
                                        noisec_program** specialized) {
    return create(specialized, "specialized", [&] {
        const noisec::Program& source = required(program, "program").program;
        const noisec_specialization known = read_struct(choices, "choices");
        return source.specialized(
            {.outputs = strings(known.outputs, known.output_count, "outputs"),
             .fixed_parameters = parameter_values(
                 array(known.fixed_parameters, known.fixed_parameter_count, "fixed_parameters")),
             .fixed_lod = level_of_detail(known.fixed_lod)});
    });
}
