#include "tools/designer/server/api.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "runtime/platform/paths.hpp"
#include "runtime/support/unicode.hpp"
#include "tools/common/block_palette.hpp"
#include "tools/common/numbers.hpp"
#include "tools/common/usage_error.hpp"
#include "tools/designer/server/describe.hpp"
#include "tools/designer/server/exports.hpp"
#include "tools/designer/server/kept_layout.hpp"
#include "tools/designer/server/refusal.hpp"

namespace noisec::designer {
namespace {

constexpr std::size_t samples_worth_a_quick_jit = std::size_t{1} << 17;

/// Hands the request's JSON to `answer`, and blames the request if it lacks what that reads.
template <class Answer>
std::string answering(const std::string& request, Answer answer) {
    // Copying a JSON value recurses, so deep nesting could overflow the stack.
    const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > 4) {
            throw Refusal(Status::malformed, "the request is nested too deeply");
        }
        return true;
    };
    try {
        return answer(Json::parse(request, is_shallow));
    } catch (const Json::exception& error) {
        throw Refusal(Status::malformed, fmt::format("the request is malformed: {}", error.what()));
    } catch (const UsageError& error) {
        throw Refusal(Status::malformed, error.what());
    }
}

template <class Value>
std::optional<Value> maybe(const Json& object, const char* name) {
    const auto found = object.find(name);
    return found == object.end() || found->is_null() ? std::nullopt
                                                     : std::optional(found->get<Value>());
}

std::int64_t whole(const Json& value, std::string_view name, double least, double most) {
    const auto number = value.get<double>();
    if (number != std::floor(number) || number < least || number > most) {
        throw Refusal(number > most ? Status::too_large : Status::malformed,
                      fmt::format("'{}' must be a whole number from {} to {}", name, least, most));
    }
    return static_cast<std::int64_t>(number);
}

std::string script_in(const Json& request) {
    auto text = request.at("text").get<std::string>();
    check_script_size(text.size());
    return text;
}

Turn turn_of(const Json& request, RequestSequencer& sequencer) {
    return sequencer.take(request.at("lane").get<std::string>(),
                          static_cast<std::uint64_t>(whole(request.at("turn"), "turn", 0, 0x1p53)));
}

MapStyle style_named(const std::string& name) {
    using enum MapStyle;
    for (const MapStyle style : {biomes, height, slope, gray}) {
        if (name == to_string(style)) {
            return style;
        }
    }
    throw Refusal(Status::malformed, "there is no such style");
}

MapOptions read_map(const Json& map) {
    MapOptions options{.style = style_named(map.value("style", "gray")),
                       .sea_level = maybe<double>(map, "seaLevel"),
                       .relief = map.value("relief", 1.0)};
    if (const auto ends = maybe<std::array<double, 2>>(map, "range")) {
        options.range = {ends->front(), ends->back()};
    }
    return options;
}

FrameRequest read_frame_request(const Json& request, int threads) {
    FrameRequest read;
    read.is_volume = request.value("isVolume", false);
    read.omits_values = request.value("omitsValues", false);
    const auto step = request.at("step").get<double>();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double longest = axis == 1 && !read.is_volume ? 1 : limit::side;
        read.grid.size[axis] = whole(request.at("size").at(axis), "size", 1, longest);
        read.grid.start[axis] = whole(request.at("start").at(axis), "start", -0x1p53, 0x1p53);
        read.grid.step[axis] = step;
    }
    read.fill.seed = parse_seed("the seed", request.value("seed", "0"));
    read.fill.threads = threads;
    if (const auto lod = maybe<Json>(request, "lod")) {
        read.fill.lod = Lod{lod->at("spacing").get<double>(), lod->at("nyquist").get<double>(),
                            lod->at("fade").get<bool>(), lod->at("cullLayers").get<bool>()};
    }
    const Json map = request.value("map", Json::object());
    read.map = read_map(map);
    read.normalizes = map.value("normalizes", false);
    read.erosion_passes = static_cast<int>(
        whole(map.value("erosion", Json(0)), "erosion", 0, ErosionOptions::max_passes));
    return read;
}

std::string pack(const Json& summary, const Frame& frame) {
    // The JSON is padded with blanks, so that the floats after it are aligned.
    std::string json = text_of(summary);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::array length{static_cast<std::uint32_t>(json.size())};

    std::string bytes;
    bytes.reserve(4 + json.size() + 4 * frame.values.size() + frame.rgba.size());
    const auto append = [&](const auto& items) {
        bytes.append(reinterpret_cast<const char*>(items.data()), std::span(items).size_bytes());
    };
    append(length);
    append(json);
    append(frame.values);
    append(frame.rgba);
    return bytes;
}

}  // namespace

Api::Api(Launch launch, std::function<bool()> is_given_up)
    : launch_(std::move(launch)),
      folder_(launch_),
      compile_cache_(folder_),
      kept_(folder_.folder() / folder_.name()),
      given_(launch_, kept_),
      sequencer_(std::move(is_given_up)) {
    const std::optional<std::string> text = folder_.read();
    if (text && !(launch_.numbers.empty() && launch_.paths.empty())) {
        if (const auto compiled = compile_cache_.compiled(*text); compiled->inspection.program) {
            given_.check(*compiled->inspection.program);
        }
    }
    given_.check_files();
    for (const auto& [name, path] : kept_.dropped()) {
        if (launch_.paths.contains(name)) {
            kept_.forget_dropped(name);
        }
    }
}

std::string Api::session(const std::string& /*request*/) {
    const std::optional<std::string> draft = kept_.draft();
    return text_of({{"name", folder_.name()},
                    {"folder", path_text(folder_.folder())},
                    {"field", launch_.field},
                    {"seed", std::to_string(launch_.seed)},
                    {"numbers", launch_.numbers},
                    {"draft", draft ? Json(*draft) : Json()},
                    {"palette", block_palette()},
                    {"maxSamples", limit::samples},
                    {"maxSide", limit::side},
                    {"language", describe_language()}});
}

std::string Api::disk(const std::string& /*request*/) {
    const std::optional<std::string> text = folder_.read();
    return text_of({{"text", text ? Json(*text) : Json()},
                    {"imports", folder_.imports_stamp() + given_.stamp()},
                    {"files", describe_files(launch_.paths)},
                    {"dropped", describe_files(kept_.dropped())}});
}

std::string Api::save(const std::string& request) {
    return answering(request, [&](const Json& json) {
        folder_.write(script_in(json), maybe<std::string>(json, "expected"));
        return "{}";
    });
}

std::string Api::draft(const std::string& request) {
    return answering(request, [&](const Json& json) {
        kept_.set_draft(maybe<std::string>(json, "draft"));
        return "{}";
    });
}

std::string Api::drop(const std::string& request) {
    const std::size_t end = std::min(request.find('\n'), request.size());
    return answering(request.substr(0, end), [&](const Json& json) {
        const Parameter parameter{json.at("name"), json.value("isVolume", false)
                                                       ? Parameter::Kind::volume
                                                       : Parameter::Kind::image};
        if (const auto file = maybe<std::string>(json, "file")) {
            kept_.drop(parameter.name, *file,
                       std::string_view(request).substr(std::min(end + 1, request.size())),
                       [&](const std::string& path) { PixelFile(path).require_fit(parameter); });
        } else {
            kept_.forget_dropped(parameter.name);
        }
        return "{}";
    });
}

std::string Api::analyze(const std::string& request) {
    return answering(request, [&](const Json& json) {
        const Turn turn = turn_of(json, sequencer_);
        std::string text = script_in(json);
        if (const auto before = maybe<std::string>(json, "before")) {
            text = with_layout_kept(*before, std::move(text), launch_.limits);
        }
        const std::shared_ptr<const Compiled> compiled = compile_cache_.compiled(text);
        turn.check();
        return text_of(describe_script(*compiled));
    });
}

std::string Api::complete(const std::string& request) {
    return answering(request, [&](const Json& json) {
        const std::shared_ptr<const Compiled> compiled = compile_cache_.compiled(script_in(json));
        const editing::ScriptView script(compiled->inspection);
        const std::vector<std::size_t> units = unicode::utf16_offsets(script.script().text);
        const auto cursor = static_cast<std::size_t>(
            whole(json.at("cursor"), "cursor", 0, static_cast<double>(units.back())));
        const editing::Completions found = editing::complete(
            script,
            static_cast<std::size_t>(std::ranges::lower_bound(units, cursor) - units.begin()));
        return text_of(describe_completions(found, units[found.begin]));
    });
}

std::string Api::frame(const std::string& request) {
    return answering(request, [&](const Json& json) {
        const Turn turn = turn_of(json, sequencer_);
        const FrameRequest wanted = read_frame_request(json, launch_.threads);
        const std::string field = json.value("field", "");
        const auto subject_in = [&](const std::string& text, const std::string& name) {
            return json.value("isPassing", false) ? compile_cache_.passing_subject(text, name)
                                                  : compile_cache_.subject(text, name);
        };
        Subject subject = subject_in(script_in(json), field);
        const int components = subject.output.components(subject.dims(wanted.is_volume));
        Json narrowed;
        if (components > 1 && !subject.output.is_scatter) {
            const std::int64_t asked = whole(json.value("component", Json(0)), "component", 0, 2);
            const auto component = std::min<std::int64_t>(asked, components - 1);
            const std::string text =
                with_one_component(script_in(json), subject.output.name,
                                   static_cast<std::size_t>(component), launch_.limits);
            narrowed = {{"components", components}, {"component", component}, {"text", text}};
            subject = subject_in(text, subject.output.name);
        }
        given_.apply_to(subject);
        if (launch_.has_quick_jit && wanted.grid.buffer_size() >= samples_worth_a_quick_jit) {
            compile_if_modest(subject, subject.dims(wanted.is_volume), turn);
        }
        const Frame frame = frames_.make(subject, wanted, turn);
        Json summary = describe_frame(frame);
        summary["field"] = subject.output.name;
        summary["type"] = to_string(subject.output.type);
        summary["vector"] = std::move(narrowed);
        summary["given"] = describe_given(subject, launch_.numbers);
        summary["kernel"] =
            fmt::format("{:x}/{}", std::hash<std::string>()(subject.identity), frame.dims);
        return pack(summary, frame);
    });
}

std::string Api::prepare(const std::string& request) {
    return answering(request, [&](const Json& json) {
        const Turn turn = turn_of(json, sequencer_);
        const auto dims = static_cast<int>(whole(json.at("dims"), "dims", 2, 3));
        const Subject subject = compile_cache_.subject(script_in(json), json.value("field", ""));
        compile_if_modest(subject, dims, turn);
        return text_of({{"backend", to_string(subject.generator.backend(dims))}});
    });
}

std::string Api::export_files(const std::string& request) {
    return answering(request, [&](const Json& json) {
        const Subject subject = compile_cache_.subject(script_in(json), json.value("field", ""));
        Json sizes = Json::array();
        std::string contents;
        for (const auto& [name, bytes] :
             exported_files(subject, static_cast<int>(whole(json.at("dims"), "dims", 2, 3)),
                            json.at("file"))) {
            sizes.push_back({{"name", name}, {"size", bytes.size()}});
            contents += bytes;
        }
        return text_of(sizes).append("\n").append(contents);
    });
}

void Api::compile_if_modest(const Subject& subject, int dims, const Turn& turn) {
    if (work_of(subject.program.explain(subject.output.name, dims)) <= limit::work_to_compile) {
        const std::scoped_lock lock(jit_);
        turn.check();
        subject.generator.prepare(dims);
    }
}

std::string Endpoint::answer(Api& api, const std::string& request) const {
    if (request.size() > most_bytes) {
        throw Refusal(Status::too_large,
                      fmt::format("a request has at most {} MiB", most_bytes >> 20));
    }
    return (api.*work)(request);
}

}  // namespace noisec::designer
