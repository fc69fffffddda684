#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "noisec/error.hpp"
#include "tools/common/input_file.hpp"
#include "tools/common/raster.hpp"

namespace noisec::inline tools {
namespace {

static_assert(std::endian::native == std::endian::little);

using Json = nlohmann::json;
using Kind = StoredNumber::Kind;

[[noreturn]] void refuse_header() {
    throw Error("its header is damaged");
}

std::string read_header(InputFile& file) {
    std::array<std::uint8_t, 8> magic_and_version{};
    file.read_exactly(std::as_writable_bytes(std::span(magic_and_version)));
    const int version = magic_and_version[6];
    std::uint32_t length = 0;
    file.read_exactly(std::as_writable_bytes(std::span(&length, 1)).first(version == 1 ? 2 : 4));
    if (version < 1 || version > 3 || length > 65535) {
        refuse_header();
    }
    std::string text(length, ' ');
    file.read_exactly(std::as_writable_bytes(std::span(text)));
    return text;
}

/// The header is a Python literal, which a few changes of spelling make JSON.
Json parse_header(std::string_view python) {
    std::string json;
    for (char letter : python) {
        constexpr std::string_view from = "'()TF";
        constexpr std::string_view to = "\"[]tf";
        if (const std::size_t found = from.find(letter); found != std::string_view::npos) {
            letter = to[found];
        }
        if ((letter == ']' || letter == '}') && json.ends_with(',')) {
            json.pop_back();
        }
        if (letter != ' ') {
            json += letter;
        }
    }
    Json header = Json::parse(json, nullptr, false);
    const bool is_whole = header.is_object() && header.contains("descr") &&
                          header["fortran_order"].is_boolean() && header["shape"].is_array() &&
                          std::ranges::all_of(header["shape"], [](const Json& length) {
                              return length.is_number_integer() && length.get<std::int64_t>() >= 0;
                          });
    if (!is_whole) {
        refuse_header();
    }
    return header;
}

/// `dtype` is as "<f4".
StoredNumber number_of(const std::string& dtype) {
    constexpr std::string_view letters = "buif";
    constexpr std::array kinds{Kind::boolean, Kind::unsigned_integer, Kind::signed_integer,
                               Kind::floating};
    if (dtype.size() == 3 && letters.find(dtype[1]) != std::string_view::npos) {
        const StoredNumber number{kinds.at(letters.find(dtype[1])),
                                  static_cast<std::size_t>(dtype[2] - '0')};
        if (number.is_known()) {
            return number;
        }
    }
    throw Error(
        fmt::format("its dtype is {:?}, and not a bool, an integer or a float of at most 64 bits",
                    dtype.substr(0, 20)));
}

}  // namespace

Raster read_npy(const std::string& path) {
    InputFile file(path);
    const Json header = parse_header(read_header(file));
    const Json& descr = header["descr"];
    const std::string dtype = descr.is_string() ? descr.get<std::string>() : "structured";
    const auto lengths = header["shape"].get<std::vector<std::int64_t>>();
    if (lengths.size() != 2 && lengths.size() != 3) {
        throw Error(fmt::format("its shape is ({}), but an image has 2 axes, and a volume 3",
                                fmt::join(lengths, ", ")));
    }
    Raster::Shape shape{.dims = static_cast<int>(lengths.size()),
                        .number = number_of(dtype),
                        .is_x_fastest = !header["fortran_order"].get<bool>()};
    std::ranges::reverse_copy(lengths, shape.size.begin());

    Raster raster(shape);
    const std::size_t each = shape.number.bytes;
    const std::span bytes(raster.bytes.get(), shape.pixels() * each);
    file.read_exactly(bytes);
    if (dtype[0] == '>') {
        for (std::size_t first = 0; first < bytes.size(); first += each) {
            std::ranges::reverse(bytes.subspan(first, each));
        }
    }
    return raster;
}

}  // namespace noisec::inline tools
