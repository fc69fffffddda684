#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace noisec::formatting {

/// How the places where a line may break, within one group, are chosen.
enum class Group : std::uint8_t {
    together,  ///< All break, unless the whole group fits on the line.
    hugging,   ///< The same, but none breaks if what they enclose would not fit on a line either.
    filling,   ///< Each breaks if what follows it, up to the next, does not fit.
    block,     ///< All break, and the groups around it take no notice of them.
};

/// A place where a line may break.
struct Break {
    enum class Kind : std::uint8_t {
        space,      ///< It is a space if it does not break.
        nothing,    ///< It leaves no trace if it does not.
        reluctant,  ///< A space, which breaks only if what follows then fits.
        always,
    };
    /// From the line on which its group starts.
    enum class Indent : std::uint8_t { level, deeper, deeper_if_within_a_line };

    Kind kind = Kind::space;
    Indent indent = Indent::deeper;
    bool has_blank_line = false;
};

/// Takes pieces of text in nested groups, and chooses where the lines end. It refers to the pieces.
class LineBreaker {
public:
    static constexpr std::size_t width = 100;
    static constexpr std::size_t indent_width = 4;

    void text(std::string_view piece) { items_.push_back({Item::Kind::text, piece}); }
    /// It is written only if its group breaks.
    void text_if_broken(std::string_view piece) {
        items_.push_back({Item::Kind::text_if_broken, piece});
    }
    /// It runs to the end of its line, however long that gets, so a break must follow.
    void comment(std::string_view piece) { items_.push_back({Item::Kind::comment, piece}); }
    void add(Break place) { items_.push_back({.kind = Item::Kind::place, .place = place}); }

    void open(Group group);
    void close();

    [[nodiscard]] std::string finish() const;

private:
    struct Item {
        enum class Kind : std::uint8_t { text, text_if_broken, comment, place, open, close };

        Kind kind = Kind::text;
        std::string_view text{};
        Break place{};
        Group group = Group::together;
        /// For an `open`, the index of its `close`.
        std::size_t end = 0;
    };

    class Printer;

    std::vector<Item> items_;
    std::vector<std::size_t> open_;
};

}  // namespace noisec::formatting
