#include "compiler/backends/exporting/interface.hpp"

#include <algorithm>
#include <numeric>

#include "compiler/backends/printer/identifiers.hpp"
#include "compiler/backends/printer/literals.hpp"
#include "runtime/graph/field_regions.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/support/text.hpp"

namespace noisec::exporting {
namespace {

Program chosen_outputs(const Program& program, const KernelOptions& options) {
    if (!source::is_identifier(options.name)) {
        throw Error("a kernel's name must be a letter and then letters, digits and '_', not " +
                    quoted(options.name));
    }
    check_dims(options.dims);
    if (options.lod.spacing) {
        throw Error(
            "a kernel takes its LOD spacing with each call; to bake one in, specialize the "
            "program");
    }
    return program.specialized(
        {options.outputs.empty() ? std::vector{program.outputs()[0].name} : options.outputs});
}

std::vector<std::size_t> all_outputs(const ProgramData& program) {
    std::vector<std::size_t> outputs(program.outputs.size());
    std::iota(outputs.begin(), outputs.end(), 0);
    return outputs;
}

std::string status_case(std::size_t number, const std::string& message) {
    return "        case " + std::to_string(number) + ": return " +
           source::string_literal(message) + ";\n";
}

}  // namespace

std::string allowed_values(const Parameter& parameter) {
    if (parameter.kind == Parameter::Kind::boolean) {
        return "0 (false) or 1 (true)";
    }
    return (parameter.kind == Parameter::Kind::integer ? "a whole number, " : "") +
           range_text(parameter.min, parameter.max);
}

Interface::Interface(const Program& program, const KernelOptions& options)
    : options_(options),
      program_(chosen_outputs(program, options)),
      fingerprint_(program.fingerprint()) {
    if (has_lod_spacing()) {
        const IeeeFloatMode mode;
        // Refuses a wrong Nyquist factor.
        Inputs().bind(data(), {.lod = options.lod}, 1.0);
    }
    for (const Output& output : data().outputs) {
        if (output.is_scatter && data().outputs.size() > 1) {
            throw Error("output " + quoted(output.name) +
                        " is a scatter, which must be exported by itself");
        }
    }
    const std::vector<std::size_t> outputs = all_outputs(data());
    // Refuses an output that has no samples in these dimensions.
    static_cast<void>(data().roots_of(outputs, options.dims));
    channels_ = channels_of(data(), outputs, options.dims);
    for (std::size_t i = 0; i < data().parameters.size(); ++i) {
        if (!data().parameters[i].fixed) {
            open_.push_back(i);
        }
    }
}

std::string c_type_of(ValueType type) {
    constexpr std::array names{"float", "double", "uint8_t", "uint16_t", "int32_t", "uint32_t"};
    return names.at(static_cast<std::size_t>(type));
}

const Plan& Interface::plan(Layout layout) const {
    std::shared_ptr<const Plan>& known = plans_.at(static_cast<std::size_t>(layout));
    if (!known) {
        known = plan_outputs(data(), all_outputs(data()), options_.dims, true, layout);
    }
    return *known;
}

std::vector<std::size_t> Interface::open_data() const {
    std::vector<std::size_t> found;
    std::ranges::copy_if(open_, std::back_inserter(found),
                         [this](std::size_t i) { return data().parameters[i].data_dims() != 0; });
    return found;
}

source::Blanks Interface::blanks() const {
    std::string capitals = name();
    std::ranges::transform(capitals, capitals.begin(), [](char letter) {
        return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    });
    return {{"name", name()},
            {"NAME", capitals},
            {"dims", std::to_string(dims())},
            {"output_count", std::to_string(data().outputs.size())},
            {"coordinates", dims() == 2 ? "double x, double y" : "double x, double y, double z"}};
}

std::string Interface::header(std::size_t scratch_bytes, const std::string& origin,
                              const std::string& more) const {
    source::Blanks words = blanks();
    words["origin"] = origin;
    words["more"] = more;
    words["scratch_bytes"] = std::to_string(scratch_bytes);
    words["fingerprint"] = fingerprint_.to_string();
    words["index"] = dims() == 2 ? "i + size[0] * j" : "i + size[0] * (j + size[1] * k)";

    source::Identifiers arguments("options grid points count scratch x y z");
    for (const Output& output : data().outputs) {
        words["outputs"]
            .append(&output == data().outputs.data() ? "" : ", ")
            .append(c_type_of(output.type))
            .append("* ")
            .append(arguments.take(output.name));
    }
    words["each"] = channels_.size() > data().outputs.size()
                        ? "a value, or the components of a vector,"
                        : "a value";
    add_options(words);
    const auto part = [&](std::string_view name) {
        return source::filled_in(source::embedded_file(std::string("exporting/").append(name)),
                                 words);
    };
    words["pixels"] = open_data().empty() ? "" : part("pixels.h.in");
    words["functions"] = part(is_scatter() ? "scatter_functions.h.in" : "field_functions.h.in");
    return source::wrapped(part("header.h.in"));
}

void Interface::add_options(source::Blanks& words) const {
    std::string& fields = words["fields"];
    std::string& defaults = words["defaults"];
    std::string& complaints = words["complaints"];
    if (has_lod_spacing()) {
        fields =
            "    double lod_spacing; /* The distance between samples, for level of detail; 0 is "
            "off. */\n";
        defaults = "    options.lod_spacing = 0;\n";
    }
    if (is_scatter()) {
        complaints = status_case(status::capacity, "the box has more points than the capacity") +
                     status_case(status::box,
                                 "the box's ends must be in order and within 2^40 cells, and it "
                                 "may meet under 2^31 cells") +
                     status_case(status::scatter_settings,
                                 "the frequency must be above 0, and 'apart' from 0 to 8 cells");
    }
    std::size_t complaint = status::first_parameter;
    source::Identifiers names("seed lod_spacing");
    for (const std::size_t index : open_) {
        const Parameter& parameter = data().parameters[index];
        const std::string field =
            names.take(parameter.data_dims() != 0 ? parameter.name + "_default" : parameter.name);
        fields += "    double " + field + "; /* " + allowed_values(parameter) + " */\n";
        defaults +=
            "    options." + field + " = " + source::with_point(parameter.default_value) + ";\n";
        complaints += status_case(complaint++, "parameter " + quoted(parameter.name) + " must be " +
                                                   allowed_values(parameter));
    }
    for (const Requirement& requirement : data().requirements) {
        complaints += status_case(complaint++, "the parameters must keep " + requirement.argument +
                                                   (requirement.whole ? " a whole number, " : " ") +
                                                   range_text(requirement.min, requirement.max));
    }
    for (const std::size_t index : open_data()) {
        const Parameter& parameter = data().parameters[index];
        const std::string field = names.take(parameter.name);
        fields += "    " + name() + "_pixels " + field +
                  (parameter.data_dims() == 2 ? "; /* an image */\n" : "; /* a volume */\n");
        defaults += "    {\n        const " + name() +
                    "_pixels none = {0, {0}, 0, {0}, {0}, {0}, 0, 0};\n        options." + field +
                    " = none;\n    }\n";
        complaints += status_case(complaint++, "the data for " + quoted(parameter.name) +
                                                   " has a wrong type, size or origin, or its "
                                                   "strides and offset reach outside its length");
    }
}

}  // namespace noisec::exporting
