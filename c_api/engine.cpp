#include "c_api/handles.hpp"
#include "c_api/options.hpp"

using namespace noisec::c_api;

struct noisec_engine {
    noisec::Engine engine;
};

namespace {

noisec::EngineOptions engine_options(const noisec_engine_options* given) {
    const noisec_engine_options known = read_struct(given, "options");
    if (known.cache_capacity < -1) {
        throw noisec::Error("'cache_capacity' must be at least -1, not " +
                            std::to_string(known.cache_capacity));
    }
    noisec::EngineOptions options{.background_compile = known.no_background_compile == 0};
    if (known.cache_capacity != 0) {
        options.cache_capacity =
            known.cache_capacity == -1 ? 0 : static_cast<std::size_t>(known.cache_capacity);
    }
    if (known.accelerator != nullptr) {
        options.accelerator = known.accelerator->accelerator;
    }
    return options;
}

noisec::LoadOptions load_options(const noisec_load_options* given) {
    const noisec_load_options known = read_struct(given, "options");
    check_choice(known.backend, NOISEC_BACKEND_GPU, "backend");
    return {.outputs = strings(known.outputs, known.output_count, "outputs"),
            .backend = static_cast<noisec::BackendKind>(known.backend),
            .simd_level = to_simd_level(known.simd_level)};
}

noisec::Generator load(const noisec::Engine& engine, const noisec::Program& program,
                       const noisec::LoadOptions& options) {
    try {
        return engine.load(program, options);
    } catch (const noisec::Error& error) {
        // The reference always runs, so this throws only if the outputs are at fault.
        (void)engine.load(program, {options.outputs, noisec::BackendKind::scalar});
        throw Failure(NOISEC_ERROR_UNAVAILABLE, error.what());
    }
}

/// For names that an engine has accepted. No name, or an empty one, means the first output.
std::vector<noisec::Output> outputs_named(const noisec::Program& program,
                                          std::span<const std::string> names) {
    const std::span<const noisec::Output> all = program.outputs();
    std::vector<noisec::Output> found(std::max<std::size_t>(names.size(), 1), all.front());
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (const auto named = std::ranges::find(all, names[i], &noisec::Output::name);
            named != all.end()) {
            found[i] = *named;
        }
    }
    return found;
}

}  // namespace

const char* noisec_backend_name(int32_t backend) {
    if (backend < NOISEC_BACKEND_AUTO || backend > NOISEC_BACKEND_GPU) {
        return "unknown";
    }
    return literal(to_string(static_cast<noisec::BackendKind>(backend)));
}

const char* noisec_simd_level_name(int32_t level) {
    if (level < NOISEC_SIMD_BEST || level > NOISEC_SIMD_WASM) {
        return "unknown";
    }
    const auto named = to_simd_level(level);
    return named ? literal(to_string(*named)) : "best";
}

noisec_status noisec_simd_level_count(uint64_t* count) {
    return guarded([&] { required(count, "count") = noisec::simd_levels().size(); });
}

noisec_status noisec_simd_level_get(uint64_t index, int32_t* level) {
    return guarded([&] {
        required(level, "level") =
            NOISEC_SIMD_SSE2 + constant(element(noisec::simd_levels(), index, "SIMD level"));
    });
}

noisec_status noisec_engine_create(const noisec_jit* jit, const noisec_engine_options* options,
                                   noisec_engine** engine) {
    return create(engine, "engine", [&] {
        return noisec::Engine(jit != nullptr ? jit->backend : nullptr, engine_options(options));
    });
}

noisec_status noisec_engine_load(const noisec_engine* engine, const noisec_program* program,
                                 const noisec_load_options* options, noisec_generator** generator) {
    return create(generator, "generator", [&] {
        const noisec::Engine& owner = required(engine, "engine").engine;
        const noisec::LoadOptions wanted = load_options(options);
        const noisec::Program& source = required(program, "program").program;
        return noisec_generator{load(owner, source, wanted), outputs_named(source, wanted.outputs)};
    });
}

void noisec_engine_destroy(noisec_engine* engine) {
    delete engine;
}
