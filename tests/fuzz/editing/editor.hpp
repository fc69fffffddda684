#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

namespace noisec::test {

using Json = nlohmann::json;

/// Starts a language server, sends it `bodies` after `initialize`, and returns all that it says.
std::vector<Json> talk_to_server(const std::vector<std::string>& bodies);

/// A text as an editor holds it. It finds positions in its own way, to check the server's.
class EditorText {
public:
    explicit EditorText(std::string text);

    [[nodiscard]] const std::string& text() const { return text_; }
    /// That of the character which holds this byte, or else of the line's end.
    [[nodiscard]] Json position_at(std::size_t offset) const;
    /// Throws if it is reversed, or does not lie between the text's characters.
    void check_range(const Json& range) const;
    /// Throws if the edits overlap.
    [[nodiscard]] std::string with_edits(const Json& edits) const;

private:
    [[nodiscard]] std::size_t offset_of(const Json& position) const;

    struct Gap {
        std::size_t offset;
        std::size_t line;
        std::size_t character;
    };

    std::string text_;
    /// The places where a cursor can stand.
    std::vector<Gap> gaps_;
};

}  // namespace noisec::test
