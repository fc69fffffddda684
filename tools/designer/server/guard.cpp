#include "tools/designer/server/guard.hpp"

#include <array>

#include <fmt/format.h>

#include "runtime/platform/machine.hpp"
#include "tools/designer/server/refusal.hpp"

namespace noisec::designer {
namespace {

std::string random_token() {
    std::array<std::uint64_t, 2> bits{};
    fill_with_entropy(std::as_writable_bytes(std::span(bits)));
    return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

/// Compares in constant time, so that timing does not reveal how much of a guess was right.
bool starts_with_secret(std::string_view text, std::string_view secret) {
    if (text.size() < secret.size()) {
        return false;
    }
    int difference = 0;
    for (std::size_t i = 0; i < secret.size(); ++i) {
        difference |= text[i] ^ secret[i];
    }
    return difference == 0;
}

}  // namespace

Guard::Guard(int port) : port_(port), token_(random_token()), invitation_(random_token()) {}

std::string Guard::page_url() const {
    return fmt::format("http://127.0.0.1:{}{}", port_, root());
}

std::string Guard::invitation_url() const {
    return fmt::format("http://127.0.0.1:{}/{}", port_, invitation_);
}

void Guard::check_sender(std::string_view host, const std::optional<std::string>& origin) const {
    // Browsers leave out the usual port.
    const std::string port = port_ == 80 ? "" : fmt::format(":{}", port_);
    if (host != "127.0.0.1" + port && host != "localhost" + port) {
        throw Refusal(Status::forbidden,
                      fmt::format("the Host must be 127.0.0.1{0} or localhost{0}", port));
    }
    if (origin && *origin != fmt::format("http://{}", host)) {
        throw Refusal(Status::forbidden, "the Origin must be the designer's own page");
    }
}

bool Guard::redeem(std::string_view path) {
    return starts_with_secret(path, "/" + invitation_) && !is_redeemed_.exchange(true);
}

void Guard::check_token(std::string_view path) const {
    if (!starts_with_secret(path, root())) {
        throw Refusal(Status::forbidden,
                      "the token is missing or wrong; open the whole address that 'noisec "
                      "designer' printed");
    }
}

}  // namespace noisec::designer
