#include "compiler/frontend/format/line_breaker.hpp"

#include <algorithm>

namespace noisec::formatting {

class LineBreaker::Printer {
public:
    explicit Printer(const std::vector<Item>& items) : items_(items) {}

    std::string run() && {
        for (std::size_t at = 0; at < items_.size(); ++at) {
            const Item& item = items_[at];
            switch (item.kind) {
                case Item::Kind::text: write(item.text); break;
                case Item::Kind::text_if_broken:
                    write(frames_.back().breaks ? item.text : "");
                    break;
                case Item::Kind::comment:
                    write(is_line_empty_ ? "" : "  ");
                    write(item.text);
                    break;
                case Item::Kind::place: place(at); break;
                case Item::Kind::open: open(at); break;
                case Item::Kind::close: frames_.pop_back(); break;
            }
        }
        return std::move(out_);
    }

private:
    /// A group that is being printed.
    struct Frame {
        Group group = Group::block;
        std::size_t indent = 0;
        bool starts_line = true;
        /// If so, nothing in it breaks but its blocks.
        bool is_flat = false;
        bool breaks = true;
    };

    void write(std::string_view text) {
        if (!text.empty()) {
            out_.append(is_line_empty_ ? indent_ : 0, ' ').append(text);
            column_ += text.size();
            is_line_empty_ = false;
        }
    }

    [[nodiscard]] static bool is_block(const Item& item) {
        return item.kind == Item::Kind::open && item.group == Group::block;
    }

    /// Whether the items from `at` to before `end` fit on a line from `column` on, with all that
    /// must follow them there.
    [[nodiscard]] bool fits(std::size_t at, std::size_t end, std::size_t column) const {
        for (; at < items_.size() && column <= width; ++at) {
            const Item& item = items_[at];
            if (at >= end && (item.kind == Item::Kind::place || is_block(item))) {
                break;
            }
            if (is_block(item)) {
                // What follows a block follows its closing bracket.
                column = indent_ + 1;
                at = item.end;
            } else if (item.kind == Item::Kind::place) {
                if (item.place.kind == Break::Kind::always) {
                    return false;
                }
                column += item.place.kind == Break::Kind::nothing ? 0 : 1;
            } else if (item.kind == Item::Kind::text ||
                       (item.kind == Item::Kind::text_if_broken && at >= end)) {
                column += item.text.size();
            }
        }
        return column <= width;
    }

    /// The index of the next break of the same group, or else of the group's end.
    [[nodiscard]] std::size_t next_place(std::size_t at) const {
        for (++at; items_[at].kind != Item::Kind::place && items_[at].kind != Item::Kind::close;
             ++at) {
            at = items_[at].kind == Item::Kind::open ? items_[at].end : at;
        }
        return at;
    }

    void open(std::size_t at) {
        const Item& item = items_[at];
        Frame frame{item.group, indent_, is_line_empty_};
        frame.is_flat =
            !is_block(item) && (frames_.back().is_flat || fits(at + 1, item.end, column_));
        frame.breaks = !frame.is_flat;
        if (frame.breaks && item.group == Group::hugging) {
            const std::size_t first = next_place(at);
            frame.breaks = fits(first + 1, next_place(first), indent_ + indent_width);
        }
        frames_.push_back(frame);
    }

    void place(std::size_t at) {
        const Break& place = items_[at].place;
        const Frame& frame = frames_.back();
        const bool is_deeper =
            place.indent == Break::Indent::deeper ||
            (place.indent == Break::Indent::deeper_if_within_a_line && !frame.starts_line);
        // Beyond this, more would only make a deeply nested script huge.
        constexpr std::size_t deepest = 64;
        const std::size_t indent = std::min(frame.indent + (is_deeper ? indent_width : 0), deepest);

        bool breaks = frame.breaks;
        if (breaks && frame.group == Group::filling) {
            const std::size_t end = next_place(at);
            breaks = !fits(at + 1, end, column_ + 1) &&
                     (place.kind != Break::Kind::reluctant || fits(at + 1, end, indent));
        }
        if (!breaks && place.kind != Break::Kind::always) {
            write(place.kind == Break::Kind::nothing ? "" : " ");
            return;
        }
        out_.append(out_.empty() ? 0 : place.has_blank_line ? 2 : 1, '\n');
        column_ = indent_ = indent;
        is_line_empty_ = true;
    }

    const std::vector<Item>& items_;
    std::vector<Frame> frames_{Frame()};
    std::string out_;
    /// Of the line that is being written.
    std::size_t indent_ = 0;
    std::size_t column_ = 0;
    bool is_line_empty_ = true;
};

void LineBreaker::open(Group group) {
    open_.push_back(items_.size());
    items_.push_back({.kind = Item::Kind::open, .group = group});
}

void LineBreaker::close() {
    items_[open_.back()].end = items_.size();
    open_.pop_back();
    items_.push_back({Item::Kind::close});
}

std::string LineBreaker::finish() const {
    return Printer(items_).run();
}

}  // namespace noisec::formatting
