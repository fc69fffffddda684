#include "tools/lsp/connection.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <istream>
#include <ostream>

namespace noisec::lsp {
namespace {

constexpr std::size_t most_bytes = std::size_t{64} << 20;

/// It may stand anywhere in the line, after what is left of a message whose length was too short.
std::optional<std::size_t> stated_length(std::string line) {
    constexpr std::string_view name = "content-length:";
    std::ranges::transform(line, line.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    const std::size_t found = line.rfind(name);
    if (found == std::string::npos) {
        return std::nullopt;
    }
    const std::size_t digits =
        std::min(line.find_first_not_of(' ', found + name.size()), line.size());
    std::size_t length = 0;
    if (std::from_chars(line.data() + digits, line.data() + line.size(), length).ec !=
            std::errc() ||
        length > most_bytes) {
        throw Refusal(Refusal::Code::parse_error,
                      "Content-Length must be a number of bytes, up to 64 MiB");
    }
    return length;
}

Json parsed(const std::string& body) {
    // Copying a JSON value recurses, so deep nesting could overflow the stack.
    const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > 64) {
            throw Refusal(Refusal::Code::parse_error, "the message is nested too deeply");
        }
        return true;
    };
    try {
        return Json::parse(body, is_shallow);
    } catch (const Json::exception& error) {
        throw Refusal(Refusal::Code::parse_error, error.what());
    }
}

}  // namespace

std::optional<Json> Connection::receive() {
    std::optional<std::size_t> length;
    for (std::string line; std::getline(in_, line);) {
        if (length && (line.empty() || line == "\r")) {
            std::string body(*length, '\0');
            const bool is_whole = !in_.read(body.data(), std::ssize(body)).fail();
            return is_whole ? std::optional(parsed(body)) : std::nullopt;
        }
        const std::optional<std::size_t> stated = stated_length(line);
        length = stated ? stated : length;
    }
    return std::nullopt;
}

bool Connection::has_more_waiting() const {
    return in_.rdbuf()->in_avail() > 0;
}

void Connection::send(Json message) {
    message["jsonrpc"] = "2.0";
    const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
    out_ << "Content-Length: " << body.size() << "\r\n\r\n" << body << std::flush;
}

}  // namespace noisec::lsp
