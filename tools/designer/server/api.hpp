#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "tools/designer/server/compile_cache.hpp"
#include "tools/designer/server/frame.hpp"
#include "tools/designer/server/given_parameters.hpp"
#include "tools/designer/server/refusal.hpp"
#include "tools/designer/server/request_sequencer.hpp"
#include "tools/designer/server/script_folder.hpp"
#include "tools/designer/server/serve.hpp"

namespace noisec::designer {

/// What the page can ask for. Requests and answers are JSON, as page/src/protocol.ts describes
/// them. Failures throw Error. Threads may share it.
class Api {
public:
    /// Throws Error if the script cannot be edited. A host with one thread cannot take a later
    /// request while it works, and so says by `is_given_up` that one is waiting.
    explicit Api(Launch launch, std::function<bool()> is_given_up = {});

    [[nodiscard]] std::string session(const std::string& request);
    [[nodiscard]] std::string disk(const std::string& request);
    [[nodiscard]] std::string save(const std::string& request);
    [[nodiscard]] std::string draft(const std::string& request);
    /// The request is a line of JSON, and then the bytes of a file.
    [[nodiscard]] std::string drop(const std::string& request);
    [[nodiscard]] std::string analyze(const std::string& request);
    [[nodiscard]] std::string complete(const std::string& request);
    /// The answer is binary: the length of its JSON, that JSON, the values, and any picture.
    [[nodiscard]] std::string frame(const std::string& request);
    [[nodiscard]] std::string prepare(const std::string& request);
    /// The answer is a line of JSON with the name and the size of each file, and then their bytes.
    [[nodiscard]] std::string export_files(const std::string& request);

private:
    void compile_if_modest(const Subject& subject, int dims, const Turn& turn);

    Launch launch_;
    ScriptFolder folder_;
    CompileCache compile_cache_;
    KeptFiles kept_;
    GivenParameters given_;
    FrameMaker frames_;
    RequestSequencer sequencer_;
    std::mutex jit_;
};

struct Endpoint {
    const char* name;
    std::string (Api::*work)(const std::string&);
    const char* type = "application/json";
    std::size_t most_bytes = limit::request_bytes;

    /// Throws a Refusal if the request is too long.
    [[nodiscard]] std::string answer(Api& api, const std::string& request) const;
};

inline constexpr std::array endpoints{
    Endpoint{"session", &Api::session},
    Endpoint{"disk", &Api::disk},
    Endpoint{"save", &Api::save},
    Endpoint{"analyze", &Api::analyze},
    Endpoint{"prepare", &Api::prepare},
    Endpoint{"complete", &Api::complete},
    Endpoint{"draft", &Api::draft},
    Endpoint{"drop", &Api::drop, "application/json", limit::dropped_bytes},
    Endpoint{"frame", &Api::frame, "application/octet-stream"},
    Endpoint{"export", &Api::export_files, "application/octet-stream"},
};

}  // namespace noisec::designer
