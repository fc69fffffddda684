#include "tests/fuzz/editing/editor.hpp"

#include <algorithm>
#include <bit>
#include <sstream>

#include "tests/fuzz/checks.hpp"
#include "tools/lsp/serve.hpp"

namespace noisec::test {

std::vector<Json> talk_to_server(const std::vector<std::string>& bodies) {
    std::stringstream in;
    const auto send = [&](std::string_view body) {
        in << "Content-Length: " << body.size() << "\r\n\r\n" << body;
    };
    send(R"({"id": "start", "method": "initialize", "params": {"capabilities": {"textDocument":
        {"completion": {"completionItem": {"snippetSupport": true}}}}}})");
    std::ranges::for_each(bodies, send);
    std::stringstream out;
    (void)lsp::serve(in, out, {.limits = low_limits});

    std::vector<Json> said;
    for (std::string header, blank; std::getline(out, header) && std::getline(out, blank);) {
        std::string body(std::stoul(header.substr(header.find(' '))), '\0');
        out.read(body.data(), std::ssize(body));
        said.push_back(Json::parse(body));
    }
    require(!said.empty() && said[0].contains("result"), "the server did not start");
    said.erase(said.begin());
    return said;
}

EditorText::EditorText(std::string text) : text_(std::move(text)), gaps_{{0, 0, 0}} {
    while (gaps_.back().offset < text_.size()) {
        const auto [offset, line, character] = gaps_.back();
        const std::string_view rest = std::string_view(text_).substr(offset);
        if (rest[0] == '\r' || rest[0] == '\n') {
            gaps_.push_back({offset + (rest.starts_with("\r\n") ? 2 : 1), line + 1, 0});
        } else {
            const auto bytes = static_cast<std::size_t>(
                std::max(std::countl_one(static_cast<unsigned char>(rest[0])), 1));
            gaps_.push_back({offset + bytes, line, character + (bytes == 4 ? 2 : 1)});
        }
    }
}

Json EditorText::position_at(std::size_t offset) const {
    const Gap& gap = *std::prev(std::ranges::upper_bound(gaps_, offset, {}, &Gap::offset));
    return {{"line", gap.line}, {"character", gap.character}};
}

std::size_t EditorText::offset_of(const Json& position) const {
    const std::pair<std::size_t, std::size_t> wanted{position.at("line"), position.at("character")};
    const auto place = [](const Gap& gap) { return std::pair(gap.line, gap.character); };
    const auto found = std::ranges::lower_bound(gaps_, wanted, {}, place);
    require(found != gaps_.end() && place(*found) == wanted, "a position is not in the text");
    return found->offset;
}

void EditorText::check_range(const Json& range) const {
    require(offset_of(range.at("start")) <= offset_of(range.at("end")), "a range is reversed");
}

std::string EditorText::with_edits(const Json& edits) const {
    std::vector<Json> last_first(edits.begin(), edits.end());
    const auto start_of = [&](const Json& edit) { return offset_of(edit["range"]["start"]); };
    std::ranges::sort(last_first, std::greater(), start_of);
    std::string edited = text_;
    std::size_t untouched = text_.size();
    for (const Json& edit : last_first) {
        const std::size_t end = offset_of(edit["range"]["end"]);
        require(end <= untouched, "two edits overlap");
        untouched = start_of(edit);
        edited.replace(untouched, end - untouched, edit["newText"].get<std::string>());
    }
    return edited;
}

}  // namespace noisec::test
