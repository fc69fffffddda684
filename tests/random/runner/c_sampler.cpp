#include <bit>
#include <fstream>
#include <stdexcept>
#include <utility>

#include <dlfcn.h>

#include "noisec/export.hpp"
#include "tests/random/runner/processes.hpp"
#include "tests/random/runner/sampler.hpp"

namespace noisec::test {
namespace {

/// Gives every kernel the same functions, however many outputs and dimensions it has.
std::string adapter(std::size_t outputs, int dims) {
    std::string each_output;
    for (std::size_t i = 0; i < outputs; ++i) {
        each_output.append(", out[").append(std::to_string(i)).append("]");
    }
    return "#define OUT " + each_output.substr(1) +
           (dims == 2 ? "\n#define POINT p[0], p[1]" : "\n#define POINT p[0], p[1], p[2]") + R"(
size_t any_scratch_bytes(void) { return NOISE_SCRATCH_BYTES; }
int32_t any_fill(const void* options, const void* grid, float** out, void* scratch) {
    return noise_fill(options, grid, OUT, scratch);
}
int32_t any_points(const void* options, const double* p, int32_t count, float** out, void* scratch) {
    return noise_sample_points(options, p, count, OUT, scratch);
}
int32_t any_sample(const void* options, const double* p, float** out) {
    return noise_sample(options, POINT, OUT);
}
)";
}

class CSampler final : public Sampler {
public:
    CSampler(Program program, int dims, const std::filesystem::path& library)
        : program_(std::move(program)),
          dims_(static_cast<std::size_t>(dims)),
          library_(dlopen(library.c_str(), RTLD_NOW), dlclose) {
        if (!library_) {
            throw std::runtime_error(dlerror());
        }
        // Scratch may have any alignment and contents.
        scratch_.assign(1 + call<std::size_t>("any_scratch_bytes"), '\xff');
        check(call<std::int32_t>("noise_self_test", scratch()));
    }

    void fill(const Grid3& grid, Outputs out, const FillOptions& options) override {
        Words fields;
        append(fields, grid.size);
        append(fields, grid.origin);
        append(fields, grid.step);
        append(fields, grid.start);
        check(call<std::int32_t>("any_fill", words_of(options).data(), fields.data(),
                                 pointers(out).data(), scratch()));
    }

    void sample(std::span<const Point3> points, Outputs out, const FillOptions& options) override {
        Words coordinates;
        for (const Point3& point : points) {
            append(coordinates, point);
        }
        // Even an empty list may not be null.
        coordinates.push_back(0);
        check(call<std::int32_t>("any_points", words_of(options).data(), coordinates.data(),
                                 static_cast<std::int32_t>(points.size()), pointers(out).data(),
                                 scratch()));
    }

    float sample(const Point3& point, const FillOptions& options) override {
        std::vector<float> values(program_.outputs().size());
        std::vector<float*> out;
        out.reserve(values.size());
        for (float& value : values) {
            out.push_back(&value);
        }
        check(call<std::int32_t>("any_sample", words_of(options).data(), point.data(), out.data()));
        return values[0];
    }

private:
    /// Every field of the header's structs has 64 bits.
    using Words = std::vector<std::uint64_t>;

    template <class T>
    void append(Words& words, const std::array<T, 3>& values) const {
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            words.push_back(std::bit_cast<std::uint64_t>(values.at(axis)));
        }
    }

    [[nodiscard]] Words words_of(const FillOptions& options) const {
        Words words{options.seed};
        if (!program_.fixed_lod()) {
            words.push_back(std::bit_cast<std::uint64_t>(options.lod ? *options.lod->spacing : 0));
        }
        for (const Parameter& parameter : program_.parameters()) {
            const auto given = options.parameters.find(parameter.name);
            if (!parameter.fixed) {
                words.push_back(std::bit_cast<std::uint64_t>(
                    given != options.parameters.end() ? given->second : parameter.default_value));
            }
        }
        return words;
    }

    static std::vector<float*> pointers(Outputs out) {
        std::vector<float*> starts;
        starts.reserve(out.size());
        for (const std::span<float> buffer : out) {
            starts.push_back(buffer.data());
        }
        return starts;
    }

    template <class Result, class... Arguments>
    Result call(const char* name, Arguments... arguments) {
        return reinterpret_cast<Result (*)(Arguments...)>(dlsym(library_.get(), name))(
            arguments...);
    }

    static void check(std::int32_t status) {
        if (status != 0) {
            throw std::runtime_error("the kernel returns the status " + std::to_string(status));
        }
    }

    char* scratch() { return scratch_.data() + 1; }

    Program program_;
    std::size_t dims_;
    std::unique_ptr<void, int (*)(void*)> library_;
    std::vector<char> scratch_;
};

}  // namespace

std::unique_ptr<Sampler> c_sampler(const Program& program, int dims, const Way& way, const Lod& lod,
                                   const std::filesystem::path& folder) {
    KernelOptions options{.dims = dims, .lod = lod};
    options.lod.spacing.reset();
    for (const Output& output : program.outputs()) {
        options.outputs.push_back(output.name);
    }
    const CKernel kernel = export_c(program, options);
    std::ofstream(folder / "noise.h") << kernel.header;
    std::ofstream(folder / "noise.c") << kernel.source << adapter(options.outputs.size(), dims);

    std::vector<std::string> command{std::string(to_string(way.kind)),
                                     "-shared",
                                     "-fPIC",
                                     "-Wall",
                                     "-Werror",
                                     folder / "noise.c",
                                     "-o",
                                     folder / "noise.so"};
    if (way.kind != Way::Kind::tcc) {
        command.insert(command.end(), {"-Wextra", "-Wshadow", "-Wconversion", "-pedantic"});
    }
    command.insert(command.end(), way.flags.begin(), way.flags.end());
    if (!run_command(command, folder / "messages.txt")) {
        std::string messages;
        std::getline(std::ifstream(folder / "messages.txt"), messages, '\0');
        throw std::runtime_error("the C does not compile:\n" + messages);
    }
    return std::make_unique<CSampler>(program, dims, folder / "noise.so");
}

}  // namespace noisec::test
