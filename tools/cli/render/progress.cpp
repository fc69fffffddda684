#include "tools/cli/render/progress.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>

#include <fmt/format.h>

#include "runtime/platform/console.hpp"

namespace noisec::cli {
namespace {

std::string clock_text(double seconds) {
    const auto whole = static_cast<long>(std::ceil(std::min(seconds, 1e9)));
    return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                        : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

/// A line that wrapped could not be drawn over.
std::size_t usable_columns() {
    return terminal_columns().value_or(80) - 1;
}

}  // namespace

Progress::Progress(std::string_view task) : task_(task), is_terminal_(errors_go_to_terminal()) {}

Progress::~Progress() {
    if (drawn_width_ > 0) {
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(drawn_width_), "");
    }
}

void Progress::show(double done) {
    const Clock::time_point now = Clock::now();
    if (!is_terminal_ || done <= 0 || done >= 1 || now < next_drawing_) {
        return;
    }
    next_drawing_ = now + std::chrono::milliseconds(100);

    const double spent = std::chrono::duration<double>(now - begun_).count();
    const std::string figures = fmt::format("{:3}%  {} left", static_cast<int>(100 * done),
                                            clock_text(spent * (1 - done) / done));
    const std::size_t columns = usable_columns();
    const std::size_t rest = task_.size() + figures.size() + 4;
    const std::size_t length = std::min<std::size_t>(30, columns - std::min(columns, rest));
    std::string bar(static_cast<std::size_t>(done * static_cast<double>(length)), '#');
    bar.resize(length, '-');

    std::string line = fmt::format("{} [{}] {}", task_, bar, figures);
    drawn_width_ = std::min(columns, std::max(drawn_width_, line.size()));
    line.resize(drawn_width_, ' ');
    std::fprintf(stderr, "\r%s", line.c_str());
}

}  // namespace noisec::cli
