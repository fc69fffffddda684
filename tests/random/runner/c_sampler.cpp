#include <algorithm>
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
std::string field_adapter(std::size_t outputs, int dims) {
    std::string each_output;
    for (std::size_t i = 0; i < outputs; ++i) {
        each_output.append(", out[").append(std::to_string(i)).append("]");
    }
    return "#define OUT " + each_output.substr(1) +
           (dims == 2 ? "\n#define POINT p[0], p[1]" : "\n#define POINT p[0], p[1], p[2]") + R"(
int32_t any_fill(const void* options, const void* grid, void** out, void* scratch) {
    return noise_fill(options, grid, OUT, scratch);
}
int32_t any_points(const void* options, const double* p, int32_t count, void** out, void* scratch) {
    return noise_sample_points(options, p, count, OUT, scratch);
}
int32_t any_sample(const void* options, const double* p, void** out) {
    return noise_sample(options, POINT, OUT);
}
)";
}

constexpr const char* scatter_adapter = R"(
int32_t any_scatter(const void* options, const void* box, double* positions, uint32_t* ids,
                    int32_t capacity, int32_t* count, void* scratch) {
    return noise_scatter(options, box, positions, ids, capacity, count, scratch);
}
)";

/// An exported kernel, compiled and loaded.
class Library {
public:
    Library(const CKernel& kernel, const std::string& adapter, const Way& way,
            const std::filesystem::path& stem)
        : handle_(dlopen(compiled(kernel, adapter, way, stem).c_str(), RTLD_NOW), dlclose) {
        if (!handle_) {
            throw std::runtime_error(dlerror());
        }
        // Scratch may have any alignment and contents.
        scratch_.assign(1 + find<std::size_t()>("any_scratch_bytes")(), '\xff');
        call("noise_self_test", scratch());
    }

    template <class... Arguments>
    void call(const char* name, Arguments... arguments) {
        if (const std::int32_t status = find<std::int32_t(Arguments...)>(name)(arguments...)) {
            throw std::runtime_error("the kernel returns the status " + std::to_string(status));
        }
    }

    char* scratch() { return scratch_.data() + 1; }

private:
    static std::string compiled(const CKernel& kernel, const std::string& adapter, const Way& way,
                                const std::filesystem::path& stem) {
        const std::string source = stem.string() + ".c";
        const std::string library = stem.string() + ".so";
        const std::filesystem::path log = stem.parent_path() / "messages.txt";
        std::ofstream(stem.parent_path() / "noise.h") << kernel.header;
        std::ofstream(source) << kernel.source << adapter
                              << "size_t any_scratch_bytes(void) { return NOISE_SCRATCH_BYTES; }\n";

        const std::string object = stem.string() + ".o";
        std::vector<std::string> command{std::string(to_string(way.kind)),
                                         "-c",
                                         "-fPIC",
                                         "-Wall",
                                         "-Werror",
                                         source,
                                         "-o",
                                         object};
        if (way.kind != Way::Kind::tcc) {
            command.insert(command.end(), {"-Wextra", "-Wshadow", "-Wconversion", "-pedantic"});
        }
        command.insert(command.end(), way.flags.begin(), way.flags.end());
        // tcc's own linker asks for an executable stack, which newer systems refuse a library.
        if (!run_command(command, log) ||
            !run_command({"cc", "-shared", "-z", "noexecstack", object, "-o", library}, log)) {
            std::string messages;
            std::getline(std::ifstream(log), messages, '\0');
            throw std::runtime_error("the C does not compile:\n" + messages);
        }
        return library;
    }

    template <class Function>
    Function* find(const char* name) {
        return reinterpret_cast<Function*>(dlsym(handle_.get(), name));
    }

    std::unique_ptr<void, int (*)(void*)> handle_;
    std::vector<char> scratch_;
};

class CSampler final : public Sampler {
public:
    CSampler(Program program, int dims, const Way& way, const Lod& lod,
             const std::filesystem::path& folder)
        : program_(std::move(program)), dims_(static_cast<std::size_t>(dims)) {
        KernelOptions options{.dims = dims, .lod = lod};
        options.lod.spacing.reset();
        for (const Output& output : fields_of(program_)) {
            options.outputs.push_back(output.name);
        }
        if (!options.outputs.empty()) {
            fields_.emplace(export_c(program_, options),
                            field_adapter(options.outputs.size(), dims), way, folder / "fields");
        }
        if (const std::optional<Output> output = scatter_of(program_)) {
            options.outputs = {output->name};
            scatter_.emplace(export_c(program_, options), scatter_adapter, way, folder / "scatter");
        }
    }

    void fill(const Grid3& grid, Outputs out, const FillOptions& options) override {
        Words fields;
        append(fields, grid.size);
        append(fields, grid.origin);
        append(fields, grid.step);
        append(fields, grid.start);
        fields_->call("any_fill", words_of(options).data(), fields.data(), pointers(out).data(),
                      fields_->scratch());
    }

    void sample(std::span<const Point3> points, Outputs out, const FillOptions& options) override {
        Words coordinates;
        for (const Point3& point : points) {
            append(coordinates, point);
        }
        // Even an empty list may not be null.
        coordinates.push_back(0);
        fields_->call("any_points", words_of(options).data(), coordinates.data(),
                      static_cast<std::int32_t>(points.size()), pointers(out).data(),
                      fields_->scratch());
    }

    Columns sample(const Point3& point, const FillOptions& options) override {
        Columns values = blank_columns(program_, static_cast<int>(dims_), 1);
        fields_->call("any_sample", words_of(options).data(), point.data(),
                      pointers(buffers(values)).data());
        return values;
    }

    ScatterPoints<3> scatter(const ScatterBox3& box, const FillOptions& options) override {
        // More than any random box has cells.
        constexpr std::int32_t capacity = 1024;
        Words corners;
        append(corners, box.min);
        append(corners, box.max);
        std::vector<double> coordinates(capacity * dims_);
        ScatterPoints<3> points{.positions = {}, .ids = std::vector<std::uint32_t>(capacity)};
        std::int32_t count = 0;
        scatter_->call("any_scatter", words_of(options).data(), corners.data(), coordinates.data(),
                       points.ids.data(), capacity, &count, scatter_->scratch());
        points.ids.resize(static_cast<std::size_t>(count));
        points.positions.resize(points.ids.size());
        for (std::size_t i = 0; i < points.ids.size() * dims_; ++i) {
            points.positions[i / dims_].at(i % dims_) = coordinates.at(i);
        }
        return points;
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
        for (const Parameter& parameter : program_.parameters()) {
            const auto given = options.data.find(parameter.name);
            if (!parameter.fixed && parameter.data_dims() != 0) {
                append(words, given != options.data.end() ? given->second : Pixels());
            }
        }
        return words;
    }

    static void append(Words& words, const Pixels& pixels) {
        words.insert(words.end(),
                     {reinterpret_cast<std::uintptr_t>(pixels.values), 0, size_of(pixels.type)});
        for (const Pixels::Indices& three :
             {pixels.size, pixels.origin, pixels.strides.value_or(Pixels::Indices{})}) {
            words.insert(words.end(), three.begin(), three.end());
        }
        words.insert(words.end(), {static_cast<std::uint64_t>(pixels.offset), pixels.length});
    }

    static std::vector<void*> pointers(Outputs out) {
        std::vector<void*> starts(out.size());
        std::ranges::transform(out, starts.begin(), &TypedBuffer::values);
        return starts;
    }

    Program program_;
    std::size_t dims_;
    std::optional<Library> fields_;
    std::optional<Library> scatter_;
};

}  // namespace

std::unique_ptr<Sampler> c_sampler(const Program& program, int dims, const Way& way, const Lod& lod,
                                   const std::filesystem::path& folder) {
    return std::make_unique<CSampler>(program, dims, way, lod, folder);
}

}  // namespace noisec::test
