#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "noisec/error.hpp"

namespace noisec::lsp {

using Json = nlohmann::json;

/// An Error with a code of the protocol's. Any other is a `request_failed`.
class Refusal : public Error {
public:
    enum class Code {
        parse_error = -32700,
        invalid_request = -32600,
        method_not_found = -32601,
        invalid_params = -32602,
        not_initialized = -32002,
        request_failed = -32803,
    };

    Refusal(Code code, const std::string& message) : Error(message), code_(code) {}

    [[nodiscard]] Code code() const { return code_; }

private:
    Code code_;
};

/// JSON messages, each after a header that gives its length.
class Connection {
public:
    Connection(std::istream& in, std::ostream& out) : in_(in), out_(out) {}

    /// Nothing once the input has ended. Throws a Refusal for a message that cannot be read, and
    /// can then go on with the next.
    [[nodiscard]] std::optional<Json> receive();

    [[nodiscard]] bool has_more_waiting() const;

    void send(Json message);

private:
    std::istream& in_;
    std::ostream& out_;
};

}  // namespace noisec::lsp
