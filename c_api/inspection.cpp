#include <algorithm>
#include <limits>

#include "c_api/boundary.hpp"
#include "c_api/compiler_handles.hpp"

using namespace noisec::c_api;

noisec_inspection::noisec_inspection(noisec::Inspection inspection)
    : scripts(std::move(inspection.scripts)) {
    for (noisec::Inspection::Script& script : scripts) {
        outlines.push_back({std::move(script.outline)});
        auto& of_script = options.emplace_back();
        for (const noisec::Inspection::Facts& facts : script.facts) {
            std::vector<const char*>& own = of_script.emplace_back();
            for (const std::string_view option : facts.options) {
                const auto known = std::ranges::find(words, option);
                own.push_back((known != words.end() ? *known : words.emplace_back(option)).c_str());
            }
        }
    }
}

noisec_status noisec_inspection_script_count(const noisec_inspection* inspection, uint64_t* count) {
    return guarded(
        [&] { required(count, "count") = required(inspection, "inspection").scripts.size(); });
}

noisec_status noisec_inspection_script(const noisec_inspection* inspection, uint64_t index,
                                       noisec_inspected_script* script) {
    return guarded([&] {
        const auto& found = element(required(inspection, "inspection").scripts, index, "script");
        write_struct(script, "script",
                     {.struct_size = 0,
                      .is_standard = flag(found.is_standard),
                      .name = found.name.c_str(),
                      .text = found.text.c_str(),
                      .length = found.text.size(),
                      .outline = &inspection->outlines[index]});
    });
}

noisec_status noisec_inspection_facts(const noisec_inspection* inspection, uint64_t script,
                                      uint64_t node, noisec_facts* facts) {
    return guarded([&] {
        const auto& found =
            element(element(required(inspection, "inspection").scripts, script, "script").facts,
                    node, "node");
        constexpr double infinity = std::numeric_limits<double>::infinity();
        const auto range =
            found.range.value_or(noisec::BuiltinArgument::Range{-infinity, infinity});
        const std::vector<const char*>& options = inspection->options[script][node];
        write_struct(facts, "facts",
                     {.struct_size = 0,
                      .accepts = constant(found.accepts),
                      .type = found.type.c_str(),
                      .definition_script =
                          found.definition ? static_cast<int64_t>(found.definition->script) : -1,
                      .definition_node =
                          found.definition ? static_cast<int64_t>(found.definition->node) : -1,
                      .module = found.module ? static_cast<int64_t>(*found.module) : -1,
                      .min = range.min,
                      .max = range.max,
                      .options = options.data(),
                      .option_count = options.size()});
    });
}

void noisec_inspection_destroy(noisec_inspection* inspection) {
    delete inspection;
}
