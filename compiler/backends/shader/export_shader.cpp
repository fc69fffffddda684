#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <set>

#include "compiler/backends/exporting/traced_options.hpp"
#include "compiler/backends/printer/identifiers.hpp"
#include "compiler/backends/shader/narrowing.hpp"
#include "compiler/backends/shader/option.hpp"
#include "compiler/backends/shader/shader_dialect.hpp"
#include "compiler/backends/shader/shader_math.hpp"
#include "compiler/backends/shader/simplify.hpp"
#include "compiler/schedule/tracing/trace_schedule.hpp"
#include "runtime/graph/input_slots.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/program/passes.hpp"
#include "runtime/support/text.hpp"

namespace noisec {
namespace {

using namespace loops;
using exporting::Interface;
using lanes::convert;
using shaders::Option;
using source::spelled;
using Double = Traced<f64>;

/// How a language spells the parts of a module around its routines. The patterns are as in
/// `source::Language`: each comment lists what `@0` and `@1` stand for.
struct Frame {
    const source::Language& language;
    /// The module's name.
    std::string_view preamble;
    /// Type, name.
    std::string_view field;
    /// The number of components.
    std::string_view ints;
    std::string_view floats;
    std::string_view unsigneds;
    /// What follows the signature of a function that the user supplies, if it must be declared.
    std::string_view prototype_end;
    /// Type, name: a struct that is not yet set.
    std::string_view blank;
    /// The most that fit in the struct of options. WGSL guarantees 1,023 members, and WebGL allows
    /// a variable 64 KiB.
    std::size_t max_parameters;
};

const Frame& frame_of(ShaderLanguage language) {
    static constexpr std::array<Frame, 3> frames{{
        {source::wgsl,
         "\n// Hides a constant, since WGSL refuses constants that overflow or are not finite.\n"
         "fn @0_opaque(bits: u32) -> u32 { return bits; }\n",
         "@1: @0,", "vec@0i", "vec@0f", "vec@0u", "", "var @1: @0", 1021},
        {source::glsl, "\nprecision highp float;\nprecision highp int;\n", "@0 @1;", "ivec@0",
         "vec@0", "uvec@0", ";", "@0 @1", 16000},
        {source::hlsl, "", "@0 @1;", "int@0", "float@0", "uint@0", ";", "@0 @1", SIZE_MAX},
    }};
    const auto index = static_cast<std::size_t>(language);
    if (index >= frames.size()) {
        throw Error("there is no shader language " + std::to_string(static_cast<int>(language)));
    }
    return frames.at(index);
}

/// Hands out distinct names that every shader language allows. The dot in an imported parameter's
/// name becomes an underscore, and two underscores in a row, which GLSL reserves, become one.
class Names {
public:
    std::string take(std::string_view prefix, std::string_view wanted) {
        std::string name(prefix);
        for (const char given : spelled("_@0", {wanted})) {
            const bool is_allowed = source::is_identifier(std::string{'n', given});
            const char letter = is_allowed ? given : '_';
            if (letter != '_' || name.back() != '_') {
                name += letter;
            }
        }
        while (!taken_.insert(name).second) {
            name += '2';
        }
        return name;
    }

    void reserve(const std::string& name) { taken_.insert(name); }

private:
    /// The reserved words that a module's name and an output's can make between them.
    std::set<std::string> taken_{
        "atomic_uint",      "co_await",     "co_return",     "co_yield",         "column_major",
        "compile_fragment", "const_assert", "const_cast",    "dynamic_cast",     "non_coherent",
        "reinterpret_cast", "row_major",    "sampler_state", "stateblock_state", "static_assert",
        "static_cast",      "thread_local"};
};

class ShaderModule {
public:
    ShaderModule(const Interface& interface, const Frame& frame)
        : interface_(interface),
          frame_(frame),
          language_(frame.language),
          dialect_(module_, language_, interface.name()),
          options_type_(interface.name() + "_Options") {
        if (interface.has_lod_spacing()) {
            Option& spacing = options_.emplace_back();
            spacing.name.append("lod_spacing");
            spacing.parameter.max = HUGE_VAL;
        }
        Names fields;
        for (const std::size_t index : interface.open_parameters()) {
            const Parameter& parameter = interface.data().parameters[index];
            // The prefix keeps them clear of the hundreds of words that these languages reserve.
            Option& option = options_.emplace_back();
            option.name = fields.take("param", parameter.name);
            option.parameter = parameter;
        }
        const InputSlots slots(interface.data().parameters);
        for (const InputSlots::Data& data : slots.data()) {
            if (!interface.data().parameters[data.parameter].fixed) {
                add_data(data, fields);
            }
        }
        check_option_count();
    }

    std::string text(const Program& whole) {
        std::vector<std::size_t> routines(interface_.data().outputs.size());
        for (std::size_t i = 0; i < routines.size(); ++i) {
            routines[i] = trace_output(i);
        }
        module_ = shaders::simplified(module_, routines);
        dialect_.group_arguments(routines, output_arguments());
        source::Blanks words{{"name", interface_.name()},
                             {"fingerprint", whole.fingerprint().to_string()},
                             {"routines", dialect_.definitions()}};
        words["f64"] = dialect_.f64_definitions();
        words["supplied"] = supplied_;
        words["usage"] = "";
        add_options(words);
        const std::string code = words["routines"] + words["f64"] + words["defaults"];
        const bool needs_preamble = !language_.checks_constants ||
                                    code.find(interface_.name() + "_opaque(") != std::string::npos;
        words["preamble"] = needs_preamble ? spelled(frame_.preamble, {interface_.name()}) : "";

        Names& functions = functions_;
        for (const char* const own : {"_Options", "_default_options", "_opaque"}) {
            functions.reserve(interface_.name() + own);
        }
        for (const std::string& name : dialect_.defined_names()) {
            functions.reserve(name);
        }
        for (std::size_t i = 0; i < routines.size(); ++i) {
            add_output(functions.take(interface_.name(), interface_.data().outputs[i].name), i,
                       module_.routines[routines[i]], words);
        }
        words["outputs"].pop_back();
        return source::filled_in(source::embedded_file("shader/module.in"), words);
    }

private:
    /// The user supplies a function that reads its pixels, and the options say where they lie.
    void add_data(const InputSlots::Data& data, Names& fields) {
        const Parameter& parameter = interface_.data().parameters[data.parameter];
        const auto dims = static_cast<std::size_t>(parameter.data_dims());
        for (const std::size_t part : {input_slot::data::origin, input_slot::data::size}) {
            const bool is_size = part == input_slot::data::size;
            for (std::size_t axis = 0; axis < dims; ++axis) {
                const std::string name = parameter.name + (is_size ? "_size_" : "_origin_") +
                                         std::string(axis_name(axis));
                options_.push_back(
                    {fields.take("param", name),
                     {name, Parameter::Kind::integer, 0, is_size ? 0 : -0x1p31, 0x1p31 - 1}});
                data_slots_.push_back(data.first_slot + part + axis);
            }
        }
        const std::string name = functions_.take(interface_.name(), "pixel_" + parameter.name);
        const std::string indices = spelled(frame_.ints, {std::to_string(dims)});
        external_of_[data.first_slot] = module_.externals.size();
        module_.externals.push_back(name + "(" + indices +
                                    (dims == 2 ? "(@0, @1))" : "(@0, @1, @2))"));
        const std::string signature = spelled(
            language_.function,
            {dialect_.type_name(Type::f32), name, spelled(language_.argument, {indices, "pixel"})});
        supplied_ += "\n// Supply this. It gets a pixel of '" + parameter.name +
                     "', counted from the first and within the size\n// in the options. A size of "
                     "0 means that there is no data.\n" +
                     (frame_.prototype_end.empty() ? "//     " : "") + signature +
                     std::string(frame_.prototype_end) + "\n";
    }

    void check_option_count() const {
        const std::size_t parameters = interface_.open_parameters().size() + data_slots_.size();
        if (parameters > frame_.max_parameters) {
            throw Error("the script has " + std::to_string(parameters) +
                        " parameters, but a struct in " + std::string(language_.name) +
                        " has room for only " + std::to_string(frame_.max_parameters) +
                        "; fix some of them at export, with --set or Program::specialized");
        }
    }

    /// The parameter list of each output's function.
    [[nodiscard]] std::string output_arguments() const {
        const std::string dims = std::to_string(interface_.dims());
        const auto argument = [&](std::string_view type, std::string_view own) {
            return spelled(language_.argument, {spelled(type, {dims}), own});
        };
        return spelled("@0, @1, @2",
                       {argument(frame_.ints, "origin"), argument(frame_.floats, "position"),
                        argument(options_type_, "options")});
    }

    [[nodiscard]] Plan plan_of(std::size_t output) const {
        const ProgramData& program = interface_.data();
        const auto dims = static_cast<int>(interface_.dims());
        const bool fades = program.fixed_lod.value_or(interface_.lod()).fade;
        const auto narrow = [&](const Fields& fields) { return shaders::narrowed(fields, fades); };
        return run_passes(program, std::array{output}, dims,
                          {.layout = Layout::single, .for_target = narrow});
    }

    std::size_t trace_output(std::size_t output) {
        Recorder recorder(module_, shared_);
        const auto argument = [&](Type type, std::string name) {
            return recorder.argument(type, Shape::uniform, std::move(name));
        };
        TracedSample sample;
        for (std::size_t axis = 0; axis < interface_.dims(); ++axis) {
            const std::string component(1, std::string_view("xyzw").at(axis));
            const Double origin =
                convert<f64>(Int::from_raw(argument(Type::i32, "origin." + component)));
            const Real position = Real::from_raw(argument(Type::f32, "position." + component));
            sample.coordinates.push_back((origin + convert<f64>(position)).raw);
        }
        exporting::OptionValues values;
        values.seed.low = Word::from_raw(argument(Type::u32, "options.seed.x"));
        values.seed.high = Word::from_raw(argument(Type::u32, "options.seed.y"));
        for (const Option& option : options_) {
            values.numbers.push_back(option.argument(recorder));
        }
        sample.inputs = exporting::input_values(interface_, values);
        const std::span extents = std::span(values.numbers).last(data_slots_.size());
        for (std::size_t i = 0; i < extents.size(); ++i) {
            sample.inputs[data_slots_[i]] = extents[i].raw;
        }
        sample.read_pixel = [&](Bits first_slot, const Indices& pixel) {
            const auto found = external_of_.find(first_slot);
            return found == external_of_.end()
                       ? Real(0)
                       : Real::from_raw(recorder.add({Code::external,
                                                      Type::f32,
                                                      Shape::uniform,
                                                      found->second,
                                                      {pixel[0].raw, pixel[1].raw, pixel[2].raw}}));
        };
        // A routine returns one value, so the other components of a vector go through references.
        std::vector<Id> components = trace_sample(plan_of(output), sample);
        for (Id& component : components) {
            component = recorder[component].type == Type::f64
                            ? convert<f32>(Double::from_raw(component)).raw
                            : component;
        }
        for (std::size_t i = 1; i < components.size(); ++i) {
            const Id place = recorder.argument(recorder[components[i]].type, Shape::pointer,
                                               "out_" + std::string(axis_name(i)));
            recorder.add({Code::store, Type::i32, Shape::none, 0, {place, components[i]}});
        }
        give_value(components[0]);
        return recorder.finish("sample");
    }

    void add_options(source::Blanks& words) const {
        std::string& fields = words["fields"];
        std::string& defaults = words["defaults"];
        defaults = spelled(language_.function,
                           {options_type_, interface_.name() + "_default_options", ""}) +
                   " {\n    " + spelled(frame_.blank, {options_type_, "options"}) + ";\n";
        const auto add = [&](Type type, std::string_view name, std::string_view value,
                             std::string_view note) {
            fields += spelled("    @0  // @1\n",
                              {spelled(frame_.field, {dialect_.type_name(type), name}), note});
            defaults += spelled("    options.@0 = @1;\n", {name, value});
        };
        add(Type::f64, "seed", spelled(language_.from_words, {"0u", "0u"}),
            "its low 32 bits, then its high");
        for (const Option& option : options_) {
            add(option.type(), option.name,
                dialect_.constant(option.type(), option.default_bits()).text,
                option.parameter.name.empty()
                    ? "the distance between samples, for level of detail; 0 is off"
                    : exporting::allowed_values(option.parameter));
        }
        defaults += "    return options;\n}\n";
    }

    void add_output(const std::string& name, std::size_t output, const Routine& routine,
                    source::Blanks& words) const {
        const int components =
            interface_.data().outputs[output].components(static_cast<int>(interface_.dims()));
        const Type type = routine.result_type;
        const std::string scalar = dialect_.type_name(type);
        const std::string vector = spelled(type == Type::f32   ? frame_.floats
                                           : type == Type::i32 ? frame_.ints
                                                               : frame_.unsigneds,
                                           {std::to_string(components)});
        const std::string signature = spelled(
            language_.function, {components == 1 ? scalar : vector, name, output_arguments()});
        words["usage"] += "//     " + signature + "\n";

        std::string body;
        std::string call = dialect_.name_of(routine) + "(origin, position, options";
        std::string parts = "x";
        for (std::size_t i = 1; std::cmp_less(i, components); ++i) {
            body += spelled("    @0 = @1;\n", {spelled(language_.variable, {scalar, axis_name(i)}),
                                               dialect_.constant(type, 0).text});
            call.append(", ").append(spelled(language_.refer, {axis_name(i)}));
            parts.append(", ").append(axis_name(i));
        }
        body += components == 1
                    ? spelled("    return @0);", {call})
                    : spelled("    @0 = @1);\n    return @2(@3);",
                              {spelled(language_.value, {scalar, "x"}), call, vector, parts});
        words["outputs"] += source::wrapped(spelled("\n@0 {\n@1\n}", {signature, body}));
    }

    const Interface& interface_;
    const Frame& frame_;
    const source::Language& language_;
    Module module_{shaders::shader_target()};
    Recorder::Shared shared_;
    shaders::ShaderDialect dialect_;
    std::string options_type_;
    std::vector<Option> options_;
    /// The input slots that the last options stand for.
    std::vector<std::size_t> data_slots_;
    /// By the first slot of an image or a volume.
    std::map<Bits, std::size_t> external_of_;
    std::string supplied_;
    Names functions_;
};

}  // namespace

std::string export_shader(const Program& program, ShaderLanguage language,
                          const KernelOptions& options) {
    const IeeeFloatMode mode;
    KernelOptions chosen = options;
    if (chosen.outputs.empty()) {
        for (const Output& output : program.outputs()) {
            if (!output.is_scatter) {
                chosen.outputs.push_back(output.name);
            }
        }
    }
    const Interface interface(program, chosen);
    if (interface.is_scatter()) {
        throw Error("output " + quoted(interface.data().outputs[0].name) +
                    " is a scatter, which a shader cannot list; export it as C");
    }
    const std::string start = options.name + "_";
    if (start.find("__") != std::string::npos || start.starts_with("gl_") ||
        start.starts_with("GL_") || start.starts_with("webgl_")) {
        throw Error("a shader's names cannot start with " + quoted(start) +
                    ", since GLSL reserves 'gl_', 'GL_', 'webgl_' and two underscores in a row");
    }
    return ShaderModule(interface, frame_of(language)).text(program);
}

}  // namespace noisec
