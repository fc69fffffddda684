#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <string_view>

namespace noisec::designer {

/// Keeps out other users of the machine, who lack the token, and other sites in the user's browser,
/// which send their own Origin, or their own Host if they have rebound their name to this address.
class Guard {
public:
    explicit Guard(int port);

    /// The path that all others start with: "/TOKEN/".
    [[nodiscard]] std::string root() const { return "/" + token_ + "/"; }
    [[nodiscard]] std::string page_url() const;
    /// It leads to the page only once, so it may stand in a command line, which all users can read.
    [[nodiscard]] std::string invitation_url() const;

    /// Throws a Refusal for a foreign Host or Origin.
    void check_sender(std::string_view host, const std::optional<std::string>& origin) const;
    /// Whether `path` is that of the invitation, for the first time.
    [[nodiscard]] bool redeem(std::string_view path);
    /// Throws a Refusal unless `path` starts with the root.
    void check_token(std::string_view path) const;

private:
    int port_;
    std::string token_;
    std::string invitation_;
    std::atomic<bool> is_redeemed_ = false;
};

}  // namespace noisec::designer
