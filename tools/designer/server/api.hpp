#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "tools/designer/server/compile_cache.hpp"
#include "tools/designer/server/frame.hpp"
#include "tools/designer/server/given_parameters.hpp"
#include "tools/designer/server/request_sequencer.hpp"
#include "tools/designer/server/script_folder.hpp"
#include "tools/designer/server/serve.hpp"

namespace noisec::designer {

/// What the page can ask for. Requests and answers are JSON, as page/src/protocol.ts describes
/// them. Failures throw Error. Threads may share it.
class Api {
public:
    /// Throws Error if the script cannot be edited.
    explicit Api(Launch launch);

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

private:
    Launch launch_;
    ScriptFolder folder_;
    CompileCache compile_cache_;
    KeptFiles kept_;
    GivenParameters given_;
    FrameMaker frames_;
    RequestSequencer sequencer_;
    std::mutex jit_;
};

}  // namespace noisec::designer
