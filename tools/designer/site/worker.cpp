// What a worker of the static site calls, in place of the HTTP server. Its files are Emscripten's,
// in memory.
#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "tools/designer/server/api.hpp"

// It is in worker.js.
extern "C" bool noisec_is_given_up();

namespace noisec::designer {
namespace {

std::string& buffer() {
    static std::string bytes;
    return bytes;
}

Api& api_for(const char* script_path) {
    Launch launch;
    launch.script_path = script_path;
    launch.has_quick_jit = true;
    static Api api(launch, noisec_is_given_up);
    return api;
}

}  // namespace

/// Room for a request.
extern "C" char* noisec_request(std::size_t size) {
    buffer().resize(size);
    return buffer().data();
}

/// Puts the answer, or the reason why there is none, in the request's place.
extern "C" Status noisec_ask(const char* script_path, const char* name) {
    try {
        const std::span all(endpoints);
        const auto endpoint = std::ranges::find(all, std::string_view(name), &Endpoint::name);
        if (endpoint == all.end()) {
            throw Refusal(Status::not_found, "there is no such request");
        }
        buffer() = endpoint->answer(api_for(script_path), buffer());
        return Status::ok;
    } catch (const std::exception& error) {
        buffer() = error.what();
        return status_of(error);
    }
}

extern "C" const char* noisec_answer() {
    return buffer().data();
}

extern "C" std::size_t noisec_answer_size() {
    return buffer().size();
}

}  // namespace noisec::designer
